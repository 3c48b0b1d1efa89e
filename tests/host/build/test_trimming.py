"""The table that `flash` builds does what its source does on a laptop's interpreter."""

import ast
import json
from unittest.mock import patch

import pytest

from benchmarks.referee_costs import TapedParty
from fishbuzz import boards
from fishbuzz.build import bundle, referees, sources, trimming
from fishbuzz.errors import FishbuzzError
from fishbuzz.games import GAMES
from fishbuzz.simulation.board_party import BoardParty
from fishbuzz_device.table_files import RECORD_FILE, TABLE_FILE
from tests.support.flashing import built_firmware

DONGLE = "bare-esp32"
ONLOOKING = """
class Onlooker(BaseOnlooker):
    def watch(self, event): self.seen = event
class Referee:
    def __init__(self): self.onlooker = Onlooker()
    def forget_events(self): self.onlooker.drain(self.events)
    def public(self): return self.onlooker.seen
"""


def table_set_for(game):
    """As a file, since a tape has no commands."""
    party = BoardParty(1, boards.load(DONGLE))
    party.add_bot()
    party.open_table()
    party.command("set_game", game=game)
    party.wait(7000)
    return {TABLE_FILE: bytes(party.centre.flash.files[TABLE_FILE])}


def lines(data):
    return [json.loads(line) for line in data.splitlines()]


@pytest.mark.parametrize("game", GAMES)
def test_the_built_table_sends_the_same_frames_and_writes_the_same_record(
    micropython, game, tmp_path_factory
):
    party, files, root = TapedParty(1, DONGLE), table_set_for(game), tmp_path_factory.mktemp("board")
    party.centre.flash.files.update(files)
    party.air.weather.loss = 0.1
    people = [party.add_bot() for _ in range(4)]
    party.open_table()
    for phase in ("playing", "over"):
        for person in people:
            person.keen = phase == "playing"
        assert party.wait_until(lambda phase=phase: party.table.phase == phase, 900_000, 200)
    party.wait(1500)

    bundle.write(built_firmware(tmp_path_factory.getbasetemp()) | files, root)
    assert party.replay(root, checked=True)["frames"] == party.sent
    record = lines((root / RECORD_FILE[1:]).read_bytes())
    # The last few events of a game that is over are never filed.
    assert record == party.board_room.record[: len(record)] and record[0]["game"] == game
    assert len(record) > len(party.board_room.record) // 2
    assert lines((root / TABLE_FILE[1:]).read_bytes())[1:] == lines(party.centre.flash.files[TABLE_FILE])[1:]


def trimmed(**texts):
    modules = {name: ast.parse(text) for name, text in texts.items()}
    with patch.multiple(trimming, _MADE_AT_BOOT={}, _SELDOM={}):
        trimming.trim(modules, [["game"]], "entry")
    return " ".join(map(ast.unparse, modules.values()))


def test_only_methods_that_no_running_code_names_are_dropped():
    text = trimmed(
        entry="class Entry:\n def step(self): self.table.first()",
        table="class T:\n def first(s): getattr(s, 'second')\n def second(s): 0\n def dead(s): s.dead()",
        shared="class S:\n def for_games(s): 0",
        game="from shared import S\nx.dead()",
    )
    kept = [name for name in ("step", "first", "second", "dead", "for_games") if f"def {name}" in text]
    assert kept == ["step", "first", "second", "for_games"]


def test_an_onlooker_that_play_looks_at_is_kept():
    assert "seen" not in trimmed(entry="", game=ONLOOKING)
    assert "self.seen = event" in trimmed(
        entry="", game=ONLOOKING + "    def view(s): return s.onlooker.seen"
    )


@pytest.mark.parametrize("marks", ["_MADE_AT_BOOT", "_SELDOM"])
@pytest.mark.parametrize(("kind", "method", "named"), [("Table", "gone", "Table.gone"), ("Gone", "", "Gone")])
def test_a_mark_that_matches_nothing_is_refused(monkeypatch, marks, kind, method, named):
    monkeypatch.setitem(getattr(trimming, marks), kind, method)
    modules = {module: sources.parse(module, path) for module, path in referees.table().items()}
    with pytest.raises(FishbuzzError, match=f"The table has no {named}"):
        trimming.trim(modules, [], referees.TABLE)
