import pytest

from fishbuzz.evidence.book import CrashBook
from fishbuzz.evidence.crash import Crash
from tests.support.live import live


# A wider scope would leave its bots playing through the rest of the run.
@pytest.fixture(scope="module")
def party(tmp_path_factory):
    """A demo for one person and two bots that phones may join. Tests leave its table as they found it."""
    folder = tmp_path_factory.mktemp("party")
    CrashBook(folder).add("dongle", Crash("01", "0123abcd", 1, False, "KeyError: 'cod:heart'", ()))
    with live("demo", "--game", "dead-fish", "--players", 3, "--lan", data_dir=folder) as server:
        yield server
