"""A board keeps its last few crashes, and a laptop's hub gets each once."""

import inspect
import json

import pytest

from fishbuzz.build import manifest
from fishbuzz.evidence.crash import understood
from fishbuzz.virtual.hardware import Reset
from fishbuzz.virtual.runtime.loader import Loader
from shared_rules import crash_codec
from shared_rules.crash_codec import FAILED_START, KEPT, UNSENT
from shared_rules.table.table import Table
from tests.firmware.referee.conftest import park
from tests.support.salmon import BUMPS, FIVES

__all__ = ["park"]
SHELL = "fishbuzz_device.handheld.shell"


def crash(device, error):
    def fail(now_ms):
        raise error

    device.firmware.role.step = fail
    return inspect.getsourcelines(fail)[1] + 1


def keep(device, kind, message="bad fish"):
    """Errors of different kinds are different crashes."""
    return device.load("fishbuzz_device.crashes").keep(type(kind, (Exception,), {})(message))


def kept(device):
    return [understood(listed) for listed in json.loads(device.flash.files[KEPT])["crashes"]]


def heard(party):
    return [(board, crash.cause, crash.times) for board, crash in party.hub.crashes.arrived]


def test_a_crash_in_mid_game_reaches_the_hub_once_with_its_build_and_place(party):
    red, _, _ = party.deal(FIVES, FIVES, BUMPS)
    red.flash.files[manifest.PATH] = b""
    line = crash(red, ValueError("bad fish"))
    party.wait(6000)
    [(board, told)] = party.hub.crashes.arrived
    assert (board, told.cause, told.build) == (red.id, "ValueError: bad fish", manifest.digest({})[:8])
    assert told.places[-1] == (__name__, line)
    assert told.trail[1].startswith("firmware/fishbuzz_device/start.py, line ")

    red.reboot()
    party.wait(6000)
    assert len(heard(party)) == 1 and kept(red) == [told] and red.scene[0] == "card"
    assert UNSENT not in red.flash.files and "fishbuzz_device.crashes" not in red._loader.modules


def test_the_last_five_outlast_a_power_cut_and_all_arrive_though_the_session_breaks(party):
    (device,) = party.gather(1)
    for number in range(7):
        keep(device, f"Error{number}", "ü" * 500)
    device.reboot()
    assert party.wait_until(lambda: party.hub.crashes._parts)
    party.hub.switchboard.forget(device.address)
    party.wait(15_000)
    assert [cause[:6] for _, cause, _ in heard(party)] == [f"Error{number}" for number in range(2, 7)]
    assert len(device.flash.files[KEPT]) < 4096


def test_a_crash_that_comes_again_is_counted_and_told_again(party):
    (device,) = party.gather(1)
    for size in (10, 20):
        crash(device, MemoryError(size))
        party.wait(6000)
    assert heard(party) == [(device.id, "MemoryError: 10", 1), (device.id, "MemoryError: 20", 2)]
    assert len(kept(device)) == 1


def test_a_crash_loop_soon_stops_writing_even_through_soft_resets(party):
    (device,) = party.gather(1)
    operations = []
    for number in range(30):
        keep(device, f"Error{number}")
        operations.append(device.flash.operations)
        device.reboot(hard=False)
    assert operations[8] < operations[9] == operations[-1]
    device.spend(600_000_000)
    keep(device, "LaterError")
    assert kept(device)[-1].cause == "LaterError: bad fish"


def test_a_power_cut_at_any_write_loses_no_earlier_crash(party):
    (device,) = party.gather(1)
    keep(device, "FirstError")
    before = dict(device.flash.files)
    for operations in range(100):
        device.flash.files = dict(before)
        device.flash.cut_power_after(operations)
        try:
            keep(device, "SecondError")
            break
        except Reset:
            assert device.flash.files[KEPT] == before[KEPT]
    assert operations > 3 and len(kept(device)) == 2


def test_with_a_full_flash_it_plays_on_and_keeps_what_it_had(party):
    (device,) = party.gather(1)
    keep(device, "FirstError")
    device.flash.free_blocks = 0
    crash(device, ValueError("bad fish"))
    party.wait(10_000)
    assert device.scene[0] == "lobby" and [each.cause for each in kept(device)] == ["FirstError: bad fish"]
    assert heard(party) == [(device.id, "FirstError: bad fish", 1)]
    assert party.listed(device)["faults"] == ["restarted after ValueError: bad fish"]


