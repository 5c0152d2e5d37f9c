"""Every game, a plug-in too, refuses a seat or an action that it does not have."""

import numpy as np
import pytest

import guildhall
from guildhall import GuildhallError, Rng
from guildhall.registry import game_ids
from tests.toy import Bluff, BluffState

SEAT_HOOKS = ("view", "evaluate", "side", "is_away")
ACTION_HOOKS = ("to_text", "describe", "picks", "why_not", "reveals", "note_prompt")


@pytest.fixture(params=[*game_ids(), Bluff], scope="module")
def state(request):
    state, rng = guildhall.load(request.param).new_state(), Rng(1)
    while state.actor() == guildhall.CHANCE:
        state.apply(state.sample_chance(rng))
    return state


def written(state, hooks):
    return [getattr(state, name) for name in hooks if name in vars(type(state))]


def test_a_seat_out_of_range_is_refused(state):
    calls = [*written(state, SEAT_HOOKS), state.has_resigned]
    calls += [lambda seat: state.resample(seat, Rng(1)), lambda seat: state.view(seat=seat)]
    for call in calls:
        for seat in (-1, state.game.players, 10**30, "0", 0.0):
            with pytest.raises(GuildhallError, match="The seats run from 0"):
                call(seat)


def test_an_action_out_of_range_is_refused(state):
    for call in (*written(state, ACTION_HOOKS), state.apply):
        for action in (-1, state.game.action_count, 10**30, None, "0"):
            with pytest.raises(GuildhallError, match=r"Actions run from 0|whole number"):
                call(action)


def test_numpys_integers_are_taken(state):
    seat, action = state.actor(), state.legal_actions()[0]

    assert state.resample(np.int8(seat), Rng(1)).view(np.int64(seat)) == state.view(seat)
    assert state.to_text(np.int64(action)) == state.to_text(action)


def test_a_plug_ins_own_way_of_writing_a_hook_still_works():
    class Loose(BluffState):
        to_text = staticmethod(str)
        side = _seat = 5

        def view(self, who=None, brief=False):
            return {"who": who, "brief": brief}

    state = Loose(guildhall.load(Bluff))

    assert (state.to_text(3), state.view()["who"]) == ("3", None)
    assert state.view(1, True) == state.view(who=1, brief=True) == {"who": 1, "brief": True}
    assert (state.side, state.has_resigned(1)) == (5, False)


def test_a_plug_ins_methods_may_pass_one_another_what_they_like():
    class Private(BluffState):
        def side(self, seat):
            return "the table" if seat == guildhall.CHANCE else "a player"

        def view(self, seat):
            return {"waiting for": self.side(self.acting)}

    state = Private(guildhall.load(Bluff))

    assert state.view(0) == {"waiting for": "the table"}
    with pytest.raises(GuildhallError, match="The seats run from 0"):
        state.side(guildhall.CHANCE)
