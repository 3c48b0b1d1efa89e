import json
import subprocess
from pathlib import Path

import pytest

from fishbuzz.simulation.party import SimulatedParty
from fishbuzz.virtual.filesystem import ERASE_US, PROGRAM_US, Filesystem
from fishbuzz.virtual.hardware import Reset
from fishbuzz.virtual.runtime.builtin import IdleClock
from shared_rules import flash_blocks

SUPPORT = Path(__file__).parents[2] / "support"
CHORES = """
def write(path, size, mode="wb", at=0):
    with files.open(path, mode) as file:
        file.seek(at)
        file.write(b"x" * size)

def outcome(chore):
    try:
        return chore()
    except OSError as error:
        return error.errno

def cost(chore):
    before = chip.erases, chip.programs
    for _ in range(100):
        chore()
    return [(chip.erases - before[0]) / 100, (chip.programs - before[1]) / 100]

files.mkdir("/t")
costs = [cost(lambda: write("/t/a", size)) for size in (100, 129, 1000, 5000)]
costs.append(cost(lambda: write("/t/log", 200, "ab")))
costs.append(cost(lambda: write("/t/log", 300, "r+b", 20_000)))
costs.append(cost(lambda: write("/t/new", 1000) or files.rename("/t/new", "/t/a")))
unclosed = [files.open(path, "wb") for path in ("/t/a", "/t/b")]
answers = [files.stat("/t/a")[6], files.stat("/t/b")[6], files.stat("/t")[0], files.stat("/t/log")[6]]
answers += [outcome(lambda: files.open("/t/none", "rb")), outcome(lambda: write("/none/a", 1))]
answers += [outcome(lambda: files.mkdir("/t")), outcome(lambda: files.remove("/t"))]
answers += [outcome(lambda: files.open("/t", "rb")), outcome(lambda: files.rename("/t/none", "/t/a"))]
"""
LITTLEFS = "import json, littlefs\nchip = littlefs.Chip()\nfiles = chip.format()\n"


def test_it_answers_and_wears_as_the_real_littlefs_does(micropython):
    program = LITTLEFS + CHORES + "print(json.dumps([costs, answers]))"
    costs, answers = json.loads(subprocess.check_output([micropython, "-c", program], cwd=SUPPORT))
    model = dict.fromkeys(("files", "chip"), Filesystem(IdleClock()))
    exec(CHORES, model)
    not_empty = {model["answers"][7]: 39}  # its number differs between systems
    assert [not_empty.get(each, each) for each in model["answers"]] == answers
    for ours, real in zip(model["costs"], costs, strict=True):
        assert ours == pytest.approx(real, rel=0.15, abs=0.04)


def test_small_files_and_folders_take_as_much_room_as_on_the_real_littlefs(micropython):
    chores = """
before = files.statvfs("/")[3]
for pond in ("/a", "/b", "/b/c"):
    files.mkdir(pond)
    for size in (100, 129, 5000):
        with files.open(pond + "/" + str(size), "wb") as file:
            file.write(bytes(size))
taken = before - files.statvfs("/")[3]
"""
    real = int(subprocess.check_output([micropython, "-c", LITTLEFS + chores + "print(taken)"], cwd=SUPPORT))
    model = {"files": Filesystem(IdleClock())}
    exec(chores, model)
    flash = model["files"]
    assert model["taken"] == real
    assert flash_blocks.free(flash.statvfs("/"), len(flash.folders) - 1) == flash.free_blocks


def test_a_write_stalls_the_board():
    clock = IdleClock()
    flash = Filesystem(clock)
    with flash.open("/a", "w") as file:
        file.write("x" * 1000)
    assert clock.now_us() == ERASE_US + flash.programs * PROGRAM_US


def test_a_power_cut_at_any_operation_leaves_the_old_file_or_the_new():
    for operations in range(10):
        flash = Filesystem(IdleClock())
        flash.files["/a"] = b"old"
        flash.cut_power_after(operations)
        with pytest.raises(Reset), flash.open("/a", "wb") as file:
            file.write(b"new" * 333)
        assert flash.files["/a"] == b"old"
    with flash.open("/a", "wb") as file:
        file.write(b"new" * 333)
    assert flash.open("/a").read() == "new" * 333


def test_a_full_chip_refuses_a_write_and_keeps_the_file():
    flash = Filesystem(IdleClock())
    flash.files["/a"], flash.free_blocks = b"old", 0
    with pytest.raises(OSError, match="ENOSPC"), flash.open("/a", "wb") as file:
        file.write(bytes(200))
    assert flash.files["/a"] == b"old"


@pytest.mark.parametrize("hard", [False, True])
def test_a_reset_keeps_only_what_was_flushed(hard):
    device = SimulatedParty().add_handheld()
    file = device.flash.open("/notes", "w")
    file.write("kept")
    file.flush()
    file.write(", lost")
    device.reboot(hard)
    file.close()
    assert device.flash.files["/notes"] == b"kept"
    assert "notes" in device.load("os").listdir("/")


def test_a_cut_in_the_firmwares_write_switches_the_board_off():
    party = SimulatedParty()
    device = party.add_handheld()
    party.wait(500)
    device.firmware.step = lambda: device.load("os").mkdir("/new")
    device.flash.cut_power_after(0)
    party.wait(2000)
    assert (device.firmware, device.flash.listdir()) == (None, ["fishbuzz"])
