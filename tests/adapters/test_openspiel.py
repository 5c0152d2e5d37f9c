import pickle

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import ismcts, mcts

from guildhall import GuildhallError
from guildhall.adapters import openspiel
from guildhall.registry import game_ids
from scrumping.game import Scrumping
from tests.toy import STAND, SWAP, Bluff

BLUFF = openspiel.register(Bluff)
NAMES = [*(f"guildhall_{game.replace('-', '_')}" for game in game_ids()), BLUFF]


def bluff(*actions):
    state = pyspiel.load_game(BLUFF).new_initial_state()
    for action in actions:
        state.apply_action(action)
    return state


def first_choice(game):
    state = game.new_initial_state()
    while state.is_chance_node() or len(state.legal_actions()) == 1:
        state.apply_action(state.legal_actions()[0])
    return state


@pytest.mark.parametrize("name", NAMES)
def test_passes_random_sim_test(name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize("name", NAMES)
def test_openspiels_ismcts_finds_a_move(name):
    game = pyspiel.load_game(name)
    state, random = first_choice(game), np.random.RandomState(1)
    rollouts = mcts.RandomRolloutEvaluator(1, random, max_length=50)

    action = ismcts.ISMCTSBot(game, rollouts, 2, 8, random_state=random).step(state)

    assert action in state.legal_actions()


@pytest.mark.parametrize("name", NAMES)
def test_games_and_states_pickle(name):
    game = pyspiel.load_game(name)
    state = first_choice(game)

    thawed = pickle.loads(pickle.dumps(game))
    assert (str(thawed), str(first_choice(thawed))) == (str(game), str(state))
    assert str(pickle.loads(pickle.dumps(state))) == str(state)


def test_parameters_reach_the_game():
    game = pyspiel.load_game("guildhall_gamma_guild(days=5,lead=ties)").game

    assert (game.options["days"], game.options["lead"]) == (5, "ties")
    assert pyspiel.load_game(BLUFF, {"players": 3}).num_players() == 3


def test_an_information_state_hides_the_rivals_card():
    low, high = bluff(3, 1), bluff(3, 6)

    assert low.information_state_string(0) == high.information_state_string(0)
    assert low.information_state_string(1) != high.information_state_string(1)


def test_an_information_state_remembers_the_seats_own_moves():
    before, after = bluff(3, 1), bluff(3, 1, STAND)

    assert before.observation_string(0) == after.observation_string(0)
    assert before.information_state_string(0) != after.information_state_string(0)


def test_a_resample_keeps_what_the_seat_knows_and_deals_the_rest():
    state, sampler = bluff(3, 1, SWAP, 4), pyspiel.UniformProbabilitySampler(1, 0.0, 1.0)

    twins = [state.resample_from_infostate(1, sampler) for _ in range(30)]

    assert {twin.information_state_string(1) for twin in twins} == {
        state.information_state_string(1)
    }
    assert {twin.game_state.hands[0] for twin in twins} == {2, 4, 5, 6}


def test_a_clone_is_independent():
    state = bluff(3, 1)
    state.clone().apply_action(STAND)

    assert state.current_player() == 0


@pytest.mark.parametrize("folder", ["a,b", "x=1", "cards (2) [new] 100%2C", "12", "plain name"])
def test_a_game_string_keeps_its_pack(folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / folder).mkdir()
    (tmp_path / folder / "fruit.csv").write_text("name,worth,noise\nQuince,1,1\n")
    game = pyspiel.load_game(openspiel.register(Scrumping), {"pack": folder})

    again = pyspiel.load_game(str(game))

    assert [row["name"] for row in again.game.pack.contents()["fruit"]] == ["Quince"]
    assert str(again) == str(game)


def test_a_game_string_keeps_a_list_that_was_given_with_commas():
    game = pyspiel.load_game("guildhall_neuroshima", {"armies": "borgo,moloch"})

    assert pyspiel.load_game(str(game)).game.options["armies"] == ["borgo", "moloch"]


@pytest.mark.parametrize("seat", [-1, 2])
def test_a_resample_for_no_seat_is_refused(seat):
    with pytest.raises(GuildhallError, match="The seats run from 0 to 1"):
        bluff(3, 1).resample_from_infostate(seat, lambda: 0.5)
