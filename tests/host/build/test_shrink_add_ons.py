"""What a stranger's game may do, and the firmware never does. MicroPython runs it as written, and shrunk."""

import re

import pytest

from tests.support.shrinking import shrunk

FIRMWARE = {
    "palette": "BLUE = (2,)",
    "main": "print(__import__('games.cod' + '.play', None, None, True).go())",
}
TABLE = "MOVES = []\ndef move(function):\n    MOVES.append(function)\n    return function"
MADE = "from games.cod.table import MOVES\ndef go(): return [move() for move in MOVES]"
PIKE = "class Pike:\n    def mark(self): self.teeth = 1\n"


def move(name):
    return f"from games.cod.table import move\n@move\ndef {name}(): return '{name}'"


def game(**files):
    sources = {f"games.cod.{name}": text for name, text in files.items()}
    return FIRMWARE | sources, {"plugins": ["games.cod.play"], "add_ons": [list(sources)]}


PROGRAMS = {
    "a module that only registers": (
        game(table=TABLE, hop=move("hop"), play=f"from games.cod import hop\n{MADE}"),
        "['hop']",
    ),
    "a module that registers as it assigns": (
        game(
            table=TABLE,
            hop="from games.cod.table import move\nhop = move(lambda: 'hop')",
            play=f"import games.cod.hop\n{MADE}",
        ),
        "['hop']",
    ),
    "modules that register in the order of their imports": (
        game(
            table=TABLE,
            zig=move("zig"),
            arc=move("arc"),
            both="from games.cod.zig import zig\nfrom games.cod.arc import arc\nCOUNT = 2",
            play=f"from games.cod.both import COUNT\n{MADE}, COUNT",
        ),
        "(['zig', 'arc'], 2)",
    ),
    "an import that follows a call": (
        game(
            pond="deck = None\ndef deal():\n    global deck\n    deck = [1]",
            play="""
                from games.cod import pond
                pond.deal()
                from games.cod.pond import deck
                def go(): return deck
            """,
        ),
        "[1]",
    ),
    "keywords that come from data": (
        game(play="def start(lives): return [lives]\ndef go(): return start(**{'LIVES'.lower(): 3})"),
        "[3]",
    ),
    "a missing attribute that any exception covers": (
        game(
            play=f"""{PIKE}class Eel:\n    slime = 2\nPike().mark()
def go():
    try: return Eel().teeth
    except Exception: return 'none', Eel().slime"""
        ),
        "('none', 2)",
    ),
    "a borrowed method": (
        game(
            play=f"""{PIKE}class Eel:
    def __init__(self):
        self.slime = 2
        Pike.mark(self)
def go(): return Eel().slime, Eel().teeth"""
        ),
        "(2, 1)",
    ),
    "a colour by its name": (
        game(play="import palette\ndef go(): return getattr(palette, 'blue'.upper())"),
        "(2,)",
    ),
    "an imported function by its name": (
        game(
            art="def draw_cod(): return 1",
            play="from games.cod.art import draw_cod\ngo = globals()['draw_' + 'cod']",
        ),
        "1",
    ),
    "getattr by another name": (
        game(play=f"{PIKE}get = getattr\ndef go(): return get(Pike(), 'ma' + 'rk')()"),
        "None",
    ),
    "a built-in that is read and then hidden": (
        game(play="class Pot:\n    sum = sum((1, 2))\ndef go(): return Pot.sum"),
        "3",
    ),
    "what is replaced from outside": (
        game(
            rules="LIVES = 1\ndef limit(): return 2\ndef both(): return LIVES, limit()",
            play="""
                from games.cod import rules
                def go():
                    setattr(rules, "LIVES", 3)
                    rules.limit = lambda: 4
                    return rules.both()
            """,
        ),
        "(3, 4)",
    ),
    "a generator of nothing": (
        game(play="def none():\n    return 0\n    yield\ndef go(): return list(none())"),
        "[]",
    ),
    "the flag of type checkers": (
        game(play="TYPE_CHECKING = False\ndef go(): return not TYPE_CHECKING"),
        "True",
    ),
    "a star that a list limits": (
        game(
            art="__all__ = []\nsize = [2]",
            play="size = [3]\nfrom games.cod.art import *\ndef go(): return size",
        ),
        "[3]",
    ),
    "a method that is called eval, with an empty finally": (
        game(play="class Sum:\n def eval(self):\n  try: return 1\n  finally: ...\ngo = Sum().eval"),
        "1",
    ),
}


@pytest.mark.parametrize(("program", "expected"), PROGRAMS.values(), ids=PROGRAMS)
def test_it_does_the_same_on_a_board(run, program, expected):
    sources, surface = program
    assert run(sources, **surface)[0] == expected


def test_a_game_that_keeps_its_names_still_loads_no_module_for_a_constant():
    sources, surface = game(
        referee="TARGET = 10\nclass Referee: pass",
        play="from games.cod.referee import TARGET\ndef go(): return type(TARGET)",
    )
    assert "games.cod.referee" not in shrunk(sources, **surface).texts


def test_attributes_that_share_a_built_in_s_name_cost_a_game_nothing():
    sources, surface = game(play="class Card: pass\ndef go(): return Card().type, Card.dir")
    assert "Card" not in shrunk(sources, **surface).texts["games.cod.play"]


@pytest.mark.parametrize(
    "play",
    [
        "import time\ndef go(): return hasattr(time, 'ticks_ms')",
        "class Card: pass\nbase = Card\nclass Ace(base):\n    pips = 1\ndef go(): return Ace.pips",
    ],
)
def test_a_game_doesn_t_cost_the_firmware_its_short_names(play):
    sources, surface = game(play=play)
    sources["main"] += "\nclass Cod:\n chin = 1\nclass Eel:\n slime = 2\nprint(Cod.chin, Eel.slime)"
    assert re.search(r"print\(\w+(\._\d+), \w+\1\)", shrunk(sources, **surface).texts["_main"])
