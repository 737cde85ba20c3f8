"""People, their teams, and the settings of single sign-on."""

import pytest

from ml_platform import diff
from tests.stacks import Graph, errors, plan, settings

TEAMS = ["vision", "language"]
TENANT = "https://login.microsoftonline.com/01234567-89ab-cdef-0123-456789abcdef/v2.0"
WITH_SIGN_ON = {
    "ingress": {"domain": "ml.example.com", "hostedZoneId": "Z1"},
    "signOn": {"issuer": "https://id.example.com", "clientId": "lab"},
    "secrets": {"sign-on": {"secure": "ciphertext"}},
    "users": {"first@example.edu": {}},
}


def sign_on(**changes):
    return WITH_SIGN_ON | changes


def test_with_one_team_everyone_is_in_it_and_with_several_nobody_is_by_default():
    users = {"first": {}, "second": {"teams": "vision"}, "reader": {"teams": []}}
    alone = plan(teams=["vision"], users=users)
    assert ({person.teams for person in alone.people.values()}, alone.problems) == ({("vision",)}, [])

    shared = plan(teams=TEAMS, users=users)
    assert {name: person.teams for name, person in shared.people.items()} == {
        "first": (),
        "reader": (),
        "second": ("vision",),
    }
    (warning,) = shared.problems
    assert warning.path == ("users", "first")


def test_an_address_works_as_a_users_key_whatever_its_case():
    people = plan(users={"First@Example.edu": {}, "second": {"email": "Second@example.edu"}, "third": {}}).people
    assert [person.email for person in people.values()] == ["first@example.edu", "second@example.edu", None]
    assert next(iter(people)) == "First@Example.edu"


@pytest.mark.parametrize(
    ("changes", "path", "words"),
    [
        ({"teams": TEAMS, "users": {"a": {"teams": ["visoin"]}}}, "users.a.teams", "vision"),
        ({"users": {"a": {"teams": ["vision"]}}}, "users.a.teams", "no team named `vision`"),
        ({"users": {"a": {"email": "x@example.edu"}, "b": {"email": "X@example.edu"}}}, "users.b", "same e-mail"),
        ({"users": {"X@example.edu": {}, "b": {"email": "x@example.edu"}}}, "users.b", "same e-mail"),
        ({"users": {"a": {"email": "x at example.edu"}}}, "users.a.email", "not an e-mail address"),
        (sign_on(ingress={"domain": "ml.example.com", "tls": False}), "signOn", "needs TLS"),
        (sign_on(ingress={}), "signOn", "needs a domain"),
        (sign_on(secrets={}), "signOn.clientSecret", "pulumi config set --secret"),
        (sign_on(users={"a": {}}), "users.a", "add `email"),
        (sign_on(signOn={"clientId": "lab"}), "signOn", "needs an `issuer`"),
        (sign_on(signOn={"clientId": "lab", "issuer": "http://id.example.com"}), "signOn.issuer", "https://"),
        (sign_on(signOn={"clientId": "lab", "provider": "github", "issuer": TENANT}), "signOn", "remove `issuer`"),
        (
            sign_on(signOn={"clientId": "lab", "provider": "entra", "issuer": TENANT.replace(TENANT[34:70], "common")}),
            "signOn",
            "one Entra tenant",
        ),
        (sign_on(clearml={"ingress": {"app": {"host": "clearml.example.org"}}}), "clearml.ingress.app.host", "cookie"),
    ],
)
def test_check_refuses(changes, path, words):
    assert words in errors(**changes)[path]


def test_a_client_secret_that_is_pasted_into_the_file_is_not_printed():
    for secret in ("GOCSPX-pasted0123456789", "abc8Q~pasted.secret_value"):
        said = errors(**sign_on(signOn=WITH_SIGN_ON["signOn"] | {"clientSecret": secret}))
        assert "pasted" not in str(said)
        assert list(said) == ["signOn.clientSecret"]


def test_turning_sign_on_on_replaces_each_persons_password_and_stops_showing_it():
    with_passwords = {key: value for key, value in WITH_SIGN_ON.items() if key != "signOn"}
    before, after = (Graph(settings(**changes)) for changes in (with_passwords, WITH_SIGN_ON))
    old, new = (graph.one("RandomPassword", "first@example.edu") for graph in (before, after))
    assert (old["urn"], old["inputs"].get("keepers")) == (new["urn"], None)
    assert new["inputs"]["keepers"]
    said = [change.text for change in diff.changes(plan(**with_passwords), plan(**WITH_SIGN_ON))]
    assert any("must run `ml-platform login`" in text for text in said)


def test_only_the_web_uis_are_behind_sign_on_and_after_the_users_own_middlewares():
    key = "traefik.ingress.kubernetes.io/router.middlewares"
    ingress = WITH_SIGN_ON["ingress"] | {"annotations": {key: "ours-allow@kubernetescrd"}}
    graph = Graph(settings(**sign_on(ingress=ingress)))
    used = {
        each["inputs"]["metadata"]["name"]: each["inputs"]["metadata"]["annotations"][key]
        for each in graph.all("Ingress")
    }
    assert used["clearml-app"] == "ours-allow@kubernetescrd,ml-platform-clearml-app-sign-on@kubernetescrd"
    assert used["clearml-api"] == used["clearml-files"] == "ours-allow@kubernetescrd"


def test_diff_says_who_joins_a_team_and_whose_keys_are_replaced():
    old = plan(teams=TEAMS, users={"a": {"teams": ["vision"]}})
    new = plan(teams={"vision": {"keysVersion": 2}, "language": {}}, users={"a": {"teams": ["language"]}})
    said = "\n".join(change.text for change in diff.changes(old, new))
    assert "User `a` **gains** the rights of team `language`." in said
    assert "User `a` **loses** the rights of team `vision`." in said
    assert "The keys of team `vision` are **replaced**" in said


def test_the_network_policies_admit_a_teams_own_pods_and_the_platforms_and_no_other_job():
    graph = Graph(settings(teams=TEAMS))
    labels = {
        each["inputs"]["metadata"]["name"]: each["inputs"]["metadata"].get("labels", {})
        for each in graph.all("Namespace")
    }

    def selects(selector, namespace):
        has = labels[namespace] | {"kubernetes.io/metadata.name": namespace}
        tests = {
            "DoesNotExist": lambda rule: rule["key"] not in has,
            "NotIn": lambda rule: has[rule["key"]] not in rule["values"],
        }
        return all(tests[rule["operator"]](rule) for rule in selector["matchExpressions"])

    def admitted_to(target):
        spec = graph.objects["NetworkPolicy", target, "keep-other-teams-out"]["inputs"]["spec"]
        assert (spec["podSelector"], spec["policyTypes"]) == ({}, ["Ingress"])
        sources = [source for rule in spec["ingress"] for source in rule["from"]]
        return {
            namespace
            for namespace in ("team-vision", "team-language", "ml-services", "ml-platform")
            for source in sources
            if (
                selects(source["namespaceSelector"], namespace)
                if "namespaceSelector" in source
                else namespace == target
            )
        }

    assert admitted_to("team-vision") == {"team-vision", "ml-platform"}
    assert admitted_to("team-language") == {"team-language", "ml-platform"}
    assert admitted_to("ml-services") == {"ml-platform"}
