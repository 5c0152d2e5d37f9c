"""Collects a worker's garbage a little at a time, because a collection stalls every table."""

import gc
import sys
import threading
import time

_OFTEN, _SELDOM = 0.5, 600  # Seconds.
_GROWTH = 1.25
_NEVER = 1 << 30


def start() -> None:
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
