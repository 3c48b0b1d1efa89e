"""Files the crashes that a running hub is sent, and logs what becomes of its handhelds and tables."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from fishbuzz.evidence import privacy
from fishbuzz.evidence.book import CrashBook
from fishbuzz.evidence.crash import Kind
from fishbuzz.evidence.log import hub_log
from fishbuzz.hub import views
from fishbuzz.hub.crash_inbox import DONGLE
from fishbuzz.live.engine import Engine
from shared_rules.crash_codec import BUILD_LETTERS
from shared_rules.table.game import Json
from shared_rules.table.player import Handheld


class Recorder:
    def __init__(self, engine: Engine, folder: Path | None, say: Callable[[str], None]) -> None:
        self._hub = engine.hub
        self._book = CrashBook(folder)
        self._say = say
        self._logged: dict[str, str] = {}
        self._names: set[str] = set()
        self._shown: list[Json] = []
        self._show()
        # In the very turn that acknowledges it, because a board doesn't send a crash twice.
        engine.listeners.append(self._file_crashes)

    def crashes(self) -> list[Json]:
        """For the host's page."""
        return self._shown

    def names(self) -> set[str]:
        """Of all who have been here since the hub started, however a handheld spells them."""
        for player in self._hub.venue.players.values():
            if player.name not in self._names:
                self._names |= views.spellings(player.name)
        return self._names

    def look(self) -> None:
        """Call it every second or so."""
        venue = self._hub.venue
        self.names()
        states = {f"Handheld {player.id}": _state_of(player.handheld) for player in venue.players.values()}
        for table in venue.tables.values():
            states[f"Table {table.number}"] = f"{table.game.name}, {table.phase.value}"
        for what, state in states.items():
            if state != self._logged.get(what, "away"):
                hub_log.info("%s: %s", what, state)
        self._logged = states
        self._show()

    def _file_crashes(self) -> None:
        arrived = self._hub.crashes.arrived
        while arrived:
            board, crash = arrived.popleft()
            if self._book.is_news(crash):
                # Now, while it is known what the names are. The other kinds' causes hold none.
                if crash.kind is Kind.EXCEPTION:
                    crash = replace(crash, cause=privacy.scrubbed(crash.cause, self.names()))
                self._book.add(board, crash)
                self._say(f"{'The dongle' if board == DONGLE else f'Handheld {board}'} has crashed. {crash}")
                self._show()

    def _show(self) -> None:
        self._shown = [
            {
                "id": entry.crash.id,
                "board": entry.board,
                "heard": entry.heard,
                "recent": entry.is_recent,
                "build": entry.crash.build,
                "times": entry.crash.times,
                "at_start": entry.crash.at_start,
                "kind": entry.crash.kind.value,
                "cause": entry.crash.cause,
                "trail": entry.crash.trail,
            }
            for entry in self._book.entries
        ]


def _state_of(handheld: Handheld) -> str:
    if handheld.outdated:
        return "speaks another version of the protocol"
    if not handheld.present:
        return "away"
    build = handheld.build[:BUILD_LETTERS] or "unknown"
    about = ["here", handheld.board, f"release {handheld.release}", f"build {build}"]
    return ", ".join([*about, *handheld.problems])
