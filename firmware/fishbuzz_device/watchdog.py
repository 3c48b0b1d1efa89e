"""Notices a step that never ends.

This is a timer, and not `machine.WDT`: that can't be stopped for a flash, tells nothing of where the program
was, and ends in a hard reset, which switches a Stick off.
"""

import os

import machine
import micropython
from micropython import const

from fishbuzz_device.loading import seldom

LOOK_EVERY_MS = const(500)
# A stall in MicroPython itself, such as a slow write to flash, counts as 8 looks at most: no more can wait.
_LOOKS_FOR_A_STEP = const(16)
_LOOKS_FOR_A_LONG_JOB = const(120)
_MOST_TRIES = const(8)
_CTRL_C = b"\x03"

# In lists, because a module that rebinds its globals needs a file of its own on a board.
_looks_left = [_LOOKS_FOR_A_LONG_JOB]
_bitten = [False]


def feed() -> None:
    """A step begins."""
    _looks_left[0] = _LOOKS_FOR_A_STEP


def be_patient() -> None:
    """This step may take a minute: it starts a role, or goes through a whole build's files."""
    _looks_left[0] = _LOOKS_FOR_A_LONG_JOB


def look(timer: object) -> None:
    _looks_left[0] -= 1
    if _looks_left[0] < 0:
        _interrupt(-_looks_left[0])


def has_bitten() -> bool:
    """Whether a KeyboardInterrupt is its doing, and not a person's or a flasher's.

    It says so once, and then lets go, with patience for whatever sees to the hang.
    """
    bitten, _bitten[0] = _bitten[0], False
    if bitten:
        be_patient()
        os.dupterm(None)
    return bitten


@seldom
def _interrupt(tries: int) -> None:
    """What a callback raises never reaches the main program, but Ctrl-C does, with the line that it was on.

    So this types one, on a second terminal. That is read after the callback has ended, or else the callback
    would be interrupted. MicroPython 1.29 has a shorter way, which 1.27 and 1.28 lack.
    """
    if tries > _MOST_TRIES:
        from fishbuzz_device import crashes

        # It swallows every interrupt. A Stick on its battery goes off, which is better than staying frozen.
        crashes.keep(KeyboardInterrupt())
        machine.reset()
    _bitten[0] = True
    terminal = micropython.RingIO(len(_CTRL_C))
    terminal.write(_CTRL_C)
    os.dupterm(terminal)
    micropython.schedule(os.dupterm_notify, None)
