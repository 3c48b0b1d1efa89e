"""Parties and storms with no laptop, and proof that their checks can fail."""

import pytest

from fishbuzz import boards
from fishbuzz.games import GAMES
from fishbuzz.simulation.board_party import BoardParty
from fishbuzz.simulation.board_storm import BoardStorm
from fishbuzz.simulation.plan import Plan
from fishbuzz.simulation.run import play, play_without_laptop
from fishbuzz.simulation.watch import Watch

PLAYING, PLAIN, DONGLE = "m5stickc-plus2", "m5stickc-plus", "bare-esp32"


def only(monkeypatch, fault, times=2):
    """The storm has this one fault, which strikes every 30 s."""

    def strike(storm):
        for turn in range(times):
            storm._party.scheduler.after(10_500 + 30_000 * turn, lambda: storm._raging() and fault(storm))

    monkeypatch.setattr(BoardStorm, "_strike", strike)


@pytest.mark.parametrize(("game", "board"), list(zip(GAMES, (PLAYING, PLAIN, DONGLE), strict=False)))
def test_a_game_ends_with_no_violation_after_a_storm(game, board):
    outcome = play(Plan(game, 4, storm=True, referee_board=board), seed=1)
    assert outcome.winners and outcome.violations == []


@pytest.mark.parametrize(
    "fault",
    [BoardStorm._reboot_referee, BoardStorm._cut_during_a_save, BoardStorm._start_a_rival],
    ids=lambda fault: fault.__name__,
)
def test_handhelds_play_on_at_a_table_that_has_gone_back(monkeypatch, fault):
    only(monkeypatch, fault)
    losses, check = [], Watch._check_loss
    monkeypatch.setattr(Watch, "_check_loss", lambda *given: losses.append(check(*given)))
    outcome = play(Plan("happy-salmon", 4, storm=True, referee_board=PLAYING), seed=2)
    assert outcome.winners and losses and outcome.violations == []


def test_a_laptop_that_appears_leaves_the_game_alone(monkeypatch):
    only(monkeypatch, BoardStorm._bring_laptop)
    plan, party = Plan("happy-salmon", 4, storm=True), BoardParty(1, boards.load(DONGLE))
    outcome = play_without_laptop(plan, 1, party)
    assert party.laptop and outcome.winners and outcome.violations == []


def test_a_board_that_loses_too_much_is_caught(monkeypatch):
    only(monkeypatch, BoardStorm._reboot_referee)
    monkeypatch.setattr(BoardParty, "may_lose_ms", 100)
    outcomes = (play(Plan("happy-salmon", 8, storm=True, referee_board=DONGLE), seed) for seed in range(5))
    assert any("came back without" in violation for outcome in outcomes for violation in outcome.violations)


def test_a_game_whose_deal_is_lost_twice_is_dealt_again():
    plan = Plan("dead-fish", 6, storm=True, options={"mode": "quick"}, referee_board="bare-esp32")
    outcome = play(plan, 425)
    assert outcome.winners and not outcome.violations


def test_what_a_board_loses_is_timed_from_when_it_took_it(monkeypatch):
    """A press that a storm held up has an earlier time in the record than the save that came before it."""
    spans, check = [], Watch._check_loss

    def noting(watch, known, events):
        spans.append(known[-1]["t"] - known[len(events)]["t"])
        check(watch, known, events)

    monkeypatch.setattr(Watch, "_check_loss", noting)
    outcome = play(Plan("dead-fish", 5, storm=True, options={"mode": "classic"}, referee_board=PLAIN), 7270)
    assert max(spans) > BoardParty.may_lose_ms
    assert outcome.winners and not outcome.violations
