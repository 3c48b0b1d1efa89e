"""Holding a virtual board: its typed controls, its folder, and the radio that boards share."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner
from mpremote.transport_serial import SerialTransport

from fishbuzz.cli.main import fishbuzz
from tests.support.virtual_boards import PATIENCE_S, Bench, wait_for

TUNE_IN = """
import espnow, network
wifi, radio, everyone = network.WLAN(0), espnow.ESPNow(), b"\\xff" * 6
wifi.active(True)
radio.active(True)
radio.add_peer(everyone)
"""


@pytest.fixture
def bench(micropython, tmp_path):
    with Bench(tmp_path) as bench:
        yield bench


def prompt(board, program=""):
    repl = SerialTransport(board.port, timeout=PATIENCE_S)
    repl.enter_raw_repl()
    repl.exec(program or "pass")
    return repl


def test_a_press_reaches_the_pin_and_the_program_s_light_and_tone_can_be_seen(bench):
    board = bench.plug_in("diy-devkit")
    repl = prompt(
        board, "import machine, time; from machine import PWM, Pin; b = Pin(33, Pin.IN, Pin.PULL_UP)"
    )
    repl.exec_raw_no_follow(
        "print('waiting')\n"
        "while b.value(): time.sleep_ms(1)\n"
        "machine.bitstream(Pin(26, Pin.OUT), 0, (400, 850, 800, 450), b'\\1\\2\\3' * 8)\n"
        "PWM(Pin(25), freq=440, duty_u16=32768)"
    )
    repl.serial.readline()
    assert board.look()["tone_hz"] == 0
    board.control("press b")
    assert repl.follow(PATIENCE_S) == (b"", b"")
    seen = board.look()
    assert (seen["tone_hz"], seen["lights"], seen["lights_wire"]) == (440, [[2, 1, 3]] * 8, "010203" * 8)
    board.control("off")
    assert board.look()["lights"] == [[0, 0, 0]] * 8


def test_a_sleeping_board_boots_when_its_button_is_pressed(bench):
    board = bench.plug_in("atoms3")
    prompt(board).exec_raw_no_follow(
        "import esp32, machine; machine.Pin(41, machine.Pin.IN); esp32.wake_on_gpio([41], 0)\n"
        "machine.lightsleep()"
    )
    wait_for(lambda: board.look()["state"] == "off", "sleep")
    board.control("press A")
    wait_for(lambda: board.look()["state"] == "prompt", "the boot")


def test_a_mistyped_control_says_what_is_wrong_and_the_board_goes_on(bench):
    board = bench.plug_in("atoms3")
    for line, words in [
        ("jump", "They are: press"),
        ("press B", "This board has: A."),
        ("press A soon", "milliseconds"),
        ("press A nan", "milliseconds"),
        ("move dance", "impact, wiggle"),
        ("move impact 5", "Unix time"),
        ("battery 101", "0 to 100"),
        ("\x1b[2J" + "x" * 9000, "Not a control"),
    ]:
        board.tell(line)
        assert words in board.answer()["error"]
    board.tell("\ufeff  Battery\t50  # as a script from Windows has it\r\n")
    assert board.answer() == {"done": "battery"}


def test_boards_hear_each_other_only_on_one_channel_and_one_bench(bench, tmp_path):
    with Bench(tmp_path / "elsewhere") as elsewhere:
        boards = [bench.plug_in("bare-esp32") for _ in range(3)] + [elsewhere.plug_in("bare-esp32")]
        speaker, listener, detuned, stranger = [prompt(board, TUNE_IN) for board in boards]
        detuned.exec("wifi.config(channel=6)")
        speaker.exec("radio.send(everyone, b'fish', False)")
        heard = "[part and bytes(part) for part in radio.irecv(0)]"
        assert listener.eval(heard) == [bytes.fromhex(boards[0].look()["mac"]), b"fish"]
        assert [other.eval(heard) for other in (speaker, detuned, stranger)] == [[None, None]] * 3
        assert b"ESP_ERR_ESPNOW_NOT_FOUND" in speaker.exec_raw("radio.send(bytes(6), b'fish', False)")[1]


def test_a_folder_that_is_in_use_or_damaged_is_explained_and_left_as_it_is(bench):
    def refusal(folder):
        command = [sys.executable, "-m", "fishbuzz", "virtual-board", "--board", "atoms3", "--dir", folder]
        done = subprocess.run(command, env=bench.environment, input="", capture_output=True, text=True)
        assert done.returncode in (1, 2)
        assert "Traceback" not in done.stderr
        return done.stderr

    board = bench.plug_in("atoms3")
    assert board.port
    assert "Another virtual board" in refusal(board.folder)
    board.unplug()

    image = board.folder / "flash.img"
    assert "Name another folder" in refusal(image)
    for damaged in (b"", b"\xff" * 5000, b"fish" * 100_000):
        image.write_bytes(damaged)
        assert "may be damaged" in refusal(board.folder)
        assert image.read_bytes() == damaged
    (board.folder / "board.json").write_text(json.dumps({"format": 2}))
    assert "newer Fishbuzz" in refusal(board.folder)


def test_without_micropython_it_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    result = CliRunner().invoke(fishbuzz, ["virtual-board", "--board", "atoms3", "--dir", tmp_path / "board"])
    assert result.exit_code == 1
    assert "conda install -c conda-forge micropython" in result.output
