"""Hosts, TLS and routes."""

import json

import pytest

from tests.stacks import errors, plan, shipped


def ingress(graph, host):
    return graph.one("Ingress", f"ml-platform/clearml-{host}")["inputs"]


def test_each_clearml_host_has_its_own_name_secret_and_annotations():
    made = {host: ingress(shipped("own-certificates"), host) for host in ("app", "api", "files")}
    assert [(each["spec"]["tls"], each["metadata"]["annotations"]["example.com/owner"]) for each in made.values()] == [
        ([{"hosts": ["app.ml.example.com"], "secretName": "wildcard-tls"}], "platform"),
        ([{"hosts": ["api.ml.example.com"], "secretName": "wildcard-tls"}], "platform"),
        ([{"hosts": ["data.ml.example.com"], "secretName": "files-tls"}], "data"),
    ]


def test_one_hosts_annotations_do_not_leak_to_the_next():
    planned = plan(ingress={"annotations": {"all": "1"}}, clearml={"ingress": {"app": {"annotations": {"own": "1"}}}})
    assert [sorted(site.annotations) for site in planned.ingress.sites] == [["all", "own"], *[["all"]] * 4]


@pytest.mark.parametrize(
    ("stack", "protocols", "certificates"),
    [("dev", ["TCP"], 0), ("own-certificates", ["TCP", "TCP"], 0), ("prod", ["TCP", "TLS"], 1)],
)
def test_the_load_balancer_is_internal_and_ends_tls_only_with_a_certificate(stack, protocols, certificates):
    graph = shipped(stack)
    assert graph.one("LoadBalancer", "front-door")["inputs"]["internal"] is True
    assert [each["inputs"]["protocol"] for each in graph.all("Listener")] == protocols
    assert len(graph.all("Certificate")) == certificates


def test_every_printed_address_has_a_dns_record():
    graph = shipped("own-certificates")
    hosts = {address.split("/")[2] for address in graph.outputs["addresses"].values()}
    assert {each["inputs"]["name"] for each in graph.all("Record")} == hosts


def test_tasks_upload_to_the_files_address_that_people_use():
    for stack in ("dev", "prod"):
        graph = shipped(stack)
        variables = [each for pod, _, _ in graph.pods for each in pod["spec"]["containers"][0].get("env", [])]
        used = {each["value"] for each in variables if each["name"] == "CLEARML_FILES_HOST"}
        assert used == {graph.outputs["addresses"]["clearmlFiles"]}


def test_clearml_can_be_off_while_mlflow_is_on():
    graph = shipped("mlflow-on-nfs")
    assert list(graph.outputs["addresses"]) == ["mlflow", "grafana"]
    assert "clearml" not in json.dumps([each["urn"] for each in graph.resources])


def test_an_nfs_volume_is_bound_by_name_and_mounted_by_sub_path():
    graph = shipped("mlflow-on-nfs")
    (volume,) = graph.all("PersistentVolume")
    (claim,) = (each["inputs"] for each in graph.all("PersistentVolumeClaim") if "volumeName" in each["inputs"]["spec"])
    assert volume["name"].startswith(claim["metadata"]["namespace"])
    assert (claim["spec"]["volumeName"], claim["spec"]["storageClassName"]) == (volume["name"], "")
    pod = graph.one("Deployment", "ml-platform/mlflow")["inputs"]["spec"]["template"]["spec"]
    assert "artifacts" in [mount.get("subPath") for mount in pod["containers"][0]["volumeMounts"]]


def test_external_stores_replace_the_ones_in_the_cluster():
    graph = shipped("external-stores")
    assert not [each for each in graph.all("Deployment") if each["name"].endswith(("mongodb", "redis", "search"))]
    assert "search.example.com" in json.dumps(graph.one("Deployment", "ml-platform/clearml-api")["inputs"])


@pytest.mark.parametrize(
    ("written", "path"),
    [
        ({"internetFacing": True}, "internetFacing"),
        ({"tlsSecretName": "tls"}, "domain"),
        ({"domain": "https://ml.example.com"}, "domain"),
        ({"domain": "a.com", "certificateArn": "arn:aws:acm:eu-west-1:111122223333:certificate/x"}, "certificateArn"),
    ],
)
def test_a_front_door_that_cannot_work_is_refused(written, path):
    assert list(errors(ingress=written)) == [f"ingress.{path}"]


def test_named_hosts_need_a_certificate_unless_tls_is_turned_off():
    assert "ingress.tls" in errors(ingress={"domain": "ml.example.com"})["ingress.domain"]
    assert "in clear" in errors(clearml={"enabled": False}, mlflow={"ingress": {"host": "ml.example.com"}})["ingress"]
    ingress = plan(ingress={"domain": "ml.example.com", "tls": False}).ingress
    assert ingress.addresses["clearmlApp"] == "http://app.ml.example.com"


def test_turning_tls_off_excuses_neither_the_internet_nor_a_certificate():
    plain = {"domain": "ml.example.com", "tls": False}
    assert list(errors(ingress=plain | {"internetFacing": True})) == ["ingress.internetFacing"]
    assert list(errors(ingress=plain | {"tlsSecretName": "own"})) == ["ingress.tls"]
