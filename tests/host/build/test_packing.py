import pytest

from fishbuzz import game_folders, paths
from fishbuzz.build.art import packing, tables
from fishbuzz.errors import FishbuzzError
from fishbuzz_device.art import packed
from tests.support.stage import PACKED, load


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """Of a game with one glow."""
    monkeypatch.setattr(paths, "cache_dir", lambda: tmp_path)
    glows = {"lamp": 0x102030}
    monkeypatch.setattr(tables, "read", lambda game, table: glows if table == "GLOWS" else {})
    return tmp_path, glows


@pytest.mark.parametrize("game", game_folders.folders())
def test_a_handheld_finds_a_game_s_records_and_the_common_ones_until_the_game_goes(game):
    reader = load("fishbuzz_device.art.packed").Packed()
    reader.use_game(game)
    cues = tables.read(tables.COMMON, "CUES")
    for name, cue in (cues | tables.read(game, "CUES")).items():
        assert reader.read(packed.CUE, name.encode()) == cue
    assert all(reader.read(packed.PICTURE, name.encode()) for name in tables.read(game, "PICTURES"))
    reader.use_game("")
    for name in tables.read(game, "CUES").keys() - cues.keys():
        with pytest.raises(KeyError):
            reader.read(packed.CUE, name.encode())


@pytest.mark.parametrize("name", ["", "fis", "ish", "press"])
def test_part_of_a_name_or_a_cue_s_name_is_no_picture(name):
    with pytest.raises(KeyError):
        PACKED.read(packed.PICTURE, name.encode())


def test_two_records_cannot_share_a_key():
    with pytest.raises(FishbuzzError, match="'match'"):
        packing.pack([(packed.CUE, "match", b"1"), (packed.CUE, "match", b"2")])


def test_a_file_is_packed_again_only_when_its_sources_change(cache, monkeypatch):
    _, glows = cache
    first = packing.packed_file("lamps")
    with monkeypatch.context() as patch:
        patch.setattr(packing, "pack", None)
        assert packing.packed_file("lamps") == first
    glows["lamp"] = 0x405060
    assert packing.packed_file("lamps") == first[:-3] + b"\x40\x50\x60"


def test_a_damaged_or_unwritable_cache_does_no_harm(cache):
    folder, _ = cache
    first = packing.packed_file("lamps")
    [kept] = (folder / "art").iterdir()
    kept.write_bytes(kept.read_bytes()[:-1])
    assert packing.packed_file("lamps") == first
    kept.unlink()
    kept.parent.rmdir()
    kept.parent.touch()
    assert packing.packed_file("lamps") == first
