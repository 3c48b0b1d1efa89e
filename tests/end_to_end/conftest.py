import contextlib

import pytest

from tests.support.evening import Evening, Kit, SteppedEvening
from tests.support.flashing import built_firmware, shared_folder
from tests.support.lock_step import SteppedBench
from tests.support.virtual_boards import Bench


@pytest.fixture(scope="session")
def kit(micropython, tmp_path_factory):
    base = tmp_path_factory.getbasetemp()
    folder = shared_folder(base) / "kit"
    folder.mkdir(exist_ok=True)
    return Kit(folder, built_firmware(base))


@pytest.fixture
def evening(kit, tmp_path):
    with contextlib.ExitStack() as cleanup:
        yield Evening(kit, cleanup.enter_context(Bench(tmp_path)), cleanup)


@pytest.fixture
def stepped_evening(kit, tmp_path):
    with SteppedBench(tmp_path) as bench:
        yield SteppedEvening(kit, bench)
