"""A recording's time column: times of day, the unit that it doesn't name, and the rate of samples."""

import itertools
import re
from collections.abc import Sequence
from datetime import datetime, timedelta

from fishbuzz.errors import InputError
from fishbuzz.motion.columns import NO_UNIT, Column

_SLOWEST_HZ = 5
_NEEDED_HZ = 20
TOO_SLOW = "so moves will be missed. Record at a higher rate."
_LEEWAY = 0.9  # a sensor may run a little under the rate that it is set to
_FASTEST_HZ = 10_000
_MS_PER_UNIT = (1e-6, 1e-3, 1.0, 1e3)
_SHORTEST_LIKELY_STEP_MS = 1.1  # steps of 1 may as well be whole seconds, or a count of rows
_DAY = timedelta(days=1)
_CLOCK = re.compile(
    # A date that doesn't begin with the year may be read two ways, so only its time of day is used.
    r"(?:(?P<date>\d{4}[-/]\d\d[-/]\d\d)[T ]|\w+[-/. ]\w+[-/. ]\d+,? )?(?P<hour>\d\d?):(?P<rest>\d\d:\d\d)"
    r"(?:(?P<mark>[.,:])(?P<fraction>\d+))? ?(?P<zone>Z|[+-]\d\d:?\d\d)?"
)


def is_clock(cell: str) -> bool:
    return _CLOCK.fullmatch(cell) is not None


class Clock:
    """Turns times such as 23:43:56:095 or 2024-07-01T09:10:09.956 into ms since the first."""

    def __init__(self) -> None:
        self._last: datetime | None = None
        self._elapsed = timedelta()

    def ms(self, cell: str) -> float | None:
        if not (found := _CLOCK.fullmatch(cell)):
            return None
        date, hour, rest, mark, fraction, zone = found.groups("")
        if mark == ":":
            fraction = fraction.zfill(3)  # a count of milliseconds
        try:
            now = datetime.fromisoformat(
                f"{date.replace('/', '-') or '2000-01-01'}T{hour:0>2}:{rest}.{fraction or 0}{zone or 'Z'}"
            )
        except ValueError:
            return None
        step = now - (self._last or now)
        past_midnight = not date and step < -_DAY * 0.9
        self._elapsed += step + _DAY * past_midnight
        self._last = now
        return self._elapsed / timedelta(milliseconds=1)


def usual_step(times: Sequence[float]) -> float:
    """The median of the steps forward, or 0 if there is none."""
    forward = sorted(later - earlier for earlier, later in itertools.pairwise(times) if later > earlier)
    return forward[(len(forward) - 1) // 2] if forward else 0


def scale_of(times: Sequence[float], column: Column) -> float:
    """What turns the times into ms. Those of a column with a unit are in ms already.

    Units are a thousandfold apart, so only one of them gives a likely rate.
    """
    if not (step := usual_step(times)):
        raise InputError(f'"{column.title}" never changes. Save it with all its digits.')
    likely = (ms for ms in _MS_PER_UNIT if step * ms >= _SHORTEST_LIKELY_STEP_MS)
    ms_per_unit = next(likely, _MS_PER_UNIT[-1]) if column.scale == NO_UNIT else 1.0
    step_ms = step * ms_per_unit
    if not 1000 / _FASTEST_HZ <= step_ms <= 1000 / _SLOWEST_HZ:
        raise InputError(
            f'by "{column.title}" the samples are {step_ms:g} ms apart ({1000 / step_ms:.3g} Hz), and the '
            "recogniser needs 20 to 400 a second. Record at such a rate, or check that the header names "
            "the right unit of time (t_ms, t_s or t_us)."
        )
    return ms_per_unit


def slowness(times_ms: Sequence[float], needed_hz: int = _NEEDED_HZ, by: str = "the recogniser") -> str:
    """A warning if the rate is too low, or else ""."""
    step_ms = usual_step(times_ms)
    if step_ms <= 1000 / (needed_hz * _LEEWAY):
        return ""
    return f"the rate is {1000 / step_ms:.3g} Hz, and {by} needs {needed_hz} Hz or more, {TOO_SLOW}"
