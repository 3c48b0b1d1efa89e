"""Updates through the real firmware, dongle and serial line."""

import pytest

from fishbuzz import boards
from fishbuzz.build import layout, manifest
from fishbuzz.errors import FishbuzzError
from fishbuzz.simulation import updates
from fishbuzz.simulation.plan import Plan
from fishbuzz.simulation.run import play_tables
from fishbuzz.update import parcel
from fishbuzz.update.parcel import Parcel
from fishbuzz.update.progress import State
from fishbuzz.virtual.room import stick
from shared_rules.update_frames import CHUNK_BYTES, NO_ROOM, RECEIVING
from tests.support.updating import NEW, OLD, UpdateParty, build

COPIES = 3


def test_handhelds_get_a_new_build_once_for_all_and_return_to_their_seats():
    party = UpdateParty(4)
    colours = [party.player(device).colour for device in party.handhelds]
    assert party.update() == [State.UPDATED] * 4
    assert len(party.chunks) < 1.1 * COPIES * Parcel(NEW).chunks
    for device, colour in zip(party.handhelds, colours, strict=True):
        assert party.is_back_with(device, NEW) and not device.crashes
        assert (party.player(device).colour, party.player(device).handheld.build) == (
            colour,
            manifest.digest(NEW),
        )
        assert not [module for module in device.load("sys").modules if module.endswith(".updater")]
    assert party.update() == [State.CURRENT] * 4


@pytest.mark.parametrize("path", ["a.mpy", "pond/fish/play.mpy", "z.mpy", "new/game.mpy"])
def test_only_what_changed_is_sent(path):
    party, files = UpdateParty(1), build(1, **{path: bytes(range(256))})
    assert party.update(files) == [State.UPDATED] and party.is_back_with(party.handhelds[0], files)
    assert len(set(party.chunks)) * CHUNK_BYTES < 1600


def test_each_gets_what_it_lacks_through_heavy_loss_and_so_does_a_latecomer():
    party = UpdateParty(1)
    party.handhelds.append(party.add_flashed(build(2, **{"a.mpy": b"other", "gone.mpy": b"stale"})))
    party.air.weather.loss = 0.4
    updates.start(party, NEW)
    party.wait(3000)
    party.handhelds.append(party.add_flashed(build(3)))
    assert party.finish() == [State.UPDATED] * 3
    assert all(updates.holds(device, NEW) for device in party.handhelds)
    assert "/fishbuzz/gone.mpy" not in party.handhelds[1].flash.files


def test_a_dongle_that_sends_each_broadcast_once_is_enough():
    party = UpdateParty(3)
    party.room.dongle.load("fishbuzz_device.dongle.bridge")._BROADCAST_COPIES = 1
    party.air.weather.loss = 0.2
    assert party.update() == [State.UPDATED] * 3


def test_a_handheld_shows_its_progress():
    party = UpdateParty(1)
    [device], scenes = party.handhelds, []
    device.on_scene = lambda: scenes.append(device.scene)
    party.update()
    percents = [scene[1] for scene in scenes if scene[0] == "updating" and scene[2] >= RECEIVING]
    assert percents == sorted(percents) and len(set(percents)) > 20


@pytest.mark.parametrize("interrupt", ["stop", "unplug", "restart the hub"])
def test_after_an_interruption_they_play_on_with_the_old_build_and_it_can_be_run_again(interrupt):
    party = UpdateParty(2)
    party.start_and_get_halfway()
    if interrupt == "stop":
        party.hub.updates.stop(party.now_ms)
        assert party.finish() == [State.STOPPED] * 2
    elif interrupt == "unplug":
        party.room.dongle.switch_off()
        party.wait(12_000)
        assert [device.scene[0] for device in party.handhelds] == ["searching"] * 2
        party.hub.updates.stop(party.now_ms)  # or it would try them again by itself
        party.room.dongle.reboot()
    else:
        party.restart_hub()
    assert all(party.is_back_with(device, OLD) for device in party.handhelds)
    assert party.update() == [State.UPDATED] * 2


