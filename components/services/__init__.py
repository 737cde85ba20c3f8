"""The services, one folder each. To add one, add its folder's name to the list below."""

from importlib import import_module

from ..plan.service import Services

_FOLDERS = ("clearml", "mlflow", "monitoring", "ray")

SERVICES = Services(tuple(import_module(f"{__name__}.{folder}").SERVICE for folder in _FOLDERS))
