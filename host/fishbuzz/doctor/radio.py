"""Testing the radio between two boards."""

import secrets
import statistics

from fishbuzz.doctor.examined import ExaminedBoard
from fishbuzz.doctor.finding import Finding, Verdict
from fishbuzz.repl.survey import DONGLE

_PINGS = 50
_MARK_BYTES = 24  # makes a ping as long as a claim
_HIGH_LOSS = 0.2
_WEAK_DBM = -80


def check_radio(patient: ExaminedBoard, others: list[ExaminedBoard]) -> Finding:
    """Both must have loaded the pinger."""
    if not others:
        return Finding(
            "radio", Verdict.SKIPPED, "it needs a second board: plug in the kit's dongle, or name two ports"
        )
    partner = min(others, key=lambda other: (other.installed.role != DONGLE, not _same_kit(patient, other)))
    mark = secrets.token_bytes(_MARK_BYTES)
    address = partner.value("pinger.radio.address")
    partner.found.remote.start(f"pinger.echo({mark!r})")
    try:
        answers = patient.value(f"pinger.ping({address!r}, {mark!r}, {_PINGS})")
    finally:
        partner.found.remote.interrupt()
    return judge(answers, partner.port.path)


def check_kit(patient: ExaminedBoard, others: list[ExaminedBoard]) -> Finding | None:
    """A handheld of another kit has a perfect radio, and still never finds the hub."""
    dongles = [other for other in others if other.installed.role == DONGLE]
    if patient.installed.role == DONGLE or not dongles:
        return None
    if ours := [dongle for dongle in dongles if _same_kit(patient, dongle)]:
        return Finding("kit", Verdict.OK, f"the same as the dongle on {ours[0].port.path}")
    ports = f"--kit-from {dongles[0].port.path} {patient.port.path}"
    fix = f"run `fishbuzz kit join {ports}` for a visit, or `fishbuzz flash {ports}` to move it for good"
    return Finding("kit", Verdict.FAILED, f"not the dongle's kit: {fix}")


def judge(answers: list[tuple[int, int]], partner: str) -> Finding:
    """From the round trip in microseconds and the signal of each ping that came back."""
    if not answers:
        advice = "one of the two is faulty; check the antennas, and test each against a third board"
        return Finding("radio", Verdict.FAILED, f"none of {_PINGS} pings came back from {partner}: {advice}")
    loss = 1 - len(answers) / _PINGS
    round_trip_ms = statistics.median(trip_us for trip_us, _ in answers) / 1000
    signal_dbm = statistics.median_low(dbm for _, dbm in answers)
    measured = f"with {partner}: signal {signal_dbm} dBm, loss {loss:.0%}, round trip {round_trip_ms:.1f} ms"
    if loss > _HIGH_LOSS or signal_dbm < _WEAK_DBM:
        advice = "keep the antennas clear of metal, or choose another channel on the dashboard"
        return Finding("radio", Verdict.WARNING, f"{measured}: {advice}")
    return Finding("radio", Verdict.OK, measured)


def _same_kit(one: ExaminedBoard, other: ExaminedBoard) -> bool:
    return one.installed.key == other.installed.key
