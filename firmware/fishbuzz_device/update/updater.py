"""The updater's role: asks the hub for a new build, says how far it has got, and restarts the board.

It runs in place of the handheld: after the hub has invited it, or behind the safe screen. There, while the
hub has no build for it, it sends the board's crashes.
"""

import os

import machine
from micropython import const

from fishbuzz_device import watchdog
from fishbuzz_device.drivers import clock
from fishbuzz_device.drivers.console import Console
from fishbuzz_device.drivers.radio import Radio
from fishbuzz_device.handheld.activity import NEVER
from fishbuzz_device.loading import unload
from fishbuzz_device.update import slots
from fishbuzz_device.update.download import ENOSPC, Download
from shared_rules import messages, radio_frames, update_frames
from shared_rules.crash_codec import UNSENT
from shared_rules.radio_frames import BROADCAST, LAST_CHANNEL, Signer
from shared_rules.update_frames import ASKING, DAMAGED, INSTALLING, NO_LOADER, NO_ROOM, RECEIVING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from fishbuzz_device.drivers.parts import Parts
    from fishbuzz_device.handheld.activity import Scene
    from fishbuzz_device.handheld.stage import Stage

_LOADER = "fishbuzz_loader.py"  # without which a new build could not be undone
# Room for the chunks that arrive, three times each, while the flash is written.
_RADIO_BUFFER_BYTES = const(8192)
_ASK_EVERY_MS = const(120)
_ASKS_AT_HOME = const(6)  # before a safe screen tries the other channels too
_STATUS_EVERY_MS = const(2000)
# With no chunk for this long the hub has nothing left to send, so a status asks for as many as it can.
_LULL_MS = const(250)
_FEW_WANTED_BYTES = const(32)
# Having heard nothing of use for this long, it asks for an answer, to know that the hub is still there.
_UNEASY_AFTER_MS = const(3000)
_UNEASY_EVERY_MS = const(500)
_LOST_AFTER_MS = const(10_000)
_FAILURE_SHOWN_MS = const(3000)
# Behind the safe screen, as an idle handheld does. A press starts it afresh, and so brings it back here.
_OFF_AFTER_MS = const(600_000)


