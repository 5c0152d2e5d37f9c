from functools import reduce

from guildhall.core.packed import pips


def test_a_row_keeps_its_dice_in_order_and_gives_up_the_last_of_a_face():
    row = reduce(pips.with_die, [1, 6, 1, 4], 0)
    assert (pips.faces(row), pips.total(row)) == ([1, 6, 1, 4], 12)
    assert [face for face in range(1, 7) if pips.shows(row, face)] == [1, 4, 6]
    assert pips.faces(pips.without_die(row, 1)) == [1, 6, 4]
