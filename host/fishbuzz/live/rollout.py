"""Updates at a live hub: makes this laptop's build, says who is behind it, and sends it when asked to."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path

from fishbuzz.errors import FishbuzzError, InputError
from fishbuzz.hub.link.line import Line
from fishbuzz.live import building, standings
from fishbuzz.live.engine import Engine
from fishbuzz.update.parcel import Parcel
from shared_rules.table.game import Json

_LOOK_EVERY_S = 1.0
# The hub's referees and the handhelds' code must come from the same files.
_GAMES_CHANGED = (
    "The games folder has changed since the hub started. Stop the hub and start it again, "
    "which keeps unfinished games. Then update the handhelds."
)


class Rollout:
    def __init__(
        self,
        engine: Engine,
        line: Line,
        cache: Path,
        crashes: Callable[[], Sequence[Json]],
        refusal: Callable[[], str | None],
        say: Callable[[str], None],
    ) -> None:
        """`line` is the dongle's. `crashes` gives the latest first, and `refusal` why the kit isn't ours."""
        self._parcel: Parcel | None = None
        self._engine = engine
        self._line = line
        self._cache = cache
        self._crashes = crashes
        self._refusal = refusal
        self._say = say
        self._games = building.games_stamp()
        self._games_changed = self._is_building = self._has_failed = self._asked = False

    async def run(self) -> None:
        while True:
            await self.look()
            await asyncio.sleep(_LOOK_EVERY_S)

    async def look(self) -> None:
        """It builds once there is a handheld to compare, so a party of phones pays nothing for that."""
        self._games_changed = await asyncio.to_thread(building.games_stamp) != self._games
        is_wanted = self._asked or (self._has_handhelds() and not self._has_failed)
        if is_wanted and not (self._parcel or self._games_changed):
            await self._build()
        if self._asked and self._parcel:
            self._send(self._parcel)
        self._asked = False

    def start(self) -> None:
        """Asking again, as a second tab may, changes nothing."""
        if self._engine.hub.updates.running:
            return
        if self._games_changed:
            raise InputError(_GAMES_CHANGED)
        if not self._line.connected:
            raise InputError("An update goes through the dongle. Plug it in first.")
        if refusal := self._refusal():
            raise InputError(refusal)
        if self._parcel:
            self._send(self._parcel)
        else:
            self._asked, self._has_failed = True, False

    def stop(self) -> None:
        self._asked = False
        with self._engine.turn() as now_ms:
            self._engine.hub.updates.stop(now_ms)

    def state(self) -> Json:
        """For the host's page."""
        hub, digest = self._engine.hub, self._parcel.digest if self._parcel else ""
        if hub.updates.running:
            phase, listed = "running", standings.of_update(hub, digest, self._crashes())
        elif digest:
            phase = "idle"
            listed = standings.at_rest(hub, self._line, digest, self._crashes(), self._engine.now_ms)
        else:
            phase, listed = "building" if self._is_building or self._asked else "idle", []
        return {
            "phase": "failed" if self._has_failed else phase,
            "build": digest,
            "obstacle": _GAMES_CHANGED if self._games_changed else None,
            "handhelds": [asdict(standing) for standing in listed],
        }

    async def _build(self) -> None:
        self._is_building = True
        try:
            self._parcel = await building.build(self._cache, self._say)
        except FishbuzzError as error:
            self._say(str(error))
            self._has_failed = True
        self._is_building = False

    def _has_handhelds(self) -> bool:
        hub = self._engine.hub
        return bool(standings.on_line(hub, self._line) or hub.updates.in_safe_screen(self._engine.now_ms))

    def _send(self, parcel: Parcel) -> None:
        with self._engine.turn() as now_ms:
            self._engine.hub.updates.start(parcel, self._line, now_ms)
