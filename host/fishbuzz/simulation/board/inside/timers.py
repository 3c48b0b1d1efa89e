"""`machine.Timer`, and the second terminal through which its callback can type Ctrl-C.

As on an ESP32, a callback waits in MicroPython's own queue, runs at the main program's next branch, and has
its exceptions printed and dropped. Unlike there, it must not use the hardware, and it waits out a sleep.
"""

import _thread
import sys
import time

import ffi
import micropython
from inside import forward

_HARDWARE_TIMERS = 2  # as many as every chip has
_CTRL_C = b"\x03"
_SIGINT = 2
_GLANCE_EVERY_MS = 50
# A signal can land anywhere in the interpreter, so it is kept for a program that makes no call for this long.
_SIGNAL_AFTER_MS = 200
_libc = ffi.open(None)
_kill, _pid = _libc.func("i", "kill", "ii"), _libc.func("i", "getpid", "")()
_timers = {}
_terminal = None


class _Timer:
    ONE_SHOT, PERIODIC = 0, 1

    def __init__(self) -> None:
        self._runs = 0  # a thread ends when this has moved on

    def init(self, *, mode: int = PERIODIC, period: int, callback: object) -> None:
        self.deinit()
        _thread.start_new_thread(self._count, (self._runs, mode, period, callback))

    def deinit(self) -> None:
        self._runs += 1

    def _count(self, run: int, mode: int, period_ms: int, callback: object) -> None:
        """By the board's own clock. One that leaps over many periods counts one."""
        clock = sys.modules["time"]
        while True:
            due_ms = clock.ticks_add(clock.ticks_ms(), period_ms)
            while run == self._runs and clock.ticks_diff(due_ms, clock.ticks_ms()) > 0:
                _nap(min(period_ms, _GLANCE_EVERY_MS))
            if run != self._runs:
                return
            try:  # noqa: SIM105 (MicroPython has no contextlib)
                micropython.schedule(callback, self)
            except RuntimeError:
                pass  # the queue is full
            if mode == self.ONE_SHOT:
                return


def _nap(duration_ms: int) -> None:
    """The desktop's `sleep_ms` wakes twice in every millisecond."""
    time.sleep(duration_ms / 1000)


def timer(number: int, **settings: object) -> _Timer:
    if not 0 <= number < _HARDWARE_TIMERS:
        raise ValueError("invalid Timer number")
    found = _timers.setdefault(number, _Timer())
    if settings:
        found.init(**settings)
    return found


def dupterm(stream: object) -> object:
    """Only its input is modelled."""
    global _terminal
    previous, _terminal = _terminal, stream
    return previous


def dupterm_notify(_: object) -> None:
    if _terminal and _terminal.read(1) == _CTRL_C:
        forward.interrupted = True
        _thread.start_new_thread(_signal_if_need_be, ())


def _signal_if_need_be() -> None:
    _nap(_SIGNAL_AFTER_MS)
    if forward.interrupted and not forward.in_a_call:
        forward.interrupted = False
        _kill(_pid, _SIGINT)
