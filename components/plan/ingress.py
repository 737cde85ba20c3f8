"""The addresses at which people reach the services, and where TLS ends."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pydantic.alias_generators import to_camel

from ..config.ingress import RouteConfig
from ..config.problems import Path, Problems, dotted
from ..config.stack import StackConfig
from ..manifests.names import refuse_collisions
from .declarations import Server

NODE_PORTS = {"web": 30080, "websecure": 30443}
_PRIVATE_RANGES = ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16")

# The sign-on server's image is chosen when the server is planned.
SIGN_ON_SERVER = Server(name="sign-on", setting=("signOn",), image="python", port=8080)
OAUTH2_PROXY = Server(name="oauth2-proxy", setting=("signOn",), image="oauth2Proxy", port=4180)

Tls = Literal["none", "traefik", "load-balancer"]


@dataclass(frozen=True, kw_only=True)
class Route:
    """A service's wish for an address."""

    name: str
    """Of the Ingress. In camel case it is also the key in the output `addresses`."""
    server: Server
    config: RouteConfig
    setting: Path
    """Where `config` is in the stack file."""
    subdomain: str
    tunnel_domain: str = "localhost"
    """Takes the place of `ingress.domain` in a stack that has none. Browsers resolve it to the tunnel's end."""
    path_prefix: str = ""
    """Serves the route at this path of the domain itself, if the ingress controller is the stack's Traefik."""
    keeps_prefix: bool = False
    """The server expects the prefix in each request's path. Such a route is not in the output `addresses`."""
    signs_on: bool = False
    """In a stack with single sign-on, a browser's requests reach the server with a token that names the person."""
    token_days: int = 0
    """`ml-platform login` gives the person a token for this many days. With 0, the token lasts a few minutes."""


@dataclass(frozen=True, kw_only=True)
class Site:
    """A route, with the address that it has been given."""

    name: str
    server: Server
    setting: Path
    host: str
    path_prefix: str
    """Empty if the site has the whole host."""
    origin: str
    address: str
    tls_secret: str | None
    annotations: dict[str, str]
    keeps_prefix: bool
    signs_on: bool
    """False for every site of a stack that has no single sign-on."""
    token_days: int

    @property
    def key(self) -> str:
        """The site's key in the output `addresses`."""
        return to_camel(self.name.replace("-", "_"))


@dataclass(frozen=True, kw_only=True)
class SignOnAddresses:
    home: str
    """The page that says who is signed in, and links to the services."""
    callback_url: str
    """Where the identity provider sends a person back to."""

    @property
    def sign_out_url(self) -> str:
        return f"{self.home}sign-out"


@dataclass(frozen=True, kw_only=True)
class IngressPlan:
    """How people reach the services."""

    tls: Tls
    """Where TLS ends."""
    tunnel_port: int | None
    """Set if the stack has no domain. The addresses are then those of `ml-platform connect`."""
    sites: list[Site]
    allowed_cidrs: tuple[str, ...]
    existing_class: str | None
    """The class of an existing cluster's own ingress controller. With one, the stack installs no Traefik."""
    sign_on: SignOnAddresses | None

    @property
    def entry_point(self) -> str:
        return "web" if self.tls == "none" else "websecure"

    @property
    def addresses(self) -> dict[str, str]:
        return {site.key: site.address for site in self.sites if not site.keeps_prefix}


def plan_ingress(stack: StackConfig, routes: Sequence[Route], problems: Problems) -> IngressPlan | None:
    if not routes:
        if stack.ingress.model_fields_set - {"tunnel_port"}:
            message = "No service with an address is enabled, so there is nothing to serve."
            problems.warn(("ingress",), message, fix="remove `ingress`.")
        if stack.sign_on:
            message = "No service with an address is enabled, so there is nothing to sign in to."
            problems.warn(("signOn",), message, fix="remove `signOn`.")
        return None

    controller = stack.existing_cluster.ingress if stack.existing_cluster else None
    tls = _where_tls_ends(stack, routes)
    tunnel_port = None if has_host_names(stack, routes) else stack.ingress.tunnel_port
    sign_on = _plan_sign_on_addresses(stack, tls, problems)
    if sign_on:
        routes = [*routes, _sign_on_route(SIGN_ON_SERVER, "/sign-on"), _sign_on_route(OAUTH2_PROXY, "/oauth2")]
    else:
        routes = [replace(route, signs_on=False) for route in routes]
    ingress = IngressPlan(
        tls=tls,
        tunnel_port=tunnel_port,
        sites=[_site(route, routes, stack, tls, tunnel_port, problems) for route in routes],
        allowed_cidrs=_allowed_cidrs(stack),
        existing_class=controller.class_name if controller else None,
        sign_on=sign_on,
    )
    _check_hosts(ingress, stack, problems)
    _check_certificates(ingress, stack, problems)
    _check_passwords_are_encrypted(ingress, stack, problems)
    return ingress


