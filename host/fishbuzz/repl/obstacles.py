"""Which files on a board have to go for the firmware to run, and which of those somebody may miss."""

import posixpath
import re

from fishbuzz.build import layout
from fishbuzz.build.bundle import Files
from fishbuzz.build.shrink.joining import JOINED_MARK
from fishbuzz.repl.listing import Listing

# Our folder is searched before these: MicroPython's extensible built-in modules, the frozen one that we use,
# and those that Adafruit's library uses if it finds them.
OTHERS_MODULES = frozenset(
    re.findall(
        r"\w+",
        """array binascii bluetooth collections cryptolib errno hashlib heapq io json machine os platform
        random re select socket string struct time websocket espnow microcontroller types typing""",
    )
)
_STAGED = re.compile(rf"{layout.STAGING}/[0-9a-f]{{16}}")
_OUR_PLACES = tuple(
    f"{layout.HOME}/{start}"
    for start in (
        "fishbuzz_device/",
        "fishbuzz_games/",
        "shared_rules/",
        "referees/",
        "referees_",
        JOINED_MARK,
    )
)


def in_the_way(present: Listing, files: Files) -> list[str]:
    """Files where we need a folder, and those in a folder where we need a file."""
    needed = {*files, layout.UNFINISHED}
    folders = {layout.STAGING, *(folder for path in files for folder in folders_above(path))}
    return [path for path in present.digests if path in folders or not needed.isdisjoint(folders_above(path))]


def stale(present: Listing, files: Files) -> list[str]:
    """Files of older versions and of games that have gone, and whatever would hide a module that we use."""
    return [
        path
        for path in present.digests
        if path not in files and (_is_built(path) or path == layout.BOARD_FILE or hides_a_module(path, files))
    ]


def _is_built(path: str) -> bool:
    """Compiled code, or a game's packed art."""
    return path.endswith(".mpy") or path == layout.packed_art(posixpath.basename(posixpath.dirname(path)))


def hides_a_module(path: str, files: Files) -> bool:
    # `import x` tries a folder x, then x.py, and only then x.mpy.
    stem, extension = posixpath.splitext(path)
    before_mpy = [*folders_above(path), *([stem] if extension == ".py" else [])]
    names = [*before_mpy, *([stem] if extension == ".mpy" else [])]
    return any(f"{name}.mpy" in files for name in before_mpy) or any(
        name.removeprefix(f"{layout.HOME}/") in OTHERS_MODULES for name in names
    )


def owners_files(present: Listing, files: Files) -> list[str]:
    """The files that installing would replace or remove, and that someone else may have written."""
    staged = [path for path in present.digests if path.startswith(f"{layout.STAGING}/")]
    doomed = {*present.lacks(files), *in_the_way(present, files), *stale(present, files), *staged}
    if not present.holds(layout.UNFINISHED, b""):
        doomed.add(layout.UNFINISHED)
    kept_by_the_job = {layout.SETTINGS, layout.BOARD_FILE}
    return sorted(
        path
        for path in doomed - kept_by_the_job
        if path in present.digests and not is_ours(path, present, files)
    )


def is_ours(path: str, present: Listing, files: Files) -> bool:
    """Whether a flash made it, and would make it the same for every board. Then it is not worth saving."""
    if any(path.startswith(f"{slot}/") for slot in layout.SLOTS):
        return True  # of what is the board's own, they hold only copies
    if path in (layout.SETTINGS, layout.BOARD_FILE) or not path.startswith(f"{layout.HOME}/"):
        return False
    if _STAGED.fullmatch(path) or (path in files and present.holds(path, files[path])):
        return True
    was_flashed = {layout.SETTINGS, layout.LINE_MAP, layout.PACKED_ART} <= present.digests.keys()
    return was_flashed and (path in files or (_is_built(path) and path.startswith(_OUR_PLACES)))


def folders_above(path: str) -> list[str]:
    """Outermost first."""
    parent = posixpath.dirname(path)
    return [] if parent == "/" else [*folders_above(parent), parent]
