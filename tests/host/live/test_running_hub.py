import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from fishbuzz.errors import FishbuzzError
from fishbuzz.hub.storage import Database, schema
from fishbuzz.live.running_hub import RunningHub, open_hub
from fishbuzz.simulation.party import SimulatedParty
from shared_rules.happy_salmon.cards import HIGH_FIVE
from tests.support import dead_fish
from tests.support.salmon import BUMPS, FIVES, SalmonParty


@pytest.mark.parametrize(("hours_ago", "wins"), [(11, 1), (13, 0)])
def test_the_scoreboard_outlives_a_restart_but_not_the_evening(tmp_path, monkeypatch, hours_ago, wins):
    then = datetime.now(UTC) - timedelta(hours=hours_ago)
    monkeypatch.setattr("fishbuzz.hub.storage.database._now", then.isoformat)
    with closing(Database.open(tmp_path)) as database:
        party = SalmonParty(journal=database)
        red, orange, _ = party.deal([HIGH_FIVE], FIVES, BUMPS)
        party.press(red, orange)
    with closing(Database.open(tmp_path)) as database:
        assert RunningHub(database, print).state()["tables"][0]["players"][0]["wins"] == wins
        assert len(database.history.games()) == 1


def test_a_hub_that_is_left_on_ends_the_evening_too_but_not_during_a_game(night, monkeypatch):
    hub, ended = night.start(), []
    hub.evenings.listeners.append(lambda: ended.append(True))
    for _ in range(3):
        hub.command({"do": "add_bot", "table": 1})
    night.wait_until(lambda: hub.state()["tables"][0]["phase"] == "playing")
    red = next(iter(hub.engine.hub.venue.players.values()))
    red.wins = 1
    monkeypatch.setattr("fishbuzz.live.evenings._NEW_EVENING_AFTER", timedelta(-1))
    hub.evenings.look()
    assert (red.wins, ended) == (1, [])
    hub.command({"do": "stop", "table": 1})
    hub.evenings.look()
    hub.evenings.look()
    assert (red.wins, ended) == (0, [True])


CAST = '{"format":1,"numbers_used":1,"members":[{"kind":"bot","number":"x","table":1}]}'


@pytest.mark.parametrize(
    ("change", "verdict"),
    [
        ("DELETE FROM events", "is damaged"),
        ("UPDATE events SET body = '{}'", "is damaged"),
        (f"INSERT INTO documents VALUES ('live/cast', '{CAST}')", "is damaged"),
        ("INSERT INTO documents VALUES ('live/tokens', '[]')", "is damaged"),
        ("UPDATE documents SET body = json_set(body, '$.format', 2)", "from a newer Fishbuzz"),
    ],
)
def test_a_stored_game_that_makes_no_sense_is_explained_and_left_untouched(tmp_path, change, verdict):
    with closing(Database.open(tmp_path)) as database:
        party = SimulatedParty(seed=1, journal=database)
        party.room.add_bot(1, table=1)
        party.room.add_bot(2, table=1)
        dead_fish.start(party)
    path = tmp_path / schema.FILE_NAME
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(change)
    before = path.read_bytes()
    with pytest.raises(FishbuzzError, match=verdict), open_hub(tmp_path, print):
        pass
    assert path.read_bytes() == before


def test_a_game_comes_back_from_a_clean_stop_at_the_time_that_it_showed(tmp_path, monkeypatch):
    real_ms = [0]
    monkeypatch.setattr("fishbuzz.live.engine._real_ms", lambda: real_ms[0])
    with open_hub(tmp_path, print) as evening:
        for number in (1, 2):
            evening.engine.room.add_bot(number, table=1)
        evening.engine.hub.command({"do": "set_game", "table": 1, "game": "dead-fish"}, 0)
        table = evening.engine.hub.venue.tables[1]
        while table.phase != "playing":
            real_ms[0] += 100
            evening.engine.step()
        real_ms[0] += 30
        shown_ms = table.deal.clock_ms(real_ms[0])
    with open_hub(tmp_path, print) as evening:
        assert evening.engine.hub.venue.tables[1].deal.clock_ms(0) == shown_ms > 0


def test_garbled_records_of_the_dongle_s_names_are_refused_in_words(tmp_path):
    with closing(Database.open(tmp_path)) as database:
        database.put("live/roster", {"format": 1, "agreed": ["fish"]})
        database.commit()
        with pytest.raises(FishbuzzError, match="makes no sense"):
            RunningHub(database, print).look_for_dongle(None)
