"""Reads a recording, as `fishbuzz record` or an app wrote it, or as a spreadsheet saved it again."""

import io
import itertools
import logging
import posixpath
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from fishbuzz.errors import InputError
from fishbuzz.motion import columns, files, gravity
from fishbuzz.motion.gravity import Reading
from fishbuzz.motion.readings import BATCH, Readings
from fishbuzz.motion.table import Progress, Table, Warn, ignore
from fishbuzz.text import printable

SUFFIXES = (*files.TEXT_SUFFIXES, ".zip")

# Of one recording's sensors, the first that can be used is read: a watch's, then one that kept its gravity.
_PREFERRED = ("wrist|watch", "total", "uncalibrated", "^(?!.*linear)")

_log = logging.getLogger(__name__)


class Sample(NamedTuple):
    t_ms: int
    x_mg: int
    y_mg: int
    z_mg: int


def read(path: Path, warn: Warn = _log.warning) -> list[Sample]:
    """The samples in order of time. A file that can't be used raises InputError, saying why."""
    return list(stream(path, warn))


def stream(path: Path, warn: Warn = _log.warning, progress: Progress = ignore) -> Iterator[Sample]:
    """As `read`, in constant memory. A fault far down the file is raised only when it is reached."""
    name = printable(str(path))
    try:
        with files.tables_at(path) as tables:
            yield from _samples_of_one(tables, progress, lambda text: warn(f"Warning: in {name}, {text}"))
    except OSError as error:
        cause = error.strerror or printable(str(error))
        raise InputError(f"Can't read {name}: {cause}. Name a recording's CSV file.") from error
    except InputError as error:
        raise InputError(f"Can't use {name}: {error}") from error


def parse(data: bytes, warn: Warn = _log.warning) -> list[Sample]:
    with files.tables_in(files.File("", len(data), lambda: io.BytesIO(data))) as tables:
        return list(_samples_of_one(tables, ignore, warn))


def _samples_of_one(tables: list[Table], progress: Progress, warn: Warn) -> Iterator[Sample]:
    if len(tables) == 1:
        yield from _samples(tables[0], progress, warn)
    else:
        table = _choose(tables)
        with _blaming(table):
            yield from _samples(table, progress, warn)


def _choose(tables: list[Table]) -> Table:
    """The one recording among an export's tables, which are mostly other sensors and notes."""
    sensors = [table for table in tables if columns.sensor_of(table.name)[1]]
    usable: dict[str, Table] = {}
    refusals = []
    for table in sorted(sensors or tables, key=_demerit):
        recording = _recording_of(table.name) if sensors else table.name
        try:
            with _blaming(table):
                if recording not in usable and next(_samples(table, ignore, ignore)):
                    usable[recording] = table
        except InputError as refusal:
            refusals.append(refusal)
        if len(usable) > 1:
            names = " and ".join(printable(found.name) for found in usable.values())
            raise InputError(f"it holds several recordings, such as {names}. Unpack it, and name those.")
    if not usable:
        raise refusals[0]
    return usable.popitem()[1]


def _recording_of(name: str) -> str:
    """Sensors in one folder recorded the same motion, unless their files' names tell them apart."""
    return posixpath.join(posixpath.dirname(name), columns.without_sensor(name))


def _demerit(table: Table) -> list[int]:
    name = posixpath.basename(table.name).lower()
    # An app's notes about the device are in a folder below its readings.
    return [table.name.count("/"), *(not re.search(words, name) for words in _PREFERRED)]


@contextmanager
def _blaming(table: Table) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"in {printable(table.name)}, {error}") from error


def _samples(table: Table, progress: Progress, warn: Warn) -> Iterator[Sample]:
    readings = Readings(table, progress, warn)
    column, rest = readings.axes[0], iter(readings)
    if column.says_with_gravity:
        # Physics Toolbox writes zeros until the sensor first reports, and that step is no knock.
        rest = itertools.dropwhile(lambda reading: not any(reading[1:]), rest)
    start = list(itertools.islice(rest, BATCH))
    if len(start) < 2:
        raise InputError(f'"{column.title}" is all zeros. Record again.')
    rest = itertools.chain(start, rest)
    try:
        taken_out = [] if column.says_with_gravity else _gravity_taken_out(table, start, column)
    except InputError:
        # Most recordings have no gravity apart. A fault in its table matters only to one that needs it.
        if table.gravity and not gravity.is_usable(start, column):
            raise
        taken_out = []
    if taken_out:
        pairs = gravity.paired(rest, _gravity(table, column))
        rest = ((t, x + gx, y + gy, z + gz) for (t, x, y, z), (_, gx, gy, gz) in pairs)
    scale, doubt = gravity.scale_of(taken_out or start, column)
    if doubt:
        warn(doubt)
    for t_ms, x, y, z in rest:
        yield Sample(round(t_ms), round(x * scale), round(y * scale), round(z * scale))


def _gravity_taken_out(table: Table, start: list[Reading], column: columns.Column) -> list[Reading]:
    """The gravity that goes with these readings, if the app took it out of them and saved it apart."""
    pairs = list(gravity.paired(start, _gravity(table, column)))
    return [(t, x, y, z) for (t, *_), (_, x, y, z) in pairs] if gravity.was_taken_out(pairs) else []


def _gravity(table: Table, column: columns.Column) -> Iterator[Reading]:
    """From a table beside this one, or from its own columns. Without units, both have the same."""
    source = table.gravity or table
    with _blaming(source):
        readings = Readings(source, ignore, ignore, gravity=True)
        if bool(readings.axes[0].scale) != bool(column.scale):
            raise InputError("only one of acceleration and gravity names its unit. Name it in both.")
        yield from readings
