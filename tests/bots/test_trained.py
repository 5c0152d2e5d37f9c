import json
import math
import pickle

import pytest

import guildhall
from guildhall import GuildhallError, make_bot
from guildhall.bots.specs import BotSpec
from guildhall.bots.trained import WeightsFile, judge_of
from tests.training.games import Chasm


def written(tmp_path, content):
    path = tmp_path / "my bot.json"
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    return path


def at_a_gap(gap):
    state = guildhall.load(Chasm).new_state()
    state.apply(gap)
    return state


@pytest.mark.parametrize(("gap", "odds"), [(1, 0.5 - 1), (4, 0.5 - 4 + 3 * (2 * 4 - 5))])
def test_an_evaluation_is_a_sum_and_its_rectified_units(tmp_path, gap, odds):
    unit = {"bias": -5, "weights": {"gap": 2}, "output": 3}
    evaluation = {"bias": 0.5, "weights": {"gap": -1}, "units": [unit]}
    file = WeightsFile.read(written(tmp_path, {"game": "chasm", "evaluation": evaluation}))
    state = at_a_gap(gap)

    chance = (judge_of(state.game, file).evaluate(state, 0) + 1) / 2

    assert chance == pytest.approx(1 / (1 + math.exp(-odds)))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pickle.dumps({"game": "chasm"}), "not JSON"),
        (b'{"game": "chasm",\n', "not JSON, at line 2"),
        (b"[" * 100_000, "not JSON"),
        (b" " * 8_000_001, "too large"),
        ([], "names no game"),
        ({"game": "gloom"}, "trained for gloom, not for chasm"),
        ({"game": "chasm", "format": 2}, "later version"),
        ({"game": "chasm", "dials": {"widest": math.nan}}, "At dials/widest"),
        ({"game": "chasm", "dials": {"widest": "3"}}, "At dials/widest"),
        ({"game": "chasm", "evaluation": {"weights": {"wind": 1}}}, "weighs 'wind'"),
    ],
    ids=range(10),
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(tmp_path, content, cause):
    with pytest.raises(GuildhallError, match=f"my bot.json.*{cause}"):
        make_bot("easy", weights=written(tmp_path, content)).choose(at_a_gap(1))


def test_a_spec_holds_its_weights_and_needs_the_file_no_more(tmp_path):
    path = written(tmp_path, "\ufeff".encode() + b'{"game": "chasm"}')
    spec = pickle.loads(pickle.dumps(BotSpec.parse(f" Strong : 9 @ {path} ")))
    path.unlink()

    assert str(spec) == f"strong:9@{path}"
    assert spec.make(1).choose(at_a_gap(0)) == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("strong@", "follow a level"),
        ("strong@{}x", "Cannot read"),
        ("strong@{}:500", "budget before"),
        ("random@{}", "takes no weights"),
    ],
)
def test_a_mistyped_spec_says_what_to_type(tmp_path, text, cause):
    with pytest.raises(GuildhallError, match=cause):
        BotSpec.parse(text.format(written(tmp_path, {"game": "chasm"})))
