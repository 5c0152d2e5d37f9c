import pytest

import guildhall
from tests.toy import Bluff

SHOWN = {
    "gamma-guild": lambda view: [view["completed"]],
    "gloom": lambda view: [player["score"] for player in view["players"]],
    "neuroshima": lambda view: [army["hq_points"] for army in view["armies"]],
    "hexcrawl": lambda view: [sum(min(view["deeds"][d], n) for d, n in view["goal"].items())],
}


def played(game):
    state, rng = game.new_state(), guildhall.Rng(3)
    while not state.is_over():
        chance = state.actor() == guildhall.CHANCE
        state.apply(state.sample_chance(rng) if chance else state.policy(rng))
    return state


@pytest.mark.parametrize("game_id", SHOWN)
def test_scores_are_the_points_that_the_table_shows(game_id):
    game = guildhall.load(game_id, revision=1)
    state = played(game)

    assert guildhall.scores(game.new_state()) == [0] * game.players
    assert guildhall.scores(state) == SHOWN[game_id](state.view(None))
    assert any(guildhall.scores(state))


def test_a_game_that_keeps_no_points_scores_its_result():
    state = played(guildhall.load(Bluff))

    assert sorted(guildhall.scores(state)) == [-1, 1]
