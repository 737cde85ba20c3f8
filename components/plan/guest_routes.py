"""Finds an address for a route that must not need anything new: a host, a certificate or a load balancer."""

from collections.abc import Sequence
from dataclasses import replace

from ..config.problems import Problems, dotted
from ..config.stack import StackConfig
from .ingress import Route, plan_ingress


def place_guests(
    guests: Sequence[Route], routes: Sequence[Route], stack: StackConfig, problems: Problems
) -> list[Route]:
    """Puts each guest that has no host of its own at its path on another route's host. Leaves out those with none."""
    # The caller plans the ingress again, with the guests, and that reports its problems.
    ingress = plan_ingress(stack, routes, Problems())
    placed = []
    for guest in guests:
        if guest.config.host:
            placed.append(guest)
        elif ingress is None:
            continue
        elif ingress.tunnel_port or (ingress.existing_class and stack.ingress.domain):
            # The tunnel serves every name, and an existing controller cannot serve a route at a path.
            placed.append(guest)
        elif ingress.existing_class:
            problems.warn(
                (*guest.setting, "host"),
                f"The server {guest.server.name} has no address, because the cluster's own ingress controller needs a "
                "host for each server.",
                fix=f"set {dotted((*guest.setting, 'host'))}.",
            )
        else:
            # A host that is shared by path already comes first.
            site = max(ingress.sites, key=lambda site: bool(site.path_prefix))
            secret = guest.config.tls_secret_name or site.tls_secret
            config = guest.config.model_copy(update={"host": site.host, "tls_secret_name": secret})
            placed.append(replace(guest, config=config))
    return placed
