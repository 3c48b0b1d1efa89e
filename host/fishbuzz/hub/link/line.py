"""The hub's end of one dongle's serial line. Bytes in, bytes out."""

from collections import Counter
from collections.abc import Callable
from typing import Protocol

from fishbuzz.hub.link.backlog import Backlog
from fishbuzz.hub.link.dongle_clock import DongleClock
from fishbuzz.hub.link.window import Window
from shared_rules import serial_frames
from shared_rules.radio_frames import BROADCAST, DEFAULT_CHANNEL, Signer
from shared_rules.serial_frames import Info
from shared_rules.table.alarms import Alarms
from shared_rules.table.line import Outgoing as Outgoing
from shared_rules.version import SERIAL_PROTOCOL

_ASK_EVERY_MS = 1000
_ASK_SOON_MS = 150  # while there is no dongle yet, or no room to send
_SILENT_MS = 2500
_LONGEST_STALL_MS = 10_000
# Half of all the numbers, and far more than a dongle's buffer holds frames.
_LEAP = 128
_HEARD_HEADER_BYTES = 9
_CLEAR_LINE_AND_REBOOT = b"\x03\x04"


class Listener(Protocol):
    channel: int
    drops: Counter[str]

    def heard(
        self, line: "Line", address: bytes, frame: bytes, rssi: int, at_ms: int, now_ms: int
    ) -> None: ...

    def line_lost(self, line: "Line", now_ms: int) -> None: ...

    def line_has_work(self, line: "Line") -> None: ...


