"""Plays Dead Fish from what its own handheld shows: think, step to a good move, play it, and mostly call."""

from fishbuzz.virtual.bots.person import Bot, Person
from fishbuzz_device.handheld.activity import HOLD, HOLD_B, KEY_A, KEY_B, TAP
from shared_rules.dead_fish.cards import suit_of
from shared_rules.dead_fish.game import DeadFishGame
from shared_rules.dead_fish.moves import ADD, DISCARD, LAY, cards_played
from shared_rules.dead_fish.round import CATCH_MS

from .referee import DeadFishReferee

FORGETS_TO_CALL = 0.15
_THINKING_MS = (1000, 2200)
_STEPPING_MS = (250, 450)
_REMEMBERING_MS = (400, 1200)
# If the screen has not changed by then, a press or a shake was lost.
_TRYING_AGAIN_MS = 1200


def merit(move: tuple[int, int], hand: bytes) -> int:
    """Sets shed the most. A discard is better the more of its suit are left to follow it."""
    kind, card = move
    if kind == LAY:
        return 10 * len(cards_played(move, hand))
    if kind == DISCARD:
        return sum(suit_of(held) == suit_of(card) for held in hand)
    return 2 if kind == ADD else 0


class DeadFishBot(Bot):
    def __init__(self, person: Person) -> None:
        super().__init__(person)
        self._call_serial: int | None = None
        self._calling = False
        self._stepping = False
        self._busy_until_ms = 0

    def notice(self) -> None:
        person = self.person
        play = person.device.app.activity
        person.callout = "Dead fish!" if person.scene[:2] == ("told", "called") else ""
        if play.move and play.move_serial != self._call_serial:
            self._call_serial = play.move_serial
            self._calling = person.scene[0] == "reminder" or person.rng.random() >= FORGETS_TO_CALL
            self._act_in(_REMEMBERING_MS)
        elif not (play.move and self._calling):
            # A countdown changes the scene every second.
            hurried = person.scene[0] == "your_turn" and person.scene[9]
            self._act_in(_STEPPING_MS if self._stepping or hurried else _THINKING_MS)

    def _act_in(self, span_ms: tuple[int, int]) -> None:
        person = self.person
        person.plan(max(self._busy_until_ms - person.now_ms, 0) + person.takes(span_ms), self._act)

    def _act(self) -> None:
        person = self.person
        game = self._game()
        if person.device.app is None or game is None:
            return
        play = person.device.app.activity
        self._stepping = False
        person.plan(_TRYING_AGAIN_MS, self._act)
        if play.move and self._calling:
            self._call()
        elif play.scene[0] == "table":
            # A bot can't hear, so it would catch a person who did say it.
            wrongly = play.scene[5] and play.scene[5] != self._silent_bot(game)
            self._stepping = True
            self._press(KEY_B if wrongly else KEY_A)
        elif play.scene[0] == "their_turn" and self._silent_bot(game):
            self._stepping = True
            self._press(KEY_B)
        elif play.scene[0] == "your_turn" and not (play.move and not game.round.spoken_calls):
            hand, number = play.scene[2], play.scene[7]
            self._stepping = play.moves[number - 1] != max(play.moves, key=lambda move: merit(move, hand))
            self._press(KEY_B if self._stepping else KEY_A)
        elif not (play.move or game.catchable()):
            person.drop_plan()

    def _game(self) -> DeadFishGame | None:
        table = self.person.table
        referee = table.deal.referee if table and table.deal else None
        return referee.game if isinstance(referee, DeadFishReferee) else None

    def _silent_bot(self, game: DeadFishGame) -> str:
        """The colour of another bot that has had its time to call, and hasn't."""
        table = self.person.table
        silent = game.catchable()
        bots = [other.colour for other in self.person.neighbours()]
        if not (silent and table and table.deal and silent in bots):
            return ""
        clock_ms = table.deal.clock_ms(self.person.room.table_ms())
        return silent if clock_ms > game.round.calls_due[silent] - CATCH_MS else ""

    def _call(self) -> None:
        person = self.person
        if person.uses_motion:
            person.device.perform()
        else:
            self._press(HOLD_B)

    def _press(self, key: int) -> None:
        if self.person.one_button:
            key = TAP if key == KEY_A else HOLD
        self._busy_until_ms = self.person.now_ms + self.person.press(key)


BOT = DeadFishBot
