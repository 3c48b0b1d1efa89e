"""`fishbuzz flash` on boards that have MicroPython."""

import json
import os
import shlex
import subprocess
import sys
import time
from pathlib import Path

from fishbuzz import kit_file, paths, ports
from fishbuzz.flash import identify, plan
from fishbuzz.repl import prompt
from fishbuzz.repl.prompt import Prompt
from shared_rules import flash_blocks
from tests.support.flashing import Terminal, first_words, on_board, run, write


def settings(board):
    return json.loads(on_board(board, "print(open('/fishbuzz/settings.json').read())"))


def test_a_bare_flash_makes_one_dongle_of_a_box_and_leaves_an_unpicked_board_alone(desk):
    boards = [desk.plug_in(kind) for kind in ("m5stickc-plus2", "atoms3", "diy-devkit")]
    stick, atom, bystander = boards
    for board in boards:
        on_board(board, "")  # they start together, and each is listed once it answers
    numbers = {port.path: number for number, port in enumerate(ports.plugged_in(), 1)}
    data = desk.data
    (data / "kit.json").unlink()
    with ports.open_port(bystander.port), Terminal("flash", "--data-dir", data) as terminal:
        terminal.answer("Which of them?", "7")
        terminal.wait_for("Type a number from 1 to 3.")
        terminal.answer("Which of them?", f"{numbers[stick.port]}, {numbers[atom.port]}")
        terminal.answer("Which becomes the dongle?")
        terminal.answer("Go ahead? [Y/n]")
        assert terminal.finish() == 0, terminal.text
    assert terminal.text.count("verified") == 2
    key = kit_file.load(data).key.hex()
    assert [(found["role"], found["board"], found["key"]) for found in map(settings, (stick, atom))] == [
        ("handheld", "m5stickc-plus2", key),
        ("dongle", "atoms3", key),
    ]
    assert key not in terminal.text


def test_without_named_ports_nothing_is_touched_unless_a_person_says_so(desk):
    assert "No board is plugged in" in desk.flash(expect=1)
    board = desk.plug_in()
    with ports.open_port(board.port):  # to open it too would fail in other words
        for flags in ([], ["--yes"]):
            assert f"none was touched.\nName them:  fishbuzz flash {board.port}" in desk.flash(
                *flags, expect=2
            )


def test_an_update_copies_what_changed_removes_what_is_stale_and_keeps_the_owner_s_files(desk):
    board = desk.plug_in_flashed()
    owners = {"/notes.txt": "mine", "/lib/mine.py": "mine", "/fishbuzz/todo.txt": "mine"}
    replaced = {"/main.py": "print('Zoë')", "/fishbuzz/shared_rules/version.py": "RELEASE = 0"}
    stale = {"/fishbuzz/old_game/rules.mpy": "M"}
    on_board(board, write(owners | replaced | stale))

    output = desk.flash(board.port)

    assert "verified (1 copied, 2 removed)" in output
    (backup,) = (desk.data / "backups").iterdir()
    assert str(backup) in output
    saved = {f"/{path.relative_to(backup)}": path.read_text("utf-8") for path in backup.rglob("*.py")}
    assert saved == replaced
    look = f"print([open(path).read() for path in {list(owners)}], 'old_game' in os.listdir('/fishbuzz'))"
    assert on_board(board, look) == "['mine', 'mine', 'mine'] False"
    assert "verified (up to date)" in desk.flash(board.port)


def test_boot_py_alone_holds_a_stick_s_power(desk):
    board = desk.plug_in_flashed()
    hold_pin = "import machine; print(machine.Pin(4).value())"
    on_board(board, "os.remove('/main.py')")
    board.control("reset")
    assert on_board(board, f"os.remove('/boot.py'); {hold_pin}") == "1"
    board.control("reset")
    assert on_board(board, hold_pin) == "0"


def test_a_second_laptop_adds_a_handheld_by_reading_the_dongle(desk, tmp_path):
    dongle, stray = desk.plug_in_flashed(), desk.plug_in_flashed()
    left_handed = tmp_path / "m5stickc-plus2.toml"
    left_handed.write_text(
        (paths.BOARDS / left_handed.name).read_text().replace("rotation = 90", "rotation = 270")
    )
    desk.flash(dongle.port, "--role", "dongle")
    kit_key = kit_file.load(desk.data).key

    desk.data = tmp_path / "second laptop"
    own_key = kit_file.create(desk.data).key
    assert "add --yes" in desk.flash(stray.port, expect=2)
    assert "will leave the kit" in desk.flash(stray.port, "--yes", "--board", left_handed)
    assert kit_key.hex() in next(desk.data.glob("backups/*/fishbuzz/settings.json")).read_text()
    left_handed.unlink()

    desk.flash(stray.port, "--kit-from", dongle.port, "--yes")
    assert kit_file.load(desk.data) == kit_file.Kit(kit_key, has_dongle=True, former_keys=(own_key,))
    joined = settings(stray)
    assert (joined["key"], joined["parts"]["display"]["rotation"]) == (kit_key.hex(), 270)


