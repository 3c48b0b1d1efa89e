"""Taking up refereeing, and giving it up. Either way the board restarts, for a heap with nothing in it."""

import os

import machine

from fishbuzz_device.loading import seldom
from fishbuzz_device.table_files import forget_table

# While this file exists, the board starts as the referee.
DUTY_FILE = "/fishbuzz/refereeing"
# Why it last restarted or stopped. It shows this once, as it starts.
REASON_FILE = "/fishbuzz/reason"


@seldom
def restart(as_referee: bool, reason: str = "") -> None:
    """By a soft reset: a hard one would switch a Stick off."""
    if not as_referee:
        forget_table()
        os.remove(DUTY_FILE)
    try:
        if as_referee:
            open(DUTY_FILE, "w").close()
        if reason:
            with open(REASON_FILE, "w") as file:
                file.write(reason)
    except OSError:
        pass  # with a full flash it starts as what it was, and says nothing
    machine.soft_reset()
