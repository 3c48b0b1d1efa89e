"""The laptop's shell round the tables. It adds serial lines, the host's commands, storage and snapshots."""

from collections.abc import Callable

from fishbuzz.games import GAMES
from fishbuzz.hub import commands, snapshot, views
from fishbuzz.hub.crash_inbox import DONGLE, CrashInbox, LaptopReception
from fishbuzz.hub.journal import Journal
from fishbuzz.hub.link.line import Line
from fishbuzz.hub.request import Request
from fishbuzz.hub.saved_state import SavedState
from fishbuzz.update.sender import Sender
from shared_rules import serial_frames
from shared_rules.table.game import Json
from shared_rules.table.seating_plan import MAX_TABLES, SeatingPlan
from shared_rules.table.server import TableServer

# How much of a game's time a killed hub can lose.
_STORE_CLOCKS_MS = 500


class Hub(TableServer):
    """After any input call `poll`, and again by `wake_ms`. With no journal, nothing is stored.

    It does no I/O itself. Its referees keep their whole records, for bots and audits to read.
    """

    def __init__(self, journal: Journal | None, seed: int, now_ms: int, max_tables: int = MAX_TABLES) -> None:
        self._saved_state = SavedState(journal) if journal else None
        self._updates_revision = 0
        self.crashes = CrashInbox()
        super().__init__(GAMES, seed, now_ms, max_tables)
        self.updates = Sender(self.venue, self.switchboard, self._alarms, self._random_bytes)

    def poll(self, now_ms: int) -> None:
        super().poll(now_ms)
        if self._updates_revision != self.updates.revision:
            self._updates_revision = self.updates.revision
            self.revision += 1

    def add_line(self) -> Line:
        """A serial line that may have a dongle on it. Once closed, the hub keeps nothing of it."""
        line = Line(self.switchboard, self._alarms)
        line.takers += [self.updates.heard, self.crashes.heard]
        line.readers[serial_frames.CRASH_PIECE] = lambda piece, _: self.crashes.take(DONGLE, piece)
        return line

    def command(self, command: Json, now_ms: int) -> None:
        commands.run(Request(command, self.venue, self.switchboard, now_ms))

    def store_clocks(self, now_ms: int) -> None:
        """Call this last before a clean stop, and each game resumes at the very time that it showed."""
        if self._saved_state:
            self._saved_state.store_clocks(now_ms)

    def warnings(self) -> list[str]:
        """What could not be brought back as it was stored, in words for the host."""
        return list(self._saved_state.warnings.values()) if self._saved_state else []

    def catalogue(self) -> list[Json]:
        return snapshot.catalogue()

    def snapshot(self, now_ms: int, for_host: bool = True) -> Json:
        return {
            "channel": self.switchboard.channel,
            "drops": dict(self.switchboard.drops),
            "tables": [snapshot.of_table(table, now_ms) for table in self.venue.tables.values()],
            "handhelds": [
                snapshot.of_handheld(player, now_ms, self.switchboard.sessions.get(address), for_host)
                for address, player in self.venue.players.items()
                if player.table or player.present or player.handheld.outdated
            ],
        }

    def _reception(self, now_ms: int) -> LaptopReception:
        return LaptopReception(self.venue, self._alarms, now_ms, self.crashes)

    def _restore(self, now_ms: int) -> None:
        if self._saved_state:
            self._saved_state.restore(self.venue)
            self.switchboard.channel = self._saved_state.channel
            self._alarms.set(self._clocks_are_due, now_ms)

    def _store(self, now_ms: int) -> None:
        if self._saved_state:
            self._saved_state.store(self.venue, self.switchboard.channel, now_ms)

    def _pack_names(self, names: tuple[str, ...]) -> bytes:
        return views.pack_names(names)

    def _clocks_are_due(self, now_ms: int) -> None:
        self._alarms.set(self._clocks_are_due, now_ms + _STORE_CLOCKS_MS)
        self.store_clocks(now_ms)


class InstalledGamesPlan(SeatingPlan):
    """The released `Venue`, which took no games."""

    def __init__(self, new_seed: Callable[[], int], max_tables: int, salt: str = "") -> None:
        super().__init__(new_seed, max_tables, salt, GAMES)
