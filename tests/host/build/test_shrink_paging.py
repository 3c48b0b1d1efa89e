"""What is marked `seldom` stays in flash, and what only passing files use leaves with them."""

import re

import pytest

from fishbuzz.errors import FishbuzzError
from tests.support.shrinking import shrunk

LOADING = {"fishbuzz_device.loading": "def seldom(function): return function"}
POND = """
    from fishbuzz_device.loading import seldom
    WHY = "the pond has dried up"
    def twice(depth):
        return 2 * depth
    class Fish:
        def __init__(self):
            self.depth = 1
        @seldom
        def dive(self, by=1):
            self.depth += twice(by) + 1000
            return self.rest()
        @seldom
        def rest(self):
            return Fry().why(), self.depth
    class Egg:
        def why(self):
            return WHY
    class Fry(Egg):
        age = 0
    class Eel:
        def rest(self):
            return "never"
    @seldom
    def count(*fish):
        yield len(fish)
"""
MAIN = """
    import sys
    from pond import Eel, Fish, count, twice
    fish, before = Fish(), len(sys.modules)
    print(fish.dive(), fish.dive(*[2]), Fish.rest(fish)[1], [each.rest() for each in (Eel(), fish)][0])
    print(list(count(1, 2)), list(map(list, map(count, "a"))), twice(fish.depth), len(sys.modules) - before)
"""


def test_a_seldom_function_works_however_it_is_reached_and_leaves_no_module_behind(run):
    said, _ = run(LOADING | {"pond": POND, "main": MAIN})
    assert said.splitlines() == [
        "('the pond has dried up', 1003) ('the pond has dried up', 2007) 2007 never",
        "[2] [[1]] 4014 0",
    ]


def test_its_code_and_what_only_it_uses_are_in_no_file_that_stays():
    texts = shrunk(LOADING | {"pond": POND, "main": MAIN}).texts
    staying = "".join(text for file, text in texts.items() if not re.fullmatch(r"_\d+", file))
    assert "2 *" in staying
    assert not any(part in staying for part in ("1000", "dried up", "yield"))


@pytest.mark.parametrize(
    "function",
    [
        "def dive(): global depth; depth = 1",
        "def dive(by=[]): pass",
        "def dive(by=1): pass\ndive(by=2)",
        "@staticmethod\ndef dive(): pass",
    ],
)
def test_one_that_would_mean_something_else_in_another_file_is_refused(function):
    with pytest.raises(FishbuzzError, match=r"main, line [34]: a `seldom` function can have no"):
        shrunk(LOADING | {"main": f"from fishbuzz_device.loading import seldom\n@seldom\n{function}\ndive()"})


@pytest.mark.parametrize(
    ("own", "call"),
    [
        ("class Timer:\n def dive(self, ms): return ms", "Timer().dive(ms=5)"),
        ("class Timer:\n def dive(self, by): return by + Fish().dive(by=0)[1] - 1001", "Timer().dive(by=5)"),
        ("import level", "[each.dive(4) for each in (level,)][0]"),
    ],
)
def test_a_game_may_have_a_function_of_the_same_name(run, own, call):
    main = f"from pond import Fish\n{own}\nprint({call}, Fish().dive()[1])"
    sources = {"pond": POND, "level": "def dive(depth): return depth + 1", "main": main}
    assert run(LOADING | sources)[0] == "5 1003"


def test_plugins_get_their_own_copies_of_a_function_but_share_a_class(run):
    play = "from kit import Net, cast\ndef play(): return cast(), Net"
    sources = {
        "kit": "class Net: pass\ndef knots(): return 4321\ndef cast(): return knots()\ndef tide(): return 1",
        "games.cod.play": play,
        "games.eel.play": play,
        "main": """
            from kit import tide
            def load(game):
                return __import__("games." + game + ".play", None, None, True)
            cod, eel = load("cod").play(), load("eel").play()
            print(tide(), cod[0], cod == eel)
        """,
    }
    plugins = ["games.cod.play", "games.eel.play"]
    assert run(sources, plugins=plugins)[0] == "1 4321 True"
    texts = shrunk(sources, plugins=plugins).texts
    assert sorted(file for file, text in texts.items() if "4321" in text) == plugins
