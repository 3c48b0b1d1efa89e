"""Guests and bots at a hub whose clock the test winds on."""

import pytest

from fishbuzz.errors import InputError
from fishbuzz.live import guests


def seats(evening):
    return {player["id"]: player for player in evening.state()["tables"][0]["players"]}


def phase(evening):
    return evening.state()["tables"][0]["phase"]


def add_bots(evening, count):
    for _ in range(count):
        evening.command({"do": "add_bot", "table": 1})


def test_a_guest_who_wanders_off_does_not_hold_up_the_lobby_and_keeps_their_name(night):
    evening = night.start()
    with evening.guests.visit("") as guest:
        add_bots(evening, 3)
        night.wait(ms=8000)
        evening.command({"do": "rename", "player": guest.id, "name": "Zoë"})
        assert phase(evening) == "lobby"
    night.wait_until(lambda: phase(evening) == "playing")
    assert not seats(evening)[guest.id]["playing"]

    with evening.guests.visit(guest.seat_token):
        night.wait_until(lambda: seats(evening)[guest.id]["present"])
    assert (len(seats(evening)), seats(evening)[guest.id]["name"]) == (4, "Zoë")


def test_a_locked_phone_keeps_its_cards_and_so_does_a_restart(night):
    evening = night.start()
    evening.command({"do": "set_game", "table": 1, "game": "dead-fish"})
    # A single round could be over before the phone is back.
    evening.command({"do": "set_options", "table": 1, "options": {"mode": "classic"}})
    with evening.guests.visit("") as guest:
        add_bots(evening, 1)
        night.wait_until(lambda: len(seats(evening)) == 2)
        evening.command({"do": "start", "table": 1})
        night.wait_until(lambda: phase(evening) == "playing")
        before = seats(evening)
    night.wait(ms=3 * guests.SWITCH_OFF_MS)
    assert seats(evening)[guest.id]["playing"]

    evening = night.start()
    with evening.guests.visit(guest.seat_token):
        night.wait_until(lambda: seats(evening) == before)
    assert phase(evening) == "paused"


def test_guests_who_have_gone_home_are_forgotten(night, monkeypatch):
    monkeypatch.setattr(guests, "FORGET_MS", 20_000)
    evening = night.start()
    with evening.guests.visit("") as guest:
        night.wait_until(lambda: seats(evening))
    night.wait(ms=25_000)
    assert (evening.state()["handhelds"], evening.cast.members) == ([], [])
    with evening.guests.visit(guest.seat_token) as newcomer:
        assert newcomer.id != guest.id


def test_a_full_house_makes_room_only_at_the_cost_of_someone_long_gone(night, monkeypatch):
    monkeypatch.setattr(guests, "MAX_GUESTS", 2)
    evening = night.start()
    with evening.guests.visit("") as staying:
        with evening.guests.visit("a guess") as leaving:
            assert leaving.id != staying.id
        with pytest.raises(InputError, match="2 phones are playing"), evening.guests.visit(""):
            pass
        night.wait(ms=guests.SWITCH_OFF_MS)
        with evening.guests.visit("") as newcomer:
            assert evening.cast.members == [staying, newcomer]


def test_bots_fill_a_table_and_no_more_and_a_removed_one_stays_away(night):
    evening = night.start()
    add_bots(evening, 8)
    with pytest.raises(InputError, match="Every seat"):
        add_bots(evening, 1)
    night.wait_until(lambda: len(seats(evening)) == 8)
    first, *others = evening.state()["bots"]
    evening.command({"do": "remove", "player": first})

    evening = night.start()
    night.wait(ms=2000)
    assert sorted(seats(evening)) == sorted(evening.state()["bots"]) == sorted(others)
