"""`fishbuzz simulate`"""

import contextlib
import json
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TextIO

import click
from rich.console import Console
from rich.progress import track

from fishbuzz.cli import game_flags
from fishbuzz.errors import FishbuzzError, InputError
from fishbuzz.games import GAMES, default_game
from fishbuzz.simulation.plan import Plan
from fishbuzz.simulation.run import play_many
from fishbuzz.simulation.summary import Summary
from fishbuzz.simulation.watch import watch_class
from shared_rules.table.game import Game, Json

_FAILURES_SHOWN = 5
_REFEREE_BOARD = "m5stickc-plus2"
_ON_OR_OFF = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}


@click.command()
@game_flags.game
@click.option("--mode", help=game_flags.modes_help())
@click.option(
    "--option",
    "settings",
    metavar="NAME=VALUE",
    multiple=True,
    help="Set one of the game's options, as in silent=on. Repeat it for more.",
)
@game_flags.players
@click.option("--games", type=click.IntRange(min=1), default=10, show_default=True)
@click.option("--seed", type=int, default=1, show_default=True, help="The same seed gives the same games.")
@click.option(
    "--loss", type=float, default=0.0, help="The share of frames lost for good, each way, as in 0.2."
)
@click.option(
    "--mashers", type=click.IntRange(min=0), default=0, help="Players who press or shake without pause."
)
@click.option(
    "--input",
    "input_",
    type=click.Choice(["either", "buttons", "motion"]),
    help="How players claim. With either, about half do the move.  "
    "[default: buttons, or motion with --background]",
)
@click.option(
    "--background",
    metavar="DIR",
    type=click.Path(path_type=Path),
    help="Play this folder's recordings into every accelerometer between moves.",
)
@click.option(
    "--referee",
    type=click.Choice(["hub", "board"]),
    help="Who runs the table: a laptop's hub, or one of the boards.  [default: hub]",
)
@click.option(
    "--referee-board",
    metavar="BOARD",
    help="Which board referees. One with PSRAM or an S3 is a player's; any other, such as bare-esp32, "
    f"only referees.  [default: {_REFEREE_BOARD}]",
)
@click.option("--storm", is_flag=True, help="Let the seed choose faults: bursts, reboots, noise and more.")
@click.option(
    "--events", type=click.Path(dir_okay=False, path_type=Path), help="Write every game's record here."
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@game_flags.data_dir
def command(
    game: str | None,
    mode: str | None,
    players: int | None,
    games: int,
    seed: int,
    loss: float,
    mashers: int,
    input_: str | None,
    storm: bool,
    events: Path | None,
    as_json: bool,
    settings: tuple[str, ...] = (),
    background: Path | None = None,
    referee: str | None = None,
    referee_board: str | None = None,
) -> None:
    """Play whole parties in virtual time, and check them."""
    game = game or default_game().name
    players = game_flags.player_count(players, GAMES[game])
    if math.isnan(loss) or not 0 <= loss < 1:
        raise InputError(f"--loss is a share from 0 up to 1, not {loss:g}. For 20 %, write --loss 0.2")
    if mode and not any(option.key == "mode" for option in GAMES[game].options):
        raise InputError(f"{GAMES[game].title} has no modes. Leave out --mode.")
    if referee == "hub" and referee_board:
        raise InputError("With --referee hub no board referees. Leave out --referee-board.")
    board = referee_board or (_REFEREE_BOARD if referee == "board" else "")
    options = dict(_option(GAMES[game], setting) for setting in settings) | ({"mode": mode} if mode else {})
    if "input" in options:
        raise InputError("The option input has a flag of its own. Use --input.")
    if background and input_ == "buttons":
        raise InputError("With --input buttons nobody wears an accelerometer. Use --input motion or either.")
    input_ = input_ or ("motion" if background else "buttons")
    plan = Plan(game, players, loss, mashers, input_, storm, options, board, background)
    plan.check()
    summary, console = Summary(plan), Console(stderr=True)
    outcomes = play_many(plan, seed, games)
    with _record_file(events) as record:
        for outcome in track(
            outcomes, "Playing", games, console=console, transient=True, disable=not console.is_terminal
        ):
            summary.add(outcome)
            if record:
                record.writelines(json.dumps(event, separators=(",", ":")) + "\n" for event in outcome.events)
    result = summary.as_json()
    click.echo(json.dumps(result) if as_json else _in_words(result, plan))
    if result["failures"]:
        raise FishbuzzError("\n".join(_failure(one, plan) for one in result["failures"][:_FAILURES_SHOWN]))


def _option(game: Game, setting: str) -> tuple[str, Any]:
    """A name or a value that the game lacks is left for the plan's check to explain."""
    name, equals, written = (part.strip() for part in setting.partition("="))
    if not equals:
        raise InputError(f"--option takes NAME=VALUE, not {setting!r}. Write it as in --option silent=on")
    choices = next((option.choices for option in game.options if option.key == name), ())
    meanings = {str(value).lower(): value for value, _ in choices} or _ON_OR_OFF
    return name, meanings.get(written.lower(), written)


@contextlib.contextmanager
def _record_file(path: Path | None) -> Iterator[TextIO | None]:
    if path is None:
        yield None
        return
    try:
        with path.open("w", encoding="utf-8", newline="\n") as file:
            yield file
    except OSError as error:
        raise InputError(f"Can't write {path}: {error.strerror}. Name another file with --events.") from error


def _in_words(result: Json, plan: Plan) -> str:
    lines = [
        f"Simulated {GAMES[plan.game].title} for {plan.players}: {result['finished']} of {result['games']} "
        f"games finished, {result['violations']} violations.",
        "Wins: " + ", ".join(f"{colour} {wins}" for colour, wins in result["wins"].items()),
    ]
    if plan.referee_board:
        wins = result["referee_wins"]
        part = "without playing" if wins is None else f"and its player won {wins}"
        lines.append(f"The board {plan.referee_board} refereed, {part}. Its computing time isn't counted.")
    return "\n".join(lines + watch_class(plan.game).in_words(result, plan))


def _failure(failure: Json, plan: Plan) -> str:
    return "\n".join([*failure["violations"], f"Replay it:  {plan.command(failure['seed'])}"])
