"""Shrunk modules must do what their sources do. Each program here prints, and MicroPython runs both."""

import ast
import re
import subprocess
from pathlib import Path

import mpy_cross
import pytest

from fishbuzz.build import bundle, lines
from fishbuzz.build.shrink import foreign, printing, short_names
from fishbuzz.build.shrink.modules import defined_by, nodes_in
from fishbuzz.errors import FishbuzzError
from tests.support.shrinking import shrunk

STUBS = Path(__file__).parents[3] / ".venv" / "esp32-stubs"


def test_constants_become_their_values_in_every_module(run):
    said, text = run(
        {
            "pond.sizes": """
                from micropython import const
                FINS = 2
                _EXTRA = const(3)
                DEPTH = -(FINS + _EXTRA)
            """,
            "pond.relay": "from pond.sizes import FINS as PAIR\nSHOAL = PAIR << 4 | 1",
            "main": """
                from pond import sizes
                from pond.relay import PAIR, SHOAL
                def late():
                    from pond.sizes import DEPTH
                    return DEPTH ** 2
                print(sizes.FINS, PAIR, SHOAL.to_bytes(1, "big"), late(), f"{SHOAL:03}")
            """,
        }
    )
    assert said == "2 2 b'!' 25 033"
    assert not any(word in text for word in ("FINS", "DEPTH", "SHOAL", "pond"))


def test_a_short_string_is_a_constant_too(run):
    sources = {
        "words": "COD = 'cod'\nODD = '}\\n\"'",
        "main": """
            from words import COD
            def late():
                from words import ODD
                return len(f"{ODD}"), ODD.upper()
            print(COD, late()[0])
        """,
    }
    said, text = run(sources)
    assert said == "cod 3"
    assert "print('cod'," in text


def test_a_call_is_worked_out_only_if_it_is_nothing_but_arithmetic(run):
    said, text = run(
        {
            "palette": """
                from micropython import const
                WAKE = const(b"up")
                def unlit(rgb):
                    half = rgb >> 1 & 0xFFF
                    return half << 1
                def lit(rgb):
                    return unlit(rgb) | 1
                def noisy(rgb):
                    said = print("mixing")
                    return rgb
                def endless(rgb):
                    return endless(rgb)
                GOLD = lit(unlit(2469))
            """,
            "main": """
                from palette import GOLD, WAKE, endless, noisy, unlit as dark
                def shade(dark):
                    return dark(-3)
                def never():
                    return endless(1)
                def deepen():
                    from pond import sizes
                    sizes.FINS = 4
                    return sizes.FINS
                print(GOLD, WAKE, noisy(5), shade(abs), dark(7), deepen(), bool(never))
            """,
            "pond.sizes": "FINS = 2",
        }
    )
    assert said == "mixing\n2469 b'up' 5 3 6 4 True"
    assert "print(2469, b'up'," in text


def test_what_only_looks_like_a_constant_is_left_alone(run):
    said, _ = run(
        {
            "version": "PROTOCOL = 7",
            "main": """
                import version
                COUNT = 1
                SHADOWED = 2
                ON = True
                class Fish:
                    SHADOWED = 3
                def bump():
                    global COUNT
                    COUNT += 1
                bump()
                print(COUNT, SHADOWED, Fish.SHADOWED, ON, getattr(version, "PROTOCOL"))
            """,
        },
    )
    assert said == "2 2 3 True 7"


def test_a_module_that_is_imported_whole_keeps_its_constants(run):
    said, _ = run(
        {
            "sizes": "FINS = 2",
            "pond.depths": "DEEP = 9",
            "main": "import sizes\nfrom pond import depths\nprint(sizes.FINS, depths.DEEP)",
        }
    )
    assert said == "2 9"


