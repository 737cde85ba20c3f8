"""The queues that a stack publishes, as the commands read them."""

from ml_platform.jobs.lab import TeamQueue
from ml_platform.jobs.sizing import Request, size_request
from ml_platform.manifests.published import PublishedQueue
from ml_platform.plan.scheduling.published_queues import describe_queues, describe_teams


def published(plan, team=None):
    teams = {each.namespace: each for each in describe_teams(plan).teams if team in (None, each.name)}
    return [
        TeamQueue(team=teams[namespace], queue=PublishedQueue.model_validate_json(queue.model_dump_json()))
        for namespace, queues in describe_queues(plan).items()
        if namespace in teams
        for queue in queues
    ]


def sized(plan, **request):
    return size_request(Request(**request), published(plan))
