"""Viper checks no index and computes in its own way, so it is held to the pixels that bytecode draws."""

import json
import platform
import subprocess
from pathlib import Path

import pytest

from fishbuzz.build import bundle, compiling, viper
from tools.sample_scenes import SCENES

SCRIPT = Path(__file__).with_name("on_micropython.py")
FREE_INSTRUCTION_RAM = 10_408  # on an ESP32 with Wi-Fi running


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    names = (
        "display",
        "width",
        "height",
        "colour",
        "brightness",
        "buttons",
        "beeper",
        "lights",
        "led",
        "motor",
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(compiling.EXPORTS, "fishbuzz_device.handheld.stage", ("Stage",))
        patch.setattr(compiling, "OUTSIDE_ATTRIBUTES", (*compiling.OUTSIDE_ATTRIBUTES, *names))
        patch.setattr(bundle, "_build_table", lambda *_: ({}, "", ""))
        return bundle.build(tmp_path_factory.mktemp("cache"))


def draw(micropython, files, folder, display):
    bundle.write(files, folder)
    job = repr((str(folder), *display, SCENES))
    return json.loads(subprocess.check_output([micropython, SCRIPT], input=job, text=True))


@pytest.mark.skipif(platform.machine() != "x86_64", reason="MicroPython has no viper for this computer")
@pytest.mark.parametrize("display", [(240, 135, True), (128, 128, True), (128, 64, False), (135, 240, True)])
def test_machine_code_draws_what_its_fallback_does(micropython, files, tmp_path, display):
    is_native, checksums = draw(micropython, files, tmp_path, display)
    assert is_native and len(set(checksums)) == sum(map(len, SCENES.values()))
    # What an ESP32 loads is of no more use here than a file of another .mpy version is there.
    foreign = {bundle.path_of("pixels_2"): files[bundle.path_of("pixels_10")]}
    assert draw(micropython, foreign, tmp_path, display) == [False, checksums]


def test_the_machine_code_fits_the_instruction_ram(files):
    size = len(files[bundle.path_of(f"pixels_{viper.ARCHITECTURES['xtensawin']}")])
    assert 2000 < size < FREE_INSTRUCTION_RAM