def test_a_subclass_in_another_module_shares_some_private_names_and_clashes_with_none(run):
    said, text = run(
        {
            "fish": """
                class Fish:
                    def __init__(self):
                        self._fins, self._name = 2, "fish"
                    def describe(self):
                        return self._sound(), self._fins, self._name
            """,
            "main": """
                from fish import Fish
                class Cod(Fish):
                    def __init__(self):
                        super().__init__()
                        self._chin = "barbel"
                        self._name = "cod"
                    def _sound(self):
                        return self._chin
                print(Cod().describe())
            """,
        }
    )
    assert said == "('barbel', 2, 'cod')"
    assert not any(name in text for name in ("_fins", "_name", "_chin", "_sound"))


def test_private_names_that_are_reached_from_outside_stay(run):
    said, _ = run(
        {
            "net": """
                class Net:
                    def __init__(self, _size=0):
                        self._peeked, self._by_string = _size, 2
                def _helper():
                    return 3
            """,
            "main": """
                from library import Strip
                from net import Net, _helper
                class Mine(Strip):
                    def _transmit(self):
                        return 4
                net = Net(_size=1)
                print(net._peeked, getattr(net, "_by_string"), _helper(), Mine().show())
            """,
        },
        library="""
            class Strip:
                def show(self):
                    return self._transmit()
        """,
    )
    assert said == "1 2 3 4"


def test_code_that_allocates_nothing_still_allocates_nothing(run):
    said, _ = run(
        {
            "main": """
                import micropython
                def turn(a, b, c):
                    micropython.heap_lock()
                    a, b = b, a
                    a, b, c = b + 1, c, (a if a else b)
                    micropython.heap_unlock()
                    alone = a,
                    return alone, b, c
                print(turn(1, 5, 9))
            """
        }
    )
    assert said == "((2,), 9, 5)"


def test_joined_modules_keep_their_globals_apart_and_every_scope_its_meaning(run):
    said, text = run(
        {
            "cod": """
                size = [1]
                def weigh(size=size, *extra, scale=1):
                    def inner(depth):
                        nonlocal size
                        size = [size[0] + depth]
                        return [depth for depth in size if (last := depth)], last
                    return inner(scale), extra
                class Cod:
                    fins = 3
                    more = fins + 1
                    def grown(self):
                        return size, (lambda size: size * 2)(self.more)
            """,
            "eel": "size = 'long'\ndef weigh(_0):\n    return size, _0, len(size)",
            "main": """
                import eel
                from cod import Cod, weigh as heft
                def len(size):
                    return "mine"
                try:
                    1 // 0
                except ZeroDivisionError as size:
                    print(heft(scale=2), heft([5], 6), Cod().grown(), eel.weigh(7), len(size))
            """,
        }
    )
    assert said == "(([3], 3), ()) (([6], 6), (6,)) ([1], 8) ('long', 7, 4) mine"
    assert not any(word in text for word in ("Cod", "weigh", "grown", "fins", "extra", "eel"))


def test_a_module_is_still_loaded_only_when_its_import_is_reached(run):
    said, _ = run(
        {
            "shared": "print('shared')\nfish = ['cod']",
            "deep": "from shared import fish\nprint('deep')\ndef dive(): return fish",
            "never": "print('never')\ndef dive(): pass",
            "main": """
                from shared import fish
                def go(far):
                    if far:
                        from never import dive
                    else:
                        from deep import dive, fish as same
                    return dive() is same is fish
                try:
                    from time import no_such_thing
                except ImportError:
                    print("main")
                print(go(False))
            """,
        }
    )
    assert said.split() == ["shared", "main", "deep", "True"]


def test_a_late_import_doesn_t_split_the_file_that_is_loaded_before_it(run):
    sources = {
        "door": "def enter():\n    from menu import pick\n    return pick()",
        "hasty": "from door import enter\nfirst = enter()",
        "seat": "fish = ['cod']",
        "menu": "from seat import fish\ndef pick():\n    from deeper import more\n    return fish + more",
        "deeper": "from seat import fish\nmore = fish * 2",
        "main": "from hasty import first\nfrom seat import fish\nprint(len(first), fish)",
    }
    assert run(sources)[0] == "3 ['cod']"
    assert shrunk(sources).texts.keys() == {"main", "_main", "_menu", "_deeper"}


