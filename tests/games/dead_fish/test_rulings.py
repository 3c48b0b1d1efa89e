"""Turns that are played for someone, and calls that are left to the table."""

import copy

import pytest

from fishbuzz_games.dead_fish import GAME
from shared_rules.colours import COLOURS
from shared_rules.dead_fish import messages
from shared_rules.dead_fish.moves import CALL, CATCH, DISCARD, NUDGE
from tests.support.dead_fish import deal, send, view_of


def run(referee, until_ms):
    while (due_ms := referee.wake_ms()) is not None and due_ms <= until_ms:
        referee.advance(due_ms)


def story(referee):
    keys = ("t", "event", "player", "ruling", "by")
    return [tuple(event[key] for key in keys if key in event) for event in referee.events[1:]]


def circles(**options):
    """Everyone holds only circles, red and orange two each, and a circle is on top."""
    referee = deal(**options)
    referee.game.round.hands = {"red": [0, 4], "orange": [8, 12], "yellow": [16, 24, 28]}
    referee.game.round.discards = [20]
    return referee


def test_an_absent_player_has_time_to_return_and_then_their_turn_and_call_are_made():
    referee = circles()
    referee.set_away(["red"], 1000)
    assert GAME.waits_for(referee.public()) == ["red"]
    stale = messages.encode_intent(view_of(referee, "red").ticket, (DISCARD, 0))
    run(referee, 20_000)
    assert story(referee)[1:] == [(11_000, "discard", "red", "away"), (11_000, "call", "red", "away")]
    referee.game.round.turn = "red"
    referee.act("red", stale, 20_000, 20_000)
    assert story(referee)[3:] == [(20_000, "back", "red")]


def test_the_move_is_drawn_by_lot():
    def played(seed):
        referee = circles(seed=seed)
        referee.set_away(["red"], 0)
        run(referee, 10_000)
        return referee.game.round.discards[-1]

    assert {played(seed) for seed in range(10)} == {0, 4}


def test_the_call_of_someone_who_goes_away_is_made_for_them():
    referee = circles(call_ms=10_000)
    send(referee, "red", (DISCARD, 0))
    referee.set_away(["red"], 4500)
    assert story(referee)[-1] == (4500, "call", "red", "away")


@pytest.mark.parametrize(("away", "options"), [(COLOURS[:3], {}), (["red"], {"absent": "wait"})])
def test_the_game_waits_if_everyone_is_away_or_the_host_says_so(away, options):
    referee = deal(**options)
    referee.set_away(list(away), 0)
    assert referee.wake_ms() is None
    referee.set_away([], 500_000)
    assert referee.wake_ms() == 550_000


def test_a_table_that_nobody_touches_stops_after_one_turn_each():
    referee = deal()
    run(referee, 10**7)
    assert [event["player"] for event in referee.events if event["event"] == "hurry"] == list(COLOURS[:3])
    assert GAME.audit(referee.events) == []


def test_somebody_who_is_out_does_not_keep_a_deserted_table_playing_but_can_wake_it():
    referee = circles(mode="elimination")
    referee.game.round.hands["red"] = [0]
    send(referee, "red", (DISCARD, 0))
    run(referee, 10**7)
    assert [event["player"] for event in referee.events if event["event"] == "hurry"] == ["orange", "yellow"]
    send(referee, "red", (NUDGE, 0), 10**7)
    assert referee.wake_ms() == 10**7 + 50_000


def test_an_absent_player_can_win():
    referee = circles()
    referee.game.round.hands["red"] = [0]
    referee.set_away(["red"], 0)
    run(referee, 10_000)
    assert referee.winners == ["red"]


def test_a_game_that_was_dealt_without_these_options_goes_on_without_them():
    saved = deal().save()
    del saved["stand_in"], saved["last_move"]
    for key in ("turn_ms", "absent", "call"):
        del saved["game"]["options"][key]
    referee = GAME.restore(saved, [])
    referee.set_away(["red"], 0)
    assert (referee.wake_ms(), referee.events) == (None, [])


def test_a_catch_counts_only_after_the_time_to_call_and_only_once():
    referee = circles(call="table")
    send(referee, "red", (DISCARD, 0))
    send(referee, "yellow", (CATCH, 0), 3300, age_ms=600)
    assert view_of(referee, "yellow").notice & 15 == messages.TOO_SOON
    for colour in ("red", "yellow", "orange"):
        send(referee, colour, (CATCH, 0), 4000)
    assert story(referee)[1:] == [(4000, "penalty", "red", "yellow")]


def test_a_spoken_call_stands_once_nobody_has_disputed_it_and_a_pressed_one_at_once():
    referee = circles(call="table")
    send(referee, "red", (DISCARD, 0))
    # A released handheld would wait for a press if it were told that a call is due.
    assert not view_of(referee, "red").flags & messages.CALL_DUE
    run(referee, 14_000)
    send(referee, "orange", (DISCARD, 8), 15_000)
    send(referee, "orange", (CALL, 0), 20_000)
    send(referee, "yellow", (CATCH, 0), 20_000)
    assert story(referee)[1::2] == [(13_000, "call", "red", "table"), (20_000, "call", "orange")]
    assert len(referee.events) == 5


def test_a_catch_is_only_ever_for_the_last_to_come_down_to_one_card():
    referee = circles(call="table")
    send(referee, "red", (DISCARD, 0))
    send(referee, "orange", (DISCARD, 8), 1000)
    send(referee, "yellow", (CATCH, 0), 5000)
    assert story(referee)[1] == (1000, "call", "red", "table")
    assert story(referee)[-1] == (5000, "penalty", "orange", "yellow")


def _without(kind):
    return lambda events: events.remove(next(event for event in events if event["event"] == kind))


def _changed(ruling, /, **change):
    return lambda events: next(event for event in events if event.get("ruling") == ruling).update(change)


@pytest.mark.parametrize(
    "tamper",
    [
        _without("away"),
        _without("hurry"),
        _changed("away", t=9000),
        _changed("away", ruling=None),
        _changed("time", t=65_000),
        lambda events: events[0]["options"].update(absent="wait"),
        lambda events: events[0]["options"].update(turn_ms=120_000),
    ],
)
def test_the_audit_catches_a_turn_that_should_not_have_been_played(tamper):
    referee = deal()
    referee.set_away(["red"], 0)
    run(referee, 80_000)
    events = copy.deepcopy(referee.events)
    assert GAME.audit(events) == []
    tamper(events)
    assert GAME.audit(events)
