"""The settings under `ray`."""

from typing import Annotated

from pydantic import AfterValidator, Field

from ...config.service import ServiceConfig
from ...config.values import default_in_words, matching

_check_service_account = matching(
    r"[a-z0-9][a-z0-9-]{0,62}/[a-z0-9][a-z0-9.-]{0,252}",
    message="The value is not a namespace and the name of a service account.",
    fix="write it like ray-system/kuberay-operator.",
)


class RayConfig(ServiceConfig):
    """The KubeRay operator, with which the teams run RayJobs through their queues."""

    enabled: bool = Field(default=False, description="Run this service.")
    chart_location: str | None = Field(
        default=None,
        description="Where to get KubeRay's Helm chart, if you use a mirror: an OCI address, a URL or a local path.",
        json_schema_extra=default_in_words("the chart's official location"),
    )
    existing_operator: Annotated[str, AfterValidator(_check_service_account)] | None = Field(
        default=None,
        description="If an existing cluster already runs KubeRay, that operator's service account, as NAMESPACE/NAME.",
        json_schema_extra=default_in_words("the stack installs KubeRay"),
    )
