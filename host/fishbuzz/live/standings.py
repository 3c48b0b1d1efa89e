"""Where each real handheld stands against this laptop's build, in words for the host."""

from collections.abc import Sequence
from dataclasses import dataclass

from fishbuzz.evidence.crash import Kind
from fishbuzz.hub.hub import Hub
from fishbuzz.hub.link.line import Line
from fishbuzz.update.progress import LEAST_BATTERY_PERCENT, Progress, State
from shared_rules.table.game import Json
from shared_rules.table.player import Player

# Two more than an update's own states.
BEHIND = "behind"
SAFE_SCREEN = "safe_screen"
_WORDS = {
    BEHIND: "It has another build.",
    SAFE_SCREEN: "It is in its safe screen. An update may mend it.",
}
_OTHER_FILES = "If it then says so again, remove the files on it that aren't Fishbuzz's."
# What the last update found that the handheld doesn't say again by itself.
_LASTING = (State.NO_ROOM, State.DAMAGED, State.NO_LOADER, State.CRASHES)
# Worth showing even of a handheld that has gone.
_UNFINISHED = (State.LOST, State.STOPPED)


@dataclass(frozen=True)
class Standing:
    id: str
    name: str
    state: str
    words: str
    percent: int = 0
    is_current: bool = False
    is_active: bool = False
    has_crash: bool = False  # whether `words` say what kept the new build from starting


def on_line(hub: Hub, line: Line) -> list[Player]:
    """Those who are here through this dongle, which no phone or bot is."""
    sessions = hub.switchboard.sessions
    return [
        player
        for address, player in hub.venue.players.items()
        if player.handheld.outdated
        or (player.present and address in sessions and sessions[address].line is line)
    ]


def of_update(hub: Hub, digest: str, crashes: Sequence[Json]) -> list[Standing]:
    """Everyone whom the update that is running has heard, or the last one."""
    return [_of_progress(hub, progress, digest, crashes) for progress in hub.updates.progress()]


def missed(hub: Hub, digest: str) -> list[Standing]:
    """Those whom the hub has heard, but who had gone by the time of the last update."""
    known = {progress.address for progress in hub.updates.progress()}
    found = []
    for address, player in hub.venue.players.items():
        if player.handheld.heard_ms is not None and address not in known:
            # Only a refereeing board's claim ends a session.
            gone = State.LOST if address in hub.switchboard.sessions else State.IN_GAME
            state = _state_of(player, digest, None)
            found.append(Progress(address, gone if state in (BEHIND, State.RESTARTING) else State(state)))
    return [_of_progress(hub, progress, digest, ()) for progress in found]


def at_rest(hub: Hub, line: Line, digest: str, crashes: Sequence[Json], now_ms: int) -> list[Standing]:
    """Everyone who is here, and those who left in the middle of the last update."""
    last = {progress.address: progress.state for progress in hub.updates.progress()}
    states: dict[bytes, str] = {address: state for address, state in last.items() if state in _UNFINISHED}
    for address in hub.updates.in_safe_screen(now_ms):
        states[address] = (
            last[address] if last.get(address) in (*_LASTING, State.LOW_BATTERY) else SAFE_SCREEN
        )
    for player in on_line(hub, line):
        address = player.handheld.address
        states[address] = _state_of(player, digest, last.get(address))
    return [
        _of_progress(hub, Progress(address, state), digest, crashes)
        if isinstance(state, State)
        else Standing(address.hex(), _name(hub, address), state, _WORDS[state])
        for address, state in states.items()
    ]


def _state_of(player: Player, digest: str, last: State | None) -> str:
    handheld = player.handheld
    if handheld.outdated or not handheld.build:
        return State.NEEDS_CABLE
    if handheld.build == digest:
        if handheld.on_trial:  # it may yet go back
            return State.RESTARTING
        return State.UPDATED if last == State.UPDATED else State.CURRENT
    if handheld.rolled_back == digest:
        return State.ROLLED_BACK
    if player.table and player.table.live_deal:
        return State.IN_GAME
    if handheld.battery is not None and handheld.battery < LEAST_BATTERY_PERCENT:
        return State.LOW_BATTERY
    return last if last and last in _LASTING else BEHIND


def _of_progress(hub: Hub, progress: Progress, digest: str, crashes: Sequence[Json]) -> Standing:
    words, crash = progress.words, None
    if progress.state == State.ROLLED_BACK:
        failed_starts = (each for each in crashes if each["board"] == progress.id and each["at_start"])
        crash = next((each for each in failed_starts if digest.startswith(each["build"])), None)
        words = f"{words}\n{_failed_start(crash)}"
    elif progress.state == State.NO_ROOM:
        words = f"{words}\n{hub.updates.crowding or _OTHER_FILES}"
    return Standing(
        progress.id,
        _name(hub, progress.address),
        progress.state.value,
        words,
        progress.percent,
        progress.is_current,
        progress.is_active,
        crash is not None,
    )


def _failed_start(crash: Json | None) -> str:
    if crash is None:
        return "Update again. If it goes back again, plug it in, and run: fishbuzz doctor"
    cause = crash["cause"]
    if crash["kind"] == Kind.OLD_MICROPYTHON:
        return "Its MicroPython is too old for this build. Plug it in once, and run: fishbuzz flash --erase"
    if crash["kind"] == Kind.NO_HUB:
        return f"{cause}.\nKeep it switched on and near the dongle, and update again."
    return "\n".join(
        [": ".join([*crash["trail"][:1], cause]), "Mend that, restart any hub, and update again."]
    )


def _name(hub: Hub, address: bytes) -> str:
    """The end of its ID tells a handheld from others of the same colour, or of none."""
    player = hub.venue.players.get(address)
    who = player.label if player and (player.name or player.colour) else "Spare"
    return f"{who} ({address.hex()[-4:]})"