def test_what_only_one_way_to_a_late_import_has_loaded_keeps_its_own_file():
    door = "def run():\n    from menu import pick\n    return pick"
    sources = {
        "seat": "fish = ['cod']",
        "menu": "from seat import fish\npick = fish * 2",
        "main": f"from seat import fish\nprint(fish)\n{door}",
        "side": door,
    }
    assert "_seat" in shrunk(sources, exports={"side": ("run",)}).texts


def homes(small, module):
    return {file for file, starts in small.starts.items() if module in dict(starts).values()}


def test_a_guest_loads_more_than_it_needs_rather_than_split_a_file():
    use = "from seat import fish\ndef run(): return fish"
    sources, exports = {"seat": "fish = []", "main": use, "doctor": use}, {"doctor": ("run",)}
    assert homes(shrunk(sources, exports=exports), "seat") == {"_seat"}
    assert homes(shrunk(sources, exports=exports, guests=["doctor"]), "seat") == {"_main"}


def test_a_plugin_doesn_t_hold_on_to_a_late_import_that_is_unloaded():
    use = "from seat import fish\ndef run(): return fish"
    main = "def run():\n    import menu\n    return menu.__name__"
    sources = {"seat": "fish = []", "menu": use, "games.cod.play": use, "main": main}
    assert homes(shrunk(sources, plugins=["games.cod.play"]), "seat") == {"_seat"}


SHARED = """
    log = []
    def swim(): return log
    class Eel:
        def wiggle(self): return twist(), swim()
    def twist(): return "twist"
    class Tally:
        seen = []
    def count(seen=[]): return seen
    def unreached(): return unreached(), both_dead_and_alive()
    def both_dead_and_alive(): return "alive"
"""
PLAY = """
    from shared import Eel, Tally, both_dead_and_alive, count
    Tally.seen.append(1)
    count().append(1)
    print(Eel().wiggle(), Tally.seen, count(), both_dead_and_alive())
"""
TWICE = """
    import sys
    from shared import swim
    for _ in range(2):
        swim().append(0)
        __import__("games.cod" + ".play")
        del sys.modules["games.cod.play"]
"""


def test_what_only_a_plugin_uses_of_a_shared_module_moves_into_it_unless_it_has_state(run):
    sources = {"shared": SHARED, "games.cod.play": PLAY, "main": TWICE}
    said, _ = run(sources, plugins=["games.cod.play"])
    assert said.splitlines()[-1] == "('twist', [0, 0]) [1, 1] [1, 1] alive"
    small = shrunk(sources, plugins=["games.cod.play"])
    assert [file for file, text in small.texts.items() if "'twist'" in text] == ["games.cod.play"]
    line = small.texts["games.cod.play"].partition("'twist'")[0].count("\n")
    assert lines.source_of(lines.line_map(small.starts), "games.cod.play", line)[0] == "shared"


def test_a_module_that_acts_as_it_loads_stays_whole():
    sources = {"shared": SHARED + "    print('loaded')", "games.cod.play": PLAY, "main": TWICE}
    assert homes(shrunk(sources, plugins=["games.cod.play"]), "shared") == {"_main"}


def test_a_global_that_changes_is_seen_to_change_only_through_its_module(run):
    said, _ = run(
        {
            "tally": "count = 0\ndef bump():\n    global count\n    count += 1",
            "depth": "metres = 1",
            "reader": "import depth\ndef read(): return depth.metres",
            "main": """
                import depth, tally
                from reader import read
                from tally import bump, count
                bump()
                depth.metres = 2
                print(count, tally.count, read())
            """,
        }
    )
    assert said == "0 1 2"


