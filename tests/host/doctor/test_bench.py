import json
import random

import pytest

from fishbuzz import boards
from fishbuzz.doctor.bench import measure, round_trip, views
from fishbuzz.virtual.clock import Scheduler
from fishbuzz.virtual.device import VirtualDevice
from fishbuzz.virtual.radio.air import Air
from tests.support.evening import drawn
from tests.support.flashing import on_board, run
from tests.support.virtual_boards import wait_for

FIGURES = ("heap_live_bytes", "system_free_bytes", "gc_pause_ms", "card_ms", "round_trip_ms")


@pytest.fixture(autouse=True)
def briefly(monkeypatch):
    monkeypatch.setattr(measure, "_CARDS", 2)
    monkeypatch.setattr(round_trip, "PINGS", 8)


def bench(*ports, expect=0):
    result = run("doctor", "--bench", "--json", *ports)
    assert result.exit_code == expect, result.output
    sheets = [json.loads(line) for line in result.stdout.splitlines()]
    assert [sheet["port"] for sheet in sheets] == list(ports)
    return sheets


def missing(sheet):
    return [name for name in FIGURES if sheet[name] is None]


def wait_until_running(*running):
    for board in running:
        wait_for(lambda board=board: board.look()["state"] == "running", "the board to run again")


def wait_until_it_referees(board):
    below_the_battery = (0, 20, 240, 135)
    expected = drawn(board.name, ("refereeing", False, 5)).crop(below_the_battery)
    wait_for(lambda: board.screen().crop(below_the_battery) == expected, "the referee's screen")


def test_a_board_that_was_refereeing_is_examined_and_measured_and_referees_again(desk):
    board = desk.plug_in_flashed("m5stickc-plus")
    desk.flash(board.port, "--board", "m5stickc-plus")
    board.mpremote("exec", "open('/fishbuzz/refereeing', 'w').close()", "+", "reset")
    wait_until_it_referees(board)

    examined = run("doctor", board.port)
    assert examined.exit_code == 0, examined.output
    wait_until_it_referees(board)
    [sheet] = bench(board.port)
    assert missing(sheet) == ["round_trip_ms"]
    wait_until_it_referees(board)


def test_a_kit_is_measured_and_left_running(desk, tmp_path):
    stick, blind, dongle = (desk.plug_in_flashed(name) for name in ("m5stickc-plus2", *["bare-esp32"] * 2))
    (tmp_path / "blind.toml").write_text(
        'format = 1\ntitle = "Blind"\nchip = "esp32"\n[[buttons]]\npin = 32\n'
    )
    desk.flash(blind.port, "--board", tmp_path / "blind.toml")
    desk.flash(dongle.port, "--board", "bare-esp32")

    sheets = bench(stick.port, blind.port, dongle.port)

    assert [missing(sheet) for sheet in sheets] == [[], ["card_ms"], ["card_ms"]]
    assert "no working display" in sheets[1]["notes"][1]
    assert all(sheet["virtual"] and "not a chip" in sheet["notes"][0] for sheet in sheets)
    live = [sheet["heap_live_bytes"] for sheet in sheets]
    assert 88_000 > live[0] > live[1] > live[2] > 10_000
    assert sheets[2]["system_free_bytes"] == 96_856  # its heap never grew
    wait_until_running(stick, blind, dongle)


def test_each_board_that_cannot_be_measured_says_why(desk):
    new, old, broken, dongle = desk.plug_in(), *(desk.plug_in_flashed() for _ in range(3))
    on_board(old, "os.remove('/fishbuzz/fishbuzz_device/service/bench.mpy')")
    on_board(broken, "os.remove('/fishbuzz/fishbuzz_games/happy_salmon/play.mpy')")
    desk.flash(dongle.port, "--role", "dongle")
    absent = str(desk.data / "no such port")

    *failed, alone = bench(new.port, old.port, broken.port, absent, dongle.port, expect=1)

    assert [missing(sheet) for sheet in failed] == [list(FIGURES)] * 4
    causes = ("not on this board", "too old", "crashed with ImportError", "no such port")
    assert [cause in sheet["error"] for cause, sheet in zip(causes, failed, strict=True)] == [True] * 4
    assert (missing(alone), alone["error"]) == (["card_ms", "round_trip_ms"], None)
    wait_until_running(old, broken, dongle)


def test_a_pulled_cable_loses_only_what_was_still_to_come(desk, monkeypatch):
    handheld, dongle = desk.plug_in_flashed(), desk.plug_in_flashed()
    desk.flash(dongle.port, "--role", "dongle")
    ping = round_trip.trips_us
    monkeypatch.setattr(round_trip, "trips_us", lambda *both: dongle.unplug() or ping(*both))

    result = run("doctor", "--bench", handheld.port, dongle.port)

    assert result.exit_code == 1
    ours, theirs = result.stdout.split("\n\n")
    assert "round trip     not measured" in ours
    assert ours.count("not measured") == 1
    assert "FAILED: The board stopped answering. Check the cable" in theirs
    wait_until_running(handheld)


@pytest.mark.parametrize("flag", ["--bench", "--json"])
def test_a_flag_alone_is_bad_usage(flag):
    result = run("doctor", flag)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "fishbuzz doctor --bench" in result.stderr


@pytest.mark.parametrize("name", ["m5stickc-plus", "atoms3", "diy-devkit"])
def test_the_time_of_a_card_ends_with_its_last_pixel_and_holds_no_waiting(name):
    """In virtual time, where only the buses and the debouncing take any."""
    air = Air(Scheduler(), random.Random(1))
    device = VirtualDevice(air, b"\2stick", boards.load(name), "handheld", bytes(16), seed=1)
    device.reboot()
    firmware, service = (
        device.load("fishbuzz_device.start").Device(),
        device.load("fishbuzz_device.service.bench"),
    )
    driver, screen = service.Bench(), device.hardware.screen
    driver.boot(firmware)
    salmon = views.of_game("happy_salmon", 0)
    driver.deal(salmon[0])
    pictures, timed = [screen.rgb()], []
    run_for = driver._run_for
    driver._run_for = lambda ms: timed.append(screen.rgb()) or run_for(ms)
    for passes in (1, 2, 3):
        assert 5_000 < driver.time_press(salmon[passes]) < 60_000
        pictures.append(screen.rgb())
    assert timed == pictures[1:]
    assert len(set(map(bytes, pictures))) == 4
    driver.deal(*views.of_game("dead_fish", 1))
    assert (firmware.role.scene[0], firmware.role.app.mid_game) == ("your_turn", True)
