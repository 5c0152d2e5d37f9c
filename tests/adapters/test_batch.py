import numpy as np
import pytest

import guildhall
from guildhall import GuildhallError, IllegalAction
from guildhall.adapters.batch import Batch
from guildhall.registry import game_ids
from tests.toy import STAND, SWAP, Bluff


def any_legal(batch, random):
    return (random.random(batch.masks.shape) * batch.masks).argmax(axis=1)


@pytest.mark.parametrize("game_id", game_ids())
def test_each_row_shows_the_seat_to_act(game_id):
    batch, random = Batch(game_id, 3, seed=1), np.random.default_rng(1)
    for _ in range(12):
        batch.step(any_legal(batch, random))
        for row in range(3):
            state = batch.game_state(row)
            seen = np.float32(batch.game.observe(state.view(state.actor())))
            assert batch.seats[row] == state.actor()
            assert np.array_equal(batch.observations[row], seen)
            assert np.flatnonzero(batch.masks[row]).tolist() == state.legal_actions()
    assert (batch.observations.dtype, batch.masks.dtype) == (np.float32, np.int8)


def test_a_finished_game_pays_every_seat_and_starts_again():
    batch = Batch(Bluff, 4, seed=1, players=3)
    arrays = batch.observations, batch.masks, batch.seats
    results = [batch.game_state(row).outcome() for row in range(4)]
    for seat in (1, 2):
        rewards, done = batch.step([STAND] * 4)
        assert (rewards.any(), done.any(), batch.seats.tolist()) == (False, False, [seat] * 4)

    rewards, done = batch.step([STAND] * 4)

    assert rewards.tolist() == results
    assert (done.all(), batch.truncated.any(), batch.seats.tolist()) == (True, False, [0] * 4)
    assert all(
        a is b for a, b in zip(arrays, (batch.observations, batch.masks, batch.seats), strict=True)
    )


def test_a_rows_deals_follow_the_seed_and_not_the_other_rows():
    def deals(seed, other):
        batch, hands = Batch(Bluff, 2, seed=seed), []
        for _ in range(12):
            batch.step([other, STAND])
            hands.append(batch.game_state(1).hands)
        return hands

    assert deals(1, STAND) == deals(np.int64(1), SWAP) != deals(2, STAND)


def test_the_limit_stops_an_endless_game():
    batch = Batch("hexcrawl", np.int64(2), seed=1, limit=np.int32(2), mode="endless")
    ends = [batch.step(batch.masks.argmax(axis=1))[1].tolist() for _ in range(4)]

    assert ends == [[False, False], [True, True]] * 2
    assert batch.truncated.all()


@pytest.mark.parametrize(
    ("game_id", "sign"), [("gamma-guild", 1), ("gloom", -1), ("neuroshima", 1)]
)
def test_rewards_by_scores_add_up_to_them(game_id, sign):
    batch, rng = Batch(game_id, 1, seed=2, reward_by="scores"), guildhall.Rng(1)
    earned, paydays = np.zeros(batch.game.players), 0
    while paydays < 2:
        rewards, done = batch.step([batch.game_state(0).policy(rng)])
        earned, paydays = earned + rewards[0], paydays + rewards.any()
        assert not done[0]
        assert (sign * earned).tolist() == guildhall.scores(batch.game_state(0))


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([STAND, 3], "Row 1, action 3: The rules"),
        ([STAND, -1], "Row 1, action -1: Actions run from 0 to 7"),
        ([STAND], r"2 whole numbers.* shape \(1,\)"),
        ([0.0, 0.0], "not float64"),
        ([STAND, 10**30], "2 whole numbers"),
    ],
)
def test_a_bad_action_is_named_and_moves_no_game(actions, message):
    batch = Batch(Bluff, 2)
    with pytest.raises(IllegalAction, match=message):
        batch.step(actions)
    assert batch.game_state(0).actor() == 0


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"size": 0}, "1 or more"),
        ({"size": 2.5}, "not 2.5"),
        ({"size": 10**9}, "65,536 games at most"),
        ({"size": 1, "reward_by": "score"}, "Did you mean 'scores'"),
    ],
)
def test_a_bad_setting_is_named(settings, message):
    with pytest.raises(GuildhallError, match=message):
        Batch(Bluff, **settings)
