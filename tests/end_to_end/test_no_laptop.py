"""Four flashed boards under real MicroPython, with no dongle and no hub. Players have pixels and pins.

The boards run in lock step, so all seconds here are virtual.
"""

import functools
import json
import mmap
from itertools import count

from littlefs import LittleFS, LittleFSError, UserContext
from PIL import ImageChops

from tests.support.evening import card_on, drawn
from tools.sample_scenes import SCENES

STICK = "m5stickc-plus2"
# A handheld takes no press for a moment after its screen has changed.
SEEN_S = 0.55
GLANCE_S = 0.1
RESULT_S = 1.5
LONGEST_GAME_S = 200


def differing(one, other):
    """A mask of the pixels."""
    return ImageChops.difference(one, other).convert("L").point(lambda level: 255 * bool(level), "1")


@functools.cache
def signature(game, name):
    """A picture of this scene, and a mask of the pixels that all its samples share and no other scene has."""
    samples = [(scene[0], drawn(STICK, scene, "red", game)) for scene in SCENES[game]]
    first = next(picture for scene, picture in samples if scene == name)
    mask = ImageChops.invert(differing(first, first))
    for scene, picture in samples:
        differs = differing(first, picture)
        mask = ImageChops.logical_and(mask, ImageChops.invert(differs) if scene == name else differs)
    assert mask.getbbox(), f"nothing tells {name} from the other scenes"
    return first, mask


def shows(board, game, name):
    picture, mask = signature(game, name)
    wrong = ImageChops.logical_and(mask, differing(picture, board.screen()))
    return wrong.histogram()[0] - mask.histogram()[0] > 0.7 * (mask.width * mask.height - mask.histogram()[0])


def stored(referee):
    """What the referee has in its flash, which is at most a moment behind a deal or a result."""
    with open(referee.folder / "flash.img", "rb") as file:
        image = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)
    filesystem = LittleFS(
        UserContext(buffer=image), block_size=4096, block_count=len(image) // 4096, mount=False
    )
    try:
        filesystem.mount()
        with filesystem.open("/fishbuzz/table", "rb") as file:
            saved = json.loads(file.read().splitlines()[1])
    except (OSError, LittleFSError, IndexError, ValueError):
        return {"players": [], "table": {"game": "", "choices": {}}}
    return saved


def scores(referee, field):
    saved = stored(referee)
    return [row[1 + saved["fields"].index(field)] for row in saved["players"]]


def press(board, keys):
    """Each until the screen answers it."""
    bench = board.bench
    for key in keys:
        before = board.screen()
        for _ in range(5):
            board.control(f"press {key}")
            if bench.happens(lambda before=before: board.screen() != before, within_s=1.5):
                break
        bench.sleep(0.25)


def choose(board, keys):
    bench = board.bench
    bench.sleep(RESULT_S)
    board.control("press B 2100")
    bench.sleep(SEEN_S)
    press(board, keys)


def get_ready(referee, boards):
    bench = referee.bench
    bench.sleep(SEEN_S)
    bench.together("press A", *boards)
    bench.wait_for(lambda: "deal" in stored(referee), "the deal")


def turns_until_over(referee, games):
    deadline_s = referee.bench.now_s + LONGEST_GAME_S
    for turn in count():
        if max(scores(referee, "games"), default=0) == games:
            return
        assert referee.bench.now_s < deadline_s, "the game never ended"
        yield turn
        referee.bench.sleep(GLANCE_S)


def play_happy_salmon_through_a_reboot(referee, others):
    bench = referee.bench
    boards, matches = [referee, *others], 0
    get_ready(referee, boards)
    for turn in turns_until_over(referee, 1):
        mine = card_on(referee)
        partner = next((other for other in others if mine and card_on(other) == mine), None)
        if partner:
            bench.together("press A", referee, partner)
            matches += 1
            bench.sleep(0.2)
        elif mine:
            others[turn % len(others)].control("press B")
        if partner and matches == 2:
            referee.control("reset")
            bench.wait_for(lambda: not any(map(card_on, boards)), "the others to miss the table")
            bench.wait_for(lambda: all(shows(board, "", "paused") for board in boards), "the paused game")
            bench.sleep(SEEN_S)
            bench.together("press A", *boards)
            bench.wait_for(lambda: all(map(card_on, boards)), "the game to go on")
    assert matches > 2 and stored(referee)["table"]["deals"] == 1


def play_dead_fish_through_a_flat_battery(referee, others):
    boards, moves = [referee, *others], 0
    # The next game; and then the preset in which the call is made aloud.
    choose(others[0], "ABA")
    choose(others[0], "BBABABBA")
    get_ready(referee, boards)
    assert stored(referee)["table"]["choices"]["dead-fish"]["call"] == "table"
    for _ in turns_until_over(referee, 2):
        for board in boards:
            if shows(board, "dead_fish", "your_turn"):
                board.control("press A")
                moves += 1
        if moves >= 8 and len(boards) == 4:
            boards.pop().control("off")
    assert len(boards) == 3
    others[-1].control("on")


def play_the_quiz(referee, others):
    bench = referee.bench
    boards = [referee, *others]
    choose(others[1], "ABA")
    get_ready(referee, boards)
    host = bench.wait_for(lambda: [board for board in boards if shows(board, "quiz", "host")], "a host")[0]
    player = others[0] if host is referee else referee
    wins = scores(referee, "wins")
    # Open, buzz, right; end, and yes.
    for board, keys in ((host, "A"), (player, "A"), (host, "A"), (host, "BBA"), (host, "BA")):
        bench.sleep(SEEN_S)
        press(board, keys)
    bench.wait_for(lambda: scores(referee, "games") == [3] * 4, "the quiz to end")
    assert sum(scores(referee, "wins")) == sum(wins) + 1


def test_four_boards_choose_and_play_every_game_by_themselves(stepped_evening):
    bench = stepped_evening.bench
    referee, *others = stepped_evening.plug_in(STICK, STICK, STICK, "m5stickc-plus")
    bench.wait_for(lambda: referee.screen() == drawn(STICK, ("play_here", True)), "the offer")
    referee.control("press A")
    bench.wait_for(lambda: len(stored(referee)["players"]) == 4, "everyone to sit down")
    play_happy_salmon_through_a_reboot(referee, others)
    play_dead_fish_through_a_flat_battery(referee, others)
    play_the_quiz(referee, others)


def test_an_s3_without_psram_referees_and_plays_and_keeps_its_radio(stepped_evening):
    bench = stepped_evening.bench
    referee, *others = boards = stepped_evening.plug_in("atoms3", STICK, STICK)
    bench.wait_for(lambda: referee.screen() == drawn("atoms3", ("play_here", True)), "the offer")
    referee.control("press A")
    bench.wait_for(lambda: len(stored(referee)["players"]) == 3, "everyone to sit down")
    get_ready(referee, boards)
    bench.wait_for(lambda: all(map(card_on, boards)), "the cards")
    for board, a_pass in ((referee, "press A 500"), (others[0], "press B")):
        before, passes = card_on(board), 0
        while card_on(board) in (before, None):
            board.control(a_pass)
            bench.sleep(GLANCE_S)
            passes += 1
            assert passes < 40
    bench.wait_for(lambda: stored(referee)["deal"]["clock_ms"] > 3000, "the passes to be saved")
