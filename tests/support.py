"""Helpers for tests of any part."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SOAK = bool(os.environ.get("GUILDHALL_SOAK"))
GAMES = ["gamma-guild", "neuroshima", "gloom", "hexcrawl"]
# For a long test of shared code: two games in every run, and all in a soak.
SOME_GAMES = [*GAMES[:2], *(pytest.param(game, marks=pytest.mark.soak) for game in GAMES[2:])]
EXAMPLE = ROOT / "examples" / "scrumping"


def need_noto():
    from guildhall.drawing.fonts import system_fonts

    if not {"Noto Serif CJK SC", "Noto Serif Hebrew"} <= {font.family for font in system_fonts()}:
        pytest.skip("The Noto fonts are not installed: install fonts-noto-core and fonts-noto-cjk")


def need(*programs, hint):
    """The first of the system programs found. With none, the test skips and says how to get one."""
    for program in programs:
        if found := shutil.which(program):
            return found
    pytest.skip(f"{os.path.basename(programs[0])} is not installed: {hint}")
