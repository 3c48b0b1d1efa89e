"""Reaching MicroPython's raw prompt, whatever the board is doing."""

import secrets
import time

import serial

from fishbuzz import ports
from fishbuzz.repl import reset

RAW_BANNER = b"raw REPL; CTRL-B to exit\r\n"
FRIENDLY_PROMPT = b">>> "

_CTRL_C = b"\x03"
_ENTER_RAW = b"\r\x01"
_RAW_PROMPT = RAW_BANNER + b">"
_SIGNS_OF_MICROPYTHON = (b"MicroPython", b"MPY:", b"Traceback", b"KeyboardInterrupt", b"fishbuzz")
_STOPPING_S = 0.02  # or the program, as it stops, may swallow the next byte
_KNOCK_EVERY_S = 0.3
# Ctrl-C has to land in the few milliseconds before main.py reaches its own `try`.
_DURING_BOOT_EVERY_S = 0.002
_RESETS = 2


def listen(line: serial.Serial, ending: bytes, seconds: float) -> bytes:
    """What the board prints, until that ends with `ending` or time is up."""
    heard = bytearray()
    stop = time.monotonic() + seconds
    while not heard.endswith(ending) and time.monotonic() < stop:
        if line.in_waiting:
            heard += line.read(1)
        else:
            time.sleep(0.002)
    return bytes(heard)


class BreakIn:
    """One attempt. Each of its ways returns whether the board now waits at its raw prompt."""

    def __init__(self, line: serial.Serial) -> None:
        self.has_reset = False
        self._line = line
        self._heard = bytearray()

    @property
    def sounds_like_micropython(self) -> bool:
        return any(sign in self._heard for sign in _SIGNS_OF_MICROPYTHON)

    def knock(self, patience_s: float) -> bool:
        """Ctrl-C, again and again. mpremote sends one, which a board that is still booting misses."""
        unanswered = b""
        give_up = time.monotonic() + patience_s
        while time.monotonic() < give_up:
            ports.offer(self._line, b"\r" + _CTRL_C)
            unanswered += self._listen(FRIENDLY_PROMPT, _STOPPING_S)
            ports.offer(self._line, _ENTER_RAW)
            unanswered += self._listen(_RAW_PROMPT, _KNOCK_EVERY_S)
            if _RAW_PROMPT in unanswered:
                # Answers to earlier knocks may still be on their way. They all come before this one.
                word = secrets.token_hex(4).encode()
                ports.offer(self._line, b"print('%s')\x04" % word)
                answer = word + b"\r\n\x04\x04"
                if self._listen(answer, 2).endswith(answer):
                    return True
                unanswered = b""
        return False

    def reset_and_interrupt(self, patience_s: float) -> bool:
        """For a board that sleeps, or whose program swallows Ctrl-C, switches it off or resets on it."""
        for _ in range(_RESETS):
            ports.drop_output(self._line)
            if not reset.pulse(self._line):
                return self.knock(patience_s)  # it may only be slow to boot
            self.has_reset = True
            before = len(self._heard)
            give_up = time.monotonic() + patience_s
            while self._heard.find(FRIENDLY_PROMPT, before) < 0 and time.monotonic() < give_up:
                # What piled up would fill the input of a chip's own USB, which then misses every Ctrl-C.
                if not self._line.out_waiting:
                    ports.offer(self._line, _CTRL_C)
                self._listen(FRIENDLY_PROMPT, _DURING_BOOT_EVERY_S)
            if self.knock(patience_s if self._heard.find(FRIENDLY_PROMPT, before) >= 0 else _KNOCK_EVERY_S):
                return True
            if not self.sounds_like_micropython:
                break
        return False

    def _listen(self, ending: bytes, seconds: float) -> bytes:
        heard = listen(self._line, ending, seconds)
        self._heard += heard
        return heard
