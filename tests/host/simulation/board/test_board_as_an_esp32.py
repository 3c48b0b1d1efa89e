"""A virtual board as mpremote, and any other program on its port, finds it."""

import ast
import json
import time

import pytest
import serial
from mpremote.transport_serial import SerialTransport

from tests.support.virtual_boards import PATIENCE_S, Bench, wait_for


@pytest.fixture(scope="module")
def bench(micropython, tmp_path_factory):
    with Bench(tmp_path_factory.mktemp("bench")) as bench:
        yield bench


@pytest.fixture(scope="module")
def stick(bench):
    return bench.plug_in("m5stickc-plus2")


@pytest.fixture
def repl(stick):
    """mpremote's own connection, at the raw prompt of a freshly reset board with no files."""
    stick.control("reset")
    transport = SerialTransport(stick.port, timeout=PATIENCE_S)
    transport.enter_raw_repl()
    transport.exec("import os\nfor name in os.listdir(): os.remove(name)")
    yield transport
    transport.close()


def hear(port, ending):
    heard = port.read_until(ending)
    assert heard.endswith(ending), heard
    return heard


def start(repl, program):
    repl.exec_raw_no_follow(program)
    return repl.serial


def test_mpremote_copies_a_file_that_outlasts_the_board_and_so_does_its_address(bench, tmp_path):
    board = bench.plug_in("atoms3")
    (tmp_path / "all.bin").write_bytes(bytes(range(256)) * 40)
    ask = "import machine; print(machine.unique_id().hex())"
    address = board.mpremote("cp", tmp_path / "all.bin", ":", "+", "exec", ask).split()[-1]
    assert address == board.look()["mac"]
    board.unplug()

    board = bench.plug_in("atoms3", folder=board.folder)
    chip = "import os, sys; print(sys.platform, os.uname().machine, sys.implementation._machine[-8:])"
    said = board.mpremote("cp", ":all.bin", tmp_path / "back.bin", "+", "exec", ask, "exec", chip)
    assert (tmp_path / "back.bin").read_bytes() == bytes(range(256)) * 40
    assert said.splitlines()[-2:] == [address, "esp32 Generic ESP32S3 module with ESP32-S3 ESP32-S3"]
    board.unplug()


def test_a_running_board_is_listed_until_it_is_unplugged(bench):
    def listed():
        return [json.loads(file.read_text()) for file in (bench.folder / "listed").glob("*.json")]

    board = bench.plug_in("bare-esp32")
    entry = {"format": 1, "port": board.port, "board": "bare-esp32", "pid": board.process.pid}
    assert entry in listed()
    board.unplug()
    assert entry not in listed()


def test_a_soft_reset_runs_main_py_only_outside_the_raw_prompt(repl):
    repl.fs_writefile("boot.py", b"print('boot ran')")
    repl.fs_writefile("main.py", b"print('main ran')")
    port = repl.serial
    hear(port, b">")
    port.write(b"\x04")
    assert hear(port, b"exit\r\n>") == b"OK\r\nMPY: soft reboot\r\nboot ran\r\nraw REPL; CTRL-B to exit\r\n>"
    port.write(b"\x02\x04")
    assert b"MPY: soft reboot\r\nboot ran\r\nmain ran\r\nMicroPython v" in hear(
        port, b"main ran\r\nMicroPython v"
    )


def test_a_hard_reset_prints_boot_text_and_a_broken_boot_py_skips_main_py(repl):
    repl.fs_writefile("boot.py", b"1 / 0")
    repl.fs_writefile("main.py", b"print('main ran')")
    heard = hear(start(repl, "import machine; machine.reset()"), b">>> ")
    assert b"POWERON_RESET" in heard
    assert b'last):\r\n  File "boot.py", line 1, in <module>\r\nZeroDivisionError' in heard
    assert b"main ran" not in heard


def test_a_person_can_type_at_the_friendly_prompt(repl):
    repl.exit_raw_repl()
    repl.serial.write(b"def twice(n):\r  return n * 3\x7f2\r\rtwice(21)\r")
    hear(repl.serial, b">>> twice(21)\r\n42\r\n>>> ")


@pytest.mark.parametrize(
    "program",
    [
        "while True: pass",
        "import time\nwhile True: time.sleep_ms(1)",
        "import time; time.sleep(600)",
        "import sys\nwhile True: sys.stdin.buffer.read(1)",
        "while True: print('chatter')",
    ],
)
def test_ctrl_c_breaks_into_a_running_program(repl, program):
    port = start(repl, "print('running')\n" + program)
    hear(port, b"running\r\n")
    port.write(b"\x03")
    hear(port, b"KeyboardInterrupt: \r\n\x04")
    assert repl.eval("6 * 7") == 42


