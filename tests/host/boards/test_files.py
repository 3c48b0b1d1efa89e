"""A maker copies a board file, edits it, and is told exactly what is wrong."""

import json
import random
import re

import pytest
from click.testing import CliRunner

from fishbuzz import boards, paths
from fishbuzz.boards.files import parse
from fishbuzz.cli.main import fishbuzz
from fishbuzz.errors import InputError
from tests.support.bench import HANDHELDS, Bench

STICK, DIY, ATOM = "m5stickc-plus2", "diy-devkit", "atoms3"


def text_of(name):
    return (paths.BOARDS / f"{name}.toml").read_text()


def edited(name, old, new):
    text = text_of(name)
    assert old in text
    return text.replace(old, new, 1).encode()


def complaint(data):
    with pytest.raises(InputError) as error:
        parse(data, "mine.toml")
    return str(error.value)


def test_the_built_in_boards_say_how_to_flash_them():
    found = {board.name: (board.chip, board.build, board.flash_offset) for board in boards.builtin()}
    assert found == {
        "atoms3": ("esp32s3", "ESP32_GENERIC_S3", 0),
        "bare-esp32": ("esp32", "ESP32_GENERIC", 0x1000),
        "c3-supermini": ("esp32c3", "ESP32_GENERIC_C3", 0),
        "diy-devkit": ("esp32", "ESP32_GENERIC", 0x1000),
        "feather-s3-reverse-tft": ("esp32s3", "ESP32_GENERIC_S3", 0),
        "m5stickc-plus": ("esp32", "ESP32_GENERIC", 0x1000),
        "m5stickc-plus2": ("esp32", "ESP32_GENERIC-SPIRAM", 0x1000),
        "m5sticks3": ("esp32s3", "ESP32_GENERIC_S3-SPIRAM_OCT", 0),
        "ttgo-t-display": ("esp32", "ESP32_GENERIC", 0x1000),
    }
    assert boards.load("M5StickC-Plus").flash_baud == 500_000
    assert boards.load(STICK).usb_ids == [(0x1A86, 0x55D4)]


@pytest.mark.parametrize("name", HANDHELDS)
def test_parts_survive_the_trip_to_the_board_as_json(name):
    parts = boards.load(name).parts
    assert json.loads(json.dumps(parts)) == parts


