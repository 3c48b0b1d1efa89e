"""What `kit home` leaves in a visitor's flash, wherever the power fails."""

import builtins
import json
from itertools import count
from types import SimpleNamespace

from fishbuzz import boards, kit
from fishbuzz.build import layout
from fishbuzz.flash import visit
from fishbuzz.ports import Port
from fishbuzz.repl.listing import Listing, digest
from fishbuzz.repl.survey import HANDHELD, Found, read_settings
from fishbuzz.virtual.filesystem import Filesystem
from fishbuzz.virtual.hardware.signals import Reset
from fishbuzz.virtual.runtime.builtin import IdleClock

HOSTS, OWN = b"h" * 16, b"o" * 16


class ModelPrompt:
    """Runs a prompt's code here, on a model of a board's files."""

    def __init__(self, flash):
        self.flash = flash

    def run(self, code):
        own = {"os": SimpleNamespace(**self.flash.os_functions()), "micropython": SimpleNamespace(const=int)}
        on_a_board = vars(builtins) | {"__import__": lambda name, *_: own.get(name) or __import__(name)}
        exec(code, {"__builtins__": on_a_board})

    def read(self, path):
        return self.flash.files[path]

    def write(self, path, content, on_written):
        with self.flash.open(path, "wb") as file:
            file.write(content)


def visitor():
    flash = Filesystem(IdleClock())
    settings = json.dumps(kit.settings(boards.load("atoms3"), HANDHELD, HOSTS, OWN)).encode()
    flash.folders.update(layout.SLOTS)
    flash.files.update({f"{folder}/settings.json": settings for folder in (layout.HOME, *layout.SLOTS)})
    return flash


def go_home(flash):
    settings = flash.files[layout.SETTINGS]
    slots = [slot for slot in layout.SLOTS if slot in flash.folders]
    present = Listing({layout.SETTINGS: digest(settings)}, slots=slots)
    visit.go_home(Port("port"), Found(ModelPrompt(flash), None, present, read_settings(settings, None)))


def test_no_build_that_an_update_has_left_keeps_the_host_s_key():
    for operations in count():
        flash, was_cut = visitor(), False
        flash.cut_power_after(operations)
        try:
            go_home(flash)
        except Reset:
            was_cut = True
            flash.reset()
            flash.cut_power_after(None)
            go_home(flash)
        assert [path for path, content in flash.files.items() if HOSTS.hex().encode() in content] == []
        for folder in (layout.HOME, layout.FALLBACK):
            assert read_settings(flash.files[f"{folder}/settings.json"], None).key == OWN
        if not was_cut:
            break
    assert operations > 4
