"""Flashed boards under real MicroPython, a hub on the dongle's serial line, and players who press pins.

All but the last test run in lock step, in virtual time.
"""

import re
from itertools import combinations, cycle

from fishbuzz import boards
from fishbuzz_device.handheld.activity import UNSEEN_MS
from fishbuzz_device.handheld.cues.common import GLOWS
from tests.support.bench import HANDHELDS
from tests.support.evening import card_on, drawn, wait_for_scene
from tests.support.virtual_boards import wait_for

STICK = "m5stickc-plus2"
SALMON = "happy_salmon"
# A result takes no press at first.
RESULT_S = 1.5
NO_DELAYS = {"miss_ms": 0, "switch_ms": 0}


def start(evening, players):
    for board in players.values():
        board.control("press A")
    evening.wait_for_phase("playing")


def pass_card(board):
    board.control("press A 550" if board.name == "atoms3" else "press B")


def try_to_match(evening, players, pairs, passer):
    """One of these pairs presses together if their screens agree; otherwise somebody passes."""
    cards = {colour: card_on(board) for colour, board in players.items()}
    pair = next((pair for pair in pairs if cards[pair[0]] and cards[pair[0]] == cards[pair[1]]), None)
    if pair is None:
        if all(cards.values()):
            pass_card(players[passer])
        evening.bench.sleep(0.1)
        return None
    before = evening.play["match_count"]
    evening.bench.together("press A", *(players[colour] for colour in pair))
    if not evening.bench.happens(lambda: evening.play["match_count"] > before, within_s=2):
        return None
    assert set(evening.play["matches"][-1]["players"]) == set(pair)
    return pair


def company(evening):
    return tuple((seat["colour"], "", seat["wins"]) for seat in evening.table["players"])


def play_happy_salmon(evening, players):
    evening.set_options(**NO_DELAYS, show_cards=True)
    for colour, board in players.items():
        wait_for_scene(
            board, ("lobby", "", 0, False, 0, 3, 3, True, 8, "Happy Salmon", company(evening)), colour, SALMON
        )
    start(evening, players)
    for colour, board in players.items():
        wait_for_scene(board, ("card", evening.play["showing"][colour], 12, "first", "", ""), colour, SALMON)
        assert board.look()["tones"] or "beeper" not in boards.load(board.name).parts

    passers = cycle(players)
    while evening.table["phase"] == "playing":
        try_to_match(evening, players, list(combinations(players, 2)), next(passers))

    winners = tuple(evening.table["winners"])
    cards_left = evening.play["cards_left"]
    assert all(cards_left[colour] == min(cards_left.values()) for colour in winners)
    assert sum(cards_left.values()) == 36 - 2 * evening.play["match_count"]
    for colour, board in players.items():
        wait_for_scene(board, ("result", colour in winners, winners, False, (), company(evening)), colour)


def play_dead_fish(evening, players):
    colour, board = next(iter(players.items()))
    evening.bench.sleep(RESULT_S)
    board.control("press B 2300")
    for row, key in (
        (("/games", "Game", "Happy Salmon", 0, 5, False), "A"),
        (("happy_salmon/icon", "Happy Salmon", "", 0, 4, True), "B"),
        (("dead_fish/icon", "Dead Fish", "", 1, 4, False), "A"),
    ):
        wait_for_scene(board, ("table_menu", *row), colour)
        evening.bench.sleep(UNSEEN_MS / 1000)
        board.control(f"press {key}")
    evening.bench.wait_for(lambda: evening.table["game"] == "dead-fish", "the game")
    evening.set_options(mode="quick", fish=10, hints=True, call_ms=10_000)
    for colour, board in players.items():
        lobby = ("lobby", "", 0, False, 0, 3, 2, True, 6, "Dead Fish", company(evening))
        wait_for_scene(board, lobby, colour, "dead_fish")
    evening.bench.sleep(UNSEEN_MS / 1000)
    start(evening, players)

    while evening.table["phase"] == "playing":
        before = evening.play
        if before["calls_due"]:
            players[before["calls_due"][0]].control("press B 700")
        elif before["turn"]:
            players[before["turn"]].control("press A")
        evening.bench.happens(lambda before=before: evening.play != before, within_s=0.5)

    winners = tuple(evening.table["winners"])
    cards_left = evening.play["cards_left"]
    assert evening.play["stuck"] or [cards_left[colour] for colour in winners] == [0]
    for colour, board in players.items():
        wait_for_scene(board, ("result", colour in winners, winners, False, (), company(evening)), colour)