@pytest.mark.parametrize("name", [*HANDHELDS[:4], "m5sticks3", "ttgo-t-display", "c3-supermini"])
def test_the_extras_that_a_file_suggests_work_once_uncommented(name):
    lines = text_of(name).splitlines()
    text = "\n".join(line[2:] if re.match(r"# (\[|\w+ = )", line) else line for line in lines)
    board = parse(text.encode(), name)
    assert set(board.parts) > set(boards.load(name).parts)
    assert Bench(board).boot().problems == {}


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        (
            DIY,
            "pin = 26",
            "pin = 21",
            "lights.pin: GPIO 21 is already taken by i2c.sda. Use a free pin: 27, 18",
        ),
        (DIY, "pin = 25", "pin = 34", "beeper.pin: GPIO 34 is input-only. Use a free pin: 27"),
        (DIY, "pin = 25", "pin = 10", "beeper.pin: GPIO 10 belongs to the flash"),
        (DIY, "pin = 25", "pin = 1", "beeper.pin: GPIO 1 carries the USB serial line"),
        (DIY, "pin = 25", "pin = 24", "beeper.pin: an esp32 has no GPIO 24"),
        (DIY, "pin = 33", "pin = 35", "buttons[B].pull: GPIO 35 has no pull resistor of its own. Fit a 10k"),
        (DIY, "pin = 33", 'pin = 33\npull = "down"', 'would always read as pressed. Set pull = "up"'),
        (DIY, "scl = 22", "scl = 22\nhz = 1000000", "i2c.hz: 1000000 is too fast for the chips on this bus"),
        (DIY, "scl = 22", "scl = 22\nhz = 400", "i2c.hz: 400 is too slow"),
        (DIY, "[i2c]\nsda = 21\nscl = 22", "", "display.chip: the SSD1306 needs an I2C bus. Add an [i2c]"),
        (DIY, "count = 8", "cuont = 8", "lights.cuont: no such key. Did you mean count?"),
        (DIY, "count = 8", "", "lights.count: missing. It must be a whole number from 1 to"),
        (DIY, "count = 8", "count = true", "lights.count: true won't do"),
        (DIY, "count = 8", "count = 8\nCOUNT = 4", "lights.count: given twice"),
        (DIY, "[lights]", "[ligths]", "[ligths]: no such section. Did you mean lights?"),
        (DIY, "[lights]", "[[lights]]", "lights: must be a section. Write [lights]"),
        (DIY, '"mpu6050"', '"bmi160"', 'accelerometer.chip: "bmi160" won\'t do. It must be "mpu6886" or'),
        (DIY, '"mpu6050"', '"mpu6050"\naddress = 68', "accelerometer.address: 68 won't do. It must be 0x68"),
        (DIY, '"mpu6050"', "mpu6050", "line 24, `chip = mpu6050`: Invalid value. Write each line like"),
        (DIY, "rotation = 0", "rotation = 90", "display.rotation: 90 won't do. It must be 0 or 180."),
        (DIY, "[beeper]", "[[buttons]]\npin = 4\n[[buttons]]", "buttons: there are 4. Give one to three"),
        (DIY, "[beeper]", '[battery]\nchip = "adc"', "GPIO 25 can't measure a voltage while the radio is on"),
        (DIY, "[beeper]\npin = 25", '[battery]\nchip = "axp192"', 'Add pmic = "axp192" under [power]'),
        (DIY, '"10c4:ea60"', '"10c4"', "usb_ids: "),
        (DIY, "format = 1", "", "format: missing. Start the file with the line: format = 1"),
        (
            DIY,
            "format = 1",
            "format = 2\nlasers = 3",
            "format: 2 is newer than this fishbuzz reads (1). Update",
        ),
        (
            STICK,
            "sck = 13",
            "sck = 13\nspi_hz = 40000000",
            "too fast for the ST7789 on an esp32. Use 26666666",
        ),
        (STICK, "rotation = 90", "rotation = 0", "display.offset_x: 52 pushes the picture out"),
        (STICK, "pin = 19", "pin = 16", "led.pin: GPIO 16 belongs to the flash or PSRAM"),
        (STICK, "ESP32_GENERIC-SPIRAM", "ESP32_GENERIC_S3", 'is for another chip. Use "ESP32_GENERIC"'),
        (
            ATOM,
            "sck = 17",
            "sck = 17\nspi_hz = 80000000",
            "display.spi_hz: 80000000 is too fast for the GC9107",
        ),
        (ATOM, "usb_ids", 'build = "ESP32_GENERIC_S3-SPIRAM_OCT"\nusb_ids', "display.dc: GPIO 33 belongs to"),
    ],
)
def test_a_mistake_is_named_with_its_fix(name, old, new, said):
    assert said in complaint(edited(name, old, new))


def test_all_mistakes_are_listed_at_once_and_each_only_once():
    data = edited(DIY, "count = 8", "cuont = 8").replace(b"sda = 21", b"sda = -1")
    assert complaint(data).splitlines() == [
        "mine.toml has 2 problems:",
        "  i2c.sda: -1 won't do. It must be a GPIO number, such as 26.",
        "  lights.cuont: no such key. Did you mean count?",
    ]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_file_reads_the_same_however_notepad_saved_it(encoding, newline):
    text = text_of(DIY).replace("DIY ESP32 DevKit", "Zoë’s board").replace("\n", newline)
    board = parse(text.encode(encoding), "mine.toml.txt")
    assert (board.name, board.title, board.parts) == ("mine", "Zoë’s board", boards.load(DIY).parts)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"gc9107"', "“GC9107”"),
        ('"esp32s3"', '"ESP32-S3"'),
        ("colour_order", "color-order"),
        ("[display]", "[Display]"),
        ("format = 1", '```toml\nformat = "1"'),
        ('"mpu6886"', '"mpu6886"\naddress = "0x68"'),
        ("sck = 17", 'sck = "17"'),
        ("[[buttons]]", "[buttons]"),
        ("sck = 17", "SCK\u00a0=\u00a017.0"),
    ],
)
def test_other_ways_of_typing_the_same_thing_read_the_same(old, new):
    assert parse(edited(ATOM, old, new), "atoms3.toml").parts == boards.load(ATOM).parts


