"""Keeps a worker's memory small, and collects its garbage without stalling every table."""

import ctypes
import gc
import platform
import re
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

_OFTEN, _SELDOM = 0.5, 600  # Seconds.
_GROWTH = 1.25
_NEVER = 1 << 30
_M_ARENA_MAX, _MADV_COLLAPSE = -8, 25
_HUGE_PAGES = Path("/sys/kernel/mm/transparent_hugepage/enabled")
_GATHER_EVERY = 10  # Seconds.
_LARGE = 12 << 20  # Bytes. A thread's stack is smaller, and mostly unused.


def share_one_heap() -> None:
    """glibc gives each thread a heap, and what one frees is then of no use to the others."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def use_huge_pages() -> None:
    """Where Linux gives them only to those who ask. A move touches objects all over the heap."""
    with suppress(OSError):
        if "[madvise]" in _HUGE_PAGES.read_text():
            threading.Thread(target=_gather_pages, name="pages", daemon=True).start()


def _gather_pages() -> None:
    advise = ctypes.CDLL(None).madvise
    advise.argtypes = ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int
    while True:
        time.sleep(_GATHER_EVERY)
        with suppress(OSError):
            for start, end in heaps_in(Path("/proc/self/maps").read_bytes()):
                advise(start, end - start, _MADV_COLLAPSE)


def heaps_in(maps: bytes) -> list[tuple[int, int]]:
    """The large stretches of a process's memory that belong to no file."""
    found = re.findall(rb"^(\w+)-(\w+) rw-p \w+ 00:00 0 *(?:\[heap\])?$", maps, re.MULTILINE)
    stretches = [(int(start, 16), int(end, 16)) for start, end in found]
    return [(start, end) for start, end in stretches if end - start >= _LARGE]


def collect_in_steps() -> None:
    """Python waits for objects to grow in number. Those of tables are replaced, and so pile up."""
    gc.collect()
    gc.freeze()  # The program's own objects.
    gc.set_threshold(10_000, 2, _NEVER)
    threading.Thread(target=_collect, name="garbage", daemon=True).start()


def _collect() -> None:
    blocks = sys.getallocatedblocks()
    while True:
        for _ in range(int(_SELDOM / _OFTEN)):
            time.sleep(_OFTEN)
            gc.collect(1)
        if sys.getallocatedblocks() > blocks * _GROWTH:
            gc.collect()
            blocks = sys.getallocatedblocks()
