"""Keeps every released name of `fishbuzz` and `shared_rules` importable from its old place, on CPython."""

import importlib
import sys
from collections.abc import Sequence
from functools import partial
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

# Where each old module is now. A package takes its modules with it, but for those that are listed too.
MODULES = {
    "fishbuzz.doctor.patient": "fishbuzz.doctor.examined",
    "fishbuzz.flash.bench": "fishbuzz.repl.workbench",
    "fishbuzz.flash.bosch": "fishbuzz.build.bosch",
    "fishbuzz.flash.box": "fishbuzz.flash.batch",
    "fishbuzz.flash.break_in": "fishbuzz.repl.break_in",
    "fishbuzz.flash.bundle": "fishbuzz.build.bundle",
    "fishbuzz.flash.dialogue": "fishbuzz.dialogue",
    "fishbuzz.flash.disk": "fishbuzz.disk",
    "fishbuzz.flash.kit_file": "fishbuzz.kit_file",
    "fishbuzz.flash.layout": "fishbuzz.build.layout",
    "fishbuzz.flash.lines": "fishbuzz.build.lines",
    "fishbuzz.flash.listing": "fishbuzz.repl.listing",
    "fishbuzz.flash.obstacles": "fishbuzz.repl.obstacles",
    "fishbuzz.flash.remote": "fishbuzz.repl.prompt",
    "fishbuzz.flash.reset": "fishbuzz.repl.reset",
    "fishbuzz.flash.shrink": "fishbuzz.build.shrink",
    "fishbuzz.flash.snippets": "fishbuzz.repl.snippets",
    "fishbuzz.flash.startup": "fishbuzz.repl.startup",
    "fishbuzz.flash.survey": "fishbuzz.repl.survey",
    "fishbuzz.flash.viper": "fishbuzz.build.viper",
    "fishbuzz.hub.alarms": "shared_rules.table.alarms",
    "fishbuzz.hub.deal": "shared_rules.table.deal",
    "fishbuzz.hub.games": "fishbuzz.games",
    "fishbuzz.hub.games.dead_fish": "fishbuzz_games.dead_fish",
    "fishbuzz.hub.games.happy_salmon": "fishbuzz_games.happy_salmon",
    "fishbuzz.hub.link.session": "shared_rules.table.session",
    "fishbuzz.hub.link.switchboard": "shared_rules.table.switchboard",
    "fishbuzz.hub.memory": "fishbuzz.hub.saved_state",
    "fishbuzz.hub.options": "shared_rules.table.options",
    "fishbuzz.hub.player": "shared_rules.table.player",
    "fishbuzz.hub.plug": "shared_rules.table.game",
    "fishbuzz.hub.presets": "shared_rules.table.presets",
    "fishbuzz.hub.reception": "shared_rules.table.reception",
    "fishbuzz.hub.seats": "shared_rules.table.seats",
    "fishbuzz.hub.table": "shared_rules.table.table",
    "fishbuzz.hub.venue": "shared_rules.table.seating_plan",
    "fishbuzz.live.cast": "fishbuzz.live.virtual_players",
    "fishbuzz.live.evening": "fishbuzz.live.running_hub",
    "fishbuzz.live.remote": "fishbuzz.live.browser_handheld",
    "fishbuzz.virtual.board": "fishbuzz.simulation.board",
    "fishbuzz.virtual.bots.dead_fish": "fishbuzz_games.dead_fish.bot",
    "fishbuzz.virtual.bots.happy_salmon": "fishbuzz_games.happy_salmon.bot",
    "fishbuzz.virtual.dead_fish_captions": "fishbuzz_games.dead_fish.captions",
    "fishbuzz.virtual.party": "fishbuzz.simulation.party",
    "fishbuzz.virtual.pictures": "fishbuzz.build.art.pictures",
    "fishbuzz.virtual.recognition": "fishbuzz.motion.recognition",
    "fishbuzz.virtual.simulation": "fishbuzz.simulation",
    "fishbuzz.virtual.simulation.salmon_watch": "fishbuzz_games.happy_salmon.watch",
    "fishbuzz_device.handheld.games.dead_fish": "fishbuzz_games.dead_fish",
    "fishbuzz_games.quiz.clocks": "shared_rules.clocks",
    "fishbuzz_device.handheld.games.happy_salmon": "fishbuzz_games.happy_salmon",
}
# For each of today's modules, where the names that it no longer has are now.
NAMES = {
    "fishbuzz.doctor.examined": {"Patient": "fishbuzz.doctor.examined.ExaminedBoard"},
    "fishbuzz.hub.commands": {"Value": "fishbuzz.hub.request.Value"},
    "fishbuzz.hub.saved_state": {"Memory": "fishbuzz.hub.saved_state.SavedState"},
    "fishbuzz.live.browser_handheld": {"Remote": "fishbuzz.live.browser_handheld.BrowserHandheld"},
    "fishbuzz.live.running_hub": {
        "Evening": "fishbuzz.live.running_hub.RunningHub",
        "open_evening": "fishbuzz.live.running_hub.open_hub",
    },
    "fishbuzz.live.virtual_players": {"Cast": "fishbuzz.live.virtual_players.VirtualPlayers"},
    "fishbuzz.repl.prompt": {"Remote": "fishbuzz.repl.prompt.Prompt"},
    "fishbuzz.simulation.party": {"Party": "fishbuzz.simulation.party.SimulatedParty"},
    "fishbuzz.virtual.bots": {
        "DeadFishBot": "fishbuzz_games.dead_fish.bot.DeadFishBot",
        "SalmonBot": "fishbuzz_games.happy_salmon.bot.SalmonBot",
    },
    "fishbuzz.virtual.room": {"Room": "fishbuzz.virtual.room.VirtualRoom"},
    "fishbuzz_games.dead_fish": {
        "GAME": "fishbuzz_games.dead_fish.game.GAME",
        "DeadFishReferee": "fishbuzz_games.dead_fish.referee.DeadFishReferee",
        "replay": "fishbuzz_games.dead_fish.onlooker.replay",
    },
    "fishbuzz_games.happy_salmon": {
        "GAME": "fishbuzz_games.happy_salmon.game.GAME",
        "OPTIONS": "fishbuzz_games.happy_salmon.options.OPTIONS",
        "PRESETS": "fishbuzz_games.happy_salmon.options.PRESETS",
        "deal": "fishbuzz_games.happy_salmon.referee.deal",
        "replay": "fishbuzz_games.happy_salmon.onlooker.replay",
        "restore": "fishbuzz_games.happy_salmon.referee.restore",
    },
    "fishbuzz_games.happy_salmon.referee": {"Referee": "fishbuzz_games.happy_salmon.referee.SalmonReferee"},
    "shared_rules.dead_fish.game": {"Game": "shared_rules.dead_fish.game.DeadFishGame"},
    "shared_rules.happy_salmon.game": {"Game": "shared_rules.happy_salmon.game.SalmonGame"},
    "shared_rules.happy_salmon.referee": {"Referee": "shared_rules.happy_salmon.referee.ClaimJudge"},
    "shared_rules.table.seating_plan": {"Venue": "fishbuzz.hub.hub.InstalledGamesPlan"},
    "shared_rules.table.views": {
        "names": "shared_rules.table.names.names",
        "names_for_each": "shared_rules.table.names.names_for_each",
        "pack_ascii_names": "shared_rules.table.names.pack_ascii_names",
    },
}


