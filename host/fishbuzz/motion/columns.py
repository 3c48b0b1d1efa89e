"""Which columns of a recording hold the time and the three axes, and in what units.

A title is read as words, whatever their case and punctuation: any that describe the sensor, the axis, a unit.
"""

import itertools
import re
import unicodedata
from dataclasses import dataclass

from fishbuzz.errors import InputError
from fishbuzz.text import printable

HEADER = "t_ms,x_mg,y_mg,z_mg"
PERFECT_LIKENESS = 8
NO_UNIT = 0.0
MG_PER_MS2 = 1e3 / 9.80665

_MS_PER = {"ms": 1.0, "millis": 1.0, "milliseconds": 1.0, "s": 1e3, "sec": 1e3, "seconds": 1e3}
_MS_PER |= {"us": 1e-3, "μs": 1e-3, "ns": 1e-6}
_MG_PER = {"mg": 1.0, "g": 1e3} | dict.fromkeys(("ms2", "mps2", "mss"), MG_PER_MS2)

_G_FORCE = "gforce|gf"  # a word for the sensor that is its unit too
_WITH_GRAVITY = f"total|uncalibrated|{_G_FORCE}"
_WITHOUT_GRAVITY = "linear|lin|user"
_SENSOR = "acceleration|accelerometer|accel|acc|a"
_KIND = f"{_WITH_GRAVITY}|{_WITHOUT_GRAVITY}|raw|axis"
_WORDS = f"(?:{_KIND}|{_SENSOR}){{0,3}}"
_TIME = "(?P<unit>seconds|milliseconds)?(?:elapsed|epoch|epoc|date)?(?:timestamp|elapsed|epoch|epoc|time|t)"
_NAMES = {"time": _TIME} | {axis: f"{_WORDS}{axis}(?:axis)?(?:{_SENSOR})?" for axis in "xyz"}
_GRAVITY_NAMES = {"time": _TIME} | {axis: f"gravity{axis}" for axis in "xyz"}
_MOST_COLUMNS = 500
_LONGEST_NAME = 4  # words
# How the name of a file ends that holds one sensor, as phyphox and Sensor Logger save them.
_ACCELEROMETER_FILE = "(?:total|linear)?(?:accelerometer|acceleration)(?:uncalibrated)?|wristmotion"
_OTHER_FILE = "(?:gyroscope|magnetometer|(?<!with)(?<!without)(?<!no)gravity)(?:uncalibrated)?"


@dataclass(frozen=True)
class Column:
    index: int
    title: str
    scale: float  # to ms or mg, or NO_UNIT

    @property
    def says_with_gravity(self) -> bool:
        return _says(_WITH_GRAVITY, self.title)

    @property
    def says_without_gravity(self) -> bool:
        return _says(_WITHOUT_GRAVITY, self.title)


def likeness(cells: list[str]) -> int:
    """How like a header a row is: a point for each column that it names, and one for each known unit."""
    cells = [cell for cell in cells[:_MOST_COLUMNS] if re.search(r"[^\W\deE]", cell)]  # numbers name nothing
    units = {
        quantity: {_unit(cell, quantity, names) for cell in cells for names in (_NAMES, _GRAVITY_NAMES)}
        - {None}
        for quantity in _NAMES
    }
    named = sum(bool(found) for found in units.values())
    known = sum(not found.isdisjoint(_scales(quantity)) for quantity, found in units.items())
    return named + known if named > 1 else 0


def are_units(cells: list[str]) -> bool:
    """Whether this row holds units, as some loggers write under the header."""
    return sum("".join(_words(cell)) in _MS_PER | _MG_PER for cell in cells) >= 3


def with_units(titles: list[str], units: list[str]) -> list[str]:
    """The titles, with the unit from below added to each that has none of its own."""
    return [
        f"{title} {unit}" if any(_unit(title, quantity) == "" for quantity in _NAMES) else title
        for title, unit in itertools.zip_longest(titles, units, fillvalue="")
    ]