def test_the_input_ring_overflows_in_silence(repl, stick):
    port = start(
        repl,
        "import machine, select, sys, time\n"
        "print('asleep')\n"
        "while machine.Pin(37, machine.Pin.IN).value(): time.sleep_ms(5)\n"
        "time.sleep_ms(1000)\n"
        "poll, got = select.poll(), b''\n"
        "poll.register(sys.stdin, select.POLLIN)\n"
        "while poll.poll(0): got += sys.stdin.buffer.read(1)\n"
        "print(got)",
    )
    hear(port, b"asleep\r\n")
    sent = bytes(range(4, 256)) + bytes(range(4, 60))
    port.write(sent)
    stick.control("press A")
    assert ast.literal_eval(hear(port, b"\r\n\x04")[:-1].decode()) == sent[:259]


def test_a_pin_reads_as_it_was_set_and_a_loop_that_only_looks_sees_a_press(repl, stick):
    repl.exec("from machine import Pin; led, a = Pin(19, Pin.OUT), Pin(37, Pin.IN)")
    assert repl.eval("[led.value(), led.on(), led.value(), led.value(0), led.value()]")[::2] == [0, 1, 0]
    port = start(repl, "print(a.value())\nwhile a.value(): pass\nprint('pressed')")
    hear(port, b"1\r\n")
    stick.control("press A")
    hear(port, b"pressed")


def test_text_streams_change_line_ends_and_their_buffers_do_not(repl):
    port = start(
        repl,
        "import sys\n"
        "sys.stdout.write('a\\n'); sys.stdout.buffer.write(b'b\\n'); print('c')\n"
        "print([sys.stdin.read(1), sys.stdin.buffer.read(1)])",
    )
    assert hear(port, b"c\r\n") == b"a\r\nb\nc\r\n"
    port.write(b"\r\r")
    assert hear(port, b"]") == b"['\\n', b'\\r']"


def test_output_is_no_faster_than_115200_baud(repl):
    started = time.monotonic()
    assert len(repl.exec("import sys; sys.stdout.buffer.write(b'x' * 2400)")) == 2400
    assert time.monotonic() - started > 0.2


def test_ticks_wrap_at_30_bits(repl):
    repl.exec("import time; last = (1 << 30) - 1")
    assert repl.eval("[time.ticks_add(last, 3), time.ticks_diff(2, last)]") == [2, 3]
    assert 0 <= repl.eval("time.ticks_us()") < 1 << 30
    assert abs(repl.eval("time.ticks_diff(time.ticks_ms(), 0)")) < 400_000


def test_a_watchdog_bites_even_at_the_prompt(repl):
    repl.exec("import machine; machine.WDT(timeout=500)")
    assert b"watchdog" in hear(repl.serial, b"POWERON_RESET")


def test_the_stand_in_chips_answer_and_refuse_as_they_do_in_cpython(repl):
    repl.exec(
        "from machine import I2C, Pin\n"
        "bus, into = I2C(0, sda=Pin(21), scl=Pin(22)), bytearray(3)\n"
        "bus.readfrom_mem_into(0x68, 0x75, memoryview(into)[1:2])"
    )
    assert repl.eval("[bytes(into), bus.scan()]") == [b"\x00\x19\x00", [0x68]]
    assert repl.exec_raw("bus.readfrom_mem(0x12, 0, 1)")[1].splitlines()[-1].startswith(b"OSError: ")


def test_a_power_cut_loses_an_unclosed_write_and_nothing_else(repl, stick):
    repl.fs_writefile("kept", b"old")
    repl.exec("file = open('kept', 'w'); file.write('new' * 3000)")
    stick.control("off")
    assert stick.look()["state"] == "off"
    stick.control("on")
    repl.enter_raw_repl()
    assert repl.fs_readfile("kept") == b"old"


def test_opening_the_port_can_reboot_the_board_and_what_is_sent_meanwhile_is_lost(bench):
    board = bench.plug_in("bare-esp32", "--reset-on-open")
    wait_for(lambda: board.look()["state"] == "prompt", "the first boot")
    started = time.monotonic()
    with serial.Serial(board.port, timeout=PATIENCE_S) as port:
        port.write(b"'too early'\r")
        heard = hear(port, b"POWERON_RESET") + hear(port, b">>> ")
        assert time.monotonic() - started >= 1.5
        port.write(b"'in time'\r")
        assert b"too early" not in heard + hear(port, b"'in time'\r\n>>> ")
    board.unplug()
