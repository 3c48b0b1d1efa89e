"""The games that this handheld has, and loading one at a time.

They are listed in a text file that is built with the firmware and stays in flash. Each line is a game's
entry from `game_ids.pack_game` in hex, a space, and its folder in `fishbuzz_games`.
"""

import gc
import sys

from fishbuzz_device.loading import seldom, unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection

    from fishbuzz_device.handheld.activity import Activity

LIST_PATH = "/fishbuzz/games.txt"
PACKAGE = "fishbuzz_games."


@seldom
def installed(without: "Collection[str]") -> dict[str, bytes]:
    """Each game's entry, whose first byte is its number, by folder."""
    games = {}
    with open(LIST_PATH) as file:
        for line in file:
            entry, folder = line.split()
            if folder not in without:
                games[folder] = bytes.fromhex(entry)
    return games


def folder_of(number: int, without: "Collection[str]") -> str:
    """Empty if this handheld has no game of this number."""
    for folder, entry in installed(without).items():
        if entry[0] == number:
            return folder
    return ""


def load(name: str) -> "type[Activity]":
    """The `Play` in the folder of this name. The last game leaves the heap first."""
    for module in list(sys.modules):
        if module.startswith(PACKAGE):
            unload(module)
    gc.collect()
    play: type[Activity] = __import__(PACKAGE + name + ".play", None, None, ("Play",)).Play
    return play
