import pytest

from guildhall import GuildhallError
from guildhall.drawing import draw_face
from guildhall.kit import plain_card
from scrumping.pack import Fruit
from tests.toy import Bluff

QUINCE = Fruit(name="Quince <b>", worth=1, noise=1, copies=3)


def test_a_plain_card_draws_its_row_as_text_in_ink_that_shows():
    dark = plain_card(QUINCE, "Sour.", "lemon", corner=0)
    light = plain_card(QUINCE, colour="#FFEEDD")
    svg = draw_face(Bluff, dark.front)

    assert (dark.name, dark.copies) == ("Quince <b>", 3)
    assert all(part in svg for part in ("Quince &lt;b&gt;", ">Sour.<", ">0<", "<path"))
    assert 'fill="#fff8e6"' in svg
    assert 'fill="#fff8e6"' not in draw_face(Bluff, light.front)


def test_a_colour_that_print_could_not_draw_is_refused():
    with pytest.raises(GuildhallError, match="written as #27452b"):
        plain_card(QUINCE, colour="var(--ink)")


def test_a_picture_that_is_no_icon_is_refused():
    with pytest.raises(GuildhallError, match="Did you mean 'lemon'"):
        plain_card(QUINCE, picture="lemmon")
