"""Finds an address for a route that must not need anything new: a host, a certificate or a load balancer."""

from collections.abc import Sequence
from dataclasses import replace

from ..config.problems import Problems, dotted
from ..config.stack import StackConfig
from .ingress import Route, find_named_host, has_host_names


def place_on_shared_host(
    sharing: Sequence[Route], others: Sequence[Route], stack: StackConfig, problems: Problems
) -> list[Route]:
    """Puts each of `sharing` that names no host at its path on a host of `others`. Leaves out those that get none."""
    has_existing_controller = stack.existing_cluster is not None and stack.existing_cluster.ingress is not None
    placed = []
    for route in sharing:
        if route.config.host:
            placed.append(route)
        elif not others:
            continue
        elif not has_host_names(stack, others) or (has_existing_controller and stack.ingress.domain):
            # The tunnel serves every name, and an existing controller cannot serve a route at a path.
            placed.append(route)
        elif has_existing_controller:
            problems.warn(
                (*route.setting, "host"),
                f"The server {route.server.name} has no address, because the cluster's own ingress controller needs a "
                "host for each server.",
                fix=f"set {dotted((*route.setting, 'host'))}.",
            )
        else:
            host, hosts_secret = _choose_host(others, stack)
            update = {"host": host, "tls_secret_name": route.config.tls_secret_name or hosts_secret}
            placed.append(replace(route, config=route.config.model_copy(update=update)))
    return placed


def _choose_host(routes: Sequence[Route], stack: StackConfig) -> tuple[str | None, str | None]:
    """Returns a host, and the TLS Secret that its route names. A host that is shared by path already comes first."""
    route = next((route for route in routes if route.path_prefix), routes[0])
    if stack.sign_on and not route.path_prefix:
        # The sign-on pages are at paths of the domain itself.
        return stack.ingress.domain, None
    host = find_named_host(route, routes, stack.ingress.domain, shares_host=bool(route.path_prefix))
    return host, route.config.tls_secret_name