def has_host_names(stack: StackConfig, routes: Sequence[Route]) -> bool:
    """Without any, people reach the services through the tunnel of `ml-platform connect`."""
    return bool(stack.ingress.domain) or any(route.config.host for route in routes)


def _plan_sign_on_addresses(stack: StackConfig, tls: Tls, problems: Problems) -> SignOnAddresses | None:
    if not stack.sign_on:
        return None
    domain = stack.ingress.domain
    if stack.existing_cluster and stack.existing_cluster.ingress:
        problems.error(
            ("signOn",),
            "Single sign-on needs the stack's own Traefik, and `existingCluster.ingress` names another controller.",
            fix="remove existingCluster.ingress, so that the stack installs Traefik, or remove `signOn`.",
        )
    elif not domain:
        problems.error(
            ("signOn",),
            "Single sign-on needs a domain, because the identity provider sends people back to a fixed address.",
            fix="set ingress.domain with a certificate, or remove `signOn` to use passwords.",
            follows_from=("ingress",),
        )
    elif tls == "none":
        problems.error(
            ("signOn",),
            "Single sign-on needs TLS, or else each person's session cookie would cross the network in clear.",
            fix=f"{_how_to_give_a_certificate(stack)}.",
            follows_from=("ingress",),
        )
    else:
        return SignOnAddresses(home=f"https://{domain}/sign-on/", callback_url=f"https://{domain}/oauth2/callback")
    return None


def _sign_on_route(server: Server, path_prefix: str) -> Route:
    return Route(
        name=server.name,
        server=server,
        config=RouteConfig(),
        setting=("ingress",),
        subdomain=server.name,
        path_prefix=path_prefix,
        keeps_prefix=server == OAUTH2_PROXY,
    )


def _where_tls_ends(stack: StackConfig, routes: Sequence[Route]) -> Tls:
    if stack.ingress.tls_secret_name or any(route.config.tls_secret_name for route in routes):
        return "traefik"
    if stack.existing_cluster and stack.existing_cluster.ingress:
        return "load-balancer" if stack.existing_cluster.ingress.https else "none"
    return "load-balancer" if stack.ingress.certificate_arn or stack.ingress.hosted_zone_id else "none"


def _site(
    route: Route, routes: Sequence[Route], stack: StackConfig, tls: Tls, tunnel_port: int | None, problems: Problems
) -> Site:
    # Each ingress controller strips a prefix in its own way, so behind an existing one every route gets a whole host.
    has_existing_controller = stack.existing_cluster is not None and stack.existing_cluster.ingress is not None
    path_prefix = "" if has_existing_controller else route.path_prefix

    host = find_named_host(route, routes, stack.ingress.domain, shares_host=bool(path_prefix))
    if host is None:
        host = route.tunnel_domain if path_prefix else f"{route.subdomain}.{route.tunnel_domain}"
        if not tunnel_port:
            _refuse_missing_host(route, routes, problems)

    scheme = "http" if tls == "none" else "https"
    origin = f"http://{host}:{tunnel_port}" if tunnel_port else f"{scheme}://{host}"
    return Site(
        name=route.name,
        server=route.server,
        setting=route.setting,
        host=host,
        path_prefix=path_prefix,
        origin=origin,
        # A page that can be served at a prefix loads its files by relative paths, and so needs the final slash.
        address=f"{origin}{path_prefix}/" if route.path_prefix else origin,
        tls_secret=route.config.tls_secret_name or stack.ingress.tls_secret_name,
        annotations=stack.ingress.annotations | route.config.annotations,
        keeps_prefix=route.keeps_prefix,
        signs_on=route.signs_on,
        token_days=route.token_days,
    )


def find_named_host(route: Route, routes: Sequence[Route], domain: str | None, *, shares_host: bool) -> str | None:
    """None if the stack file gives the route no host."""
    if route.config.host:
        return route.config.host
    if domain:
        return domain if shares_host else f"{route.subdomain}.{domain}"
    if shares_host:
        return next((other.config.host for other in routes if other.config.host), None)
    return None


def _refuse_missing_host(route: Route, routes: Sequence[Route], problems: Problems) -> None:
    named = next(other for other in routes if other.config.host)
    problems.error(
        (*route.setting, "host"),
        f"`{dotted(named.setting)}` has a host, so this address needs one too.",
        fix="set a host here, or set ingress.domain, from which every host follows.",
        follows_from=("ingress",),
    )


