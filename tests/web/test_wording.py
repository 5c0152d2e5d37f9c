"""What the pages say of an ending, a hint and a deadline."""

from types import SimpleNamespace

import pytest

import guildhall
from guildhall.core.sentences import sentence, who
from guildhall.tables.model import pace
from guildhall.web.rendering import engine_for, render


@pytest.mark.parametrize(
    ("cooperative", "returns", "mine", "words"),
    [
        (True, [1, 1], [0], "You win!"),
        (True, [-1, -1], [0], "You lose."),
        (True, [0, 0], [0], "The game is over."),
        (True, [-1, 1], [0], "You lose."),
        (True, [-1, 1], [1], "You win!"),
        (True, [-1, 0], [1], "The game is over."),
        (True, [-1, 1], [], "The game was won."),
        (True, [-1, -1], [], "The game was lost."),
        (False, [-1, 1], [0], "Bo wins."),
        (False, [0, 0], [0], "It is a draw."),
        (False, [-1, -1], [0], "Nobody won."),
    ],
)
def test_an_ending_is_worded_for_the_seats_that_read_it(cooperative, returns, mine, words):
    result = engine_for(None).get_template("site/parts.html").module.result
    game = SimpleNamespace(cooperative=cooperative)
    assert result(game, ["Ann", "Bo"], returns, mine).strip() == words


def test_a_hint_calls_a_seat_by_its_players_name():
    words = [sentence("give Lute Player 1 to {}", who(1))]
    hint = SimpleNamespace(words=words, notation=["give"], lead=None, chance=0.5)
    page = render("advice/hint.html", guildhall.load("gloom"), hints=[hint], names=["Ann", "Bo"])
    assert "Give Lute Player 1 to Bo<" in page


def test_time_left_is_not_rounded_up_by_half_a_day():
    hours = [pace.roughly(left * 3600) for left in (1.5, 36, 47.9)]
    assert hours == ["90 minutes", "36 hours", "2 days"]
