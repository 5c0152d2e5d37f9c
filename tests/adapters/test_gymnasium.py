import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from guildhall import GuildhallError
from guildhall.adapters.gymnasium import env
from guildhall.registry import game_ids
from tests.toy import STAND, Bluff


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("game", [*game_ids(), Bluff])
def test_passes_check_env(game):
    check_env(env(game))


@pytest.mark.parametrize("game", game_ids())
def test_a_masked_agent_plays_until_the_end_or_the_limit(game):
    table = env(game, bots="random", limit=200)
    observation, info = table.reset(seed=3)
    table.action_space.seed(3)
    terminated = truncated = False
    while not (terminated or truncated):
        assert observation in table.observation_space
        action = table.action_space.sample(observation["action_mask"])
        observation, reward, terminated, truncated, info = table.step(action)

    assert "illegal_action" not in info
    assert terminated == table.game_state.is_over()
    assert reward == table.game_state.returns()[0]


def test_bots_play_the_seats_before_and_after():
    table = env(Bluff, players=3, seat=1, bots="random,strong:20")
    table.reset(seed=1)
    assert table.game_state.actor() == 1
    assert np.flatnonzero(table.action_masks()).tolist() == [0, 7]

    _, reward, terminated, _, _ = table.step(np.int64(STAND))

    assert terminated
    assert reward == table.game_state.returns()[1]


@pytest.mark.parametrize("action", [3, -1, 10**30, None, "stand", 0.5])
def test_an_illegal_action_loses_once_and_never_raises(action):
    table = env(Bluff)
    table.reset(seed=1)

    _, reward, terminated, _, info = table.step(action)

    assert (reward, terminated) == (-1, True)
    assert info["illegal_action"]
    assert table.step(action)[1:3] == (0, True)


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"seat": 2}, "0 to 1"), ({"bots": "easy,easy"}, "1 other seat"), ({"bots": "esy"}, "'easy'")],
)
def test_a_bad_setting_is_named(settings, message):
    with pytest.raises(GuildhallError, match=message):
        env(Bluff, **settings)
