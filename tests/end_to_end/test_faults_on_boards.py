"""What goes wrong between a laptop and real MicroPython."""

import serial
from mpremote.transport_serial import SerialTransport

from shared_rules import serial_frames
from shared_rules.radio_frames import Signer
from tests.support.evening import wait_for_scene
from tests.support.virtual_boards import PATIENCE_S, wait_for

ECHO = """
import espnow, network, time
network.WLAN(0).active(True)
radio = espnow.ESPNow()
radio.active(True)
radio.add_peer(bytes.fromhex("{dongle}"))
print("listening")
while True:
    sender, frame = radio.irecv(0)
    if sender:
        print(frame.hex())
        radio.send(sender, frame, False)
    time.sleep_ms(1)
"""


def exchange(port, kind, body, answer_kind):
    port.write(serial_frames.encode(kind, 1, body))
    decoder = serial_frames.Decoder()
    while data := port.read_until(serial_frames.END):
        for heard_kind, _, heard in decoder.feed(data):
            if heard_kind == answer_kind:
                return heard
    raise AssertionError("the dongle did not answer")


def test_every_byte_crosses_the_dongle_both_ways_and_mpremote_still_breaks_in(evening):
    [dongle], other = evening.plug_in("dongle"), evening.bench.plug_in("bare-esp32")
    echo = SerialTransport(other.port, timeout=PATIENCE_S)
    echo.enter_raw_repl()
    echo.exec_raw_no_follow(ECHO.format(dongle=dongle.look()["mac"]))
    assert echo.serial.readline() == b"listening\r\n"
    address = bytes.fromhex(other.look()["mac"])

    with serial.Serial(dongle.port, timeout=PATIENCE_S) as port:
        key = serial_frames.Info(exchange(port, serial_frames.ASK, b"\0", serial_frames.INFO)).key
        for first in (0, 128):
            frame = Signer(key).kit + bytes(range(first, first + 128))
            assert exchange(port, serial_frames.SEND, address + frame, serial_frames.HEARD)[9:] == frame
            assert echo.serial.readline().strip().decode() == frame.hex()
        port.write(serial_frames.encode(serial_frames.SEND, 2, address + frame)[:50])
    echo.close()

    assert dongle.mpremote("eval", "6 * 7").strip() == "42"


def test_hub_and_flasher_carry_on_when_opening_the_port_reboots_the_dongle(evening):
    [handheld] = evening.plug_in("m5stickc-plus2")
    [dongle] = evening.plug_in("dongle", flags=["--reset-on-open"])
    evening.start_hub(dongle)
    assert evening.colour_of(handheld) == "red"
    wait_for(lambda: evening.state["dongle"]["state"] == "connected", "the dongle")
    evening.hub.stop()

    assert "verified" in evening.flash(dongle)
    wait_for_scene(dongle, ("dongle", 1))


def test_a_crash_loop_ends_in_a_safe_screen_and_flashing_mends_it(evening, tmp_path):
    [board] = evening.plug_in("m5stickc-plus2")
    # A stray source file hides a module that the handheld needs.
    (tmp_path / "select.py").write_text("raise ValueError('bad fish')")
    board.mpremote("cp", tmp_path / "select.py", ":/fishbuzz/", "+", "reset")
    wait_for_scene(board, ("safe", "ValueError: bad fish"))

    assert "verified" in evening.flash(board)
    wait_for_scene(board, ("searching",))
