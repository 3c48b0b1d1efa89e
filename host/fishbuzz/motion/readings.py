"""Turns a table's rows into numbers, a batch at a time."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import cast

from fishbuzz.errors import InputError
from fishbuzz.motion import columns, numbers, times
from fishbuzz.motion.columns import NO_UNIT, Column
from fishbuzz.motion.gravity import Reading
from fishbuzz.motion.table import Progress, Row, Table, Warn
from fishbuzz.text import printable

BATCH = 10_000  # rows; what a file doesn't say of itself is judged by the first batch

_MAX_VALUE = 1e15
_MAX_UNITLESS_VALUE = 1e21
_FEWEST_TO_SHOW_A_UNIT = 10
_COMMENT = ("#", "```")
_SPREADSHEET_ERROR = re.compile(r"#[^\sa-z#]*[^\W\d_a-z][^\sa-z]*|#{3,}")  # #N/A, #DIV/0!, #WERT!, #####
_SUMMARIES = frozenset({"Total", "Sum", "Average", "Mean"})
_NO_VALUE = frozenset({"", "NaN", "nan", "None"})


class Readings:
    """Time in ms, and the axes in mg or, if their columns name no unit, as they stand. One pass only."""

    def __init__(self, table: Table, progress: Progress, warn: Warn, gravity: bool = False) -> None:
        self._rows, self._word, self._warn = table.rows(progress), table.row_word, warn
        self._titles = columns.with_sensor(next(self._rows).cells, table.name)
        sensor, is_accelerometer = columns.sensor_of(table.name)
        try:
            self._time, *self.axes = columns.find(self._titles, need_units=False, gravity=gravity)
        except InputError:
            if sensor and not (is_accelerometer or gravity):
                raise InputError(
                    f"it holds the {sensor} readings, not acceleration. Name the accelerometer's file, "
                    "or the app's whole zip."
                ) from None
            raise
        for axis, column in zip("xyz", self.axes, strict=True):
            if column.scale == NO_UNIT and any(other.scale for other in self.axes):
                raise columns.unit_error(column.title, axis, "names no unit")
        self._grouping = numbers.Grouping()
        self._grouping_without_unit = numbers.Grouping()
        self._clock: times.Clock | None = None
        self._last_stamp = float("-inf")

    def __iter__(self) -> Iterator[Reading]:
        rows = self._picked()
        batch = list(itertools.islice(rows, BATCH))
        self._check_start(batch)
        ms_per_unit, where, slow = 0.0, "", ""
        while batch:
            stamps, *axes = self._numbers(batch)
            self._check_order(stamps, batch)
            ms_per_unit = ms_per_unit or times.scale_of(stamps, self._time)
            times_ms = [stamp * ms_per_unit for stamp in stamps]
            if not slow and (slow := times.slowness(times_ms)):
                self._warn(where + slow)
            yield from zip(times_ms, *axes, strict=True)
            where = f"after {self._word} {batch[-1].number} "
            batch = list(itertools.islice(rows, BATCH))

    def _picked(self) -> Iterator[Row]:
        """The four cells of each row that has a sample. Comments are skipped, and gaps warned of."""
        indexes = [column.index for column in (self._time, *self.axes)]
        width, needed = len(self._titles), max(indexes) + 1
        gaps, first_gap = 0, ""
        for number, cells in self._rows:
            whole = len(cells) >= needed
            picked = [cells[index] for index in indexes] if whole else _padded(cells, indexes)
            if cells[0].startswith(_COMMENT):
                error = _SPREADSHEET_ERROR.fullmatch(cells[0])
                has_axes = all(numbers.parse(cell, "") is not None for cell in picked[1:])
                if not (error or has_axes):
                    continue
                gap = not (error and has_axes) or picked[0].startswith("#")
            else:
                gap = (whole and _NO_VALUE.issuperset(picked[1:])) or cells[0] in _SUMMARIES
            if gap:
                gaps += 1
                first_gap = first_gap or f'{self._word} {number} ("{printable(", ".join(cells[:4]))[:30]}")'
            elif len(cells) > width and any(cells[width:]):
                raise InputError(
                    f"{self._word} {number} has more cells than the header. "
                    "If its numbers have decimal commas, save it with semicolons between the cells."
                )
            else:
                yield Row(number, picked)
        if gaps:
            which = f"{gaps} rows have no sample and were left out, from" if gaps > 1 else "no sample is in"
            self._warn(f"{which} {first_gap}. A move across a gap may be missed, or claim more than once.")

    def _check_start(self, batch: list[Row]) -> None:
        if len(batch) < 2:
            raise InputError("there are fewer than two samples under the header. Record again.")
        if times.is_clock(batch[0].cells[0]):
            self._clock, self._time = times.Clock(), replace(self._time, scale=1.0)
        for column, quantity in ((self._time, "time"), (self.axes[0], "x")):
            if column.scale == NO_UNIT and len(batch) < _FEWEST_TO_SHOW_A_UNIT:
                raise columns.unit_error(
                    column.title, quantity, "names no unit, and has too few rows to tell"
                )

    def _numbers(self, batch: list[Row]) -> list[list[float]]:
        cells = zip(*(row.cells for row in batch), strict=True)
        wanted = list(zip((self._time, *self.axes), cells, strict=True))
        if self._clock:
            _, stamps = wanted.pop(0)
            found = [self._checked([*map(self._clock.ms, stamps)], stamps, self._time, batch)]
        else:
            found = []
        if not self._grouping.agrees_with(
            [cell for column, own in wanted if self._is_whole(column) for cell in own]
        ):
            raise InputError(
                f'"{self._grouping.mark}" groups thousands before {self._word} {batch[0].number}, and marks '
                "decimals further on. Save the numbers without thousands marks."
            )
        if self.axes[0].scale == NO_UNIT:
            self._check_ungrouped([cell for _, own in wanted[-3:] for cell in own])
        for column, own in wanted:
            values = numbers.parse_all(own, self._grouping.mark if self._is_whole(column) else "")
            found.append(self._checked(values, own, column, batch))
        return found

    def _check_ungrouped(self, cells: list[str]) -> None:
        """Only a unit could say whether 1,024 among numbers such as 980 is a thousand mg or one g."""
        self._grouping_without_unit.agrees_with(cells)
        mark = self._grouping_without_unit.mark
        if mark and any(re.fullmatch(r"\D?\d{3}", cell) for cell in cells):
            fault = f'names no unit, so "{mark}" may group thousands or mark decimals'
            raise columns.unit_error(self.axes[0].title, "x", fault)

    def _is_whole(self, column: Column) -> bool:
        """Whether its numbers may be large enough to group. In g or seconds, 1,024 can only be a fraction."""
        return column.scale <= 1 and (column.scale != NO_UNIT or column is self._time)

    def _checked(
        self, values: list[float | None], cells: Sequence[str], column: Column, batch: list[Row]
    ) -> list[float]:
        limit = _MAX_VALUE / column.scale if column.scale else _MAX_UNITLESS_VALUE
        for value, cell, row in zip(values, cells, batch, strict=True):
            if value is None or abs(value) > limit:
                found = f'"{printable(cell)[:30]}"' if cell else "nothing"
                raise InputError(
                    f'{self._word} {row.number} has {found} under "{column.title}". '
                    f"Put a number there, or delete the {self._word}."
                )
        scale = column.scale or 1.0
        return [value * scale for value in cast("list[float]", values)]

    def _check_order(self, stamps: list[float], batch: list[Row]) -> None:
        for earlier, later, row in zip([self._last_stamp, *stamps], stamps, batch, strict=False):
            if later < earlier:
                raise InputError(
                    f'"{self._time.title}" goes backwards at {self._word} {row.number}. '
                    "Sort the rows by time, and keep each recording in a file of its own."
                )
        self._last_stamp = stamps[-1]


def _padded(cells: list[str], indexes: list[int]) -> list[str]:
    return [cells[index] if index < len(cells) else "" for index in indexes]