def _allowed_cidrs(stack: StackConfig) -> tuple[str, ...]:
    # Tasks upload from the VPC. Only AWS knows the ranges of an existing VPC, so the program adds those.
    vpc = () if stack.network.vpc_id else (stack.network.cidr,)
    if stack.ingress.allowed_cidrs:
        allowed = (*stack.ingress.allowed_cidrs, *vpc)
    elif stack.ingress.internet_facing:
        allowed = ("0.0.0.0/0",)
    else:
        # An internal load balancer is reached only through the VPC, its peers and VPNs.
        allowed = (*vpc, *_PRIVATE_RANGES)
    return tuple(dict.fromkeys(allowed))


def _check_hosts(ingress: IngressPlan, stack: StackConfig, problems: Problems) -> None:
    hosts = [(site.host + site.path_prefix, (*site.setting, "host")) for site in ingress.sites]
    refuse_collisions("host", hosts, problems)

    domain = stack.ingress.domain
    if not (domain and stack.ingress.hosted_zone_id):
        return
    for site in ingress.sites:
        if not f".{site.host}".endswith(f".{domain}"):
            message = f"{site.host} is outside {domain}, and Route 53 refuses a record outside the hosted zone."
            problems.warn(("ingress", "hostedZoneId"), message, fix=f"check that the hosted zone covers {site.host}.")


def _check_certificates(ingress: IngressPlan, stack: StackConfig, problems: Problems) -> None:
    set_a_domain = "set ingress.domain to a name such as ml.example.com."
    if ingress.tunnel_port and ingress.existing_class:
        message = "The cluster's ingress controller tells the services apart by their hosts, so they need a domain."
        problems.error(("ingress", "domain"), message, fix=set_a_domain)
    elif ingress.tunnel_port and ingress.tls != "none":
        problems.error(("ingress", "domain"), "DNS and TLS need a domain.", fix=set_a_domain)

    certificate = stack.ingress.certificate_arn
    if certificate and ingress.tls == "traefik":
        problems.error(
            ("ingress", "certificateArn"),
            "TLS ends either at the load balancer (certificateArn) or at Traefik (tlsSecretName), not at both.",
            fix="remove certificateArn, or remove every tlsSecretName.",
        )
    if certificate and certificate.split(":")[3] != stack.region:
        problems.error(
            ("ingress", "certificateArn"),
            f"The load balancer is in {stack.region}, and needs a certificate from that region.",
            fix=f"request a certificate in {stack.region}.",
            follows_from=("aws:region",),
        )

    hosts_without = dict.fromkeys(site.host for site in ingress.sites if not site.tls_secret)
    if ingress.tls == "traefik" and hosts_without:
        problems.warn(
            ("ingress", "tlsSecretName"),
            f"TLS ends at the ingress controller, which has no certificate for {', '.join(hosts_without)}.",
            fix="set ingress.tlsSecretName, or give each host a tlsSecretName of its own.",
        )
    if ingress.tls != "none" and not stack.ingress.tls:
        problems.error(
            ("ingress", "tls"),
            "TLS is turned off, and another setting turns it on.",
            fix="remove `tls`, or else hostedZoneId, certificateArn, tlsSecretName and existingCluster.ingress.https.",
            value=False,
        )


def _check_passwords_are_encrypted(ingress: IngressPlan, stack: StackConfig, problems: Problems) -> None:
    if ingress.tls != "none":
        return
    if stack.ingress.internet_facing:
        problems.error(
            ("ingress", "internetFacing"),
            "The hosts have no certificate, so passwords would cross the internet in clear.",
            fix="set ingress.domain, and one of hostedZoneId, certificateArn and tlsSecretName.",
        )
    elif not ingress.tunnel_port and stack.ingress.tls:
        problems.error(
            ("ingress", "domain") if stack.ingress.domain else ("ingress",),
            "The hosts have no certificate, so passwords would cross the network in clear.",
            fix=f"{_how_to_give_a_certificate(stack)}. To serve plain HTTP all the same, set ingress.tls to false.",
            follows_from=("ingress",),
        )


def _how_to_give_a_certificate(stack: StackConfig) -> str:
    if stack.existing_cluster is None:
        return "set ingress.hostedZoneId, certificateArn or tlsSecretName"
    if stack.existing_cluster.ingress:
        return "set ingress.tlsSecretName, or existingCluster.ingress.https if your controller has certificates"
    return "set ingress.tlsSecretName"
