"""Decides when a shell ends, and when its owner is warned."""

from dataclasses import dataclass

_LONGEST_NOTICE_SECONDS = 300
_LONGEST_PAUSE_SECONDS = 10


@dataclass(frozen=True)
class Notice:
    text: str
    is_end: bool = False


@dataclass(kw_only=True)
class Limits:
    """Every time is in seconds since the shell was ready."""

    time_seconds: int
    idle_seconds: int
    _last_used_at: float = 0
    _has_warned_of_idleness: bool = False
    _has_warned_of_time: bool = False

    @property
    def pause_seconds(self) -> float:
        """Between two checks. Several checks fall within the notice, so no warning is skipped."""
        return min(_LONGEST_PAUSE_SECONDS, self.time_seconds / 10, self.idle_seconds / 10)

    def check(self, now: float, *, is_in_use: bool) -> Notice | None:
        if is_in_use:
            self._last_used_at, self._has_warned_of_idleness = now, False
        time_left, idle_left = self.time_seconds - now, self._last_used_at + self.idle_seconds - now
        if time_left <= 0:
            return Notice("This shell has reached its time limit, and ends now.", is_end=True)
        if idle_left <= 0 and self._has_warned_of_idleness:
            return Notice(f"This shell has been idle for {_in_words(self.idle_seconds)}, and ends now.", is_end=True)
        if time_left <= _length_of_notice(self.time_seconds) and not self._has_warned_of_time:
            self._has_warned_of_time = True
            return Notice(f"This shell reaches its time limit in {_in_words(time_left)}. Save your work.")
        if idle_left <= _length_of_notice(self.idle_seconds) and not self._has_warned_of_idleness:
            self._has_warned_of_idleness = True
            return Notice(f"This shell is idle, and ends in {_in_words(idle_left)} unless you type or run something.")
        return None


def _length_of_notice(limit_seconds: int) -> float:
    return min(_LONGEST_NOTICE_SECONDS, limit_seconds / 3)


def _in_words(seconds: float) -> str:
    return f"{round(seconds / 60)} minutes" if seconds >= 120 else f"{max(round(seconds), 0)} seconds"
