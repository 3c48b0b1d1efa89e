"""Counts what is live between steps, in the middle of drawing too. It runs in WebAssembly.

MicroPython's table of names doubles when it is full, so the 621st name takes about 4,500 bytes at once. This
rig's own names count towards that. It therefore makes its private constants `const`, which need no name.
"""

import gc
import sys

from cryptolib import encrypt  # AES-CBC on hexadecimal text, from webassembly.mjs
from inside.chips import world
from inside.player import Player, note
from micropython import const

# Counting takes longer than a step, and most steps only poll. So once this many have passed with no event,
# drawing or sending, only one in as many is counted.
_QUIET_STEPS = const(8)


class aes:
    """Stands in for `cryptolib` and its one class. On a board, its names are in ROM."""

    def __init__(self, key: bytes, mode: int, iv: bytes) -> None:
        self.encrypt = lambda data: bytes.fromhex(encrypt(key.hex(), iv.hex(), data.hex()))


aes.aes = sys.modules["cryptolib"] = aes


class Census(Player):
    def run(self, every: int = 1) -> object:
        """A generator: this build collects only once JavaScript has control again."""
        gc.collect()
        yield
        rig = most = gc.mem_alloc()
        self.boot()
        step, fullest, steps = self.device.step, "", 0
        done = done_at = 0
        while self.deliver():
            self.rest(step())
            steps += 1
            if done != self.played + world.drew + world.sent:
                done, done_at = self.played + world.drew + world.sent, steps
            if every == 1 and steps - done_at > _QUIET_STEPS and steps % _QUIET_STEPS:
                continue
            if steps % every == 0 and gc.mem_alloc() > most:  # which counts garbage too
                gc.collect()
                yield
                live = gc.mem_alloc()
                if live > most:
                    most, fullest = live, self.scene()[0]
        note("live", most - rig, fullest)
