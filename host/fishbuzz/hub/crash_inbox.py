"""Puts together the crashes that boards send in pieces."""

import json
from collections import deque
from contextlib import suppress

from fishbuzz.evidence.crash import Crash, understood
from fishbuzz.update.sender import Frame
from shared_rules import messages, radio_frames
from shared_rules.crash_codec import PIECE_HEADER_BYTES
from shared_rules.table.alarms import Alarms
from shared_rules.table.line import Line
from shared_rules.table.reception import Reception
from shared_rules.table.seating_plan import SeatingPlan
from shared_rules.update_frames import UPDATER_NONCE_BYTES

DONGLE = "dongle"  # in place of an ID, which a dongle doesn't tell
_MOST_UNREAD = 256


class CrashInbox:
    def __init__(self) -> None:
        # Each with its board's ID, until somebody takes it.
        self.arrived: deque[tuple[str, Crash]] = deque(maxlen=_MOST_UNREAD)
        self._parts: dict[str, list[bytes]] = {}

    def take(self, board: str, piece: bytes) -> bool:
        """True for a crash's last piece. They come in order, and a crash that lacks one is dropped."""
        parts = self._parts.pop(board, [])
        if len(piece) <= PIECE_HEADER_BYTES or piece[0] not in (0, len(parts)):
            return False
        number, count = piece[:PIECE_HEADER_BYTES]
        parts[number:] = [piece[PIECE_HEADER_BYTES:]]
        if len(parts) < count:
            self._parts[board] = parts
            return False
        with suppress(ValueError, RecursionError):
            if crash := understood(json.loads(b"".join(parts).decode(errors="replace"))):
                self.arrived.append((board, crash))
        return True

    def heard(self, line: Line, address: bytes, frame: bytes, now_ms: int) -> bool:
        """Takes the frame if it is a piece from a handheld in its safe screen, which has no session."""
        signer = line.signer
        if not (signer and signer.is_ours(frame)):
            return False
        _, kind, counter, body = radio_frames.split(frame)
        if kind != radio_frames.UPDATE_CRASH or not signer.is_genuine(frame, address):
            return False
        nonce, piece = body[:UPDATER_NONCE_BYTES], body[UPDATER_NONCE_BYTES:]
        if self.take(address.hex(), piece):
            line.send(address, Frame(radio_frames.UPDATE_CRASH_TAKEN, counter, b"", address + nonce))
        return True


class LaptopReception(Reception):
    """Only a laptop is sent crashes, so a refereeing board has no code for them."""

    def __init__(self, venue: SeatingPlan, alarms: Alarms, now_ms: int, inbox: CrashInbox) -> None:
        super().__init__(venue, alarms, now_ms)
        self._inbox = inbox

    def intent(self, address: bytes, intent: bytes, acted_ms: int, now_ms: int) -> None:
        if intent[0] == messages.CRASH_PIECE:
            self._inbox.take(address.hex(), intent[1:])
        else:
            super().intent(address, intent, acted_ms, now_ms)
