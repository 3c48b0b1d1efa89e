"""Which role a board takes: by its settings, and by what it noted before it restarted."""

import binascii
import gc
import os

from micropython import const

from fishbuzz_device.loading import LEAST_PSRAM_BYTES, made_at_boot, seldom
from fishbuzz_device.referee.duty import DUTY_FILE, REASON_FILE
from fishbuzz_device.update.invitation import INVITATION_FILE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from fishbuzz_device.drivers.parts import Parts
    from fishbuzz_device.handheld.stage import Stage

_ROOM_FOR_BOTH_BYTES = const(120_000)


@made_at_boot("_read", "_take", "_grow_heap", "referee_alone")
class Roles:
    def __init__(self, settings: "dict[str, Any]", may_referee: bool) -> None:
        self.is_dongle = settings["role"] == "dongle"
        self.referees = may_referee and self._read(DUTY_FILE) is not None
        self.reason = self._take(REASON_FILE)
        # Unless it is 0, the role is the updater's.
        self.update_channel = int(self._take(INVITATION_FILE) or 0)
        self._key = binascii.unhexlify(settings["key"])
        self._board = settings["board"]
        self._sleeps = settings.get("sleeps", True)
        self._can_do_both = settings.get("can_play_and_referee", False)
        self.only_referees = self.referees and (self.is_dongle or not self._can_do_both)
        if self.referees and not self.only_referees and gc.mem_free() < LEAST_PSRAM_BYTES:
            self._grow_heap()

    def referee_alone(self, parts: "dict[str, Any]") -> "Any":
        """For a board that `only_referees`. It sees to its own screen and its own crashes."""
        from fishbuzz_device.referee.role import RefereeAlone

        return RefereeAlone(self._key, self.is_dongle, parts, self.reason)

    @seldom
    def start(
        self, parts: "Parts", stage: "Stage", crash: str, is_safe: bool, set_aside: list[str], now_ms: int
    ) -> "Any":
        """For any other. `crash` is its last one, and `set_aside` the games that it is to do without."""
        key = self._key
        if self.is_dongle:
            from fishbuzz_device.dongle.bridge import Dongle

            return Dongle(key, stage, not self.reason)
        if self.update_channel:
            from fishbuzz_device.update.updater import Updater

            return Updater(key, parts, stage, self.update_channel, is_safe, self._sleeps, now_ms)
        from fishbuzz_device.handheld.shell import Handheld

        def handheld_on(inner_radio: "Any") -> Handheld:
            board, sleeps, can_do_both = self._board, self._sleeps, self._can_do_both
            return Handheld(
                key, board, parts, stage, crash, now_ms, sleeps, set_aside, can_do_both, inner_radio
            )

        if not self.referees:
            return handheld_on(None)
        from fishbuzz_device.referee.playing import PlayingReferee

        return PlayingReferee(key, parts.buttons, self.reason, handheld_on)

    def _grow_heap(self) -> None:
        """An S3's heap would double once, and then take all that Wi-Fi has left.

        One large request makes it grow just enough instead, and what `clear` leaves keeps it from shrinking.
        """
        gc.collect()
        self._room = [0] * (_ROOM_FOR_BOTH_BYTES // 4)
        gc.collect()  # a virtual board sees the heap only as it collects
        self._room.clear()

    def _read(self, path: str) -> str | None:
        try:
            with open(path) as file:
                return str(file.read())
        except OSError:
            return None

    def _take(self, path: str) -> str:
        """A note that counts for one start."""
        note = self._read(path)
        if note is not None:
            os.remove(path)
        return note or ""
