"""A game's record on a board: a line of JSON an event, in flash but for the latest few."""

import binascii
import json

from fishbuzz_device.table_files import RECORD_FILE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


class Record:
    """The file's first `size` bytes, then `latest`. Anything beyond those is left over from a power cut.

    It stands in for a list in `Game.restore`. Iterating holds one event at a time.
    """

    def __init__(self, size: int, checksum: int, latest: list[bytes]) -> None:
        self.size = size
        self.checksum = checksum
        self.latest = latest

    def add(self, event: "dict[str, Any]") -> None:
        self.latest.append(json_line(event))

    def file_latest(self) -> None:
        with open(RECORD_FILE, "r+b" if self.size else "wb") as file:
            file.seek(self.size)
            for line in self.latest:
                file.write(line)
        self.size += sum(map(len, self.latest))
        self.checksum = checksum_of(self.latest, self.checksum)
        self.latest = []

    def is_whole(self) -> bool:
        return checksum_of(self._filed(), 0) == self.checksum

    def __iter__(self) -> "Iterator[Any]":
        for lines in (self._filed(), self.latest):
            for line in lines:
                yield json.loads(line)

    def __len__(self) -> int:
        return sum(1 for _ in self._filed()) + len(self.latest)

    def __getitem__(self, index: "Any") -> "Any":
        """For a game that needs a list. The heap must then have room for it."""
        return list(self)[index]

    def _filed(self) -> "Iterator[bytes]":
        if self.size:
            with open(RECORD_FILE, "rb") as file:
                while file.tell() < self.size and (line := file.readline()):
                    yield line


def json_line(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode() + b"\n"


def checksum_of(lines: "Iterator[bytes] | list[bytes]", checksum: int) -> int:
    """littlefs checks its own books, but not what is in a file."""
    for line in lines:
        checksum = binascii.crc32(line, checksum)
    return checksum
