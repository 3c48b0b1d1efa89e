"""A board that has all of Fishbuzz on it, and so can be examined."""

from dataclasses import dataclass
from typing import Any

from fishbuzz.build import layout, manifest, packs
from fishbuzz.errors import FishbuzzError
from fishbuzz.ports import Port
from fishbuzz.repl.prompt import BoardError
from fishbuzz.repl.survey import Found, Installed
from fishbuzz.repl.workbench import Workbench
from shared_rules.crash_codec import BUILD_LETTERS


@dataclass(frozen=True)
class ExaminedBoard:
    port: Port
    found: Found
    installed: Installed

    @property
    def build(self) -> str:
        """The start of its build's digest, which is the hash of its manifest. Empty if it has none."""
        return self.found.present.digests.get(manifest.PATH, "")[:BUILD_LETTERS]

    def load(self, module: str, class_name: str) -> None:
        """Make one of `fishbuzz_device.service`'s objects on the board, under its module's name."""
        try:
            self.found.remote.run(
                f"import sys\nsys.path[:] = {[packs.MOUNT_POINT, layout.HOME, '.frozen']!r}\n"
                f"from fishbuzz_device.service.{module} import {class_name}\n{module} = {class_name}()"
            )
        except BoardError as error:
            raise BoardError(f"{error}.\nFlash it again:  fishbuzz flash {self.port.path}") from error

    def value(self, expression: str) -> Any:
        return self.found.remote.value(expression)


def admit(port: Port, bench: Workbench) -> ExaminedBoard:
    found = bench.open(port)
    if layout.UNFINISHED in found.present.digests:
        raise FishbuzzError(f"Its last flash was broken off.\nFinish it:  fishbuzz flash {port.path}")
    if found.installed is None:
        raise FishbuzzError(f"Fishbuzz is not on this board.\nFlash it:  fishbuzz flash {port.path}")
    return ExaminedBoard(port, found, found.installed)
