"""Reads the board's settings, builds its parts, and keeps its role running."""

import gc
import json
import os
import sys
import time

import machine
from micropython import const

from fishbuzz_device import watchdog
from fishbuzz_device.handheld.activity import NEVER
from fishbuzz_device.loading import drop_boot_code, made_at_boot, seldom, tidily, unload
from fishbuzz_device.roles import Roles
from shared_rules.crash_codec import FAILED_START
from shared_rules.radio_frames import DEFAULT_CHANNEL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SETTINGS = "/fishbuzz/settings.json"
_CRASH_SHOWN_MS = const(2000)
_REASON_SHOWN_MS = const(3000)
# This many crashes, each soon after the last, are a loop.
_CRASHES_IN_A_LOOP = const(4)
_SOON_MS = const(20_000)


@made_at_boot("_set_up")
class Device:
    """After a crash it starts the role afresh but doesn't reset: that would switch a Stick off."""

    def __init__(self, may_referee: bool = True) -> None:
        with open(_SETTINGS) as file:
            settings = json.load(file)
        if FAILED_START[1:] in os.listdir("/"):
            from fishbuzz_device import crashes

            crashes.take_up_failed_start()
            unload(crashes.__name__)
        self._roles = roles = Roles(settings, may_referee)
        self.role: Any = None
        self.now_ms = self._start_ms = 0
        if roles.only_referees:
            self.role = roles.referee_alone(settings["parts"])
        else:
            self._set_up(settings["parts"])
        self._ticks = time.ticks_ms()
        drop_boot_code()

    def step(self) -> int:
        """Returns how many milliseconds it could rest, if nothing happened."""
        # Ticks wrap, so everything else is given the milliseconds since boot.
        ticks = time.ticks_ms()
        self.now_ms = now_ms = self.now_ms + time.ticks_diff(ticks, self._ticks)
        self._ticks = ticks
        try:
            if self.role:
                rest_ms: int = self.role.step(now_ms)
                return rest_ms
            if now_ms < self._start_ms and not self._roles.update_channel:
                return min(self.stage.step(now_ms), self._start_ms - now_ms)
            tidily(self._start_role, now_ms)
            drop_boot_code()
        except Exception as error:
            self._crashed(error, now_ms)
        return 0

    def _set_up(self, parts: "dict[str, Any]") -> None:
        """The parts and the stage, which outlast a role that crashes."""
        # Imported late, so that a board that only referees can let go of them.
        from fishbuzz_device.drivers.parts import Parts
        from fishbuzz_device.handheld.stage import Stage
        from fishbuzz_device.update import slots

        unload(slots.__name__)
        self._on_trial = slots.is_on_trial()
        self._parts = tidily(Parts, parts)
        self.stage = tidily(Stage, self._parts)
        if reason := self._roles.reason:
            self._start_ms = _REASON_SHOWN_MS
            self.stage.show(("crash" if self._roles.referees else "no_table", reason))
        elif slots.has_just_rolled_back():
            self._start_ms = _REASON_SHOWN_MS
            self.stage.show(("rolled_back",))
        self._crashes = 0
        self._crash = ""
        # The folders of games that kept crashing. Until it is switched off, it acts as if it lacked them.
        self._set_aside: list[str] = []
        self._boot_modules = tuple(sys.modules)

    @seldom
    def _start_role(self, now_ms: int) -> None:
        watchdog.be_patient()
        is_safe = self._start_ms == NEVER
        self.role = self._roles.start(self._parts, self.stage, self._crash, is_safe, self._set_aside, now_ms)

    def _crashed(self, error: BaseException, now_ms: int) -> None:
        """The heap may be full, and what sees to a crash has to be loaded. So the role goes first."""
        game = self.role.game if self.role and not self._roles.is_dongle else ""
        self.role = None
        try:
            self._recover(error, game, now_ms)
        except (MemoryError, ImportError) as second:  # `import` takes a full heap for a missing module
            if second is error:
                raise
            machine.soft_reset()

    @seldom
    def _recover(self, error: BaseException, game: str, now_ms: int) -> None:
        roles = self._roles
        if roles.only_referees:
            machine.soft_reset()  # it sees to its own crashes, and has lacked the memory to
        if self._on_trial and isinstance(error, Exception):
            raise error  # the loader keeps its traceback, and goes back to the old build
        drop_boot_code()
        self.stage.use_game("")
        # The role is imported anew: its boot code has been dropped, and a game may have spoiled the rest.
        for module in list(sys.modules):
            if module not in self._boot_modules:
                unload(module)
        gc.collect()
        from fishbuzz_device import crashes

        self._crash = crashes.keep(error)
        unload(crashes.__name__)
        was_updating, roles.update_channel = roles.update_channel, 0
        if self._start_ms == NEVER:
            if not was_updating:
                raise error  # not even the safe screen works
            self.stage.show(("safe", self._crash))
            return
        self._crashes = self._crashes + 1 if now_ms - self._start_ms < _SOON_MS else 1
        # Before it gives up, a handheld tries to do without the game that it was in.
        if game and self._crashes >= _CRASHES_IN_A_LOOP - 1:
            self._set_aside.append(game)
        looping = not game and self._crashes >= _CRASHES_IN_A_LOOP
        self._start_ms = NEVER if looping else now_ms + _CRASH_SHOWN_MS
        # A build on trial gets here only by hanging. Its updater would give up the good build for the next.
        if looping and not roles.is_dongle and not self._on_trial:
            roles.update_channel = DEFAULT_CHANNEL
        self.stage.glow("")
        self.stage.dimmed = False
        self.stage.show(("safe" if looping else "crash", self._crash))


def run() -> None:
    device = None
    timer = machine.Timer(0, period=watchdog.LOOK_EVERY_MS, callback=watchdog.look)
    try:
        while True:
            try:
                device = device or Device()
                while True:
                    watchdog.feed()
                    if device.step():
                        # Longer sleeps are coarse: the chip would notice a frame only at its next 10 ms tick.
                        time.sleep_ms(1)
            except KeyboardInterrupt as interrupt:
                if not watchdog.has_bitten():
                    raise
                _after_a_hang(device, interrupt)
    finally:
        timer.deinit()  # whoever has broken in may copy files for as long as they like


@seldom
def _after_a_hang(device: Device | None, interrupt: KeyboardInterrupt) -> None:
    """As after any crash, unless the board has not got that far. A referee sees to its table's own."""
    if device and hasattr(device, "stage"):
        # The time that it hung doesn't count, or a role that hangs as it starts would seem to have run.
        device._ticks = time.ticks_ms()
        device._crashed(interrupt, device.now_ms)
        return
    from fishbuzz_device import crashes

    crashes.keep(interrupt)
    machine.soft_reset()
