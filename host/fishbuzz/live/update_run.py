"""One update with no party: a hub that serves no pages, deals no game and stores nothing."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from fishbuzz import kit_file
from fishbuzz.errors import FishbuzzError, InputError
from fishbuzz.hub.storage import Database, schema
from fishbuzz.hub.storage.lock import FolderInUseError
from fishbuzz.live import building, standings
from fishbuzz.live.adoption import Adoption
from fishbuzz.live.dongle import Dongle
from fishbuzz.live.engine import Engine
from fishbuzz.live.probe import Known
from fishbuzz.live.recorder import Recorder
from fishbuzz.live.standings import Standing
from fishbuzz.update.parcel import Parcel
from fishbuzz.update.progress import State
from shared_rules.table.phases import Phase

_LOOK_EVERY_S = 0.1
# A dongle that had no hub may have begun to referee. Between games it restarts to answer.
_SECOND_TRY_MS = 14_000
_MAY_REFEREE = "\nBut if handhelds are playing, the dongle may be their referee: let that game finish first."
# Time for a refereeing board to claim a player who has strayed here from its game.
_GATHER_MS = 7000
# A handheld tells of its roll-back first, and then of the crash.
_CRASH_FOLLOWS_MS = 5000
_SHOWN_LETTERS = 8
# Names, colours and the radio's channel. An unfinished game stays behind, untouched.
_BORROWED = ("player/", "table/", "radio")

Say = Callable[[str], None]
Show = Callable[[list[Standing]], None]


def run(folder: Path, port: str | None, say: Say, show: Show) -> list[Standing]:
    """How it ended for each handheld that was heard. `show` is called as it goes."""
    with _borrowed_database(folder) as database:
        with schema.making_sense(folder / schema.FILE_NAME):
            engine = Engine(database)
        return asyncio.run(_Run(engine, folder, port, say).beside_the_hub(show))


@contextmanager
def _borrowed_database(folder: Path) -> Iterator[Database]:
    try:
        stored = Database.open(folder)
    except FolderInUseError as error:
        raise FishbuzzError(
            f"A hub, or another update, is running on {folder}.\n"
            "Press Update on the Handhelds tab of the host's page, or stop the hub and run this again."
        ) from error
    with closing(stored), closing(Database.in_memory()) as copy:
        for name, document in stored.documents().items():
            if name.startswith(_BORROWED):
                copy.put(name, document)
        copy.commit()
        yield copy


class _Run:
    def __init__(self, engine: Engine, folder: Path, port: str | None, say: Say) -> None:
        self._engine = engine
        self._folder = folder
        self._say = say
        # What these three would say by themselves is meant for a party.
        self._adoption = Adoption(folder, _unsaid)
        self._recorder = Recorder(engine, folder, _unsaid)
        known = Known.KIT_HAS_ONE if kit_file.knows_a_dongle(folder) else Known.NOTHING
        self._dongle = Dongle(engine, port, _unsaid, lambda: known)
        self._dongle.on_connect = self._adoption.hosted
        self._arrived: set[str] = set()
        self._gathered_ms = 0
        engine.listeners.append(self._note_arrivals)

    async def beside_the_hub(self, show: Show) -> list[Standing]:
        update = asyncio.create_task(self._update(show))
        jobs = map(asyncio.create_task, (self._engine.run(), self._dongle.run(), self._keep_to_the_lobby()))
        tasks = [update, *jobs]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()  # a job ends only by an error
            return update.result()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    async def _update(self, show: Show) -> list[Standing]:
        engine, dongle = self._engine, self._dongle
        await self._find_dongle()
        if refusal := self._adoption.refusal():
            raise InputError(refusal)
        self._say(f"{dongle.message} Building the firmware, and listening for handhelds…")
        self._gathered_ms = engine.now_ms + _GATHER_MS
        parcel = await building.build(self._folder / "cache", self._say)
        self._say(f"This laptop's build is {parcel.digest[:_SHOWN_LETTERS]}.")
        await _until(lambda: engine.now_ms >= self._gathered_ms)
        heard = await self._send(parcel, show)
        if not dongle.connected and not (heard and all(each.is_current for each in heard)):
            raise FishbuzzError("Lost the dongle, which harms no handheld.\nPlug it in, and update again.")
        return heard

    def _note_arrivals(self) -> None:
        """The wait for a referee's claim counts from the latest handheld to turn up."""
        here = {player.id for player in standings.on_line(self._engine.hub, self._dongle.line)}
        if not here <= self._arrived:
            self._arrived |= here
            self._gathered_ms = self._engine.now_ms + _GATHER_MS

    async def _find_dongle(self) -> None:
        engine, dongle = self._engine, self._dongle
        await _until(lambda: dongle.connected or bool(dongle.absence))
        advice = ""
        if not dongle.connected and dongle.has_silent_port:
            self._say("No dongle has answered yet. Asking once more…")
            due_ms, advice = engine.now_ms + _SECOND_TRY_MS, _MAY_REFEREE
            await _until(lambda: dongle.connected or engine.now_ms >= due_ms)
        if not dongle.connected:
            raise FishbuzzError(dongle.absence + advice)

    async def _send(self, parcel: Parcel, show: Show) -> list[Standing]:
        engine, hub = self._engine, self._engine.hub

        def heard() -> list[Standing]:
            return standings.of_update(hub, parcel.digest, self._recorder.crashes())

        def awaits_a_crash() -> bool:
            return any(each.state == State.ROLLED_BACK and not each.has_crash for each in heard())

        with engine.turn() as now_ms:
            hub.updates.start(parcel, self._dongle.line, now_ms)
        while hub.updates.running:
            show(heard())
            await asyncio.sleep(_LOOK_EVERY_S)
        due_ms = engine.now_ms + _CRASH_FOLLOWS_MS
        await _until(lambda: engine.now_ms >= due_ms or not awaits_a_crash())
        return heard() + standings.missed(hub, parcel.digest)

    async def _keep_to_the_lobby(self) -> None:
        """A game that began here would keep its players from the update, and end with the command."""
        hub = self._engine.hub
        while True:
            for number in [
                number for number, table in hub.venue.tables.items() if table.phase != Phase.LOBBY
            ]:
                with self._engine.turn() as now_ms:
                    hub.command({"do": "stop", "table": number}, now_ms)
            await asyncio.sleep(_LOOK_EVERY_S)


async def _until(condition: Callable[[], bool]) -> None:
    while not condition():
        await asyncio.sleep(_LOOK_EVERY_S)


def _unsaid(words: str) -> None:
    pass
