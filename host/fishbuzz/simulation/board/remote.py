"""Lets MicroPython use objects that live here, such as the stand-in `machine`.

A request is JSON, `[handle, attribute, args, keywords, looks]`, followed by the bytes of its buffers. It
reads the attribute if one is named, and otherwise calls the object. The answer is `[error, result, changes,
levels]`, where `changes` holds the arguments that the call wrote into. What JSON lacks is an object with one
key, its kind.

`levels` has a bit for each pin, so that a program needn't ask. `looks` is how often it used the last ones.
"""

import builtins
import io
import json
from collections.abc import Callable
from types import MethodType
from typing import Any

from fishbuzz.virtual.hardware.pins import Pin


class Exports:
    """The objects that one run of the interpreter holds handles to. The first has handle 0."""

    def __init__(self, first: object) -> None:
        self.readings = 0  # looks at pins, and other calls without arguments
        self._pins: set[Pin] = set()
        self._objects: list[Any] = [first]
        self._handles: dict[int, int] = {}

    def perform(self, text: bytes, buffers: bytes) -> tuple[object, list[object]]:
        """Carry out a request: gives its result and changes, or raises what it raised."""
        handle, attribute, packed_args, packed_keywords, looks = json.loads(text.decode())
        self.readings += looks
        if attribute is not None:
            return getattr(self._objects[handle], attribute), []
        self.readings += not packed_args
        read = io.BytesIO(buffers).read
        keywords = {name: self._unpack(value, read) for name, value in (packed_keywords or {}).items()}
        args = [self._unpack(value, read) for value in packed_args]
        before = [(index, _copy(arg)) for index, arg in enumerate(args) if isinstance(arg, list | bytearray)]
        result = self._objects[handle](*args, **keywords)
        return result, [[index, args[index]] for index, old in before if args[index] != old]

    def answer(self, result: object, changes: list[object]) -> bytes:
        return json.dumps([None, self._pack(result), self._pack(changes), self._levels()]).encode()

    def refusal(self, error: BaseException) -> bytes:
        # MicroPython has none of the subclasses that CPython picks by errno, such as TimeoutError.
        kinds = [OSError] if isinstance(error, OSError) else type(error).__mro__
        name = next(kind.__name__ for kind in kinds if hasattr(builtins, kind.__name__))
        return json.dumps([name, self._pack(list(error.args)), [], self._levels()]).encode()

    def _levels(self) -> int:
        return sum(1 << pin.number for pin in self._pins if pin.value())

    def _pack(self, value: object) -> object:
        if value is None or isinstance(value, int | float | str):
            return value
        if isinstance(value, list):
            return [self._pack(item) for item in value]
        if isinstance(value, tuple):
            return {"tuple": self._pack(list(value))}
        if isinstance(value, dict):
            return {"dict": self._pack(list(value.items()))}
        if isinstance(value, bytes | bytearray | memoryview):
            return {"bytes" if isinstance(value, bytes) else "buffer": value.hex()}
        if id(value) not in self._handles:
            self._handles[id(value)] = len(self._objects)
            self._objects.append(value)
        if isinstance(value, MethodType) and isinstance(pin := value.__self__, Pin) and value == pin.value:
            self._pins.add(pin)
            return {"level": [self._handles[id(value)], pin.number]}
        return {"remote": self._handles[id(value)]}

    def _unpack(self, value: Any, read: Callable[[int], bytes]) -> Any:
        match value:
            case list():
                return [self._unpack(item, read) for item in value]
            case {"buffer": size}:
                return bytearray(read(size))
            case {"bytes": size}:
                return read(size)
            case {"remote": handle}:
                return self._objects[handle]
            case {"tuple": items}:
                return tuple(self._unpack(items, read))
        return value


def _copy(value: object) -> object:
    if isinstance(value, list):
        return [_copy(item) for item in value]
    return bytes(value) if isinstance(value, bytearray) else value
