"""Keeps a parcel's chunks in flash, in the order in which they came: littlefs is slow at anything else."""

import array
import io
import os

from fishbuzz_device.update import slots
from shared_rules.flash_blocks import CHUNKS_IN_A_BLOCK
from shared_rules.update_frames import CHUNK_BYTES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO

_FOLDER = slots.NEW + "/spool"  # each page is a file, and fills one block of flash


class Spool:
    def __init__(self, chunks: int) -> None:
        self.stored = 0
        self.missing = chunks
        self._wanted = bytearray(b"\xff" * (chunks // 8) + bytes(((1 << chunks % 8) - 1,)))
        self._skipped = 0  # bytes at the start of that, which are all zero
        self._places = array.array("H", bytes(2 * chunks))
        self._page = bytearray(CHUNKS_IN_A_BLOCK * CHUNK_BYTES)
        self._open_page = -1
        self._file: IO[bytes] | None = None
        os.mkdir(_FOLDER)

    def wants(self, chunk: int) -> bool:
        return chunk < len(self._places) and bool(self._wanted[chunk >> 3] >> (chunk & 7) & 1)

    def do_without(self, chunk: int) -> None:
        if self.wants(chunk):
            self._wanted[chunk >> 3] ^= 1 << (chunk & 7)
            self.missing -= 1

    def wanted(self, end: int, most_bytes: int) -> tuple[int, bytes]:
        """As a status has them, of the chunks before `end` and up to seven more."""
        end = (end + 7) // 8
        while self._skipped < end and not self._wanted[self._skipped]:
            self._skipped += 1
        return self._skipped, bytes(self._wanted[self._skipped : min(end, self._skipped + most_bytes)])

    def store(self, chunk: int, data: bytes) -> None:
        page, place = divmod(self.stored, CHUNKS_IN_A_BLOCK)
        self._page[place * CHUNK_BYTES : (place + 1) * CHUNK_BYTES] = data
        self._places[chunk] = self.stored
        self.stored += 1
        self.do_without(chunk)
        if place == CHUNKS_IN_A_BLOCK - 1:
            with open(_FOLDER + "/" + str(page), "wb") as file:
                file.write(self._page)

    def read(self, start: int, size: int) -> io.BytesIO:
        """A part of the parcel, all of which has been stored."""
        part = io.BytesIO()
        while size:
            chunk, offset = divmod(start, CHUNK_BYTES)
            piece = self._chunk(chunk)[offset : offset + size]
            part.write(piece)
            start, size = start + len(piece), size - len(piece)
        part.seek(0)
        return part

    def close(self) -> None:
        if self._file:
            self._file.close()
        self._file, self._open_page = None, -1

    def remove(self) -> None:
        self.close()
        slots.remove(_FOLDER)

    def _chunk(self, chunk: int) -> bytes | bytearray:
        page, place = divmod(self._places[chunk], CHUNKS_IN_A_BLOCK)
        start = place * CHUNK_BYTES
        if page == self.stored // CHUNKS_IN_A_BLOCK:
            return self._page[start : start + CHUNK_BYTES]
        if page != self._open_page or not self._file:
            self.close()
            self._file, self._open_page = open(_FOLDER + "/" + str(page), "rb"), page  # noqa: SIM115
        self._file.seek(start)
        data = self._file.read(CHUNK_BYTES)
        if len(data) != CHUNK_BYTES:
            raise ValueError("short page")
        return data
