"""The manifests that send a site's requests to its server."""

from ..config.values import Json
from ..manifests import builders
from ..manifests.names import SERVERS_NAMESPACE
from ..plan.ingress import SIGN_ON_SERVER, IngressPlan, Site

_TRAEFIK_API = "traefik.io/v1alpha1"
_MIDDLEWARES = "traefik.ingress.kubernetes.io/router.middlewares"


def host_route(site: Site, ingress: IngressPlan) -> Json:
    """An Ingress for a whole host, which any controller can serve."""
    backend = {"service": {"name": site.server.name, "port": {"number": site.server.port}}}
    rules = [{"host": site.host, "http": {"paths": [{"path": "/", "pathType": "Prefix", "backend": backend}]}}]
    spec: Json = {"ingressClassName": ingress.existing_class or "traefik", "rules": rules}
    if site.tls_secret:
        spec["tls"] = [{"hosts": [site.host], "secretName": site.tls_secret}]
    # Pulumi would wait for an address in the status, which a controller behind node ports never writes.
    annotations = {"pulumi.com/skipAwait": "true"}
    if not ingress.existing_class:
        annotations["traefik.ingress.kubernetes.io/router.entrypoints"] = ingress.entry_point
    elif "nginx" in ingress.existing_class:
        # By default ingress-nginx refuses an upload of over 1 MB.
        annotations["nginx.ingress.kubernetes.io/proxy-body-size"] = "0"
    manifest = builders.manifest("networking.k8s.io/v1", "Ingress", site.name, SERVERS_NAMESPACE, spec=spec)
    annotations |= site.annotations
    if own := [f"{SERVERS_NAMESPACE}-{item['metadata']['name']}@kubernetescrd" for item in middlewares(site)]:
        # The user's middlewares come first, so that a list of allowed addresses also covers the login.
        annotations[_MIDDLEWARES] = ",".join(filter(None, [annotations.get(_MIDDLEWARES), *own]))
    return builders.annotated(manifest, annotations)


def middlewares(site: Site) -> list[Json]:
    """Traefik's Middlewares for a site, in the order in which they apply."""
    prefix = site.path_prefix
    specs: dict[str, Json] = {}
    strips_prefix = prefix and not site.keeps_prefix
    if strips_prefix:
        # A page loads its files by relative paths, so it needs the final slash.
        redirect = {"regex": rf"^https?://[^/]+{prefix}(\?.*)?$", "replacement": f"{prefix}/"}
        specs["add-slash"] = {"redirectRegex": redirect}
    if site.signs_on:
        specs["sign-on"] = {"forwardAuth": _ask_sign_on_server(site)}
    if strips_prefix:
        specs["strip"] = {"stripPrefix": {"prefixes": [prefix]}}
    return [
        builders.manifest(_TRAEFIK_API, "Middleware", f"{site.name}-{purpose}", SERVERS_NAMESPACE, spec=spec)
        for purpose, spec in specs.items()
    ]


def _ask_sign_on_server(site: Site) -> Json:
    return {
        "address": f"{SIGN_ON_SERVER.url}/check/{site.name}",
        "authRequestHeaders": ["Accept", "Authorization", "Cookie"],
        "authResponseHeaders": ["Authorization"],
        # oauth2-proxy renews its cookie every few minutes, and splits a long cookie into numbered parts.
        "addAuthCookiesToResponse": ["_oauth2_proxy", *(f"_oauth2_proxy_{part}" for part in range(4))],
        "trustForwardHeader": False,
        "maxResponseBodySize": 65536,
    }


def prefix_route(site: Site, ingress: IngressPlan) -> Json:
    """Traefik's IngressRoute for one path of a host."""
    # PathPrefix(`/name`) alone would also take /namex.
    match = f"(Path(`{site.path_prefix}`) || PathPrefix(`{site.path_prefix}/`))"
    # With no domain, the site is reached both through the tunnel and by the load balancer's own name.
    if site.host != "localhost":
        match = f"Host(`{site.host}`) && {match}"
    route = {
        "kind": "Rule",
        "match": match,
        "middlewares": [{"name": middleware["metadata"]["name"]} for middleware in middlewares(site)],
        "services": [{"name": site.server.name, "port": site.server.port}],
    }
    spec: Json = {"entryPoints": [ingress.entry_point], "routes": [route]}
    if site.tls_secret:
        spec["tls"] = {"secretName": site.tls_secret}
    manifest = builders.manifest(_TRAEFIK_API, "IngressRoute", site.name, SERVERS_NAMESPACE, spec=spec)
    return builders.annotated(manifest, site.annotations) if site.annotations else manifest
