"""Grafana's pod.

Grafana's database is in a folder that is deleted with the pod, and a change to `users` replaces the pod. So a person
who leaves the stack file loses account and sessions with the deploy, and Grafana has nothing to back up.
"""

import base64
import json

from ...config.values import Json
from ...manifests.pods import (
    config_volume,
    env,
    http_check,
    resources,
    scratch,
    secret_key,
    secret_volume,
    server_pod,
    serving,
)
from ...plan.context import Context
from ...plan.ingress import IngressPlan, Site
from ...plan.scheduling.logins import ADMIN
from ...plan.workloads import Workload
from .servers import GRAFANA

DASHBOARDS_CONFIG_MAP = "grafana-dashboards"
DASHBOARDS_FOLDER = "/etc/grafana-dashboards"
HOME_DASHBOARD = "lab"
ADMIN_PASSWORD_KEY = "admin-password"
ACCOUNTS_FILE = "accounts.json"
ACCOUNTS_SCRIPT = "add_accounts.py"
SIGN_ON_KEYS_FILE = "sign-on-keys.json"
DATA_SOURCES_FILE = "datasources.yaml"
PROVIDERS_FILE = "dashboards.yaml"
_CONFIG_FOLDER = "/etc/grafana/provisioning"
_SECRETS_FOLDER = "/etc/grafana-secrets"
_READY_FILE = "/tmp/accounts-added"
# The user that the official image runs as.
_USER_ID = 472

_SETTINGS = {
    "GF_SECURITY_ADMIN_USER": ADMIN,
    # Grafana finds an account by its name or its address. The default address would be a valid key of `users`.
    "GF_SECURITY_ADMIN_EMAIL": ADMIN,
    "GF_USERS_ALLOW_SIGN_UP": "false",
    "GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH": f"{DASHBOARDS_FOLDER}/{HOME_DASHBOARD}.json",
    # Grafana shares its origin with another service, so no person may store a page here for others to open.
    "GF_USERS_AUTO_ASSIGN_ORG_ROLE": "Viewer",
    "GF_SECURITY_CONTENT_SECURITY_POLICY": "true",
    "GF_SNAPSHOTS_ENABLED": "false",
    "GF_PUBLIC_DASHBOARDS_ENABLED": "false",
    # Grafana would try to update its own Prometheus plugin at each start. On a read-only root filesystem the update
    # fails after it has stopped the plugin (grafana/grafana#132528).
    "GF_PLUGINS_PREINSTALL_DISABLED": "true",
    "GF_PLUGINS_PLUGIN_ADMIN_ENABLED": "false",
    "GF_UNIFIED_ALERTING_ENABLED": "false",
    # Grafana serves its own metrics without a login.
    "GF_METRICS_ENABLED": "false",
    "GF_ANALYTICS_REPORTING_ENABLED": "false",
    "GF_ANALYTICS_CHECK_FOR_UPDATES": "false",
    "GF_ANALYTICS_CHECK_FOR_PLUGIN_UPDATES": "false",
    "GF_NEWS_NEWS_FEED_ENABLED": "false",
    "GF_SECURITY_DISABLE_GRAVATAR": "true",
}


def plan_grafana(context: Context) -> Workload:
    _check_user_names(context)
    variables: dict[str, str | Json] = {
        **_SETTINGS,
        "GF_SECURITY_ADMIN_PASSWORD": secret_key(GRAFANA.name, ADMIN_PASSWORD_KEY),
        **_build_login_settings(context.ingress),
    }
    container = {
        "image": context.image(GRAFANA),
        "env": env(variables),
        "resources": resources("20m", "256Mi", "1Gi"),
        **serving(GRAFANA.listens_on, http_check("/api/health")),
    }
    config = config_volume("config", GRAFANA.name)
    config["configMap"]["items"] = [
        {"key": DATA_SOURCES_FILE, "path": f"datasources/{DATA_SOURCES_FILE}"},
        {"key": PROVIDERS_FILE, "path": f"dashboards/{PROVIDERS_FILE}"},
        {"key": ACCOUNTS_SCRIPT, "path": ACCOUNTS_SCRIPT},
    ]
    mounts = {
        "/var/lib/grafana": scratch("grafana-database"),
        _CONFIG_FOLDER: config,
        DASHBOARDS_FOLDER: config_volume("grafana-dashboards", DASHBOARDS_CONFIG_MAP),
        _SECRETS_FOLDER: secret_volume("grafana-secrets", GRAFANA.name),
    }
    pod = server_pod(GRAFANA.name, container, mounts, user=_USER_ID)
    containers = pod["spec"]["containers"]
    containers.append(_build_accounts_container(containers[0], context))
    return context.workload(GRAFANA, pod, account_has_rights=False)


