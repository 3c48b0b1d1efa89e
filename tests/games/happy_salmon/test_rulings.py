"""Handicaps, and partners who have gone away."""

from collections import Counter

import pytest

from fishbuzz.simulation.party import SimulatedParty
from fishbuzz_games.happy_salmon import GAME
from shared_rules.colours import COLOURS
from shared_rules.happy_salmon import messages
from shared_rules.table.options import defaults


def deal(players=3, seed=1, **options):
    return GAME.deal(list(COLOURS[:players]), defaults(GAME.options) | options, seed)


@pytest.mark.parametrize("players", [3, 4])
@pytest.mark.parametrize(("steps", "size"), [(1, 10), (2, 8), (3, 6)])
def test_a_handicap_takes_cards_evenly_from_the_actions(players, steps, size):
    referee = deal(players, handicaps={"orange": steps})
    counts = Counter(referee.game.decks["orange"])
    assert (counts.total(), len(counts), len(referee.game.decks["red"])) == (size, players, 12)
    assert max(counts.values()) - min(counts.values()) <= 1
    assert GAME.audit(referee.events) == []
    assert GAME.audit([referee.events[0] | {"options": {}}]) == ["orange was dealt a wrong deck"]


@pytest.mark.parametrize(
    ("pair", "gap_ms", "matches"),
    [
        (("red", "orange"), 1000, True),
        (("orange", "red"), 1000, True),
        (("orange", "red"), 1001, False),
        (("orange", "yellow"), 401, False),
    ],
)
def test_the_window_is_wider_only_for_a_match_with_the_helped_player(pair, gap_ms, matches):
    referee = deal(handicaps={"red": 3})
    for deck in referee.game.decks.values():
        deck[0] = "high_five"
    for colour, at_ms in zip(pair, (0, gap_ms), strict=True):
        referee.advance(at_ms)
        referee.act(colour, messages.pack_intent(messages.PRESSED, 0, "high_five"), at_ms, at_ms)
    referee.advance(5000)
    assert (referee.events[-1]["event"] == "match") == matches


def test_the_game_waits_if_it_can_go_on_if_nobody_is_here_or_if_they_come_back():
    referee = deal()
    for away, wake_ms in ((["red"], None), (COLOURS[:3], None), (COLOURS[:2], 31_000), (["red"], None)):
        referee.set_away(list(away), 1000)
        referee.advance(1000)
        assert referee.wake_ms() == wake_ms


def test_the_game_no_longer_waits_for_somebody_who_is_removed():
    referee = deal()
    referee.set_away(["red", "orange"], 0)
    referee.remove("red", 0)
    assert GAME.waits_for(referee.public()) == ["orange"]


def test_the_fewest_cards_win_when_the_only_partners_have_gone_flat():
    party = SimulatedParty(1)
    devices = [party.add_handheld() for _ in range(3)]
    assert party.wait_until(lambda: all(device.scene[0] == "lobby" for device in devices))
    party.command("set_handicap", player=devices[0].id, value=1)
    party.command("start", everyone=True)
    assert party.wait_until(lambda: devices[0].scene[0] == "card")
    assert devices[0].scene[2] == 10
    for device in devices[1:]:
        device.switch_off()
    party.wait(30_000)
    assert party.snapshot()["tables"][0]["notice"].startswith("Waiting for")
    party.wait(6000)
    events = party.table.deal.referee.events
    assert devices[0].scene[:2] == ("result", True) and len(events[-1]["away"]) == 2
    assert GAME.audit(events) == []
    assert GAME.audit([events[0], events[-1] | {"away": events[-1]["away"][:1]}])
