"""Packs pictures, cues and glows into the files that a handheld reads them from.

Each game has a file. One more holds the common ones, and the typeface.
"""

import hashlib
import struct
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

from fishbuzz import disk, paths
from fishbuzz.build.art import make_faces, make_letters, make_runs, tables
from fishbuzz.build.art.tables import COMMON
from fishbuzz.errors import FishbuzzError
from fishbuzz_device.art import packed, shapes
from shared_rules.table import spelling

Record = tuple[int, str, bytes]  # kind, name, content


def packed_file(game: str = COMMON) -> bytes:
    """Drawing takes a second or two, so the result is kept in the user's cache, if that can be written."""
    code = sorted(Path(__file__).parent.glob("[!.]*.py"))
    code += [Path(str(module.__file__)) for module in (packed, shapes, spelling)]
    inputs = [game, *(tables.read(game, table) for table in ("PICTURES", "CUES", "GLOWS"))]
    digest = hashlib.sha256(repr([*inputs, *map(Path.read_bytes, code)]).encode()).hexdigest()
    cached = paths.cache_dir() / "art" / digest
    with suppress(OSError):
        check, _, content = cached.read_bytes().partition(b"\n")
        if check == _check(content):
            return content
    content = pack(list(records(game)))
    with suppress(FishbuzzError):
        disk.save(cached, _check(content) + b"\n" + content)
    return content


def records(game: str = COMMON) -> Iterator[Record]:
    """A board searches the index from its start, so what must be found quickly comes first."""
    faces = {chr(size.height): make_faces.face(size) for size in make_faces.SIZES if game == COMMON}
    yield from ((packed.GLYPHS, name, glyphs) for name, (_, glyphs) in faces.items())
    if game == COMMON:
        yield from ((packed.LETTERS, name, content) for name, content in make_letters.records().items())
    yield from ((packed.CUE, name, cue) for name, cue in tables.read(game, "CUES").items())
    for name, picture in tables.read(game, "PICTURES").items():
        try:
            small, large = (make_runs.runs(picture, rows) for rows in (packed.SMALL_ROWS, packed.ROWS))
            yield packed.PICTURE, name, len(small).to_bytes(2, "little") + small + large
        except (ValueError, OverflowError, struct.error) as error:
            problem = "can't be drawn: it must be made of whole shapes, in at most 86 colours"
            raise tables.fault(game, "PICTURES", name, problem) from error
    yield from ((packed.GLOW, name, rgb.to_bytes(3)) for name, rgb in tables.read(game, "GLOWS").items())
    yield from ((packed.WIDTHS, name, widths) for name, (widths, _) in faces.items())


def pack(contents: list[Record]) -> bytes:
    """As `art/packed.py` describes it."""
    keys = b""
    for kind, name, _ in contents:
        key = packed.key_of(kind, name.encode())
        if (keys + key).find(key) != len(keys):
            raise FishbuzzError(f"A handheld can't tell the name {name!r} from another. Change it.")
        keys += key
    head = bytes([packed.FORMAT]) + len(contents).to_bytes(2, "little") + keys
    starts = accumulate((len(content) for *_, content in contents), initial=len(head) + 4 * len(contents) + 4)
    return b"".join(
        [head, *(start.to_bytes(4, "little") for start in starts), *(content for *_, content in contents)]
    )


def _check(content: bytes) -> bytes:
    """Machine code reads the file without checking an index, so a damaged one must never reach a board."""
    return hashlib.sha256(content).hexdigest().encode()
