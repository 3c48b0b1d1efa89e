"""`make storm`: storms over every game, mode and referee, some of them after interrupted updates.

`make storm ARGS=500` plays 500 and not 20,000, and `ARGS="1 77"` plays one, from seed 77.
"""

import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

from fishbuzz.games import GAMES
from fishbuzz.simulation.plan import Plan
from fishbuzz.simulation.run import play, play_tables

# Games in every twenty, by game and mode. A game of Classic or Elimination is several rounds of Quick Play.
_WEIGHTS = {
    ("happy-salmon", ""): 8,
    ("dead-fish", "quick"): 8,
    ("dead-fish", "classic"): 1,
    ("dead-fish", "elimination"): 1,
    ("quiz", ""): 2,
}
# Moves take ten times as long to simulate as presses.
_SHARE_WITH_MOTION = 0.025
_SHARE_IN_THE_AIR = 0.25  # of Happy Salmon's; the others are by touch
# Of every so many storms, a board referees one: one that plays, a plain handheld, or a dongle.
_WITHOUT_LAPTOP = 5
_REFEREE_BOARDS = ("m5stickc-plus2", "m5stickc-plus", "bare-esp32")
# Of every so many storms with a laptop, one follows a storm of updates.
_AFTER_UPDATES = 31


def follows_updates(seed: int) -> bool:
    return seed % _WITHOUT_LAPTOP != 0 and seed % _AFTER_UPDATES == 0


def plan_for(seed: int) -> Plan:
    rng = random.Random(seed)
    [(game, mode)] = rng.choices(list(_WEIGHTS), list(_WEIGHTS.values()))
    plan = Plan(game, rng.randint(GAMES[game].min_players, GAMES[game].max_players), storm=True)
    if mode:
        plan = replace(plan, options={"mode": mode})
    if game != "quiz" and rng.random() < _SHARE_WITH_MOTION:
        plan = replace(plan, input=rng.choice(("either", "motion")))
    if game == "happy-salmon":
        in_the_air = plan.input != "buttons" and rng.random() < _SHARE_IN_THE_AIR
        plan = replace(plan, mashers=rng.randint(0, 1), options={"touch": False} if in_the_air else {})
    if seed % _WITHOUT_LAPTOP == 0:
        plan = replace(plan, referee_board=rng.choice(_REFEREE_BOARDS))
    return plan


def kinds_of(seed: int) -> list[str]:
    """The headings that its game is counted under."""
    plan = plan_for(seed)
    kinds = [f"{plan.game} {plan.options.get('mode', '')}".strip()]
    kinds.append(f"refereed by {plan.referee_board or 'a laptop'}")
    return kinds + ["with motion"] * (plan.input != "buttons") + ["after updates"] * follows_updates(seed)


def violations_of(seed: int) -> list[str]:
    try:
        if follows_updates(seed):
            return play_tables(plan_for(seed), seed, 1, after_updates=True)[0].violations
        return play(plan_for(seed), seed).violations
    except Exception as error:
        return [f"the hub crashed: {error!r}"]


def main(games: int = 20_000, first_seed: int = 0) -> int:
    played: Counter[str] = Counter()
    failed = 0
    with ProcessPoolExecutor() as pool:
        seeds = range(first_seed, first_seed + games)
        for seed, violations in enumerate(pool.map(violations_of, seeds, chunksize=4), first_seed):
            played.update(kinds_of(seed))
            if violations:
                failed += 1
                alone = f'make storm ARGS="1 {seed}"'
                again = alone if follows_updates(seed) else plan_for(seed).command(seed)
                print(f"{violations[0]}\nReplay it:  {again}", flush=True)
            if (seed + 1) % 500 == 0:
                print(f"{seed + 1} games, {failed} with violations", flush=True)
    print(f"Simulated {games} games {dict(sorted(played.items()))}: {failed} with violations.")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:3])))
