"""Calls on objects that live in the supervisor. `remote.py` is the other end, and describes the format."""

import builtins
import json
import struct
import sys
import time

# MicroPython searches all of a module's globals before it tries the built-in names, which is slow.
from builtins import bytearray, bytes, callable, dict, isinstance, len, list, memoryview  # noqa: UP029

# A loop that made no call would never see a pin change.
_MOST_LOOKS = 16
_SMALL_BYTES = 128
_PLAIN = (int, type(None), bool, float, str)
_pipe = open(int(sys.argv[1]), "r+b")  # noqa: SIM115 (open for as long as the interpreter lives)
_number = _levels = _looks = _answered_ticks = 0
levels_kept_us = 1000
before_call = None
# A Ctrl-C from within the board. It is raised between calls, which it would otherwise tear.
interrupted = False
in_a_call = False


class Proxy:
    """A module, class, object or method of the supervisor's."""

    def __init__(self, handle: int) -> None:
        self._handle = handle

    def __getattr__(self, name: str) -> object:
        value = _ask(self._handle, name, (), None)
        if isinstance(value, Proxy):
            setattr(self, name, value)  # so a method is looked up only once
        return value

    def __call__(self, *args: object, **keywords: object) -> object:
        return _ask(self._handle, None, args, keywords)


class _Level(Proxy):
    """A pin's method `value`. Most calls would be looks at the buttons, so each answer brings the levels."""

    def __init__(self, handle: int, pin: int) -> None:
        self._handle, self._pin = handle, pin

    def __call__(self, *level: object) -> object:
        global _looks
        if level or _looks >= _MOST_LOOKS or time.ticks_us() - _answered_ticks > levels_kept_us:
            return _ask(self._handle, None, level, None)
        _looks += 1
        return _levels >> self._pin & 1


supervisor = Proxy(0)
supervisor.answered_us = 0  # its clock, at its latest answer


def _ask(handle: int, attribute: "str | None", args: tuple, keywords: "dict | None") -> object:
    global interrupted, in_a_call
    if interrupted:
        interrupted = False
        raise KeyboardInterrupt
    in_a_call = True
    try:
        return _exchange(handle, attribute, args, keywords)
    finally:
        in_a_call = False


def _exchange(handle: int, attribute: "str | None", args: tuple, keywords: "dict | None") -> object:
    global _number, _levels, _looks, _answered_ticks
    if before_call:
        before_call()
    _number += 1
    buffers = []
    if keywords:
        keywords = {name: _pack(value, buffers) for name, value in keywords.items()}
    packed = [_pack(value, buffers) for value in args]
    text = json.dumps((handle, attribute, packed, keywords, _looks)).encode()
    size = sum(map(len, buffers)) if buffers else 0
    request = struct.pack("<III", _number, len(text), size) + text
    # Each write may wake the supervisor, but a copy of a large buffer would burden the heap.
    while buffers and size < _SMALL_BYTES:
        request += buffers.pop(0)
    _pipe.write(request)
    for buffer in buffers:
        _pipe.write(buffer)

    number = 0
    while number != _number:  # Ctrl-C may have left an earlier answer unread
        header = _pipe.read(16)
        if not header:
            raise SystemExit
        number, size, supervisor.answered_us = struct.unpack("<IIQ", header)
        text = _pipe.read(size)
    error, result, changes, _levels = json.loads(text)
    _looks, _answered_ticks = 0, time.ticks_us()
    for index, value in changes:
        _overwrite(args[index], _unpack(value))
    if error:
        raise getattr(builtins, error)(*_unpack(result))
    return _unpack(result)


def _pack(value: object, buffers: list) -> object:
    if isinstance(value, _PLAIN):
        return value
    if isinstance(value, Proxy):
        return {"remote": value._handle}
    if isinstance(value, list):
        return [_pack(item, buffers) for item in value]
    if isinstance(value, tuple):
        return {"tuple": [_pack(item, buffers) for item in value]}
    if callable(value):
        raise NotImplementedError("a virtual board has no callbacks")
    if not isinstance(value, (bytes, bytearray)):
        value = memoryview(value)
        if value.itemsize != 1:
            value = bytearray(value)
    buffers.append(value)
    return {"bytes" if isinstance(value, bytes) else "buffer": len(value)}


def _unpack(value: object) -> object:
    if isinstance(value, list):
        return [_unpack(item) for item in value]
    if not isinstance(value, dict):
        return value
    kind, content = value.popitem()
    if kind == "remote":
        return Proxy(content)
    if kind == "level":
        return _Level(*content)
    if kind == "tuple":
        return tuple(_unpack(content))
    if kind == "dict":
        return dict(_unpack(content))
    return (bytes if kind == "bytes" else bytearray).fromhex(content)


def _overwrite(target: object, value: object) -> None:
    """Give an argument the contents that the call left in its copy."""
    if not isinstance(target, list):
        target[:] = value
        return
    for index, item in enumerate(value):
        if isinstance(target[index], bytearray) and isinstance(item, bytearray):
            target[index][:] = item
        else:
            target[index] = item
