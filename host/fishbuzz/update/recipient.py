"""One handheld's way through an update, as the hub follows it from the handheld's session and statuses."""

from fishbuzz.update.progress import LEAST_BATTERY_PERCENT, Progress, State
from shared_rules import update_frames
from shared_rules.table.player import Handheld
from shared_rules.update_frames import Status

_MOST_TRIES = 3
_LOST_AFTER_MS = 20_000
# About ten seconds' worth. A handheld that no longer hears the hub is absent well before that.
_MOST_INVITATIONS = 40
# One that has just turned up may have restarted in a game that a board referees, which will claim it.
_CLAIMED_WITHIN_MS = 7000
# An updater that had nearly finished and is this silent has restarted.
_NEARLY_PERCENT = 90
_RESTARTING_AFTER_MS = 4500
# It may take a roll-back to bring it back.
_RESTART_TAKES_MS = 120_000
_STATES = {
    update_frames.ASKING: State.WAITING,
    update_frames.RECEIVING: State.RECEIVING,
    update_frames.INSTALLING: State.INSTALLING,
    update_frames.NO_ROOM: State.NO_ROOM,
    update_frames.DAMAGED: State.DAMAGED,
    update_frames.NO_LOADER: State.NO_LOADER,
}
_PAST_RECEIVING = (State.INSTALLING, State.RESTARTING)
# Trying again would end the same way.
_FINAL = (State.LOW_BATTERY, State.NO_ROOM, State.DAMAGED, State.NO_LOADER, State.ROLLED_BACK, State.CRASHES)


class Recipient:
    def __init__(self, address: bytes, now_ms: int, is_newcomer: bool) -> None:
        self.state = State.WAITING
        self._address = address
        self._percent = self._tries = 0
        self._heard_ms = now_ms
        self._nonce = b""  # of its updater, from its first status until it is back in a session
        self._has_begun = False
        self._invite_ms = now_ms + _CLAIMED_WITHIN_MS * is_newcomer
        self._invited_in, self._invitations = b"", 0

    @property
    def progress(self) -> Progress:
        return Progress(self._address, self.state, self._percent)

    def in_session(self, handheld: Handheld, digest: str, in_game: bool, now_ms: int) -> bool:
        """It is running as a handheld. Returns whether to invite it."""
        self._nonce = b""
        if handheld.build == digest:
            if not handheld.on_trial:
                self.state, self._percent = State.UPDATED if self._has_begun else State.CURRENT, 100
        elif self._has_begun and handheld.rolled_back:
            self.state = State.ROLLED_BACK
        elif not handheld.build:
            self.state = State.NEEDS_CABLE
        else:
            return self._may_start(handheld.battery, in_game, now_ms) and now_ms >= self._invite_ms
        return False

    def invited(self, session: bytes) -> None:
        """One that plays on in the same session can't store the invitation, and has no way to say so."""
        self._invitations = self._invitations + 1 if session == self._invited_in else 1
        self._invited_in = session
        if self._invitations > _MOST_INVITATIONS:
            self.state = State.NO_ROOM

    def without_session(self) -> None:
        """Unless it has gone to its updater, a refereeing board has claimed it."""
        if self.state == State.WAITING and not self._nonce:
            self.state = State.IN_GAME

    def in_updater(self, status: Status, in_game: bool, now_ms: int) -> bool:
        """Returns whether it may go ahead."""
        is_new, self._nonce = status.nonce != self._nonce, status.nonce
        if status.stage == update_frames.ASKING:
            if is_new and self.state in _PAST_RECEIVING and status.flags & update_frames.IN_SAFE_SCREEN:
                self.state = State.CRASHES
            if is_new or self.state != State.RECEIVING:
                return self._may_start(status.battery, in_game, now_ms)
        elif status.stage == update_frames.RECEIVING and in_game:
            self.state = State.IN_GAME
        else:
            self.state, self._percent = _STATES.get(status.stage, State.DAMAGED), min(status.percent, 100)
            self._has_begun, self._heard_ms = True, now_ms
        return self.progress.is_active

    def watch_silence(self, now_ms: int) -> None:
        silent_ms = now_ms - self._heard_ms
        if self.progress.is_active and self._percent >= _NEARLY_PERCENT and silent_ms > _RESTARTING_AFTER_MS:
            self.state = State.RESTARTING
        limit_ms = _RESTART_TAKES_MS if self.state in _PAST_RECEIVING else _LOST_AFTER_MS
        if self.progress.is_active and silent_ms > limit_ms:
            self.state = State.LOST

    def _may_start(self, battery: int | None, in_game: bool, now_ms: int) -> bool:
        if self.state in _FINAL:
            return False
        if in_game:
            self.state = State.IN_GAME
        elif battery is not None and battery < LEAST_BATTERY_PERCENT:
            self.state = State.LOW_BATTERY
        elif self.state != State.WAITING or not self._tries:
            self._tries += self.state != State.IN_GAME
            self.state = State.WAITING if self._tries <= _MOST_TRIES else State.LOST
            self._percent, self._heard_ms = 0, now_ms
        return self.state == State.WAITING
