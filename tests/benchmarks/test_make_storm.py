from benchmarks import storms
from fishbuzz.games import GAMES


def test_the_storms_cover_every_game_at_every_size_under_both_referees():
    plans = [storms.plan_for(seed) for seed in range(2000)]
    assert {(plan.game, plan.players, bool(plan.referee_board)) for plan in plans} == {
        (name, players, by_a_board)
        for name, game in GAMES.items()
        for players in range(game.min_players, game.max_players + 1)
        for by_a_board in (False, True)
    }
    assert {plans[seed].game for seed in range(2000) if storms.follows_updates(seed)} == GAMES.keys()


def test_a_masher_may_not_have_heard_that_a_board_s_game_is_over():
    assert storms.violations_of(1475) == []
