from hypothesis import example, given
from hypothesis import strategies as st

from guildhall.core import bits


def test_lowest_finds_each_of_62_bits_under_higher_ones():
    assert [bits.lowest((1 << 62) - (1 << bit)) for bit in range(62)] == list(range(62))


@given(st.sets(st.integers(0, 61)))
@example(set(range(62)))
def test_a_set_of_bits_acts_as_a_set(numbers):
    packed = sum(map(bits.bit, numbers))
    assert bits.members(packed) == sorted(numbers)
    assert [bits.nth(packed, below) for below in range(len(numbers))] == sorted(numbers)
    assert {number for number in range(62) if bits.has(packed, number)} == numbers
    assert (bits.size(packed), bits.several(packed)) == (len(numbers), len(numbers) > 1)