class Line:
    def __init__(self, listener: Listener, alarms: Alarms) -> None:
        # Each is shown a frame, with its sender and the time, before the listener. True takes it.
        self.takers: list[Callable[[Line, bytes, bytes, int], bool]] = []
        # Who is given the body and the time of each other kind of serial frame.
        self.readers: dict[int, Callable[[bytes, int], object]] = {}
        self.info: Info | None = None
        self.signer: Signer | None = None
        self.problem: str | None = None
        self._listener = listener
        self._alarms = alarms
        self._decoder = serial_frames.Decoder()
        self._window = Window()
        self._has_leapt = False
        self._backlog = Backlog()
        self._clock = DongleClock()
        self._waiting: dict[bytes, Outgoing] = {}
        self._output = bytearray()
        self._heard_ms = self._asked_ms = self._ask_ms = self._restart_ms = 0

    @property
    def connected(self) -> bool:
        return self.signer is not None

    @property
    def channel(self) -> int:
        return self.info.channel if self.info else DEFAULT_CHANNEL

    def opened(self, now_ms: int) -> None:
        self.closed(now_ms)
        self._heard_ms = now_ms
        self._ask(now_ms)

    def closed(self, now_ms: int) -> None:
        self._alarms.cancel(self._ask)
        self._disconnect(now_ms)
        self._window, self._has_leapt = Window(), False
        self._output.clear()
        self.info = self.problem = None

    def receive(self, data: bytes, now_ms: int) -> None:
        for kind, number, body in self._decoder.feed(data):
            if kind in (serial_frames.ASK, serial_frames.SEND):
                self._restart_dongle(now_ms)
                continue
            self._heard_ms = now_ms
            self._taken(number, now_ms)
            if kind == serial_frames.INFO:
                self._identify(body, now_ms)
            elif kind == serial_frames.HEARD and self.connected and len(body) > _HEARD_HEADER_BYTES:
                on_wire_ms = serial_frames.encoded_size(len(body)) * 1000 // serial_frames.BYTES_PER_SECOND
                at_ms = self._clock.arrival_ms(body[7] << 8 | body[8], now_ms - on_wire_ms)
                address, frame = body[:6], body[_HEARD_HEADER_BYTES:]
                self._backlog.heard(address)
                if not any(take(self, address, frame, now_ms) for take in self.takers):
                    self._listener.heard(self, address, frame, -body[6], at_ms, now_ms)
            elif kind in self.readers and self.connected:
                self.readers[kind](body, now_ms)
        if self._decoder.damaged:
            self._listener.drops["damaged on the serial line"] += self._decoder.damaged
            self._decoder.damaged = 0
        self._listener.line_has_work(self)

    def take_output(self) -> bytes:
        output = bytes(self._output)
        self._output.clear()
        return output

    def send(self, address: bytes, outgoing: Outgoing) -> None:
        """One thing waits for each handheld: a newer one takes the older one's place in the queue."""
        if self.connected:
            self._waiting[address] = outgoing
            self._listener.line_has_work(self)

    def tell(self, kind: int, body: bytes) -> bool:
        """Send the dongle itself a frame. False if there is no room for it now."""
        if has_room := self.connected and self._window.has_room(len(body)):
            self._output += self._window.encode(kind, body)
        return has_room

    def flush(self, now_ms: int) -> None:
        if not self.signer:
            return
        # An update's broadcasts give way to everything else.
        for address, outgoing in sorted(self._waiting.items(), key=lambda item: item[0] == BROADCAST):
            if not self._backlog.has_room(getattr(outgoing, "unanswered", False), now_ms):
                self._alarms.set(self._backlog_shrank, self._backlog.shrinks_ms)
                continue
            if not self._window.has_room(len(address) + outgoing.frame_bytes()):
                self._ask_by(min(self._ask_ms, now_ms + _ASK_SOON_MS))
                return
            del self._waiting[address]
            self._output += self._window.encode(
                serial_frames.SEND, address + outgoing.frame(self.signer, now_ms)
            )
            if getattr(outgoing, "unanswered", False):
                self._backlog.sent(address, now_ms)

    def _taken(self, number: int, now_ms: int) -> None:
        """Every hub counts from 1, so a first answer may be to an earlier hub whose frames are still unread.

        It therefore asks again, with a number that none of those can have.
        """
        self._window.taken(number)
        if self._window.in_step and not self._has_leapt:
            self._window, self._has_leapt = Window((number + _LEAP) & 0xFF), True
            self._ask(now_ms)

    def _backlog_shrank(self, now_ms: int) -> None:
        self._listener.line_has_work(self)

    def _ask(self, now_ms: int) -> None:
        if now_ms - self._heard_ms > _SILENT_MS:
            self._disconnect(now_ms)
        # It all went astray if the dongle is running and has had time to read it, or is long gone.
        astray = self._heard_ms > self._asked_ms + _ASK_SOON_MS or now_ms > self._asked_ms + _LONGEST_STALL_MS
        if astray and not self._window.has_room(1, use_reserve=True):
            self._window.clear()
        if self._window.has_room(1, use_reserve=True):
            self._output += self._window.encode(serial_frames.ASK, bytes([self._listener.channel]))
            self._asked_ms = now_ms
        calm = self.connected and not self._waiting
        self._ask_by(now_ms + (_ASK_EVERY_MS if calm else _ASK_SOON_MS))

    def _ask_by(self, due_ms: int) -> None:
        self._ask_ms = due_ms
        self._alarms.set(self._ask, due_ms)

    def _restart_dongle(self, now_ms: int) -> None:
        """Our own frame has come back: the firmware has stopped, and MicroPython's prompt echoes."""
        if now_ms >= self._restart_ms:
            self._restart_ms = now_ms + _SILENT_MS
            self._output += _CLEAR_LINE_AND_REBOOT
            self._window.clear()

    def _identify(self, body: bytes, now_ms: int) -> None:
        if len(body) < Info.SIZE or body[0] != SERIAL_PROTOCOL:
            self.problem = "The dongle runs another version of Fishbuzz. Stop the hub and run: fishbuzz flash"
            self._disconnect(now_ms)
            return
        if not self._window.in_step:
            return
        info = Info(body)
        if not (self.info and self.connected and (self.info.boot, self.info.key) == (info.boot, info.key)):
            self._clock = DongleClock()
            self.signer = Signer(info.key)
        self.info, self.problem = info, None

    def _disconnect(self, now_ms: int) -> None:
        was_connected, self.signer = self.connected, None
        self._waiting.clear()
        if was_connected:
            self._listener.line_lost(self, now_ms)
