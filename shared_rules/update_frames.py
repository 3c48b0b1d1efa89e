"""What an update puts on the air. An updater says where it stands, and the hub broadcasts what any lack.

    frame    counter            body                                   its tag also covers
    INVITE   0                  nothing                                the handheld's session
    STATUS   counts up          see `Status`                           the handheld's address
    ANSWER   that of a STATUS   verdict, channel, ticket (4), offer    that address, and the updater's nonce
    CHUNK    which one it is    so many bytes of the parcel            the offer

Behind the safe screen it has no session to send its crashes in. It repeats each, whole, until that is taken.

    CRASH        counts crashes    its nonce, a `crash_codec` piece    the handheld's address
    CRASH_TAKEN  that of a CRASH   nothing                             that address, and the updater's nonce

The updater draws its nonce afresh, so no recorded offer is good for it. The hub draws a ticket for each run,
and believes only a status that has it.

A parcel starts with offsets: of the manifest, of each file in it, and of the end. The manifest and each file
follow as segments, each its length and then raw deflate.
"""

import struct

from shared_rules.radio_frames import MAX_BODY_BYTES

CHUNK_BYTES = MAX_BODY_BYTES
# An updater keeps two bytes of heap for each.
MAX_CHUNKS = 6000
OFFSET_BYTES = 4
LENGTH_BYTES = 2
SEGMENT_BYTES = 8192  # at most, once inflated
WINDOW_BITS = 12

UPDATER_NONCE_BYTES = 8
TICKET_BYTES = 4

# An updater's stages. From NO_ROOM on, it has failed.
ASKING = 0
RECEIVING = 1
INSTALLING = 2
NO_ROOM = 3
DAMAGED = 4
NO_LOADER = 5

# A status's flags.
WANTS_ANSWER = 0x01
IN_SAFE_SCREEN = 0x02

# An answer's verdicts.
ASK_AGAIN = 0  # with this ticket
GO_AHEAD = 1
DISMISSED = 2

_STATUS = ">8s4sBBBBH"
STATUS_HEADER_BYTES = 18
MAX_WANTED_BYTES = MAX_BODY_BYTES - STATUS_HEADER_BYTES
ANSWER_HEADER_BYTES = 6
_OFFER = ">32sHHH"


class Status:
    """`wanted` has a bit for each chunk from number `8 * skipped` on, lowest first."""

    def __init__(self, body: bytes) -> None:
        fields = struct.unpack(_STATUS, body[:STATUS_HEADER_BYTES])
        self.nonce, self.ticket, self.stage, self.flags, self.battery, self.percent, self.skipped = fields
        self.wanted = body[STATUS_HEADER_BYTES:]


def pack_status(
    nonce: bytes,
    ticket: bytes,
    stage: int,
    flags: int,
    battery: int,
    percent: int,
    skipped: int,
    wanted: bytes,
) -> bytes:
    return struct.pack(_STATUS, nonce, ticket, stage, flags, battery, percent, skipped) + wanted


def pack_answer(verdict: int, channel: int, ticket: bytes, offer: bytes) -> bytes:
    return bytes((verdict, channel)) + ticket + offer


def unpack_answer(body: bytes) -> tuple[int, int, bytes, bytes]:
    return body[0], body[1], body[2:ANSWER_HEADER_BYTES], body[ANSWER_HEADER_BYTES:]


def pack_offer(digest: str, files: int, head_chunks: int, chunks: int) -> bytes:
    """The head is the offsets and the manifest."""
    return struct.pack(_OFFER, digest.encode(), files, head_chunks, chunks)


def unpack_offer(offer: bytes) -> tuple[str, int, int, int]:
    digest, files, head_chunks, chunks = struct.unpack(_OFFER, offer)
    return digest.decode(), files, head_chunks, chunks
