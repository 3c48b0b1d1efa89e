"""For a supervisor that owns time and chance. It says so by offering a module called `lock_step`."""

import sys

from inside import forward
from inside.forward import supervisor

_TICKS_MASK = (1 << 30) - 1


def install() -> None:
    """Time then stands still between calls to the supervisor, however slowly the computer gets there."""
    if owner := sys.modules.pop("lock_step", None):
        time, offset_us = sys.modules["time"], owner.ticks_offset_us
        time.ticks_us = lambda: (supervisor.answered_us + offset_us) & _TICKS_MASK
        time.ticks_ms = lambda: (supervisor.answered_us + offset_us) // 1000 & _TICKS_MASK
        time.sleep_us = supervisor.sleep
        sys.modules["os"].urandom = owner.urandom
        forward.levels_kept_us = 1 << 60
