import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers.vector import RecordEpisodeStatistics

import guildhall
from guildhall import GuildhallError
from guildhall.adapters.gymnasium import env, vector_env
from guildhall.registry import game_ids
from tests.support import ROOT
from tests.toy import STAND, SWAP, Bluff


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


@pytest.mark.parametrize("action", [3, -1, 10**30, None, "stand", 0.5, np.array([0, 7])])
def test_an_illegal_action_loses_once_and_never_raises(action):
    table = env(Bluff)
    table.reset(seed=1)

    _, reward, terminated, _, info = table.step(action)

    assert (reward, terminated) == (-1, True)
    assert info["illegal_action"]
    assert table.step(action)[1:3] == (0, True)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"seat": 2}, "0 to 1"),
        ({"bots": "easy,easy"}, "1 other seat"),
        ({"bots": "esy"}, "'easy'"),
        ({"bots": ["easy"]}, "bots is text"),
        ({"bots": f"easy@{ROOT}/src/guildhall/games/gloom/bot/weights.json"}, "trained for gloom"),
    ],
)
def test_a_bad_setting_is_named(settings, message):
    with pytest.raises(GuildhallError, match=message):
        env(Bluff, **settings)


def test_numpys_integers_are_taken():
    one = np.int64(1)
    table = env("gloom", seat=one, limit=one, players=np.int8(3), revision=one, first=one)
    observation, _ = table.reset(seed=one)

    assert table.step(observation["action_mask"].argmax())[3]
    assert EnvSpec.from_json(table.spec.to_json()).make().unwrapped.seat == 1


def test_a_spec_survives_json_with_its_own_cards(cli, tmp_path):
    assert cli("pack", "export", "gamma-guild", tmp_path / "cards").code == 0
    sheet = tmp_path / "cards/members.csv"
    name = guildhall.load("gamma-guild").setup.cards[0].name
    sheet.write_text(sheet.read_text("utf-8").replace(name, "Noël"), "utf-8")
    stored = env("gamma-guild", pack=sheet, days=3, reward_by="scores").spec.to_json()
    sheet.unlink()

    game = gymnasium.make(EnvSpec.from_json(stored)).unwrapped.game

    assert (game.setup.cards[0].name, game.options["days"]) == ("Noël", 3)


def test_a_spec_names_a_game_that_has_no_entry_point():
    stored = env(guildhall.load(Bluff, players=3), bots="random").spec.to_json()

    assert repr(EnvSpec.from_json(stored).make().unwrapped.game).endswith("'bluff', players=3)")


def test_a_vector_environment_plays_one_seat_and_restarts_in_the_same_step():
    tables = RecordEpisodeStatistics(vector_env(Bluff, 20, seat=1, bots="random"))
    first, _ = tables.reset(seed=1)
    kept = first["observation"].copy()

    seen, rewards, terminated, truncated, infos = tables.step([3] + [STAND] * 19)

    assert seen in tables.observation_space
    assert np.array_equal(first["observation"], kept)
    assert (terminated.all(), truncated.any(), set(rewards)) == (True, False, {-1, 1})
    assert np.array_equal(infos["episode"]["r"], rewards)
    assert np.flatnonzero(infos["final_info"]["_illegal_action"]).tolist() == [0]
    assert not infos["final_obs"][5]["action_mask"].any()
    assert seen["action_mask"][:, SWAP].all()
    assert np.array_equal(tables.reset(seed=1)[0]["observation"], kept)


def test_a_vector_environment_truncates():
    tables = vector_env("neuroshima", 2, bots="random", limit=1)
    seen, _ = tables.reset(seed=1)

    _, _, terminated, truncated, infos = tables.step(seen["action_mask"].argmax(axis=1))

    assert (terminated.any(), truncated.all()) == (False, True)
    assert infos["final_obs"][0] in tables.single_observation_space


def test_an_environment_pickles_in_mid_game():
    table = env("gloom", bots="random")
    action = table.reset(seed=1)[0]["action_mask"].argmax()
    twin = pickle.loads(pickle.dumps(table))

    assert np.array_equal(twin.step(action)[0]["observation"], table.step(action)[0]["observation"])
