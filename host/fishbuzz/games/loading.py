"""Loads one game's folder, and says where it is broken."""

import contextlib
import re
import sys
import traceback
from collections.abc import Iterator, Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from fishbuzz.errors import InputError
from fishbuzz.game_folders import NAME_RULE, PACKAGE, Broken, folders, is_good_name
from shared_rules.colours import COLOURS
from shared_rules.table.game import Game
from shared_rules.table.options import Option, defaults


class BrokenGameError(InputError):
    def __init__(self, broken: Broken) -> None:
        super().__init__(str(broken))
        self.broken = broken

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.broken,)


def load_game(folder: str) -> Game:
    with blaming(folder, "game.py"):
        for source in sorted(folders()[folder].glob("[!.]*.py")):
            with blaming(folder, source.name):
                if not source.name.startswith("test_"):
                    compile(source.read_bytes(), source, "exec", dont_inherit=True)
        game = getattr(import_module(f"{PACKAGE}.{folder}.game"), "GAME", None)
        if not isinstance(game, Game):
            raise wrong_field(folder, "GAME", "It must set GAME = Game(...).")
        if not (isinstance(game.name, str) and is_good_name(game.name)):
            raise wrong_field(folder, "name", f"{NAME_RULE}.")
        if not (isinstance(game.title, str) and game.title):
            raise wrong_field(folder, "title", "The title must be some text.")
        if not 1 <= game.min_players <= game.max_players <= len(COLOURS):
            cause = f"min_players and max_players must be in order, from 1 to {len(COLOURS)}."
            raise wrong_field(folder, "max_players", cause)
        _check_options(folder, game)
    return game


def _check_options(folder: str, game: Game) -> None:
    if not (isinstance(game.options, Sequence) and all(isinstance(each, Option) for each in game.options)):
        raise wrong_field(folder, "options", "options must be a list, as in [Option(...)].")
    for option in game.options:
        if not all(isinstance(choice, tuple | list) and len(choice) == 2 for choice in option.choices):
            cause = f'Each choice of {option.key} must be a value and its label, as in (5, "Five").'
            raise wrong_field(folder, "options", cause)
        try:
            option.check(option.default)
        except InputError as error:
            raise wrong_field(folder, "options", f"A default must be among the choices: {error}") from error
    if not (
        isinstance(game.presets, Mapping) and all(isinstance(each, Mapping) for each in game.presets.values())
    ):
        raise wrong_field(folder, "presets", 'presets must be a dict, as in {"short": {"target": 5}}.')
    for name, values in game.presets.items():
        if unknown := [key for key in values if key not in defaults(game.options)]:
            cause = f"The preset {name} sets {unknown[0]!r}, which is no option. Add it to options."
            raise wrong_field(folder, "presets", cause)


def load_part(folder: str, file: str, attribute: str, default: Any) -> Any:
    for module in (file, "game"):
        if (folders()[folder] / f"{module}.py").is_file():
            with blaming(folder, f"{module}.py"):
                found = getattr(import_module(f"{PACKAGE}.{folder}.{module}"), attribute, None)
            if found is not None:
                return found
    return default


def wrong_field(folder: str, field: str, cause: str, module: str = "game") -> BrokenGameError:
    """Points at the line that sets this field, or else at `GAME`. It is in game.py if `module` is absent."""
    file = folders()[folder] / f"{module}.py"
    if not file.is_file():
        file = file.with_name("game.py")
    lines = file.read_text(encoding="utf-8-sig", errors="replace").split("\n")
    numbers = (
        number
        for word in (field, "GAME")
        for number, line in enumerate(lines, 1)
        if re.search(rf"\b{word}\s*=", line)
    )
    return BrokenGameError(Broken(folders()[folder].name, file, next(numbers, 1), cause))


@contextlib.contextmanager
def blaming(folder: str, file: str) -> Iterator[None]:
    """Turns what a game's code raises into a `BrokenGameError`, at its last line in the game's folder."""
    try:
        # A game's stray print must not spoil a command's JSON.
        with contextlib.redirect_stdout(sys.stderr):
            yield
    except BrokenGameError:
        raise
    except (Exception, SystemExit) as error:
        broken = locate(error, folder)
        raise BrokenGameError(
            broken or Broken(folders()[folder].name, folders()[folder] / file, None, _cause(error))
        ) from error


def locate(error: BaseException, folder: str) -> Broken | None:
    """The last line in this game's folder that the error came through, if any."""
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((str(error.filename), error.lineno))
    for file, line in reversed(places):
        if Path(file).is_relative_to(folders()[folder]):
            return Broken(folders()[folder].name, Path(file), line, _cause(error))
    return None


def locate_in_any_game(error: BaseException) -> Broken | None:
    return next(filter(None, (locate(error, folder) for folder in folders())), None)


def _cause(error: BaseException) -> str:
    if isinstance(error, SyntaxError | ValueError) and re.search("null bytes|utf-8", str(error), re.I):
        return "It is not UTF-8 text. Save it as UTF-8."
    return f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"
