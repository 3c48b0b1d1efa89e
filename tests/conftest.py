import gc
import os
import random
import shutil
import sys
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import settings

from tests.support import shared_browser
from tests.support.salmon import SalmonParty

# Or each of the hundreds of processes that the tests start would compile its imports again.
sys.dont_write_bytecode = False
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# At its usual pace, the collector spends seconds walking through the tests themselves.
gc.set_threshold(50_000, 20, 100)

# These take longest. They go first, so that no worker is left with one at the end.
_SLOWEST = (
    "tests/benchmarks/",
    "tests/end_to_end/",
    "tests/host/flash/",
    "tests/host/doctor/",
    "tests/browser/",
    "tests/host/simulation/",
    "tests/host/live/",
    "tests/host/cli/",
    "tests/test_both_interpreters.py",
    "tests/host/update/",
    "tests/host/virtual/",
)

# Before any game is loaded: tests see the bundled games, and none of the developer's own.
os.environ["FISHBUZZ_SKIP_PACKAGES"] = "1"
os.environ["FISHBUZZ_GAMES"] = str(Path(__file__).with_name("no-such-folder"))

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# Where `make test` puts the programs that it fetches.
for fetched in ("micropython", "node"):
    os.environ["PATH"] += os.pathsep + str(Path(sys.prefix, fetched, "bin"))


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: [not item.nodeid.startswith(path) for path in _SLOWEST])


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(nextitem):
    try:
        return (yield)
    finally:
        # Playwright's event loop runs for as long as its browser does, and would get in other tests' way.
        if "browser" not in getattr(nextitem, "fixturenames", ()):
            shared_browser.close()


def pytest_sessionfinish():
    shared_browser.close()


@pytest.fixture(autouse=True, scope="session")
def no_virtual_boards_of_the_user(tmp_path_factory):
    os.environ["FISHBUZZ_VIRTUAL_DIR"] = str(tmp_path_factory.mktemp("virtual"))


@pytest.fixture(autouse=True)
def seeded_hubs():
    """A hub in this process deals the same cards at every run."""
    with mock.patch("secrets.randbits", random.Random(1).getrandbits):
        yield


def program(names, how_to_get):
    for name in names:
        if found := shutil.which(name):
            return found
    if os.environ.get("CI"):
        pytest.fail(f"CI must not skip: {how_to_get}")
    pytest.skip(how_to_get)


@pytest.fixture(scope="session")
def micropython():
    return program(["micropython"], "needs MicroPython: conda install -c conda-forge micropython")


@pytest.fixture(scope="session")
def node():
    return program(["node"], "needs Node.js, and then `npm install`")


@pytest.fixture(scope="session")
def chromium():
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    names += [f"/Applications/{app}.app/Contents/MacOS/{app}" for app in ("Chromium", "Google Chrome")]
    return program(names, "needs Chromium: sudo apt install chromium, or install Chrome")


@pytest.fixture(scope="session")
def systemd_analyze():
    if sys.platform != "linux":
        pytest.skip("systemd is for Linux")
    return program(["systemd-analyze"], "needs systemd: sudo apt install systemd")


@pytest.fixture
def party():
    return SalmonParty(seed=1)
