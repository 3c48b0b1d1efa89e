"""Brings the handhelds beyond one dongle to a build. It runs on the hub's alarms, and does no I/O."""

from collections.abc import Callable
from dataclasses import dataclass

from fishbuzz.update.broadcast import Broadcast
from fishbuzz.update.parcel import Parcel
from fishbuzz.update.progress import Progress, State
from fishbuzz.update.recipient import Recipient
from shared_rules import radio_frames, update_frames
from shared_rules.radio_frames import Signer
from shared_rules.table.alarms import Alarms
from shared_rules.table.line import Line
from shared_rules.table.phases import Phase
from shared_rules.table.seating_plan import SeatingPlan
from shared_rules.table.switchboard import Switchboard
from shared_rules.table.table import Table
from shared_rules.update_frames import Status

_LOOK_EVERY_MS = 250
# Long enough for a handheld to try every channel twice.
_LISTEN_MS = 8000
_LINGER_MS = 1000
_SAFE_SCREEN_HEARD_MS = 10_000


@dataclass(frozen=True)
class Frame:
    kind: int
    counter: int
    body: bytes
    context: bytes

    def frame_bytes(self) -> int:
        return radio_frames.MIN_FRAME_BYTES + len(self.body)

    def frame(self, signer: Signer, now_ms: int) -> bytes:
        return signer.seal(self.kind, self.counter, self.body, self.context)


@dataclass(frozen=True)
class _Run:
    parcel: Parcel
    line: Line
    broadcast: Broadcast