def _new_module(name: str) -> str | None:
    old = max((old for old in MODULES if f"{name}.".startswith(f"{old}.")), key=len, default=None)
    return old and MODULES[old] + name.removeprefix(old)


def _fetch(module: str, name: str) -> Any:
    if name not in NAMES[module]:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    home, _, new_name = NAMES[module][name].rpartition(".")
    return getattr(importlib.import_module(home), new_name)


class _Alias:
    """Makes an old module the very same object as the new one."""

    def __init__(self, new_name: str) -> None:
        self._new_name = new_name

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = importlib.import_module(self._new_name)


class _WithOldNames:
    """Loads a module as usual, and has it look up in the table what it lacks."""

    def __init__(self, loader: Any) -> None:
        self._loader = loader

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = partial(_fetch, module.__name__)
        self._loader.exec_module(module)


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not name.startswith(("fishbuzz", "shared_rules")):
            return None
        if new_name := _new_module(name):
            alias: Any = _Alias(new_name)
            return ModuleSpec(name, alias)
        for finder in sys.meta_path if name in NAMES else ():
            if finder is not self and (spec := finder.find_spec(name, path, target)):
                loader: Any = _WithOldNames(spec.loader)
                spec.loader = loader
                return spec
        return None


def install() -> None:
    sys.meta_path.insert(0, _Finder())
