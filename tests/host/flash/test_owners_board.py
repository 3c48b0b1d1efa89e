"""Boards that have had another life: stubborn programs, sleep, and files with our modules' names."""

import ast
import contextlib
import os
import re

import pytest

from fishbuzz import paths, ports
from fishbuzz.build import layout
from fishbuzz.build.sources import firmware as firmware_sources
from fishbuzz.doctor import software
from fishbuzz.doctor.examined import admit
from fishbuzz.repl import listing, obstacles, prompt
from fishbuzz.repl.prompt import Prompt
from fishbuzz.repl.workbench import Workbench
from tests.support.flashing import STUBBORN, first_words, on_board, run, write
from tests.support.virtual_boards import wait_for

HANDHELD = "fishbuzz handheld"
POISON = "raise ValueError('the owner\\'s')"


@pytest.fixture(autouse=True)
def quick_to_reset(monkeypatch):
    monkeypatch.setattr(prompt, "_POLITE_PATIENCE_S", 0.5)


def saved(desk):
    (folder,) = (desk.data / "backups").iterdir()
    return {f"/{path.relative_to(folder)}": path.read_text() for path in folder.rglob("*") if path.is_file()}


def firmware_finding(desk, board):
    """What the doctor says of the firmware, without the wait for its tests of the parts."""
    with Workbench() as bench:
        findings = software.findings(admit(*ports.named([board.port]), bench), desk.firmware)
        return next(finding.detail for finding in findings if finding.part == "firmware")


@pytest.mark.parametrize(
    ("path", "kind"),
    [*(("/main.py", kind) for kind in STUBBORN), ("/boot.py", "swallows"), ("/boot.py", "resets")],
)
def test_a_stubborn_program_is_stopped_and_saved_and_nothing_is_erased(desk, path, kind):
    board = desk.plug_in_flashed()
    on_board(board, write({path: STUBBORN[kind], "/notes.txt": "mine"}))
    assert first_words(board, "mine runs")

    output = desk.flash(board.port, "--yes")

    assert ("verified (1 copied)" in output, "ERASED" in output) == (True, False)
    assert saved(desk) == {path: STUBBORN[kind]}
    assert on_board(board, "print(open('/notes.txt').read())") == "mine"


def test_a_handheld_that_fell_asleep_on_its_charger_is_woken(desk):
    board = desk.plug_in_flashed()
    assert first_words(board, HANDHELD)
    wait_for(lambda: board.control("idle 700") and board.look()["asleep"], "the firmware to go to sleep")
    output = desk.flash(board.port, "--yes")
    assert ("Fishbuzz handheld" in output, "verified (up to date)" in output) == (True, True)


def test_a_board_that_never_reads_its_port_is_not_blamed_on_the_cable(desk, monkeypatch):
    monkeypatch.setattr(prompt, "BOOT_PATIENCE_S", 0.1)
    monkeypatch.setattr(prompt, "_WRITE_PATIENCE_S", 0.1)
    ours, theirs = os.openpty()
    with open(ours), open(theirs), ports.open_port(os.ttyname(theirs)) as line:
        line.write_timeout = 0.2
        with contextlib.suppress(OSError):
            line.write(bytes(1 << 20))
        line.close()
        output = desk.flash(os.ttyname(theirs), "--board", "atoms3", expect=2)
    assert ("its flash is copied to this laptop first" in output, "cable" in output) == (True, False)


def test_the_owner_s_modules_hide_none_of_ours_and_stay_where_they_are(desk):
    board = desk.plug_in_flashed()
    names = ["json", "hashlib", "binascii", "struct", "select", "neopixel", "typing", "shared_rules"]
    owners = {f"{folder}/{name}.py": POISON for folder in ("", "/lib") for name in names[1:]}
    owners |= {"/json/__init__.py": POISON, "/hashlib.py": "mine = 1", "/fishbuzz/notes.txt": "mine"}
    moved = {"/fishbuzz/json.py": POISON, "/fishbuzz/struct/data.txt": "mine", "/fishbuzz/select.mpy": "M"}
    moved |= {"/boot.py": "import hashlib, os\nos.chdir('/lib')", "/fishbuzz/staging/plan.txt": "mine"}
    on_board(board, write(owners | moved))

    assert "verified" in desk.flash(board.port, boots=True)

    assert saved(desk) == moved
    assert on_board(board, f"print([open(path).read() for path in {list(owners)}])") == str(
        [*owners.values()]
    )
    examined = run("doctor", board.port)
    assert examined.exit_code == 0, examined.output

    on_board(board, write({"/fishbuzz/json.py": POISON}))
    assert "/fishbuzz/json.py hides a module" in firmware_finding(desk, board)


