"""Opens a file, tells its format by its first bytes, and lists the tables in it."""

import io
import lzma
import re
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO, Any, TextIO

from fishbuzz.decoding import decoded
from fishbuzz.errors import InputError
from fishbuzz.motion import csv_rows, json_rows
from fishbuzz.motion.table import Progress, Row, Table, ignore

TEXT_SUFFIXES = (".csv", ".tsv", ".txt", ".json")

_MAX_BYTES = 50_000_000  # over three hours at 200 Hz
_COPIED_AT_ONCE = 1 << 16
_START = 1000  # characters that are enough to tell a format
_ZIP = b"PK\x03\x04"
_ENCRYPTED = 1  # a flag of a file in a zip
_OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"
_WORKBOOK_PARTS = {"[Content_Types].xml", "content.xml"}
_WORKBOOK = "it is a workbook. Open it and save the sheet as CSV, or export CSV from the app."
_OTHER_FORMATS = {
    _OLD_WORKBOOK: _WORKBOOK,
    b"\xa3iprotected": "it is CBOR. In Edge Impulse, export the data as JSON or CSV.",
    b"SQLite format": "it is a database. Export the recording as CSV or JSON.",
}
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, NotImplementedError, UnicodeDecodeError)


@dataclass(frozen=True)
class File:
    name: str
    size: int
    open: Callable[[], IO[bytes]]


@contextmanager
def tables_at(path: Path) -> Iterator[list[Table]]:
    with _on_disk(path) as file, tables_in(file) as tables:
        beside = path.with_name(_gravity_name(path.name))
        if len(tables) == 1 and beside != path and beside.is_file():
            gravity = Table(beside.name, partial(_rows, _file(beside), csv_rows.rows))
            tables = [replace(tables[0], gravity=gravity)]
        yield tables


@contextmanager
def tables_in(file: File) -> Iterator[list[Table]]:
    with file.open() as opened:
        start = opened.read(_START)
        for mark, refusal in _OTHER_FORMATS.items():
            if start.startswith(mark):
                raise InputError(refusal)
        if not start.startswith(_ZIP):
            yield _with_gravity(_text_tables(file))
            return
        try:
            with zipfile.ZipFile(opened) as archive:
                yield _with_gravity([table for member in _members(archive) for table in _tables_of(member)])
        except _BAD_ZIP as error:
            raise InputError(
                "it is a damaged archive or workbook. Export it again, or save the sheet as CSV."
            ) from error


def _members(archive: zipfile.ZipFile) -> list[File]:
    if _WORKBOOK_PARTS & set(archive.namelist()):
        raise InputError(_WORKBOOK)
    members = [
        member
        for member in archive.infolist()
        # A Mac adds a hidden ._ file for each real one.
        if member.filename.lower().endswith(TEXT_SUFFIXES) and not re.search(r"(^|/)\._", member.filename)
    ]
    if not members:
        raise InputError("it is an archive with no CSV or JSON file in it. Export the recording as CSV.")
    if any(member.header_offset < 0 for member in members):
        raise zipfile.BadZipFile
    if any(member.flag_bits & _ENCRYPTED for member in members):
        raise InputError("it is an archive with a password. Unpack it, and name the file inside.")
    return [File(member.filename, member.file_size, partial(archive.open, member)) for member in members]


def _tables_of(member: File) -> list[Table]:
    """One that is no recording may only be notes, so it is refused when it is read, and not before."""
    try:
        return _text_tables(member)
    except InputError as refusal:
        return [Table(member.name, partial(_refuse, refusal))]


def _refuse(refusal: InputError, progress: Progress) -> Iterator[Row]:
    raise refusal


def _text_tables(file: File) -> list[Table]:
    with _text(file, ignore) as text:
        start = text.read(_START)
    if re.match(r'\s*\{\s*"', start):
        return [Table(file.name, partial(_rows, file, json_rows.payload_rows), "sample")]
    if re.match(r'\s*\[\s*\{\s*"', start):
        _check_size(file.size)
        with _text(file, ignore) as text:
            sensors = json_rows.sensors(text)
        return [
            Table(f"{file.name}/{name}", partial(_rows, file, partial(json_rows.sensor_rows, name)), "item")
            for name in sensors
        ]
    return [Table(file.name, partial(_rows, file, csv_rows.rows))]


def _with_gravity(tables: list[Table]) -> list[Table]:
    by_name = {table.name: table for table in tables if "Gravity" in table.name}
    return [replace(table, gravity=by_name.get(_gravity_name(table.name))) for table in tables]


def _gravity_name(name: str) -> str:
    """Where Sensor Logger puts the gravity that it took out of its Accelerometer table."""
    return re.sub(r"Accelerometer(?=[^/]*$)", "Gravity", name)


def _rows(file: File, split: Callable[[TextIO], Iterator[Row]], progress: Progress) -> Iterator[Row]:
    _check_size(file.size)
    with _text(file, progress) as text:
        yield from split(text)


def _check_size(size: int) -> None:
    if size > _MAX_BYTES:
        raise InputError(f"it is larger than {_MAX_BYTES // 1_000_000} MB. Split it into shorter recordings.")


@contextmanager
def _text(file: File, progress: Progress) -> Iterator[TextIO]:
    with file.open() as opened:
        yield decoded(io.BufferedReader(_Counted(opened, file.size, progress)))


class _Counted(io.RawIOBase):
    def __init__(self, opened: IO[bytes], size: int, progress: Progress) -> None:
        self._opened, self._size, self._progress = opened, max(size, 1), progress

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._opened.read(len(buffer))
        buffer[: len(data)] = data
        self._progress(self._opened.tell() / self._size)
        return len(data)


@contextmanager
def _on_disk(path: Path) -> Iterator[File]:
    """A pipe is copied to a file, because a recording's start is read more than once."""
    # On a Mac, those who open standard input by its name share one position in it.
    if path.is_file() and not str(path).startswith(("/dev/stdin", "/dev/fd/")):
        yield _file(path)
        return
    with path.open("rb") as pipe, tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "recording")
        with copy.open("wb") as written:
            while data := pipe.read(_COPIED_AT_ONCE):
                written.write(data)
                _check_size(written.tell())
        yield _file(copy)


def _file(path: Path) -> File:
    return File(path.name, path.stat().st_size, lambda: path.open("rb"))