def test_mixed_boards_flashed_over_stubborn_programs_play_both_games_to_a_winner(stepped_evening):
    evening = stepped_evening
    players = evening.gather("m5stickc-plus", "m5sticks3", "diy-devkit")
    play_happy_salmon(evening, players)
    play_dead_fish(evening, players)


def test_five_kinds_of_board_play_at_one_table_and_one_reboots_into_its_seat(stepped_evening):
    evening = stepped_evening
    players = evening.gather(*HANDHELDS)
    evening.set_options(**NO_DELAYS, show_cards=True)
    for colour, board in players.items():
        if lights := boards.load(board.name).parts.get("lights"):
            red, green, blue = (
                level * lights["brightness_percent"] // 100 for level in GLOWS[colour].to_bytes(3)
            )
            wire = (bytes((green, red, blue)) * lights["count"]).hex()
            evening.bench.wait_for(
                lambda board=board, wire=wire: board.look()["lights_wire"] == wire, f"{colour} lights"
            )
    start(evening, players)

    unmatched, passers = set(players), cycle(players)
    while unmatched:
        pairs = [pair for pair in combinations(players, 2) if unmatched & set(pair)]
        unmatched -= set(try_to_match(evening, players, pairs, next(passers)) or ())

    colour, board = next((colour, board) for colour, board in players.items() if board.name == "diy-devkit")
    board.control("off")
    assert card_on(board) is None
    board.control("on")
    play = evening.play
    assert play["cards_left"][colour] < 12
    wait_for_scene(
        board, ("card", play["showing"][colour], play["cards_left"][colour], "", "", ""), colour, SALMON
    )
    assert [handheld["faults"] for handheld in evening.state["handhelds"]] == [[]] * 5

    # The file that lights its strip holds Adafruit's library.
    program = (
        "import sys; print([row for row in open('/fishbuzz/lines.txt') if row.split()[0] in sys.modules])"
    )
    assert re.search(r"_lights \d+ adafruit_pixelbuf.*_lights \d+ neopixel\b", board.execute(program))


def test_one_impact_matches_two_boards_while_one_is_still_drawing_its_card(stepped_evening):
    evening, bench = stepped_evening, stepped_evening.bench
    dongle, quick, slow, third = evening.plug_in("dongle", STICK, STICK, STICK)
    bench.sleep(1)
    # At this speed a card takes two seconds to draw, so the impact can't miss the drawing.
    slow.execute(
        "import ujson as json\n"  # the board's owner has a json.py
        "with open('/fishbuzz/settings.json') as file: settings = json.load(file)\n"
        "settings['parts']['display']['spi_hz'] = 260_000\n"
        "with open('/fishbuzz/settings.json', 'w') as file: json.dump(settings, file)",
    )
    slow.control("reset")
    evening.start_hub(dongle)
    quick_colour, slow_colour, _ = [evening.colour_of(board) for board in (quick, slow, third)]
    evening.set_options(input="motion", show_cards=True, **NO_DELAYS)
    evening.host("start")
    evening.wait_for_phase("playing")

    def pass_until(board, colour, wanted):
        while ((card := evening.play["showing"][colour]) == "high_five") != wanted:
            board.control("press B")
            bench.happens(lambda card=card: evening.play["showing"][colour] != card, within_s=0.4)

    pass_until(quick, quick_colour, True)
    pass_until(slow, slow_colour, False)
    pass_until(slow, slow_colour, True)
    bench.sleep(0.3)
    bench.together("move impact", quick, slow)
    assert slow.screen() != drawn(STICK, ("card", "high_five", 12, "", "", ""), slow_colour, SALMON)

    # A board that is deaf, or that stamps the impact late, while it draws would miss.
    [match] = bench.wait_for(lambda: evening.play["matches"], "the match", patience_s=3)
    assert (match["action"], set(match["players"])) == ("high_five", {quick_colour, slow_colour})


def test_the_real_hub_deals_to_boards_in_processes_of_their_own_and_hears_a_pass(evening):
    players = evening.gather(STICK, STICK, STICK)
    evening.set_options(show_cards=True)
    evening.host("start")
    evening.wait_for_phase("playing")
    for colour, board in players.items():
        wait_for(
            lambda colour=colour, board=board: card_on(board) == evening.play["showing"][colour], "a card"
        )

    first = card_on(board)
    wait_for(lambda: pass_card(board) or evening.play["showing"][colour] != first, "another card")
    wait_for(lambda: card_on(board) == evening.play["showing"][colour], "that card on the screen")
