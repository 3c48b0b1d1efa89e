import pytest

from fishbuzz import kit_file
from fishbuzz.errors import InputError
from fishbuzz.kit_file import Kit
from fishbuzz.live import keyboard
from fishbuzz.live.adoption import Adoption

OURS, THEIRS = bytes(16), bytes(range(16))


@pytest.fixture
def said():
    return []


@pytest.fixture
def adoption(tmp_path, said):
    return Adoption(tmp_path, said.append)


def test_a_laptop_with_no_kit_adopts_the_one_that_it_hosts(adoption, tmp_path):
    adoption.hosted(THEIRS, "COM3")
    assert kit_file.load(tmp_path) == Kit(THEIRS, has_dongle=True)
    assert not adoption.is_asking and adoption.refusal() is None


def test_its_own_kit_is_nothing_to_speak_of(adoption, tmp_path, said):
    kit_file.save(tmp_path, Kit(OURS))
    adoption.hosted(OURS, "COM3")
    assert kit_file.load(tmp_path) == Kit(OURS, has_dongle=True) and not said


def test_with_a_kit_of_its_own_it_asks_once_and_changes_nothing_unless_told(adoption, tmp_path, said):
    kit_file.save(tmp_path, Kit(OURS))
    adoption.hosted(THEIRS, "COM3")
    assert adoption.is_asking and "fishbuzz kit adopt COM3" in said[0]
    adoption.answer(False)
    adoption.hosted(THEIRS, "COM4")
    assert not adoption.is_asking and "fishbuzz kit adopt COM4" in adoption.refusal()
    assert kit_file.load(tmp_path) == Kit(OURS)

    adoption.answer(True)
    assert kit_file.load(tmp_path) == Kit(THEIRS, True, (OURS,)) and adoption.refusal() is None


def test_a_damaged_kit_file_stops_no_party_and_is_left_alone(adoption, tmp_path, said):
    (tmp_path / "kit.json").write_text("{")
    adoption.hosted(THEIRS, "COM3")
    assert "damaged" in said[0] and "damaged" in adoption.refusal()
    with pytest.raises(InputError, match="damaged"):
        adoption.answer(True)
    assert (tmp_path / "kit.json").read_text() == "{" and not kit_file.knows_a_dongle(tmp_path)


def test_a_hub_that_was_started_with_its_input_closed_has_no_keyboard(monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    assert (keyboard.is_there(), keyboard.typed()) == (False, "")