def test_another_build_can_take_over_midway():
    party, third = UpdateParty(1), build(3)
    party.start_and_get_halfway()
    assert party.update(third) == [State.UPDATED] and party.is_back_with(party.handhelds[0], third)


def test_one_that_loses_power_is_tried_again_if_it_comes_back_and_named_if_it_does_not():
    party = UpdateParty(3)
    party.start_and_get_halfway()
    for device in party.handhelds[:2]:
        device.switch_off()
    party.scheduler.after(5000, party.handhelds[0].reboot)
    assert party.finish() == [State.UPDATED, State.LOST, State.UPDATED]


def test_one_that_loses_power_at_the_swap_or_just_after_is_updated_all_the_same():
    party = UpdateParty(1)
    party.update()
    operations, party = party.handhelds[0].flash.operations, UpdateParty(4)
    for number, device in enumerate(party.handhelds, 1):
        device.flash.cut_power_after(operations - number)
    updates.start(party, NEW)
    assert party.wait_until(lambda: all(device.is_off for device in party.handhelds))
    for device in party.handhelds:
        device.reboot()
    assert party.finish() == [State.UPDATED] * 4


def test_a_low_battery_and_the_first_release_are_left_out():
    party = UpdateParty(0)
    weak, strong = (party.add_flashed(board=stick("battery")) for _ in range(2))
    weak.hardware.battery_percent, strong.hardware.battery_percent = 15, 30
    party.add_handheld()
    party.wait(2000)
    assert party.update() == [State.LOW_BATTERY, State.UPDATED, State.NEEDS_CABLE]
    assert weak.flash.operations == 0


@pytest.mark.parametrize("when", ["at the start", "midway"])
def test_a_full_flash_is_refused_in_words(when):
    party = UpdateParty(1)
    [device] = party.handhelds
    if when == "midway":
        party.start_and_get_halfway()
    else:
        updates.start(party, NEW)
    device.flash.free_blocks = 2
    assert party.wait_until(lambda: device.scene[::2] == ("updating", NO_ROOM))
    assert party.finish() == [State.NO_ROOM] and "no room" in party.hub.updates.progress()[0].words
    assert party.is_back_with(device, OLD)


def test_files_that_fit_in_bytes_but_not_in_blocks_are_refused_before_any_is_sent():
    party = UpdateParty(1)
    files = build(2, **{f"pond-{number}/fish": bytes([number]) * 200 for number in range(20)})
    party.handhelds[0].flash.free_blocks = 50
    assert party.update(files) == [State.NO_ROOM] and party.is_back_with(party.handhelds[0], OLD)
    assert len(set(party.chunks)) < 20 < Parcel(files).chunks / 5


def test_a_flash_too_full_for_the_invitation_is_told_from_a_handheld_that_has_gone():
    party = UpdateParty(2)
    full, gone = party.handhelds
    full.flash.free_blocks = 0
    gone.switch_off()
    assert party.update() == [State.NO_ROOM, State.LOST]
    assert party.is_back_with(full, OLD) and not full.crashes


def test_a_table_in_a_game_is_left_alone_while_another_is_updated_slowly():
    party = UpdateParty(3)
    party.command("add_table")
    party.add_flashed(table=2)
    party.wait(1000)
    party.command("start", everyone=True)
    party.wait(4000)
    started_ms = party.now_ms
    assert party.update() == [State.IN_GAME] * 3 + [State.UPDATED]
    assert party.table.phase == "playing" and all(device.flash.operations == 0 for device in party.handhelds)
    assert len(party.chunks) / COPIES < (party.now_ms - started_ms) / 120


