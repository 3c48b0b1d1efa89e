import json
import re
import subprocess

import pytest

from fishbuzz import game_folders, games
from fishbuzz.build import bundle, compiling, layout, lines, manifest
from fishbuzz.errors import FishbuzzError
from tests.support.flashing import fill_cache
from tests.support.shrinking import AS_A_BOARD


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return fill_cache(tmp_path_factory.mktemp("bundle") / "cache", tmp_path_factory.getbasetemp())


@pytest.fixture(scope="module")
def files(cache):
    return bundle.build(cache)


@pytest.fixture
def build_from(tmp_path, monkeypatch):
    """Builds a firmware of only `start.py`, the notice and a library."""

    def build(start, library=b"fish = 1\n"):
        texts = {
            "fishbuzz_device.start": start,
            "fishbuzz_device.service.notice": b"def run(): pass\n",
            "fast_pixels": library,
        }
        sources = {name: tmp_path / f"{name}.py" for name in texts}
        for name, source in sources.items():
            source.write_bytes(texts[name])
        monkeypatch.setattr(games, "folder_of", lambda name: "")
        monkeypatch.setattr(bundle.sources, "firmware", lambda: sources)
        monkeypatch.setattr(bundle, "_build_table", lambda *_: ({}, "", ""))
        monkeypatch.setattr(compiling, "EXPORTS", {"fishbuzz_device.start": ("run",)})
        return bundle.build(tmp_path / "cache")

    return build


def test_micropython_runs_the_compiled_files(micropython, files, tmp_path):
    others = {path for path in files if not path.endswith((".mpy", ".pack"))}
    art = {layout.PACKED_ART, *map(layout.packed_art, game_folders.folders())}
    assert others == {
        "/boot.py",
        "/main.py",
        "/fishbuzz_loader.py",
        "/fishbuzz/manifest.txt",
        layout.LINE_MAP,
        "/fishbuzz/bmi270.bin",
        "/fishbuzz/games.txt",
        "/fishbuzz/referees.txt",
        *art,
    }
    assert {"neopixel", "adafruit_pixelbuf"} <= set(files[layout.LINE_MAP].decode().split())
    bundle.write(files, tmp_path)
    program = "from shared_rules import version; print(version.__name__, version.RADIO_PROTOCOL > 0)"
    said = subprocess.check_output([micropython, "-c", AS_A_BOARD + program], cwd=tmp_path, text=True)
    assert said.split() == ["shared_rules.version", "True"]


def firmware_rows(files):
    """Of the line map, without the table's program."""
    rows = files[layout.LINE_MAP].decode().splitlines()
    return [row.split() for row in rows if not row.startswith("referees.")]


def test_the_table_s_half_of_the_rules_is_no_part_of_a_handheld(files):
    on_boards = [row[-1] for row in firmware_rows(files)]
    assert "shared_rules.happy_salmon.messages" in on_boards
    assert "shared_rules.happy_salmon.referee" not in on_boards


def test_no_import_of_an_unlisted_module_has_made_the_firmware_keep_its_names(files):
    """That would take 2K of heap. List the module and its attributes in shrink/foreign.py."""
    assert not [path for path in files if path.endswith(".pack") and b"follow_link" in files[path]]


def test_a_game_s_rules_are_in_its_package_and_so_leave_the_heap_with_it(files):
    rows = firmware_rows(files)
    for game in ("happy_salmon", "dead_fish"):
        homes = {row[0].rpartition(".")[0] for row in rows if f".{game}." in row[-1]}
        assert homes == {f"fishbuzz_games.{game}"}


def test_the_notice_needs_none_of_the_files_that_a_broken_flash_leaves_half_new(cache):
    def imports(module):
        return set(re.findall(r"from ([\w.]+) import", texts[module])) & texts.keys() - {module}

    programs = [json.loads(shrunk.read_bytes())[0] for shrunk in cache.glob("*.json")]
    [texts] = [texts for texts in programs if bundle.NOTICE in texts]
    assert imports("fishbuzz_device.start") == {"_start"}
    assert imports(bundle.NOTICE) == set()


def test_only_changed_sources_are_compiled_again(build_from, tmp_path):
    before = build_from(b"def run(): return 1\n")
    compiled = len(list((tmp_path / "cache").glob("*.mpy")))
    after = build_from(b"def run(): return 2\n", library=b"fish = 1\r\n")
    [pack, listed] = [path for path in after if after[path] != before[path]]
    assert b" /_start.mpy " in after[pack] and listed == manifest.PATH
    assert len(list((tmp_path / "cache").glob("*.mpy"))) == compiled + 1


@pytest.mark.parametrize("mistake", [b"def (", b"    return [*run]"])
def test_a_maker_s_syntax_error_names_its_file_and_line(build_from, mistake):
    with pytest.raises(FishbuzzError, match=r"start(\.py)?, line 2"):
        build_from(b"def run():\n" + mistake)


def test_the_line_map_leaves_other_files_lines_as_they_are(files):
    assert lines.source_of(files[layout.LINE_MAP].decode(), "main.py", 12) == ("main.py", 12)
