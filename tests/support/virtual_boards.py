"""Virtual boards for tests: `with Bench(tmp_path) as bench: board = bench.plug_in("atoms3")`.

Ask for the `micropython` fixture too. Boards on one bench share a radio, and see no others.
"""

import json
import os
import subprocess
import sys
import time

from littlefs import LittleFS
from PIL import Image

PATIENCE_S = 120


def happens(condition, within_s):
    """The first true value of `condition()`, or its last false one."""
    deadline = time.monotonic() + within_s
    while not (value := condition()) and time.monotonic() < deadline:
        time.sleep(0.03)
    return value


def wait_for(condition, what, patience_s=PATIENCE_S):
    value = happens(condition, patience_s)
    assert value, f"gave up waiting for {what}"
    return value


def holding(folder, files):
    """A new folder for `Bench.plug_in`, of a board that has these files, by path."""
    # With MicroPython's sizes. A larger cache would keep files inline that a board can't always read.
    filesystem = LittleFS(block_size=4096, block_count=512, read_size=32, prog_size=32, cache_size=128)
    for path, content in files.items():
        filesystem.makedirs(os.path.dirname(path), exist_ok=True)
        with filesystem.open(path, "wb") as file:
            file.write(content)
    folder.mkdir()
    (folder / "flash.img").write_bytes(filesystem.context.buffer)
    return folder


class VirtualBoard:
    def __init__(self, name, folder, flags, bench):
        self.bench = bench
        self.name = name
        self.folder = folder
        self._port = None
        self.process = subprocess.Popen(
            [sys.executable, "-m", "fishbuzz", "virtual-board", "--board", name, "--dir", folder, *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=bench.environment,
        )

    @property
    def port(self):
        """Waits for the board to start, so plug in several before asking any for its port."""
        if self._port is None:
            self._port = self.process.stdout.readline().strip()
            assert self._port, "the virtual board did not start"
        return self._port

    def tell(self, line):
        assert self.port
        self.process.stdin.write(line + "\n")
        self.process.stdin.flush()

    def answer(self):
        return json.loads(self.process.stdout.readline())

    def control(self, line):
        """One of the typed controls, such as "press A", "press B 900", "move impact", "off" or "reset"."""
        return together(line, self)[0]

    def look(self):
        """mac, state (off, running or prompt), brightness, lights, led, motor, tone_hz, tones."""
        return self.control("look")

    def screen(self):
        with Image.open(self.look()["screen"]) as picture:
            return picture.convert("RGB")

    def mpremote(self, *arguments):
        """What the real mpremote prints."""
        command = [sys.executable, "-m", "mpremote", "connect", self.port, *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_S)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def unplug(self):
        self.process.terminate()
        self.process.communicate(timeout=PATIENCE_S)


def together(line, *boards):
    """The same control on several boards at once."""
    for board in boards:
        board.tell(line)
    answers = [board.answer() for board in boards]
    assert not any("error" in answer for answer in answers), answers
    return answers


class Bench:
    wait_for = staticmethod(wait_for)

    def __init__(self, folder):
        self.folder = folder
        self.boards = []
        # For any program that should find these boards.
        self.environment = {**os.environ, "FISHBUZZ_VIRTUAL_DIR": str(folder / "listed")}

    def __enter__(self):
        return self

    def __exit__(self, *error):
        running = [board for board in self.boards if board.process.returncode is None]
        for board in running:
            board.process.terminate()
        for board in running:
            board.process.communicate(timeout=PATIENCE_S)
        assert [board.process.returncode for board in running if board.process.returncode > 0] == []

    def plug_in(self, name="m5stickc-plus2", *flags, folder=None):
        """A new board; or an old one again, given its `folder`. Flags: "--reset-on-open"."""
        folder = folder or self.folder / f"board-{len(self.boards)}"
        self.boards.append(VirtualBoard(str(name), folder, flags, self))
        return self.boards[-1]
