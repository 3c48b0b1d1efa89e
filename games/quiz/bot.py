"""Buzzes at questions that it can't hear. Bots also host, for as long as nobody else does."""

from weakref import WeakKeyDictionary

from fishbuzz.virtual.bots.person import Bot, Person
from fishbuzz_device.handheld.activity import HOLD, KEY_A, KEY_B, TAP
from shared_rules.table.game import Json
from shared_rules.table.table import Table

_KNOWS = 0.8
_JUMPS_THE_GUN = 0.08
_RIGHT = 0.65
_BUZZING_MS = (900, 2200)
_MASHING_MS = 200
# A bot ends the quiz once one side leads with this many.
_POINTS_TO_WIN = 4
_LOOKING_MS = 500
_STEPPING_MS = 900
# How long a bot lets things stand before it does each of these. Before the first question a person at the
# table gets longer, to take over.
_PATIENCE_MS = {"open": 2500, "right": 2000, "wrong": 2000, "close": 6000, "end": 2500}
_FIRST_QUESTION_MS = 8000


class _Hosting:
    """What the bots at one table know about hosting its quiz. It outlasts a pause, as a `Bot` doesn't."""

    def __init__(self, moves: int) -> None:
        # The host's moves that bots account for. Once there are more, a person has taken over.
        self.moves = moves
        self.serial = -1
        self.action = ""
        self.due_ms = 0


_hostings: WeakKeyDictionary[object, _Hosting] = WeakKeyDictionary()


class QuizBot(Bot):
    def __init__(self, person: Person) -> None:
        super().__init__(person)
        self._seen: tuple[object, ...] = ()
        person.room.scheduler.after(_LOOKING_MS, self._host)

    def notice(self) -> None:
        person = self.person
        seen, self._seen = self._seen, person.scene[:3]
        if self._seen == seen or person.scene[0] != "buzzer":
            return
        state, chance = person.scene[1], person.rng.random()
        if person.mashes:
            person.plan(_MASHING_MS, self._buzz)
        elif chance < {"open": _KNOWS, "wait": _JUMPS_THE_GUN}.get(state, 0):
            person.plan(person.takes(_BUZZING_MS), self._buzz)
        else:
            person.drop_plan()

    def _buzz(self) -> None:
        self.person.press(KEY_A)
        if self.person.mashes:
            self.person.plan(_MASHING_MS, self._buzz)

    def _host(self) -> None:
        person, table = self.person, self.person.table
        if person.bot is not self or not (table and table.live_deal):
            return
        holds_it = person.scene[0] == "host"
        person.room.scheduler.after(_STEPPING_MS if holds_it else _LOOKING_MS, self._host)
        play = table.live_deal.referee.public()
        if table.phase != "playing" or (play["host"] and not holds_it):
            return
        alone = all(player.id in person.room.people for player in table.seats)
        # After a restart the bots can't tell who was hosting. If there are people, they leave it to them.
        moves = play["host_moves"] if alone else 0
        hosting = _hostings.setdefault(table.live_deal, _Hosting(moves))
        if hosting.serial != play["serial"]:
            hosting.serial, hosting.action = play["serial"], self._choose(play)
            wait_ms = _PATIENCE_MS.get(hosting.action, 0) if alone or play["question"] else _FIRST_QUESTION_MS
            hosting.due_ms = person.now_ms + wait_ms // person.haste
        if person.now_ms < hosting.due_ms:
            return
        if holds_it:
            step, confirm = (HOLD, TAP) if person.one_button else (KEY_B, KEY_A)
            person.press(confirm if person.scene[2] == hosting.action else step)
        elif hosting.moves == play["host_moves"]:
            hosting.moves += 1
            self._use_the_page(table, hosting.action)

    def _choose(self, play: Json) -> str:
        if play["ending"]:
            return "finish"
        if play["answering"]:
            return "right" if self.person.rng.random() < _RIGHT else "wrong"
        if play["open"]:
            return "close"
        second, best = sorted(side["score"] for side in play["sides"])[-2:]
        return "end" if best >= _POINTS_TO_WIN and best > second else "open"

    def _use_the_page(self, table: Table, action: str) -> None:
        room = self.person.room
        room.hub.command({"do": "act", "table": table.number, "action": action}, self.person.now_ms)
        room.poll()


BOT = QuizBot
