import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import guildhall
from guildhall import GuildhallError
from guildhall.adapters.pettingzoo import env
from guildhall.registry import game_ids
from tests.toy import Bluff

GAMES = [*game_ids(), Bluff]


@pytest.mark.parametrize("game", GAMES)
def test_passes_the_api_test(game):
    api_test(env(game), num_cycles=150)


@pytest.mark.parametrize("game", GAMES)
def test_passes_the_seed_test(game):
    seed_test(lambda: env(game), num_cycles=40)


@pytest.mark.parametrize("game", GAMES)
def test_only_the_acting_agent_has_legal_actions(game):
    table = env(game)
    table.reset(seed=1)
    for agent in table.agents:
        legal = table.unwrapped.game_state.legal_actions() if agent == table.agent_selection else []
        assert np.flatnonzero(table.observe(agent)["action_mask"]).tolist() == legal


def test_an_observation_follows_the_own_card_and_not_the_rivals():
    table, seen, rivals = env(Bluff), {}, set()
    for seed in range(60):
        table.reset(seed=seed)
        own, rival = table.unwrapped.game_state.hands
        rivals.add((own, rival))
        seen.setdefault(own, set()).add(table.observe("player_0")["observation"].tobytes())

    assert len(rivals) > 20
    assert all(len(observations) == 1 for observations in seen.values())
    assert len(set.union(*seen.values())) == 6


def test_rewards_are_the_games_returns():
    table = env(Bluff, players=3)
    table.reset(seed=2)
    for _ in range(3):
        table.step(0)

    assert list(table.rewards.values()) == table.unwrapped.game_state.returns()
    assert sorted(table.rewards.values()) == [-1, -1, 1]
    assert all(table.terminations.values())


def test_an_illegal_action_loses_and_says_why():
    table = env(Bluff)
    table.reset(seed=1)
    table.step(3)

    assert table.rewards == {"player_0": -1, "player_1": 0}
    assert all(table.terminations.values())
    assert "do not allow" in table.infos["player_0"]["illegal_action"]


def test_the_limit_truncates():
    table = env(Bluff, limit=1)
    table.reset(seed=1)
    table.step(0)

    assert all(table.truncations.values())
    assert not any(table.terminations.values())


def test_renders_the_board_as_text():
    table = env("gamma-guild", render_mode="ansi")
    table.reset(seed=1)

    assert "mission" in table.render().casefold()


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"limit": 0}, "limit"), ({"render_mode": "rgb"}, "render mode"), ({"dayz": 3}, "'days'")],
)
def test_a_bad_setting_is_named(settings, message):
    with pytest.raises(GuildhallError, match=message):
        env("gamma-guild", **settings)


def test_an_agents_rewards_by_scores_add_up_to_its_score():
    table, rng = env("neuroshima", reward_by="scores", limit=np.int64(150)), guildhall.Rng(1)
    table.reset(seed=1)
    state, earned = table.unwrapped.game_state, dict.fromkeys(table.agents, 0)
    for agent in table.agent_iter():
        _, reward, terminated, truncated, _ = table.last(observe=False)
        earned[agent] += reward
        table.step(None if terminated or truncated else state.policy(rng))

    assert list(earned.values()) == guildhall.scores(state) != [20, 20]


def test_an_observation_may_be_kept():
    table = env("gamma-guild")
    table.reset(seed=1)
    first = table.observe("player_0")
    kept = {name: array.copy() for name, array in first.items()}
    table.step(first["action_mask"].argmax())

    assert not np.array_equal(table.observe("player_0")["observation"], kept["observation"])
    assert all(np.array_equal(first[name], kept[name]) for name in kept)
