"""One crash, as a board has told of it. Nothing that a board says is taken on trust."""

import re
from dataclasses import dataclass
from enum import StrEnum, auto

from fishbuzz import game_folders, paths
from fishbuzz.text import printable
from shared_rules import crash_codec

_ID = re.compile(r"[0-9a-f]{1,32}")
_MODULE = re.compile(r"\w+(\.\w+)+")
_LONGEST_MODULE = 100
_LARGEST_NUMBER = 1 << 30
_FOLDERS = {
    "fishbuzz_device": "firmware/fishbuzz_device",
    "shared_rules": "shared_rules",
    game_folders.PACKAGE: "games",
}


class Kind(StrEnum):
    EXCEPTION = auto()
    HANG = auto()
    NO_HUB = auto()  # a build on trial didn't reach the hub
    OLD_MICROPYTHON = auto()


# A board sends only text. These causes are the firmware's, the loader's and MicroPython's own, in full.
_FIXED_CAUSES = {
    Kind.HANG: re.escape(crash_codec.HUNG),
    Kind.NO_HUB: r"TimeoutError: It had not reached the hub after \d+ s"
    r"|RuntimeError: It (ended|started \d+ times) without reaching the hub"
    r"|RuntimeError: Asked to referee before it had reached the hub",
    Kind.OLD_MICROPYTHON: r"ValueError: incompatible \.mpy (file|arch)",
}


@dataclass(frozen=True)
class Crash:
    """The fields are in the order of `crash_codec`'s list."""

    id: str
    build: str
    times: int
    at_start: bool
    cause: str
    places: tuple[tuple[str, int], ...]

    @property
    def kind(self) -> Kind:
        fitting = (kind for kind, pattern in _FIXED_CAUSES.items() if re.fullmatch(pattern, self.cause))
        return next(fitting, Kind.EXCEPTION)

    @property
    def trail(self) -> list[str]:
        """Where it happened, and then the calls that led there."""
        return [_in_words(module, line) for module, line in reversed(self.places)]

    @property
    def circumstances(self) -> str:
        build = f"build {self.build or 'unknown'}"
        return f"{'at the start of' if self.at_start else 'in'} {build}" + (
            f", {self.times} times" if self.times > 1 else ""
        )

    def __str__(self) -> str:
        return f"{self.cause} ({self.circumstances}){': ' * bool(self.places)}{'; from '.join(self.trail)}"


def understood(listed: object) -> Crash | None:
    """None for anything but a crash. A later build may add items."""
    match listed:
        case [str(crash_id), str(build), int(times), bool(at_start), str(cause), list(places), *_] if (
            _ID.fullmatch(crash_id) and 0 < times < _LARGEST_NUMBER
        ):
            known = tuple(filter(None, map(_place, places[-crash_codec.MOST_PLACES :])))
            build = printable(build[: crash_codec.BUILD_LETTERS])
            cause = printable(cause[: crash_codec.CAUSE_LETTERS]).removesuffix(":")
            return Crash(crash_id, build, times, at_start, cause or "No cause was kept", known)
    return None


def _place(listed: object) -> tuple[str, int] | None:
    match listed:
        case [str(module), int(line)] if 0 <= line < _LARGEST_NUMBER:
            return printable(module[:_LONGEST_MODULE]), line
    return None


def _in_words(module: str, line: int) -> str:
    if not line:
        return f"{module} (no line: a refereeing board's table has none)"
    package, *rest = module.split(".")
    if package in _FOLDERS and _MODULE.fullmatch(module):
        file = "/".join([_FOLDERS[package], *rest])
        is_package = file.startswith("firmware/") and (paths.FIRMWARE.parent / file).is_dir()
        module = file + ("/__init__.py" if is_package else ".py")
    return f"{module}, line {line}"
