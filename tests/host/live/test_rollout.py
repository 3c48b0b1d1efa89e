"""Who is behind, and the host's button, in virtual time."""

import asyncio
import os
from contextlib import contextmanager
from dataclasses import replace

import pytest

from fishbuzz import game_folders
from fishbuzz.build import manifest
from fishbuzz.errors import FishbuzzError, InputError
from fishbuzz.evidence.crash import Crash
from fishbuzz.live import building, rollout, standings
from fishbuzz.live.recorder import Recorder
from fishbuzz.simulation import updates
from fishbuzz.update.parcel import Parcel
from tests.support.updating import NEW, UpdateParty

DIGEST = manifest.digest(NEW)


class Host(UpdateParty):
    """Stands in for the engine too."""

    def __init__(self, count, folder):
        super().__init__(count)
        self.listeners, self.said, self.refusal = [], [], None
        crashes = Recorder(self, None, lambda _: None).crashes
        self.rollout = rollout.Rollout(
            self, self.room.line, folder, crashes, lambda: self.refusal, self.said.append
        )

    @contextmanager
    def turn(self):
        yield self.now_ms
        self.room.poll()

    def hear_of(self, board, crash):
        self.hub.crashes.arrived.append((board, crash))
        for listener in self.listeners:
            listener()

    def page(self):
        asyncio.run(self.rollout.look())
        return self.rollout.state()

    def states(self):
        return [each["state"] for each in sorted(self.page()["handhelds"], key=lambda each: each["id"])]


@pytest.fixture
def builds(monkeypatch):
    """Each one that was asked for."""
    asked = []

    async def build(cache, warn):
        asked.append(cache)
        return Parcel(NEW)

    monkeypatch.setattr(building, "build", build)
    return asked


@pytest.fixture
def own_games(tmp_path, monkeypatch):
    monkeypatch.setattr(game_folders, "own_folder", lambda: tmp_path)
    return tmp_path


def test_it_builds_once_there_is_a_handheld_and_tells_each_kind_apart(builds, tmp_path):
    host = Host(0, tmp_path)
    assert (host.page()["handhelds"], builds) == ([], [])
    old, current, first_release = host.add_flashed(), host.add_flashed(NEW), host.add_handheld()
    host.wait(1000)
    host.command("rename", player=old.id, name="Ada")
    assert host.states() == ["behind", "current", "needs_cable"] and len(builds) == 1
    rows = {each["id"]: each for each in host.page()["handhelds"]}
    assert rows[old.id]["name"] == f"Ada ({old.id[-4:]})" and rows[current.id]["is_current"]
    assert "Plug it in once, and run: fishbuzz flash" in rows[first_release.id]["words"]


def test_asking_twice_sends_once_and_one_who_leaves_midway_is_named_until_it_is_back(builds, tmp_path):
    host = Host(2, tmp_path)
    host.rollout.start()  # before there is a build
    assert host.rollout.state()["phase"] == "building" and host.page()["phase"] == "running"
    assert host.wait_until(lambda: all(each.percent for each in host.hub.updates.progress()))
    before = host.page()
    host.rollout.start()
    assert host.page() == before

    host.handhelds[1].switch_off()
    host.finish()
    assert host.states() == ["updated", "lost"]
    host.handhelds[1].reboot()
    host.wait(1000)
    assert host.states() == ["updated", "behind"]


def test_those_who_were_heard_and_left_before_the_update_still_count(tmp_path):
    host = Host(3, tmp_path)
    stays, switched_off, claimed = host.handhelds
    host.hub.switchboard.send_away([claimed.address], host.now_ms)
    switched_off.switch_off()
    claimed.switch_off()
    on_trial = host.player(switched_off).handheld
    on_trial.build, on_trial.on_trial = DIGEST, True
    host.wait(5000)
    host.update()
    missed = {each.id: each.state for each in standings.missed(host.hub, DIGEST)}
    assert missed == {switched_off.id: "lost", claimed.id: "in_game"} and updates.holds(stays, NEW)


def test_those_in_a_game_play_on_and_are_merely_behind_once_it_is_over(builds, tmp_path):
    host = Host(3, tmp_path)
    host.command("start", table=1)
    host.wait(3500)
    assert host.states() == ["in_game"] * 3
    host.rollout.start()
    host.wait(500)
    host.rollout.stop()
    assert host.table.phase.value == "playing" and not host.chunks
    host.command("stop", table=1)
    assert host.states() == ["behind"] * 3


@pytest.mark.parametrize(
    ("cause", "words"),
    [
        ("ValueError: bad fish", "games/pond/play.py, line 7: ValueError: bad fish\nMend that"),
        (
            "ValueError: incompatible .mpy file",
            "too old for this build. Plug it in once, and run: fishbuzz flash --erase",
        ),
        ("OSError: no word from the hub", "Mend that"),
        ("TimeoutError: It had not reached the hub after 60 s", "the hub after 60 s.\nKeep it switched on"),
        ("RuntimeError: It started 2 times without reaching the hub", "near the dongle, and update again"),
    ],
)
def test_a_roll_back_is_explained_by_that_board_s_crash_in_this_build(builds, tmp_path, cause, words):
    host = Host(1, tmp_path)
    [device] = host.handhelds
    host.command("rename", player=device.id, name="Hub")
    host.player(device).handheld.rolled_back = DIGEST
    crash = Crash("01", DIGEST[:8], 1, True, cause, (("main.py", 1), ("fishbuzz_games.pond.play", 7)))
    host.hear_of("0" * 12, replace(crash, id="02"))
    host.hear_of(device.id, replace(crash, id="03", build="0" * 8))
    host.hear_of(device.id, replace(crash, id="04", at_start=False))
    assert "fishbuzz doctor" in host.page()["handhelds"][0]["words"]
    host.hear_of(device.id, crash)
    assert words in host.page()["handhelds"][0]["words"]


def test_a_game_that_is_added_meanwhile_asks_for_a_restart_and_nothing_is_sent(builds, own_games):
    host = Host(1, own_games)
    for name in ("pond/__pycache__/play.py", "pond/test_pond.py", "pond/notes.txt", ".git/hook.py"):
        os.renames(_touched(own_games / "new"), own_games / name)
    assert host.page()["obstacle"] is None
    _touched(own_games / "pond" / "play.py")
    assert "Stop the hub and start it again" in host.page()["obstacle"]
    with pytest.raises(InputError, match="games folder has changed"):
        host.rollout.start()


def _touched(path):
    path.touch()
    return path


def test_the_button_needs_this_laptop_s_kit_and_its_dongle(builds, tmp_path):
    host = Host(1, tmp_path)
    host.refusal = "Another kit."
    with pytest.raises(InputError, match="Another kit"):
        host.rollout.start()
    host.room.dongle.switch_off()
    host.wait(4000)
    with pytest.raises(InputError, match="Plug it in"):
        host.rollout.start()


def test_a_build_that_fails_is_told_of_once_and_the_button_tries_again(monkeypatch, tmp_path):
    outcomes = [Parcel(NEW), None]

    async def build(cache, warn):
        if parcel := outcomes.pop():
            return parcel
        raise FishbuzzError("The disk is full.")

    monkeypatch.setattr(building, "build", build)
    host = Host(1, tmp_path)
    assert [host.page()["phase"], host.page()["phase"], host.said] == [
        "failed",
        "failed",
        ["The disk is full."],
    ]
    host.rollout.start()
    assert host.page()["phase"] == "running" and host.finish() and updates.holds(host.handhelds[0], NEW)