def sensor_of(file_name: str) -> tuple[str, bool]:
    """The sensor that a file is named after, or "", and whether that is an accelerometer."""
    found = re.search(f"(?:({_ACCELEROMETER_FILE})|{_OTHER_FILE})$", _stem(file_name))
    return (found[0], bool(found[1])) if found else ("", False)


def without_sensor(file_name: str) -> str:
    """The rest of its name, such as a date, which the files of one recording share."""
    return _stem(file_name).removesuffix(sensor_of(file_name)[0]).removesuffix("watch")


def _stem(file_name: str) -> str:
    return "".join(_words(re.sub(r"^.*/|\.\w+$", "", file_name)))


def with_sensor(titles: list[str], file_name: str) -> list[str]:
    """A bare x, y or z belongs to the sensor that the file is named after."""
    sensor, _ = sensor_of(file_name)
    if sensor == "accelerometer":
        sensor = "linear accelerometer"  # Sensor Logger takes gravity out of the file with this name
    return [f"{sensor} {title}".strip() if title.lower() in ("x", "y", "z") else title for title in titles]


def find(cells: list[str], need_units: bool = True, gravity: bool = False) -> list[Column]:
    """The columns of time, x, y and z, in that order: of acceleration, or of gravity alone."""
    names = _GRAVITY_NAMES if gravity else _NAMES
    found = [_find(cells, quantity, names) for quantity in names]
    for column, quantity in zip(found, names, strict=True):
        if need_units and column.scale == NO_UNIT:
            raise unit_error(column.title, quantity, "names no unit")
    return found


def unit_error(title: str, quantity: str, fault: str) -> InputError:
    titles = "t_ms, t_s or t_us" if quantity == "time" else f"{quantity}_mg, {quantity}_g or {quantity}_m/s2"
    return InputError(f'the column "{title}" {fault}. Call it {titles}, whichever is true.')


def _find(cells: list[str], quantity: str, names: dict[str, str]) -> Column:
    scales = _scales(quantity) | {"": NO_UNIT}
    units = [(index, _unit(cell, quantity, names)) for index, cell in enumerate(cells)]
    named = [(index, printable(cells[index]), unit) for index, unit in units if unit is not None]
    usable = [Column(index, title, scales[unit]) for index, title, unit in named if unit in scales]
    if usable:
        best, *others = sorted(usable, key=_merit, reverse=True)
        if others and _merit(others[0]) == _merit(best):
            raise InputError(
                f'"{best.title}" and "{others[0].title}" both hold {quantity}. Delete or rename one of them.'
            )
        return best
    if named:
        _, title, unit = named[0]
        if re.fullmatch("(deg|rad)s|dps|[uμ]t?|t", unit):
            raise InputError(f'the column "{title}" is not acceleration. Name the accelerometer\'s file.')
        raise unit_error(title, quantity, "has a unit that Fishbuzz doesn't know")
    raise InputError(f"there is no column for {quantity}. The header should be {HEADER}.")


def _merit(column: Column) -> tuple[bool, ...]:
    """Which of several columns for one quantity to read."""
    return (
        not column.says_without_gravity,
        column.scale != NO_UNIT,
        column.says_with_gravity,
        _says("elapsed", column.title),
        not _says(f"{_KIND}|epoc|date", column.title),
    )


def _says(words: str, title: str) -> bool:
    return re.search(words, "".join(_words(title))) is not None


def _scales(quantity: str) -> dict[str, float]:
    return _MS_PER if quantity == "time" else _MG_PER


def _unit(cell: str, quantity: str, names: dict[str, str] = _NAMES) -> str | None:
    """The unit in a title such as "Accel X (m/s²)", or "" if it has none; None for another title."""
    words = _words(cell)
    if found := re.fullmatch(f"{names[quantity]}(?P<last>{'|'.join(_scales(quantity))})", "".join(words)):
        return found["last"]
    for count in range(min(len(words), _LONGEST_NAME), 0, -1):
        if found := re.fullmatch(names[quantity], "".join(words[:count])):
            implied = found.groupdict().get("unit") or ("g" if re.match(_G_FORCE, found[0]) else "")
            return "".join(words[count:]) or implied
    return None


def _words(cell: str) -> list[str]:
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", cell).casefold())
