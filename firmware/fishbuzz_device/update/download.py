"""Puts a new build together, out of a parcel's chunks and the files that haven't changed."""

import os

import deflate
from micropython import const

from fishbuzz_device.referee.duty import DUTY_FILE
from fishbuzz_device.table_files import forget_table
from fishbuzz_device.update import slots
from fishbuzz_device.update.spool import Spool
from shared_rules import flash_blocks, update_frames
from shared_rules.update_frames import CHUNK_BYTES, LENGTH_BYTES, OFFSET_BYTES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

ENOSPC = 28  # which MicroPython's `errno` lacks
_PIECE_BYTES = const(1024)


class Download:
    def __init__(self, offer: bytes) -> None:
        self.digest, self._files, self._head_chunks, self._chunks = update_frames.unpack_offer(offer)
        self.has_plan = False  # until then it asks only for the head, but keeps all that it hears
        self._installed = 0
        slots.begin()
        self.spool = Spool(self._chunks)

    @property
    def percent(self) -> int:
        """Half is for receiving, and half for installing."""
        spool = self.spool
        return 50 * spool.stored // (spool.stored + spool.missing) + 50 * self._installed // self._files

    def wanted(self, most_bytes: int) -> tuple[int, bytes]:
        return self.spool.wanted(self._chunks if self.has_plan else self._head_chunks, most_bytes)

    def work(self) -> "Iterator[bool]":
        """Does it all a little at a time, and yields whether it can go on without another chunk.

        It ends with the new build swapped in, or raises OSError or ValueError.
        """
        yield from self._wait_for(0, self._head_chunks * CHUNK_BYTES)
        yield from self._unpack(0, slots.MANIFEST)
        if slots.digest(slots.NEW) != self.digest:
            raise ValueError("wrong manifest")
        kept = bytearray(self._files)
        yield from self._plan(kept)
        self.has_plan = True
        # Files are written while the later ones arrive. Copying takes longer breaths, and so comes last.
        for copying in (False, True):
            for number, (path, _, _) in enumerate(slots.entries()):
                if kept[number] == copying:
                    yield True
                    if copying:
                        slots.keep(path)
                    else:
                        yield from self._unpack(number + 1, path)
                    self._installed += 1
        yield True
        self.spool.remove()
        # A referee in its safe screen is still on duty, and a build on trial may not referee.
        forget_table()
        slots.remove(DUTY_FILE)
        slots.swap_in(self.digest)

    def _plan(self, kept: bytearray) -> "Iterator[bool]":
        """Finds the files that it has already. They are hashed, so one that has been spoiled is replaced.

        Raises OSError, before any file is asked for, if the flash has no room for them all.
        """
        chunk = self._head_chunks  # the first that it may do without
        for number, (path, size, file_hash) in enumerate(slots.entries()):
            yield True
            end = self._offset(number + 2)
            kept[number] = slots.holds(slots.HOME, path, size, file_hash)
            if kept[number]:
                while (chunk + 1) * CHUNK_BYTES <= end:
                    self.spool.do_without(chunk)
                    chunk += 1
            else:
                chunk = (end + CHUNK_BYTES - 1) // CHUNK_BYTES
        self.spool.do_without(chunk)  # the last one, if only padding follows the kept files
        build = flash_blocks.of_files((path, size) for path, size, _ in slots.entries())
        free = flash_blocks.free(os.statvfs("/"), slots.count_folders(slots.HOME))
        if build + flash_blocks.of_spool(self.spool.missing) > free:
            raise OSError(ENOSPC)

    def _unpack(self, number: int, path: str) -> "Iterator[bool]":
        at, end = self._offset(number), self._offset(number + 1)
        yield from self._wait_for(at, end)
        with slots.create(path) as file:
            while at < end:
                size = self._number(at, LENGTH_BYTES)
                segment = self.spool.read(at + LENGTH_BYTES, size)
                at += LENGTH_BYTES + size
                inflated = deflate.DeflateIO(segment, deflate.RAW, update_frames.WINDOW_BITS)
                while piece := inflated.read(_PIECE_BYTES):
                    file.write(piece)
                    yield True

    def _wait_for(self, start: int, end: int) -> "Iterator[bool]":
        for chunk in range(start // CHUNK_BYTES, (end + CHUNK_BYTES - 1) // CHUNK_BYTES):
            while self.spool.wants(chunk):
                yield False

    def _offset(self, number: int) -> int:
        return self._number(number * OFFSET_BYTES, OFFSET_BYTES)

    def _number(self, at: int, size: int) -> int:
        return int.from_bytes(self.spool.read(at, size).read(), "big")
