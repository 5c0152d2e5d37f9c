"""Each typeface cut down to the letters of western Europe, which is a fifth of its size."""

import io
import logging
from functools import cache
from itertools import groupby

from guildhall.drawing.fonts import Font, shaper

_COMMON = frozenset([*range(0x100), 0x152, 0x153, *range(0x2000, 0x2300)])  # With signs and arrows.


@cache
def small(font: Font) -> bytes:
    from fontTools import subset  # Slow to import, and needed once.
    from fontTools.ttLib import TTFont

    logging.getLogger(subset.__name__).setLevel(logging.ERROR)  # It names each table that it drops.
    cutter, written = subset.Subsetter(subset.Options(hinting=False)), io.BytesIO()
    cutter.options.layout_features += ["tnum", "lnum"]
    cutter.populate(unicodes=_COMMON)
    with TTFont(font.path(), recalcTimestamp=False) as face:
        cutter.subset(face)
        face.flavor = "woff2"
        face.save(written)
    return written.getvalue()


@cache
def ranges(font: Font, *, common: bool) -> str:
    """For CSS: the letters that the small font has, or those that only the whole one has."""
    codes = sorted(code for code in shaper(font).face.unicodes if (code in _COMMON) == common)
    runs = [list(run) for _, run in groupby(enumerate(codes), lambda pair: pair[1] - pair[0])]
    return ",".join(f"U+{run[0][1]:X}-{run[-1][1]:X}" for run in runs)