def test_a_game_that_starts_at_its_table_ends_a_handheld_s_update():
    party = UpdateParty(1)
    for _ in range(3):
        party.add_flashed(NEW)
    party.wait(1000)
    party.start_and_get_halfway()
    party.hub.updates._run.broadcast.clear()
    party.command("start", everyone=True)
    assert party.finish() == [State.IN_GAME] + [State.CURRENT] * 3
    assert party.handhelds[0].scene == ("waiting",) and updates.holds(party.handhelds[0], OLD)


def test_a_newcomer_that_a_refereeing_board_claims_is_left_to_its_game():
    party = UpdateParty(0)
    updates.start(party, NEW)
    device = party.add_flashed()
    party.wait(5000)
    party.hub.switchboard.send_away([device.address], party.now_ms)
    assert party.finish() == [State.IN_GAME] and device.flash.operations == 0


def test_a_build_that_crashes_at_its_start_is_named_as_rolled_back(monkeypatch):
    party = UpdateParty(1)
    spoil(party.handhelds[0], NEW, monkeypatch)
    assert party.update() == [State.ROLLED_BACK] and party.is_back_with(party.handhelds[0], OLD)
    assert party.update(build(3)) == [State.UPDATED]


def spoil(device, files, monkeypatch):
    """Its handheld role can't start, for as long as it has this build."""
    load = type(device._loader).load

    def broken(loader, name):
        if name.endswith(".shell") and loader is device._loader and updates.holds(device, files):
            raise ValueError("bad fish")
        return load(loader, name)

    monkeypatch.setattr(type(device._loader), "load", broken)


def crash_until_safe(party, device, monkeypatch):
    spoil(device, OLD, monkeypatch)
    device.reboot()
    assert party.wait_until(lambda: party.hub.updates.in_safe_screen(party.now_ms) == [device.address])


def test_a_handheld_in_its_safe_screen_is_found_on_any_channel_and_updated(monkeypatch):
    party = UpdateParty(1)
    party.command("set_channel", channel=9)
    crash_until_safe(party, party.handhelds[0], monkeypatch)
    party.wait(30_000)
    assert party.update() == [State.UPDATED] and party.is_back_with(party.handhelds[0], NEW)
    assert party.hub.updates.in_safe_screen(party.now_ms) == []


def test_a_handheld_in_its_safe_screen_goes_off_and_can_be_updated_after_a_press(monkeypatch):
    party = UpdateParty(1)
    [device] = party.handhelds
    crash_until_safe(party, device, monkeypatch)
    party.wait(9 * 60_000)
    assert device.firmware and party.wait_until(lambda: device.firmware is None, 2 * 60_000, every_ms=1000)
    for down in (True, False):
        device.set_button(0, down)
        party.wait(6000)
    assert party.wait_until(lambda: party.hub.updates.in_safe_screen(party.now_ms))
    assert party.update() == [State.UPDATED]


def test_a_referee_in_its_safe_screen_is_updated_and_referees_no_more(monkeypatch):
    party = UpdateParty(0)
    device = party.add_flashed(board=boards.load("m5stickc-plus2"))
    device.flash.files |= dict.fromkeys(layout.REFEREEING, b"1")
    crash_until_safe(party, device, monkeypatch)
    assert party.update() == [State.UPDATED] and party.is_back_with(device, NEW)
    assert not device.flash.files.keys() & set(layout.REFEREEING)


def test_a_safe_screen_that_the_build_does_not_mend_is_named(monkeypatch):
    party = UpdateParty(1)
    crash_until_safe(party, party.handhelds[0], monkeypatch)
    assert party.update(OLD) == [State.CRASHES]


def test_a_build_too_large_for_an_updater_is_refused(monkeypatch):
    monkeypatch.setattr(parcel, "MAX_CHUNKS", 50)
    with pytest.raises(FishbuzzError, match="fishbuzz flash"):
        Parcel(NEW)


def test_a_game_can_be_played_after_a_storm_of_interrupted_updates():
    [outcome] = play_tables(Plan("happy-salmon", 3, storm=True), 4, 1, after_updates=True)
    assert outcome.winners and outcome.violations == []
