import copy
import json
import pickle

import pytest
from markupsafe import Markup

from guildhall.core.sentences import guess_seats, joined, sentence, who, with_names
from guildhall.core.text import listed

NAMES = ["Ann", "Bo"]


def test_a_sentence_is_the_plain_text_to_a_program():
    told = sentence("{} pays {cost:+d} {{in gold}}.", who(1), cost=3)
    assert told == "Player 2 pays +3 {in gold}."
    assert json.dumps(told) == '"Player 2 pays +3 {in gold}."'


def test_only_a_seat_gets_a_name():
    told = sentence("{} plays {}.", who(1), "Lute Player 2 {0}")
    assert with_names(told, NAMES) == "Bo plays Lute Player 2 {0}."


@pytest.mark.parametrize(
    ("made", "expected"),
    [
        ("Ask " + who(0) + ".", "Ask Ann."),
        (who(0) + who(1), "AnnBo"),
        (joined(", ", ["Player 1", who(0)]), "Player 1, Ann"),
        (listed([who(0), "Player 1", who(1)]), "Ann, Player 1 and Bo"),
        (sentence("({})", sentence("{} wins", who(1))), "(Bo wins)"),
        (pickle.loads(pickle.dumps("Ask " + who(0))), "Ask Ann"),
        (copy.deepcopy("Ask " + who(0)), "Ask Ann"),
        (who(5), "Player 6"),
    ],
)
def test_seats_survive(made, expected):
    assert with_names(made, NAMES) == expected


def test_adding_to_markup_still_escapes():
    assert sentence("<{}>", who(0)) + Markup("<b>") == Markup("&lt;Player 1&gt;<b>")


def test_plain_text_is_searched_only_on_request():
    text = f"{who(1)} picks for Player 9."
    assert with_names(text, NAMES) == text
    assert with_names(guess_seats(text), NAMES) == "Bo picks for Player 9."
