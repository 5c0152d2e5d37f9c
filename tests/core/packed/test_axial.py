from guildhall.core import hexes
from guildhall.core.packed import axial


def test_a_packed_hex_agrees_with_the_pair():
    for q, r in hexes.within(9):
        where = axial.hex_at(q, r)
        assert (axial.q_of(where), axial.r_of(where)) == (q, r)
        assert axial.distance(where, axial.hex_at(2, -5)) == hexes.distance((q, r), (2, -5))
        assert axial.patch_of(where) == axial.hex_at(q - q % 8, r - r % 8)
        assert axial.place_in_patch(where) == q % 8 * 8 + r % 8
        for way in range(6):
            assert axial.beside(where, way) == axial.hex_at(*hexes.neighbour((q, r), way))
