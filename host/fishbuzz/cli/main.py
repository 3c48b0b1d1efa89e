"""The entry point: finds the subcommand, and turns errors into messages and exit codes."""

import atexit
import gc
import importlib
import os
import signal
import sys
from pathlib import Path

import click

from fishbuzz import game_folders
from fishbuzz.cli import streams
from fishbuzz.errors import FishbuzzError
from fishbuzz.text import printable
from shared_rules.version import RELEASE

# Each is a module of this package with a `command`, imported only when it is needed.
_COMMANDS = (
    "demo",
    "hub",
    "links",
    "flash",
    "kit",
    "update",
    "doctor",
    "boards",
    "games",
    "new-game",
    "history",
    "record",
    "gestures",
    "simulate",
    "virtual-board",
)
_SERVERS = ("demo", "hub")
_WITHOUT_GAMES = ("links", "kit", "boards", "new-game", "history", "virtual-board")
# These use no game's screens or bots, so they needn't boot a virtual handheld to try those.
_WITHOUT_TRIAL = ("record", "gestures")
# At Python's usual 700, collecting is a quarter of the time that it takes to build the firmware.
_COLLECT_AFTER_OBJECTS = 20_000


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"fishbuzz.cli.{cmd_name.replace('-', '_')}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """The games are settled before the command is imported, as they are the choices of its flags."""
        if args[0] not in _COMMANDS or args[0] in _WITHOUT_GAMES:
            return super().resolve_command(ctx, args)
        if data_dir := _data_dir(args):
            game_folders.use_data_dir(Path(data_dir))
        if args[0] not in _WITHOUT_TRIAL and set(args).isdisjoint(ctx.help_option_names):
            importlib.import_module("fishbuzz.virtual.trial").try_games()
        resolved = super().resolve_command(ctx, args)
        broken = importlib.import_module("fishbuzz.games").BROKEN
        if broken and args[0] != "flash":  # which names them itself, as it builds
            click.echo("\n".join(map(str, broken)), err=True)
        return resolved

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except FishbuzzError as error:
            click.echo(str(error), err=True)
            ctx.exit(error.exit_code)


def _data_dir(args: list[str]) -> str | None:
    found = None
    for argument, following in zip(args, [*args[1:], ""], strict=True):
        flag, equals, value = argument.partition("=")
        if flag == "--data-dir":
            found = value if equals else following
    return found


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(RELEASE, prog_name="fishbuzz")
def fishbuzz() -> None:
    """Party card games on ESP32 handhelds. No boards yet? Try: fishbuzz demo"""


def main() -> None:
    gc.set_threshold(_COLLECT_AFTER_OBJECTS)
    atexit.register(gc.freeze)  # or Python would spend a fifth of a second collecting as it ends
    streams.prepare()
    if sys.argv[1:] and sys.argv[1] in _SERVERS:
        # Until it serves, and takes the signal over, it has nothing to save.
        signal.signal(signal.SIGTERM, lambda *_: os._exit(0))
    try:
        try:
            fishbuzz(prog_name="fishbuzz")
        finally:
            streams.finish()
    except OSError as error:
        sys.exit(_in_words(error))


def _in_words(error: OSError) -> str:
    """For what the system may refuse at any step, such as a look into a forbidden folder."""
    reason = error.strerror or printable(str(error))
    if error.filename is None:
        return f"Stopped: {reason}.\nCheck where the output goes, and that the disk has room."
    return f"Can't use {printable(str(error.filename))}: {reason}.\nCheck its name, and who may use it."
