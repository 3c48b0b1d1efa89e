"""Today's build on the real littlefs of the smallest board."""

import posixpath
import random

import pytest
from littlefs import LittleFS

from fishbuzz import game_folders
from fishbuzz.build import layout, manifest, room
from fishbuzz.update.parcel import Parcel
from fishbuzz.virtual.filesystem import Filesystem
from fishbuzz.virtual.runtime.builtin import IdleClock
from shared_rules import flash_blocks
from shared_rules.update_frames import CHUNK_BYTES
from tests.support.flashing import built_firmware

MARGIN_BLOCKS = 50
# More than each is for the game that `new-game` makes. Its referee adds to a pack.
GAME = {"play.mpy": 1000, "screens.mpy": 1000, "packed.bin": 200}
REFEREE_BYTES = 1500
BOARDS_OWN = {
    layout.SETTINGS: 900,
    f"{layout.HOME}/table": 6000,
    f"{layout.HOME}/record": 80_000,
    "/crashes": 4000,
    "/failed-start.txt": 20_000,
}


@pytest.fixture(scope="module")
def firmware(tmp_path_factory):
    return built_firmware(tmp_path_factory.getbasetemp())


def with_games(firmware, count):
    files, noise = dict(firmware), random.Random(1).randbytes
    for number in range(count):
        files |= {f"{layout.GAMES}/puffer_{number}/{name}": noise(size) for name, size in GAME.items()}
        files[f"{layout.HOME}/_{number}.pack"] += noise(REFEREE_BYTES)
    return manifest.added_to(files)


def at_the_height_of_an_update(files, chunks):
    """The size of each file on a board."""
    sizes = {path: len(content) for path, content in files.items()}
    incoming = layout.SLOTS[0]
    new = {path.replace(layout.HOME, incoming, 1): sizes[path] for path in sizes if f"{layout.HOME}/" in path}
    pages = range(chunks // flash_blocks.CHUNKS_IN_A_BLOCK)
    spool = {f"{incoming}/spool/{page}": flash_blocks.CHUNKS_IN_A_BLOCK * CHUNK_BYTES for page in pages}
    return sizes | BOARDS_OWN | spool | new


def blocks_on_littlefs(sizes):
    """With MicroPython's settings, and its time on each file. Raises an error if they don't fit."""
    real = LittleFS(block_size=4096, block_count=512, read_size=32, prog_size=32, cache_size=128)
    for path, size in sizes.items():
        real.makedirs(posixpath.dirname(path), exist_ok=True)
        with real.open(path, "wb") as file:
            file.write(bytes(size))
        real.setattr(path, 1, bytes(8))
    return real.used_block_count


def test_a_whole_update_with_five_more_games_fits_and_is_counted_as_littlefs_counts_it(firmware):
    files = with_games(firmware, 5)
    parcel, model = Parcel(files), Filesystem(IdleClock())
    sizes = at_the_height_of_an_update(files, parcel.chunks)
    real = blocks_on_littlefs(sizes)
    assert real <= flash_blocks.FEWEST_BLOCKS - MARGIN_BLOCKS
    assert real <= room.blocks_for_an_update(files, parcel.chunks) <= real + 20
    assert not parcel.crowding
    model.files = {path: bytes(size) for path, size in sizes.items()}
    assert real <= flash_blocks.FEWEST_BLOCKS - model.free_blocks <= real + 20


def test_small_files_and_folders_are_counted_in_blocks_too():
    sizes = {f"/pond/{number % 3}/fish-{number}": 100 + number for number in range(120)}
    real = blocks_on_littlefs(sizes)
    assert real <= flash_blocks.of_files(sizes.items()) <= real + 10


def test_too_many_games_are_warned_of_and_the_user_s_largest_are_named(firmware, tmp_path, monkeypatch):
    folders = game_folders.folders() | {f"puffer_{n}": tmp_path / f"puffer-{n}" for n in range(5)}
    monkeypatch.setattr(game_folders, "folders", lambda: folders)
    files = with_games(firmware, 5) | {layout.packed_art("puffer_3"): bytes(400_000)}
    warning = Parcel(files).crowding
    assert "4 MB" in warning and f"The largest: {tmp_path / 'puffer-3'} (417 kB), " in warning
    assert "dead_fish" not in warning
