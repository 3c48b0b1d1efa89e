"""`fishbuzz update` beside a table that a board referees, in virtual time."""

import asyncio
from contextlib import contextmanager

import pytest

from fishbuzz.live import building, update_run
from fishbuzz.simulation import updates
from fishbuzz.simulation.board_room import server_of
from fishbuzz.update.parcel import Parcel
from tests.support.park import Park, addresses, present_at
from tests.support.updating import NEW, OLD


class Laptop:
    """Stands in for the engine. Its dongle is plugged in as it is made."""

    def __init__(self, park):
        self.hub, self.listeners, self._park = park.bring_hub(), [], park

    @property
    def now_ms(self):
        return self._park.now_ms

    @contextmanager
    def turn(self):
        yield self.now_ms
        self._park.room.poll()

    async def run(self):
        while True:
            self._park.wait(100)
            for listener in self.listeners:
                listener()
            await asyncio.sleep(0)


class PluggedDongle:
    connected, message = True, ""

    def __init__(self, line):
        self.line = line

    async def run(self):
        await asyncio.Event().wait()


@pytest.fixture
def park():
    """Three handhelds with the old build, at the table of the first."""
    park = Park()
    for _ in range(3):
        updates.install(device := park.add(), OLD)
        device.reboot()
    park.play_here(park.devices[0])
    park.wait_for(lambda: all(device.scene[0] == "lobby" for device in park.devices))
    return park


@pytest.fixture
def update(park, tmp_path, monkeypatch):
    """Runs the command, and gives how it ended for each handheld that was heard."""
    monkeypatch.setattr(update_run, "_LOOK_EVERY_S", 0)
    monkeypatch.setattr(update_run, "Engine", lambda _: Laptop(park))
    monkeypatch.setattr(update_run, "Dongle", lambda *_: PluggedDongle(park.room.line))
    monkeypatch.setattr(building, "build", lambda *_: asyncio.sleep(0, Parcel(NEW)))
    return lambda: {each.id: each.state for each in update_run.run(tmp_path, None, print, lambda _: None)}


def all_at_the_board_with_the_old_build(park):
    here = present_at(server_of(park.devices[0]))
    return here == addresses(park.devices) and all(updates.holds(device, OLD) for device in park.devices)


def test_a_game_in_progress_is_not_heard_and_plays_on(park, update):
    park.start_game(*park.devices)
    assert update() == {} and all_at_the_board_with_the_old_build(park)
    assert [device.scene[0] for device in park.devices] == ["card"] * 3


@pytest.mark.parametrize("after_ms", [3000, 5000], ids=["just before it sends", "while it sends"])
def test_players_who_stray_while_their_referee_restarts_are_left_to_their_game(park, update, after_ms):
    referee, *others = park.devices
    park.start_game(*park.devices)
    park.air.scheduler.after(after_ms, referee.switch_off)
    park.air.scheduler.after(after_ms + 5000, referee.reboot)
    assert update() == {device.id: "in_game" for device in others}
    assert server_of(referee).table.live_deal and all_at_the_board_with_the_old_build(park)


def test_between_games_the_laptop_takes_over_and_updates_the_referee_too(park, update):
    assert update() == {device.id: "updated" for device in park.devices}
    assert not park.referees() and all(updates.holds(device, NEW) for device in park.devices)
