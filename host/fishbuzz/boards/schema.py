"""Every key that a board file may have."""

from functools import cache

from fishbuzz.boards.keys import Key, address, angle, choice, flag, pin, ratio, several, text, usb_id, whole
from fishbuzz.boards.processors import PROCESSORS

FORMAT = 1
BUTTON_NAMES = "ABC"
MAX_BUTTONS = len(BUTTON_NAMES)
# Each takes 30 us to send, during which no button is read.
MAX_LIGHTS = 60
# Checked against what the parts can do, in wiring.py, where the message can say why.
_ANY_SPEED_HZ = 1_000_000_000

TOP = {
    "format": whole(FORMAT, FORMAT),
    "title": text(None),
    "chip": choice(*PROCESSORS),
    "build": choice(
        *dict.fromkeys(build for processor in PROCESSORS.values() for build in processor.builds), default=None
    ),
    "flash_baud": whole(9600, 2_000_000, 460_800),
    "usb_ids": several(usb_id()),
    "spare_pins": several(pin("out")),
}

_SWITCH = {"pin": pin("out"), "on": choice("high", "low", default="high")}
_COLOUR_DISPLAY = {
    "width": whole(128, 320),
    "height": whole(128, 320),
    "rotation": angle(0, 90, 180, 270),
    "offset_x": whole(0, 319, 0),
    "offset_y": whole(0, 319, 0),
    "colour_order": choice("rgb", "bgr", default="rgb"),
    "invert": flag(False),
    "spi_hz": whole(1_000_000, _ANY_SPEED_HZ, None),
    "sck": pin("out"),
    "mosi": pin("out"),
    "cs": pin("out"),
    "dc": pin("out"),
    "reset": pin("out", None),
    "backlight": pin("out", None),
}
_OLED = {
    "width": choice(128, default=128),
    "height": choice(64, default=64),
    "rotation": angle(0, 180),
    "invert": flag(False),
    "address": address(0x3C),
}
_AT_0X68 = {"address": address(0x68)}

OLED_CHIPS = ("ssd1306", "sh1106")
POWER_CHIPS = ("axp192", "m5pm1")

# Parts whose keys are always the same.
PLAIN_PARTS: dict[str, dict[str, Key]] = {
    "power": {
        "hold_pin": pin("out", None),
        "enable_pin": pin("out", None),
        "high_pin": pin("out", None),
        "pmic": choice(*POWER_CHIPS, default=None),
    },
    "radio": {"tx_power_dbm": ratio(2, 20, None)},
    "i2c": {"sda": pin("out"), "scl": pin("out"), "hz": whole(1, _ANY_SPEED_HZ, 400_000)},
    "buttons": {
        "pin": pin("in"),
        "pressed": choice("low", "high", default="low"),
        "pull": choice("up", "down", "none", default=None),
    },
    "beeper": {"pin": pin("out")},
    "led": _SWITCH,
    "motor": _SWITCH,
    "lights": {
        "pin": pin("out"),
        "count": whole(1, MAX_LIGHTS),
        "colour_order": choice("grb", "rgb", "grbw", "rgbw", default="grb"),
        "brightness_percent": whole(1, 100, 25),
        "power_pin": pin("out", None),
    },
}

# Parts whose keys depend on their `chip`.
CHIP_PARTS: dict[str, dict[str, dict[str, Key]]] = {
    "display": {
        "st7789": _COLOUR_DISPLAY | {"cs": pin("out", None)},
        "gc9107": _COLOUR_DISPLAY,
        "ssd1306": _OLED,
        "sh1106": _OLED,
    },
    "accelerometer": {
        "mpu6886": _AT_0X68,
        "mpu6050": _AT_0X68,
        "lis3dh": {"address": address(0x18)},
        "bmi270": _AT_0X68,
    },
    "battery": {
        "adc": {"pin": pin("analog"), "divider": ratio(2, 10, 2.0)},
        "axp192": {},
        "m5pm1": {},
        "max17048": {},
    },
}

# What people add comes last, since the later of two parts on one pin is the one that is told to move.
PART_NAMES = (
    "power",
    "radio",
    "i2c",
    "display",
    "buttons",
    "accelerometer",
    "battery",
    "led",
    "beeper",
    "lights",
    "motor",
)


@cache
def keys_of(part: str, chip: str | None) -> dict[str, Key]:
    if part in PLAIN_PARTS:
        return PLAIN_PARTS[part]
    chips = CHIP_PARTS[part]
    return {"chip": choice(*chips), **chips.get(chip or "", {})}