def test_plugins_and_what_getattr_asks_for_keep_their_names(run):
    said, _ = run(
        {
            "games.cod.rules": "def score(): return 4",
            "games.cod.play": """
                from games.cod.rules import score
                TITLE = "Cod"
                def on_win(): return score()
            """,
            "main": """
                play = __import__("games." + "cod" + ".play", None, None, ("TITLE",))
                print(play.TITLE, getattr(play, "on_" + "WIN".lower())(), getattr(play, "score")())
            """,
        },
        plugins=["games.cod.play"],
    )
    assert said == "Cod 4 4"


def test_a_loader_of_plugins_is_let_be_when_none_is_installed():
    assert "'.play'" in shrunk({"main": "def run(game): return __import__(game + '.play')"}).texts["_main"]


def test_what_is_exported_can_be_used_from_outside(run):
    said, _ = run(
        {
            "pond.net": """
                class Mesh:
                    holes = 5
                class Net:
                    def __init__(self):
                        self.mesh = Mesh()
                    def cast(self):
                        return "splash"
            """,
            "main": "",
        },
        program="from pond.net import Net; print(Net().cast(), Net().mesh.holes)",
        exports={"pond.net": ("Net",)},
        attributes=["holes"],
    )
    assert said == "splash 5"


def test_what_nothing_refers_to_is_left_out(run):
    said, text = run(
        {
            "referee": "print('for the hub')\ndef judge(): pass",
            "rules": """
                WORDS = "for the hub"
                LOADED = print("loaded")
                def for_hub():
                    from referee import judge
                    return judge(WORDS)
                class Card:
                    def shown(self): return "cod"
                    def judged(self): return for_hub()
                    def __len__(self): return 2
            """,
            "main": "from rules import Card\nprint(Card().shown(), len(Card()))",
        }
    )
    assert said.split() == ["loaded", "cod", "2"]
    assert "for the hub" not in text


@pytest.mark.parametrize(
    ("use", "expected"),
    [
        ("print(Own().append(), [].append(1), Own().digest())", "1 None 2"),
        ("import time\nprint(Own().sleep_ms(), time.sleep_ms(0))", "3 None"),
        ("def f():\n import time\n return time.sleep_ms(0)\nprint(f(), Own().sleep_ms())", "None 3"),
        ("import time\nclock = time\nprint(clock.sleep_ms(0), Own().sleep_ms())", "None 3"),
        ("from collections import deque\nprint(deque([7], 1).popleft(), Own().popleft())", "7 4"),
    ],
)
def test_a_name_that_micropython_has_too_stays(run, use, expected):
    methods = enumerate(("append", "digest", "sleep_ms", "popleft"), 1)
    own = "class Own:\n" + "".join(f" def {name}(self): return {number}\n" for number, name in methods)
    assert run({"main": own + use})[0] == expected


@pytest.mark.parametrize(
    ("use", "expected"),
    [
        ("cod = Cod()\ncod.tag = 9\nprint(cod.chin, cod.tag, Eel().tag, Eel().slime)", "1 9 2 3"),
        ("print(hasattr(Eel(), 'chin'), Cod().chin, Eel().tag)", "False 1 2"),
        (
            "one, other = Cod, Eel\nclass Odd(one, other): pass\nprint(Odd().chin, Odd().tag, Odd().slime)",
            "1 2 3",
        ),
        ("base = Cod\nclass Odd(base):\n gills = 5\nprint(Odd().chin, Odd().gills)", "1 5"),
    ],
)
def test_attributes_share_a_number_only_if_no_object_can_be_asked_for_both(run, use, expected):
    classes = "class Cod:\n chin = 1\nclass Eel:\n tag = 2\n slime = 3\n"
    assert run({"main": classes + use})[0] == expected


def test_what_a_module_that_is_left_out_imports_keeps_no_name():
    main = "class Cod:\n def swim(self): pass\nCod().swim()"
    assert "swim" not in shrunk({"main": main, "spare": "import heapq\nprint(heapq)"}).texts["_main"]


