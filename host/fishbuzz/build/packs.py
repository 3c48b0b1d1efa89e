"""Packs modules into a few files, to save a board's flash. `firmware/lib/packs.py` reads them, and says how.

There are several, so that a change to one module leaves most of them as they are.
"""

from collections.abc import Mapping
from pathlib import PurePosixPath

from fishbuzz.build import layout

READER = "packs"
MOUNT_POINT = "/_"
_PACKS = 16
_DIGITS = 6
_FOLDER = 1
# The joined files and the pages, and the table's program. The ways in stay files, and so do the games.
_PACKED = (f"{layout.HOME}/_", f"{layout.HOME}/referees")


def packed(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """These files, by their path on a board, with packs in place of the modules that belong in them."""
    inside = {path for path in files if path.startswith(_PACKED) and path.endswith(".mpy")}
    modules = {path.removeprefix(layout.HOME): files[path] for path in inside}
    folders = {str(folder) for path in modules for folder in PurePosixPath(path).parents[:-1]}
    packs: list[dict[bytes, bytes | None]] = [{} for _ in range(_PACKS)]
    for path in sorted({*modules, *folders}):
        key = f" {path} ".encode()
        packs[sum(key) % _PACKS][key] = modules.get(path)
    others = {path: content for path, content in files.items() if path not in inside}
    return others | {f"{layout.HOME}/_{number}.pack": _pack(pack) for number, pack in enumerate(packs)}


def _pack(entries: dict[bytes, bytes | None]) -> bytes:
    index_bytes = sum(len(key) + _DIGITS for key in entries)
    index, modules = _number(index_bytes), b""
    for key, module in entries.items():
        index += key + _number(_FOLDER if module is None else _DIGITS + index_bytes + len(modules))
        modules += module or b""
    return index + modules


def _number(value: int) -> bytes:
    return b"%0*d" % (_DIGITS, value)
