"""Joins the logic to the hardware. Each step reads the buttons and does one job, the most urgent."""

import os

from micropython import const

from fishbuzz_device.drivers import clock
from fishbuzz_device.drivers.console import Console
from fishbuzz_device.drivers.radio import Radio
from fishbuzz_device.handheld import drowsiness, games
from fishbuzz_device.handheld.app import App
from fishbuzz_device.handheld.feeling import Feeling
from fishbuzz_device.handheld.health import Health
from fishbuzz_device.handheld.link import CONNECTED, Link
from fishbuzz_device.handheld.searching import CHOSEN
from fishbuzz_device.handheld.seat import Seat
from fishbuzz_device.loading import made_at_boot, seldom, tidily
from shared_rules import messages
from shared_rules.radio_frames import DEFAULT_CHANNEL, OTHER_KIT, OTHER_KIT_BYTES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection
    from typing import Any

    from fishbuzz_device.drivers.parts import Parts
    from fishbuzz_device.handheld.activity import Activity, Scene
    from fishbuzz_device.handheld.stage import Stage

_RADIO_BUFFER_BYTES = const(1024)
# MicroPython keeps the names of every game that it has loaded, and only a restart frees them.
_MOST_GAMES_MET = const(3)
_RADIO_RETRY_MS = const(50)
_CHORES_EVERY_MS = const(1000)
# A new scene is drawn for up to this long before frames are read again, or one is repeated. Meanwhile the
# accelerometer's samples wait in its FIFO, which holds 160 ms or more. If no move is expected, they wait
# until the scene is finished.
_DRAW_FIRST_MS = const(80)
_FEEL_LATER_MS = const(80)