def test_boot_code_builds_its_constants_so_that_they_go_with_it(run):
    said, text = run(
        {
            "fishbuzz_device.loading": (bundle.package_folder("fishbuzz_device") / "loading.py").read_text(),
            "main": """
                from fishbuzz_device.loading import drop_boot_code, made_at_boot
                @made_at_boot("_measure")
                class Net:
                    def __init__(self, settings):
                        self.all = self._measure(settings["mesh"]), b"knot", (4, -2), "Begoña", f"{5:02}"
                        self.cast = lambda: "splash"
                    def _measure(self, size):
                        return {"fine": (1, 2)}[size] + ()
                class Pot:
                    def __init__(self):
                        self.bait = "crab"
                made_at_boot()(Pot)
                net, pot = Net({"me" + "sh".lower(): "FINE".lower()}), Pot()
                drop_boot_code()
                print(net.all[:3], net.all[3:] == ("Begoña", "05"), net.cast(), net._measure, pot.bait)
            """,
        }
    )
    assert said == "((1, 2), b'knot', (4, -2)) True splash None crab"
    assert not any(word in text for word in ("_measure", "mesh", "knot", "(4, -2)", "fine", "crab"))
    assert "'splash'" in text


def test_boot_code_stays_as_it_is_where_a_built_in_is_hidden(run):
    sources = {
        "fishbuzz_device.loading": "def made_at_boot(): return lambda kind: kind",
        "main": """
            from fishbuzz_device.loading import made_at_boot
            @made_at_boot()
            class Net:
                def __init__(self):
                    bytes = 3
                    print("cod" * bytes)
            Net()
        """,
    }
    assert run(sources)[0] == "codcodcod"


def test_a_file_forgets_its_path_unless_some_code_asks_for_one(run):
    assert run({"main": "print(__file__[-7:])"})[0] == "main.py"
    texts = shrunk({"main": ""}).texts
    assert texts["_main"].startswith("__file__ = ...; del __file__")


def test_an_error_keeps_its_name_for_the_crash_screen(run):
    assert run({"main": "class NetError(Exception): pass\nprint(repr(NetError()))"})[0] == "NetError()"


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("from . import cod", "whole module"),
        ("from math import *", "each thing"),
        ("print(globals())", "`globals`"),
        ("print(print.__dict__)", "`__dict__`"),
        ("print(int.__qualname__)", "`__qualname__`"),
        ("__import__('cod')", "inside a function"),
        ("print(AttributeError)", "Ask with `hasattr`"),
        ("from main.left_out import gill; print(gill)", "main.left_out.gill is not among the sources"),
        ("from cod import gill; print(gill)", "cod has no `gill`"),
        ("class Eel: fish = fish", "both the class's and the module's"),
    ],
)
def test_what_it_can_t_follow_is_refused_with_its_line(line, advice):
    with pytest.raises(FishbuzzError, match=f"main, line 2: .*{advice}"):
        shrunk({"cod": "fin = 'one'", "main": f"fish = []\n{line}"})


def test_a_kept_name_may_not_hide_a_built_in_from_a_module_that_it_is_joined_to():
    sources = {
        "cod": "def size(): return len('cod')",
        "main": "from cod import size\ndef len(): return size()",
    }
    with pytest.raises(FishbuzzError, match="`len` means something else"):
        shrunk(sources, plugins=["main"])


def test_a_circle_of_imports_is_refused():
    with pytest.raises(FishbuzzError, match="imports itself through"):
        shrunk({"cod": "from main import eel\nfin = [eel]", "main": "from cod import fin\neel = print(fin)"})


