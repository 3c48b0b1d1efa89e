"""A board takes up refereeing, goes on with it, and gives it up."""

import pytest

from fishbuzz import boards, kit
from fishbuzz.build import referee_list
from fishbuzz.games import GAMES
from fishbuzz.simulation.board_room import server_of
from shared_rules import messages
from shared_rules.table.table import Table
from tests.support.park import Park, addresses, plain, present_at


def test_a_handheld_with_psram_referees_and_plays(park):
    devices = park.gather(3)
    park.start_game(*devices)
    assert park.referees() == devices[:1]
    assert present_at(server_of(devices[0])) == addresses(devices)
    assert not any(device.crashes for device in devices)


def test_a_plain_esp32_says_that_it_will_not_play_and_keeps_its_screen_lit(park):
    referee, *players = park.add(plain("display")), park.add(), park.add(), park.add()
    park.wait_for(lambda: referee.scene == ("play_here", False) and players[0].scene == ("play_here", True))
    park.press(referee)
    park.start_game(*players)
    assert (referee.scene[0], referee.app) == ("refereeing", None)
    assert present_at(server_of(referee)) == addresses(players)
    assert len(set(referee.hardware.screen.rgb())) > 3


def test_a_handheld_that_says_only_what_the_first_release_did_plays_and_is_not_waited_for(park):
    referee, other, old = devices = park.gather(3)
    old.reboot()
    while not old.app:
        park.wait(1)
    old.app.link.announcements[:] = [bytes((messages.ABOUT,)) + b"0.1.0 m5stickc-plus2"]
    park.start_game(*devices)
    handheld = server_of(referee).venue.players[old.address].handheld
    assert (handheld.games, handheld.abilities) == (None, 0)
    park.wait(1000)
    referee.reboot()
    park.wait_for(lambda: all(device.scene[0] == "paused" for device in devices))
    park.wait(1000)
    park.press(referee, other)
    park.wait_for(lambda: all(device.scene[0] == "card" for device in devices))


def test_presses_do_nothing_until_every_channel_has_been_tried(park):
    device = park.add()
    for _ in range(20):
        park.press(device)
    park.wait(4000)
    assert device.scene[0] == "play_here"


def test_the_game_comes_back_paused_after_a_power_cut_and_mashing_makes_no_second_table(park):
    referee, *others = devices = park.gather(3)
    park.start_game(*devices)
    cards = [device.scene for device in devices]
    park.wait(1000)
    referee.switch_off()
    for _ in range(80):
        park.press(*others)
    referee.reboot()
    park.wait_for(lambda: present_at(server_of(referee)) == addresses(devices) if park.referees() else False)
    assert (park.referees(), server_of(referee).table.phase) == ([referee], "paused")
    server_of(referee).table.resume(referee.firmware.now_ms)
    server_of(referee).venue.touch_table(server_of(referee).table)
    park.wait_for(lambda: [device.scene for device in devices] == cards)


def test_no_two_starts_have_the_same_seed(park):
    (referee,) = park.gather(1)
    seeds = set()
    for hard in (True, False, True):
        referee.reboot(hard)
        park.wait_for(park.referees)
        seeds.add(server_of(referee)._seed)
    assert len(seeds) == 3 and min(seeds) > 1 << 64


@pytest.mark.parametrize(("board", "hold_ms"), [(plain(), 5000), (None, 8000)])
def test_its_owner_stops_it_with_a_long_hold(park, board, hold_ms):
    referee, _ = park.gather(2, board)
    park.press(referee, button=1, ms=hold_ms - 500)
    assert park.referees() == [referee]
    park.press(referee, button=1, ms=hold_ms + 500)
    park.wait_for(lambda: referee.scene[0] == "play_here")
    assert not park.referees()
    assert {"/fishbuzz/refereeing", "/fishbuzz/table"}.isdisjoint(referee.flash.files)


def test_a_button_that_is_gripped_in_a_game_does_not_stop_it(park):
    devices = park.gather(3)
    park.start_game(*devices)
    park.press(devices[0], ms=12_000)
    assert park.referees() == devices[:1]


def test_it_stays_awake_while_others_are_there_and_sleeps_once_they_have_gone(park):
    referee, other = park.gather(2)
    other.sleeps = False
    other.reboot()
    park.wait(620_000)
    assert park.referees() == [referee]
    other.switch_off()
    park.wait(610_000)
    assert not park.referees()
    park.wait(610_000)
    assert referee.firmware is None


def test_a_board_that_can_referee_no_game_says_so_and_is_a_handheld_again(park):
    device = park.add(boards.load("m5stickc-plus2").without("accelerometer"))
    device.flash.files[referee_list.PATH] = b""
    park.play_here(device)
    park.wait(2000)
    assert device.firmware.stage._viewer._scene == ("no_table", "None of my games can do without a laptop")
    park.wait_for(lambda: device.scene[0] == "play_here")


def test_a_fault_in_the_table_restarts_it_and_the_game_is_kept(park, monkeypatch):
    devices = park.gather(3)
    park.start_game(*devices)
    park.wait(10_000)
    with monkeypatch.context() as patch:
        patch.setattr(Table, "act", lambda *_: 1 / 0)
        park.press(devices[1])
    park.wait_for(lambda: all(device.scene[0] == "paused" for device in devices))
    assert [type(error) for error in devices[0].crashes] == [ZeroDivisionError]


