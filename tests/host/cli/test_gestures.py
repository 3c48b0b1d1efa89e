import json
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from pytest import approx

from benchmarks import gestures as benchmark
from fishbuzz.cli.main import fishbuzz
from fishbuzz_device.handheld.gestures import IMPACT, KNOCK, SHAKE, SPIN
from tests.support.arms import arm, bump, instants, sample, swaying, upright


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def record(name, motion, start_ms=0):
    with open(name, "w") as file:
        print("t_ms,x_mg,y_mg,z_mg", file=file)
        for t_ms, *axes in sample(motion, 6000):
            print(start_ms + t_ms, *axes, sep=",", file=file)
    return name


def gestures(*arguments):
    return CliRunner().invoke(fishbuzz, ["gestures", *arguments])


def claims(*arguments):
    return [
        (claim["t_ms"], claim["action"])
        for claim in json.loads(gestures("--json", *arguments).stdout)["claims"]
    ]


def test_without_a_card_each_of_the_four_is_tried():
    assert claims(record("game.csv", arm(1, (IMPACT, 1000), (SPIN, 4000)))) == [
        (approx(1000, abs=20), "fish_bump"),
        (approx(1000, abs=20), "high_five"),
        (approx(4000, abs=180), "switch_it_up"),
    ]


def test_the_call_is_timed_on_the_recordings_own_clock():
    record("call.csv", arm(1, (SHAKE, 1000)), start_ms=1_700_000_000_000)
    assert claims("call.csv", "--card", "dead_fish") == [(approx(1_700_000_001_000, abs=30), "dead_fish")]


def test_a_recording_that_starts_mid_shake_claims_once():
    assert (
        len(claims(record("shake.csv", upright((-60, 6000, swaying(2000, 5)))), "--card", "happy_salmon"))
        == 1
    )


def test_a_childs_small_shake_needs_the_gentle_setting():
    arguments = record("small.csv", upright((500, 1500, swaying(600, 4)))), "--card", "dead_fish"
    assert (len(claims(*arguments)), len(claims(*arguments, "--sensitivity", "gentle"))) == (0, 1)


def test_a_bad_file_is_explained_and_the_others_still_run():
    result = gestures("gone.csv", record("rest.csv", arm(1)))
    assert (result.exit_code, result.stdout) == (2, "rest.csv: no claims\n")
    assert result.stderr.startswith("Can't read gone.csv")


def test_a_warning_leaves_the_json_clean(tmp_path):
    path = tmp_path / record("gap.csv", arm(1))
    path.write_text(path.read_text() + "#N/A,#N/A,#N/A,#N/A\n")
    result = gestures("--json", "gap.csv")
    assert (result.exit_code, json.loads(result.stdout)["claims"]) == (0, [])
    assert result.stderr.startswith("Warning: in gap.csv, no sample is in line")


def test_touch_warns_of_a_rate_that_only_moves_in_the_air_can_do_with(tmp_path):
    rows = "".join(f"{t_ms},0,0,1000\n" for t_ms in range(0, 2000, 40))
    (tmp_path / "slow.csv").write_text("t_ms,x_mg,y_mg,z_mg\n" + rows)
    assert gestures("slow.csv").stderr == ""
    assert "the rate is 25 Hz, and --touch needs 50 Hz" in gestures("slow.csv", "--touch").stderr


def test_touch_warns_only_once_of_a_rate_too_low_for_any_move(tmp_path):
    rows = "".join(f"{t_ms},0,0,1000\n" for t_ms in range(0, 2000, 80))
    (tmp_path / "slow.csv").write_text("t_ms,x_mg,y_mg,z_mg\n" + rows)
    [warning] = gestures("slow.csv", "--touch").stderr.splitlines()
    assert "--touch needs 50 Hz" in warning


