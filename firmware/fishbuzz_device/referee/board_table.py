"""Joins the table to a board's radio, flash and serial line. Each step does one job, the most urgent."""

import gc
import os
import sys
import time

import machine
from micropython import const

from fishbuzz_device.drivers import clock
from fishbuzz_device.drivers.console import Console
from fishbuzz_device.drivers.radio import Radio
from fishbuzz_device.handheld.activity import NEVER
from fishbuzz_device.loading import LEAST_PSRAM_BYTES, drop_boot_code, unload
from fishbuzz_device.referee.board_line import BoardLine
from fishbuzz_device.referee.catalogue import Catalogue
from fishbuzz_device.referee.scout import Scout
from fishbuzz_device.referee.stored_table import StoredTable
from shared_rules import messages, serial_frames
from shared_rules.radio_frames import DEFAULT_CHANNEL
from shared_rules.table.phases import Phase

# Room for three frames from each player, while a write to flash stalls the chip.
_RADIO_BUFFER_BYTES = const(1280)
_SEED_BYTES = const(16)
# What has arrived is read before anything is judged, but a flood mustn't keep the table from answering.
_MOST_FRAMES_IN_A_ROW = const(8)
# What was sent last has left the radio by then.
_SENT_WITHIN_MS = const(10)
_CHORES_EVERY_MS = const(250)
_RADIO_RETRY_MS = const(50)
# How the names of the built files begin that are needed only now and then.
_PASSING_MODULES = ("referees._menu", "referees._restoring")
# With nobody else here for this long, it stops. A game in progress waits for longer.
_DESERTED_MS = const(600_000)
_GAME_DESERTED_MS = const(3_600_000)


