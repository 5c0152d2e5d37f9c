import json
import os
import subprocess
import sys

import pytest

import guildhall
from guildhall import _build
from guildhall.registry import game_types
from tests.golden import RECORDS, replay, story, trace
from tests.support import ROOT


def test_every_revision_of_every_game_has_a_golden_record():
    wanted = {f"{k.id}-r{n + 1}" for k in game_types() for n in range(k.latest_revision)}
    assert wanted <= {path.stem for path in RECORDS}


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_a_golden_record_tells_the_same_story(path):
    assert story(replay(path)) == path.with_suffix(".txt").read_text(encoding="utf-8")


def test_compiled_and_interpreted_builds_agree():
    if not guildhall.COMPILED:
        pytest.skip(_build.slow_notice())
    code = (
        "import json, guildhall; from tests.golden import RECORDS, trace\n"
        "print(json.dumps([guildhall.COMPILED, *map(trace, RECORDS)]))"
    )
    settings = os.environ | {"GUILDHALL_INTERPRETED": "1"}
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, env=settings)
    assert json.loads(printed) == [False, *map(trace, RECORDS)]
