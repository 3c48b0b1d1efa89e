"""What must hold in any game, whatever the radio does."""

from collections import Counter

from fishbuzz import games
from fishbuzz.games import GAMES
from fishbuzz.games.loading import locate_in_any_game
from fishbuzz.simulation.eavesdropper import Eavesdropper
from fishbuzz.simulation.party import SimulatedParty
from fishbuzz.simulation.plan import Outcome, Plan
from fishbuzz.virtual.bots.person import Person
from shared_rules.table.game import Json
from shared_rules.table.player import Player
from shared_rules.table.table import Table


class Watch:
    """Follows one table. A game's own checks and figures go in a subclass."""

    def __init__(
        self, party: SimulatedParty, table_number: int, people: list[Person], outcome: Outcome
    ) -> None:
        self.party = party
        self.people = people
        self.outcome = outcome
        self.air = Eavesdropper(party.air)
        self._acted: Counter[tuple[bytes, bytes]] = Counter()
        # When the table took each event. The event's own time is the press's, which can be seconds earlier.
        self._taken_ms: list[int] = []
        self._table: Table | None = None
        self._table_number = table_number
        party.centre.uart.on_overflow = self._overflowed
        party.room.followers.append(self._follow)

    @staticmethod
    def figures(totals: Counter[str], verdicts_ms: list[float]) -> Json:
        """The game's own fields of `simulate --json`, from the outcomes added up."""
        return {}

    @staticmethod
    def in_words(result: Json, plan: Plan) -> list[str]:
        """Those fields, as lines for people."""
        return []

    def violated(self, what: str) -> None:
        self.outcome.violations.append(f"at {self.party.now_ms} ms: {what}")

    def happened(self, index: int) -> None:
        """The record has a new event, at this place."""

    def went_back(self) -> None:
        """A refereeing board has come back without the latest events, and the record has lost them too."""

    def handhelds_agree(self) -> bool:
        winners = set(self.outcome.winners or ())
        return all(
            device.scene[0] == "result"
            and set(device.scene[2]) == winners
            and device.app.seat.colour == self.party.player(device).colour
            for device in (person.device for person in self.people)
        )

    def conclude(self) -> None:
        outcome = self.outcome
        mashers = [self.party.player(person.device).colour for person in self.people if person.mashes]
        outcome.masher_won = any(colour in mashers for colour in outcome.winners or ())
        if self.party.centre.id in self.party.room.people and outcome.winners is not None:
            outcome.refereeing = self.party.player(self.party.centre).colour
        if outcome.winners is None:
            self.violated("the game did not end")
        elif not (self.party.has_moved or self.handhelds_agree()):
            self.violated("a handheld disagrees with the hub at the end")
        if outcome.events:
            # By name: a refereeing board's games have no audit.
            outcome.violations += GAMES[self.party.hub.venue.tables[self._table_number].game.name].audit(
                outcome.events
            )
        sent = Counter((address, one.intent) for address, many in self.air.sent.items() for one in many)
        if surplus := self._acted - sent:
            self.violated(f"{surplus.total()} intents were acted on more often than they were made")
        for device in {self.party.centre: None} | {person.device: None for person in self.people}:
            for error in device.crashes:
                self.violated(f"the firmware crashed: {error!r}{_place_in_a_game(error)}")

    def _overflowed(self) -> None:
        # Until the dongle has answered, a new hub can't know what the last one left in its buffer.
        if self.party.room.line.info:
            self.violated("the hub overflowed the dongle's input buffer")

    def _follow(self) -> None:
        table, known = self.party.hub.venue.tables[self._table_number], self.outcome.events
        events = self.party.record_of(table)
        if self.outcome.winners is not None:
            return
        if table is not self._table:
            self._count_intents(table)
            if events != known:
                self._check_loss(known, events)
                known[:] = events
                del self._taken_ms[len(events) :]
                self.went_back()
        for event in events[len(known) :]:
            known.append(event)
            self._taken_ms.append(self.party.now_ms)
            self.happened(len(known) - 1)
        if table.deal:
            self.outcome.winners = table.deal.referee.winners

    def _check_loss(self, known: list[Json], events: list[Json]) -> None:
        limit_ms = self.party.may_lose_ms
        if limit_ms is None or known[: len(events)] != events:
            self.violated("the hub came back without moves that it had acknowledged")
        elif (lost_ms := self._taken_ms[-1] - self._taken_ms[len(events)]) > limit_ms:
            self.violated(f"the board came back without {lost_ms} ms of the game")

    def _count_intents(self, table: Table) -> None:
        self._table, act = table, table.act

        def counted(player: Player, deal_number: int, intent: bytes, acted_ms: int, now_ms: int) -> None:
            self._acted[player.handheld.address, intent] += 1
            act(player, deal_number, intent, acted_ms, now_ms)

        table.act = counted  # type: ignore[method-assign]


def _place_in_a_game(error: BaseException) -> str:
    place = locate_in_any_game(error)
    return f" in {place.file}, line {place.line}" if place else ""


def watch_class(game: str) -> type[Watch]:
    found: type[Watch] = games.part(game, "watch", "WATCH", Watch)
    return found