@pytest.mark.skipif(not STUBS.is_dir(), reason="needs the ESP32 stubs, which `make lint` installs")
def test_every_attribute_of_micropython_s_own_objects_is_known():
    # The stubs of the modules that CPython has too describe CPython's objects, and are in another folder.
    stubs = [stub for module in foreign.MODULES if (stub := STUBS / f"{module}.pyi").exists()]
    nodes = nodes_in(ast.parse(stub.read_text(encoding="utf-8")) for stub in stubs)
    members = [member for node in nodes if isinstance(node, ast.ClassDef) for member in node.body]
    names = {getattr(getattr(member, "target", None), "id", None) or defined_by(member) for member in members}
    public = {name for name in names if name and name[0] != "_" and not name.isupper()}
    assert "irecv" in public
    assert public - foreign.ATTRIBUTES == set()


@pytest.mark.skipif(not STUBS.is_dir(), reason="needs the ESP32 stubs, which `make lint` installs")
def test_the_borrowed_short_names_are_in_an_esp32_s_flash():
    modules = ("errno", "math", "uctypes")
    trees = [ast.parse((STUBS / f"{module}.pyi").read_text(encoding="utf-8")) for module in modules]
    members = [member for tree in trees for member in tree.body]
    names = {getattr(getattr(member, "target", None), "id", None) or defined_by(member) for member in members}
    assert set(short_names.IN_FLASH) <= names


def test_a_short_name_is_never_one_that_the_code_has_already(run, monkeypatch):
    monkeypatch.setattr(short_names, "_FIRST_NUMBERS", 0)
    first, second, third, fourth = short_names.IN_FLASH[:4]
    main = f"""
        import uctypes, screens
        class Cod:
            def swim(self, depth, **options):
                {first} = depth + 1
                return {first}, options
        print(Cod().swim(1, {second}=3), uctypes.{third} > 0, hasattr(screens, "{fourth}"))
    """
    screens = "\n".join(f"_fish{number} = print" for number in range(9)) + "\n"
    screens += "def draw(): return " + ", ".join(f"_fish{number}" for number in range(9))
    assert run({"main": main, "screens": screens})[0].startswith(f"(2, {{'{second}': 3}})")


def test_a_traceback_leads_to_its_lines_when_all_around_them_has_gone(micropython, tmp_path):
    small = shrunk(
        {
            "main": "from pond import swim\n\nswim(0)",
            "pond": '''
                """Words."""
                TYPE_CHECKING = False
                if TYPE_CHECKING:
                    from typing import Any
                class Empty:
                    """Only words."""
                    unset: int
                def swim(
                    depth: "Any",
                ) -> None:
                    """More
                    words."""
                    if depth:
                        pass
                    elif Eel().dive(depth):
                        pass

                class Eel:
                    def dive(self, depth):
                        return Cod().dive(depth)
                class Cod:
                    def dive(self, depth):
                        return 1 // depth
            ''',
        }
    )
    (tmp_path / "_main.py").write_text(small.texts["_main"])
    done = subprocess.run([micropython, "_main.py"], cwd=tmp_path, capture_output=True, text=True)
    said = done.stdout + done.stderr
    line_map = lines.line_map(small.starts)
    places = [lines.source_of(line_map, "_main", int(line)) for line in re.findall(r"line (\d+)", said)]
    assert places == [("main", 3), ("pond", 16), ("pond", 21), ("pond", 24)]
    assert "TYPE_CHECKING" not in small.texts["_main"]


def test_printing_a_firmware_module_again_changes_none_of_its_bytecode(tmp_path):
    def compiled(text):
        (tmp_path / "module.py").write_text(text, encoding="utf-8")
        assert mpy_cross.run("-O3", str(tmp_path / "module.py")).wait() == 0  # without line numbers
        return (tmp_path / "module.mpy").read_bytes()

    for package in ("fishbuzz_device", "shared_rules"):
        for source in bundle.package_folder(package).rglob("*.py"):
            if source.name == "moved.py" or source.parent.name == "table":
                continue
            text = source.read_text(encoding="utf-8")
            assert compiled(printing.on_original_lines(ast.parse(text))) == compiled(text), source
