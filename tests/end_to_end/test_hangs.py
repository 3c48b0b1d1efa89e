"""The watchdog, under real MicroPython."""

from mpremote.transport_serial import SerialTransport

from fishbuzz import paths
from fishbuzz.build import layout, manifest
from tests.support.evening import wait_for_scene
from tests.support.flashing import built_firmware
from tests.support.virtual_boards import PATIENCE_S, wait_for

# It hangs once.
STUCK = "import os, time; os.remove(__file__)\nwhile True:\n    time.sleep_ms(20)\n"
# Once, too. No crash can free what it takes.
GREEDY = (
    "import os, sys; os.remove(__file__); sys.argv.append(0)\nwhile True:\n    sys.argv[0] = [sys.argv[0]]\n"
)
SPIN = """
import machine, micropython, os
def look(timer):
    timer.deinit()
    terminal = micropython.RingIO(1)
    terminal.write(b"\\x03")
    os.dupterm(terminal)
    micropython.schedule(os.dupterm_notify, None)
    raise ValueError("lost")
try:
    machine.Timer(0, period=50, callback=look)
    while True: pass
except KeyboardInterrupt:
    print("interrupted")
"""


def test_a_game_that_hangs_is_restarted_and_the_page_shows_where(evening, tmp_path, tmp_path_factory):
    dongle, board = evening.plug_in("dongle", "m5stickc-plus2")
    (tmp_path / "play.py").write_text(STUCK)
    stuck = f"{layout.GAMES}/happy_salmon/play.py"  # a source file hides the compiled one
    board.mpremote("cp", tmp_path / "play.py", f":{stuck}", "+", "reset")
    evening.start_hub(dongle)

    [crash] = wait_for(lambda: board.control("idle 0.5") and evening.state["crashes"], "word of the hang")
    assert (crash["cause"], crash["times"], crash["board"]) == ("It hung", 1, board.look()["mac"])
    firmware = built_firmware(tmp_path_factory.getbasetemp())
    assert crash["recent"] and crash["build"] == manifest.digest(firmware)[:8]
    assert crash["trail"][0] == f"{stuck}, line 3"
    file, _, line = crash["trail"][2].partition(", line ")
    assert "games.load(name)" in (paths.FIRMWARE.parent / file).read_text().splitlines()[int(line) - 1]

    wait_for(lambda: evening.table["players"][0]["present"], "it to be back in its seat")
    evening.hub.stop()
    evening.start_hub(dongle)
    assert evening.state["crashes"] == [crash]


def test_a_callback_can_break_into_a_bare_loop_but_its_own_exception_is_lost(evening):
    remote = SerialTransport(evening.bench.plug_in("bare-esp32").port, timeout=PATIENCE_S)
    remote.enter_raw_repl()
    assert remote.exec(SPIN).split()[-3:] == [b"ValueError:", b"lost", b"interrupted"]
    remote.close()


def test_once_it_has_been_broken_into_a_board_is_left_alone(evening):
    [board] = evening.plug_in("m5stickc-plus2")
    wait_for_scene(board, ("searching",))
    remote = SerialTransport(board.port, timeout=PATIENCE_S)
    remote.enter_raw_repl(soft_reset=False)
    for _ in range(30):
        board.control("idle 1")
        remote.exec("import time; time.sleep_ms(30); time.sleep_ms(30)")
    assert remote.eval("[name for name in __import__('os').listdir() if 'crash' in name]") == []
    remote.close()


def test_a_game_that_fills_the_heap_for_good_ends_in_a_restart(evening, tmp_path):
    dongle, board = evening.plug_in("dongle", "m5stickc-plus")
    (tmp_path / "play.py").write_text(GREEDY)
    board.mpremote("cp", tmp_path / "play.py", f":{layout.GAMES}/happy_salmon/play.py", "+", "reset")
    evening.start_hub(dongle)
    evening.colour_of(board)
    wait_for(lambda: board.control("press A") and evening.table["players"][0]["ready"], "it to play again")
    assert "play.py" not in board.mpremote("ls", f":{layout.GAMES}/happy_salmon")
