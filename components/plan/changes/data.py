"""Where a stack keeps data, and which of those places an edit takes away."""

from collections.abc import Iterator

from ..names import slug
from ..stack import Plan
from .change import Change, Kind, code, why_cluster_is_replaced

_CONTENTS = {
    "clearml-mongodb": "ClearML's tasks, models and projects",
    "clearml-elasticsearch": "ClearML's metrics and console logs",
    "clearml-redis": "ClearML's cache",
    "clearml-files": "the artifacts uploaded to ClearML",
    "mlflow-postgres": "MLflow's runs, model registry and accounts",
}


def changes(old: Plan, new: Plan) -> Iterator[Change]:
    causes = why_cluster_is_replaced(old, new)
    lost = _in_cluster(old) if causes else _without(_in_cluster(old), _in_cluster(new))
    lost += _buckets(old) if "aws:region" in causes else _without(_buckets(old), _buckets(new))
    lost += _database(old) if "aws:region" in causes else _without(_database(old), _database(new))
    if causes:
        yield Change(Kind.DATA, f"**The cluster is replaced**, with everything in it, as {code(*causes)} changes.")
    yield from (Change(Kind.DATA, place) for place in lost)
    if (lost or causes) and old.stack.protect_data:
        text = "`protectData` is on, so Pulumi refuses to delete that data. To go ahead, turn it off and deploy first."
        yield Change(Kind.REFUSED, text)

    kept = {team.namespace for team in new.teams.values()}
    for team in old.teams.values():
        if team.namespace not in kept and not causes:
            namespace = f"The namespace {code(team.namespace)} of team {code(team.name)}"
            yield Change(
                Kind.DATA, f"{namespace}, with any volumes and Secrets in it. `protectData` does not cover it."
            )
            yield Change(Kind.JOBS, f"{namespace} is deleted, which ends every job in it.")
    if old.mlflow and new.mlflow:
        before, after = (plan.mlflow.config.storage.model_dump(exclude={"size"}) for plan in (old, new) if plan.mlflow)
        if before != after:
            yield Change(Kind.DATA, "MLflow's artifacts are not copied to the new storage, so old runs lose theirs.")
    if old.stack.protect_data != new.stack.protect_data:
        now = "on" if new.stack.protect_data else "**off**: from then on an edit or `pulumi destroy` can delete data"
        yield Change(Kind.ACCESS, f"`protectData` is turned {now}.")


def _without(places: list[str], kept: list[str]) -> list[str]:
    return [place for place in places if place not in kept]


def _in_cluster(plan: Plan) -> list[str]:
    volumes = [server.name for server in plan.servers if server.claim_size]
    return [f"The volume {code(name)}, with {_CONTENTS.get(name, 'its data')}." for name in volumes]


def _buckets(plan: Plan) -> list[str]:
    buckets = [f"The S3 bucket of team {code(slug(name))}, with every object in it." for name in plan.teams]
    in_s3 = plan.mlflow and plan.mlflow.config.storage.type == "s3"
    return buckets + (["The S3 bucket of MLflow, with every artifact."] if in_s3 else [])


def _database(plan: Plan) -> list[str]:
    on_rds = plan.mlflow and plan.mlflow.config.database.type == "rds"
    return [f"The RDS database, with {_CONTENTS['mlflow-postgres']}. No snapshot is kept."] if on_rds else []
