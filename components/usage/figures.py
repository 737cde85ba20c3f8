"""Numbers as people read them. A figure that does not apply, or is not known, is a dash."""

NO_FIGURE = "-"


def format_cents(cents: int) -> str:
    return f"${cents / 100:,.2f}"


def format_hours(hours: float | None) -> str:
    if hours is None:
        return NO_FIGURE
    if 0 < hours < 0.005:
        return "<0.01"
    return f"{hours:.2f}" if 0 < hours < 1 else f"{hours:,.1f}"


def format_percent(fraction: float | None) -> str:
    return NO_FIGURE if fraction is None else f"{fraction:.0%}"


def format_duration(seconds: float | None) -> str:
    if seconds is None:
        return NO_FIGURE
    if seconds < 120:
        return f"{seconds:.0f} s"
    if seconds < 2 * 3600:
        return f"{seconds / 60:.0f} min"
    if seconds < 48 * 3600:
        return f"{seconds / 3600:.1f} h"
    return f"{seconds / 86400:.1f} days"
