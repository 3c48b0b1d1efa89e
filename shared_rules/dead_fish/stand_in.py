"""Keeps a game moving: a turn is played for someone who is away, or whose time has run out."""

from shared_rules.dead_fish.moves import KEEP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from shared_rules.dead_fish.game import DeadFishGame

    Json = dict[str, Any]

# Long enough for a handheld to restart, or to come back into range.
AWAY_MS = 10_000
# Long enough for the table to see the move before.
PACE_MS = 2000
# The last part of a turn's time, which is counted down.
HURRY_MS = 10_000


class StandIn:
    def __init__(self, game: "DeadFishGame", state: "Json") -> None:
        self._game = game
        # A game that was dealt before these options existed goes on without them.
        self._turn_ms: int = game.options.get("turn_ms", 0)
        self._plays_for_absent: bool = game.options.get("absent") == "play"
        self.away: dict[str, int] = dict(state.get("away", {}))  # each with the time that they went
        # Those who have run out of time since anybody last pressed anything.
        self._idle: list[str] = list(state.get("idle", ()))
        self._since_ms: int = state.get("since_ms", 0)  # when the turn began, or its countdown
        self._hurried: bool = state.get("hurried", False)

    def save(self) -> "Json":
        return {
            "away": dict(self.away),
            "idle": list(self._idle),
            "since_ms": self._since_ms,
            "hurried": self._hurried,
        }

    def restart(self, now_ms: int) -> None:
        """The player to move has all of their time again."""
        self._since_ms, self._hurried = now_ms, False

    def stir(self, now_ms: int) -> None:
        """Somebody has pressed something, so the table isn't deserted."""
        if self._idle and self.wake_ms() is None:
            self.restart(now_ms)
        self._idle = []

    def set_away(self, colour: str, away: bool, now_ms: int) -> None:
        if self.wake_ms() is None or colour == self._game.round.turn:
            self.restart(now_ms)
        if self._plays_for_absent or self._turn_ms:
            self._game.events.append({"t": now_ms, "event": "away" if away else "back", "player": colour})
        if away:
            self.away[colour] = now_ms
            if self._plays_for_absent:
                self._game.call(colour, now_ms, "away")
        else:
            del self.away[colour]
            self._idle = []

    def wake_ms(self) -> int | None:
        game = self._game
        here = [colour for colour in game.seats() if colour not in self.away]
        if game.result or not here:
            return None
        if game.round.turn in self.away:
            due_ms = max(self._since_ms + PACE_MS, self.away[game.round.turn] + AWAY_MS)
            return due_ms if self._plays_for_absent else None
        # Whoever is out has no turn to run out of time in.
        if not self._turn_ms or all(one in self._idle for one in game.round.holders() if one in here):
            return None
        return self._since_ms + (HURRY_MS if self._hurried else self._turn_ms - HURRY_MS)

    def countdown_end_ms(self) -> int | None:
        return self.wake_ms() if self._hurried else None

    def step_in(self, now_ms: int) -> None:
        """`wake_ms` has come."""
        colour = self._game.round.turn
        if colour in self.away:
            self._play_for(colour, "away", now_ms)
        elif self._hurried:
            self._idle.append(colour)
            self._play_for(colour, "time", now_ms)
        else:
            self._since_ms, self._hurried = now_ms, True
            self._game.events.append({"t": now_ms, "event": "hurry", "player": colour})

    def _play_for(self, colour: str, ruling: str, now_ms: int) -> None:
        """By lot, because a move that was chosen by any rule would tell the table about the other cards."""
        game = self._game
        while True:
            moves = game.moves(colour)
            moves = [move for move in moves if move[0] != KEEP] or moves
            game.play(colour, moves[game.shuffler.below(len(moves))], now_ms, ruling)
            if game.round.drawn is None:
                break
        game.call(colour, now_ms, ruling)
