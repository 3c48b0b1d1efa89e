"""Whether a build fits a board's flash, and what to take out if it doesn't."""

from collections.abc import Mapping

from fishbuzz import game_folders, paths
from fishbuzz.build import layout
from shared_rules import flash_blocks

# For what is no part of a build: the start files, the settings, crashes, and a referee's table and record.
BOARDS_OWN_BLOCKS = 40
_MOST_NAMED = 3


def blocks_for_an_update(files: Mapping[str, bytes], chunks: int) -> int:
    """The most that a board holds while it takes this build whole, in place of another as large."""
    return 2 * _blocks_in(f"{layout.HOME}/", files) + flash_blocks.of_spool(chunks) + BOARDS_OWN_BLOCKS


def crowding(files: Mapping[str, bytes], chunks: int) -> str:
    """A warning if the smallest board can't take this build over the air. Otherwise empty."""
    lacking = blocks_for_an_update(files, chunks) - flash_blocks.FEWEST_BLOCKS
    if lacking <= 0:
        return ""
    return (
        "With these games, a board with 4 MB of flash may have no room for updates over the air: "
        f"it would need {in_kb(lacking)} more, and holds each game two or three times meanwhile.\n"
        f"{advice(files)}"
    ).strip()


def advice(files: Mapping[str, bytes]) -> str:
    """Names the largest of the games that the user has added. Empty if there are none."""
    sizes = {
        folder: _blocks_in(f"{layout.GAMES}/{game}/", files)
        for game, folder in game_folders.folders().items()
        if folder.parent != paths.GAMES and layout.packed_art(game) in files
    }
    largest = sorted(sizes, key=sizes.__getitem__, reverse=True)[:_MOST_NAMED]
    named = ", ".join(f"{folder} ({in_kb(sizes[folder])})" for folder in largest)
    return named and f"To make room, move a game away. The largest: {named}."


def in_kb(blocks: int) -> str:
    return f"{blocks * flash_blocks.BLOCK_BYTES // 1000:,} kB"


def _blocks_in(folder: str, files: Mapping[str, bytes]) -> int:
    inside = (path for path in files if path.startswith(folder))
    return flash_blocks.of_files((path.removeprefix(folder), len(files[path])) for path in inside)
