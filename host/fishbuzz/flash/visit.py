"""A handheld joins another kit for a while, and goes home again. Only its settings change."""

import json

from fishbuzz import kit, ports
from fishbuzz.build import layout
from fishbuzz.errors import FishbuzzError, InputError
from fishbuzz.ports import Port
from fishbuzz.repl import slots
from fishbuzz.repl.survey import DONGLE, Found, Installed, settings_file
from fishbuzz.repl.workbench import Workbench


def member(port: Port, found: Found) -> Installed:
    if found.installed is None:
        raise InputError(f"{port.path} belongs to no kit.\nPut Fishbuzz on it:  fishbuzz flash {port.path}")
    return found.installed


def read_member(path: str) -> Installed:
    (port,) = ports.named([path])
    with Workbench() as bench:
        return member(port, bench.open(port))


def join(key: bytes, port: Port, found: Found) -> str:
    """Returns what happened, in words. A handheld that goes on to a third kit still has its first home."""
    installed = member(port, found)
    if installed.key == key:
        return "is in this kit already."
    if installed.home_key == key:
        return go_home(port, found)
    if installed.role == DONGLE:
        raise InputError(
            f"{port.path} is a dongle, and its handhelds would be lost without it.\nName a handheld's port."
        )
    _set_keys(found, key, installed.home_key or installed.key)
    return "has joined the kit. To send it home, on any laptop:  fishbuzz kit home"


def go_home(port: Port, found: Found) -> str:
    home_key = member(port, found).home_key
    if home_key is None:
        return "is at home already."
    _set_keys(found, home_key, None)
    return "is back in its own kit."


def _set_keys(found: Found, key: bytes, home_key: bytes | None) -> None:
    settings = json.loads(settings_file(found.remote, found.present))
    settings.pop("home_key", None)
    content = json.dumps(settings | kit.keys(key, home_key), sort_keys=True).encode()
    # A build that has lost, or never arrived whole, has a copy of the settings too.
    slots.clear(found.remote, [slot for slot in found.present.slots if slot != layout.FALLBACK])
    # A build on trial may yet go back, and must not go back to the other kit as well.
    if layout.FALLBACK in found.present.slots:
        _replace(found, layout.SETTINGS.replace(layout.HOME, layout.FALLBACK), content)
    _replace(found, layout.SETTINGS, content)


def _replace(found: Found, path: str, content: bytes) -> None:
    """By one rename, so that wherever the cable is pulled the board has its home key."""
    draft = f"{path}.draft"
    found.remote.write(draft, content, lambda written: None)
    if found.remote.read(draft) != content:
        raise FishbuzzError(
            "Its settings arrived damaged, so it stays where it was.\nTry again, or use another cable."
        )
    found.remote.run(f"import os\nos.rename({draft!r}, {path!r})")
