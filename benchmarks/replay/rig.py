"""The files that `fishbuzz flash` would install, run by the real interpreter on a recording."""

import json
import struct
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import mpy_cross  # type: ignore[import-untyped]

from benchmarks.figure import BOARD_SLOWDOWN
from benchmarks.replay.inside import events
from benchmarks.replay.recording import Recording
from fishbuzz import boards, kit
from fishbuzz.build import bundle, layout, viper
from fishbuzz.simulation.board.interpreter import find_micropython

# What the player noted, by kind.
Notes = dict[str, list[Any]]

ROOMY_KB = 1024
_TIMING_KB = 384
_WEBASSEMBLY = Path(__file__).with_name("webassembly.mjs")
# By chip: a record in its FIFO, and the counts in a mg.
_RECORDS = {"lis3dh": ("<3h", 1.333)}
_MPU_RECORD = (">3h2x", 2.048)


class Step(NamedTuple):
    event: int  # how many of the recording's events had come by then
    event_kind: int  # of the last of them; 0 for a button's release
    took_us: int
    answer_us: int  # from the step's start until light and sound had started, or 0
    rest_ms: int
    drew: bool
    traffic: bool
    scene: str  # as Python source, if this step changed it


class OutOfMemoryError(RuntimeError):
    """The replay's heap was too small."""


def stick_with_strip() -> boards.Board:
    """Of the boards without PSRAM, the one that loads the most drivers."""
    return boards.load("m5stickc-plus").with_part("lights", pin=32, count=8)


class Rig:
    """One board in either role."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder / "rig"
        self.board = stick_with_strip()
        bundle.write(bundle.build(folder / "cache"), self._folder / "board")
        (self._folder / "inside").mkdir()
        for source in Path(__file__).with_name("inside").glob("*.py"):
            output = self._folder / "inside" / f"{source.stem}.mpy"
            mpy_cross.run("-s", source.name, "-o", str(output), str(source)).wait()

    def use_bytecode(self) -> None:
        """As on a MicroPython that can't load our machine code."""
        for module in viper.variants(""):
            (self._folder / "board" / bundle.path_of(module).lstrip("/")).unlink()

    def play(self, recording: Recording, heap_kb: int) -> Notes | None:
        """None if the heap was too small."""
        try:
            return self._on_desktop(recording, "Garbage", "", heap_kb)
        except OutOfMemoryError:
            return None

    def time_steps(self, recording: Recording, earlier: bytes = b"") -> tuple[list[Step], bytes]:
        """Each step's figures and new scene; and the `earlier` that makes a replay take the same steps."""
        (self._folder / "board" / "earlier").write_bytes(earlier)
        scenes = dict(self._on_desktop(recording, "Stopwatch", str(BOARD_SLOWDOWN), _TIMING_KB)["scene"])
        noted = (self._folder / "board" / "steps").read_bytes()
        rows = struct.iter_unpack(
            f"{events.STEP_FIELDS}i{4 * (events.STEP_SIZE - events.STEP_FIELDS)}x", noted
        )
        return [Step._make((*row, scenes.get(index, ""))) for index, row in enumerate(rows)], noted

    def count_live(self, recording: Recording, every: int = 1) -> tuple[int, str]:
        """On a 32-bit build: the most bytes live after `every` so many steps, and the scene then."""
        program = self._prepare(recording, "/rig/board", "Census", str(every))
        [[live_bytes, scene]] = self._run(["node", _WEBASSEMBLY, self._folder, program], recording)["live"]
        return live_bytes, scene

    def _on_desktop(self, recording: Recording, player: str, arguments: str, heap_kb: int) -> Notes:
        program = self._prepare(recording, str(self._folder / "board"), player, arguments)
        return self._run([find_micropython()[0], "-X", f"heapsize={heap_kb}K", "-c", program], recording)

    def _prepare(self, recording: Recording, root: str, player: str, arguments: str) -> str:
        """Put the recording on the board, and return the program that plays it."""
        parts = self.board.parts
        record, counts = _RECORDS.get(parts.get("accelerometer", {}).get("chip"), _MPU_RECORD)
        samples = ([max(min(round(mg * counts), 32767), -32768) for mg in one] for one in recording.samples)
        files = {
            layout.SETTINGS: json.dumps(kit.settings(self.board, recording.role, recording.key)).encode(),
            "/recording": bytes(recording.data),
            "/motion": b"".join(struct.pack(record, *sample) for sample in samples),
        }
        for path in layout.REFEREEING:
            (self._folder / "board" / path.lstrip("/")).unlink(missing_ok=True)
        bundle.write(files | recording.files, self._folder / "board")
        pins = tuple(button["pin"] for button in parts.get("buttons", ()))
        board = (
            root,
            recording.address.hex(),
            pins,
            self.board.processor.max_mhz * 1_000_000,
            struct.calcsize(record),
        )
        return f"from inside.{player.lower()} import {player}; steps = {player}{board!r}.run({arguments})"

    def _run(self, command: Sequence[str | Path], recording: Recording) -> Notes:
        # To a file, as a pipe would wake this program in the middle of a timed replay.
        with tempfile.TemporaryFile("w+") as output:
            done = subprocess.run(command, cwd=self._folder, stdout=output, stderr=subprocess.PIPE, text=True)
            output.seek(0)
            printed = output.read()
        if done.returncode:
            said = printed[-2000:] + done.stderr[-2000:]
            # `import` takes a MemoryError in a file system's `stat` for a missing file.
            is_full = "MemoryError" in said or "no module named" in said
            raise (OutOfMemoryError if is_full else RuntimeError)(f"the replay failed:\n{said}")
        notes: Notes = defaultdict(list)
        for kind, *fields in map(json.loads, printed.splitlines()):
            notes[kind].append(fields)
        in_step = recording.role != "handheld" or all(scene == ["result"] for scene in notes["game"])
        if not (notes["sent"] and in_step):
            raise RuntimeError("the replay lost step with its recording: a game ended without its result")
        return notes
