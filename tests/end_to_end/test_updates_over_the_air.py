"""Flashed boards under real MicroPython, updated by the real command and by the host's page."""

import re
import subprocess

from playwright.sync_api import expect

from tests.support import shared_browser
from tests.support.browser import Pages, press
from tests.support.flashing import fill_cache
from tests.support.live import REALLY_BUILDING, SHORT_COUNTDOWN, command_line
from tests.support.own_games import fishbuzz
from tests.support.virtual_boards import happens, wait_for

# The laptop's build, but for one module, which raises on its second line.
BREAKING_THE_BUILD = """
from fishbuzz.build import bundle, compiling, manifest
run_apart = building._run_apart
async def broken(*arguments):
    files, warnings = await run_apart(*arguments)
    module = "fishbuzz_device.start"
    files[bundle.path_of(module)] = compiling._compile(module, "\\nraise ValueError('bad fish')", "", "", {})
    return manifest.added_to(files), warnings
building._run_apart = broken
"""
# Neither a refereeing board nor a latecomer is waited for.
HURRY = "from fishbuzz.live import update_run; update_run._GATHER_MS = 0"


def update_through_a_power_cut(evening, dongle, unlucky, data):
    """What the command printed."""
    arguments = "update", "--dongle", dongle.port, "--data-dir", data
    command = command_line(*arguments, prelude=f"{REALLY_BUILDING}; {HURRY}")
    midway = re.compile(rf"\({unlucky.look()['mac'][-4:]}\): receiving, \d+ %")
    lines, was_cut = [], False
    with subprocess.Popen(
        command,
        env=evening.bench.environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    ) as process:
        for line in process.stdout:
            lines.append(line)
            if midway.search(line) and not was_cut:
                was_cut = True
                unlucky.control("off")
                unlucky.control("on")
    assert was_cut and process.returncode == 0, "".join(lines)
    return "".join(lines)


def play_until_each_has_scored(evening, players):
    evening.host("start")
    evening.wait_for_phase("playing")
    while evening.table["phase"] == "playing" and not all(evening.play["scores"].values()):
        before = evening.play
        players[before["turn"]].control("press B" if before["headline"] == "1 in the pot" else "press A")
        happens(lambda before=before: evening.play != before, within_s=1)
    assert all(evening.play["scores"].values())
    evening.host("stop")
    evening.wait_for_phase("lobby")


def test_boards_get_a_new_game_over_the_air_and_go_back_from_a_build_that_crashes(
    evening, chromium, tmp_path_factory
):
    dongle, *handhelds = evening.plug_in("dongle", "m5stickc-plus2", "diy-devkit")
    data = evening.bench.folder / "hub"
    fill_cache(data / "cache", tmp_path_factory.getbasetemp())
    assert fishbuzz("new-game", "puffer", "--dir", data / "games").returncode == 0
    evening.bench.environment["FISHBUZZ_GAMES"] = str(data / "games")

    said = update_through_a_power_cut(evening, dongle, handhelds[1], data)
    assert said.count(": Updated.") == 2 and said.endswith("Up to date: 2 of 2 handhelds heard.\n")

    evening.start_hub(dongle, "\n".join([REALLY_BUILDING, SHORT_COUNTDOWN, BREAKING_THE_BUILD]))
    players = {evening.colour_of(board): board for board in handhelds}
    evening.host("set_game", game="puffer")
    play_until_each_has_scored(evening, players)

    with Pages(shared_browser.at(chromium)) as pages:
        host = pages.open(evening.hub.host_url + "#handhelds")
        panel = host.get_by_role("region", name="Updates")
        press(panel, "Update")
        traceback = "firmware/fishbuzz_device/start.py, line 2: ValueError: bad fish"
        rolled_back = panel.get_by_role("listitem").filter(has_text="Rolled back").filter(has_text=traceback)
        expect(rolled_back).to_have_count(2, timeout=300_000)
        expect(host.get_by_role("region", name="Crashes")).to_contain_text("ValueError: bad fish")
        assert pages.errors == []
    wait_for(
        lambda: [seat["lacks_game"] for seat in evening.table["players"] if seat["present"]] == [False] * 2,
        "both",
    )