@pytest.mark.parametrize("spoiled", [b"", b"\xff", b"[]", b'{"crashes": [[1]], "unsent": 0}'])
def test_a_spoiled_file_is_replaced(party, spoiled):
    (device,) = party.gather(1)
    device.flash.files[KEPT] = spoiled
    crash(device, ValueError("bad fish"))
    party.wait(6000)
    assert heard(party) == [(device.id, "ValueError: bad fish", 1)]


def test_a_failed_start_is_told_with_that_build_s_own_lines(party):
    (device,) = party.gather(1)
    device.flash.files["/fishbuzz/lines.txt"] = b"_shell 0 fishbuzz_device.other\n"
    device.flash.files[FAILED_START] = (
        b"0123456789abcdef\nTraceback (most recent call last):\n"
        b'  File "main.py", line 9, in <module>\n  File "_shell", line 342, in a\nKeyError: cod\n'
        b"# Fishbuzz line map, format 1\n_shell 100 fishbuzz_device.handheld.link\n"
        b"_shell 300 fishbuzz_device.handheld.app\n_shell 400 fishbuzz_device.handheld.shell\n"
    )
    device.reboot()
    party.wait(5000)
    assert [str(told) for _, told in party.hub.crashes.arrived] == [
        "KeyError: cod (at the start of build 01234567): "
        "firmware/fishbuzz_device/handheld/app.py, line 42; from main.py, line 9"
    ]
    assert FAILED_START not in device.flash.files


@pytest.mark.parametrize("loss", [0, 0.2])
def test_a_handheld_in_its_safe_screen_tells_of_each_once(party, monkeypatch, loss):
    (device,) = party.gather(1)
    for number in range(2):
        keep(device, f"Error{number}", "x" * 100)
    load = Loader.load
    monkeypatch.setattr(Loader, "load", lambda loader, name: 1 / 0 if name == SHELL else load(loader, name))
    party.air.weather.loss = loss
    device.reboot()
    assert party.wait_until(lambda: UNSENT not in device.flash.files, 90_000)
    told = [crash for board, crash in party.hub.crashes.arrived if board == device.id]
    assert list(dict.fromkeys(told)) == kept(device) and [crash.times for crash in kept(device)] == [1, 1, 4]
    party.wait(5000)
    assert len(heard(party)) == len(told) and (loss or len(told) == 3)
    assert party.hub.updates.in_safe_screen(party.now_ms) == [device.address]


def test_the_dongle_tells_of_its_own_once(party):
    party.gather(1)
    crash(party.room.dongle, OSError("no radio"))
    party.wait(8000)
    party.room.dongle.reboot()
    party.wait(5000)
    assert heard(party) == [("dongle", "OSError: no radio", 1)]


def test_with_no_laptop_the_referee_and_its_players_keep_theirs_for_one(park, monkeypatch):
    referee, player, _ = devices = park.gather(3)
    park.start_game(*devices)
    park.wait(10_000)
    with monkeypatch.context() as patch:
        patch.setattr(Table, "act", lambda *_: 1 / 0)
        park.press(player)
    crash(player, ValueError("bad fish"))
    park.wait(12_000)
    assert player.scene[0] == "paused"
    for device, kind in ((referee, "ZeroDivisionError"), (player, "ValueError")):
        [told] = kept(device)
        assert told.cause.startswith(kind) and json.loads(device.flash.files[KEPT])["unsent"] == [told.id]


def test_a_crash_that_lacks_a_piece_or_is_none_is_dropped(party):
    inbox = party.hub.crashes
    first, second, third = crash_codec.pieces(["ab", "", 1, False, "x" * 200, []])
    for piece in (first, third, second, b"", b"\0\1[", *crash_codec.pieces(["../x", "", 1, False, "", []])):
        inbox.take("board", piece)
    assert not inbox.arrived
    for piece in (first, second, first, second, third):
        inbox.take("board", piece)
    assert len(inbox.arrived) == 1
