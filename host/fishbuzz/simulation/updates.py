"""Updates in virtual time. Under CPython a device always runs today's source, but its flash holds a build."""

import posixpath
from collections.abc import Mapping

from fishbuzz.build import layout, manifest
from fishbuzz.simulation.party import SimulatedParty
from fishbuzz.update.parcel import Parcel
from fishbuzz.update.progress import State
from fishbuzz.virtual.device import VirtualDevice

Files = Mapping[str, bytes]


def install(device: VirtualDevice, files: Files) -> None:
    """As if by cable. It says which build it has from its next start."""
    flash = device.flash
    for path, content in (dict.fromkeys(layout.START_FILES, b"") | manifest.added_to(files)).items():
        flash.files[path] = content
        while (path := posixpath.dirname(path)) != "/":
            flash.folders.add(path)


def holds(device: VirtualDevice, files: Files) -> bool:
    """Whether this is the build that it would start, whole."""
    wanted = {f"{layout.HOME}/{path}": content for path, content in manifest.listed(files).items()}
    wanted[manifest.PATH] = manifest.text(files)
    return all(device.flash.files.get(path) == content for path, content in wanted.items())


def start(party: SimulatedParty, files: Files) -> None:
    party.hub.updates.start(Parcel(files), party.room.line, party.now_ms)
    party.room.poll()


def finish(party: SimulatedParty, limit_ms: int = 300_000) -> dict[bytes, State]:
    """How it stands for each handheld, by address, when the update has ended or the time is up."""
    party.wait_until(lambda: not party.hub.updates.running, limit_ms, every_ms=100)
    return {each.address: each.state for each in party.hub.updates.progress()}
