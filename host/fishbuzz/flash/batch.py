"""Flashing a box of boards: look at them all, settle every question, then do them all at once."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import click

from fishbuzz import kit_file, ports
from fishbuzz.build import bundle
from fishbuzz.dialogue import Dialogue
from fishbuzz.errors import FishbuzzError, InputError
from fishbuzz.flash import display, erase, images, plan
from fishbuzz.flash.agreement import agree, join
from fishbuzz.flash.identify import Identifier
from fishbuzz.flash.install import Changes, Progress
from fishbuzz.flash.job import Job
from fishbuzz.flash.plan import Request
from fishbuzz.kit_file import Kit
from fishbuzz.ports import Port
from fishbuzz.repl import reset
from fishbuzz.repl.prompt import BoardError, LostError, NoPromptError, Prompt, StubbornError
from fishbuzz.repl.survey import DONGLE, Found
from fishbuzz.repl.workbench import Result, Workbench, choose_ports
from fishbuzz.update.parcel import Parcel


def flash(request: Request, dialogue: Dialogue) -> None:
    """Raises an error that lists the boards that failed, once the others are done."""
    known = kit_file.load(request.data)
    chosen = choose_ports(request.ports, dialogue, "flash")
    if request.role == DONGLE and len(chosen) > 1:
        raise InputError(
            f"A kit has one dongle.\nName one port:  fishbuzz flash --role dongle {chosen[0].path}"
        )
    firmware = _build(request.data / "cache", dialogue)
    with Workbench() as bench:
        dialogue.say(f"Looking at {len(chosen)} board{'s' if len(chosen) > 1 else ''}...")
        looks = dict(
            zip(chosen, bench.at_once(lambda port: _look(port, request, bench), chosen), strict=True)
        )
        outcomes: display.Outcomes = {
            port: look for port, look in looks.items() if isinstance(look, FishbuzzError)
        }
        if len(outcomes) == len(chosen):
            raise FishbuzzError(display.failures(outcomes))
        for port, error in outcomes.items():
            dialogue.say(f"Leaving out {port.path}: {str(error).splitlines()[0]}", "yellow")
        identifier = Identifier(dialogue)
        jobs = [
            plan.make_job(port, look, request, identifier)
            for port, look in looks.items()
            if not isinstance(look, FishbuzzError)
        ]
        started = list(jobs)
        try:
            kit = _settle(jobs, outcomes, known, request, bench, dialogue)
            # Before any board gets the key. An unchanged kit isn't saved: another flash may have news.
            if kit is None:
                kit = kit_file.create(request.data)
            elif kit != known:
                kit_file.save(request.data, kit)
            outcomes |= _run(jobs, firmware, kit, request, bench, dialogue)
        except KeyboardInterrupt:
            display.show_backups(started, dialogue)
            raise FishbuzzError("Stopped halfway.\nRun the same command again to finish.") from None
        except (FishbuzzError, click.Abort):
            display.show_backups(started, dialogue)
            if copied := [job.port.path for job in started if job.backup]:
                dialogue.say(f"Not erased: {', '.join(copied)}. Press reset to leave the loader.")
            raise
    after = plan.kit_after(kit, [job for job in jobs if isinstance(outcomes[job.port], Changes)])
    if after != kit:
        kit_file.save(request.data, after)
    display.show_results({port: outcomes[port] for port in chosen}, started, dialogue)
    if failures := display.failures(outcomes):
        raise FishbuzzError(f"\n{failures}")
    if after.has_dongle:
        dialogue.say("\nTest each part with `fishbuzz doctor`, or start the party with `fishbuzz hub`.")
    else:
        dialogue.say("\nIf this kit has no dongle yet, make one:  fishbuzz flash --role dongle PORT")


def _build(cache: Path, dialogue: Dialogue) -> bundle.Files:
    dialogue.say("Building the firmware...")
    warn = partial(dialogue.say, style="yellow")
    firmware = bundle.build(cache, warn)
    with suppress(FishbuzzError):  # too large to go over the air at all, as `update` would say
        if crowding := Parcel(firmware).crowding:
            warn(crowding)
    return firmware


def _look(port: Port, request: Request, bench: Workbench) -> Found | None:
    """None for a board that only its loader can reach."""
    try:
        found = bench.take(port, _reach(port))
    except (NoPromptError, StubbornError) as error:
        if port.board and not request.erase:  # a virtual board never lacks MicroPython
            raise FishbuzzError(
                "This virtual board is switched off.\nType `on` in its terminal, then try again."
            ) from error
        return None
    except (LostError, BoardError):
        if request.erase:
            return None
        raise
    if refusal := plan.refusal(port, found, request):
        raise refusal
    return found


def _reach(port: Port) -> Prompt:
    """A chip's own USB port goes away each time if Ctrl-C makes its program reset; a loose plug's, once."""
    if port.vid != ports.ESPRESSIF:
        return Prompt(port.path)
    try:
        return Prompt(port.path)
    except StubbornError:
        raise
    except LostError:
        time.sleep(erase.SETTLE_S)
    try:
        return Prompt(reset.follow(port).path)
    except LostError as error:
        raise StubbornError(str(error)) from error


def _settle(
    jobs: list[Job],
    outcomes: display.Outcomes,
    known: Kit | None,
    request: Request,
    bench: Workbench,
    dialogue: Dialogue,
) -> Kit | None:
    """The boards' kit, or None for a new one. A board that can't be copied moves from `jobs` to `outcomes`.

    A silent board may be a kit's own. Only the copy of its flash tells, and then the plan is made again.
    """
    silent = [job for job in jobs if job.found is None]
    source = ports.named([request.kit_from])[0] if request.kit_from else None
    joins_later = any(job.port == source for job in silent)
    kit = agree(jobs, known if joins_later else join(request, known, jobs, dialogue), request, dialogue)
    if not silent:
        return kit
    for job in silent:
        _image(job, request)  # if there is none to be had, the board needn't be disturbed
    copies = _at_once(lambda job, progress: job.copy_flash(request.data, progress), silent, bench, dialogue)
    failed: display.Outcomes = {
        port: copy for port, copy in copies.items() if isinstance(copy, FishbuzzError)
    }
    outcomes |= failed
    jobs[:] = [job for job in jobs if job.port not in failed]
    if not jobs or source in failed:
        raise FishbuzzError(display.failures(outcomes))
    if not (joins_later or any(job.recovered for job in jobs)):
        return kit
    for job in jobs:
        plan.reconsider(job, request)
    dialogue.say("With what the copies hold, the plan is now:")
    return agree(jobs, join(request, known, jobs, dialogue), request, dialogue)


def _run(
    jobs: list[Job], firmware: bundle.Files, kit: Kit, request: Request, bench: Workbench, dialogue: Dialogue
) -> display.Outcomes:
    # Before any board is erased, and once for each build.
    image_files = {job.port: _image(job, request, dialogue) for job in jobs if job.erases}

    def run(job: Job, progress: Progress) -> Changes:
        changes = job.run(firmware, kit.key, image_files.get(job.port), request.data, bench, progress)
        progress("done", 1)
        return changes

    return _at_once(run, jobs, bench, dialogue)


def _at_once(
    work: Callable[[Job, Progress], Result], jobs: list[Job], bench: Workbench, dialogue: Dialogue
) -> dict[Port, Result | FishbuzzError]:
    with display.progress_bars(jobs, dialogue) as update:

        def run(job: Job) -> Result:
            def progress(step: str, share: float) -> None:
                if bench.stopping.is_set():
                    raise FishbuzzError("Stopped.")
                update(job, step, share)

            return work(job, progress)

        return dict(zip((job.port for job in jobs), bench.at_once(run, jobs), strict=True))


def _image(job: Job, request: Request, dialogue: Dialogue | None = None) -> Path:
    board = job.hardware.board
    if request.image:
        return images.checked(request.image, board)
    if dialogue:
        dialogue.say(f"Getting MicroPython {images.VERSION} ({board.build}) for {job.port.path}...")
    return images.official(board, request.data / "cache")
