"""What a reader must know to judge a report's figures."""

import math
from collections import defaultdict
from collections.abc import Iterator

from ..clients.wording import format_count
from ..config.problems import printable
from ..manifests.names import OWNER_ANNOTATION
from .figures import format_cents, format_duration, format_hours
from .reading import Kind, Usage

_MOST_GAPS_NAMED = 3


def list_warnings(usage: Usage) -> list[str]:
    """Each way in which the figures are known to be incomplete."""
    return [printable(warning) for warning in _find_warnings(usage)]


def list_notes(usage: Usage) -> list[str]:
    """What the figures are based on."""
    return [printable(note) for note in _find_notes(usage)]


def _find_warnings(usage: Usage) -> Iterator[str]:
    if usage.gaps:
        yield _describe_gaps(usage)

    unpriced: dict[str, float] = defaultdict(float)
    for node_type, seconds in sorted(usage.node_seconds.items()):
        if node_type.price_source == "none":
            unpriced[node_type.instance_type] += seconds
    for instance_type, seconds in unpriced.items():
        yield (
            f"The dollars leave out {format_hours(seconds / 3600)} node-hours of {instance_type}, which had no price. "
            "A price under `prices.instances` in the stack file counts from the next deploy."
        )

    jobs = [amounts for account, amounts in usage.accounts.items() if account.kind is Kind.JOBS]
    held = sum(amounts.gpu_seconds for amounts in jobs)
    unmeasured = held - sum(amounts.measured_gpu_seconds for amounts in jobs)
    # The first sample of every job is usually missing, since a GPU reports its pod only once the pod has started.
    if unmeasured > 0.01 * held:
        yield (
            f"The GPUs did not report how busy they were for {format_hours(unmeasured / 3600)} of the "
            f"{format_hours(held / 3600)} GPU-hours that jobs held. The GPU-hours used leave that time out."
        )

    if usage.team is None:
        yield from _find_warnings_for_whole_lab(usage)


def _find_warnings_for_whole_lab(usage: Usage) -> Iterator[str]:
    for group, usd in sorted(usage.uncounted_block_usd.items()):
        yield (
            f"The capacity block of {group} is counted only on days on which the group had a node, because the stack "
            f"does not know the block's dates. If the block ran on all the other days too, add {_format_usd(usd)}."
        )
    for account, amounts in sorted(usage.accounts.items()):
        if account.kind is Kind.RESERVATION and amounts.gpu_seconds and not amounts.usd:
            yield f"The dollars leave out the unused reservation of {account.group}, whose instance type had no price."
    divided = sum(amounts.usd for account, amounts in usage.accounts.items() if account.kind is not Kind.RESERVATION)
    if not math.isclose(divided, usage.nodes_usd, rel_tol=1e-6, abs_tol=0.005):
        yield (
            f"The nodes cost {_format_usd(usage.nodes_usd)}, but their lines add up to {_format_usd(divided)}. "
            "Some of the stored data is missing."
        )


def _describe_gaps(usage: Usage) -> str:
    missing = sum(gap.length.total_seconds() for gap in usage.gaps)
    share = missing / usage.period.length.total_seconds()
    share_text = "under 0.1%" if share < 0.001 else f"{share:.1%}"
    longest = sorted(usage.gaps, key=lambda gap: -gap.length)[:_MOST_GAPS_NAMED]
    named = [str(gap) for gap in sorted(longest, key=lambda gap: gap.start)]
    if others := len(usage.gaps) - len(longest):
        named.append(f"and {format_count(others, 'shorter gap')}")
    return (
        f"There is no data for {format_duration(missing)} ({share_text} of the period): {'; '.join(named)}. "
        "Whatever ran then is not counted."
    )


def _find_notes(usage: Usage) -> Iterator[str]:
    types_by_source: dict[str, set[str]] = defaultdict(set)
    for node_type in usage.node_seconds:
        types_by_source[node_type.price_source].add(node_type.instance_type)

    prices = f"Dollars are AWS's on-demand list prices ({'; '.join(sorted(usage.list_prices))}), not the bill."
    if own := types_by_source["stack-file"]:
        prices += f" The stack file's own prices are used for {', '.join(sorted(own))}."
    if spot := types_by_source["on-demand-for-spot"]:
        prices += f" Spot nodes of {', '.join(sorted(spot))} count at the on-demand price, and usually cost less."
    yield prices
    yield "Only nodes and their disks are counted: not EKS, the network, volumes, buckets or databases."

    people = {account.person for account in usage.accounts if account.kind is Kind.JOBS}
    if people:
        whose = "A ClearML task counts for its owner. Any other job counts for the person that it names in the "
        whose += f"annotation {OWNER_ANNOTATION}"
        yield f"{whose}, or else as unknown." if "" in people else f"{whose}."


def _format_usd(usd: float) -> str:
    return format_cents(round(100 * usd))
