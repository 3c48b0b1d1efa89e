"""How much a browser may ask of the hub. docs/protocol.md states the main ones."""

import time

MESSAGE_BYTES = 4096
# Mashing two buttons makes about 40 messages a second.
MESSAGES_PER_SECOND = 50
MESSAGE_BURST = 100
# The host and the guests each have this many, so that guests can't crowd the host out.
SOCKETS_PER_ROLE = 64
# macOS gives a process 256 open files.
CONNECTIONS = 200
CONNECTIONS_PER_PHONE = 16
# Of CONNECTIONS, so that a roomful of phones can't shut out the hub's own computer.
CONNECTIONS_RESERVED = 24
# A browser that takes nothing for this long is cut off. Its page connects again by itself.
STALL_S = 10.0
# With more than this on its way to a reader, the hub waits, and then sends what is newest.
UNREAD_BYTES = 2048
BEAT_S = 0.5
# A page's message is refused if the page was further behind than this. A page warns when it has had no beat
# for this long, so nothing is carried out after the warning.
LATE_S = 2.0
# To a page. The burst holds a first whole state, or an animation, so that these aren't slowed.
BYTES_PER_SECOND = 16_000
BYTES_BURST = 24_000
STATES_PER_SECOND = 20
SCREENS_PER_SECOND = 30


class Allowance:
    """One socket's messages: a bucket that refills at a steady rate."""

    def __init__(self) -> None:
        self._left: float = MESSAGE_BURST
        self._counted_s = time.monotonic()

    def take(self) -> bool:
        now_s = time.monotonic()
        self._left = min(MESSAGE_BURST, self._left + (now_s - self._counted_s) * MESSAGES_PER_SECOND) - 1
        self._counted_s = now_s
        return self._left >= 0
