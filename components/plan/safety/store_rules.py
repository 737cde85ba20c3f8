"""The edits after which a server could not open its data."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

from ...config.places import Place, PlaceKind
from ...config.problems import Path, Problem
from ...config.quantity import amount
from ..markdown import code
from .facts import Facts

Version = tuple[int, ...]


@dataclass(frozen=True)
class Product:
    name: str
    image_key: str
    most_majors: int | None
    """How many major versions its data can move up at once. None for any number. No product's data can move down."""


PRODUCTS = {
    "clearml-mongodb": Product("MongoDB", "mongodb", 1),
    "clearml-elasticsearch": Product("Elasticsearch", "elasticsearch", 1),
    "clearml-redis": Product("Redis", "redis", None),
    "mlflow-postgres": Product("PostgreSQL", "postgres", 0),
    "clearml-api": Product("ClearML", "clearml", None),
    "mlflow": Product("MLflow", "mlflow", None),
}
_SETTING_OF_VOLUME: dict[str, Path] = {
    "clearml-mongodb": ("clearml", "mongodb"),
    "clearml-elasticsearch": ("clearml", "elasticsearch"),
    "clearml-redis": ("clearml", "redis"),
    "clearml-files": ("clearml", "files"),
    "mlflow-postgres": ("mlflow", "database"),
}
_NEW_VOLUME = 'follow "Giving a store a new volume" in docs/data.md'


def refusals(before: Facts, after: Facts) -> Iterator[Problem]:
    for name in sorted(before.volumes.keys() & after.volumes.keys()):
        was, now = before.volumes[name].size, after.volumes[name].size
        if amount(now) < amount(was):
            message = f"The volume {code(name)} cannot shrink from {was} to {now}."
            yield Problem("error", (*_SETTING_OF_VOLUME[name], "size"), message, f"set it to {was} or more.", now)
    yield from _zones(before, after)
    yield from _database(before, after)
    for server, product in PRODUCTS.items():
        if server in before.images and server in after.images:
            yield from _image(product, before.images[server], after.images[server])


def _zones(before: Facts, after: Facts) -> Iterator[Problem]:
    for name in sorted(before.volumes.keys() & after.volumes.keys()):
        possible, reachable = before.volumes[name].zones, after.volumes[name].zones
        if reachable and (left := sorted(possible - reachable)):
            message = (
                f"{code(Place(PlaceKind.VOLUME, name))} {'is' if len(possible) == 1 else 'may be'} in {code(*left)}, "
                "where its server could no longer run. A volume cannot move, so the server would stay Pending."
            )
            fix = f"keep that zone in the system group and in the server's `podSpec`, or {_NEW_VOLUME}."
            yield Problem("error", _SETTING_OF_VOLUME[name], message, fix)


def _database(before: Facts, after: Facts) -> Iterator[Problem]:
    if not (before.database and after.database):
        return
    was, now, path = before.database.gibibytes, after.database.gibibytes, ("mlflow", "database", "size")
    least = math.ceil(was * 11 / 10)
    if now < was:
        message = f"The RDS database cannot shrink from {was}Gi to {now}Gi."
        yield Problem("error", path, message, f"set it to {was}Gi. After a deploy that failed, run `pulumi refresh`.")
    elif was < now < least:
        message = f"RDS grows a database by 10% or more, so it would not end at {now}Gi."
        yield Problem("error", path, message, f"use {least}Gi or more.")


def _image(product: Product, old_image: str, new_image: str) -> Iterator[Problem]:
    was, now = data_versions(product, old_image, new_image)
    if not (was and now):
        return
    keep = f"set it to {code(old_image)}"
    if product.most_majors == 0 and now != was:
        cause, fix = "does not start on another major version's files", f"{keep}, or {_NEW_VOLUME}."
    elif now < was:
        cause, fix = "cannot use data that a newer version has written", f"{keep}, or {_NEW_VOLUME}."
    elif product.most_majors is not None and now[0] - was[0] > product.most_majors:
        cause, fix = "upgrades its data one major version at a time", f"deploy {was[0] + 1} first."
    else:
        return
    message = f"The data was written by {code(old_image)}, and {product.name} {cause}."
    yield Problem("error", ("images", product.image_key), message, fix, new_image)


def data_versions(product: Product, old_image: str, new_image: str) -> tuple[Version, Version]:
    """The parts of the two versions that the data's format follows. Both are empty if a tag names no version."""
    was, now = _version(old_image), _version(new_image)
    # PostgreSQL's second number is a patch, which leaves the files as they are. So is the third of the others.
    length = min(len(was), len(now), 1 if product.most_majors == 0 else 2)
    return was[:length], now[:length]


def _version(image: str) -> Version:
    tag = re.search(r":v?([0-9]{1,4}(?:\.[0-9]{1,4})*)(?:-[\w.-]*)?(?:@|$)", image)
    return tuple(map(int, tag[1].split("."))) if tag else ()
