"""Keeps the hub told of what this handheld is, its games, its battery, and what is wrong with it."""

import os

from fishbuzz_device.handheld.link import CONNECTED
from fishbuzz_device.loading import made_at_boot, seldom, unload
from shared_rules import messages
from shared_rules.crash_codec import UNSENT
from shared_rules.game_ids import games_intents
from shared_rules.version import RELEASE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fishbuzz_device.drivers.parts import Parts
    from fishbuzz_device.handheld.link import Link
    from fishbuzz_device.handheld.seat import Seat

_LOW_BATTERY_PERCENT = 15
# Readings wander with the load, so a rise this small is not believed.
_WANDER_PERCENT = 5


@made_at_boot()
class Health:
    def __init__(
        self, parts: "Parts", link: "Link", seat: "Seat", board: str, crash: str, games: bytes = b""
    ) -> None:
        """`games` are the entries of those that it has, one after another."""
        self.battery = -1
        self._parts = parts
        self._link = link
        self._seat = seat
        self._problems: dict[str, str] = {}
        self.on_trial = self._has_had_view = False
        # The id of the crash that is on its way to the hub: empty before the first, and None after the last.
        self._sending = "" if UNSENT[1:] in os.listdir("/") else None
        self._say_what_it_is(board, crash, games)

    def check(self, now_ms: int) -> bool:
        """True if the battery's level has changed."""
        parts, link = self._parts, self._link
        if self.on_trial:
            self._end_trial_if_passed()
        if self._sending is not None and link.state == CONNECTED and link.with_laptop and not link.waiting:
            self._send_a_crash(self._sending, now_ms)
        if parts.problems != self._problems:
            self._report_problems(now_ms)
        percent = parts.battery.percent() if parts.battery else -1
        if percent < 0 or 0 <= self.battery <= percent <= self.battery + _WANDER_PERCENT:
            return False
        if percent <= _LOW_BATTERY_PERCENT and not 0 <= self.battery <= _LOW_BATTERY_PERCENT:
            self._seat.cue("low_battery")
        self.battery = self._link.battery = percent
        return True

    @seldom
    def _say_what_it_is(self, board: str, crash: str, games: bytes) -> None:
        from fishbuzz_device.update import slots

        unload(slots.__name__)
        link, self.on_trial = self._link, slots.is_on_trial()
        _announce(link, messages.ABOUT, RELEASE + " " + board, 0)
        if build := slots.digest():
            kind = messages.BUILD_ON_TRIAL if self.on_trial else messages.BUILD
            _announce(link, kind, build + " " + slots.rolled_back(), 0)
        link.announcements += games_intents(games)
        link.announce(bytes((messages.ABILITIES, messages.HAS_MENU | messages.HAS_UNICODE_NAMES)), 0)
        if crash:
            _announce(link, messages.CRASH, crash, 0)

    @seldom
    def _end_trial_if_passed(self) -> None:
        """One check after the hub's first view, a new build has shown that it can draw that too."""
        if self._has_had_view:
            from fishbuzz_device.update import slots

            slots.confirm()
            self._parts.restart()  # which takes the loader out of the heap
        self._has_had_view = bool(self._link.view)

    @seldom
    def _send_a_crash(self, sent: str, now_ms: int) -> None:
        from fishbuzz_device import crashes

        unload(crashes.__name__)
        self._sending = crashes.announce_next(self._link, sent, now_ms)

    @seldom
    def _report_problems(self, now_ms: int) -> None:
        parts = self._parts
        self._problems = dict(parts.problems)
        self._seat.feels = bool(parts.accelerometer) and "accelerometer" not in parts.problems
        lines = [part + ": " + reason for part, reason in parts.problems.items()]
        _announce(self._link, messages.PROBLEMS, "\n".join(sorted(lines)), now_ms)


def _announce(link: "Link", kind: int, text: str, now_ms: int) -> None:
    link.announce((bytes((kind,)) + text.encode())[: messages.MAX_INTENT_BYTES], now_ms)
