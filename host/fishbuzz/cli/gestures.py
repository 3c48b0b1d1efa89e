"""`fishbuzz gestures`: run the handheld's recogniser over recordings."""

import itertools
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
import rich.progress
from rich.console import Console

from fishbuzz.errors import FishbuzzError, InputError
from fishbuzz.motion import plot, recognition, recording, times
from fishbuzz.motion.recognition import Claim
from fishbuzz.motion.recording import Sample
from fishbuzz.motion.table import Progress, ignore
from fishbuzz.text import printable

_KNOCK_HZ = 50  # at a lower rate, a knock can pass between two samples
_SAMPLES_FOR_RATE = 1000


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option(
    "--card",
    type=click.Choice(list(recognition.MOVES), case_sensitive=False),
    help=f"The move to look for. Without it, these are tried: {', '.join(recognition.CARDS)}.",
)
@click.option(
    "--sensitivity",
    type=click.Choice(recognition.SENSITIVITIES, case_sensitive=False),
    default="normal",
    show_default=True,
    help="The player's setting on the dashboard.",
)
@click.option(
    "--touch",
    is_flag=True,
    help="Show the knocks that a handheld would report at a table that plays by touch.",
)
@click.option(
    "--plot",
    "plot_folder",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Draw each recording and its claims as an SVG file in this folder.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each file.")
def command(
    files: tuple[str, ...],
    card: str | None,
    sensitivity: str,
    plot_folder: Path | None,
    as_json: bool,
    touch: bool = False,
) -> None:
    """Run the handheld's recogniser over recordings.

    A recording is a CSV file with the columns t_ms,x_mg,y_mg,z_mg, as `fishbuzz record` saves it, or an
    export of phyphox, MetaMotion, Physics Toolbox, Sensor Logger or Edge Impulse: CSV, JSON or zip.
    """
    cards = [card] if card else list(recognition.CARDS)
    if not cards:
        raise FishbuzzError("No installed game is played with moves, so there is nothing to look for.")
    unusable = False
    for file in files:
        warnings: list[str] = []
        outline = plot.Outline()
        try:
            with _progress_bar(file) as progress:
                samples = recording.stream(Path(file), warnings.append, progress)
                samples = _checked_for_knocks(samples, file, warnings) if touch else samples
                samples = outline.trace(samples) if plot_folder else samples
                claims = recognition.recognise(samples, cards, sensitivity, touch)
        except InputError as error:
            # One bad file in a folder shouldn't hide the results of the others.
            click.echo(str(error), err=True)
            unusable = True
            continue
        click.echo(_as_json(file, claims) if as_json else _in_words(file, claims))
        for warning in warnings:
            click.echo(warning, err=True)
        if plot_folder:
            by_card = {card: [claim.t_ms for claim in claims if claim.card == card] for card in cards}
            picture = _save(plot.svg(file, outline.samples, by_card), plot_folder, Path(file).stem)
            click.echo(f"  drawn in {printable(str(picture))}", err=as_json)
    if unusable:
        raise SystemExit(InputError.exit_code)


def _checked_for_knocks(samples: Iterator[Sample], file: str, warnings: list[str]) -> Iterator[Sample]:
    """Its warning takes the place of the recogniser's, which asks for less."""
    start = list(itertools.islice(samples, _SAMPLES_FOR_RATE))
    if slow := times.slowness([sample.t_ms for sample in start], _KNOCK_HZ, "--touch"):
        warnings[:] = [warning for warning in warnings if not warning.endswith(times.TOO_SLOW)]
        warnings.append(f"Warning: in {printable(file)}, {slow}")
    return itertools.chain(start, samples)


@contextmanager
def _progress_bar(file: str) -> Iterator[Progress]:
    """On standard error if that is a terminal, and gone once the file is read."""
    if not sys.stderr.isatty():
        yield ignore
        return
    with rich.progress.Progress(
        rich.progress.TextColumn("{task.description}", markup=False),
        rich.progress.BarColumn(),
        rich.progress.TaskProgressColumn(),
        rich.progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
    ) as bar:
        task = bar.add_task(printable(Path(file).name)[-40:], total=1)
        yield lambda share: bar.update(task, completed=share)


def _as_json(file: str, claims: list[Claim]) -> str:
    listed = [
        {"t_ms": t_ms, "action": card} | ({"size_mg": size_mg} if size_mg else {})
        for t_ms, card, size_mg in claims
    ]
    return json.dumps({"file": file, "claims": listed})


def _in_words(file: str, claims: list[Claim]) -> str:
    count = {0: "no claims", 1: "1 claim"}.get(len(claims), f"{len(claims)} claims")
    lines = (
        f"  {t_ms:>8} ms  {card}" + (f", a knock of {size_mg / 1000:.1f} g" if size_mg else "")
        for t_ms, card, size_mg in claims
    )
    return "\n".join([f"{printable(file)}: {count}", *lines])


def _save(svg: str, folder: Path, stem: str) -> Path:
    """Under a name that is free: recordings in different folders often share one."""
    path, copies = folder / f"{stem}.svg", 1
    try:
        folder.mkdir(parents=True, exist_ok=True)
        while path.exists():
            copies += 1
            path = folder / f"{stem}-{copies}.svg"
        path.write_text(svg, encoding="utf-8")
    except OSError as error:
        raise FishbuzzError(
            f"Can't write {printable(str(path))}: {error.strerror}. Give --plot another folder."
        ) from error
    return path
