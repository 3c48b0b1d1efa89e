"""Looks in the accelerometer's samples for the move that the activity expects."""

from micropython import const

from fishbuzz_device.handheld.activity import NEVER
from fishbuzz_device.loading import made_at_boot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fishbuzz_device.drivers.accelerometer import Accelerometer
    from fishbuzz_device.handheld.activity import Activity

_FEEL_EVERY_MS = const(10)


@made_at_boot()
class Feeling:
    """On a board with no accelerometer it loads no recogniser, and is never due."""

    def __init__(self, accelerometer: "Accelerometer | None") -> None:
        self.wake_ms = 0 if accelerometer else NEVER  # when `feel` is next due
        self._accelerometer = accelerometer
        self._expected: tuple[object, ...] = ()
        self._recogniser = None
        if accelerometer:
            from fishbuzz_device.handheld.gestures.recogniser import Recogniser

            self._recogniser = Recogniser({})
            self._feed = self._recogniser.feed  # bound once: binding allocates

    def use_game(self, play_class: "type[Activity] | None") -> None:
        """With None, it holds nothing of the last game."""
        self._expected = ()
        if self._recogniser:
            self._recogniser.use(play_class.detectors() if play_class else {})

    def follow(self, activity: "Activity", sensitivity: int, now_ms: int) -> None:
        """The activity may have changed, or the move that it wants."""
        if self._recogniser:
            self._recogniser.sensitivity = sensitivity
            expected = (activity, activity.move, activity.move_serial)
            if expected != self._expected:
                self._expected = expected
                self._recogniser.expect(activity.move, now_ms)

    def feel(self, activity: "Activity", now_ms: int) -> bool:
        """Reads a few samples. True if the move was made, and the activity has been told."""
        recogniser = self._recogniser
        assert recogniser and self._accelerometer
        if not self._accelerometer.drain(now_ms, self._feed):
            self.wake_ms = now_ms + _FEEL_EVERY_MS
        at_ms = recogniser.take()
        if at_ms < 0:
            return False
        activity.seat.knock_size, activity.seat.knock_upright = recogniser.size, recogniser.upright
        activity.felt(at_ms, now_ms)
        return True
