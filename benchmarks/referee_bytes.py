"""The most that a refereeing board holds at once on a 32-bit build. Without PSRAM it restarts for each game.

What reaches such a board in a simulated party is replayed into the files that `flash` installs. Its random
numbers are all zero both times, so it makes the same sessions and deals the same cards.
"""

import json
from functools import cache
from typing import Any

from benchmarks import live_bytes
from benchmarks.replay.inside import events
from benchmarks.replay.recording import Recording, record_device
from benchmarks.replay.rig import Notes, Rig
from fishbuzz import boards
from fishbuzz.build import layout
from fishbuzz.games import GAMES
from fishbuzz.simulation.board_party import BoardParty
from fishbuzz.virtual.bots.person import Person
from fishbuzz.virtual.room import stick
from fishbuzz_device.table_files import TABLE_FILE
from shared_rules.colours import COLOURS
from shared_rules.table import presets

# An S3 that plays too has a heap of 184,000 bytes. This leaves it as much to work in as a plain ESP32 has.
S3_LIMIT = 160_000
# So many counts are spread over a party. What the table holds, it holds for seconds.
_COUNTS = 300
_STEPS_AN_EVENT, _STEPS_AN_EVENT_IN_PLAY = 5, 60
_SETTLING_MS = 7000  # longer than a board waits to save
_PATIENCE_MS = 3_600_000
_MENU_HOLD_MS = 2200
_PRESS_MS = 700
_LONG_NAME = "{}WMWMWMWMWMWMWMWMWMW"
# WebAssembly's heap has no end, which the firmware would take for PSRAM.
_WITHOUT_PSRAM = """
import gc
class Gc:
    collect, threshold, mem_alloc, mem_free = gc.collect, gc.threshold, gc.mem_alloc, int
sys.modules["gc"] = Gc
"""
_THEN_ITS_TABLE = f"""
def then(steps):
    yield from steps
    print('["table",', open("{TABLE_FILE}").readlines()[1].strip(), "]")
steps = then(steps)
"""


class RefereeRig(Rig):
    """A board without PSRAM, and what it has stored by the end."""

    stored: Any = None

    def _prepare(self, *given: Any) -> str:
        return _WITHOUT_PSRAM + super()._prepare(*given) + _THEN_ITS_TABLE

    def _run(self, *given: Any) -> Notes:
        notes = super()._run(*given)
        [[self.stored]] = notes["table"]
        return notes


def count(rig: RefereeRig, name: str, game: str) -> int:
    """Of the board that `live_bytes.board_called` gives."""
    rig.board = live_bytes.board_called(name)
    recording, stored = _party(game, rig.board.can_play_and_referee)
    steps = recording.count * (_STEPS_AN_EVENT_IN_PLAY if rig.board.can_play_and_referee else _STEPS_AN_EVENT)
    most = rig.count_live(recording, steps // _COUNTS + 1)[0]
    if rig.stored["table"] != stored["table"] or rig.stored["players"] != stored["players"]:
        raise RuntimeError(f"the replay lost step with its party:\n{rig.stored}\n{stored}")
    return most + live_bytes.BOARD_ONLY_BYTES


@cache
def _party(name: str, plays: bool) -> tuple[Recording, Any]:
    """From a reset in mid-game, with eight handhelds: the menu, the rest of the game, and the menu again.

    Also gives what the board has stored by the end.
    """
    party = BoardParty(1, boards.load("atoms3" if plays else "bare-esp32"))
    # Where players touch, the referee also holds their knocks.
    feeling = stick("accelerometer") if any(option.key == "touch" for option in GAMES[name].options) else None
    players = [party.add_bot(feeling) for _ in range(GAMES[name].max_players)]
    for person in players:
        person.prefers_motion = bool(feeling)
    party.open_table()
    party.command("set_game", game=name)
    # A game's first mode is its shortest, which must do where every step draws too.
    for option in GAMES[name].options:
        if option.key == presets.MODE and not plays:
            party.table.set_options({option.key: option.choices[1][0]})
    party.wait(_SETTLING_MS)
    party.command("start", everyone=True)
    _wait_for(party, "playing")
    waiting = [party.add_bot() for _ in range(len(COLOURS) - len(players))]
    party.wait(_SETTLING_MS)
    # Nobody can name a player on a board, so this is more than it will ever hold.
    for place, person in enumerate(party.room.people.values()):
        party.command("rename", player=person.device.id, name=_LONG_NAME.format(place))
    party.wait(_SETTLING_MS)

    referee, reset_ms = party.centre, party.now_ms
    files = {
        path: bytes(referee.flash.files[path]) for path in layout.REFEREEING if path in referee.flash.files
    }
    referee.reboot()
    recording = record_device(party, referee, "handheld")
    recording.files, add = files, recording.add
    recording.add = lambda _, *event: add(party.now_ms - reset_ms, *event)  # type: ignore[method-assign]
    party.wait(_SETTLING_MS)
    _choose(party, players[-1], "Go on")
    _wait_for(party, "playing")
    party.wait(_PRESS_MS)
    _choose(party, players[-1], "Stop", "No", "Back")
    for person in waiting[:1]:  # who keeps the menu open for the rest of the game
        _choose(party, person)
        while party.table.phase == "playing":
            party.wait(person.say_next() + _MENU_HOLD_MS)
    _wait_for(party, "over")
    for person in party.room.people.values():
        person.keen = False
    party.wait(_SETTLING_MS)
    _choose(party, players[-1], "Help me", "Most", "Game")
    party.wait(_SETTLING_MS)
    recording.add(party.now_ms, events.END)
    return recording, json.loads(referee.flash.files[TABLE_FILE].splitlines()[1])


def _wait_for(party: BoardParty, phase: str) -> None:
    if not party.wait_until(lambda: party.table.phase == phase, _PATIENCE_MS):
        raise RuntimeError(f"the recorded party never reached the phase {phase}")


def _choose(party: BoardParty, person: Person, *titles: str) -> None:
    device, look = person.device, person.device.on_scene
    person.leave()
    device.on_scene = lambda: None
    for _ in range(2 if device.app.playing else 1):
        for down, wait_ms in ((True, _MENU_HOLD_MS), (False, _PRESS_MS)):
            device.set_button(1, down)
            party.wait(wait_ms)
    for title in titles:
        for _ in range(device.scene[5]):
            if device.scene[2] != title:
                person.say_next()
                party.wait(_PRESS_MS)
        person.say_yes()
        party.wait(_PRESS_MS)
    device.on_scene = look
    look()
