import pytest

import guildhall
from guildhall.testing import check_game, variants
from scrumping.game import Scrumping


@pytest.mark.parametrize("settings", list(variants(Scrumping)), ids=str)
@pytest.mark.parametrize("seed", range(5))
def test_it_keeps_the_contract(settings, seed):
    check_game(guildhall.load(Scrumping, **settings), seed)
