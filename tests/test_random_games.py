"""Random games over every game, setting and revision: a million of them in a soak."""

import itertools
import statistics

import pytest

import guildhall
from guildhall.registry import game_type
from guildhall.testing import variants
from tests.support import GAMES

GAMES_EACH = 1_000_000 // len(GAMES)


def ending_games(kind):
    for revision, settings in itertools.product(range(kind.latest_revision, 0, -1), variants(kind)):
        try:
            game = guildhall.load(kind, revision=revision, **settings)
        except guildhall.GuildhallError:
            assert revision < kind.latest_revision
            continue
        if game.max_length:
            yield game


def rota(games):
    """A game of thousands of days gets a smaller share, or those would take all of the time."""
    usual = statistics.median(game.max_length for game in games)
    return games + 19 * [game for game in games if game.max_length < 50 * usual]


@pytest.mark.soak
@pytest.mark.parametrize("game_id", GAMES)
def test_every_game_ends_with_a_result_and_all_of_its_pieces(game_id):
    games = list(ending_games(game_type(game_id)))
    assert {game.revision for game in games} == set(range(1, games[0].latest_revision + 1))
    starts = [(game, game.new_state().pieces()) for game in rota(games)]
    for seed, (game, pieces) in zip(range(GAMES_EACH), itertools.cycle(starts)):
        state = game.new_state()
        try:
            guildhall.playout(state, guildhall.Rng(seed))
            returns = state.returns()
            assert state.pieces() == pieces
            assert len(returns) == game.players
            assert set(returns) <= {-1, 0, 1}
        except Exception as error:
            error.add_note(f"In {game!r} with seed {seed}.")
            raise
