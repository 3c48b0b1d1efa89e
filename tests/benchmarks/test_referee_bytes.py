"""The memory limit of a board that referees, on a 32-bit build."""

import pytest

from benchmarks import live_bytes, referee_bytes
from fishbuzz.games import GAMES
from tests.support.flashing import fill_cache


@pytest.fixture(scope="module")
def referee_rig(node, tmp_path_factory):
    folder = tmp_path_factory.mktemp("rig")
    fill_cache(folder / "cache", tmp_path_factory.getbasetemp())
    return referee_bytes.RefereeRig(folder)


@pytest.mark.parametrize("game", GAMES)
def test_the_fullest_plain_esp32_referees_a_full_table_within_its_heap(referee_rig, game):
    most = referee_bytes.count(referee_rig, "m5stickc-plus with a strip", game)
    assert live_bytes.LIMIT * 0.8 < most <= live_bytes.LIMIT


def test_an_s3_without_psram_plays_and_referees_the_largest_game_within_its_heap(referee_rig):
    most = referee_bytes.count(referee_rig, "atoms3", "dead-fish")
    assert live_bytes.LIMIT < most <= referee_bytes.S3_LIMIT