def test_no_damage_to_a_file_gets_past_the_checker_to_crash_the_drivers():
    rng = random.Random(5)
    originals = [text_of(name).encode().splitlines() for name in HANDHELDS]
    values = [b"-1", b"0", b"6", b"27", b"39", b"180", b"1e999", b"nan", b"9" * 5000, b"0x" + b"f" * 5000]
    values += [b"true", b'""', b'"\\u001b[2J"', b"[]", b"[[1]]", b"{}", b"{a=1}", b"1979-05-27", b"[" * 2000]
    accepted = 0
    for _ in range(800):
        lines = list(rng.choice(originals))
        for _ in range(rng.randint(1, 2)):
            at = rng.randrange(len(lines))
            key = lines[at].partition(b"=")[0].strip(b"[] ")
            cut = rng.randrange(len(lines[at]) + 1)
            damage = [b"", rng.choice(rng.choice(originals)), key + b" = " + rng.choice(values)]
            lines[at] = rng.choice([*damage, lines[at][:cut] + rng.randbytes(1) + lines[at][cut:]])
        try:
            board = parse(b"\n".join(lines), "fuzzed.toml")
        except InputError as error:
            assert all(line.isprintable() and len(line) < 400 for line in str(error).split("\n"))
        else:
            accepted += 1
            if accepted % 4 == 0:
                assert Bench(board).boot().problems == {}
    assert 50 < accepted < 500


def test_a_wrong_name_gets_the_nearest_right_one(tmp_path):
    with pytest.raises(InputError, match=r"Did you mean m5stickc-plus2\?"):
        boards.load("m5stick-plus2")
    (tmp_path / "mine.toml.txt").write_text(text_of(DIY))
    with pytest.raises(InputError, match=r"Did you mean .*mine\.toml\.txt\?"):
        boards.load(str(tmp_path / "mine.toml"))
    with pytest.raises(InputError, match="Can't read"):
        boards.load(str(tmp_path))


def test_the_command_lists_every_board():
    result = CliRunner().invoke(fishbuzz, ["boards"])
    assert result.exit_code == 0
    assert all(name in result.output for name in [*HANDHELDS, "bare-esp32"])


def test_the_command_checks_a_file_and_keeps_its_title_as_text(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_bytes(edited(DIY, "DIY ESP32 DevKit", "[red]Mine\\u001b[2J").replace(b"pin = 33", b"pin = 12"))
    result = CliRunner().invoke(fishbuzz, ["boards", str(file)], color=True)
    assert result.exit_code == 0
    assert result.output.startswith("[red]Mine [2J: no problems found.")
    assert "buttons[B].pin: GPIO 12 decides how the chip starts" in result.output

    file.write_bytes(edited(DIY, "pin = 26", "pin = 25"))
    result = CliRunner().invoke(fishbuzz, ["boards", str(file)])
    assert result.exit_code == 2
    assert "lights.pin: GPIO 25 is already taken by beeper.pin" in result.stderr


@pytest.mark.parametrize(("typed", "degrees"), [("-90", 270), ('"-90"', 270), ("-270", 90), ("270", 270)])
def test_a_rotation_may_turn_the_other_way(typed, degrees):
    board = parse(edited(STICK, "rotation = 90", f"rotation = {typed}"), "mine.toml")
    assert board.parts["display"]["rotation"] == degrees
