"""A fault in a game's own code stops that game, and leaves the hub and the other games running."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from fishbuzz import games
from fishbuzz.errors import InputError
from fishbuzz.games.answers import wrong_answer
from fishbuzz.games.loading import locate
from fishbuzz.hub.hub import Hub
from fishbuzz.text import printable
from shared_rules.table.table import Table

Result = TypeVar("Result")
# More than every table and every bot failing at once.
_MOST_FAULTS = 100


class GameFaults:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        # What stopped each table, and how many games it had been dealt by then.
        self._stopped: dict[Table, tuple[int, str]] = {}

    def warnings(self) -> list[str]:
        """Each stays until its table is dealt another game, or is removed."""
        tables = self._hub.venue.tables.values()
        return [
            words
            for table, (deals, words) in self._stopped.items()
            if table in tables and table.deals == deals
        ]

    @contextmanager
    def contained(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if isinstance(error, InputError) or not self._stop_its_game(error):
                raise

    def despite(self, work: Callable[[], Result]) -> Result:
        """Tries again after each fault."""
        for _ in range(_MOST_FAULTS):
            with self.contained():
                return work()
        return work()

    def _stop_its_game(self, error: Exception) -> bool:
        """False if the error came through no game that a table has, and no referee answers wrongly."""
        found = False
        for table in self._hub.venue.tables.values():
            folder = games.folder_of(table.game.name)
            if broken := folder and (
                locate(error, folder) or (table.deal and wrong_answer(table.deal, folder))
            ):
                found = True
                words = (
                    f"{table.game.title} was stopped at table {table.number} by a fault in "
                    f"{broken.short_place}: {broken.cause}. "
                    "Mend that and start again, or choose another game."
                )
                table.stop()
                self._hub.venue.touch_table(table)
                self._stopped[table] = table.deals, printable(words)
        return found
