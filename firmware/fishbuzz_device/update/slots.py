"""The build that runs, and the new one that is put together beside it. Paths are within a build's folder.

Only the rename of a folder changes which build a board starts, and a power cut can't split a rename.
The folders, the manifest's name and `TRIED` are the loader's too, and so can never change.
"""

import binascii
import hashlib
import os

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import IO, Any

HOME = "/fishbuzz"
NEW = "/fishbuzz.incoming"
OLD = "/fishbuzz.fallback"  # while it exists, the build at home is on trial
SPENT = "/fishbuzz.spent"  # whichever of the two lost. Removing it takes seconds, and can wait
MANIFEST = "manifest.txt"
# In the old build's folder, the loader notes the new one's digest at each start. So it comes home with that.
TRIED = "tried"
ROLLED_BACK = "rolled-back"  # the same file, once the player has been told
_DIGEST_LETTERS = const(32)
_PIECE_BYTES = const(1024)
_FOLDER = const(0x4000)


def digest(folder: str = HOME) -> str:
    """Of the build in this folder. Empty if it has no manifest."""
    return _hash(folder + "/" + MANIFEST)[:_DIGEST_LETTERS]


def is_on_trial() -> bool:
    return _exists(OLD)


def confirm() -> None:
    """The build on trial has reached the hub, and stays."""
    os.rename(OLD, SPENT)


def has_just_rolled_back() -> bool:
    """True once after each roll-back."""
    try:
        os.rename(HOME + "/" + TRIED, HOME + "/" + ROLLED_BACK)
    except OSError:
        return False
    return True


def rolled_back() -> str:
    """The digest of the build that the last update brought, if the board went back from it."""
    try:
        with open(HOME + "/" + ROLLED_BACK) as file:
            return str(file.readline().strip())
    except OSError:
        return ""


def begin() -> None:
    """Start a new build with nothing in it. The one that runs is the one to fall back on."""
    if is_on_trial():
        confirm()
    for path in (NEW, SPENT, HOME + "/" + TRIED, HOME + "/" + ROLLED_BACK):
        remove(path)
    os.mkdir(NEW)


def discard() -> None:
    remove(NEW)


def entries(folder: str = NEW) -> "Iterator[tuple[str, int, str]]":
    """The path, size and hash of each file in a build's manifest."""
    with open(folder + "/" + MANIFEST) as file:
        for line in file:
            wanted, size, path = line[:-1].split(" ", 2)
            yield path, int(size), wanted


def holds(folder: str, path: str, size: int, wanted: str) -> bool:
    path = folder + "/" + path
    return _stat(path)[6] == size and _hash(path) == wanted


def create(path: str) -> "IO[Any]":
    """A file of the new build, open for writing. Raises ValueError if the path would leave the build."""
    names = path.split("/")
    if "" in names or "." in names or ".." in names:
        raise ValueError("bad path")
    place = NEW
    for name in names[:-1]:
        place += "/" + name
        if not _exists(place):
            os.mkdir(place)
    file: IO[Any] = open(NEW + "/" + path, "wb")  # noqa: SIM115 (the caller closes it)
    return file


def keep(path: str) -> None:
    """Copy a file of the running build to the new one."""
    with create(path) as copy, open(HOME + "/" + path, "rb") as file:
        while piece := file.read(_PIECE_BYTES):
            copy.write(piece)


def swap_in(wanted: str) -> None:
    """Put the new build on trial; soft-reset next. Raises ValueError unless it is whole."""
    if digest(NEW) != wanted:
        raise ValueError("wrong manifest")
    for path, size, file_hash in entries():
        if not holds(NEW, path, size, file_hash):
            raise ValueError("wrong file")
    _keep_the_boards_own("", {path for path, _, _ in entries(HOME)} if digest() else set())
    os.rename(HOME, OLD)
    os.rename(NEW, HOME)


def remove(path: str) -> None:
    """A file, or a folder with all that is in it. It needn't exist."""
    mode = _stat(path)[0]
    if mode == _FOLDER:
        for name in os.listdir(path):
            remove(path + "/" + name)
        os.rmdir(path)
    elif mode:
        os.remove(path)


def count_folders(path: str) -> int:
    """This one, if it is one, and all that are in it."""
    if _stat(path)[0] != _FOLDER:
        return 0
    return 1 + sum(count_folders(path + "/" + name) for name in os.listdir(path))


def _keep_the_boards_own(folder: str, built: "set[str]") -> None:
    """What no build has brought, such as its settings. Stray compiled code could hide the new build's."""
    for name in os.listdir(HOME + "/" + folder):
        path = folder + name
        if path in built or path.endswith(".mpy"):
            continue
        if _stat(HOME + "/" + path)[0] == _FOLDER:
            _keep_the_boards_own(path + "/", built)
        elif not _exists(NEW + "/" + path):
            keep(path)


def _exists(path: str) -> bool:
    return bool(_stat(path)[0])


def _stat(path: str) -> "tuple[int, ...]":
    """With a mode of 0 and a size of -1 for what doesn't exist."""
    try:
        return tuple(os.stat(path))
    except OSError:
        return (0, 0, 0, 0, 0, 0, -1)


def _hash(path: str) -> str:
    hasher = hashlib.sha256()
    try:
        with open(path, "rb") as file:
            while piece := file.read(_PIECE_BYTES):
                hasher.update(piece)
    except OSError:
        return ""
    return str(binascii.hexlify(hasher.digest()).decode())
