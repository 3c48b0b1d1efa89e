"""/ws: the state of the party to the big screen and the host, and the host's commands back."""

import asyncio
import json
import time
from functools import cached_property

from aiohttp import web

from fishbuzz import games
from fishbuzz.dashboard import limits, patches
from fishbuzz.dashboard.access import Access, Role
from fishbuzz.dashboard.sockets import PROTOCOL, Socket, Sockets
from fishbuzz.errors import InputError
from fishbuzz.live.running_hub import RunningHub
from shared_rules.table.game import Json

# Times of last contact change without a new revision.
_REFRESH_S = 1.0


class _State:
    """One moment of the party. Each message about it is written once, however many pages get it."""

    def __init__(self, whole: str, revision: object) -> None:
        self.revision = revision
        self.made_s = time.monotonic()
        self.whole = whole
        self._patches: dict[str, str] = {}

    @cached_property
    def _value(self) -> object:
        """As a page has it, and sharing nothing with the hub."""
        return json.loads(self.whole)

    def patch_from(self, earlier: "_State") -> str:
        if earlier.whole not in self._patches:
            patch = patches.diff(earlier._value, self._value)
            self._patches[earlier.whole] = _compact({"type": "patch", "patch": patch})
        return self._patches[earlier.whole]


class TableFeed:
    """A page that falls behind skips to the newest state, so nothing queues up for it."""

    def __init__(self, evening: RunningHub, access: Access, sockets: Sockets) -> None:
        self._running_hub = evening
        self._access = access
        self._sockets = sockets
        self._latest: dict[Role, _State] = {}

    async def handle(self, request: web.Request) -> web.WebSocketResponse:
        role = self._access.role(request)
        async with self._sockets.accept(request, role, compress=True) as socket:
            await socket.send(self._hello(role))
            feed = self._feed(socket, role, patching=request.query.get("patches") == "1")
            await socket.talk(feed, self._obey if role is Role.HOST else _decline)
        return socket.response

    def _hello(self, role: Role) -> Json:
        is_host = role is Role.HOST
        return {
            "type": "hello",
            "protocol": PROTOCOL,
            "games": self._running_hub.engine.hub.catalogue(),
            "can_control": is_host,
            "handhelds": list(self._running_hub.demo_handhelds) if is_host else [],
            "broken_games": _broken_games() if is_host else [],
            **self._links(role),
        }

    def _links(self, role: Role) -> Json:
        """The part of the greeting that changes with the network."""
        access, is_host = self._access, role is Role.HOST
        links: Json = {
            "join_url": access.url("/play", Role.GUEST) if access.tokens else None,
            "host_url": access.url("/host", Role.HOST) if access.tokens and is_host else None,
            "tv_url": access.url("/", Role.GUEST) if access.tokens and is_host else None,
        }
        if lan := access.lan:
            links["off_network"] = not lan.choices
            if is_host:
                links["addresses"] = [{"ip": choice.ip, "label": choice.label} for choice in lan.choices]
                links["picked_address"] = lan.picked and lan.picked.ip
        return links

    async def _feed(self, socket: Socket, role: Role, patching: bool) -> None:
        sent, sent_links = None, None
        while True:
            next_s = time.monotonic() + 1 / limits.STATES_PER_SECOND
            if (state := self._state(role)) is not sent:
                await socket.send(state.patch_from(sent) if patching and sent else state.whole)
                sent = state
            if patching and (links := self._links(role)) != sent_links:
                await socket.send({"type": "links", **links})
                sent_links = links
            await asyncio.sleep(next_s - time.monotonic())

    def _state(self, role: Role) -> _State:
        latest, revision = self._latest.get(role), self._running_hub.revision()
        if not latest or revision != latest.revision or time.monotonic() - latest.made_s >= _REFRESH_S:
            _, whole = self._running_hub.state_with_text(for_host=role is Role.HOST, type="state")
            latest = self._latest[role] = _State(whole, revision)
        return latest

    async def _obey(self, command: Json) -> None:
        if command.get("do") != "set_address":
            self._running_hub.command(command)
        elif self._access.lan:
            self._access.lan.pick(command.get("address"))
        else:
            raise InputError("To choose the address here, start the hub with --lan and without --address.")


def _broken_games() -> list[Json]:
    """For the host alone, as it shows where things are on the host's computer."""
    return [
        {"name": broken.folder, "file": str(broken.file), "line": broken.line, "cause": broken.cause}
        for broken in games.BROKEN
    ]


def _compact(message: Json) -> str:
    return json.dumps(message, separators=(",", ":"))


async def _decline(_command: Json) -> None:
    raise InputError("Only the host can do that.")
