"""`check_game` catches what would otherwise first fail at a table or in print."""

import pytest
from jinja2 import TemplateNotFound

import guildhall
from guildhall.kit import Card, Face
from guildhall.testing import check_game
from tests.toy import Bluff


class Frank(Bluff):
    has_secrets = False


class OneScore(Bluff):
    def seat_scores(self, state):
        return [1]


class Faceless(Bluff):
    def cards(self):
        return [Card("One", 1, Face("absent.svg", {}))]


@pytest.mark.parametrize(
    ("kind", "fault", "cause"),
    [
        (Frank, AssertionError, "Set `has_secrets`"),
        (OneScore, AssertionError, "a score for each seat"),
        (Faceless, TemplateNotFound, "absent.svg"),
    ],
)
def test_a_fault_is_named(kind, fault, cause):
    with pytest.raises(fault, match=cause):
        check_game(guildhall.load(kind))
