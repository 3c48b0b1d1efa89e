"""The memory limit. It counts bytes on a 32-bit build, so it doesn't depend on how busy the machine is."""

import pytest

from benchmarks import live_bytes
from benchmarks.replay.rig import Rig
from fishbuzz import boards
from tests.support.flashing import fill_cache


@pytest.fixture(scope="module")
def rig(node, tmp_path_factory):
    folder = tmp_path_factory.mktemp("rig")
    fill_cache(folder / "cache", tmp_path_factory.getbasetemp())
    return Rig(folder)


@pytest.mark.parametrize(("board", "role"), live_bytes.cases())
def test_a_board_without_psram_stays_within_its_heap(rig, board, role):
    most, scene = live_bytes.count(rig, board, role)
    # Less would mean that the replay had stopped loading the firmware.
    assert live_bytes.LIMIT // 2 < most <= live_bytes.LIMIT, scene


def test_every_handheld_without_psram_is_counted():
    counted = {name.split()[0] for name, _ in live_bytes.cases()}
    others = {board.name for board in boards.builtin()} - counted
    assert others == {"bare-esp32", "m5stickc-plus2", "m5sticks3"}
