"""Strangers' games, built beside a firmware of a few lines so that the tests are quick."""

import re
import subprocess
import sys
from textwrap import dedent
from types import SimpleNamespace

import pytest

from fishbuzz import game_folders, games, paths
from fishbuzz.build import bundle, compiling, game_list, layout, lines, packs, sources
from fishbuzz.repl import obstacles
from fishbuzz.repl.listing import Listing, digest
from tests.support.shrinking import AS_A_BOARD

FIRMWARE = {
    "fishbuzz_device.start": """
        def run(game):
            return __import__("fishbuzz_games." + game + ".play", None, None, ("Play",)).Play().step()
    """,
    "fishbuzz_device.base": """
        GOLD = 7
        class Activity:
            def __init__(self):
                self.scene, self.unshared_name = "blank", 1
            def step(self):
                return self.advance(self.unshared_name)
    """,
    "fishbuzz_device.service.notice": "def run(): pass",
}
PLAIN = """
    from fishbuzz_device.base import Activity
    class Play(Activity):
        def advance(self, count):
            return self.scene
"""
ORDINARY = """
    from __future__ import annotations
    import random, utime
    import fishbuzz_device.base
    import fishbuzz_device.base as base
    from collections import namedtuple
    from math import *
    from typing import Any
    from fishbuzz_device.base import *
    from . import words
    from .parts.dice import roll
    try:
        import absent
    except ImportError:
        absent = None
    Spot = namedtuple("Spot", "scene size")
    class Square(namedtuple("Square", "side")):
        def area(self):
            return self.side ** 2
    def on_global():
        return "global"
    class Play(Activity):
        def on_tap(self, times: Any = 1):
            return "tap" * times
        def advance(self, count):
            self.score = 3
            try:
                self.nothing
            except AttributeError:
                self.score += 1
            return [
                getattr(self, "on_" + "tap")(**{"times": 2}), globals()["on_" + "global"](),
                Spot(1, 2).scene, Square(3).area(), self.__dict__["score"], type(self).__name__,
                random.randint(5, 5), utime.ticks_diff(3, 1), floor(pi), words.HELLO, roll(), absent,
                GOLD + base.GOLD + fishbuzz_device.base.GOLD,
            ]
    if __name__ == "__main__":
        import pytest
        pytest.main()
"""


def save(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(text).lstrip("\n"))
    return path


@pytest.fixture
def install(tmp_path, monkeypatch):
    firmware = {name: save(tmp_path / f"{name}.py", text) for name, text in FIRMWARE.items()}
    firmware[packs.READER] = paths.FIRMWARE / "lib" / "packs.py"
    folders, installed = {}, {}
    monkeypatch.setattr(sources, "firmware", lambda: firmware)
    monkeypatch.setattr(compiling, "EXPORTS", {"fishbuzz_device.start": ("run",)})
    monkeypatch.setattr(bundle, "_build_table", lambda *_: ({}, "", ""))
    monkeypatch.setattr(game_folders, "_search", lambda *_: (folders, []))
    for module in (games, game_list):
        monkeypatch.setattr(module, "GAMES", installed)
        monkeypatch.setattr(module, "folder_of", lambda name: name)
    monkeypatch.setitem(vars(games), "BROKEN", [])

    def install(name, **files):
        folders[name], installed[name] = tmp_path / name, SimpleNamespace(id=1000 + len(installed))
        for module, text in ({"play": PLAIN, "screens": ""} | files).items():
            save(tmp_path / name / f"{module}.py", text)

    yield install
    for module in [module for module in sys.modules if module.partition(".")[2].split(".")[0] in folders]:
        del sys.modules[module]


@pytest.fixture
def build(tmp_path_factory):
    def build():
        warnings = []
        return bundle.build(tmp_path_factory.getbasetemp() / "games-cache", warnings.append), warnings

    return build


@pytest.fixture
def play(micropython, tmp_path):
    def play(files, game):
        bundle.write(files, tmp_path / "board")
        program = f"{AS_A_BOARD}from fishbuzz_device.start import run; print(run({game!r}))"
        folder = tmp_path / "board"
        done = subprocess.run([micropython, "-c", program], cwd=folder, capture_output=True, text=True)
        return (done.stdout + done.stderr).strip()

    return play


def test_ordinary_micropython_survives_and_the_rest_is_still_shrunk(install, build, play):
    extras = {"words": "HELLO = 'hi'", "parts/dice": "def roll(): return 6", "bot": "import dataclasses"}
    install("odd", play=ORDINARY, **extras)
    install("plain")
    files, warnings = build()
    assert warnings == []
    assert play(files, "odd") == "['taptap', 'global', 1, 9, 4, 'Play', 5, 2, 3, 'hi', 6, None, 21]"
    assert play(files, "plain") == "blank"
    assert not [path for path, content in files.items() if b"unshared_name" in content or b".bot" in content]


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("screens", "\nimport dataclasses\ndef card(): dataclasses.field()", "no module dataclasses"),
        ("screens", "\nfrom . import gone\ndef card(): gone.draw()", "no module fishbuzz_games.bad.gone"),
        ("screens", "def card():\n    eval('1')", "`eval`"),
        ("screens", "def card(cards):\n    return [*cards]", "MicroPython can't compile"),
        ("screens", "from fishbuzz_device.base import SILVER\ndef card(): return SILVER", "has no `SILVER`"),
        ("art", "PICTURES = {\n    'blob': b'123',\n}", "`blob` can't be drawn"),
        ("art", "PICTURES = {}\nPICTURES['blob'] = oval()", "NameError"),
        ("cues", "GLOWS = {\n    'hot': 'red',\n}", "`hot` must be a colour"),
    ],
)
def test_a_game_that_cannot_be_built_is_named_and_left_out(install, build, tmp_path, file, text, cause):
    install("bad", **{file: "#" + text if text.startswith("\n") else text})
    install("plain")
    files, [warning] = build()
    assert f"{tmp_path / 'bad' / file}.py, line 2: " in warning and cause in warning
    assert list(game_list.numbers(files[game_list.PATH].decode())) == ["plain"]
    assert {path.split("/")[3] for path in files if path.startswith(layout.GAMES)} == {"plain"}


def test_a_traceback_leads_to_the_game_s_own_file(install, build, play, tmp_path):
    crash = PLAIN.replace("self.scene", "share(0)") + "    from .sums import share"
    install("crashing", play=crash, sums="\n# Sums.\n\ndef share(count):\n    return 1 // count")
    files, _ = build()
    places = re.findall(r'File "([\w.]+)", line (\d+)', play(files, "crashing"))[-2:]
    assert [lines.in_words(files[layout.LINE_MAP].decode(), file, int(line)) for file, line in places] == [
        f"{tmp_path / 'crashing' / name}, line 4" for name in ("play.py", "sums.py")
    ]


def test_the_files_of_a_game_that_has_gone_are_removed_and_not_taken_for_the_owner_s(install, build):
    install("plain")
    after, _ = build()
    install("gone")
    before = build()[0] | {layout.SETTINGS: b"{}", f"{layout.HOME}/referees_0.mpy": b"since packed"}
    present = Listing({path: digest(content) for path, content in before.items()}, set())
    gone = {path for path in before if "/gone/" in path}
    assert layout.packed_art("gone") in gone and gone <= set(obstacles.stale(present, after))
    assert obstacles.owners_files(present, after) == []
