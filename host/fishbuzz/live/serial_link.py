"""An open serial port, for an event loop."""

import asyncio
import queue
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Self

import serial

from fishbuzz import ports

# Only a fallback: closing interrupts a read at once wherever the system allows it.
_READ_TIMEOUT_S = 0.5
_WRITE_TIMEOUT_S = 2.0


class SerialLink:
    """One thread waits for bytes and one writes them, as Windows can't watch a port from the loop."""

    def __init__(self, port: serial.Serial) -> None:
        self.on_bytes: Callable[[bytes], None] = lambda _data: None
        # Set when the port fails, which is how an unplugged cable shows.
        self.broken = asyncio.Event()
        self._port = port
        self._loop = asyncio.get_running_loop()
        self._outgoing: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._closing = False
        self._threads = [
            threading.Thread(target=self._repeat, args=(step,), daemon=True)
            for step in (self._read, self._write)
        ]
        for thread in self._threads:
            thread.start()

    @classmethod
    async def open(cls, path: str) -> Self:
        """Raises `ports.PortError`."""
        return cls(await asyncio.to_thread(_open_port, path))

    def write(self, data: bytes) -> None:
        self._outgoing.put(data)

    async def close(self) -> None:
        self._closing = True
        await asyncio.to_thread(self._shut)

    def _repeat(self, step: Callable[[], None]) -> None:
        try:
            while not self._closing:
                step()
        except OSError:
            self._loop.call_soon_threadsafe(self.broken.set)

    def _read(self) -> None:
        if first := self._port.read(1):
            self._loop.call_soon_threadsafe(self._deliver, first + self._port.read(self._port.in_waiting))

    def _deliver(self, data: bytes) -> None:
        if not self._closing:
            self.on_bytes(data)

    def _write(self) -> None:
        if data := self._outgoing.get():
            ports.offer(self._port, data)

    def _shut(self) -> None:
        self._outgoing.put(b"")
        self._port.cancel_read()
        self._port.cancel_write()
        for thread in self._threads:
            thread.join()
        with suppress(OSError):
            self._port.close()


def _open_port(path: str) -> serial.Serial:
    port = ports.open_port(path)
    try:
        port.timeout = _READ_TIMEOUT_S
        port.write_timeout = _WRITE_TIMEOUT_S
    except Exception as error:  # pulled out just now; pyserial lets termios.error through
        port.close()
        raise ports.explain(path, error, sys.platform) from error
    return port