def test_a_terminal_sees_progress_beside_the_json(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("click.testing._NamedTextIOWrapper.isatty", lambda _: True, raising=False)
    result = gestures("--json", "--plot", "plots", record("[red]rest.csv", arm(1)))
    assert json.loads(result.stdout)["claims"] == []
    assert "[red]rest.csv" in result.stderr and "100%" in result.stderr


def test_a_plot_marks_each_claim_and_overwrites_nothing():
    name = record("fish & chips.csv", arm(1, (IMPACT, 1000), (IMPACT, 3000)))
    assert gestures(name, name, "--card", "high_five", "--plot", "plots").exit_code == 0
    for picture in ("plots/fish & chips.svg", "plots/fish & chips-2.svg"):
        svg = ElementTree.parse(picture)
        assert svg.findtext("{*}title") == name
        marks = [int(title.text.split()[0]) for title in svg.findall("{*}circle/{*}title")]
        assert marks == approx([1000, 3000], abs=20)


def test_a_plot_that_cannot_be_written_says_what_to_do():
    result = gestures(record("rest.csv", arm(1)), "--plot", "rest.csv/plots")
    assert (result.exit_code, "Give --plot another folder" in result.stderr) == (1, True)


def test_the_benchmark_keeps_the_held_out_people_apart(tmp_path):
    (tmp_path / "index.csv").write_text(
        "file,source,subject,nearest_move\n"
        f"{record('bump.csv', arm(1, (IMPACT, 1000)))},lab,s1,fish_bump\n"
        f"{record('rest.csv', arm(1))},lab,s2,fish_bump\n"
        "bump.csv,lab,s2,none\n"
        "gone.csv,lab,s3,ambiguous\n"
    )
    lines = [line.split() for line in CliRunner().invoke(benchmark.main, ["."]).stdout.splitlines()]
    caught, false = (line for line in lines[:8] if line[:1] == ["lab"])
    assert caught[1::4] == ["1/1", "0/1", "1/2"]
    assert false[1::2] == ["-", "10.01", "10.01"]


def test_touch_shows_a_still_wrists_knock_for_each_card_and_no_wave():
    record("touch.csv", upright(bump(1000, 1500), (2000, 5000, swaying(1500, 4))))
    assert claims("touch.csv") == [(approx(2187, abs=25), "happy_salmon")]
    cards = ("fish_bump", "happy_salmon", "high_five", "switch_it_up")
    assert claims("touch.csv", "--touch") == [(1005, card) for card in cards]
    assert "1005 ms  high_five, a knock of 1.8 g" in gestures("touch.csv", "--touch").stdout


def test_touch_shows_only_the_knocks_that_are_worth_the_radio():
    drumming = upright(*(bump(at_ms, 3000) for at_ms in range(200, 6000, 300)))
    assert len(instants(sample(drumming, 6000), KNOCK)) == 20
    assert 0 < len(claims(record("drum.csv", drumming), "--touch", "--card", "high_five")) < 8


def test_touch_leaves_the_call_a_shake():
    record("call.csv", arm(1, (SHAKE, 1000), (IMPACT, 4000)))
    assert claims("call.csv", "--touch", "--card", "dead_fish") == [(approx(1000, abs=30), "dead_fish")]


def test_the_benchmark_scores_knocks_beside_a_plain_jerk(tmp_path):
    (tmp_path / "index.csv").write_text(
        "file,source,subject,nearest_move,contact\n"
        f"{record('bump.csv', upright(bump(1000, 1500)))},lab,s1,none,yes\n"
        f"{record('wave.csv', upright((0, 6000, swaying(3000, 4))))},lab,s2,none,\n"
    )
    lines = [
        line.split() for line in CliRunner().invoke(benchmark.main, [".", "--touch"]).stdout.splitlines()
    ]
    caught, false = (line for line in lines if line[:1] == ["lab"])
    assert caught[1:5:2] == ["1/1", "1/1"]
    assert float(false[3]) == 0 < float(false[4])
