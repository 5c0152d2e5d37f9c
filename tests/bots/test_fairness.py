"""With one seed and budget, a bot moves alike in states that differ only in what it cannot see."""

import pytest

import guildhall
from guildhall import Rng, make_bot
from guildhall.bots import LEVELS
from guildhall.bots.custom import CustomBot
from guildhall.bots.hints import hints
from guildhall.registry import game_types
from guildhall.testing.sameness import same
from tests.bots.games import positions
from tests.toy import Bluff

KINDS = [*game_types(), Bluff]
each_game = pytest.mark.parametrize("kind", KINDS, ids=[kind.id for kind in KINDS])


def look_alikes(kind, most=8):
    game = guildhall.load(kind, players=min(3, kind.max_players))
    return [
        (state, state.resample(state.actor(), Rng(number)))
        for number, state in enumerate(positions(game, seed=5, most=most))
    ]


@each_game
def test_the_pairs_differ_wherever_a_game_has_secrets(kind):
    assert any(not same(*pair) for pair in look_alikes(kind)) == kind.has_secrets


@each_game
@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_cannot_tell_look_alike_states_apart(kind, level):
    for seed, pair in enumerate(look_alikes(kind)):
        true, alike = (make_bot(level, seed=seed, iterations=12).choose(state) for state in pair)

        assert true == alike


@each_game
def test_a_hint_cannot_either_to_the_last_digit(kind):
    for pair in look_alikes(kind, most=4):
        true, alike = (hints(state, 1, iterations=12) for state in pair)

        assert true == alike


@each_game
def test_a_users_bot_is_handed_nothing_that_tells_them_apart(kind):
    class Hoarder:
        def decide(self, view, legal_actions, sample):
            insides = [cell.cell_contents for cell in sample.__closure__]
            self.hoard = [view, legal_actions, sample(), *insides]
            return legal_actions[0]

    for pair in look_alikes(kind):
        hoarders = Hoarder(), Hoarder()
        for hoarder, state in zip(hoarders, pair, strict=True):
            CustomBot(hoarder, seed=1).choose(state)

        assert same(hoarders[0].hoard, hoarders[1].hoard)


def test_these_tests_would_catch_a_bot_that_peeks(monkeypatch):
    pairs = look_alikes(Bluff)
    monkeypatch.setattr(type(pairs[0][0]), "redeal", lambda *_: None)

    assert any(hints(a, 1, iterations=12) != hints(b, 1, iterations=12) for a, b in pairs)