def test_a_fault_with_a_full_flash_still_restarts_it(park, monkeypatch):
    referee, *players = park.gather(4, plain())
    park.start_game(*players)
    park.wait(10_000)
    first, referee.flash.free_blocks = server_of(referee), 0
    with monkeypatch.context() as patch:
        patch.setattr(Table, "act", lambda *_: 1 / 0)
        park.press(players[0])
    park.wait_for(lambda: park.referees() and server_of(referee) is not first)


@pytest.mark.parametrize("module", ["fishbuzz_device.crashes", "fishbuzz_device.update.slots"])
def test_a_fault_with_a_heap_too_full_to_import_still_restarts_it(park, monkeypatch, module):
    referee, *players = park.gather(4, plain())
    park.start_game(*players)
    park.wait(10_000)
    first, loader = server_of(referee), referee._loader
    load = loader.load

    def load_with_no_room(name):
        if name == module:
            raise ImportError(name)
        return load(name)

    referee.load("fishbuzz_device.loading").unload(module)
    loader.load = load_with_no_room
    with monkeypatch.context() as patch:
        patch.setattr(Table, "act", lambda *_: 1 / 0)
        park.press(players[0])
    park.wait_for(lambda: park.referees() and server_of(referee) is not first)


@pytest.mark.parametrize("board", [plain(), None])
def test_it_restarts_even_with_no_room_to_load_what_restarts_it(park, monkeypatch, board):
    referee, *players = park.gather(4, board)
    park.start_game(*players, *([] if board else [referee]))
    park.wait(10_000)
    first, firmware, role = server_of(referee), referee.firmware, referee.firmware.role
    held = []

    def no_room(*_):
        held.append(role.table)
        raise ImportError("no module named '_33'")

    referee.load("fishbuzz_device.referee.role")._restart_after = no_room
    if not board:
        firmware._recover = no_room
    with monkeypatch.context() as patch:
        patch.setattr(Table, "act", lambda *_: bytes(1 << 62))
        park.press(players[0])
    park.wait_for(lambda: all(device.scene[0] == "paused" for device in players))
    assert server_of(referee) is not first and set(held) == {None}


def test_a_page_that_has_no_room_is_called_too_little_memory(park, monkeypatch):
    referee, *players = park.gather(4, plain())
    park.start_game(*players)
    park.wait(10_000)
    with monkeypatch.context() as patch:
        patch.setattr(Table, "act", lambda *_: __import__("referees_12"))
        park.press(players[0])
    park.wait_for(lambda: all(device.scene[0] == "paused" for device in players))
    assert referee.firmware._roles.reason == "Too little memory"


def test_a_plain_esp32_restarts_for_another_game_and_keeps_its_table(park):
    referee, *players = park.gather(4, plain())
    park.start_game(*players)
    first, other = server_of(referee), list(GAMES)[1]
    first.table.stop()
    first.table.set_game(first.venue.games[other])
    first.venue.touch_table(first.table)
    park.wait_for(lambda: park.referees() and server_of(referee) is not first)
    park.wait_for(lambda: present_at(server_of(referee)) == addresses(players))
    assert server_of(referee).table.game.name == other


def test_a_board_s_games_are_the_laptop_s(park):
    (referee,) = park.gather(1)
    games = server_of(referee).venue.games
    assert list(games) == list(GAMES)
    for name, game in games.items():
        assert (game.id, game.title, game.presets) == (GAMES[name].id, GAMES[name].title, GAMES[name].presets)
        assert list(game.presets) == list(GAMES[name].presets)
        assert [option.default for option in game.options] == [each.default for each in GAMES[name].options]


def test_a_dongle_on_a_power_bank_referees_until_a_hub_speaks_between_games(park):
    dongle = park.add(boards.load("bare-esp32"), "dongle")
    park.wait(20_000)
    assert not park.referees()
    players = [park.add() for _ in range(3)]
    park.wait_for(lambda: all(device.scene[0] == "lobby" for device in players))
    park.start_game(*players)
    dongle.type_in(kit.QUESTION)
    park.wait(5000)
    assert park.referees() == [dongle]
    server_of(dongle).table.stop()
    for _ in range(20):
        dongle.type_in(kit.QUESTION)
        park.wait(200)
    park.wait(20_000)
    assert not park.referees()


@pytest.mark.parametrize("loss", [0, 0.2])
def test_the_referee_s_own_player_hears_no_sooner_and_loses_as_many_frames(loss):
    park = Park()
    own, *others = devices = park.gather(4)
    park.start_game(*devices)
    park.air.weather.loss = loss
    waits = {device: [] for device in devices}
    for turn in range(160):
        device = devices[turn % 4]
        device.set_button(1, True)
        park.wait(4)
        pressed_ms = park.now_ms
        while device.app.link.waiting:
            park.wait(1)
        waits[device].append(park.now_ms - pressed_ms)
        park.wait(30)
        device.set_button(1, False)
        park.wait(100)
    mean = {device: sum(each) / len(each) for device, each in waits.items()}
    assert mean[own] >= 0.6 * sum(mean[other] for other in others) / 3 > 0
