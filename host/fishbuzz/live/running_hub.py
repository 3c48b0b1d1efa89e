"""All that runs while a hub is up, as the dashboard sees it."""

import asyncio
import json
from collections.abc import Callable, Coroutine, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from functools import partial
from pathlib import Path

from fishbuzz import kit_file
from fishbuzz.errors import FishbuzzError
from fishbuzz.evidence import log
from fishbuzz.hub.storage import Database, rescue, schema
from fishbuzz.live import commands, probe
from fishbuzz.live.dongle import Dongle
from fishbuzz.live.engine import Engine
from fishbuzz.live.evenings import Evenings
from fishbuzz.live.guests import Guests
from fishbuzz.live.handheld_crashes import HandheldCrashes
from fishbuzz.live.kits import Kits
from fishbuzz.live.recorder import Recorder
from fishbuzz.live.rollout import Rollout
from fishbuzz.live.virtual_players import Kind, VirtualPlayers
from shared_rules.table.game import Json
from shared_rules.version import RELEASE

_CHORES_EVERY_S = 1.0
_RESCUE_ON_SHOW_MS = 300_000
_FAULT_FOR_GUESTS = "Something has gone wrong in a game's code. The host's page says what."


class RunningHub:
    def __init__(self, database: Database, say: Callable[[str], None], folder: Path | None = None) -> None:
        """Crashes are kept in the `folder`, if there is one."""
        self.database = database
        self._say = say
        with schema.making_sense(database.path):
            self.engine = Engine(database)
            self.cast = VirtualPlayers(self.engine, database)
            # This reads through each unfinished game, so damage shows before anything is written.
            self.engine.hub.snapshot(self.engine.now_ms)
            self.evenings = Evenings(self.engine, self._last_game_start())
            self.evenings.look()
        self.recorder = Recorder(self.engine, folder, self.say)
        self.guests = Guests(self.engine, self.cast)
        self._warning_said: str | None = None
        self._faults_said: list[str] = []
        self._crashes = HandheldCrashes()
        # When each of the database's rescues was told.
        self._rescues_told_ms: list[int] = []
        # A demo has none.
        self.dongle: Dongle | None = None
        self.kits: Kits | None = None
        self.rollout: Rollout | None = None
        # What has to run for as long as the dashboard is served.
        self.jobs: list[Callable[[], Coroutine[None, None, None]]] = [self.engine.run, self._do_chores]

    @property
    def demo_handhelds(self) -> list[str]:
        """The ids of those that people play on the demo's page."""
        return [member.id for member in self.cast.of_kind("demo") if member.id in self.cast.devices]

    def say(self, words: str) -> None:
        """To the host, and to the log."""
        log.hub_log.info("%s", words)
        self._say(words)

    def look_for_dongle(self, named_port: str | None) -> None:
        kit_has_one = kit_file.knows_a_dongle(self.database.path.parent)
        remembered = partial(probe.remembered, self.engine.hub.venue, self.cast, kit_has_one)
        self.dongle = Dongle(self.engine, named_port, self.say, remembered)
        with schema.making_sense(self.database.path):
            self.kits = Kits(self.engine, self.dongle, self.database, self.say)
        cache, refusal = self.database.path.parent / "cache", self.kits.adoption.refusal
        self.rollout = Rollout(self.engine, self.dongle.line, cache, self.recorder.crashes, refusal, self.say)
        self.jobs += [self.dongle.run, self.kits.run, self.rollout.run]

    def switch_on(self, *kinds: Kind) -> None:
        """Bring back these virtual handhelds of an earlier run."""
        with self.engine.turn():
            for member in self.cast.members:
                if member.kind in kinds:
                    self.cast.switch_on(member)

    def command(self, command: Json) -> None:
        """Do what the host asks: any command of the hub's, `add_bot`, `adopt_kit`, or one about an update."""
        if self.kits and command.get("do") == "adopt_kit":
            self.kits.command(command)
        elif self.rollout and command.get("do") == "update":
            self.rollout.start()
        elif self.rollout and command.get("do") == "stop_update":
            self.rollout.stop()
        else:
            commands.run(self.engine, self.cast, command)

    def state(self) -> Json:
        return self.state_with_text()[0]

    def state_with_text(self, *, for_host: bool = True, **more: object) -> tuple[Json, str]:
        """The text is JSON, written here so that a game which gave what JSON can't hold is stopped.

        Only the host is told the cause of a crash: it can hold anything, such as a secret card.
        """

        def look() -> tuple[Json, str]:
            state = {
                **more,
                **self.engine.hub.snapshot(self.engine.now_ms, for_host),
                **self._extras(for_host),
            }
            return state, json.dumps(state, separators=(",", ":"), allow_nan=False)

        self.engine.step()
        return self.engine.game_faults.despite(look)

    def revision(self) -> object:
        """Unequal to an earlier one if `state` has changed, times aside."""
        return self.engine.hub.revision, self._extras()

    def save(self) -> None:
        """Store what is waiting, and tell the host of any trouble with that."""
        database = self.database
        database.save()
        for words in database.rescues[len(self._rescues_told_ms) :]:
            self.say(words)
            self._rescues_told_ms.append(self.engine.now_ms)
        if database.warning != self._warning_said:
            self._warning_said = database.warning
            self.say(database.warning or "Saving works again, and has caught up.")

    def _tell_of_game_faults(self) -> None:
        said, self._faults_said = self._faults_said, self._game_faults()
        for words in self._faults_said:
            if words not in said:
                self.say(words)

    def _game_faults(self) -> list[str]:
        return self.engine.game_faults.warnings() + self._crashes.warnings(
            self.cast.devices, self.engine.now_ms
        )

    def _warnings(self, for_host: bool) -> list[str]:
        told_ms = self._rescues_told_ms
        rescued = told_ms and self.engine.now_ms - told_ms[-1] < _RESCUE_ON_SHOW_MS
        warning = self.database.warning or (self.database.rescues[-1] if rescued else None)
        faults = self._game_faults()
        if faults and not for_host:
            faults = [_FAULT_FOR_GUESTS]
        return ([warning] if warning else []) + self.engine.hub.warnings() + faults

    def _last_game_start(self) -> datetime | None:
        latest, skipped = self.database.history.listing(limit=1)
        if skipped:
            self.say(skipped)
        return datetime.fromisoformat(latest[0]["started"]) if latest else None

    def _extras(self, for_host: bool = True) -> Json:
        if self.dongle:
            state, message = "connected" if self.dongle.connected else "waiting", self.dongle.message
        else:
            state, message = "virtual", "This is the demo: the dongle and the handhelds are virtual."
        bots = [bot.id for bot in self.cast.of_kind("bot")]
        return {
            "dongle": {"state": state, "message": message},
            "kit": self.kits.state() if self.kits else None,
            "update": self.rollout.state() if self.rollout and for_host else None,
            "warnings": self._warnings(for_host),
            "crashes": self.recorder.crashes() if for_host else [],
            "bots": bots,
            "callouts": dict(self.engine.room.callouts()) if bots else {},
        }

    async def _do_chores(self) -> None:
        while True:
            with self.engine.turn() as now_ms:
                self.guests.tidy(now_ms)
            self.evenings.look()
            self.save()
            self._tell_of_game_faults()
            self.recorder.look()
            await asyncio.sleep(_CHORES_EVERY_S)


@contextmanager
def open_hub(folder: Path, say: Callable[[str], None]) -> Iterator[RunningHub]:
    with closing(Database.open(folder)) as database:
        running_hub = RunningHub(database, say, folder)
        with log.kept_in(folder, running_hub.recorder.names):
            log.hub_log.info("Fishbuzz %s has started.", RELEASE)
            for words in (*running_hub.engine.hub.warnings(), *rescue.reminders(folder)):
                running_hub.say(words)
            yield running_hub
            with running_hub.engine.turn() as now_ms:
                running_hub.engine.hub.store_clocks(now_ms)
            running_hub.save()
            if database.warning:
                raise FishbuzzError(f"The latest play could not be saved in {folder}, and is lost.")
            log.hub_log.info("It has been stopped.")
