"""Keeps the board's last few crashes in flash, and hands each to a laptop's hub once.

It is loaded only when there is one to keep or to send. `crash_codec` describes a crash.
"""

import io
import json
import os
import sys
from time import ticks_diff, ticks_ms

from micropython import const

from fishbuzz_device.loading import unload
from shared_rules import crash_codec
from shared_rules.crash_codec import AT_START, BUILD, CAUSE, FAILED_START, ID, KEPT, PLACES, TIMES, UNSENT
from shared_rules.messages import CRASH_PIECE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from fishbuzz_device.handheld.link import Link

    Crash = list[Any]
    Place = list[Any]

_DRAFT = "/crashes.draft"
_MOST_CRASHES = const(5)
# A crash loop must not wear out the flash: after this many in a row, none is kept until the time has passed.
_MOST_IN_A_BURST = const(10)
_BURST_ENDS_MS = const(600_000)
# The table's program is compiled without line numbers, for a refereeing board's heap.
_WITHOUT_LINES = "referees."


def keep(error: BaseException) -> str:
    """Prints it too. Returns its cause, in words. A full flash loses this crash, and none of the others."""
    sys.print_exception(error)
    hung = isinstance(error, KeyboardInterrupt)
    cause = crash_codec.HUNG if hung else type(error).__name__ + ": " + str(error)
    try:
        traceback = io.StringIO()
        sys.print_exception(error, traceback)
        places = _innermost_places(traceback.getvalue().split("\n"))
        from fishbuzz_device.update import slots

        unload(slots.__name__)
        try:
            with open(slots.HOME + "/lines.txt") as line_map:
                places = _in_the_source(places, line_map)
        except OSError:
            pass
        _add_crash(slots.digest(), False, cause, places)
    except (OSError, MemoryError, ImportError, ValueError):  # `import` takes a full heap for a missing module
        pass
    return cause


def take_up_failed_start() -> None:
    """The loader has left a build's digest, its traceback and its line map, in that order."""
    try:
        with open(FAILED_START) as file:
            build, traceback = file.readline().strip(), []
            while (line := file.readline()) and not line.startswith("# Fishbuzz line map"):
                traceback.append(line)
            places = _in_the_source(_innermost_places(traceback), file)
        causes = [line.strip() for line in traceback[1:] if not line.startswith(" ")]
        _add_crash(build, True, causes[0] if causes else "", places)
        os.remove(FAILED_START)
    except (OSError, MemoryError, ValueError):
        pass


def next_to_send(sent: str) -> "tuple[str | None, list[bytes]]":
    """Notes that the hub has the crash whose id is `sent`. Gives the next one's id and pieces, or None."""
    try:
        kept = _load_kept()
        if sent in kept["unsent"]:
            kept["unsent"].remove(sent)
            _store_kept(kept)
        for crash in kept["crashes"]:
            if crash[ID] in kept["unsent"]:
                return crash[ID], crash_codec.pieces(crash)
        os.remove(UNSENT)
    except (OSError, MemoryError):
        pass
    return None, []


def announce_next(link: "Link", sent: str, now_ms: int) -> str | None:
    """For a handheld on whose link nothing waits. Returns the id of the crash that is now on its way.

    Its pieces are announcements, which a new session repeats. So once none waits, the hub has them all.
    """
    sending, pieces = next_to_send(sent)
    intents = [bytes((CRASH_PIECE,)) + piece for piece in pieces]
    link.announcements = [other for other in link.announcements if other[0] != CRASH_PIECE] + intents
    for intent in intents:
        link.send(intent, now_ms)
    return sending


def _innermost_places(traceback: "list[str]") -> "list[Place]":
    """The innermost files and lines."""
    places = []
    for line in traceback:
        words = line.replace(",", "").split()
        if line.startswith('  File "') and len(words) > 3 and words[3].isdigit():
            file = words[1].strip('"')
            places.append([file, 0 if file.startswith(_WITHOUT_LINES) else int(words[3])])
    return places[-crash_codec.MOST_PLACES :]


def _in_the_source(places: "list[Place]", line_map: "Iterable[str]") -> "list[Place]":
    """The board looks them up itself, because no laptop need have this build by the time that it hears."""
    found = list(places)
    for row in line_map:
        words = row.split()
        for index, (file, line) in enumerate(places):
            if len(words) == 3 and words[0] == file and int(words[1]) < line:
                found[index] = [words[2], line - int(words[1])]
    return found


def _add_crash(build: str, at_start: bool, cause: str, places: "list[Place]") -> None:
    build, cause = build[: crash_codec.BUILD_LETTERS], cause[: crash_codec.CAUSE_LETTERS]
    kept = _load_kept()
    crashes = kept["crashes"]
    # Ticks go on through a soft reset.
    ticks = ticks_ms()
    soon = 0 <= ticks_diff(ticks, kept["ticks"]) < _BURST_ENDS_MS
    burst = kept["burst"] + 1 if soon and crashes and crashes[-1][BUILD] == build else 1
    if burst > _MOST_IN_A_BURST:
        return
    new: Crash = [os.urandom(crash_codec.ID_BYTES).hex(), build, 1, at_start, cause, places]
    for old in crashes:
        if _identity(old) == _identity(new):
            new[ID], new[TIMES] = old[ID], old[TIMES] + 1
    crashes = ([old for old in crashes if old[ID] != new[ID]] + [new])[-_MOST_CRASHES:]
    unsent = [crash[ID] for crash in crashes if crash is new or crash[ID] in kept["unsent"]]
    open(UNSENT, "w").close()
    _store_kept({"crashes": crashes, "unsent": unsent, "ticks": ticks, "burst": burst})


def _identity(crash: "Crash") -> "tuple[object, ...]":
    """Two with the same are one crash that has come again. Its message may have other numbers in it."""
    return crash[BUILD], crash[AT_START], str(crash[CAUSE]).split(":")[0], crash[PLACES]


def _load_kept() -> "dict[str, Any]":
    try:
        with open(KEPT) as file:
            kept: dict[str, Any] = json.load(file)
        # Each part is put to use, so that a file of any other shape counts as none.
        for crash in kept["crashes"]:
            _identity(crash)
            crash[TIMES] += 0
        kept["unsent"], kept["ticks"], kept["burst"] = kept["unsent"] + [], +kept["ticks"], +kept["burst"]
        return kept
    except (OSError, ValueError, LookupError, TypeError):
        return {"crashes": [], "unsent": [], "ticks": 0, "burst": 0}


def _store_kept(kept: "dict[str, Any]") -> None:
    with open(_DRAFT, "w") as file:
        file.write(json.dumps(kept))
    os.rename(_DRAFT, KEPT)
