"""Builds the firmware in a process of its own: it takes seconds, and a thread would slow the tables."""

import asyncio
import pickle
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from fishbuzz import game_folders
from fishbuzz.errors import FishbuzzError
from fishbuzz.text import printable
from fishbuzz.update.parcel import Parcel


async def build(cache: Path, warn: Callable[[str], None]) -> Parcel:
    """The same build as `fishbuzz flash` would install. `warn` is told of each game that is left out."""
    try:
        with tempfile.TemporaryDirectory() as folder:
            result = await _run_apart(cache, Path(folder, "result"))
    except OSError as error:
        raise FishbuzzError(
            f"Can't build the firmware: {error.strerror}.\nCheck that the disk has room."
        ) from error
    if isinstance(result, str):
        raise FishbuzzError(result)
    files, warnings = result
    for words in warnings:
        warn(words)
    parcel = await asyncio.to_thread(Parcel, files)
    if parcel.crowding:
        warn(parcel.crowding)
    return parcel


def games_stamp() -> set[tuple[Path, int, int]]:
    """Unequal to an earlier one if a game in the user's own folder has been added, edited or removed."""
    stamp = set()
    with suppress(OSError):  # a folder that can't be read, or a file that has just gone
        for file in game_folders.own_folder().glob("[!._]*/[!.]*.py"):
            if not file.name.startswith("test_"):
                stamp.add((file, (facts := file.stat()).st_size, facts.st_mtime_ns))
    return stamp


async def _run_apart(cache: Path, result: Path) -> tuple[dict[str, bytes], list[str]] | str:
    """The result goes through a file, because a game may print."""
    pipe, nothing = asyncio.subprocess.PIPE, asyncio.subprocess.DEVNULL
    command = (sys.executable, "-P", "-m", __name__, str(cache), str(result))
    process = await asyncio.create_subprocess_exec(*command, stdin=nothing, stdout=nothing, stderr=pipe)
    try:
        _, complaint = await process.communicate()
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    if process.returncode:
        cause = printable(complaint.decode(errors="replace").strip().rpartition("\n")[2]) or "it was stopped"
        return f"Can't build the firmware: {cause}.\nTry again. If it fails again, run:  fishbuzz games"
    built: tuple[dict[str, bytes], list[str]] | str = pickle.loads(result.read_bytes())
    return built


def _main(cache: Path, result: Path) -> None:
    # Imported late, so that the hub's own process holds none of it.
    from fishbuzz.build import bundle
    from fishbuzz.virtual.trial import try_games

    warnings: list[str] = []
    try:
        named = tuple(map(str, try_games()))  # as the command started
        files = bundle.build(cache, warnings.append)
        result.write_bytes(pickle.dumps((files, [each for each in warnings if not each.startswith(named)])))
    except FishbuzzError as error:
        result.write_bytes(pickle.dumps(str(error)))


if __name__ == "__main__":
    _main(*map(Path, sys.argv[1:]))
