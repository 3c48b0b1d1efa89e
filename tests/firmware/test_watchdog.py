"""When the watchdog bites, and what follows. tests/end_to_end/test_hangs.py has real timers."""

import io
import json
from unittest.mock import Mock

import pytest

from fishbuzz.build import layout
from fishbuzz.virtual.hardware import Reset
from shared_rules.crash_codec import CAUSE, HUNG, KEPT
from shared_rules.table.table import Table
from tests.firmware.referee.conftest import park
from tests.firmware.referee.test_role import plain

__all__ = ["park"]
SCHEDULER_DEPTH = 8


def watchdog_of(device):
    """With a list of the Ctrl-Cs that it has typed."""
    typed, os, micropython = [], device.load("os"), device.load("micropython")
    micropython.RingIO = lambda size: io.BytesIO()
    os.dupterm = os.dupterm_notify = lambda stream: None
    micropython.schedule = lambda function, argument: typed.append(function)
    return device.load("fishbuzz_device.watchdog"), typed


def look(watchdog, times):
    for _ in range(times):
        watchdog.look(None)


def causes(device):
    return [crash[CAUSE] for crash in json.loads(device.flash.files[KEPT])["crashes"]]


def test_it_sits_out_stalls_and_long_jobs_and_bites_after_eight_seconds(party):
    watchdog, typed = watchdog_of(party.gather(1)[0])
    look(watchdog, 120)  # the role has just been started
    for _ in range(10):
        watchdog.feed()
        look(watchdog, 2 * SCHEDULER_DEPTH)
    assert not typed and not watchdog.has_bitten()
    look(watchdog, 1)
    assert len(typed) == 1 and [watchdog.has_bitten(), watchdog.has_bitten()] == [True, False]


def test_only_a_loop_that_swallows_every_interrupt_gets_a_hard_reset(party):
    (device,) = party.gather(1)
    watchdog, typed = watchdog_of(device)
    watchdog.feed()
    with pytest.raises(Reset) as reset:
        look(watchdog, 25)
    assert (reset.value.kind, len(typed), causes(device)) == ("hard", 8, [HUNG])


def hang_in(monkeypatch, owner, name, device, for_ms=8000):
    """Each call lasts until the watchdog's Ctrl-C."""

    def hang(*_):
        watchdog, typed = watchdog_of(device)
        while not typed:
            watchdog.look(None)
        device.spend(for_ms * 1000)
        raise KeyboardInterrupt

    monkeypatch.setattr(owner, name, hang)


def test_a_board_that_hangs_before_it_has_a_screen_keeps_that_and_restarts_softly(party):
    (device,) = party.gather(1)
    with pytest.raises(Reset) as reset:
        device.load("fishbuzz_device.start")._after_a_hang(None, KeyboardInterrupt())
    assert (reset.value.kind, causes(device)) == ("soft", [HUNG])


def test_a_role_that_hangs_as_it_starts_ends_in_the_safe_screen(party, monkeypatch):
    (device,) = party.gather(1)
    firmware, start = device.firmware, device.load("fishbuzz_device.start")
    firmware.role = None
    hang_in(monkeypatch, firmware._roles, "start", device, 60_000)
    shown = []
    firmware.stage.show = lambda scene: shown.append(scene[0])
    for _ in range(4):
        with pytest.raises(KeyboardInterrupt) as interrupt:
            firmware.step()
        start._after_a_hang(firmware, interrupt.value)
        device.spend(2_000_000)
    assert shown == ["crash", "crash", "crash", "safe"]


@pytest.mark.parametrize("board", [plain(), None], ids=["alone", "playing"])
def test_a_table_that_hangs_is_restarted_once_and_then_given_up(park, monkeypatch, board):
    referee, *others = park.gather(4, board)
    players = others if board else [referee, *others]
    park.start_game(*players)
    park.wait(10_000)
    hang_in(monkeypatch, Table, "act", referee)
    park.press(others[0])
    park.wait_for(lambda: all(device.scene[0] == "paused" for device in players))
    park.wait(15_000)
    park.press(*players)
    park.wait_for(lambda: all(device.scene[0] == "card" for device in players))
    park.press(others[0])
    park.wait_for(lambda: referee.scene[0] == "play_here")
    assert causes(referee) == [HUNG] and referee.flash.files.keys().isdisjoint(layout.REFEREEING)


def test_a_stored_game_that_hangs_as_it_is_read_back_is_forgotten(park, monkeypatch):
    referee, *players = park.gather(4, plain("display"))
    park.start_game(*players)
    park.wait(1000)
    hang_in(monkeypatch, Table, "restore", referee)
    referee.reboot()
    park.wait_for(lambda: not park.referees() and referee.firmware)
    assert referee.firmware.stage._viewer._scene == ("no_table", HUNG)
    assert causes(referee) == [HUNG] and referee.flash.files.keys().isdisjoint(layout.REFEREEING)


def test_a_person_s_ctrl_c_at_a_referee_is_no_hang(park, monkeypatch):
    referee, _ = park.gather(2, plain())
    monkeypatch.setattr(referee.firmware.role.table, "step", Mock(side_effect=KeyboardInterrupt))
    with pytest.raises(KeyboardInterrupt):
        referee.firmware.step()
    assert KEPT not in referee.flash.files
