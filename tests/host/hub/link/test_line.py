"""The serial line, as its dongle is plugged in, stalls, restarts and is pulled out."""

import itertools

import pytest

from fishbuzz.hub.link.dongle_clock import DongleClock
from fishbuzz.hub.link.window import Window
from shared_rules import serial_frames
from shared_rules.radio_frames import Signer
from shared_rules.serial_frames import ASK, INFO, INPUT_BUFFER_BYTES, TAKEN, Info
from tests.support.link import ADDRESS, KEY, Handheld, Link


class Parcel:
    def frame_bytes(self):
        return 100

    def frame(self, signer, now_ms):
        return bytes(100)


def send_parcels(dongle, count):
    for number in range(count):
        dongle.line.send(bytes([number]) * 6, Parcel())


def gaps(times):
    return {later - earlier for earlier, later in itertools.pairwise(times)}


@pytest.fixture
def link():
    return Link()


def test_a_dongle_is_asked_often_until_it_answers_and_then_once_a_second(link):
    dongle = link.plug_in(answering=False)
    link.wait(600)
    assert gaps(dongle.asked) == {150}
    dongle.answering = True
    link.wait(300)
    dongle.asked.clear()
    link.wait(4000)
    assert gaps(dongle.asked) == {1000}


def test_a_full_line_asks_soon_and_often_whether_there_is_room(link):
    dongle = link.plug_in()
    dongle.answering = False
    dongle.asked.clear()
    send_parcels(dongle, 3)
    link.wait(500)
    assert len(dongle.sent) == 1 and len(dongle.asked) == 3


@pytest.mark.parametrize("reopened", [False, True])
def test_nothing_of_a_closed_line_is_left_for_the_next(link, reopened):
    dongle = link.plug_in()
    Handheld(dongle).join()
    dongle.answering = False
    send_parcels(dongle, 3)
    link.switchboard.flush(link.now_ms)
    dongle.asked.clear()
    (dongle.line.opened if reopened else dongle.line.closed)(link.now_ms)
    assert link.told == [("cut_off", [ADDRESS])] and dongle.line.info is None
    link.wait(2000)
    # With the old frames still counted, there would be room for only a few.
    assert len(dongle.asked) == (14 if reopened else 0)
    dongle.answering = True
    link.wait(1000)
    assert dongle.line.connected == reopened and not dongle.sent


def test_answers_to_an_earlier_hub_s_frames_are_not_taken_for_ours(link):
    dongle = link.plug_in(answering=False)
    link.wait(600)
    for dongle.number in range(1, INPUT_BUFFER_BYTES // serial_frames.encoded_size(1) + 1):
        dongle.write(INFO, Info.pack(1, b"01", KEY))
    assert not dongle.line.connected
    dongle.answering = True
    link.wait(5)
    assert dongle.line.connected


def test_a_silent_dongle_is_sent_one_buffer_full_and_after_ten_seconds_another(link):
    dongle = link.plug_in(answering=False)
    link.wait(12_000)
    assert INPUT_BUFFER_BYTES - 20 < len(dongle.bytes) <= INPUT_BUFFER_BYTES
    link.wait(3000)
    assert len(dongle.bytes) > INPUT_BUFFER_BYTES


def test_a_dongle_that_talks_but_reads_slowly_is_not_taken_to_have_lost_what_fits(link):
    dongle = link.plug_in()
    dongle.answering = False
    send_parcels(dongle, 2)
    for _ in range(8):
        link.wait(100)
        dongle.write(TAKEN)
    assert len(dongle.sent) == 1


@pytest.mark.parametrize("body", [b"\x63" + Info.pack(1, b"01", KEY)[1:], Info.pack(1, b"01", KEY)[:10]])
def test_a_dongle_of_another_version_is_not_used_and_the_host_is_told(link, body):
    dongle = link.plug_in()
    dongle.write(INFO, body)
    assert not dongle.line.connected and "fishbuzz flash" in dongle.line.problem


def test_a_dongle_that_has_restarted_has_a_new_clock(link):
    dongle = link.plug_in()
    handheld = Handheld(dongle)
    handheld.join()
    dongle.boot, dongle.clock_ms = b"02", -3000
    link.wait(1000)
    handheld.report(intent=b"x")
    assert link.told[-1][2] < 20


def test_a_dongle_that_was_flashed_for_another_kit_brings_its_key(link):
    dongle = link.plug_in()
    dongle.key = KEY[::-1]
    link.wait(1000)
    assert dongle.line.signer.kit == Signer(dongle.key).kit


def test_a_dongle_that_was_only_silent_is_used_again(link):
    dongle = link.plug_in()
    dongle.answering = False
    link.wait(4000)
    assert not dongle.line.connected
    dongle.answering = True
    link.wait(300)
    assert dongle.line.connected


def test_an_echoing_prompt_gets_one_restart_and_then_an_empty_buffer(link):
    dongle = link.plug_in()
    dongle.answering = False
    send_parcels(dongle, 2)
    link.wait(5)
    for _ in range(3):
        dongle.write(ASK, b"\x01")
    dongle.write(TAKEN)
    link.wait(5)
    assert dongle.bytes.count(b"\x03\x04") == 1 and len(dongle.sent) == 2


def test_only_what_a_known_dongle_says_it_heard_is_a_radio_frame(link):
    hello = Signer(KEY).seal(1, 0, b"mine", ADDRESS)
    link.plug_in(answering=False).hear(hello)
    dongle = link.plug_in()
    dongle.hear(hello, kind=TAKEN)
    assert not dongle.sent and not link.switchboard.drops


def test_each_damaged_frame_is_counted_once(link):
    dongle = link.plug_in()
    dongle.line.receive(b"~noise|", link.now_ms)
    link.wait(3000)
    assert link.switchboard.drops == {"damaged on the serial line": 1}


def test_the_window_frees_only_the_frames_that_were_taken():
    window = Window()
    numbers = [serial_frames.Decoder().feed(window.encode(ASK, bytes(50)))[0][1] for _ in range(3)]
    window.taken(numbers[1])
    assert window.has_room(100) and not window.has_room(150)
    window.clear()
    window.encode(ASK, bytes(150))
    window.taken(numbers[2])
    assert not window.has_room(50)


def test_the_dongle_s_clock_still_shows_a_wait_late_in_the_evening():
    clock = DongleClock()
    start_ms = 5 * 3_600_000
    clock.arrival_ms(0, start_ms)
    for after_ms in range(100, 20_000, 100):
        assert abs(clock.arrival_ms(after_ms, start_ms + after_ms + 40) - start_ms - after_ms) <= 4
