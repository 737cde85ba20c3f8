"""Plans single sign-on: oauth2-proxy, which talks to the identity provider, and the platform's sign-on server.

The two are separate Deployments. oauth2-proxy cannot start while the provider is down, and the sign-on server must then
still say so, and let `admin` and the SDKs through.
"""

from dataclasses import dataclass, replace

from ..config.problems import Problems
from ..config.sign_on import SignOnConfig
from ..config.values import Json
from ..manifests.pods import config_volume, env, http_check, resources, secret_key, secret_volume, server_pod, serving
from .context import Context
from .ingress import OAUTH2_PROXY, SIGN_ON_SERVER, IngressPlan
from .scheduling.logins import require_secret
from .service import Services
from .workloads import Workload

CLIENT_SECRET_KEY, COOKIE_SECRET_KEY = "client-secret", "cookie-secret"
SETTINGS_FILE, AUTHORITY_FILE = "settings.json", "provider-ca.pem"
_CODE_FOLDER, _SETTINGS_FOLDER = "/app", "/etc/sign-on"


@dataclass(frozen=True, kw_only=True)
class _Preset:
    options: tuple[str, ...]
    """For oauth2-proxy."""
    address: str | None = None
    """A page that answers while the provider is up. None for a provider that has an `issuer`."""


# Source: the folder `providers` of oauth2-proxy 7.15. Okta and Entra give a refresh token only with `offline_access`.
_PRESETS = {
    "oidc": _Preset(options=("--provider=oidc",)),
    "okta": _Preset(options=("--provider=oidc", "--scope=openid email profile offline_access")),
    "entra": _Preset(options=("--provider=entra-id", "--scope=openid email profile offline_access")),
    "google": _Preset(
        options=("--provider=google",), address="https://accounts.google.com/.well-known/openid-configuration"
    ),
    "github": _Preset(options=("--provider=github",), address="https://github.com/login"),
}


def plan_sign_on(config: SignOnConfig, declared: Services, context: Context) -> list[Workload]:
    assert context.ingress
    require_secret(config.client_secret, ("signOn", "clientSecret"), context.stack, context.problems)
    _require_addresses(context)
    _require_hosts_under_domain(context.ingress, str(context.stack.ingress.domain), context.problems)
    # An enabled service's image is on the system nodes already.
    services = [*declared.enabled_in(context.stack), *declared.all]
    server = replace(SIGN_ON_SERVER, image=next(service.flask_image for service in services if service.flask_image))
    return [
        replace(context.workload(server, _server_pod(context.image(server))), server=SIGN_ON_SERVER),
        context.workload(OAUTH2_PROXY, _proxy_pod(config, context.ingress, context)),
    ]


def find_provider_address(config: SignOnConfig) -> str:
    """A page that answers while the identity provider is up."""
    return _PRESETS[config.provider].address or f"{str(config.issuer).rstrip('/')}/.well-known/openid-configuration"


def _require_addresses(context: Context) -> None:
    for person in context.people.values():
        if person.email is None:
            context.problems.error(
                ("users", person.username),
                "Single sign-on knows people by their e-mail addresses, and this user has none.",
                fix="add `email: ADDRESS`. Keep the user name, because the person's past work belongs to that name.",
            )


def _require_hosts_under_domain(ingress: IngressPlan, domain: str, problems: Problems) -> None:
    for site in ingress.sites:
        if site.signs_on and not f".{site.host}".endswith(f".{domain}"):
            problems.error(
                (*site.setting, "host"),
                f"A browser sends the sign-on cookie only to {domain} and the hosts under it.",
                fix=f"remove `host`, or use a name that ends in .{domain}.",
                value=site.host,
            )


def _server_pod(image: str) -> Json:
    application = f"sign_on_server:create_app('{_SETTINGS_FOLDER}/{SETTINGS_FILE}')"
    options = [f"--chdir={_CODE_FOLDER}", "--threads=16", f"--bind=0.0.0.0:{SIGN_ON_SERVER.port}"]
    container = {
        "image": image,
        "command": ["gunicorn", *options, application],
        "env": env({"HOME": "/tmp"}),
        "resources": resources("50m", "96Mi", "256Mi"),
        # Traefik goes on sending requests to a stopping pod for a moment.
        "lifecycle": {"preStop": {"sleep": {"seconds": 10}}},
        **serving(SIGN_ON_SERVER.listens_on, http_check("/health")),
    }
    mounts = {
        _CODE_FOLDER: config_volume("code", SIGN_ON_SERVER.name),
        _SETTINGS_FOLDER: secret_volume("settings", SIGN_ON_SERVER.name),
    }
    return server_pod(SIGN_ON_SERVER.name, container, mounts)


def _proxy_pod(config: SignOnConfig, ingress: IngressPlan, context: Context) -> Json:
    assert ingress.sign_on
    domain = context.stack.ingress.domain
    hosts = dict.fromkeys([domain, *(site.host for site in ingress.sites if site.signs_on)])
    options = [
        *_PRESETS[config.provider].options,
        f"--client-id={config.client_id}",
        f"--redirect-url={ingress.sign_on.callback_url}",
        f"--http-address=0.0.0.0:{OAUTH2_PROXY.port}",
        "--upstream=static://404",
        "--code-challenge-method=S256",
        "--skip-provider-button",
        # The sign-on server decides who gets in, from the address in this header.
        "--email-domain=*",
        "--set-xauthrequest",
        f"--cookie-domain={domain}",
        "--cookie-samesite=lax",
        "--cookie-expire=12h",
        "--cookie-refresh=5m",
        # Otherwise two tabs that sign in at once overwrite each other's cookie.
        "--cookie-csrf-per-request",
        "--cookie-csrf-per-request-limit=5",
        *(f"--whitelist-domain={host}" for host in hosts),
        # The log of requests would hold the provider's authorization codes.
        "--request-logging=false",
    ]
    if not _PRESETS[config.provider].address:
        options.append(f"--oidc-issuer-url={config.issuer}")
    mounts = {}
    if config.ca_certificate:
        options += [f"--provider-ca-file={_SETTINGS_FOLDER}/{AUTHORITY_FILE}", "--use-system-trust-store"]
        mounts[_SETTINGS_FOLDER] = config_volume("authority", OAUTH2_PROXY.name)
    variables: dict[str, str | Json] = {
        "OAUTH2_PROXY_CLIENT_SECRET": secret_key(OAUTH2_PROXY.name, CLIENT_SECRET_KEY),
        "OAUTH2_PROXY_COOKIE_SECRET": secret_key(OAUTH2_PROXY.name, COOKIE_SECRET_KEY),
    }
    container = {
        "image": context.image(OAUTH2_PROXY),
        "command": ["/bin/oauth2-proxy", *options],
        "env": env(variables),
        "resources": resources("25m", "48Mi", "256Mi"),
        **serving(OAUTH2_PROXY.listens_on, http_check("/ping")),
    }
    return server_pod(OAUTH2_PROXY.name, container, mounts)
