"""A crash, as a board keeps it and sends it: a JSON list. It travels in pieces.

a piece:  its number (1)  how many there are (1)  a part of the JSON
"""

import json

# On a board, in the root, so that they outlast any build.
KEPT = "/crashes.json"  # an object; its "crashes" are the last few, oldest first
UNSENT = "/crash.new"  # empty; it exists while a hub has yet to hear of one
FAILED_START = "/failed-start.txt"  # the loader's, until the next build that starts takes it up

# The items of the list.
ID = 0  # random, in hex
BUILD = 1  # the start of its build's digest
TIMES = 2  # how often it has happened, at least
AT_START = 3  # whether it kept that build from starting
CAUSE = 4  # the exception and its message, or HUNG
PLACES = 5  # the source's module and line of each call, innermost last; line 0 is unknown

HUNG = "It hung"
ID_BYTES = 6
BUILD_LETTERS = 8
CAUSE_LETTERS = 120
MOST_PLACES = 4
PIECE_HEADER_BYTES = 2
_PART_BYTES = 96  # so that a piece fits an intent


def pieces(crash: "list[object]") -> list[bytes]:
    data = json.dumps(crash).encode()
    parts = [data[at : at + _PART_BYTES] for at in range(0, len(data), _PART_BYTES)]
    return [bytes((number, len(parts))) + part for number, part in enumerate(parts)]
