"""The referee's role, beside a handheld or alone.

The table is a program of its own on a board, shrunk apart, so that it costs other boards no heap. All that
passes between the two is `BoardTable`'s public methods.
"""

import sys
import time

from micropython import const

from fishbuzz_device import watchdog
from fishbuzz_device.loading import drop_boot_code, made_at_boot, seldom, tidily, unload
from fishbuzz_device.referee import duty
from shared_rules.crash_codec import HUNG

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from fishbuzz_device.drivers.buttons import Buttons
    from fishbuzz_device.handheld.activity import Scene

# How long its owner holds a button to stop it. Where the board plays too, that must outlast the menu's hold.
_STOP_S = const(5)
_STOP_IN_PLAY_S = const(8)
# A fault this soon after a start would only come again. After a restart for one, the same fault may have to
# wait until the players have resumed their game.
_SOON_MS = const(10_000)
_SOON_AGAIN_MS = const(120_000)
_REASON_SHOWN_MS = const(3000)
_NEEDED_PARTS = ("power", "i2c", "buttons", "display", "lights", "led")


class Referee:
    """Runs the table until it gives way to another, its owner stops it, or it can't go on."""

    game = ""  # as a handheld's: it has none loaded

    def __init__(
        self, key: bytes, is_dongle: bool, plays: bool, buttons: "Buttons | None", fault: str
    ) -> None:
        """`fault` is what it has just restarted for, if anything."""
        self._settled_ms = _SOON_AGAIN_MS if fault else _SOON_MS
        self._buttons = buttons
        self._held = 0  # the mask of those that are down
        self._played_ms = 0  # a button that is gripped in the heat of a game doesn't count
        self._stop_ms = 1000 * (_STOP_IN_PLAY_S if plays else _STOP_S)
        try:
            from fishbuzz_device.referee.board_table import BoardTable

            self.table: BoardTable = BoardTable(key, is_dongle, plays)
        except (Exception, KeyboardInterrupt) as error:
            _restart_after(error, False)
        self.server = self.table.server

    def step(self, now_ms: int) -> int:
        """Returns how long it could rest if no button moved and nothing arrived."""
        self._read_buttons(now_ms)
        return self._step_table(now_ms)

    def _read_buttons(self, now_ms: int) -> bool:
        """True if one has moved."""
        buttons, before = self._buttons, self._held
        self._held = held = buttons.poll(now_ms) if buttons else 0
        if buttons and held and now_ms - max(max(buttons.changed_ms), self._played_ms) >= self._stop_ms:
            duty.restart(False, "You stopped it")
        return held != before

    def _step_table(self, now_ms: int) -> int:
        buttons = self._buttons
        try:
            rest_ms = self.table.step()
        except (Exception, KeyboardInterrupt) as error:
            # The heap may be full, and what sees to this has to be loaded.
            self.table = self.server = None  # type: ignore[assignment]
            _restart_after(error, now_ms >= self._settled_ms)
        if not self.table.active:
            duty.restart(False)
        return min(rest_ms, 1) if buttons and buttons.settling else rest_ms


class RefereeAlone(Referee):
    """For a dongle, or a board with no room to play as well. It draws one screen, and lets that code go."""

    def __init__(self, key: bytes, is_dongle: bool, settings: "dict[str, Any]", fault: str) -> None:
        self.scene: Scene = ("refereeing", is_dongle, _STOP_S if settings.get("buttons") else 0)
        before = tuple(sys.modules)
        buttons = self._show({name: settings[name] for name in settings if name in _NEEDED_PARTS}, fault)
        settings.clear()
        drop_boot_code()  # which holds on to the drivers' classes
        for module in [module for module in sys.modules if module not in before]:
            unload(module)
        tidily(lambda _: Referee.__init__(self, key, is_dongle, False, buttons, fault), None)
        made_at_boot("_show")(RefereeAlone)

    def _show(self, settings: "dict[str, Any]", fault: str) -> "Buttons | None":
        """Displays, lights and pins all stay as they were left, with no driver."""
        from fishbuzz_device.drivers.parts import Parts
        from fishbuzz_device.handheld.stage import Stage

        parts = tidily(Parts, settings)
        stage = tidily(Stage, parts)
        stage.glow("teal")
        for scene in (("crash", fault), self.scene) if fault else (self.scene,):
            stage.show(scene)
            while not stage.step(0):
                pass
            if scene is not self.scene:
                time.sleep_ms(_REASON_SHOWN_MS)
        if parts.led:
            parts.led.set(True)
        return parts.buttons


@seldom
def _restart_after(error: BaseException, as_referee: bool) -> None:
    """After an exception or a hang. It keeps the crash if there is the memory to."""
    # `import` takes a full heap for a missing module.
    is_full = isinstance(error, (MemoryError, ImportError))
    reason = "Too little memory" if is_full else str(error) or type(error).__name__
    if isinstance(error, KeyboardInterrupt):
        if not watchdog.has_bitten():
            raise error  # someone wants the prompt
        reason = HUNG
    try:
        from fishbuzz_device import crashes

        unload(crashes.__name__)
        crashes.keep(error)
        del crashes
    except (MemoryError, ImportError):
        pass
    duty.restart(as_referee, reason)
