"""`fishbuzz kit`: which kit a laptop or a handheld belongs to."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from fishbuzz import kit_file, paths
from fishbuzz.dialogue import Dialogue
from fishbuzz.errors import FishbuzzError, InputError
from fishbuzz.flash import display, visit
from fishbuzz.ports import Port, PortBusyError
from fishbuzz.repl.survey import DONGLE, Found
from fishbuzz.repl.workbench import Workbench, choose_ports

_ports = click.argument("ports", nargs=-1, metavar="[PORT]...")
_data_dir = click.option(
    "--data-dir", type=click.Path(file_okay=False, path_type=Path), help="Where the kit's key is kept."
)


@click.group()
def command() -> None:
    """Join a friend's kit, go home again, or adopt a kit."""


@command.command()
@_ports
@click.option("--kit-from", metavar="PORT", help="Join the kit of this board, not this laptop's.")
@_data_dir
def join(ports: tuple[str, ...], kit_from: str | None, data_dir: Path | None) -> None:
    """Let other kits' handhelds play in this one.

    Each keeps the key of its own kit, and learns this kit's: do it only for friends.
    """
    kit = visit.read_member(kit_from) if kit_from else kit_file.load(paths.data_dir(data_dir))
    if kit is None:
        raise InputError(
            "This laptop has no kit to join.\n"
            "Plug in the kit's dongle or a handheld too, and add:  --kit-from PORT"
        )
    _for_each(ports, "join", partial(visit.join, kit.key))


@command.command()
@_ports
def home(ports: tuple[str, ...]) -> None:
    """Send handhelds back to their own kits. Any laptop can."""
    _for_each(ports, "home", visit.go_home)


@command.command()
@click.argument("port")
@_data_dir
def adopt(port: str, data_dir: Path | None) -> None:
    """Make a board's kit the one that this laptop flashes and updates."""
    data = paths.data_dir(data_dir)
    known = kit_file.load(data)
    installed = visit.read_member(port)
    kit_file.adopt(data, installed.key, has_dongle=installed.role == DONGLE)
    if known and known.key == installed.key:
        click.echo("That is this laptop's kit already.")
    else:
        click.echo("This laptop has adopted that kit." + " Its earlier key stays in kit.json." * bool(known))


def _for_each(names: tuple[str, ...], verb: str, change: Callable[[Port, Found], str]) -> None:
    dialogue = Dialogue()
    chosen = choose_ports(list(names), dialogue, f"kit {verb}")
    with Workbench() as bench:
        outcomes = bench.at_once(lambda port: change(port, bench.open(port)), chosen)
    reached_one = any(isinstance(outcome, str) for outcome in outcomes)
    failed: display.Outcomes = {}
    for port, outcome in zip(chosen, outcomes, strict=True):
        if isinstance(outcome, PortBusyError) and not names and reached_one:
            dialogue.say(f"{port.path} is in use, as a running hub's dongle is, and was left out.")
        elif isinstance(outcome, FishbuzzError):
            failed[port] = outcome
        else:
            dialogue.say(f"{port.path} {outcome}")
    if failed:
        raise FishbuzzError(display.failures(failed))
