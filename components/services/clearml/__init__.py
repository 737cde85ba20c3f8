"""ClearML: its server, its stores, and one k8s-glue agent for each queue."""

from ...plan.service import Service
from .changes import changes
from .config import ClearmlConfig
from .data import locate_data
from .plan import plan_clearml
from .servers import IMAGES, SERVERS, routes

SERVICE = Service(
    key="clearml",
    title="ClearML",
    config=ClearmlConfig,
    plan=plan_clearml,
    servers=SERVERS,
    images=IMAGES,
    routes=routes,
    flask_image="clearml",
    top_level_settings=["queues"],
    variables_that_move_data=[
        "CLEARML_MONGODB_SERVICE_CONNECTION_STRING",
        "ES_SETTING_PATH_DATA",
        "ES_SETTING_PATH_REPO",
    ],
    locate_data=locate_data,
    changes=changes,
)
