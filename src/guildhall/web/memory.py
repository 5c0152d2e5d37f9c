"""Keeps a worker's memory small, and collects its garbage without stalling every table."""

import ctypes
import gc
import platform
import sys
import threading
import time

_OFTEN, _SELDOM = 0.5, 600  # Seconds.
_GROWTH = 1.25
_NEVER = 1 << 30
_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """glibc gives each thread a heap, and what one frees is then of no use to the others."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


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