def test_every_module_that_a_file_in_our_folder_could_hide_is_known():
    cannot_be_hidden = set(
        re.findall(r"\w+", "builtins deflate esp esp32 framebuf gc math micropython network sys vfs")
    )
    sources = [*firmware_sources().values(), paths.FIRMWARE / "main.py"]
    imported = {
        name.partition(".")[0]
        for source in sources
        for node in ast.walk(ast.parse(source.read_bytes()))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for name in (
            [node.module] if isinstance(node, ast.ImportFrom) else [alias.name for alias in node.names]
        )
    }
    ours = {re.split(r"[/.]", name)[0] for name in firmware_sources()}
    only_on_cpython = {"cryptography", "functools"}  # in place of cryptolib
    assert imported - ours - cannot_be_hidden - only_on_cpython <= obstacles.OTHERS_MODULES


@pytest.mark.parametrize(
    "owners",
    [
        {"/fishbuzz": "a file", "/main.py/deep/notes.txt": "a folder"},
        {
            "/fishbuzz/__init__.py": POISON,
            "/fishbuzz/fishbuzz_device": "a file",
            "/fishbuzz/lines.txt": "my lines",
            "/fishbuzz/pixels.mpy": "my own",
            "/fishbuzz/settings.json": '["mine"]',
            "/fishbuzz/staging": "a file",
            "/fishbuzz/unfinished": "my list",
        },
    ],
    ids=["a file", "a folder"],
)
def test_a_fishbuzz_of_the_owner_s_is_saved_where_it_is_in_the_way(desk, owners):
    board = desk.plug_in()
    on_board(board, write(owners))
    assert "verified" in desk.flash(board.port, boots=True)
    assert saved(desk) == {path: text for path, text in owners.items() if "__init__" not in path}


@pytest.mark.parametrize(
    ("ending", "words"), [(b" bytearray(1 << 28)", "crashes with MemoryError"), (b" pass", "does not start")]
)
def test_firmware_that_arrives_whole_but_does_not_run_is_not_called_verified(desk, ending, words):
    board = desk.plug_in_flashed()
    desk.firmware["/main.py"] = desk.firmware["/main.py"].replace(b" run()", ending)
    output = desk.flash(board.port, expect=1, boots=True)
    assert (f"the firmware {words}" in output, "verified" in output) == (True, False)
    assert "the same flash again won't help" in firmware_finding(desk, board)


def test_a_slow_listing_is_waited_for_as_long_as_it_gets_on(desk):
    """Counted, not timed: the most steps that the board takes without printing."""
    board = desk.plug_in_flashed()
    watch = """
import builtins, os
steps = [0]
def step(result=None):
    steps[-1] += 1
    return result
class File:
    def __init__(self, *arguments): self._file = step(builtins.open(*arguments))
    def __enter__(self): return self
    def __exit__(self, *_): self._file.close()
    def tell(self): return self._file.tell()
    def read(self, size): return step(self._file.read(size))
with open('/fishbuzz/song', 'wb') as file:
    for _ in range(100): file.write(bytes(2048))
for number in range(60): os.mkdir('/fishbuzz/%d' % number)
open, ilistdir = File, os.ilistdir
os.ilistdir = lambda folder: map(step, ilistdir(folder))
os.listdir = lambda folder: [entry[0] for entry in os.ilistdir(folder)]
def print(*words):
    steps.append(0)
    builtins.print(*words)
"""
    with contextlib.closing(Prompt(board.port)) as prompt:
        prompt.run(watch)
        found = listing.list_folder(prompt, layout.HOME)
        assert found.holds("/fishbuzz/song", bytes(204_800))
        assert 0 < prompt.value("max(steps)") <= 35
