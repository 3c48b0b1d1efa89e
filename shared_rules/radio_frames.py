"""A frame on the air: authenticated with the kit's key. Views, names and intents are encrypted first.

    kit (2)  version (1)  kind (1)  counter (3)  body  tag (6)

This layout, HELLO and WELCOME are the same in every version, so that any two can tell that they differ.
"""

import hashlib

from shared_rules.cipher import BLOCK_BYTES, ofb
from shared_rules.messages import REPORT_HEADER_BYTES, VIEW_HEADER_BYTES
from shared_rules.version import RADIO_PROTOCOL

HELLO = 1  # handheld to hub: its half of a session's nonce
WELCOME = 2  # hub to handheld: the other half, the channel, and CAN_ENCRYPT
REPORT = 3  # handheld to hub; wants a view in answer
CONFIRM = 4  # the same, but wants nothing
VIEW = 5  # hub to handheld; wants to be confirmed
ECHO = 6  # the same, but confirmed before
ENCRYPTED = 25  # is added to those four kinds in an encrypted session, which makes them 28 to 31
CLAIM = 7  # a refereeing board to another table: the addresses of the players that its game is missing
# `update_frames` has what these hold.
UPDATE_INVITE = 16  # hub to handheld, in its session: start the updater
UPDATE_STATUS = 17  # updater to hub
UPDATE_ANSWER = 18  # hub to updater
UPDATE_CHUNK = 19  # hub to all updaters
UPDATE_CRASH = 20  # updater to hub, from behind the safe screen
UPDATE_CRASH_TAKEN = 21  # hub to updater
# A dongle to another kit's handheld: the start of its HELLO, with this kind. It has no tag.
OTHER_KIT = 24
OTHER_KIT_BYTES = 4

# HELLO and WELCOME count nothing, so their counters say who speaks. A board's WELCOME has its standing.
FROM_A_HANDHELD = 0
FROM_A_TABLE = 1
LAPTOP = 0
# A flag in a WELCOME's last byte, which the first release neither sends nor reads.
CAN_ENCRYPT = 0x01

KEY_BYTES = 16
ADDRESS_BYTES = 6
NONCE_BYTES = 4
HEADER_BYTES = 7
TAG_BYTES = 6
MIN_FRAME_BYTES = HEADER_BYTES + TAG_BYTES
# Small enough that one frame, encoded for the serial line, always fits the dongle's input buffer.
MAX_FRAME_BYTES = 152
MAX_BODY_BYTES = MAX_FRAME_BYTES - MIN_FRAME_BYTES
MAX_COUNTER = 0xFFFFFF

BROADCAST = b"\xff" * 6
DEFAULT_CHANNEL = 1
LAST_CHANNEL = 11  # the most that every region allows


class Signer:
    """Seals and checks frames.

    A tag also covers a `context` that is not sent: the handheld's address, then as much of the session's
    nonce as exists. So a frame is worthless from any other address, and in any later session.
    """

    def __init__(self, key: bytes) -> None:
        block = key + bytes(64 - len(key))
        self._inner_pad = bytes(byte ^ 0x36 for byte in block)
        self._outer_pad = bytes(byte ^ 0x5C for byte in block)
        self.kit = self.hmac(b"kit")[:2]

    def hmac(self, message: bytes) -> bytes:
        inner = hashlib.sha256(self._inner_pad + message).digest()
        outer: bytes = hashlib.sha256(self._outer_pad + inner).digest()
        return outer

    def session_key(self, context: bytes) -> bytes:
        """From the end of a digest, whereas all that goes on the air is from the start of one."""
        return self.hmac(b"cipher" + context)[-KEY_BYTES:]

    def seal(self, kind: int, counter: int, body: bytes, context: bytes, session_key: bytes = b"") -> bytes:
        if session_key:
            body = crypt(session_key, kind, counter, body)
            kind += ENCRYPTED
        frame = self.kit + bytes((RADIO_PROTOCOL, kind)) + counter.to_bytes(3, "big") + body
        return frame + self.hmac(frame + context)[:TAG_BYTES]

    def is_ours(self, frame: bytes | bytearray) -> bool:
        """A quick look that allocates nothing, so that another kit's traffic costs little."""
        kit = self.kit
        return MIN_FRAME_BYTES <= len(frame) <= MAX_FRAME_BYTES and frame[0] == kit[0] and frame[1] == kit[1]

    def is_genuine(self, frame: bytes, context: bytes) -> bool:
        return self.hmac(frame[:-TAG_BYTES] + context)[:TAG_BYTES] == frame[-TAG_BYTES:]


def crypt(session_key: bytes, kind: int, counter: int, body: bytes) -> bytes:
    """Encrypts or decrypts the body of a REPORT, CONFIRM, VIEW or ECHO.

    Its header stays readable: it holds no secret, and a heartbeat needs no more. The two ends send different
    kinds and count their frames, so no IV comes twice in a session.
    """
    start = REPORT_HEADER_BYTES if kind < VIEW else VIEW_HEADER_BYTES
    if len(body) <= start:
        return body
    return body[:start] + ofb(session_key, (kind << 24 | counter).to_bytes(BLOCK_BYTES, "big"), body[start:])


def split(frame: bytes) -> tuple[int, int, int, bytes]:
    """Version, kind, counter and body of a frame that `is_ours`."""
    return frame[2], frame[3], frame[4] << 16 | frame[5] << 8 | frame[6], frame[HEADER_BYTES:-TAG_BYTES]
