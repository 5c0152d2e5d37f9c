"""The time and memory of `pack print` for 500 cards with pictures, against 50.

    python benchmarks/exports.py [--formats pdf,png,svg,tts] [--bleed 0] [--see-through]

Each card is a quest with a picture of its own, as grainy as a photo. Each export is the whole
command in a fresh process, from reading the folder on. The time is its processor time.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

FEW, MANY, MOST_RATIO, MOST_MEGABYTES = 50, 500, 12, 500
SIZE = (1200, 900)


def write_pack(folder, cards, see_through):
    rng, rows = np.random.default_rng(1), ["name,level,lead,trait,picture,flavour,art"]
    grain = Image.fromarray(rng.integers(0, 256, (SIZE[1] // 2, SIZE[0] // 2, 3), np.uint8))
    grain = grain.resize(SIZE, Image.Resampling.BICUBIC)
    folder.mkdir()
    for number in range(cards):
        patches = Image.fromarray(rng.integers(0, 256, (9, 12, 3), np.uint8))
        picture = Image.blend(patches.resize(SIZE, Image.Resampling.BILINEAR), grain, 0.09)
        name = f"{number}.png" if see_through else f"{number}.jpg"
        if see_through:
            picture = patches.resize(SIZE, Image.Resampling.NEAREST)
            picture.putalpha(Image.linear_gradient("L").resize(SIZE))
        picture.save(folder / name, quality=85, compress_level=1)
        rows.append(f"Errand {number},{5 + number % 4},agility,,map,It is errand {number}.,{name}")
    (folder / "quests.csv").write_text("\n".join(rows))
    return folder


def megabytes(folder):
    return sum(file.stat().st_size for file in folder.rglob("*")) / 1e6


def export(pack, form, bleed):
    """Its processor seconds, its peak of memory and the size of what it wrote."""
    with tempfile.TemporaryDirectory() as out:
        command = [sys.executable, "-m", "guildhall", "pack", "print", "gamma-guild", pack]
        command += ["--card", "Quest", "--format", form, "--out", out]
        command += [] if form == "tts" else ["--bleed", str(bleed)]
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, used = os.wait4(child.pid, 0)
        if status:
            sys.exit(f"The {form} export failed.")
        peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
        return used.ru_utime + used.ru_stime, peak, megabytes(Path(out))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--formats", default="pdf,png,svg,tts")
    parser.add_argument("--bleed", type=float, default=0)
    parser.add_argument("--see-through", action="store_true", help="flat PNGs with transparency")
    given, met = parser.parse_args(), True
    with tempfile.TemporaryDirectory() as root:
        few, many = (write_pack(Path(root, str(n)), n, given.see_through) for n in (FEW, MANY))
        print(f"{MANY} pictures of {SIZE[0]} by {SIZE[1]} pixels: {megabytes(many):.0f} MB")
        for form in given.formats.split(","):
            short, small, _ = export(few, form, given.bleed)
            long, large, size = export(many, form, given.bleed)
            met &= long <= MOST_RATIO * short and large < MOST_MEGABYTES
            print(
                f"{form}: {FEW} cards {short:.1f} s, {small:.0f} MB; {MANY} cards {long:.1f} s, "
                f"{large:.0f} MB; ratio {long / short:.1f}; wrote {size:.0f} MB",
                flush=True,
            )
    sys.exit(0 if met else f"Missed {MOST_RATIO} times the time, or {MOST_MEGABYTES} MB.")


if __name__ == "__main__":
    main()