def _check_user_names(context: Context) -> None:
    """Grafana ignores capital letters in a user name."""
    first_by_lower_case = {ADMIN: ADMIN}
    for username in context.people:
        first = first_by_lower_case.setdefault(username.lower(), username)
        if first == username:
            continue
        message = f"Grafana ignores capital letters, and so takes this user for `{first}`."
        if context.stack.sign_on:
            context.problems.error(("users", username), message, fix="choose another user name.")
        else:
            message += " This user's password does not work there."
            context.problems.warn(("users", username), message, fix="choose another user name.")


def _build_login_settings(ingress: IngressPlan | None) -> dict[str, str]:
    site = next((site for site in ingress.sites if site.server == GRAFANA), None) if ingress else None
    if ingress is None or site is None:
        return {}
    # Traefik strips any prefix from each request, and Grafana puts it back into its links.
    settings = {"GF_SERVER_ROOT_URL": site.address, "GF_SECURITY_COOKIE_SECURE": json.dumps(ingress.tls != "none")}
    if ingress.sign_on:
        settings |= _build_sign_on_settings(site) | {"GF_AUTH_SIGNOUT_REDIRECT_URL": ingress.sign_on.sign_out_url}
    return settings


def _build_sign_on_settings(site: Site) -> dict[str, str]:
    """A token opens only an account that exists. With no claim for the address, only the user name finds one."""
    return {
        "GF_AUTH_JWT_ENABLED": "true",
        "GF_AUTH_JWT_HEADER_NAME": "Authorization",
        "GF_AUTH_JWT_JWK_SET_FILE": f"{_SECRETS_FOLDER}/{SIGN_ON_KEYS_FILE}",
        "GF_AUTH_JWT_EXPECT_CLAIMS": json.dumps({"iss": "ml-platform", "aud": site.name}),
        "GF_AUTH_JWT_USERNAME_CLAIM": "sub",
        "GF_AUTH_JWT_AUTO_SIGN_UP": "false",
        "GF_AUTH_JWT_SKIP_ORG_ROLE_SYNC": "true",
    }


def _build_accounts_container(main: Json, context: Context) -> Json:
    """Grafana cannot read accounts from a file, so a second container adds them through Grafana's API."""
    script, accounts = f"{_CONFIG_FOLDER}/{ACCOUNTS_SCRIPT}", f"{_SECRETS_FOLDER}/{ACCOUNTS_FILE}"
    return {
        "name": "accounts",
        "image": context.pods.images["python"],
        "command": ["python", script, str(GRAFANA.port), accounts, _READY_FILE],
        "resources": resources("1m", "16Mi", "128Mi"),
        "readinessProbe": {"exec": {"command": ["test", "-e", _READY_FILE]}, "periodSeconds": 10, "timeoutSeconds": 5},
        "securityContext": dict(main["securityContext"]),
        "volumeMounts": list(main["volumeMounts"]),
    }


def format_key_set(key: str) -> str:
    """A JSON Web Key Set (RFC 7517). The key has no ID, because Grafana looks for the token's, and tokens have none."""
    encoded = base64.urlsafe_b64encode(key.encode()).decode().rstrip("=")
    return json.dumps({"keys": [{"kty": "oct", "alg": "HS256", "use": "sig", "k": encoded}]})