def test_a_board_that_reboots_when_its_port_opens_is_flashed_while_others_fail(desk, tmp_path):
    board, held = desk.plug_in_flashed("m5stickc-plus2", "--reset-on-open"), desk.plug_in()
    desk.firmware["/main.py"] += b"# a new version\n"
    with ports.open_port(held.port):
        output = desk.flash(board.port, held.port, tmp_path / "COM9", expect=1)
    assert (output.count("verified (1 copied)"), output.count("FAILED")) == (1, 2)
    assert "If `fishbuzz hub` is running, stop it" in output
    assert f"There is no port {tmp_path / 'COM9'}" in output


def test_a_script_s_flash_finishes_though_nobody_reads_its_output(desk):
    board = desk.plug_in_flashed()
    reader, writer = os.pipe()
    os.close(reader)
    without_input = ["sh", "-c", 'exec "$@" <&-', "sh", sys.executable, "-m", "fishbuzz"]
    flash = ["flash", board.port, "--role", "dongle", "--data-dir", desk.data]
    done = subprocess.run([*without_input, *flash], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")
    assert settings(board)["role"] == "dongle"


def test_a_flash_does_not_forget_the_dongle_that_another_made_meanwhile(desk, monkeypatch):
    with_dongle = kit_file.Kit(kit_file.load(desk.data).key, has_dongle=True)
    monkeypatch.setattr(plan, "choose_dongle", lambda *_: kit_file.save(desk.data, with_dongle))
    desk.flash(desk.plug_in_flashed().port)
    assert kit_file.load(desk.data) == with_dongle


def test_a_virtual_board_that_is_off_is_not_taken_for_a_blank_one(desk, monkeypatch):
    board = desk.plug_in()
    board.control("off")
    monkeypatch.setattr(prompt, "BOOT_PATIENCE_S", 0.1)
    assert "is switched off.\nType `on`" in desk.flash(board.port, expect=1)


def test_a_board_file_from_a_pipe_travels_whole():
    content = (paths.BOARDS / "atoms3.toml").read_bytes()
    reader, writer = os.pipe()
    os.write(writer, content)
    os.close(writer)
    assert identify.named(f"/dev/fd/{reader}").own_file == content
    os.close(reader)


def test_the_old_program_s_watchdog_does_not_bite_during_a_long_copy(desk, monkeypatch):
    board = desk.plug_in_flashed()
    fed = "import machine, time\ndog = machine.WDT(timeout=1500)\nprint('fed')\n"
    fed += "while True: dog.feed(); time.sleep_ms(20)"
    on_board(board, write({"/boot.py": fed}))
    assert first_words(board, "fed")
    quick_write = Prompt.write

    def slow_write(*arguments):
        time.sleep(1.7)  # longer than the watchdog would wait
        quick_write(*arguments)

    monkeypatch.setattr(Prompt, "write", slow_write)
    assert "verified (1 copied)" in desk.flash(board.port)
    assert first_words(board, "fishbuzz handheld", "fed") == "fishbuzz handheld"


def test_a_full_board_says_so_and_keeps_its_old_version(desk, monkeypatch):
    board = desk.plug_in_flashed()
    fill = """
for number, kilobytes in enumerate((24, 1024, 512, 256, 128, 64, 32, 16, 8, 4, 4, 2, 2, 2)):
    try:
        with open('/song%d' % number, 'wb') as file:
            for _ in range(kilobytes // 2):
                file.write(bytes(2048))
    except OSError:
        pass
"""
    desk.firmware["/fishbuzz/big.mpy"] = b"M" * 60_000
    # First with no room even for a folder, then with room for part of the file.
    for preparation in (fill, "os.remove('/song0')"):
        on_board(board, preparation)
        assert "kB more, so nothing was copied" in desk.flash(board.port, expect=1)
    assert "staging" not in on_board(board, "print(os.listdir('/fishbuzz'))")
    # Should the count of blocks ever be too low, what has been copied is removed again.
    monkeypatch.setattr(flash_blocks, "free", lambda *_: 512)
    assert "storage is full" in desk.flash(board.port, expect=1)
    assert on_board(board, "print(os.listdir('/fishbuzz/staging'))") == "[]"
    assert first_words(board, "fishbuzz handheld", "flash me again") == "fishbuzz handheld"


def test_the_manual_s_mpremote_commands_make_a_handheld(desk, tmp_path):
    board = desk.plug_in()
    manual = (Path(__file__).parents[3] / "docs" / "flashing.md").read_text("utf-8")
    (command,) = [line for line in manual.splitlines() if line.startswith("mpremote connect PORT cp -r")]
    assert command in desk.flash("--export", tmp_path / "files", "--board", "m5stickc-plus2")
    arguments = shlex.split(command.replace("PORT", board.port))
    subprocess.run(
        [sys.executable, "-m", *arguments], cwd=tmp_path / "files", check=True, capture_output=True
    )
    assert first_words(board, "fishbuzz handheld")
    assert "not empty" in desk.flash("--export", tmp_path / "files", "--board", "atoms3", expect=2)


def test_wrong_flags_are_refused_before_any_port_is_opened(tmp_path):
    for flags, words in [
        (["--board", "atoms"], "Did you mean atoms3?"),
        (["--role", "boss"], "'boss' is not one of"),
        (["--role", "dongle", tmp_path / "b"], "A kit has one dongle"),
        (["--export", tmp_path / "files"], "--export needs --board"),
    ]:
        result = run("flash", "--data-dir", tmp_path, tmp_path / "a", *flags)
        assert (result.exit_code, words in result.output) == (2, True), result.output
    assert not (tmp_path / "kit.json").exists()
