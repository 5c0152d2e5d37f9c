"""What compiled code writes is what `Game.observe` makes of the seat's view, and nothing more."""

import pytest

import guildhall
from guildhall.core.observer import Observation
from guildhall.registry import game_types
from guildhall.testing import variants
from tests.support import SOAK
from tests.toy import Bluff

GAMES_EACH = 20 if SOAK else 1
LONGEST = 500
LOOKS = 200 if SOAK else 25  # In one game.


def written(state, seat):
    out = Observation()
    state.write_observation(seat, out)
    assert len({*out.places[: out.count]}) == out.count, "A number was set twice."
    return out.dense()


def positions(game, seed):
    """From the first to the last. The policy reaches what random moves never would."""
    state, rng, passed = game.new_state(), guildhall.Rng(seed), []
    while not state.is_over() and len(passed) < LONGEST * (4 if SOAK else 1):
        passed.append(state.clone())
        if state.actor() == guildhall.CHANCE:
            state.apply(state.sample_chance(rng))
        else:
            state.apply(state.policy(rng) if rng.below(4) else rng.choice(state.legal_actions()))
    return [passed[0], *(each for each in passed if rng.below(len(passed)) < LOOKS), state]


def games(kind, revision):
    for settings in variants(kind):
        try:
            yield guildhall.load(kind, revision=revision, **settings)
        except guildhall.GuildhallError:  # A later revision brought the setting.
            assert revision < kind.latest_revision


@pytest.mark.parametrize(
    ("kind", "revision"),
    [(kind, n + 1) for kind in game_types() for n in range(kind.latest_revision)],
)
def test_an_observation_is_a_function_of_the_view(kind, revision):
    rng = guildhall.Rng(1)
    for number, game in enumerate(games(kind, revision)):
        for seed in range(GAMES_EACH):
            for state in positions(game, 100 * number + seed):
                acts = state.actor() >= 0 and rng.below(3)
                seat = state.actor() if acts else rng.below(game.players)
                expected = game.observe(state.view(seat))
                assert written(state, seat) == expected, game
                assert written(state.resample(seat, rng), seat) == expected, game


def test_a_game_with_no_encoding_gets_hashed_facts():
    seen = {tuple(written(state, 0)) for state in positions(guildhall.load(Bluff), 1)}
    assert len(seen) > 2
    assert {len(numbers) for numbers in seen} == {512}


def test_observations_follow_one_another_and_outgrow_their_first_room():
    out = Observation()
    for index in range(200):
        out.one_hot(index % 4 - 1, 2)
        out.share(index, 100)
    assert out.dense()[:12] == [0, 0, 0, 1, 0, 0.01, 0, 1, 0.02, 0, 0, 0.03]
    assert out.dense()[-3:] == [0, 0, 1]
    out.clear()
    out.flag(True)
    assert out.dense() == [1]
