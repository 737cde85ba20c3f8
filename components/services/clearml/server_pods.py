"""The pods of ClearML's own four programs.

Each runs its program directly, because the image's entrypoint needs root and does not pass SIGTERM on.
"""

import json
from collections.abc import Iterable, Mapping, Sequence

from ...config.values import Json
from ...manifests.pods import config_volume, env, http_check, resources, scratch, secret_volume, server_pod, serving
from ...plan.context import Context
from ...plan.declarations import Server
from . import gate, keys
from .config import ExternalStoreConfig
from .external_stores import AUTHORITIES, AUTHORITIES_FOLDER, elasticsearch_variables, redis_variables
from .servers import API, ASYNC_DELETE, ELASTICSEARCH, FILES, FILES_FOLDER, REDIS, WEB
from .sites import Sites
from .stores import StorePlan, list_authorities

FILES_ADDRESSES = "CLEARML__services__async_urls_delete__fileserver__url_prefixes"
_TOKEN_SECONDS = 24 * 3600
_GATE_CODE_FOLDER, _GATE_SETTINGS_FOLDER = "/opt/gate", "/etc/clearml-gate"

# The server parses each value as HOCON, so text and lists are written as JSON.
_Variables = dict[str, str | Json]


def backend_variables(stores: Mapping[Server, StorePlan], accounts: Sequence[str], sites: Sites) -> _Variables:
    """For the two programs that use ClearML's databases."""
    elasticsearch = stores[ELASTICSEARCH].external
    return {
        **{name: value for store in stores.values() for name, value in store.variables.items()},
        **_redis_options(stores, connections=("apiserver", "workers")),
        **(elasticsearch_variables(elasticsearch) if isinstance(elasticsearch, ExternalStoreConfig) else {}),
        **keys.secure_variables(keys.SIGNING_SECRETS),
        **keys.secure_variables(keys.credentials([*keys.SYSTEM_ACCOUNTS, *accounts])),
        **{f"CLEARML__secure__credentials__{account}__role": "user" for account in accounts},
        **{f"CLEARML__secure__credentials__{account}__display_name": account for account in accounts},
        # At the default level the server logs MongoDB's address with its password.
        "CLEARML__logging__loggers__clearml__level": "WARN",
        FILES_ADDRESSES: json.dumps([sites.files.origin]),
    }


def api_pod(backend: _Variables, stores: Mapping[Server, StorePlan], sites: Sites, context: Context) -> Json:
    variables = backend | {
        "CLEARML__apiserver__check_for_updates__enabled": "false",
        "CLEARML__apiserver__statistics__supported": "false",
        "CLEARML__apiserver__cors__origins": json.dumps([sites.app.origin]),
        "CLEARML__apiserver__auth__cookies__secure": json.dumps(sites.app.origin.startswith("https:")),
        # Clients renew their tokens 12 hours early, so a day is near the least.
        "CLEARML__apiserver__auth__default_expiration_sec": str(_TOKEN_SECONDS),
        "CLEARML__apiserver__auth__max_expiration_sec": str(_TOKEN_SECONDS),
    }
    if sites.cookie_domain:
        variables["CLEARML__apiserver__auth__cookies__domain"] = json.dumps(sites.cookie_domain)
    application = f"gate.api_gate:create_app('{_GATE_SETTINGS_FOLDER}/{gate.SETTINGS_FILE}')"
    mounts = _mount_gate_code() | {_GATE_SETTINGS_FOLDER: secret_volume("gate-settings", gate.NAME)}
    container = {
        "image": context.image(API),
        "command": _gunicorn(API, f"--pythonpath={_GATE_CODE_FOLDER}", application, workers=4, threads=1),
        "resources": resources("250m", "768Mi", "2Gi"),
        **serving(API.listens_on, http_check("/debug.ping")),
    }
    return _backend_pod(API, container, variables, stores, mounts)


def async_delete_pod(backend: _Variables, stores: Mapping[Server, StorePlan], context: Context) -> Json:
    module, path, mounts = "jobs.async_urls_delete", "/opt/clearml/apiserver", {}
    if gate.keeps_teams_apart(context):
        module, path, mounts = "gate.files_deleter", f"{path}:{_GATE_CODE_FOLDER}", _mount_gate_code()
    container = {
        "image": context.image(ASYNC_DELETE),
        "command": ["python3", "-m", module, "--fileserver-host", FILES.url],
        "resources": resources("25m", "192Mi", "512Mi"),
    }
    return _backend_pod(ASYNC_DELETE, container, backend | {"PYTHONPATH": path}, stores, mounts)


