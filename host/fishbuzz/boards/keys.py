"""The kinds of value in a board file, and how a table of them is read."""

import difflib
import json
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from fishbuzz.text import printable

_REQUIRED = object()
_LONGEST_QUOTE = 40
_NOT_CONNECTED = -1  # as Arduino libraries write it
# Spellings that mean the same, so that nobody is sent back to change a letter.
_SYNONYMS = {"color_order": "colour_order"}


@dataclass(frozen=True)
class Key:
    wanted: str  # finishes the sentence "It must be ..."
    read: Callable[[Any], Any]  # the clean value, or None if it won't do
    default: Any = _REQUIRED
    pin_use: str = ""  # "in", "out" or "analog", if the value is a pin


def whole(low: int, high: int, default: Any = _REQUIRED) -> Key:
    return Key(f"a whole number from {low} to {high}", lambda value: _whole(value, low, high), default)


def pin(use: str, default: Any = _REQUIRED) -> Key:
    def read(value: Any) -> int | None:
        # As it is printed on a board: G26, IO26 or GPIO26.
        number = re.sub(r"(?i)^\s*(GPIO|IO|G)[ _]?", "", value) if isinstance(value, str) else value
        return _whole(number, 0, 99)

    return Key("a GPIO number, such as 26", read, default, use)


def choice(*choices: str | int, default: Any = _REQUIRED) -> Key:
    spellings = {_plain(option): option for option in choices}
    wanted = " or ".join(json.dumps(option) for option in choices)
    return Key(wanted, lambda value: spellings.get(_plain(value)), default)


def angle(*choices: int) -> Key:
    """In degrees, 0 unless given. A turn the other way, such as -90, is 270."""
    forwards = choice(*choices, default=0)
    backwards = {str(option - 360): option for option in choices}
    return replace(forwards, read=lambda value: backwards.get(quote(value).strip('" '), forwards.read(value)))


def address(first: int) -> Key:
    """Of an I2C chip, which a jumper can move up by one."""
    second = first + 1
    wanted = f"0x{first:02X} or 0x{second:02X}"
    return Key(wanted, lambda value: _whole(value, first, second), first)


def flag(default: bool) -> Key:
    return Key("true or false", lambda value: value if isinstance(value, bool) else None, default)


def ratio(low: int, high: int, default: float | None) -> Key:
    def read(value: Any) -> float | None:
        value = _number(value)
        return float(value) if type(value) in (int, float) and low <= value <= high else None

    return Key(f"a number from {low} to {high}", read, default)


def text(default: Any = _REQUIRED) -> Key:
    def read(value: Any) -> str | None:
        return printable(value) if isinstance(value, str) else None

    return Key("some words in quotes", read, default)


def usb_id() -> Key:
    def read(value: Any) -> tuple[int, int] | None:
        found = isinstance(value, str) and re.fullmatch(r"([0-9a-fA-F]{4}):([0-9a-fA-F]{4})", value.strip())
        return (int(found[1], 16), int(found[2], 16)) if found else None

    return Key('a vendor and product ID, such as "1a86:55d4"', read)


def several(each: Key) -> Key:
    def read(value: Any) -> list[Any] | None:
        items = [each.read(item) for item in (value if isinstance(value, list) else [value])]
        return None if None in items else items

    return Key(f"a list in square brackets, each item {each.wanted}", read, ())


def tidy(table: Mapping[str, Any], prefix: str, problems: list[str]) -> dict[str, Any]:
    """The table with its keys in their usual spelling."""
    tidied = {}
    for typed, value in table.items():
        name = typed.strip().lower().replace("-", "_")
        name = _SYNONYMS.get(name, name)
        if name in tidied:
            problems.append(f"{prefix}{shorten(name)}: given twice. Remove one.")
        tidied[name] = value
    return tidied


def read_table(table: Mapping[str, Any], keys: Mapping[str, Key], prefix: str, problems: list[str]) -> Any:
    """The table's clean values with the defaults filled in. What is wrong is added to `problems`."""
    missing = [name for name in keys if name not in table]
    for name in table:
        if name not in keys:
            meant = closest(name, missing)
            fix = f"Did you mean {meant}?" if meant else f"The keys here are: {', '.join(keys)}."
            problems.append(f"{prefix}{shorten(name)}: no such key. {fix}")
            missing = [other for other in missing if other != meant]
    values: dict[str, Any] = {}
    for name, key in keys.items():
        if key.pin_use and key.default is None and table.get(name) == _NOT_CONNECTED:
            values[name] = None
        elif name in table:
            values[name] = key.read(table[name])
            if values[name] is None:
                problems.append(f"{prefix}{name}: {quote(table[name])} won't do. It must be {key.wanted}.")
        elif key.default is not _REQUIRED:
            values[name] = key.default
        elif name in missing:
            problems.append(f"{prefix}{name}: missing. It must be {key.wanted}.")
    return values


def closest(typed: str, names: Iterable[str]) -> str | None:
    return next(iter(difflib.get_close_matches(typed, list(names), n=1)), None)


def shorten(typed: str) -> str:
    safe = printable(typed)
    return safe if len(safe) <= _LONGEST_QUOTE else safe[:_LONGEST_QUOTE] + "..."


def quote(value: Any) -> str:
    try:
        return shorten(json.dumps(value, default=str, ensure_ascii=False))
    except ValueError:  # Python refuses to print a number of thousands of digits
        return "that number"


def _number(value: Any) -> Any:
    """A number in quotes is still that number."""
    if isinstance(value, str) and re.fullmatch(
        r"0x[0-9a-fA-F]{1,8}|[0-9]{1,12}(\.[0-9]{1,2})?", value.strip()
    ):
        return int(value, 16) if "x" in value else float(value)
    return value


def _whole(value: Any, low: int, high: int) -> int | None:
    value = _number(value)
    if type(value) in (int, float) and low <= value <= high and value == int(value):
        return int(value)
    return None


def _plain(value: Any) -> str:
    """Without the case and punctuation that vendors can't agree on: ESP32-S3 is esp32s3."""
    return re.sub(r'[-_" ]', "", quote(value).lower())