class Sender:
    def __init__(
        self,
        venue: SeatingPlan,
        switchboard: Switchboard,
        alarms: Alarms,
        random_bytes: Callable[[int], bytes],
    ) -> None:
        self.revision = 0  # goes up when `running` or `progress` changes
        self.crowding = ""  # of the parcel that it sent last
        self._venue = venue
        self._switchboard = switchboard
        self._alarms = alarms
        self._random_bytes = random_bytes
        self._run: _Run | None = None
        self._ticket = bytes(update_frames.TICKET_BYTES)
        self._recipients: dict[bytes, Recipient] = {}
        self._counters: dict[bytes, int] = {}  # the last of each updater's, by its nonce
        self._safe_ms: dict[bytes, int] = {}
        self._shown: list[Progress] = []
        self._started_ms = self._end_ms = 0

    @property
    def running(self) -> bool:
        """It ends by itself, once it has listened for a while and nobody is under way."""
        return self._run is not None

    def start(self, parcel: Parcel, line: Line, now_ms: int) -> None:
        """In place of any update that is running. Poll the hub next."""
        self.stop(now_ms)
        self._run = _Run(parcel, line, Broadcast(parcel, line, self._alarms, self._is_playing))
        self.crowding = parcel.crowding
        self._ticket = self._random_bytes(update_frames.TICKET_BYTES)
        self._recipients, self._counters = {}, {}
        self._started_ms, self._end_ms = now_ms, now_ms + _LISTEN_MS
        self.revision += 1
        self._look(now_ms)

    def stop(self, now_ms: int) -> None:
        """Those that are still receiving go back to their old build."""
        if self._run:
            self._run.broadcast.clear()
            self._run = None
            self._alarms.cancel(self._look)
            for recipient in self._recipients.values():
                if recipient.progress.is_active:
                    recipient.state = State.STOPPED
            self.revision += 1

    def progress(self) -> list[Progress]:
        """Of everyone heard during this update, or the last."""
        return [recipient.progress for recipient in self._recipients.values()]

    def in_safe_screen(self, now_ms: int) -> list[bytes]:
        """The addresses of those that have lately said so. They have no session."""
        lately = (address for address, ms in self._safe_ms.items() if now_ms - ms < _SAFE_SCREEN_HEARD_MS)
        players = self._venue.players
        return [address for address in lately if not (address in players and players[address].present)]

    def heard(self, line: Line, address: bytes, frame: bytes, now_ms: int) -> bool:
        """Takes the frame if it is an updater's status."""
        signer = line.signer
        if not (signer and signer.is_ours(frame)):
            return False
        _, kind, counter, body = radio_frames.split(frame)
        if kind != radio_frames.UPDATE_STATUS or len(body) < update_frames.STATUS_HEADER_BYTES:
            return False
        if not signer.is_genuine(frame, address):
            return False
        status = Status(body)
        if status.flags & update_frames.IN_SAFE_SCREEN:
            self._safe_ms[address] = now_ms
        verdict, offer = self._judge(line, address, counter, status, now_ms)
        if verdict != update_frames.GO_AHEAD or status.flags & update_frames.WANTS_ANSWER:
            answer = update_frames.pack_answer(verdict, line.channel, self._ticket, offer)
            line.send(address, Frame(radio_frames.UPDATE_ANSWER, counter, answer, address + status.nonce))
        return True

    def _judge(
        self, line: Line, address: bytes, counter: int, status: Status, now_ms: int
    ) -> tuple[int, bytes]:
        run = self._run
        if not run or line is not run.line:
            return update_frames.DISMISSED, b""
        if status.ticket != self._ticket or counter <= self._counters.get(status.nonce, 0):
            return update_frames.ASK_AGAIN, run.parcel.offer
        in_game = self._is_in_game(address)
        if status.nonce not in self._counters and not in_game:
            self._leave_table(address)
        self._counters[status.nonce] = counter
        if not self._recipient(address, now_ms).in_updater(status, in_game, now_ms):
            return update_frames.DISMISSED, b""
        run.broadcast.order(status, now_ms)
        return update_frames.GO_AHEAD, run.parcel.offer

    def _look(self, now_ms: int) -> None:
        assert self._run
        self._alarms.set(self._look, now_ms + _LOOK_EVERY_MS)
        self._look_at_sessions(self._run, now_ms)
        for recipient in self._recipients.values():
            recipient.watch_silence(now_ms)
        progress = self.progress()
        if progress != self._shown:
            self._shown = progress
            self.revision += 1
        if any(each.is_active for each in progress):
            self._end_ms = max(self._end_ms, now_ms + _LINGER_MS)
        elif now_ms >= self._end_ms:
            self.stop(now_ms)

    def _look_at_sessions(self, run: _Run, now_ms: int) -> None:
        for address, player in self._venue.players.items():
            session = self._switchboard.sessions.get(address)
            if player.handheld.outdated:
                self._recipient(address, now_ms).state = State.NEEDS_CABLE
            elif not session and address in self._recipients:
                self._recipients[address].without_session()
            elif session and session.line is run.line and player.present:
                recipient, in_game = self._recipient(address, now_ms), self._is_in_game(address)
                if recipient.in_session(player.handheld, run.parcel.digest, in_game, now_ms):
                    run.line.send(address, Frame(radio_frames.UPDATE_INVITE, 0, b"", session.context))
                    recipient.invited(session.context)

    def _recipient(self, address: bytes, now_ms: int) -> Recipient:
        return self._recipients.setdefault(address, Recipient(address, now_ms, now_ms > self._started_ms))

    def _leave_table(self, address: bytes) -> None:
        """It keeps its seat, but no game is dealt to it until it is back."""
        self._switchboard.forget(address)
        if player := self._venue.players.get(address):
            player.handheld.present = player.ready = False
            self._venue.touch(player)

    def _is_in_game(self, address: bytes) -> bool:
        player = self._venue.players.get(address)
        return bool(player and player.table and _has_game(player.table))

    def _is_playing(self) -> bool:
        return any(_has_game(table) and table.phase != Phase.PAUSED for table in self._venue.tables.values())


def _has_game(table: Table) -> bool:
    return table.phase not in (Phase.LOBBY, Phase.OVER)