class BoardTable:
    def __init__(self, key: bytes, is_dongle: bool, plays: bool) -> None:
        clock.set_clock(clock.FULL_HZ)
        self.active = True  # until the board should stop refereeing
        self._is_dongle = is_dongle
        self._has_psram = gc.mem_free() >= LEAST_PSRAM_BYTES
        self._radio = Radio(DEFAULT_CHANNEL, _RADIO_BUFFER_BYTES)
        self.address = self._radio.address
        self._catalogue = Catalogue()
        # The generator is truly random only while the radio is on, as it now is.
        seed = int.from_bytes(os.urandom(_SEED_BYTES), "big")
        self.server = StoredTable(self._catalogue.games, key, seed, 0)
        self._line = BoardLine(self.server.switchboard, key)
        self._scout = Scout(self._radio, self._line, self.server, is_dongle or plays)
        # A handheld that plays reads its own serial line.
        self._console = self._own_air = None
        if plays:
            from fishbuzz_device.referee.own_air import OwnAir

            self._own_air = OwnAir()
        else:
            self._console, self._typed = Console(), bytearray(32)
        self._ticks = time.ticks_ms()
        self._now_ms = self._poll_ms = self._chores_ms = self._quiet_ms = self._unjudged = 0

    def step(self) -> int:
        """Returns how long it could rest if nothing arrived, or 0 if it did a job."""
        now_ms = self._read_clock()
        # A view that is made between hearing and judging would acknowledge a move that it doesn't show.
        if not self._unjudged and self._speak(now_ms):
            return 0
        if self._unjudged < _MOST_FRAMES_IN_A_ROW and self._listen(now_ms):
            self._unjudged += 1
        elif self._unjudged or now_ms >= self._poll_ms:
            self._judge(now_ms)
            self._speak(now_ms)
        else:
            return self._idle(now_ms)
        return 0

    def send(self, frame: bytes) -> None:
        """From the board's own handheld."""
        assert self._own_air
        self._own_air.send_up(frame, self._read_clock())

    def read(self) -> bytes | None:
        """For the board's own handheld."""
        assert self._own_air
        return self._own_air.take_down(self._read_clock())

    def _read_clock(self) -> int:
        ticks = time.ticks_ms()
        self._now_ms += time.ticks_diff(ticks, self._ticks)
        self._ticks = ticks
        return self._now_ms

    def _listen(self, now_ms: int) -> bool:
        radio, line, own_air = self._radio, self._line, self._own_air
        heard = radio.receive(now_ms)
        if heard is None:
            return self._hear_own(now_ms, now_ms)
        if line.signer.is_ours(heard):
            frame = bytes(heard)
            at_ms = now_ms - max(time.ticks_diff(self._ticks, radio.arrival_ticks), 0)
            # In the order of their arrival, because the first two claims may be matched at once.
            self._hear_own(at_ms, now_ms)
            if not self._scout.hear(radio.sender, frame, now_ms):
                line.receive(radio.sender, frame, radio.rssi, at_ms, now_ms)
                if own_air and radio.sender in self.server.switchboard.sessions:
                    own_air.overhear(radio.sender, frame)
        return True

    def _hear_own(self, arrived_by_ms: int, now_ms: int) -> bool:
        own = self._own_air and not self._scout.away and self._own_air.take_up(arrived_by_ms)
        if own:
            self._line.receive(self.address, own[1], 0, own[0], now_ms)
        return bool(own)

    def _judge(self, now_ms: int) -> None:
        server = self.server
        server.poll(now_ms)
        self._unjudged, self._poll_ms = 0, server.wake_ms() or now_ms + _CHORES_EVERY_MS

    def _speak(self, now_ms: int) -> bool:
        if self._scout.away or not (sending := self._line.next_frame(now_ms, self.address)):
            return False
        address, frame = sending
        if address != self.address:
            self._radio.send(address, frame)
        if self._own_air:
            self._own_air.send_down(frame if address == self.address else None, self._read_clock())
        self._quiet_ms = now_ms + _SENT_WITHIN_MS
        # Sending a view books its repeat.
        self._poll_ms = self.server.wake_ms() or self._poll_ms
        return True

    def _idle(self, now_ms: int) -> int:
        server, scout = self.server, self._scout
        scout_ms = max(scout.wake_ms, self._quiet_ms)
        save_ms = max(server.save_ms(), scout.wake_ms + 1 if scout.away else self._quiet_ms)
        if now_ms >= scout_ms:
            scout.look(now_ms)
        elif now_ms >= save_ms:
            server.save(now_ms)
        elif now_ms >= self._chores_ms:
            self._chores(now_ms)
        else:
            wake_ms = min(scout_ms, save_ms, self._chores_ms, self._poll_ms)
            if self._own_air and not scout.away:
                wake_ms = self._own_air.wake_ms(wake_ms)
            return max(min(wake_ms - now_ms, _CHORES_EVERY_MS if self._radio.working else _RADIO_RETRY_MS), 1)
        return 0

    def _chores(self, now_ms: int) -> None:
        self._chores_ms = now_ms + _CHORES_EVERY_MS
        drop_boot_code()
        table, scout = self.server.table, self._scout
        if not self._has_psram and self._catalogue.has_met_another(table.game):
            # MicroPython keeps the names of every game that it has loaded, and only a restart frees them.
            while self.server.save_ms() < NEVER:
                self.server.save(now_ms)
            machine.soft_reset()
        if table.phase == Phase.COUNTDOWN:
            self._catalogue.games[table.game.name].load()  # now, while nobody is waiting for it
        elif not self._has_psram:
            self._make_room()
        if self._console and (count := self._console.read_into(self._typed, 0, -1)):
            if not self._is_dongle:
                self._console.write(messages.HANDHELD_ANSWER)
            elif serial_frames.END in bytes(self._typed[:count]):
                scout.outranked(now_ms)
        scout.take_stock(now_ms)
        deserted = now_ms - scout.company_ms > (_GAME_DESERTED_MS if table.live_deal else _DESERTED_MS)
        self.active = not (deserted or scout.should_give_way(now_ms))

    def _make_room(self) -> None:
        """A game's code and the menu between games are the largest things, and are never needed together."""
        table = self.server.table
        if not table.live_deal:
            self.server.keep_only_the_result()
            self._catalogue.drop_code()
        if not [player for player in table.seats if player.handheld.menu]:
            self._catalogue.drop_settings()
            for module in [module for module in sys.modules if module.startswith(_PASSING_MODULES)]:
                unload(module)
