"""Flashed virtual boards and a real `fishbuzz hub`, with eyes for the boards' screens."""

import contextlib
import functools
import os
import shutil
from unittest import mock

from PIL import Image

from fishbuzz import boards, ports
from fishbuzz.build import bundle, layout
from fishbuzz.repl import prompt
from fishbuzz.virtual.runtime import builtin
from fishbuzz.virtual.runtime.loader import Loader
from shared_rules.happy_salmon.cards import ACTIONS
from tests.support.bench import Bench as Workbench
from tests.support.clients import Dashboard
from tests.support.flashing import STUBBORN, first_words, made_once, run
from tests.support.live import live
from tests.support.lock_step import Laptop
from tests.support.virtual_boards import Bench, holding

_OWNERS_PROGRAMS = {"m5stickc-plus": "swallows", "m5sticks3": "resets", "atoms3": "swallows"}


class Kit:
    """Boards that `fishbuzz flash` has flashed over their owner's stubborn program, each when first wanted.

    Tests plug in copies. All the workers of a run share one kit's folder.
    """

    def __init__(self, folder, firmware):
        self._folder = folder
        self._firmware = firmware

    def flash(self, environment, *arguments):
        with (
            mock.patch.dict(os.environ, environment),
            mock.patch.object(ports.list_ports, "comports", list),
            mock.patch.object(bundle, "build", return_value=self._firmware),
            mock.patch.object(prompt, "_POLITE_PATIENCE_S", 0.5),
        ):
            result = run("flash", "--yes", "--data-dir", self._folder / "laptop", *arguments)
        assert result.exit_code == 0, result.output
        return result.output

    def image(self, name):
        """A name is a handheld's board, or "dongle"."""
        return made_once(self._folder / name, self._flash_new) / "board" / "flash.img"

    def _flash_new(self, folder):
        name = folder.name
        program = STUBBORN[_OWNERS_PROGRAMS.get(name, "is deaf")]
        files = {"/main.py": program.encode(), "/json.py": b"raise ValueError"}
        # Copying is most of a flash, so only a board with the least memory is given every file.
        if name != "m5stickc-plus":
            files |= {path: data for path, data in self._firmware.items() if path not in layout.START_FILES}
        with Bench(folder) as bench:
            board = bench.plug_in(_board_of(name), folder=holding(folder / "board", files))
            first_words(board, "mine runs")
            self.flash(bench.environment, "--role", "dongle" if name == "dongle" else "handheld", board.port)
            (saved,) = self._folder.glob(f"laptop/backups/*-{board.look()['mac']}/main.py")
        assert saved.read_text() == program


def _board_of(name):
    return "m5stickc-plus2" if name == "dongle" else name


@functools.cache
def _without_lights(board_name):
    return boards.load(board_name).without("lights")


@functools.cache
def drawn(board_name, scene, colour="", game=""):
    """A scene as the firmware draws it under CPython, which shares no `framebuf` with MicroPython."""
    clock = Workbench(_without_lights(board_name))
    hardware = clock.hardware
    loader = Loader(builtin.modules(clock) | hardware.modules())
    parts = loader.load("fishbuzz_device.drivers.parts").Parts(hardware.board.parts)
    stage = loader.load("fishbuzz_device.handheld.stage").Stage(parts)
    stage.use_art(game)
    stage.use_game(game)
    stage.status(colour, 100 if parts.battery else -1)
    stage.show(scene)
    while stage.step(clock.now_ms) == 0:
        pass
    screen = hardware.screen
    return Image.frombytes("RGB", (screen.width, screen.height), screen.rgb())


def _picture_part(screen):
    """The part of a Happy Salmon card that its state, the number of cards and any badges leave alone."""
    width, height = screen.size
    right, bottom = (width * 2 // 5, height * 3 // 4) if width > height else (width, height // 2)
    return screen.crop((0, height // 4, right, bottom))


def card_on(board):
    """The action that the board's pixels show, or None."""
    picture = _picture_part(board.screen())
    for action in ACTIONS:
        if picture == _picture_part(
            drawn(board.name, ("card", action, 12, "", "", ""), "red", "happy_salmon")
        ):
            return action
    return None


def wait_for_scene(board, scene, colour="", game=""):
    expected = drawn(board.name, scene, colour, game)
    board.bench.wait_for(lambda: board.screen() == expected, f"{scene} in {board.folder / 'screen.png'}")


class Evening:
    def __init__(self, kit, bench, cleanup):
        self.kit = kit
        self.bench = bench
        self._cleanup = cleanup

    def plug_in(self, *names, flags=()):
        """Copies of the kit's boards, each with an address of its own."""
        plugged = []
        for name, image in [(name, self.kit.image(name)) for name in names]:
            folder = self.bench.folder / f"{name}-{len(self.bench.boards)}"
            folder.mkdir()
            shutil.copy(image, folder / "flash.img")
            plugged.append(self.bench.plug_in(_board_of(name), *flags, folder=folder))
        return plugged

    def flash(self, board):
        return self.kit.flash(self.bench.environment, board.port)

    def start_hub(self, dongle, prelude=""):
        data, environment = self.bench.folder / "hub", self.bench.environment
        self.hub = self._cleanup.enter_context(
            live("hub", "--dongle", dongle.port, data_dir=data, env=environment, prelude=prelude)
        )
        self.dashboard = self._cleanup.enter_context(Dashboard(self.hub.url))
        self._state = self.dashboard.state()

    def gather(self, *names):
        """These handhelds at the table, by colour."""
        dongle, *handhelds = self.plug_in("dongle", *names)
        self.start_hub(dongle)
        return {self.colour_of(board): board for board in handhelds}

    def colour_of(self, board):
        mac = board.look()["mac"]

        def seated():
            return [seat["colour"] for seat in self.table["players"] if seat["id"] == mac and seat["present"]]

        return self.bench.wait_for(seated, f"{board.name} to sit down")[0]

    @property
    def state(self):
        """The latest that the dashboard has been told."""
        with contextlib.suppress(TimeoutError):
            while True:
                message = self.dashboard.receive(timeout=0)
                assert message["type"] == "state", message
                self._state = message
        return self._state

    @property
    def table(self):
        return self.state["tables"][0]

    @property
    def play(self):
        return self.table["play"]

    def host(self, command, **fields):
        self.dashboard.do(command, table=self.table["id"], **fields)

    def set_options(self, **options):
        self.host("set_options", options=options)
        self.bench.wait_for(lambda: options.items() <= self.table["options"].items(), "the options")

    def wait_for_phase(self, phase):
        self.bench.wait_for(lambda: self.table["phase"] == phase, f"the phase {phase}")


class SteppedEvening(Evening):
    """The same on a `SteppedBench`, with a hub on the boards' clock."""

    def __init__(self, kit, bench):
        super().__init__(kit, bench, None)

    def start_hub(self, dongle):
        self._laptop = Laptop(dongle)

    @property
    def state(self):
        return self._laptop.hub.snapshot(self._laptop.scheduler.now_ms)

    def host(self, command, **fields):
        command = {"do": command, "table": self.table["id"], **fields}
        self._laptop.hub.command(command, self._laptop.scheduler.now_ms)
        self._laptop.poll()
