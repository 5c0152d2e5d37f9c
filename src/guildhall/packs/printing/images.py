"""A PNG or an SVG of each side of each card."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from xml.etree.ElementTree import tostring

from guildhall.core.text import count
from guildhall.packs.printing.artwork import Side, embed_typefaces
from guildhall.packs.printing.choosing import Chosen
from guildhall.packs.printing.options import ENDINGS
from guildhall.packs.printing.output import MARK, Printout, bleed_advice, png_bytes
from guildhall.packs.printing.press import Press


def images(press: Press, chosen: Sequence[Chosen]) -> Printout:
    options, ending = press.options, ENDINGS[press.options.format]
    # A back that many cards share is made once.
    make = lru_cache(maxsize=16)(partial(_png if options.format == "png" else _svg, press))
    files: dict[str, Callable[[], bytes]] = {}
    for number, card in enumerate((one.card for one in chosen), 1):
        name = f"{number:03}-{_slug(card.name)}{f'-x{card.copies}' if card.copies > 1 else ''}"
        parts = [] if len(chosen) == 1 and options.stem else [name]
        files[options.file_name("-".join(parts), ending)] = partial(make, press.front(card))
        if back := press.back(card):
            files[options.file_name("-".join([*parts, "back"]), ending)] = partial(make, back)
    advice = bleed_advice(options)
    if options.format == "png":
        sizes = dict.fromkeys((one.card.width, one.card.height) for one in chosen)
        dots = (" by ".join(str(options.pixels(n + 2 * options.bleed)) for n in s) for s in sizes)
        advice.insert(0, f"At {options.resolution} dots an inch: {', or '.join(dots)} pixels.")
    else:
        advice.insert(0, "Each is at true size, and holds its pictures and typefaces.")
    if any(re.search(r"-x\d+\.", name) for name in files):
        advice.append("A name that ends in x3 is for 3 copies.")
    return Printout(files, chosen, f"in {count(len(files), 'file')}", advice)


def _png(press: Press, side: Side) -> bytes:
    return png_bytes(press.dots(side), press.options.resolution)


def _svg(press: Press, side: Side) -> bytes:
    embed_typefaces(sheet := press.lines(side))
    return f"<!-- {MARK} -->\n{tostring(sheet, 'unicode')}\n".encode()


def _slug(name: str) -> str:
    """Safe in any file system."""
    return "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", name).lower()))[:40] or "card"
