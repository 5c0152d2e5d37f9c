from guildhall.web.memory import heaps_in

MAPS = b"""\
10000000-14000000 rw-p 00000000 00:00 0                          [heap]
20000000-22000000 rw-p 00000000 00:00 0 
30000000-30800000 rw-p 00000000 00:00 0 
40000000-42000000 rw-p 00000000 fe:00 1234                       /usr/lib/libpython3.so
50000000-52000000 ---p 00000000 00:00 0 
60000000-62000000 rw-p 00000000 00:00 0                          [stack]
"""  # noqa: W291


def test_huge_pages_are_asked_only_for_the_heaps():
    assert heaps_in(MAPS) == [(0x10000000, 0x14000000), (0x20000000, 0x22000000)]
