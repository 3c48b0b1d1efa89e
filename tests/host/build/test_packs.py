"""The packs, as real MicroPython imports from them."""

import ast
import subprocess

from fishbuzz import paths
from fishbuzz.build import bundle, compiling, packs
from tests.support.shrinking import AS_A_BOARD

READER = (paths.FIRMWARE / "lib" / "packs.py").read_text()
SOURCES = {
    "_12": "depth = 12",
    "_21": "depth = 21",  # in the same pack
    "_eel": "def bite():\n\n    1 // 0",
    "referees._eel": "from _21 import depth",
    "referees.games.cod.on_board": "from referees._eel import depth",
    "loose": "from _12 import depth",
}
PROGRAM = """
import packs, loose, referees.games.cod.on_board as cod, _eel, json
print(loose.depth, cod.depth)
for module in ("_1", "_120", "referees._12", "referees.games.eel"):
    try:
        __import__(module)
    except ImportError:
        print("none")
try:
    _eel.bite()
except ZeroDivisionError as error:
    sys.print_exception(error)
"""


def test_modules_and_packages_are_imported_as_if_they_were_files(micropython, tmp_path):
    files = packs.packed(
        {bundle.path_of(name): compiling._compile(name, text, "", "", {}) for name, text in SOURCES.items()}
    )
    assert [path for path in files if not path.endswith(".pack")] == ["/fishbuzz/loose.mpy"]
    bundle.write(files | {"/fishbuzz/packs.py": READER.encode()}, tmp_path)
    said = subprocess.check_output([micropython, "-c", AS_A_BOARD + PROGRAM], cwd=tmp_path, text=True)
    assert said.split()[:6] == ["12", "21", *["none"] * 4]
    assert 'File "_eel", line 3, in bite' in said


def test_the_reader_has_no_branch_at_which_a_ctrl_c_could_be_lost():
    branches = (ast.If, ast.IfExp, ast.BoolOp, ast.Compare, ast.For, ast.While, ast.Try, ast.comprehension)
    functions = [node for node in ast.parse(READER).body if isinstance(node, ast.FunctionDef)]
    assert functions and not [
        node for each in functions for node in ast.walk(each) if isinstance(node, branches)
    ]
