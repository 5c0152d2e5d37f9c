import json
import subprocess
import sys

import pytest

from tests.fuzz.parsers import PARSERS
from tests.support import ROOT, SOAK

TRIALS = {"notation": 200_000, "positions": 20_000}


@pytest.mark.parametrize("parser", PARSERS)
def test_each_input_is_accepted_or_refused_in_a_sentence(parser):
    trials = TRIALS.get(parser, 4000) // (1 if SOAK else 200)
    command = [sys.executable, "-m", "tests.fuzz.parsers", parser, str(trials)]
    ran = subprocess.run(command, capture_output=True, text=True, cwd=ROOT)
    assert ran.returncode == 0, ran.stderr
    found = json.loads(ran.stdout)
    assert found["faults"] == {}
    assert min(found["accepted"], found["refused"]) >= trials // 100, (
        "the inputs must fall on both sides"
    )
