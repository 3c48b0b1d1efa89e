from types import SimpleNamespace

import pytest

from fishbuzz.games import GAMES
from fishbuzz.virtual.filesystem import Filesystem
from fishbuzz.virtual.hardware import Reset
from fishbuzz.virtual.runtime import builtin
from fishbuzz.virtual.runtime.loader import Loader
from fishbuzz_device.handheld.activity import NEVER
from shared_rules.happy_salmon import messages
from shared_rules.table.phases import Phase

KEY = bytes(16)
TABLE, RECORD = "/fishbuzz/table", "/fishbuzz/record"


class Board:
    def __init__(self):
        self.flash, self.now_ms, self.here = Filesystem(builtin.IdleClock()), 0, []
        modules = builtin.modules(builtin.IdleClock()) | {"os": SimpleNamespace(**self.flash.os_functions())}
        self.module = Loader(modules, flash=self.flash).load("fishbuzz_device.referee.stored_table")
        self.reboot()

    def reboot(self, key=KEY, games=GAMES):
        self.server = self.module.StoredTable(games, key, self.now_ms, self.now_ms)
        self.table = self.server.table
        return self.table

    def wait(self, ms):
        for _ in range(ms // 100):
            self.now_ms += 100
            for number in self.here:
                self.server.switchboard._listener.contact(bytes([number] * 6), -40, 90, self.now_ms)
            operations = self.flash.operations
            self.server.poll(self.now_ms)
            assert self.flash.operations == operations
            if self.now_ms >= self.server.save_ms():
                self.server.save(self.now_ms)

    def deal(self, players=8):
        self.here, self.table.game = range(players), GAMES["happy-salmon"]
        self.wait(100)
        self.table.start(True, self.now_ms)
        self.server.venue.touch_table(self.table)
        self.wait(4000)
        return self

    def passes(self, count, every_ms=500):
        for _ in range(count):
            deal = self.table.deal
            game = deal.referee.game
            intent = messages.pack_intent(messages.PASS, game.cards_seen["red"], game.showing("red"))
            self.table.act(deal.players["red"], deal.number, intent, self.now_ms, self.now_ms)
            self.server.venue.touch_table(self.table)
            self.wait(every_ms)

    @property
    def passed(self):
        return self.table.deal.referee.game.cards_seen["red"]


@pytest.fixture
def board():
    return Board().deal()


def test_seats_scores_options_and_the_game_come_back_paused(board):
    board.table.choices["happy-salmon"] = {"switch_ms": 0}
    board.table.seats.clockwise[2].wins = 3
    board.passes(40)
    board.wait(6000)
    public, seats = board.table.deal.referee.public(), [player.id for player in board.table.seats]
    table = board.reboot()
    assert (table.phase, table.deal.referee.public(), board.passed) == (Phase.PAUSED, public, 40)
    assert [player.id for player in table.seats] == seats
    assert (table.options["switch_ms"], table.seats.clockwise[2].wins) == (0, 3)


def test_a_cut_at_any_operation_loses_six_seconds_at_most_and_the_game_is_stored_again():
    for operations in range(60):
        board = Board().deal(3)
        board.flash.cut_power_after(operations)
        with pytest.raises(Reset):
            board.passes(100)
        before = board.passed
        board.reboot().resume(board.now_ms)
        back = board.passed
        assert 0 <= before - back <= 6000 // 500
        board.wait(3500)
        board.passes(30, every_ms=100)
        board.wait(6000)
        board.reboot()
        assert board.passed == back + 30


def test_moves_are_saved_in_batches_and_a_table_at_rest_writes_nothing(board):
    erases = board.flash.erases
    board.passes(120)
    assert board.flash.erases - erases <= 20
    board.wait(6000)
    operations = board.flash.operations
    board.wait(60_000)
    assert (board.flash.operations, board.server.save_ms()) == (operations, NEVER)


def test_a_save_waits_for_a_verdict_that_is_about_to_fall_due(board):
    board.passes(1)
    save_ms = board.server.save_ms()
    board.table.wake_ms = lambda: save_ms + 40
    assert board.server.save_ms() > save_ms + 40


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b"red", b"rod"),
        lambda data: b"\xff" * 4096,
        lambda data: b"0\n[]\n",
    ],
)
def test_a_damaged_file_costs_only_what_was_in_it(board, spoil):
    files, whole = board.flash.files, dict(board.flash.files)
    files[RECORD] = spoil(whole[RECORD])
    assert (board.reboot().phase, board.table.seats.spare) == (Phase.LOBBY, 0)
    files[TABLE] = spoil(whole[TABLE])
    assert (board.reboot().phase, board.table.seats.spare) == (Phase.LOBBY, 8)
    assert board.deal().reboot().phase == Phase.PAUSED


def test_another_kits_table_and_a_forgotten_one_are_not_taken_up(board):
    assert board.reboot(key=b"another kit's key").seats.spare == 8
    board.module.forget_table()
    assert (board.reboot().seats.spare, board.flash.files) == (8, {})


def test_a_game_that_is_gone_or_cannot_restore_leaves_the_seats(board, monkeypatch):
    assert board.reboot(games={"quiz": GAMES["quiz"]}).deal is None
    monkeypatch.setattr("shared_rules.happy_salmon.game.SalmonGame.__init__", lambda *_: 1 / 0)
    assert (board.reboot().phase, board.table.seats.spare) == (Phase.LOBBY, 0)


def test_with_a_full_chip_play_goes_on_and_no_old_game_comes_back(board):
    board.flash.free_blocks = -100
    board.passes(40)
    assert board.passed == 40
    assert board.reboot().deal is None


def test_last_weeks_game_makes_way_for_new_players(board):
    board.reboot()
    board.here = [0, 20, 21, 22]
    board.wait(17_000)
    assert (board.table.phase, len(board.table.candidates())) == (Phase.LOBBY, 4)


@pytest.mark.parametrize("here", [[], [0], [0, 1, 2, 20]])
def test_a_game_is_kept_while_nobody_else_waits_or_enough_are_back(board, here):
    board.reboot()
    board.here = here
    board.wait(60_000)
    assert board.table.phase == Phase.PAUSED