def files_pod(stores: Mapping[Server, StorePlan], sites: Sites, context: Context) -> Json:
    variables = {
        **stores[REDIS].variables,
        **_redis_options(stores, connections=("fileserver",)),
        **keys.secure_variables(keys.credentials(["fileserver"])),
        "CLEARML__hosts__api_server": json.dumps(API.url),
        "CLEARML__fileserver__cors__origins": json.dumps([sites.app.origin]),
        # A removed person's token opens files for this long.
        "CLEARML__fileserver__auth__tokens_cache_threshold_sec": "60",
        "HOME": "/tmp",
        # The default, spelt out because a variable here wins over a podSpec's `envFrom`.
        "CLEARML_UPLOAD_FOLDER": FILES_FOLDER,
    }
    arguments, threads, probes = ["fileserver:app"], 8, serving(FILES.listens_on, http_check("/"))
    mounts = {"/var/log/clearml": scratch("logs"), **FILES.mounts, **_mount_authorities([stores[REDIS]])}
    if gate.keeps_teams_apart(context):
        application = f"gate.files_gate:create_app('{API.url}', '{sites.app.origin}')"
        arguments = [f"--pythonpath={_GATE_CODE_FOLDER}", application]
        mounts |= _mount_gate_code()
        # While ClearML's API restarts, each overwrite waits in a thread. That must not get the server killed.
        threads = 32
        probes["livenessProbe"] = serving(FILES.listens_on, {"tcpSocket": {"port": "main"}})["livenessProbe"]
    container = {
        "image": context.image(FILES),
        "workingDir": "/opt/clearml/fileserver",
        "command": _gunicorn(FILES, *arguments, workers=1, threads=threads),
        "env": env(variables),
        "resources": resources("100m", "256Mi", "1Gi"),
        **probes,
    }
    return server_pod(FILES.name, container, mounts)


def web_pod(context: Context) -> Json:
    container = {
        "image": context.image(WEB),
        "command": ["nginx", "-e", "stderr", "-c", "/etc/clearml-web/nginx.conf"],
        "resources": resources("25m", "32Mi", "256Mi"),
        **serving(WEB.listens_on, http_check("/")),
    }
    return server_pod(WEB.name, container, {"/etc/clearml-web": config_volume("config", WEB.name)})


def _redis_options(stores: Mapping[Server, StorePlan], *, connections: Sequence[str]) -> dict[str, str]:
    external = stores[REDIS].external
    return redis_variables(external, connections) if isinstance(external, ExternalStoreConfig) else {}


def _mount_gate_code() -> dict[str, Json]:
    code = config_volume("gate-code", gate.NAME)
    code["configMap"]["items"] = [{"key": file, "path": f"gate/{file}"} for file in gate.FILES]
    return {_GATE_CODE_FOLDER: code}


def _mount_authorities(stores: Iterable[StorePlan]) -> dict[str, Json]:
    return {AUTHORITIES_FOLDER: config_volume(AUTHORITIES, AUTHORITIES)} if list_authorities(stores) else {}


def _backend_pod(
    server: Server,
    container: Json,
    variables: _Variables,
    stores: Mapping[Server, StorePlan],
    more_mounts: Mapping[str, Json],
) -> Json:
    """The server generates its error classes into its own source tree before it can be imported."""
    common = {"image": container["image"], "workingDir": "/opt/clearml", "env": env(variables | {"HOME": "/tmp"})}
    generate_errors = common | {
        "name": "generate-errors",
        "command": ["python3", "-m", "apiserver.apierrors_generator"],
        "resources": container["resources"],
    }
    mounts = {
        "/var/log/clearml": scratch("logs"),
        "/opt/clearml/apiserver/apierrors/errors": scratch("errors"),
        "/opt/clearml/config": secret_volume("config", keys.LOGINS_SECRET),
        **_mount_authorities(stores.values()),
        **more_mounts,
    }
    return server_pod(server.name, common | container, mounts, init=[generate_errors])


def _gunicorn(server: Server, *arguments: str, workers: int, threads: int) -> list[str]:
    options = [f"--workers={workers}", f"--threads={threads}", "--timeout=600", f"--bind=0.0.0.0:{server.port}"]
    return ["gunicorn", *options, *arguments]