class Updater:
    game = ""  # as a handheld's: it has none loaded

    def __init__(
        self,
        key: bytes,
        parts: "Parts",
        stage: "Stage",
        channel: int,
        is_safe: bool,
        sleeps: bool,
        now_ms: int,
    ) -> None:
        """Behind the safe screen it shows nothing until it has an offer, and may go off without one."""
        self.scene: Scene = ("blank",)
        self._parts = parts
        self._off_ms = now_ms + _OFF_AFTER_MS if sleeps else NEVER
        self._stage = stage
        self._home = channel
        self._is_safe = is_safe
        self._signer = Signer(key)
        self._radio = Radio(channel, _RADIO_BUFFER_BYTES)
        self._console = Console()
        self._nonce = os.urandom(update_frames.UPDATER_NONCE_BYTES)  # truly random, now that the radio is on
        self._ticket = bytes(update_frames.TICKET_BYTES)
        self._hub = BROADCAST
        self._offer = b""
        self._download: Download | None = None
        self._work: Iterator[bool] | None = None
        self._busy = False
        self._state = ASKING
        self._sent = self._answered = self._percent = 0
        self._heard_ms = self._status_ms = self._lull_ms = now_ms
        # The id of the crash that the hub took last, and of the one that is on its way.
        self._crash_taken = self._crash_sent = ""
        self._crashes_taken = 0

    def step(self, now_ms: int) -> int:
        """Returns how long it could rest if nothing arrived."""
        watchdog.be_patient()
        try:
            if self._listen(now_ms):
                return 0
            if self._work:
                self._busy = next(self._work)
        except StopIteration:
            machine.soft_reset()  # at once: the code in flash is no longer this code
        except (OSError, ValueError, EOFError) as error:
            self._fail(NO_ROOM if error.args[:1] == (ENOSPC,) else DAMAGED, now_ms)
        if self._download:
            self._follow(self._download, now_ms)
        if self._state != ASKING or not self._is_safe:
            self._show()
            self._give_up_if_due(now_ms)
        elif now_ms >= self._off_ms:
            self._radio.stop()
            self._parts.power_off()
        if now_ms >= self._status_ms or (self._state == RECEIVING and now_ms >= self._lull_ms):
            self._report(now_ms)
        rest_ms = min(self._stage.step(now_ms), self._status_ms - now_ms, _LULL_MS // 4)
        return 0 if self._busy else rest_ms

    def _listen(self, now_ms: int) -> bool:
        heard = self._radio.receive(now_ms)
        if heard is None:
            return False
        if not self._signer.is_ours(heard):
            return True
        frame, download = bytes(heard), self._download
        _, kind, counter, body = radio_frames.split(frame)
        if kind == radio_frames.UPDATE_CHUNK and download:
            self._lull_ms = now_ms + _LULL_MS
            if download.spool.wants(counter) and self._signer.is_genuine(frame, self._offer):
                self._heard_ms = now_ms
                download.spool.store(counter, body)
        elif kind == radio_frames.UPDATE_ANSWER and self._state < INSTALLING:
            is_new = counter > self._answered
            if is_new and self._signer.is_genuine(frame, self._radio.address + self._nonce):
                self._answered, self._heard_ms = counter, now_ms
                self._take_answer(body, now_ms)
        elif kind == radio_frames.UPDATE_CRASH_TAKEN:
            is_new = counter == self._crashes_taken
            if is_new and self._signer.is_genuine(frame, self._radio.address + self._nonce):
                self._crash_taken, self._crashes_taken = self._crash_sent, counter + 1
                self._send_a_crash()
        return True

    def _take_answer(self, body: bytes, now_ms: int) -> None:
        verdict, self._home, self._ticket, offer = update_frames.unpack_answer(body)
        self._hub = self._radio.sender
        if verdict == update_frames.ASK_AGAIN:
            self._status_ms = now_ms
        elif verdict == update_frames.GO_AHEAD and _LOADER not in os.listdir("/"):
            self._fail(NO_LOADER, now_ms)
        elif verdict == update_frames.GO_AHEAD and not self._offer:
            clock.set_clock(clock.FULL_HZ)
            self._offer, self._state, self._status_ms = offer, RECEIVING, now_ms
            self._download = Download(offer)
            self._work = self._download.work()
        elif self._is_safe and not self._offer:
            self._status_ms = now_ms + _STATUS_EVERY_MS
            self._send_a_crash()
        elif verdict == update_frames.DISMISSED or offer != self._offer:
            self._leave()

    def _send_a_crash(self) -> None:
        if UNSENT[1:] not in os.listdir("/"):
            return
        from fishbuzz_device import crashes

        unload(crashes.__name__)
        sending, pieces = crashes.next_to_send(self._crash_taken)
        self._crash_sent, radio = sending or "", self._radio
        for piece in pieces:
            body = self._nonce + piece
            frame = self._signer.seal(radio_frames.UPDATE_CRASH, self._crashes_taken, body, radio.address)
            radio.send(self._hub, frame)

    def _follow(self, download: Download, now_ms: int) -> None:
        self._percent = download.percent
        if self._busy and not download.has_plan:
            self._lull_ms = now_ms + 1  # so that it asks as soon as it knows what for
        if download.has_plan and not download.spool.missing and self._state != INSTALLING:
            self._state, self._status_ms = INSTALLING, now_ms

    def _show(self) -> None:
        scene = ("updating", self._percent // 2 * 2, self._state)
        if scene != self.scene:
            self.scene = scene
            self._stage.glow("teal")
            self._stage.show(scene)

    def _give_up_if_due(self, now_ms: int) -> None:
        patience_ms = _FAILURE_SHOWN_MS if self._state >= NO_ROOM else _LOST_AFTER_MS
        if self._state != INSTALLING and now_ms - self._heard_ms > patience_ms:
            self._leave()

    def _report(self, now_ms: int) -> None:
        download, state = self._download, self._state
        in_a_lull = now_ms >= self._lull_ms
        most_bytes = update_frames.MAX_WANTED_BYTES if in_a_lull else _FEW_WANTED_BYTES
        skipped, wanted = download.wanted(most_bytes) if download else (0, b"")
        if in_a_lull:
            self._lull_ms = now_ms + 2 * _LULL_MS
        uneasy = state == ASKING or (state == RECEIVING and now_ms - self._heard_ms > _UNEASY_AFTER_MS)
        wait_ms = (_UNEASY_EVERY_MS if uneasy else _STATUS_EVERY_MS) if download else _ASK_EVERY_MS
        # The nonce keeps updaters out of step: all at once, they would hold up another table's moves.
        self._status_ms = now_ms + wait_ms + (self._nonce[self._sent % len(self._nonce)] * wait_ms >> 10)
        flags = update_frames.WANTS_ANSWER * uneasy | update_frames.IN_SAFE_SCREEN * self._is_safe
        charge = self._parts.battery.percent() if self._parts.battery else -1
        battery = messages.NO_BATTERY if charge < 0 else charge
        body = update_frames.pack_status(
            self._nonce, self._ticket, state, flags, battery, self._percent, skipped, wanted.rstrip(b"\0")
        )
        self._send(body)
        self._console.answer_as_a_handheld()

    def _send(self, body: bytes) -> None:
        self._sent += 1
        searching = self._is_safe and not self._offer and self._sent - self._answered > _ASKS_AT_HOME
        away = searching and self._sent % 2
        self._radio.tune(1 + self._sent // 2 % LAST_CHANNEL if away else self._home)
        frame = self._signer.seal(radio_frames.UPDATE_STATUS, self._sent, body, self._radio.address)
        self._radio.send(BROADCAST if searching else self._hub, frame)

    def _fail(self, state: int, now_ms: int) -> None:
        self._drop_download()
        self._state, self._heard_ms, self._status_ms = state, now_ms, now_ms

    def _leave(self) -> None:
        """Back to the old build. Only a restart takes the updater's names out of the heap."""
        self._drop_download()
        machine.soft_reset()

    def _drop_download(self) -> None:
        if self._download:
            self._download.spool.close()
        self._download, self._work, self._busy = None, None, False
        slots.discard()
