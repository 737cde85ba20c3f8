"""MLflow: its tracking server, its database and its artifacts."""

from ...manifests.pods import secret_key
from ...plan.scheduling.logins import JobLogin
from ...plan.service import Service
from .config import MlflowConfig
from .data import locate_data
from .plan import plan_mlflow
from .servers import ANCHOR, BUCKET, IMAGES, POSTGRES, RDS, SERVER, routes

JOB_LOGIN = JobLogin(
    secret="mlflow-login", username_variable="MLFLOW_TRACKING_USERNAME", password_variable="MLFLOW_TRACKING_PASSWORD"
)

SERVICE = Service(
    key="mlflow",
    title="MLflow",
    config=MlflowConfig,
    plan=plan_mlflow,
    servers=[SERVER, POSTGRES, ANCHOR],
    images=IMAGES,
    buckets=[BUCKET],
    databases=[RDS],
    routes=routes,
    flask_image="mlflow",
    job_login=JOB_LOGIN,
    job_variables={
        "MLFLOW_TRACKING_URI": SERVER.url,
        JOB_LOGIN.username_variable: secret_key(JOB_LOGIN.secret, JOB_LOGIN.username_variable),
        JOB_LOGIN.password_variable: secret_key(JOB_LOGIN.secret, JOB_LOGIN.password_variable),
    },
    variables_that_move_data=["MLFLOW_DEFAULT_ARTIFACT_ROOT", "MLFLOW_REGISTRY_STORE_URI", "POSTGRES_INITDB_WALDIR"],
    locate_data=locate_data,
)
