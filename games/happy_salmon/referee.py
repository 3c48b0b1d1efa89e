"""Joins the rules of Happy Salmon to the table: intents in, views out."""

from shared_rules.happy_salmon import referee as rules
from shared_rules.happy_salmon.game import SalmonGame
from shared_rules.happy_salmon.messages import LOCKED
from shared_rules.table.portable import Json, Values

from .onlooker import Onlooker
from .onlooker import replay as replay

_SAVE_FORMAT = 1


class SalmonReferee(rules.ClaimJudge):
    def __init__(self, game: SalmonGame) -> None:
        super().__init__(game)
        self._dealt_seats: list[str] = game.events[0]["seats"]
        self._onlooker = Onlooker()
        self._away: list[str] = []
        # Since when those who are here have had no action in common. Not saved: the wait starts again.
        self._stalled_ms: int | None = None

    @classmethod
    def deal(cls, seats: list[str], options: Values, seed: int) -> "SalmonReferee":
        return cls(rules.deal(seats, dict(options), seed))

    @classmethod
    def restore(cls, saved: Json, events: list[Json]) -> "SalmonReferee":
        record = iter(events)
        referee = cls(SalmonGame(next(record)))
        for event in record:
            referee.game.record(event)
            if not isinstance(events, list):
                referee.forget_events()
        for colour, standing in saved["standings"].items():
            referee.standings[colour].restore(standing)
        return referee

    def save(self) -> Json:
        """The record holds the decks. Claims that were still open are not moves, and are not kept."""
        return {
            "format": _SAVE_FORMAT,
            "standings": {colour: standing.save() for colour, standing in self.standings.items()},
        }

    @property
    def events(self) -> list[Json]:
        return self.game.events

    @property
    def seats(self) -> list[str]:
        """Seated players swap only on the screen."""
        if self.options["switch_ms"]:
            return self.game.seats
        return [colour for colour in self._dealt_seats if colour in self.game.seats]

    @property
    def winners(self) -> list[str] | None:
        return self.game.winners

    def act(self, colour: str, intent: bytes, acted_ms: int, now_ms: int) -> None:
        if colour in self._away:
            self._away.remove(colour)
        super().act(colour, intent, acted_ms, now_ms)

    def set_away(self, colours: list[str], now_ms: int) -> None:
        self._away = [colour for colour in self.game.seats if colour in colours]

    def advance(self, now_ms: int) -> None:
        super().advance(now_ms)
        game = self.game
        away = self._away = [colour for colour in self._away if colour in game.seats]
        here = [colour for colour in game.seats if colour not in away]
        if not (away and here) or game.winners is not None or game.can_match(here):
            self._stalled_ms = None
        elif self._stalled_ms is None:
            self._stalled_ms = now_ms
        give_up_ms = self._give_up_ms()
        if give_up_ms is not None and give_up_ms <= now_ms:
            game.end(now_ms, away)
            self.advance(now_ms)

    def wake_ms(self) -> int | None:
        due = super().wake_ms(), self._give_up_ms()
        return min(ms for ms in due if ms is not None) if due != (None, None) else None

    def public(self) -> Json:
        self._onlooker.catch_up(self.events)
        locked = [colour for colour in self.game.seats if self.standings[colour].reason == LOCKED]
        return self._onlooker.public(self.game, locked, [] if self._stalled_ms is None else self._away)

    def forget_events(self) -> None:
        self._onlooker.drain(self.events)

    def _give_up_ms(self) -> int | None:
        # A game that was dealt before this option existed waits for ever.
        patience_ms: int = self.options.get("away_ms", 0)
        return self._stalled_ms + patience_ms if patience_ms and self._stalled_ms is not None else None


# Released as functions of this module, as was `replay`.
deal, restore = SalmonReferee.deal, SalmonReferee.restore
