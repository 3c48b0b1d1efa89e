"""Taking the files out of a copy of a board's whole flash.

Run as `python -m fishbuzz.flash.unpack IMAGE FOLDER`: a damaged image can crash or hang littlefs.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from littlefs import LittleFS, LittleFSError, UserContext

from fishbuzz.flash.backup import save_file

_BLOCK_BYTES = 4096
# A filesystem begins with a pair of blocks, of which at least one has this after its revision and a tag.
_MAGIC, _MAGIC_OFFSET = b"littlefs", 8
_FOLDER = 2


def unpack(image: bytes, folder: Path) -> None:
    """The first filesystem's files go into the folder, and any other's into one named for its address."""
    for number, (address, filesystem) in enumerate(_filesystems(image)):
        room = len(image)
        for path in _paths(filesystem, ""):
            with filesystem.open(path, "rb") as file:
                content = file.read(min(filesystem.stat(path).size, room))
            room -= len(content) + len(path)
            if room < 0:
                raise ValueError("its files are larger than itself")
            save_file(folder / f"at-{address:#x}" if number else folder, _as_text(path), content)


def _filesystems(image: bytes) -> Iterator[tuple[int, LittleFS]]:
    """Found by their marks, because MicroPython's is no longer in the partition table."""
    end = 0
    for marked in range(0, len(image), _BLOCK_BYTES):
        if image.startswith(_MAGIC, marked + _MAGIC_OFFSET):
            for start in (marked, marked - _BLOCK_BYTES):
                if start >= end and (filesystem := _mounted(image[start:])):
                    end = start + filesystem.block_count * _BLOCK_BYTES
                    yield start, filesystem


def _mounted(image: bytes) -> LittleFS | None:
    # Latin-1 takes any bytes as a name. A block count of 0 is read from the filesystem.
    context = UserContext(buffer=bytearray(image))
    filesystem = LittleFS(context, False, "latin-1", block_size=_BLOCK_BYTES, block_count=0)
    try:
        filesystem.mount()
    except LittleFSError:
        return None
    return filesystem


def _paths(filesystem: LittleFS, folder: str) -> Iterator[str]:
    for entry in list(filesystem.scandir(folder or "/")):
        path = f"{folder}/{entry.name}"
        yield from _paths(filesystem, path) if entry.type == _FOLDER else [path]


def _as_text(path: str) -> str:
    return path.encode("latin-1").decode(errors="backslashreplace")


if __name__ == "__main__":
    unpack(Path(sys.argv[1]).read_bytes(), Path(sys.argv[2]))
