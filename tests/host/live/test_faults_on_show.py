"""Who is told of a fault in a game's code, and for how long."""

import pytest

from fishbuzz.hub.storage import Database
from fishbuzz.live.running_hub import RunningHub

SECRET = "cod:heart"


def failing_record():
    yield {}[SECRET]


@pytest.fixture
def hub():
    """Its second table has been stopped by a fault in Dead Fish."""
    hub = RunningHub(Database.in_memory(), print)
    hub.command({"do": "add_table"})
    hub.command({"do": "set_game", "table": 2, "game": "dead-fish"})
    with hub.engine.turn():
        list(hub.engine.hub.venue.tables[2].game.replay(failing_record()))
    return hub


def test_guests_learn_that_something_failed_but_not_its_cause(hub):
    handheld = hub.engine.hub.venue.player(bytes(6)).handheld
    handheld.present, handheld.crash = True, f"KeyError: {SECRET}"
    host, (guest, text) = hub.state(), hub.state_with_text(for_host=False)
    assert SECRET in host["warnings"][0] and SECRET in host["handhelds"][0]["faults"][0]
    assert SECRET not in text and "The host's page says what" in guest["warnings"][0]
    assert guest["handhelds"][0]["faults"] == ["restarted after a crash"]


def test_the_warning_goes_with_its_table(hub):
    assert "was stopped at table 2" in hub.state()["warnings"][0]
    hub.command({"do": "remove_table", "table": 2})
    assert hub.state()["warnings"] == []
