"""Starting a board's firmware, to see its versions, whether it runs, and the memory that it leaves."""

from collections.abc import Iterator

from fishbuzz.build import layout, manifest
from fishbuzz.build.bundle import Files
from fishbuzz.doctor import crashes
from fishbuzz.doctor.examined import ExaminedBoard
from fishbuzz.doctor.finding import Finding, Verdict
from fishbuzz.evidence.book import CrashBook
from fishbuzz.repl import obstacles, startup
from fishbuzz.repl.prompt import BoardError
from fishbuzz.repl.survey import HANDHELD, OLDEST_MICROPYTHON
from fishbuzz.text import printable
from shared_rules.crash_codec import BUILD_LETTERS

# Wi-Fi takes a buffer of 1,600 bytes from the system for each frame that waits. This is ten of them.
_LEAST_FREE_BYTES = 16_000
# Not `gc.mem_free()`, which adds the system's largest block to the heap's own room.
_SYSTEM_FREE = "sum(heap[1] for heap in esp32.idf_heap_info(esp32.HEAP_DATA))"


def findings(patient: ExaminedBoard, firmware: Files, book: CrashBook | None = None) -> Iterator[Finding]:
    remote = patient.found.remote
    started = _start(patient, firmware)
    remote.run("import esp32, gc\ngc.collect()")
    free_bytes = remote.value(_SYSTEM_FREE)
    yield _versions(patient, firmware)
    kept = list(crashes.findings(patient, book or CrashBook(None)))
    if started.verdict is Verdict.OK and any(crash.verdict is Verdict.WARNING for crash in kept):
        advice = "to tell of it, run `fishbuzz doctor --report FILE`"
        started = Finding("firmware", Verdict.WARNING, f"it starts, but it has been crashing; {advice}")
    yield started
    yield from kept
    yield judge_memory(free_bytes)
    remote.start_afresh()


def judge_memory(free_bytes: int) -> Finding:
    """From what the system has left beside MicroPython's heap."""
    measured = f"{free_bytes:,} bytes free for the radio and the system"
    if free_bytes < _LEAST_FREE_BYTES:
        return Finding(
            "memory", Verdict.WARNING, f"{measured}: frames may be lost; a board with PSRAM has room"
        )
    return Finding("memory", Verdict.OK, measured)


def _line_map(examined: ExaminedBoard, firmware: Files) -> str:
    """The board's own, which is read only if it isn't this laptop's. Empty if it has none."""
    line_map, present = firmware[layout.LINE_MAP], examined.found.present
    if not present.holds(layout.LINE_MAP, line_map):
        line_map = examined.found.remote.read(layout.LINE_MAP) if layout.LINE_MAP in present.digests else b""
    return line_map.decode(errors="replace")


def _start(examined: ExaminedBoard, firmware: Files) -> Finding:
    fault = startup.fault(examined.found.remote, _line_map(examined, firmware))
    if fault is None:
        return Finding("firmware", Verdict.OK, "it starts")
    present = examined.found.present
    if hiding := [path for path in present.digests if obstacles.hides_a_module(path, firmware)]:
        advice = f"{printable(hiding[0])} hides a module: run `fishbuzz flash`, which saves and removes it"
    elif present.lacks(firmware):
        advice = "run `fishbuzz flash`"
    else:
        advice = f"its files are right, so the same flash again won't help. {startup.ADVICE}"
    return Finding("firmware", Verdict.FAILED, f"it {fault}; {advice}")


def _versions(examined: ExaminedBoard, firmware: Files) -> Finding:
    system = examined.found.system
    try:
        examined.found.remote.run("from shared_rules import version")
        release, protocol = examined.value("(version.RELEASE, version.RADIO_PROTOCOL)")
    except BoardError:
        release = protocol = "unknown"
    versions = printable(f"Fishbuzz {release}, radio protocol {protocol}, MicroPython {system.version_text}")
    versions += f", build {examined.build or 'unknown'}"
    if layout.FALLBACK in examined.found.present.slots:
        versions += " (on trial until it reaches a hub)"
    elif not examined.found.present.digests.keys().isdisjoint(layout.ROLL_BACK_MARKS):
        versions += " (its last update was rolled back)"
    if system.version < OLDEST_MICROPYTHON:
        return Finding(
            "versions", Verdict.FAILED, f"{versions}, which is too old: run `fishbuzz flash --erase`"
        )
    if different := examined.found.present.lacks(firmware):
        advice = f"this laptop has another version of {len(different)} of its files"
        advice += f", in build {manifest.digest(firmware)[:BUILD_LETTERS]}: run `fishbuzz flash`"
        if examined.installed.role == HANDHELD and examined.build:
            advice += ", or `fishbuzz update` with no cable"
        return Finding("versions", Verdict.WARNING, f"{versions}; {advice}")
    return Finding("versions", Verdict.OK, versions)
