"""A build as it goes over the air. `update_frames` describes the layout."""

import zlib
from collections.abc import Mapping
from itertools import accumulate

from fishbuzz.build import manifest, room
from fishbuzz.errors import FishbuzzError
from shared_rules import update_frames
from shared_rules.update_frames import CHUNK_BYTES, LENGTH_BYTES, MAX_CHUNKS, OFFSET_BYTES, SEGMENT_BYTES


class Parcel:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        """`files` are by their path on a board."""
        parts = [_packed(content) for content in (manifest.text(files), *manifest.listed(files).values())]
        offsets = list(accumulate(map(len, parts), initial=(len(parts) + 1) * OFFSET_BYTES))
        self._data = b"".join([*(offset.to_bytes(OFFSET_BYTES) for offset in offsets), *parts])
        self.chunks = _chunks(len(self._data))
        if self.chunks > MAX_CHUNKS:
            raise FishbuzzError(
                f"Packed, this build is {len(self._data) // 1000} kB, and at most "
                f"{MAX_CHUNKS * CHUNK_BYTES // 1000} kB can go over the air.\n"
                f"{room.advice(files) or 'Take out a game.'}\nOr use the cable:  fishbuzz flash"
            )
        self.crowding = room.crowding(files, self.chunks)
        self.digest = manifest.digest(files)
        self.offer = update_frames.pack_offer(self.digest, len(parts) - 1, _chunks(offsets[1]), self.chunks)

    def chunk(self, number: int) -> bytes:
        return self._data[number * CHUNK_BYTES : (number + 1) * CHUNK_BYTES].ljust(CHUNK_BYTES, b"\0")


def _chunks(size: int) -> int:
    return -(-size // CHUNK_BYTES)


def _packed(content: bytes) -> bytes:
    segments = (
        zlib.compress(content[at : at + SEGMENT_BYTES], 9, -update_frames.WINDOW_BITS)
        for at in range(0, len(content), SEGMENT_BYTES)
    )
    return b"".join(len(segment).to_bytes(LENGTH_BYTES) + segment for segment in segments)