@made_at_boot()
class Handheld:
    def __init__(
        self,
        key: bytes,
        board: str,
        parts: "Parts",
        stage: "Stage",
        crash: str,
        now_ms: int,
        sleeps: bool = True,
        without_games: "Collection[str]" = (),
        can_play_and_referee: bool = False,
        inner_radio: "Any" = None,
    ) -> None:
        """A board that referees too gives the `inner_radio` that reaches its table."""
        self._referees = bool(inner_radio)
        self._without_games = without_games
        self._games_met: list[str] = []
        self._parts = parts
        self._stage = stage
        self._radio: Radio = inner_radio or Radio(DEFAULT_CHANNEL, _RADIO_BUFFER_BYTES)
        self._console = Console()
        self._link = Link(key, self._radio.address, os.urandom)
        self._seat = Seat(self._link, parts.buttons.count if parts.buttons else 0, bool(parts.accelerometer))
        self._seat.can_play_and_referee = can_play_and_referee
        self.app = App(self._link, self._seat, lambda number: tidily(self._take_game, number))
        entries = b"".join(games.installed(without_games).values())
        self._health = Health(parts, self._link, self._seat, board, crash, entries)
        self._drowsiness = drowsiness.Drowsiness(now_ms, sleeps and not inner_radio)
        self._nodding = self._link_news = False
        self._feeling = Feeling(parts.accelerometer)
        self._down = self._answered = self._chores_ms = self._draw_first_ms = self._clock_hz = 0
        self.game = ""  # the folder of the one in use
        self._playing = False
        self.scene: Scene = ("blank",)
        self._changed = True

    def step(self, now_ms: int) -> int:
        """Returns how long it could rest if no button moved and nothing arrived."""
        buttons = self._parts.buttons
        if buttons:
            down = buttons.poll(now_ms)
            # A key must not meet a view that the link has already replaced.
            if down != self._down and not self._link_news:
                self._buttons_moved(down, buttons.changed_ms, now_ms)
                return 0
            if buttons.settling:
                return 1  # any job would take longer than making sure of a press
        if self._link_news:
            self.app.follow_link(now_ms)
            self._link_news, self._changed = False, True
        elif self._changed and (self._link.wake_ms or not self._link.waiting):  # a new intent goes out first
            self._present(now_ms)
        elif now_ms < self._draw_first_ms and self._link.wake_ms:  # which is 0 when there is news to send
            if now_ms - _FEEL_LATER_MS >= self._feeling.wake_ms:
                self._feel(now_ms)
            else:
                self._draw(now_ms)
        elif now_ms >= self._link.wake_ms:
            self._speak(now_ms)
        elif now_ms >= self._feeling.wake_ms and (not self._draw_first_ms or self.app.activity.move):
            self._feel(now_ms)
        elif now_ms >= self.app.wake_ms():
            self.app.advance(now_ms)
            self._changed = True
        elif now_ms >= self._chores_ms:
            self._chores(now_ms)
        elif not self._listen(now_ms):
            return self._draw(now_ms)
        return 0

    def _draw(self, now_ms: int) -> int:
        if self._draw_first_ms:  # a new scene is unfinished
            if self._stage.step(now_ms):
                self._draw_first_ms = 0
            return 0
        wake_ms = min(self.app.wake_ms(), self._link.wake_ms, self._feeling.wake_ms, self._chores_ms)
        return min(self._stage.step(now_ms), wake_ms - now_ms if self._radio.working else _RADIO_RETRY_MS)

    def _buttons_moved(self, down: int, changed_ms: list[int], now_ms: int) -> None:
        pressed, self._answered = down & ~self._answered, down
        if pressed:
            # Light and sound come first. What the press means is the next step's job.
            self._stage.cue("press", now_ms)
            return
        moved, self._down = down ^ self._down, down
        self._drowsiness.stir(now_ms)
        for button in range(self._seat.buttons):
            if moved >> button & 1 and not self._nodding:
                self.app.button(button, bool(down >> button & 1), changed_ms[button], now_ms)
        self._nodding = self._stage.dimmed = False
        self._changed = True

    def _feel(self, now_ms: int) -> None:
        if self._feeling.feel(self.app.activity, now_ms):
            self._drowsiness.stir(now_ms)
            self._changed = True

    def _listen(self, now_ms: int) -> bool:
        frame = self._radio.receive(now_ms)
        if frame is None:
            return False
        link = self._link
        self._link_news = link.signer.is_ours(frame) and link.hear(self._radio.sender, bytes(frame), now_ms)
        if len(frame) == OTHER_KIT_BYTES and frame[-1] == OTHER_KIT and bytes(frame[:2]) == link.signer.kit:
            self._seat.other_kit_ms = now_ms
        if link.invited and not self.app.mid_game:
            from fishbuzz_device.update.invitation import accept

            accept(link.channel)
        return True

    def _speak(self, now_ms: int) -> None:
        link = self._link
        state = link.state
        frame = link.speak(now_ms)
        self._radio.tune(link.channel)
        self._radio.send(link.hub, frame)
        self._link_news = link.state != state

    def _present(self, now_ms: int) -> None:
        app, stage, seat = self.app, self._stage, self._seat
        activity = app.activity
        self._changed = False
        self._set_pace()
        stage.silent = bool(app.flags & messages.IS_SILENT)
        stage.badges = "aerial " + app.badges if self._referees and not app.playing else app.badges
        stage.status(seat.colour, self._health.battery)
        stage.glow(activity.glow or seat.colour)
        while seat.cues:
            stage.cue(seat.cues.pop(0), now_ms)
        scene = ("sleep",) if self._nodding else app.scene
        if scene != self.scene:
            self.scene = scene
            stage.show(scene)
            self._draw_first_ms = now_ms + _DRAW_FIRST_MS
        self._feeling.follow(activity, app.flags & messages.SENSITIVITY_MASK, now_ms)

    def _set_pace(self) -> None:
        """Only play needs the full clock and the game's screens."""
        playing = self.app.playing
        resting_hz = clock.SLOW_HZ if self._stage.dimmed else clock.USUAL_HZ
        clock_hz = clock.FULL_HZ if playing or self._referees else resting_hz
        if clock_hz != self._clock_hz:
            self._clock_hz = clock_hz
            clock.set_clock(clock_hz)
        if playing != self._playing:
            self._playing = playing
            self._stage.use_game(self.game if playing else "")

    def _chores(self, now_ms: int) -> None:
        self._chores_ms = now_ms + _CHORES_EVERY_MS
        if self.scene[0] == CHOSEN and not self._referees:
            self._take_up_refereeing()
        if self._health.check(now_ms):
            self._changed = True
        self._console.answer_as_a_handheld()
        level = self._drowsiness.level(self.app.mid_game, self._link.state == CONNECTED, now_ms)
        if self._stage.dimmed != (level == drowsiness.DIM):
            self._stage.dimmed, self._changed = not self._stage.dimmed, True
        if level == drowsiness.ASLEEP:
            self._radio.stop()
            self._parts.power_off()
        if self._nodding != (level == drowsiness.NODDING):
            self._nodding, self._changed = not self._nodding, True

    @seldom
    def _take_up_refereeing(self) -> None:
        from fishbuzz_device.referee.duty import restart

        if self._health.on_trial:
            # By this the loader goes back to the old build.
            raise RuntimeError("Asked to referee before it had reached the hub")
        restart(True)

    @seldom
    def _take_game(self, number: int) -> "type[Activity] | None":
        """None if this handheld has no game of this number."""
        name = games.folder_of(number, self._without_games)
        self._stage.use_game("")
        if self.game:
            self._stage.wipe()
        self.scene, self.game, self._playing = ("blank",), name, False
        self._stage.use_art(name)
        self._feeling.use_game(None)
        if not name:
            return None
        if name not in self._games_met:
            self._games_met.append(name)
            if len(self._games_met) > _MOST_GAMES_MET and not self._referees:
                self._parts.restart()
        play_class = games.load(name)
        self._feeling.use_game(play_class)
        return play_class
