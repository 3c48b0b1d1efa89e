"""What is typed at the hub's terminal, read without ever waiting for it."""

import os
import select
import sys


def is_there() -> bool:
    """Not for a job in a shell's background: the system would stop it for reading."""
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        return False
    if sys.platform == "win32":
        return True
    try:
        return os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
    except OSError:  # a terminal that doesn't control this process, and so can't stop it
        return True


def typed() -> str:
    """A line, or on Windows a key. Empty if there is none yet."""
    if not is_there():
        return ""
    if sys.platform == "win32":
        import msvcrt

        return msvcrt.getwche() if msvcrt.kbhit() else ""
    try:
        is_ready = select.select([sys.stdin], [], [], 0)[0]
        return os.read(sys.stdin.fileno(), 1024).decode(errors="replace") if is_ready else ""
    except OSError:  # the terminal has been closed
        return ""
