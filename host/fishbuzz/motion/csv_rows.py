"""Finds the header and the separator of a CSV file, and splits its lines."""

import csv
import itertools
import re
from collections.abc import Iterable, Iterator
from typing import TextIO

from fishbuzz.errors import InputError
from fishbuzz.motion import columns
from fishbuzz.motion.table import Row

_MAX_TITLE_LINES = 100
_MAX_LINE = 100_000
_SEPARATORS = ",;\t|"


def rows(text: TextIO) -> Iterator[Row]:
    """The header, and then every row that isn't empty."""
    lines = _lines(text)
    top = list(itertools.islice(lines, _MAX_TITLE_LINES))
    skipped, separator = _find_header(top)
    found = _split(itertools.chain(top[skipped:], lines), separator, skipped)
    header, second = next(found), next(found, None)
    # Two files that were joined have their header twice.
    repeats = [header.cells]
    if second and columns.are_units(second.cells):
        repeats.append(second.cells)
        header = Row(header.number, columns.with_units(header.cells, second.cells))
    yield header
    yield from (row for row in itertools.chain([second], found) if row and row.cells not in repeats)


def _lines(text: TextIO) -> Iterator[str]:
    for number, line in enumerate(iter(lambda: text.readline(_MAX_LINE + 1), ""), 1):
        if len(line) > _MAX_LINE:
            raise InputError(
                f"line {number} is longer than {_MAX_LINE:,} characters. "
                "Save it as CSV, with one sample on each line."
            )
        yield line.rstrip("\x1a")  # old Windows tools end a file with Ctrl-Z


def _find_header(lines: list[str]) -> tuple[int, str]:
    """How many lines stand above the header, and the separator that makes it one."""
    # A title can hold the words "time" and "x" too, so the row that is most like a header wins.
    best = (0, 0, "")
    for skipped, line in enumerate(lines):
        # Titles have spaces in them, so spaces separate only where nothing else does.
        for separator in [mark for mark in _SEPARATORS if mark in line.strip()] or " ":
            for row in _split([line], separator, skipped):
                if (likeness := columns.likeness(row.cells)) > best[0]:
                    best = likeness, skipped, separator
        if best[0] == columns.PERFECT_LIKENESS:
            break
    if best[0]:
        return best[1:]
    if len(lines) < _MAX_TITLE_LINES and not "".join(lines).strip():
        raise InputError("it is empty. Record again.")
    raise InputError(
        f"no row names its columns as time and acceleration. If they are, put {columns.HEADER} "
        "above the numbers."
    )


def _split(lines: Iterable[str], separator: str, skipped: int) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    first = skipped + 1  # the line on which the next row begins
    try:
        for raw in reader:
            last = skipped + reader.line_num
            if last > first and any(re.search(rf"\n\d.*{re.escape(separator)}", cell) for cell in raw):
                raise InputError(
                    f'line {first} opens a quote (") that takes in the rows below it. Delete or close it.'
                )
            cells = [cell.strip() for cell in raw]
            if any(cells):
                yield Row(last, cells)
            first = last + 1
    except csv.Error as error:
        raise InputError(f"line {first} is not CSV. Save the file as CSV again.") from error
