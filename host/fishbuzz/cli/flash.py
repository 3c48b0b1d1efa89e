"""`fishbuzz flash`: turn boards into handhelds and a dongle."""

from functools import partial
from pathlib import Path

import click

from fishbuzz import paths
from fishbuzz.dialogue import Dialogue
from fishbuzz.errors import InputError
from fishbuzz.flash import batch, identify
from fishbuzz.flash.export import export
from fishbuzz.flash.plan import Request, choose_role
from fishbuzz.repl.survey import DONGLE, HANDHELD

_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.argument("ports", nargs=-1, metavar="[PORT]...")
@click.option("--board", metavar="NAME|FILE", help="The kind of board. See `fishbuzz boards`.")
@click.option("--role", type=click.Choice([HANDHELD, DONGLE]), help="What the boards become.")
@click.option("--yes", is_flag=True, help="Agree to the plan for the named ports, erasing included.")
@click.option(
    "--erase", is_flag=True, help="Save the boards' files, erase them and install MicroPython anew."
)
@click.option(
    "--firmware",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="MicroPython's .bin file for boards that are erased, instead of a download.",
)
@click.option("--kit-from", metavar="PORT", help="First join the kit of this dongle, which is only read.")
@click.option(
    "--rekey",
    is_flag=True,
    help="Move another kit's dongle into this laptop's kit. With no kit yet, start one and adopt no board's.",
)
@click.option("--export", "folder", type=_FOLDER, help="Touch no board: write its files to a new folder.")
@click.option("--data-dir", type=_FOLDER, help="Where the kit's key and the backups are kept.")
def command(
    ports: tuple[str, ...],
    board: str | None,
    role: str | None,
    yes: bool,
    erase: bool,
    firmware: Path | None,
    kit_from: str | None,
    rekey: bool,
    folder: Path | None,
    data_dir: Path | None,
) -> None:
    """Turn boards into handhelds and a dongle.

    With no PORT, it lists what is plugged in and asks. A board that was flashed before keeps its role and
    its board file, and gets only the files that changed.
    """
    hardware = None if board is None else identify.named(board)
    if folder is None:
        request = Request(
            paths.data_dir(data_dir), list(ports), hardware, role, erase, firmware, kit_from, rekey
        )
        batch.flash(request, Dialogue(agreed=yes, outlives_reader=True))
        return
    if hardware is None or ports or erase or firmware or kit_from or rekey:
        raise InputError("--export needs --board, and goes only with --role and --data-dir.")
    role = choose_role(hardware, role, HANDHELD)
    export(folder, hardware, role, paths.data_dir(data_dir), partial(click.echo, err=True))
    click.echo(
        f"The files are in {folder}, and they hold the kit's key. From that folder, run:\n"
        "  mpremote connect PORT cp -r fishbuzz : + cp boot.py fishbuzz_loader.py main.py : + reset"
    )
