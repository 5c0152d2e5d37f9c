"""One suite for every game, at every player count and option."""

import pytest

import guildhall
from guildhall.registry import game_types
from guildhall.testing import check_game, variants
from tests.support import SOAK
from tests.toy import Bluff

GAMES_EACH = 10 if SOAK else 1

CASES = [
    pytest.param(kind, settings, id="-".join([kind.id, *(f"{k}={v}" for k, v in settings.items())]))
    for kind in (Bluff, *game_types())
    for settings in variants(kind)
]


@pytest.mark.parametrize(("kind", "settings"), CASES)
def test_the_game_keeps_the_contract(kind, settings):
    game = guildhall.load(kind, **settings)
    for seed in range(GAMES_EACH):
        check_game(game, seed)
