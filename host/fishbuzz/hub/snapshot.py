"""What the dashboard is told."""

from fishbuzz.games import GAMES
from fishbuzz.games.web_files import web_files
from fishbuzz.text import printable
from shared_rules.table import presets
from shared_rules.table.deal import Deal
from shared_rules.table.game import Json
from shared_rules.table.options import SILENT
from shared_rules.table.player import Player
from shared_rules.table.session import Session
from shared_rules.table.table import Phase, Table


def catalogue() -> list[Json]:
    return [
        {
            "name": game.name,
            "title": game.title,
            "goal": game.goal,
            "view_files": [name for name in web_files(game.name) if name in ("view.js", "view.css")],
            "min_players": game.min_players,
            "max_players": game.max_players,
            "presets": [presets.STANDARD, *game.presets],
            "options": [
                {
                    "key": option.key,
                    "label": option.label,
                    "default": option.default,
                    "choices": [list(choice) for choice in option.choices],
                }
                for option in (*game.options, SILENT)
            ],
        }
        for game in GAMES.values()
    ]


def of_table(table: Table, now_ms: int) -> Json:
    deal, youngest = table.deal, table.seats.youngest
    counting = table.phase == Phase.COUNTDOWN and table.timer_ms is not None
    play = deal.referee.public() if deal else None
    lineup = table.live_deal.seated() if table.live_deal else table.lineup()
    return {
        "id": table.number,
        "occasion": table.occasion,
        "game": table.game.name,
        "phase": table.phase.value,
        "timer_ms": max((table.timer_ms or 0) - now_ms, 0) if counting else None,
        "game_ms": deal.clock_ms(now_ms) if deal else None,
        "notice": _notice(table, play),
        "options": table.options | {SILENT.key: table.silent},
        "presets": presets.in_effect(table),
        "resumes_when_ready": table.resumes_when_ready,
        "menu_locked": table.menu_locked,
        "youngest": youngest.id if youngest else None,
        "lineup": [player.colour for player in lineup],
        "roster": _roster(table, deal) if deal else {},
        "game_id": deal.record_id if deal else None,
        "play": play,
        "actions": table.actions(),
        "winners": (deal.referee.winners or []) if deal else [],
        "players": [
            {
                "id": player.id,
                "person": player.person,
                "name": player.name,
                "colour": player.colour,
                "ready": player.ready,
                "present": player.present,
                "playing": bool(deal and player in deal.players.values()),
                "sitting_out": player.sitting_out,
                "lacks_game": player.lacks_game,
                "handicap": player.handicap,
                "wins": player.wins,
                "games": player.games,
            }
            for player in table.seats
        ],
    }


def _roster(table: Table, deal: Deal) -> Json:
    roster = {}
    for colour, player in deal.roster.items():
        left = colour not in deal.players or player.table is not table
        present = player.present and not left
        roster[colour] = {"person": player.person, "name": player.name, "present": present, "left": left}
    return roster


def _notice(table: Table, play: Json | None) -> str | None:
    if table.phase == Phase.PAUSED:
        return table.pause_reason.value
    dealt_in = table.live_deal.players.values() if table.live_deal else ()
    if unable := ", ".join(player.label for player in dealt_in if player.lacks_game):
        return f"{unable} can't play {table.game.title} on the handheld that they have. {_way_out(table)}"
    if table.phase == Phase.PLAYING and table.deal and play:
        waiting = _waiting(table.deal, table.game.waits_for(play))
        return waiting and f"{waiting} {_way_out(table)}"
    return None if table.live_deal else table.obstacle(table.lineup())


def _waiting(deal: Deal, needed: list[str]) -> str | None:
    away = {colour: player.label for colour, player in deal.players.items() if not player.present}
    # No game goes on with one player, unless its referee stands in for those who are away.
    alone = len(deal.players) - len(away) < (1 if hasattr(deal.referee, "set_away") else 2)
    names = [name for colour, name in away.items() if alone or colour in needed]
    if not names:
        return None
    *others, last = names
    who = f"{', '.join(others)} and {last}, who are" if others else f"{last}, who is"
    return f"Waiting for {who} away."


def _way_out(table: Table) -> str:
    if table.menu_locked:
        return "The host can hand over a seat, remove a player, or stop the game."
    return "Any handheld's menu can stop the game, or the host can hand over a seat."


def of_handheld(player: Player, now_ms: int, session: Session | None = None, for_host: bool = True) -> Json:
    handheld = player.handheld
    cause = handheld.crash if for_host else "a crash"
    faults = handheld.problems + ([f"restarted after {cause}"] if handheld.crash else [])
    return {
        "id": player.id,
        "person": player.person,
        "name": player.name,
        "table": player.table.number if player.table else None,
        "colour": player.colour if player.table else None,
        "present": handheld.present,
        "battery": handheld.battery,
        "rssi": handheld.rssi,
        "last_contact_ms": None if handheld.heard_ms is None else now_ms - handheld.heard_ms,
        "release": printable(handheld.release),
        "build": printable(handheld.build),
        "board": printable(handheld.board),
        "outdated": handheld.outdated,
        "unencrypted": session is not None and not session.key,
        "lacks_game": player.lacks_game,
        "faults": [printable(fault) for fault in faults],
        "sensitivity": player.sensitivity,
        "audio_cues": player.audio_cues,
        "handicap": player.handicap,
    }
