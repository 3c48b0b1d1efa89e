"""Somebody who holds a virtual handheld: reads its screen, presses its buttons, and moves it."""

import random
from collections.abc import Callable, Mapping
from typing import Any, Protocol

from fishbuzz import games
from fishbuzz.hub.hub import Hub
from fishbuzz.virtual.captions import COMMON_SCENES
from fishbuzz.virtual.clock import Scheduler
from fishbuzz.virtual.device import Scene, VirtualDevice
from fishbuzz_device.handheld.activity import HOLD, HOLD_A, HOLD_B, KEY_A, KEY_B, TAP
from shared_rules.table.table import Table

_TAP_MS = 70
_HOLD_MS = 700
_LOBBY_MS = (1500, 2500)
_RESULT_MS = (7000, 9000)
_RANDOM_PRESS_MS = (800, 1600)


class Surroundings(Protocol):
    """As much of a `VirtualRoom` as a bot may know."""

    hub: Hub
    scheduler: Scheduler
    people: dict[str, "Person"]

    def table_ms(self) -> int:
        """The time for a deal's `clock_ms`."""

    def poll(self) -> None:
        """Let the hub follow up a command that a bot has given it."""


class Bot:
    """How a person plays one game. A new one is made whenever play starts or goes on after a break."""

    def __init__(self, person: "Person") -> None:
        self.person = person

    def notice(self) -> None:
        """The handheld shows one of this game's scenes, and it has just changed."""

    def watch_people(self) -> None:
        """Something has happened at the hub, and there are players who aren't bots."""


class RandomBot(Bot):
    """Plays a game that has no bot of its own, by pressing any key about once a second."""

    def __init__(self, person: "Person") -> None:
        super().__init__(person)
        self._press_later()

    def _press_later(self) -> None:
        self.person.plan(self.person.rng.uniform(*_RANDOM_PRESS_MS), self._press)

    def _press(self) -> None:
        person = self.person
        person.press(person.rng.choice((TAP, HOLD) if person.one_button else (KEY_A, KEY_B)))
        self._press_later()


class Person:
    def __init__(
        self, device: VirtualDevice, room: Surroundings, bots: Mapping[str, type[Bot]], rng: random.Random
    ) -> None:
        self.device = device
        self.room = room
        self.rng = rng
        self.callout = ""
        self.mashes = False
        self.prefers_motion = False
        self.haste = 1  # how many times as quick as usual it reads and thinks
        self.keen = True  # gets ready for the next game
        self.ends_pauses = False  # gets ready to go on, with no person to lead
        self.bot: Bot | None = None
        self.pressed_us = 0
        self.on_scene: Callable[[], None] = lambda: None
        # For a game's `Watch`: its bot tells what it has set out to do.
        self.on_attempt: Callable[[Any], None] = lambda attempt: None
        self._bots = bots
        self._plans = 0
        self._scene_name = ""
        device.on_scene = self._look

    @property
    def scene(self) -> Scene:
        return self.device.scene

    @property
    def now_ms(self) -> int:
        return self.room.scheduler.now_ms

    @property
    def colour(self) -> str:
        return str(self.device.app.seat.colour) if self.device.app else ""

    @property
    def one_button(self) -> bool:
        return len(self.device.board.parts["buttons"]) == 1

    @property
    def table(self) -> Table | None:
        player = self.room.hub.venue.players.get(self.device.address)
        return player.table if player else None

    @property
    def uses_motion(self) -> bool:
        setting = self.table.options.get("input") if self.table else None
        return bool(self.device.arm) and (
            setting == "motion" or (self.prefers_motion and setting != "buttons")
        )

    def neighbours(self) -> list["Person"]:
        """The other bots at this table."""
        people, table = self.room.people, self.table
        return (
            [people[p.id] for p in table.seats if p.id in people and p.id != self.device.id] if table else []
        )

    def takes(self, span_ms: tuple[int, int]) -> float:
        """How long something takes this time, that usually takes between these."""
        return self.rng.uniform(*span_ms) / self.haste

    def plan(self, delay_ms: float, action: Callable[[], object]) -> None:
        """Do this later, in place of whatever was planned before."""
        self._plans += 1
        plan = self._plans
        self.room.scheduler.after(delay_ms, lambda: plan == self._plans and action())

    def drop_plan(self) -> None:
        self._plans += 1

    def press(self, key: int) -> int:
        """Make one of `activity`'s keys. Returns the milliseconds until the button is up again."""
        button = int(key in (KEY_B, HOLD_B))
        held_ms = _HOLD_MS if key in (HOLD, HOLD_A, HOLD_B) else _TAP_MS
        self.pressed_us = self.room.scheduler.now_us
        self.device.set_button(button, True)
        self.room.scheduler.after(held_ms, lambda: self.device.set_button(button, False))
        return held_ms

    def say_yes(self) -> int:
        return self.press(TAP if self.one_button else KEY_A)

    def say_next(self) -> int:
        return self.press(HOLD if self.one_button else KEY_B)

    def watch_people(self) -> None:
        if self.bot:
            self.bot.watch_people()

    def leave(self) -> None:
        self.drop_plan()
        self.bot, self.callout = None, ""

    def _look(self) -> None:
        name, earlier = self.scene[0], self._scene_name
        self._scene_name = name
        self.on_scene()
        if name in COMMON_SCENES:
            if name != earlier:
                self.leave()
                self.plan(self.rng.uniform(*(_RESULT_MS if name == "result" else _LOBBY_MS)), self._get_ready)
            return
        if self.bot is None and self.table:
            self.drop_plan()
            game = self.table.game.name
            self.bot = (self._bots.get(game) or games.part(game, "bot", "BOT", RandomBot))(self)
        if self.bot:
            self.bot.notice()

    def _get_ready(self) -> None:
        match self.scene:
            case ("lobby" | "result", _, _, False, *_) if self.keen and self._has_company():
                self.say_yes()
            case ("paused", True, ready, *_) if ready != self._someone_wants_to_go_on():
                self.say_yes()
            case ("practice", *_) | ("sleep",):
                self.say_yes()
        self.plan(self.rng.uniform(*_LOBBY_MS), self._get_ready)

    def _someone_wants_to_go_on(self) -> bool:
        """A pause is for people to end, so bots only go along with them."""
        lineup = self.table.lineup() if self.table else []
        return self.ends_pauses or any(player.ready for player in lineup if player.id not in self.room.people)

    def _has_company(self) -> bool:
        """Bots don't start without the people whose table this is, nor by themselves after a Stop."""
        if self.table is None:
            return True
        people = [player for player in self.table.seats if player.id not in self.room.people]
        return any(player.present for player in people) if people else not self.table.stopped
