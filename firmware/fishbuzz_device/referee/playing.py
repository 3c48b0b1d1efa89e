"""A handheld that referees too. Its own player is at the table as anyone is, through sealed frames."""

from micropython import const

from fishbuzz_device.referee.role import Referee

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from fishbuzz_device.drivers.buttons import Buttons
    from fishbuzz_device.handheld.activity import Scene
    from fishbuzz_device.handheld.shell import Handheld
    from fishbuzz_device.referee.board_table import BoardTable


# However busy the table is, the handheld has a step this often: its accelerometer's queue mustn't overflow.
_TABLE_FIRST_MS = const(60)
# From a button's edge to its intent on the air: the cue, the key, the scene and the frame.
_STEPS_OF_A_PRESS = const(4)


class InnerRadio:
    """Takes the place of the handheld's `Radio`, and reaches only the table on the same board."""

    working = True

    def __init__(self, table: "BoardTable") -> None:
        self.address = self.sender = table.address
        self._table = table

    def receive(self, now_ms: int) -> bytes | None:
        return self._table.read()

    def send(self, address: bytes, frame: bytes) -> None:
        self._table.send(frame)

    def tune(self, channel: int) -> None:
        pass


class PlayingReferee(Referee):
    def __init__(
        self,
        key: bytes,
        buttons: "Buttons | None",
        fault: str,
        handheld_on: "Callable[[InnerRadio], Handheld]",
    ) -> None:
        super().__init__(key, False, True, buttons, fault)
        self._handheld = handheld_on(InnerRadio(self.table))
        self.app = self._handheld.app
        self._stepped_ms = self._urgent_steps = 0

    @property
    def game(self) -> str:  # type: ignore[override]
        return self._handheld.game

    @property
    def scene(self) -> "Scene":
        return self._handheld.scene

    def step(self, now_ms: int) -> int:
        """The table and the radio go before drawing, since everyone waits for them. A press doesn't wait."""
        if self.app.playing:
            self._played_ms = now_ms
        if self._read_buttons(now_ms):
            self._urgent_steps = _STEPS_OF_A_PRESS
        rest_ms = 0
        if self._urgent_steps:
            self._urgent_steps -= 1
        else:
            rest_ms = self._step_table(now_ms)
            if not rest_ms and now_ms - self._stepped_ms < _TABLE_FIRST_MS:
                return 0
        self._stepped_ms = now_ms
        return min(self._handheld.step(now_ms), rest_ms)
