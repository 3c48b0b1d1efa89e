"""Running `flash`, `doctor` and `record` as a person would, on virtual boards."""

import contextlib
import os
import pickle
import re
import select
import shutil
import subprocess
import sys
import time
from unittest import mock

import pytest
from click.testing import CliRunner

from fishbuzz import paths, ports
from fishbuzz.build import bundle
from fishbuzz.cli.main import fishbuzz
from fishbuzz.repl import startup
from fishbuzz.repl.obstacles import folders_above
from fishbuzz.repl.prompt import Prompt
from tests.support.virtual_boards import PATIENCE_S, Bench

# Programs of a board's owner that Ctrl-C doesn't stop.
_SLEEP = "print('mine runs'); time.sleep_ms(200)"
STUBBORN = {
    "swallows": f"import time\nwhile True:\n  try:\n    while True: {_SLEEP}\n  except: pass",
    "resets": f"import machine, time\ntry:\n  while True: {_SLEEP}\nfinally:\n  machine.reset()",
    "is deaf": f"import micropython, time\nmicropython.kbd_intr(-1)\nwhile True: {_SLEEP}",
}


def run(*arguments):
    """A command without a terminal, in this process. Any traceback fails the test."""
    return CliRunner().invoke(fishbuzz, [str(argument) for argument in arguments], catch_exceptions=False)


class Desk:
    """A laptop with its data folder, and a bench of boards that it can see."""

    def __init__(self, bench, template=None):
        self.bench = bench
        self.data = bench.folder / "data"
        self._template = template
        if template:
            shutil.copytree(template / "data", self.data)

    def plug_in(self, name="m5stickc-plus2", *flags):
        return self.bench.plug_in(name, *flags)

    def plug_in_flashed(self, name="m5stickc-plus2", *flags):
        """A board with a Stick handheld's files on it, which saves copying them all."""
        folder = self.bench.folder / f"board-{len(self.bench.boards)}"
        folder.mkdir()
        shutil.copy(self._template / "board-0" / "flash.img", folder)
        return self.bench.plug_in(name, *flags, folder=folder)

    def flash(self, *arguments, expect=0, boots=False):
        """The firmware's trial start is most of a small flash's time, so it is only made if `boots`."""
        with contextlib.nullcontext() if boots else mock.patch.object(startup, "fault", return_value=None):
            result = run("flash", "--data-dir", self.data, *arguments)
        assert expect in (None, result.exit_code), result.output
        return result.output


def shared_folder(base):
    """That of all the workers of a run. `base` is this worker's temporary folder."""
    return base.parent if "PYTEST_XDIST_WORKER" in os.environ else base


def made_once(folder, make):
    """Has `make(folder)` fill a shared folder, unless another test or worker already has."""
    import fcntl

    done = folder.with_suffix(".done")
    with open(folder.with_suffix(".lock"), "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not done.exists():
            shutil.rmtree(folder, ignore_errors=True)  # left by a failure
            folder.mkdir()
            make(folder)
            done.touch()
    return folder


def _built(base):
    """A folder with the firmware's files, and the cache that building them has filled."""

    def build(folder):
        (folder / "files").write_bytes(pickle.dumps(bundle.build(folder / "firmware")))
        (folder / "art").symlink_to(paths.cache_dir() / "art")  # so that it can stand for the user's cache

    return made_once(shared_folder(base) / "built", build)


def fill_cache(folder, base):
    """Makes `folder` a cache that holds the firmware."""
    return shutil.copytree(_built(base) / "firmware", folder)


def built_firmware(base):
    return pickle.loads((_built(base) / "files").read_bytes())


def _template(base):
    """A folder with one flashed board, and the data of the laptop that flashed it."""

    def flash(folder):
        fill_cache(folder / "data" / "cache", base)  # for commands in a process of their own
        with Bench(folder) as bench, mock.patch.object(bundle, "build", return_value=built_firmware(base)):
            Desk(bench).flash(bench.plug_in().port, "--board", "m5stickc-plus2")

    return made_once(shared_folder(base) / "flashed", flash)


@pytest.fixture
def desk(micropython, tmp_path, tmp_path_factory, monkeypatch):
    base = tmp_path_factory.getbasetemp()
    template = _template(base)
    with Bench(tmp_path) as bench:
        monkeypatch.setenv("FISHBUZZ_VIRTUAL_DIR", bench.environment["FISHBUZZ_VIRTUAL_DIR"])
        monkeypatch.setenv("TESTS_CACHE", str(_built(base)))
        monkeypatch.setattr(ports.list_ports, "comports", list)  # whatever is really plugged in stays out
        desk = Desk(bench, template)
        desk.firmware = built_firmware(base)  # a test may change it, as an upgrade would
        monkeypatch.setattr(bundle, "build", lambda *_: desk.firmware)
        yield desk


def on_board(board, code):
    """What some statements print. The board is restarted afterwards."""
    remote = Prompt(board.port)
    try:
        return remote.run("import os\n" + code).strip()
    finally:
        remote.close()


def write(files):
    """Statements for `on_board` that write these texts, by path, and make their folders."""
    folders = sorted({folder for path in files for folder in folders_above(path)})
    return "".join(
        [f"try: os.mkdir({folder!r})\nexcept OSError: pass\n" for folder in folders]
        + [f"with open({path!r}, 'w') as file: file.write({text!r})\n" for path, text in files.items()]
    )


def first_words(board, *expected):
    """Switch a board off and on, and return whichever of the texts it says first when spoken to."""
    board.control("off")
    heard = ""
    with ports.open_port(board.port) as line:
        line.timeout = 0.05
        line.read(1000)  # long enough for the board to see that its port is open
        board.control("on")
        deadline = time.monotonic() + PATIENCE_S
        while not (said := [words for words in expected if words in heard]):
            assert time.monotonic() < deadline, heard
            assert "Traceback" not in heard, heard + line.read(1000).decode(errors="replace")
            line.write(b" ")
            heard += line.read(1000).decode(errors="replace")
    return said[0]


class Terminal:
    """A command on a pseudo-terminal, which sees only virtual boards. It needs the `desk` fixture."""

    _PROGRAM = (
        "from serial.tools import list_ports; list_ports.comports = list\n"
        "import os; from fishbuzz import paths\n"
        "paths.cache_dir = lambda: paths.Path(os.environ['TESTS_CACHE'])\n"
        "from fishbuzz.cli.main import main; main()"
    )

    def __init__(self, *arguments):
        self.text = ""
        self._read_to = 0
        self._ours, theirs = os.openpty()
        self.process = subprocess.Popen(
            [sys.executable, "-c", self._PROGRAM, *map(str, arguments)],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env={**os.environ, "TERM": "xterm", "COLUMNS": "160"},
        )
        os.close(theirs)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()
        os.close(self._ours)

    def wait_for(self, words):
        while (at := self.text.find(words, self._read_to)) < 0:
            assert self._read(), f"never saw {words!r} in:\n{self.text}"
        self._read_to = at + len(words)

    def answer(self, question, typed=""):
        self.wait_for(question)
        os.write(self._ours, typed.encode() + b"\n")

    def finish(self):
        """The exit code."""
        while self._read():
            pass
        self.text = re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]", "", self.text)
        assert "Traceback" not in self.text, self.text
        return self.process.wait(PATIENCE_S)

    def _read(self):
        assert select.select([self._ours], [], [], PATIENCE_S)[0], f"stuck after:\n{self.text}"
        try:
            data = os.read(self._ours, 4096)
        except OSError:  # Linux's way of saying that the other end has closed
            return False
        self.text += data.decode(errors="replace")
        return bool(data)
