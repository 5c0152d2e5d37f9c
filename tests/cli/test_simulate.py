import json
import sys

import pytest
from scipy.stats import binomtest

import guildhall
from guildhall import GuildhallError
from guildhall.bots.arena import Series, play_game, seating
from guildhall.bots.specs import BotSpec, parse_bots
from guildhall.core.intervals import wilson
from guildhall.registry import game_ids
from tests.bots.games import node, tree_game
from tests.toy import Bluff

MY_BOTS = """
import random

print('Loading.')

class Broken:
    def decide(self, view, legal_actions, sample):
        sample().apply(-1)

class First:
    def decide(self, view, legal_actions, sample):
        print('Thinking.')
        assert sample().legal_actions() == legal_actions
        return legal_actions[0]

class Seeded:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def decide(self, view, legal_actions, sample):
        return self.random.choice(legal_actions)

class Wrong:
    def decide(self, view, legal_actions, sample):
        return "pass"

class Needy(First):
    def __init__(self, depth): ...

class Mute: ...
"""


@pytest.fixture
def my_bots(tmp_path, monkeypatch):
    (tmp_path / "my_bots.py").write_text(MY_BOTS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [path for path in sys.path if path])
    yield
    sys.modules.pop("my_bots", None)


def play(game, bots, games):
    series = Series(game, parse_bots(bots), seed=1)
    for _ in range(games):
        series.play_next()
    return series


@pytest.mark.parametrize(
    ("text", "spec"),
    [
        ("easy", BotSpec("easy")),
        (" Strong : 500 ", BotSpec("strong", iterations=500)),
        ("strong:0.1s", BotSpec("strong", seconds=0.1)),
        ("normal:2s", BotSpec("normal", seconds=2)),
        ("normal:.00001s", BotSpec("normal", seconds=0.00001)),
    ],
)
def test_a_spec_reads_and_prints(text, spec):
    assert BotSpec.parse(text) == spec == BotSpec.parse(str(spec))


@pytest.mark.parametrize("game", game_ids())
def test_simulate_prints_json_alone(cli, game):
    result = cli("simulate", game, "--bots", "random,random", "--games", 2, "--seed", 1, "--json")

    figures = json.loads(result.out)
    assert (result.code, figures["games"], figures["unfinished"]) == (0, 2, 0)
    assert figures["win_rate"] == [wins / 2 for wins in figures["wins"]]
    for rate, (low, high) in zip(figures["win_rate"], figures["interval"], strict=True):
        assert 0 <= low <= rate <= high <= 1
    assert len(figures["wins"]) == 2


def test_options_reach_the_game_and_each_solo_bot_plays_every_deal(cli):
    arguments = "--bots", "random,easy", "--games", 3, "--seed", 1, "--json"

    short = json.loads(cli("simulate", "gamma-guild", "--option", "days=2", *arguments).out)
    long = json.loads(cli("simulate", "gamma-guild", "--option", "days=20", *arguments).out)

    assert (short["wins"], long["wins"][1]) == ([0, 0], 3)


def test_the_table_shows_intervals_and_how_to_repeat_the_run(cli):
    out = cli("simulate", "gamma-guild", "--games", 4).out

    assert "0.0% to 49.0%" in out
    seed = out.split("--seed ")[1].split()[0]
    assert cli("simulate", "gamma-guild", "--games", 4, "--seed", seed).out == out


def test_a_terminal_gets_a_progress_bar(cli, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")

    result = cli("simulate", "gamma-guild", "--games", 3, "--json")

    assert "3/3" in result.err
    assert json.loads(result.out)["games"] == 3


def test_seats_rotate():
    series = play(tree_game(node(0, 1)), "random,random", games=10)

    assert (series.wins, series.seat_wins) == ([5, 5], [10, 0])
    assert [seating(3, 3, number) for number in range(3)] == [[0, 1, 2], [1, 2, 0], [2, 0, 1]]


def test_a_draw_is_no_win():
    series = play(tree_game(node(0, 0)), "random,random", games=4)

    assert (series.wins, series.draws) == ([0, 0], 4)


@pytest.mark.parametrize(("wins", "games"), [(0, 1), (1, 1), (3, 10), (98, 100), (400, 400)])
def test_the_interval_is_wilsons(wins, games):
    assert wilson(wins, games) == pytest.approx(
        binomtest(wins, games).proportion_ci(0.95, "wilson")
    )


def test_a_seed_names_the_deal_whoever_plays():
    game = guildhall.load(Bluff)

    for seed in range(5):
        deals = {
            tuple(play_game(game, parse_bots(bots), seed).actions[:2])
            for bots in ("random,random", "strong:9,easy")
        }
        assert len(deals) == 1


def test_an_endless_game_needs_a_limit():
    game, bots = tree_game(node(0, node(1, 1, 1), 1)), parse_bots("random,random")
    game.max_length = None

    with pytest.raises(GuildhallError, match="never ends"):
        play_game(game, bots, 1)
    assert play_game(game, bots, 1, limit=1).decisions == 1


def test_a_users_own_bots_play(cli, my_bots):
    result = cli("simulate", "gamma-guild", "--bots", "my_bots:First,my_bots:Seeded", "--games", 2)

    assert result.code == 0
    assert "my_bots:Seeded" in result.out


def test_what_a_users_bot_prints_stays_out_of_the_json(cli, my_bots):
    result = cli("simulate", "gamma-guild", "--bots", "my_bots:First", "--games", 1, "--json")

    assert json.loads(result.out)["bots"] == ["my_bots:First"]
    assert "Thinking." in result.err


def test_a_users_bot_that_takes_a_seed_repeats(my_bots):
    game, bots = guildhall.load("gamma-guild"), parse_bots("my_bots:Seeded")

    assert play_game(game, bots, 1).actions == play_game(game, bots, 1).actions


@pytest.mark.parametrize(
    ("bots", "message"),
    [
        ("strnog", "Did you mean 'strong'?"),
        ("strnog:500", "Did you mean 'strong'?"),
        ("easy,", "There is no bot level ''"),
        ("strong:fast", "as in strong:500"),
        ("strong:0.1", "as in strong:0.1s"),
        ("strong:-5", "is not a budget"),
        ("strong:0", "from 1"),
        ("strong:0s", "above 0"),
        ("nowhere:Bot", "No module named 'nowhere'"),
        (":Bot", "cannot be imported"),
        ("my_bots:Missing", "no class called Missing"),
        ("my_bots:Mute", "needs a method decide"),
        ("my_bots:Needy", "'depth'"),
        ("my_bots:Broken", "my_bots.py, line 8. IllegalAction"),
        ("my_bots:Wrong", "Wrong.decide returned 'pass'"),
    ],
)
def test_a_bad_bot_exits_2_with_the_cause(cli, my_bots, bots, message):
    result = cli("simulate", "gamma-guild", "--bots", bots, "--json")

    assert (result.code, result.out) == (2, "")
    assert message in result.err


def test_more_bots_than_seats_are_refused():
    with pytest.raises(GuildhallError, match="3 bots for 2 seats"):
        play(guildhall.load(Bluff), "easy,easy,easy", games=1)
