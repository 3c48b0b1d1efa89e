"""Keeps the bytes on their way to a dongle within its input buffer."""

from collections import deque

from shared_rules import serial_frames

# Always leaves room to ask where things stand.
_RESERVE_BYTES = 3 * serial_frames.encoded_size(1)


class Window:
    def __init__(self, last_number: int = 0) -> None:
        self._in_flight: deque[tuple[int, int]] = deque()
        self._bytes = 0
        self._number = last_number
        # Until the dongle has read a frame of ours, its buffer may hold an earlier hub's.
        self.in_step = False

    def has_room(self, body_bytes: int, use_reserve: bool = False) -> bool:
        room = serial_frames.INPUT_BUFFER_BYTES - self._bytes - (0 if use_reserve else _RESERVE_BYTES)
        return serial_frames.encoded_size(body_bytes) <= room

    def encode(self, kind: int, body: bytes) -> bytes:
        self._number = (self._number + 1) & 0xFF
        frame = serial_frames.encode(kind, self._number, body)
        self._in_flight.append((self._number, len(frame)))
        self._bytes += len(frame)
        return frame

    def taken(self, number: int) -> None:
        """The dongle has read this frame, so it and all before it have left the buffer."""
        if (self._number - number) & 0xFF < len(self._in_flight):
            self.in_step = True
            while True:
                sent, size = self._in_flight.popleft()
                self._bytes -= size
                if sent == number:
                    return

    def clear(self) -> None:
        self._in_flight.clear()
        self._bytes = 0
