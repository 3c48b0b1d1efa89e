"""The files that every board gets: the firmware, and each installed game that can be built."""

from collections.abc import Callable, Iterable
from pathlib import Path

from fishbuzz import disk, game_folders, games, paths
from fishbuzz.build import bosch, game_list, layout, manifest, packs, referee_list, referees, sources
from fishbuzz.build.art import packing
from fishbuzz.build.compiling import NOTICE as NOTICE
from fishbuzz.build.compiling import Shrinker, compile_all
from fishbuzz.build.sources import SourceError, Sources
from fishbuzz.build.sources import package_folder as package_folder
from fishbuzz.errors import FishbuzzError
from fishbuzz.game_folders import Broken
from fishbuzz.games.loading import BrokenGameError

Files = dict[str, bytes]  # by their path on the board
Warn = Callable[[str], object]


def build(cache: Path, warn: Warn = lambda message: None) -> Files:
    """Everything but the board's settings. Compiles only what the folder `cache` lacks.

    `warn` is told of each game that is left out, and why.
    """
    firmware = sources.firmware()
    left_out = list(games.BROKEN)
    code: dict[str, Sources] = {}
    art = {}
    for game in filter(None, map(games.folder_of, games.GAMES)):
        try:
            art[game], code[game] = packing.packed_file(game), sources.of_game(game, firmware)
        except BrokenGameError as error:
            left_out.append(error.broken)
        except SourceError as error:
            left_out.append(Broken(game, error.file, error.line, error.cause))
    compiled, line_map = _compile_what_can_be(firmware, code, left_out, cache)
    for broken in left_out:
        warn(f"{broken}\nIt is left out of the firmware.")

    compiled_table, table_lines, refereed = _build_table(list(code), cache, warn)
    compiled |= compiled_table

    # As source: MicroPython starts no other kind, and any version of it can read them.
    files = {name: sources.read(paths.FIRMWARE / name.lstrip("/")) for name in layout.START_FILES}
    files |= bosch.files()
    files[layout.PACKED_ART] = packing.packed_file()
    files |= {layout.packed_art(game): art[game] for game in code}
    files[game_list.PATH] = game_list.text(without=game_folders.folders().keys() - code).encode()
    files[referee_list.PATH] = refereed.encode()
    files |= packs.packed({path_of(module, compiled): content for module, content in compiled.items()})
    return manifest.added_to(files | {layout.LINE_MAP: (line_map + table_lines).encode()})


def path_of(module: str, others: Iterable[str] = ()) -> str:
    is_package = any(other.startswith(f"{module}.") for other in others)
    return f"{layout.HOME}/{module.replace('.', '/')}{'/__init__' * is_package}.mpy"


def write(files: Files, folder: Path) -> None:
    """Lay files out in a folder as they would be on a board."""
    for name, content in files.items():
        disk.save(folder / name.lstrip("/"), content)


def _build_table(folders: list[str], cache: Path, warn: Warn) -> tuple[dict[str, bytes], str, str]:
    """The modules of the table's program, their lines of the map, and its list of games."""
    table = referees.table()
    left_out: list[Broken] = []
    code: dict[str, Sources] = {}
    for game in games.GAMES.values():
        if (folder := games.folder_of(game.name)) in folders:
            try:
                code[folder] = referees.of_game(game, table, cache)
            except SourceError as error:
                left_out.append(Broken(folder, error.file, error.line, error.cause))
    compiled, line_map = _compile_what_can_be(table, code, left_out, cache, referees.shrunk)
    for broken in left_out:
        warn(f"The game {broken.folder} needs a laptop: no board can referee it.\n{broken.why}")
    return compiled, line_map, referee_list.text(without=game_folders.folders().keys() - code)


def _compile_what_can_be(
    firmware: Sources,
    code: dict[str, Sources],
    left_out: list[Broken],
    cache: Path,
    shrinker: Shrinker | None = None,
) -> tuple[dict[str, bytes], str]:
    """Moves each game that stops the build from `code` to `left_out`."""
    while True:
        try:
            return compile_all(firmware, code, cache, shrinker)
        except Exception as error:
            broken = _culprit(error, firmware, code, cache, shrinker)
            if not broken:
                raise
            left_out.append(broken)
            del code[broken.folder]


def _culprit(
    error: Exception, firmware: Sources, code: dict[str, Sources], cache: Path, shrinker: Shrinker | None
) -> Broken | None:
    if isinstance(error, SourceError):
        for game, files in code.items():
            if error.file in files.values():
                return Broken(game, error.file, error.line, error.cause)
    elif isinstance(error, FishbuzzError):  # such as a full disk
        return None
    # The fault isn't in a game's file, but one may have brought it about: try the firmware, then each game.
    compile_all(firmware, {}, cache, shrinker)
    for game, files in code.items():
        try:
            compile_all(firmware, {game: files}, cache, shrinker)
        except Exception as alone:
            return Broken(game, game_folders.folders()[game], None, f"Its code can't be shrunk: {alone}")
    return None
