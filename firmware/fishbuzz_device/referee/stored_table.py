"""A board's one table, which comes back from flash after a reset.

Every write stalls the chip for about a tenth of a second. So unlike the laptop, a board answers first and
stores later, several moves at once, and a power cut loses those since the last save.

The table's file is a line with its checksum, a line of documents, and the record's latest events. littlefs
replaces it whole or not at all, and it says how much of the record's own file counts.
"""

from micropython import const

from fishbuzz_device.handheld.activity import NEVER
from fishbuzz_device.referee.record import Record, checksum_of, json_line
from fishbuzz_device.table_files import TABLE_FILE, forget_table
from shared_rules.table import documents
from shared_rules.table.phases import Pause, Phase
from shared_rules.table.portable import ordered_dict
from shared_rules.table.server import TableServer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shared_rules.table.deal import Deal
    from shared_rules.table.game import Game
    from shared_rules.table.player import Player
    from shared_rules.table.portable import Json, Mapping
    from shared_rules.table.table import Table

SAVE_WITHIN_MS = const(5000)
# A deal, a pause or a result is saved this soon: once its views have got through.
_SOON_MS = const(400)
_STALL_MS = const(120)
_FORMAT = b"1"
# More of the record than this moves to its own file. Until then it is in the heap, and in the table's file.
_MOST_LATEST_BYTES = const(512)
# Those who have a seat, and a few who have left with a score.
_MOST_PLAYERS = const(12)
# How long after a reset a game's players have to come back, if others are waiting for the table.
_CLAIM_WITHIN_MS = const(15_000)
_LOOK_AGAIN_MS = const(1000)


class _Result:
    """All that a table asks of the referee of a game that is over."""

    def __init__(self, winners: list[str] | None) -> None:
        self.winners = winners
        self.events: list[Json] = []


class StoredTable(TableServer):
    """`poll` never touches flash. From `save_ms` on, call `save` when nothing else is waiting."""

    has_host_page = False

    def __init__(self, games: "Mapping[str, Game]", key: bytes, seed: int, now_ms: int) -> None:
        # Another kit's file, or another format's, fails the checksum.
        self._first_checksum = checksum_of([_FORMAT, key], 0)
        self._saved_checksum = -1
        self._saved_phase = Phase.LOBBY
        self._save_ms = NEVER
        # Of the game in progress. None too if flash has refused a part of it.
        self._record: Record | None = None
        # During play: the game's part of each player's view, and the names that go with it.
        self._shown: dict[Player, tuple[object, bytes]] = ordered_dict()
        super().__init__(games, seed, now_ms, 1, self._add_to_record)
        self.table: Table = self.venue.tables[1]

    def save_ms(self) -> int:
        """A verdict that would fall due during the stall goes first."""
        due_ms = self.table.wake_ms()
        if due_ms is not None and 0 <= due_ms - self._save_ms < _STALL_MS:
            return due_ms + _STALL_MS
        return self._save_ms

    def save(self, now_ms: int) -> None:
        """Writes one file at most. Before a clean stop, call it until `save_ms` is NEVER."""
        super()._store(now_ms)
        record = self._record if self.table.live_deal else None
        self._record, self._save_ms = record, NEVER
        try:
            if record is not None and sum(map(len, record.latest)) > _MOST_LATEST_BYTES:
                record.file_latest()
                self._save_ms = now_ms + _SOON_MS
            else:
                self._saved_phase = self.table.phase
                self._write([json_line(self._documents(now_ms))] + ([] if record is None else record.latest))
        except OSError:
            # Play goes on. An old table must not come back as if it were this one.
            self._record, self._saved_checksum = None, -1
            forget_table()

    def keep_only_the_result(self) -> None:
        """Between games. The last one's referee would hold all of its code in the heap."""
        if deal := self.table.deal:
            deal.referee = _Result(deal.referee.winners)  # type: ignore[assignment]

    def _add_to_record(self, table: "Table", deal: "Deal", events: "list[Json]") -> None:
        if deal.record_id is None:
            deal.record_id, self._record = deal.number, Record(0, 0, [])
        if self._record is not None:
            for event in events:
                self._record.add(event)

    def _store(self, now_ms: int) -> None:
        super()._store(now_ms)
        wait_ms = SAVE_WITHIN_MS if self.table.phase == self._saved_phase else _SOON_MS
        self._save_ms = min(self._save_ms, now_ms + wait_ms)

    def _refresh_views(self) -> None:
        """A view takes a board milliseconds. With no host, a move changes only the game's part of any."""
        table, shown = self.table, self._shown
        if shown and table.deal and table.phase == Phase.PLAYING and not self.venue.changed_players:
            for player, (known, names) in list(shown.items()):
                if table.deal.referee.view(player.colour) != known:
                    self._show(player, names)
        else:
            shown.clear()
            super()._refresh_views()

    def _show(self, player: "Player", names: bytes) -> None:
        super()._show(player, names)
        deal = self.table.deal
        if deal and self.table.phase == Phase.PLAYING and deal.includes(player):
            self._shown[player] = (deal.referee.view(player.colour), names)

    def _documents(self, now_ms: int) -> "Json":
        table, record = self.table, self._record
        left = [player for player in self.venue.players.values() if player.games and not player.table]
        saved: Json = {
            # As rows: the fields' names would fill a third of the block.
            "fields": documents.PLAYER_FIELDS,
            "players": [
                [player.id] + [getattr(player, field) for field in documents.PLAYER_FIELDS]
                for player in (table.seats.clockwise + left)[:_MOST_PLAYERS]
            ],
            "table": documents.table_document(table),
        }
        if table.deal and record is not None:
            saved["deal"] = documents.deal_document(table.deal, now_ms)
            saved["record"] = (record.size, record.checksum)
        return saved

    def _write(self, lines: list[bytes]) -> None:
        checksum = checksum_of(lines, self._first_checksum)
        if checksum != self._saved_checksum:
            with open(TABLE_FILE, "wb") as file:
                for line in [json_line(checksum)] + lines:
                    file.write(line)
            self._saved_checksum = checksum

    def _restore(self, now_ms: int) -> None:
        # Imported late, so that a board can let go of it.
        from fishbuzz_device.referee.restoring import restore

        self._saved_checksum, self._record = restore(self.venue, TABLE_FILE, self._first_checksum)
        if self._record is not None:
            self._alarms.set(self._clear_if_abandoned, now_ms + _CLAIM_WITHIN_MS)

    def _clear_if_abandoned(self, now_ms: int) -> None:
        """A board has no calendar. Last week's game is known by its players' not coming back."""
        table = self.table
        if table.phase == Phase.PAUSED and table.pause_reason == Pause.RESTART:
            here = [table.is_playing(player) for player in self.venue.players.values() if player.present]
            if False in here and here.count(True) < table.game.min_players:
                table.stop()
                self.venue.touch_table(table)
            else:
                self._alarms.set(self._clear_if_abandoned, now_ms + _LOOK_AGAIN_MS)
