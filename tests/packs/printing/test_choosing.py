import pytest

import guildhall
from guildhall.core.errors import GuildhallError
from guildhall.packs.printing import PrintOptions
from guildhall.packs.printing.choosing import choose, in_decks
from tests.packs.printing.support import race
from tests.packs.support import folder, picture


def labels(game, *cards):
    return [one.label for one in choose(guildhall.load(game), PrintOptions(cards=cards), None)]


def test_decks_are_called_by_their_backs_or_else_by_their_kind():
    assert {one.deck for one in in_decks(guildhall.load("gamma-guild"))} == {
        "Quest",
        "Member",
        "Mission",
    }
    assert labels("gloom", "Lord Osric") == ["The Sallowbys/Lord Osric"]


def test_cards_are_chosen_by_name_deck_or_pattern_and_keep_the_packs_order():
    assert labels("gamma-guild", "brann", " BOUNTY\xa0hunt", "Bount*") == [
        "Quest/Bounty Hunt",
        "Member/Brann",
    ]
    assert labels("neuroshima", "borgo/battle") == ["Borgo/Battle"]
    assert len(labels("neuroshima", "Battle")) > 4
    assert labels("neuroshima", "Borgo") == labels("neuroshima", "borgo/*")


def test_a_name_is_taken_as_typed_before_it_is_a_pattern():
    (one,) = choose(race(name="*"), PrintOptions(cards=["*"]), None)
    assert one.card.name == "*"


def test_a_mistyped_name_is_refused_with_the_nearest():
    with pytest.raises(GuildhallError, match=r"'Bran'\. Did you mean 'Brann'"):
        labels("gamma-guild", "Bounty Hunt", "Bran")


def test_a_picture_over_the_backs_does_not_take_a_decks_name(tmp_path):
    files = {"armies.csv": "change,id,art\nchange,borgo,a.png\n", "a.png": picture()}
    game = guildhall.load("neuroshima", pack=folder(tmp_path, files))
    chosen = choose(game, PrintOptions(cards=["Borgo"]), None)
    assert [one.label for one in chosen] == labels("neuroshima", "Borgo")
