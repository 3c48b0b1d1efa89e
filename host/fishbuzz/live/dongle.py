"""Finds the dongle, joins it to the hub, and finds it again when it has been unplugged."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from fishbuzz import ports
from fishbuzz.live import probe
from fishbuzz.live.engine import Engine
from fishbuzz.live.probe import Board, Known
from fishbuzz.live.serial_link import SerialLink
from shared_rules.serial_frames import Info

_LOOK_EVERY_S = 1.0
# Asking can reboot a board, and gets in the way of flashing it. A port that is new is asked at once.
_ASK_AGAIN_S = 8.0
_LEAVE_TO_CHARGE_S = 60.0
# Time enough for the dongle to reboot. After that, opening its port afresh may bring it back.
_GIVE_UP_S = 5.0
_BUSY = "{path} is in use by another program. Close any other hub, Thonny or serial monitor."
_LOST = "Lost the dongle. Games are paused, and go on when it is back."


class Dongle:
    def __init__(
        self,
        engine: Engine,
        named: str | None,
        say: Callable[[str], None],
        remembered: Callable[[], Known] = lambda: Known.NOTHING,
    ) -> None:
        self.connected = False
        self.message = "Looking for the dongle…"
        self.absence = ""  # why there is none, once every port has been asked
        # Called with its key and its port whenever it connects.
        self.on_connect: Callable[[bytes, str], None] = lambda _key, _path: None
        self._remembered = remembered
        self._engine = engine
        self._named = None if named is None else ports.named([named])[0]
        self._say = say
        self.line = engine.hub.add_line()
        self._link: SerialLink | None = None
        # Once a dongle has answered, only one of the same kit will do.
        self._key: bytes | None = None
        self._visits: dict[str, asyncio.Task[None]] = {}
        self._findings: dict[str, Board | str] = {}
        self._ask_again_s: dict[str, float] = {}
        engine.listeners.append(self._send)

    @property
    def has_silent_port(self) -> bool:
        """Whether a board is plugged in that didn't answer when it was last asked."""
        return Board.SILENT in self._findings.values()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as group:
            while True:
                if not self._link:
                    self._look_round(await asyncio.to_thread(self._candidates), group)
                await asyncio.sleep(_LOOK_EVERY_S)

    def _candidates(self) -> list[str]:
        likely = [port.path for port in ports.plugged_in() if port.likely_esp32]
        if self._key is None:
            return [self._named.path] if self._named else likely
        # It may come back under any name, and its old one may have gone to some other device.
        if self._named is None or self._named.likely_esp32:
            return likely
        return [port.path for port in ports.named([*likely, self._named.path])]

    def _look_round(self, paths: list[str], group: asyncio.TaskGroup) -> None:
        if self._link:
            return
        self._findings = {path: self._findings[path] for path in paths if path in self._findings}
        self._ask_again_s = {path: self._ask_again_s.get(path, 0) for path in paths}
        self._visits = {path: visit for path, visit in self._visits.items() if not visit.done()}
        if len(self._findings) == len(paths):
            self.absence = probe.explain_absence(self._findings, self._known())
            self._report(self.absence + "\nWaiting for the dongle…")
        for path in paths:
            if path not in self._visits and time.monotonic() >= self._ask_again_s[path]:
                self._visits[path] = group.create_task(self._visit(path))

    def _known(self) -> Known:
        known = self._remembered()
        return Known.WAS_HERE if self._key and known is not Known.GAME_WAITS else known

    async def _visit(self, path: str) -> None:
        try:
            link = await SerialLink.open(path)
        except ports.PortBusyError:
            self._findings[path] = _BUSY.format(path=path)
            return
        except ports.PortError as error:
            self._findings[path] = str(error)
            return
        try:
            finding = await self._use(path, link)
        finally:
            await link.close()
        if finding is None or link.broken.is_set():
            self._findings.pop(path, None)
        else:
            self._findings[path] = finding
            is_a_players = finding is Board.HANDHELD and self._known() is Known.GAME_WAITS
            self._ask_again_s[path] = time.monotonic() + (
                _LEAVE_TO_CHARGE_S if is_a_players else _ASK_AGAIN_S
            )

    async def _use(self, path: str, link: SerialLink) -> Board | str | None:
        """If this is our dongle, serve it until it goes. Otherwise say what it is."""
        answer = await probe.identify(link)
        if not isinstance(answer, Info):
            return answer
        if self._key not in (None, answer.key):
            return f"{path} is another kit's dongle. To change kits, start the hub again."
        if self._link:
            return None
        self._link, link.on_bytes = link, self._receive
        self._findings.clear()
        self._ask_again_s.clear()
        with self._engine.turn() as now_ms:
            self.line.opened(now_ms)
        try:
            await self._watch(path, link, answer.key)
            problem = self.line.problem
        finally:
            self._link = None
        with self._engine.turn() as now_ms:
            self.line.closed(now_ms)
        if self.connected:
            self._report(_LOST)
        return problem and f"{path}: {problem}"

    async def _watch(self, path: str, link: SerialLink, key: bytes) -> None:
        heard_s = time.monotonic()
        while not link.broken.is_set() and not self.line.problem and time.monotonic() - heard_s < _GIVE_UP_S:
            if self.line.connected:
                heard_s, self._key, was_connected = time.monotonic(), key, self.connected
                self._report(f"The dongle is on {path}.", connected=True)
                if not was_connected:
                    self.on_connect(key, path)
            elif self.connected:
                self._report(_LOST)
            with suppress(TimeoutError):
                await asyncio.wait_for(link.broken.wait(), _LOOK_EVERY_S)

    def _receive(self, data: bytes) -> None:
        if self._link:
            with self._engine.turn() as now_ms:
                self.line.receive(data, now_ms)

    def _send(self) -> None:
        if (data := self.line.take_output()) and self._link:
            self._link.write(data)

    def _report(self, message: str, connected: bool = False) -> None:
        if message != self.message:
            self._say(message)
        self.message, self.connected = message, connected
