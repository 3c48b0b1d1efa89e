"""Shrinks the sources and compiles them with mpy-cross. Only what the cache lacks is done again."""

import ast
import hashlib
import importlib.metadata
import json
import re
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

import mpy_cross  # type: ignore[import-untyped]

from fishbuzz import disk, game_folders
from fishbuzz.build import lines, packs, viper
from fishbuzz.build.shrink import Surface, libraries, shrink
from fishbuzz.build.shrink.modules import Modules, ShrinkError
from fishbuzz.build.sources import ADAFRUIT, GAME_ENTRIES, SourceError, Sources, parse, reached_from, read
from fishbuzz.errors import FishbuzzError

NOTICE = "fishbuzz_device.service.notice"
# All that can be imported on a board: by main.py, by `fishbuzz doctor` and `record`, and by the benchmarks.
EXPORTS = {
    "fishbuzz_device.start": ("run", "Device"),
    "fishbuzz_device.service.bench": ("Bench",),
    "fishbuzz_device.service.checks": ("Checks",),
    "fishbuzz_device.service.pinger": ("Pinger",),
    "fishbuzz_device.service.recorder": ("Recorder",),
    "shared_rules.version": ("RELEASE", "RADIO_PROTOCOL"),
    "fishbuzz_device.drivers.parts": ("Parts",),
}
# The attributes that those callers read from objects whose classes aren't exported.
OUTSIDE_ATTRIBUTES = ("address", "parts", "percent", "scene", "show")
# The one way into the table's program, which `referees.py` builds, and what the firmware asks of it.
TABLE = "fishbuzz_device.referee.board_table"
TABLES_HOME = "referees."
_OF_THE_TABLE = ("active", "address", "read", "send", "server", "step")
# The firmware only fills and shows a strip, and never reads one back.
_UNUSED_IN_ADAFRUIT = (
    "__enter__ __exit__ __repr__ __len__ __getitem__ __setitem__ _getitem bpp byteorder deinit n write"
)
# Its colours are whole numbers, its brightness never changes, and no board file can ask for a DotStar strip.
_KNOWN_IN_ADAFRUIT = {
    "isinstance(value, int)": True,
    "self._dotstar_mode": False,
    "self.auto_write": False,
    "self._pre_brightness_buffer is not None": False,
    "index < 0": False,
    "index >= self._pixels or index < 0": False,
}


Shrinker = Callable[[Sources, dict[str, Sources], Sources], tuple[dict[str, str], str]]


def compile_all(
    firmware: Sources, games: dict[str, Sources], cache: Path, shrinker: Shrinker | None = None
) -> tuple[dict[str, bytes], str]:
    """The .mpy of each of the board's modules, and the line map. `games` are by folder.

    A program other than the firmware brings its own `shrinker`.
    """
    sources = firmware | {module: file for game in games.values() for module, file in game.items()}
    code = [read(file) for file in sorted(Path(__file__).parent.rglob("[!.]*.py"))]
    texts = {module: read(file) for module, file in sources.items()}
    cached = cache / f"{_digest(texts, code, EXPORTS, OUTSIDE_ATTRIBUTES)}.json"
    try:
        shrunk, line_map = json.loads(cached.read_bytes())
    except (OSError, ValueError):
        try:
            shrunk, line_map = (shrinker or _shrink)(firmware, games, sources)
        except ShrinkError as error:
            raise SourceError(sources[error.module], error.line, error.problem) from error
        disk.save(cached, json.dumps([shrunk, line_map]).encode())

    jobs = {module: (text, "") for module, text in shrunk.items()}
    for way_in in shrunk.keys() & {*EXPORTS, TABLE}:  # all that these lead to is in the packs
        jobs[way_in] = f"__import__({packs.READER!r}); {shrunk[way_in]}", ""
    if viper.MODULE in shrunk:
        jobs |= viper.variants(texts[viper.MODULE].decode())
    compiler = importlib.metadata.version("mpy-cross")
    compiled = {}
    for module, (text, architecture) in jobs.items():
        cached = cache / f"{_digest(compiler, module, text)}.mpy"
        if not cached.is_file():
            disk.save(cached, _compile(module, text, architecture, line_map, sources))
        compiled[module] = cached.read_bytes()
    return compiled, line_map


def unseen(*modules: str) -> Modules:
    """As libraries that have no attributes of their own."""
    return {module: ast.Module([], []) for module in modules}


def _digest(*inputs: object) -> str:
    return hashlib.sha256(repr(inputs).encode()).hexdigest()


def _shrink(firmware: Sources, games: dict[str, Sources], sources: Sources) -> tuple[dict[str, str], str]:
    """The text to compile for each of the board's modules, and the line map."""

    def parsed(modules: Iterable[str]) -> Modules:
        trees = {module: parse(module, sources[module]) for module in modules}
        for module in ADAFRUIT.keys() & trees:
            libraries.trim(trees[module], _UNUSED_IN_ADAFRUIT.split(), _KNOWN_IN_ADAFRUIT)
        return trees

    theirs = [module for module in firmware if module in (*viper.WITH_ITS_LOADER, packs.READER)]
    ours = sorted(sources.keys() - theirs)
    plugins = [f"{game_folders.PACKAGE}.{game}.{entry}" for game in games for entry in GAME_ENTRIES]
    services = [module for module in EXPORTS if module.startswith("fishbuzz_device.service.")]
    surface = Surface(EXPORTS, OUTSIDE_ATTRIBUTES + _OF_THE_TABLE, plugins, list(games.values()), services)
    whole = shrink(parsed(ours), surface, parsed(theirs) | unseen(TABLE))
    of_notice = reached_from(NOTICE, firmware)
    # The notice runs while the other files are half old and half new, so it has its own copy of the drivers.
    notices_own = parsed(module for module in ours if module in of_notice)
    notice = shrink(notices_own, Surface({NOTICE: ("run",)}), parsed(theirs) | unseen(TABLE), all_in=NOTICE)
    kept = {module: libraries.with_short_arguments(tree) for module, tree in parsed(theirs).items()}
    return kept | whole.texts | notice.texts, lines.line_map(whole.starts | notice.starts)


def _compile(module: str, text: str, architecture: str, line_map: str, sources: Sources) -> bytes:
    # Tracebacks name the module rather than its path, which a board would have to keep in its heap too.
    with tempfile.TemporaryDirectory() as folder:
        shrunk, output = Path(folder, "shrunk.py"), Path(folder, "output.mpy")
        shrunk.write_bytes(text.encode())
        flags = ["-s", module, "-o", str(output), *([f"-march={architecture}"] if architecture else [])]
        # Line numbers would take 4K of a refereeing board's heap. A laptop shows the same fault with them.
        flags += ["-O3"] * module.startswith(TABLES_HOME)
        try:
            compiler = mpy_cross.run(*flags, str(shrunk), stderr=subprocess.PIPE)
        except OSError as error:
            raise FishbuzzError(
                f"Can't run mpy-cross: {error.strerror}.\n"
                "Reinstall it:  pip install --force-reinstall mpy-cross"
            ) from error
        _, complaint = compiler.communicate()
        if compiler.returncode:
            said = complaint.decode(errors="replace").strip()
            found = re.search(r"line (\d+)", said)
            origin, line = lines.source_of(line_map, module, int(found[1]) if found else 1)
            cause = said.rpartition("\n")[2]
            raise SourceError(
                sources.get(origin, Path(origin)), line, f"MicroPython can't compile it: {cause}"
            )
        return output.read_bytes()
