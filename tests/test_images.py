"""Settings that only the real images and charts need, so that nothing in the sandbox would miss them."""

from tests.stacks import plan, shipped


def test_mongodb_leaves_restartable_sequences_to_glibc():
    """With the image's own value it crashes on Linux 6.19 to 7.0.13."""
    (server,) = (server for server in plan().servers if server.name == "clearml-mongodb")
    assert {"name": "GLIBC_TUNABLES", "value": "glibc.pthread.rseq=1"} in server.pod["spec"]["containers"][0]["env"]


def test_traefik_in_an_existing_cluster_reads_no_service_outside_the_namespaces_that_it_watches():
    release = shipped("existing-cluster").one("Release", "traefik")["inputs"]
    provider = release["values"]["providers"]["kubernetesIngress"]
    assert release["namespace"] not in provider["namespaces"]
    assert provider.get("publishedService") == {"enabled": False}
