"""MLflow's servers, their data, their images and their address."""

from ...catalog.versions import POSTGRES_MAJOR
from ...plan.declarations import Backup, Bucket, Data, Database, Server, Upgrades, Volume
from ...plan.ingress import Route
from .config import MlflowConfig

IMAGES = {
    "mlflow": "ghcr.io/mlflow/mlflow:v3.18.2-full",
    "postgres": f"docker.io/library/postgres:{POSTGRES_MAJOR}.6",
}

RECORDS = Data(name="MLflow's runs, model registry and accounts", setting=("mlflow", "database"))
ARTIFACTS = Data(name="MLflow's artifacts", setting=("mlflow", "storage"))

BUCKET = Bucket(name="mlflow", holds=ARTIFACTS, alternative="use storage of type nfs or host")
RDS = Database(name="mlflow", holds=RECORDS, description="MLflow database")
POSTGRES_USER = RDS.name
"""Also the name of the database, in the cluster as on RDS."""
POSTGRES_FOLDER = "/var/lib/postgresql/data"
CONFIG_FOLDER = "/etc/mlflow"
DATABASE_VARIABLE = "MLFLOW_BACKEND_STORE_URI"
ARTIFACTS_VARIABLE = "MLFLOW_ARTIFACTS_DESTINATION"

SERVER = Server(name="mlflow", setting=("mlflow",), image="mlflow", port=5000, upgrades=Upgrades(product="MLflow"))
POSTGRES = Server(
    name="mlflow-postgres",
    setting=RECORDS.setting,
    image="postgres",
    port=5432,
    volume=Volume(
        holds=RECORDS,
        folder=POSTGRES_FOLDER,
        backup=Backup(method="postgres", name="postgres", user=POSTGRES_USER),
        has_password=True,
        earlier_parent=("ml-platform:k8s:Mlflow$ml-platform:k8s:Store", "mlflow-postgres"),
    ),
    upgrades=Upgrades(product="PostgreSQL", most_majors=0),
    clients=(SERVER.name,),
)
ANCHOR = Server(name="mlflow-anchor", setting=("mlflow",), image="python", keeps_node_for=ARTIFACTS)
"""An idle pod, for `host` storage only. It marks the node that has the artifacts while the server restarts."""


def routes(config: MlflowConfig) -> list[Route]:
    route = Route(
        name="mlflow",
        server=SERVER,
        config=config.ingress,
        setting=("mlflow", "ingress"),
        subdomain="mlflow",
        path_prefix="/mlflow",
        signs_on=True,
        token_days=30,
    )
    return [route]
