from guildhall.core.arrays import lowest_bit


def test_lowest_bit_finds_each_of_62_bits_under_higher_ones():
    assert [lowest_bit((1 << 62) - (1 << bit)) for bit in range(62)] == list(range(62))
