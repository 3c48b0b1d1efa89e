"""A game that goes wrong in the middle of a party."""

from dataclasses import replace

import pytest

from fishbuzz import games
from fishbuzz.games import loading
from shared_rules.table.options import Option
from tests.support.outside_games import PLAY, REFEREE, write_game
from tests.support.own_games import python

BOT = """from fishbuzz.virtual.bots import Bot

class BOT(Bot):
    def notice(self):
        raise KeyError("bot")
"""
FAULTS = {
    name: f"\n    def {name}(self, *_):\n        raise KeyError({name!r})\n"
    for name in ("set_up", "wake_ms", "view", "public", "save")
}
PARTY = """
import sys
from fishbuzz.hub.storage import Database
from fishbuzz.live import engine
from fishbuzz.live.running_hub import RunningHub

real_ms = 0
engine._real_ms = lambda: real_ms
hub = RunningHub(Database.in_memory(), print)
hub.command({"do": "add_table"})
for table in (1, 1, 2, 2, 2):
    hub.command({"do": "add_bot", "table": table})

def play(game, done):
    global real_ms
    hub.command({"do": "set_game", "table": 1, "game": game})
    while sum(player["present"] for player in hub.state()["tables"][0]["players"]) < 2:
        real_ms += 500
    hub.command({"do": "start", "table": 1, "everyone": True})
    while not done(state := hub.state()) and real_ms < 100_000:
        real_ms += 500
        hub.engine.step()
        hub.guests.player("a phone that looks before the big screen does")
    return state

for game in sys.argv[1:]:
    state = play(game, lambda state: any(game in words for words in state["warnings"]))
    print(state["tables"][0]["phase"], *state["warnings"])
state = play("dead-fish", lambda state: state["tables"][0]["phase"] == "playing")
present = sum(handheld["present"] for handheld in state["handhelds"])
other = hub.engine.hub.venue.tables[2]
print(state["tables"][0]["phase"], present, other.deals > 0, other.stopped, state["warnings"])
"""


def test_it_is_stopped_and_named_while_the_other_table_plays_on(tmp_path):
    for name, fault in FAULTS.items():
        write_game(tmp_path, f"bad_{name}", {"referee.py": REFEREE + fault})
    play = PLAY.replace("pass", "def update(self, *_): self.scene = ('mine',)")
    write_game(tmp_path, "bad_bot", {"bot.py": BOT, "play.py": play})
    names = [*FAULTS, "bot"]
    ran = python("-c", PARTY, *(f"bad_{name}" for name in names), FISHBUZZ_GAMES=str(tmp_path))
    *stops, afterwards = ran.stdout.splitlines() or [ran.stderr]
    assert afterwards == "playing 5 True False []", ran.stderr
    for name, words in zip(names, stops, strict=True):
        place = "bot.py, line 5" if name == "bot" else f"referee.py, line {REFEREE.count(chr(10)) + 3}"
        assert words.startswith("lobby") and f"bad_{name}/{place}: KeyError: '{name}'" in words


WRONG_ANSWERS = {
    "long": ("view", "return bytes(130), None", "view returned 130 bytes"),
    "text": ("view", "return 'hi', None", "view must return (bytes,"),
    "bare": ("view", "return b'abc'", "view must return (bytes,"),
    "wake": ("wake_ms", "return 'soon'", "wake_ms must return whole milliseconds"),
    "set": ("public", "return {'seen': {1}}", "public must give only what JSON can hold"),
    "event": ("view", "self.record(0, 'move', raw=b'P')", "only what JSON can hold, not bytes"),
}


def test_so_is_a_referee_whose_answer_the_hub_cannot_use(tmp_path):
    for name, (method, body, _) in WRONG_ANSWERS.items():
        write_game(
            tmp_path, f"bad_{name}", {"referee.py": f"{REFEREE}\n    def {method}(self, *_): {body}\n"}
        )
    ran = python("-c", PARTY, *(f"bad_{name}" for name in WRONG_ANSWERS), FISHBUZZ_GAMES=str(tmp_path))
    *stops, afterwards = ran.stdout.splitlines() or [ran.stderr]
    assert afterwards == "playing 5 True False []", ran.stderr
    for (name, (*_, cause)), words in zip(WRONG_ANSWERS.items(), stops, strict=True):
        assert f"bad_{name}/referee.py, line {REFEREE.count(chr(10)) + 2}" in words and cause in words


HANDHELDS = """
import sys
from fishbuzz.hub.storage import Database
from fishbuzz.live import engine
from fishbuzz.live.running_hub import RunningHub

real_ms = 0
engine._real_ms = lambda: real_ms
hub = RunningHub(Database.in_memory(), print)
for table, game in enumerate(sys.argv[1:], 1):
    if table > 1:
        hub.command({"do": "add_table"})
    hub.command({"do": "set_game", "table": table, "game": game})
    hub.cast.add("demo", table)
    hub.cast.add("bot", table)
while not all(handheld["present"] for handheld in hub.state()["handhelds"]) or real_ms < 1500:
    real_ms += 500
for table in hub.state()["tables"]:
    hub.command({"do": "start", "table": table["id"], "everyone": True})
while len(warnings := hub.state()["warnings"]) < 3 and real_ms < 20_000:
    real_ms += 500
print(*warnings)
"""


def test_a_name_that_a_handheld_cannot_find_is_told(tmp_path):
    mistakes = {
        "cue": "self.seat.cue('boing')",
        "scene": "self.scene = ('lake',)",
        "art": "self.scene = ('sea',)",
    }
    screens = "def sea(canvas): canvas.picture('whale', 0, 0, 40)"
    for name, line in mistakes.items():
        play = PLAY.replace("pass", f"def update(self, *_): {line}")
        write_game(tmp_path, name, {"play.py": play, "screens.py": screens})
    ran = python("-c", HANDHELDS, *mistakes, FISHBUZZ_GAMES=str(tmp_path))
    for words in ("is called 'boing'", "is called 'whale'", "the scene 'lake' has no function"):
        assert words in ran.stdout, ran.stderr


@pytest.mark.parametrize(
    ("field", "words"),
    [
        ({"options": Option("to", "To", True)}, "options must be a list"),
        ({"options": [Option("to", "To", 5, (5, 10))]}, "a value and its label"),
        ({"options": [Option("to", "To", 7, [(5, "Five")])]}, "to can't be 7"),
        ({"presets": ["short"]}, "presets must be a dict"),
        ({"presets": {"short": {"target": 5}}}, "short sets 'target', which is no option"),
    ],
)
def test_options_of_the_wrong_shape_break_only_their_game(field, words):
    game = next(iter(games.GAMES.values()))
    with pytest.raises(loading.BrokenGameError, match=words):
        loading._check_options(games.folder_of(game.name), replace(game, **field))
