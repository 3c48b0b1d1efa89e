"""Whether a recording has gravity in it, in what unit, and putting back gravity that an app saved apart.

The recogniser needs gravity, and without the device's turns it can't be worked out afterwards. Its size shows
twice: in the average over a second, in which a move and its stop cancel, and in the calmest moments.
"""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean, median

from fishbuzz.errors import InputError
from fishbuzz.motion.columns import MG_PER_MS2, NO_UNIT, Column, unit_error

Reading = tuple[float, float, float, float]  # ms, and the three axes

_MG_PER_G = 1e3
_MG_PER_UNIT = (1.0, MG_PER_MS2, _MG_PER_G)
_AVERAGE_MS = 1000
_MOMENT_MS = 200
_FEWEST_IN_A_MOMENT = 3
_CALM_SHARE = 0.2
_AT_REST_G = 0.1
_WEIGHTLESS_G = 0.25
_MOST_G = 5  # that an arm could keep up in one direction
_MOST_LIKELY_G = 2.5  # below a compass's microteslas, which could pass for m/s²
_INSIST = ' If it is there, say so and name the unit in the titles, as in "total x (g)".'
_RECORD_GRAVITY = (
    'Record acceleration with gravity: "Acceleration with g" in phyphox, "g-Force" in Physics Toolbox, '
    "or Sensor Logger's whole zip."
)


class _Evidence:
    """What readings say of gravity's size, in g, if `scale` turns them into mg."""

    def __init__(self, readings: Sequence[Reading], scale: float) -> None:
        readings = [(t, x * scale / 1000, y * scale / 1000, z * scale / 1000) for t, x, y, z in readings]
        self.size = median(math.hypot(*reading[1:]) for reading in readings)
        self._averages = [math.hypot(*_centre(part)) for part in _parts(readings, _AVERAGE_MS)]
        if readings[-1][0] - readings[0][0] < _AVERAGE_MS / 2:
            self._averages = [self.size]  # too short for moves to cancel
        self.average = median(self._averages)
        # Each moment's unrest and size, the calmest first.
        self._moments = sorted(
            (max(math.dist(axes, centre) for axes in part), math.hypot(*centre))
            for part in _parts(readings, _MOMENT_MS)
            if len(part) >= _FEWEST_IN_A_MOMENT
            for centre in [_centre(part)]
        )
        calmest = self._moments[: math.ceil(len(self._moments) * _CALM_SHARE)] or [(math.inf, self.average)]
        self._unrest, self._calm = map(median, zip(*calmest, strict=True))

    @property
    def is_sure(self) -> bool:
        """It rests at 1 g, or nearly every second averages 1 g and the moves are smaller than that."""
        rests = [abs(size - 1) < 0.15 for unrest, size in self._moments if unrest < 1.5 * _AT_REST_G]
        if rests and fmean(rests) > 0.7:
            return True
        near = sum(abs(average - 1) < 0.2 for average in self._averages)
        return near >= 0.8 * len(self._averages) and self.size < 1.4 * self.average

    @property
    def is_missing(self) -> bool:
        """An arm that turns over can average 0.4 g, and one that drops is weightless for a moment."""
        weightless = self._calm < _WEIGHTLESS_G and (self.average < 0.7 or self._unrest < _AT_REST_G)
        light = self.average < (0.45 if self._calm < 0.75 else 0.3)
        return not self.is_sure and (light or weightless)

    @property
    def is_doubtful(self) -> bool:
        """An arm that keeps swinging round pulls outwards, which can pass for gravity."""
        floats = any(size < _WEIGHTLESS_G and unrest < 2 * _AT_REST_G for unrest, size in self._moments)
        off_average = abs(self.average - 1) > 0.15
        return not self.is_sure and (self.average < 0.65 or (off_average and (floats or self._calm < 0.7)))


def scale_of(readings: Sequence[Reading], column: Column) -> tuple[float, str]:
    """What turns the readings into mg, and a warning or "". Those of a column with a unit are in mg."""
    seen = _Evidence(readings, 1.0)
    otherwise = "" if column.scale and column.says_without_gravity else _INSIST
    likely = min(_MG_PER_UNIT, key=lambda scale: abs(math.log(max(seen.average * scale, 1e-9))))
    if column.scale == NO_UNIT:
        scale, seen = likely, _Evidence(readings, likely)
        if seen.average > _MOST_LIKELY_G and scale != _MG_PER_G:
            raise unit_error(column.title, "x", "names no unit, and its numbers fit none")
        # What looks like g may be m/s² without gravity, and what looks like mg may be a sensor's counts.
        needs_proof = column.says_without_gravity or not (scale == MG_PER_MS2 or column.says_with_gravity)
    else:
        scale, needs_proof = 1.0, column.says_without_gravity
        if seen.average > _MOST_G:
            raise InputError(_wrong_unit(column, seen))
        if seen.is_missing and not needs_proof and _Evidence(readings, likely).is_sure:
            otherwise = f" Or else {_wrong_unit(column, seen)}"
    if (seen.is_missing and not column.says_with_gravity) or (needs_proof and not seen.is_sure):
        raise InputError(
            f'"{column.title}" shows no gravity, and the recogniser needs it. {_RECORD_GRAVITY}{otherwise}'
        )
    doubt = f'"{column.title}" may have no gravity in it, and then the claims are wrong. {_RECORD_GRAVITY}'
    return scale, doubt if seen.is_missing or seen.is_doubtful else ""


def is_usable(readings: Sequence[Reading], column: Column) -> bool:
    """Whether `scale_of` takes them as they are."""
    try:
        scale_of(readings, column)
    except InputError:
        return False
    return True


def _wrong_unit(column: Column, seen: _Evidence) -> str:
    return (
        f'"{column.title}" names the wrong unit: by it the acceleration is about {seen.size:.2g} g, '
        "and gravity alone is 1 g. The units are mg, g and m/s2."
    )


def paired(readings: Iterable[Reading], gravity: Iterator[Reading]) -> Iterator[tuple[Reading, Reading]]:
    """Each reading with the latest of gravity, whose times may differ."""
    held = coming = next(gravity, None)
    for reading in readings:
        while coming and coming[0] <= reading[0]:
            held, coming = coming, next(gravity, None)
        if held:
            yield reading, held


def was_taken_out(pairs: Sequence[tuple[Reading, Reading]]) -> bool:
    """Whether the readings lack this gravity, which is in their unit: at rest they are nearer to 0."""
    from_zero = sorted(math.hypot(*reading[1:]) for reading, _ in pairs)
    from_gravity = sorted(math.dist(reading[1:], gravity[1:]) for reading, gravity in pairs)
    calmest = math.ceil(len(pairs) * _CALM_SHARE)
    return sum(from_zero[:calmest]) < sum(from_gravity[:calmest])


def _parts(readings: Sequence[Reading], about_ms: int) -> Iterator[list[Sequence[float]]]:
    """The axes, cut into equal stretches of time."""
    start_ms, span_ms = readings[0][0], readings[-1][0] - readings[0][0] + 1
    each_ms = span_ms / max(1, round(span_ms / about_ms))
    for _, part in itertools.groupby(readings, lambda reading: (reading[0] - start_ms) // each_ms):
        yield [reading[1:] for reading in part]


def _centre(part: list[Sequence[float]]) -> list[float]:
    return [fmean(axis) for axis in zip(*part, strict=True)]
