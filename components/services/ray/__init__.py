"""Ray: the KubeRay operator, with which the teams run RayJobs through Kueue."""

from ...plan.service import Service
from .config import RayConfig
from .plan import IMAGES, describe_ray_job, plan_ray

SERVICE = Service(
    key="ray", title="Ray", config=RayConfig, plan=plan_ray, servers=[], images=IMAGES, job_kind=describe_ray_job
)
