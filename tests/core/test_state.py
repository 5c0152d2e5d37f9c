"""The base class, through a game written in plain Python."""

import pickle
import subprocess
import sys

import numpy as np
import pytest

import guildhall
from guildhall.core.events import Event, heard_by
from guildhall.testing import check_game
from tests.support import ROOT
from tests.toy import STAND, Bluff, BluffState


def dealt(*cards):
    state = guildhall.load(Bluff, players=len(cards)).new_state()
    for card in cards:
        state.apply(card)
    return state


@pytest.mark.parametrize("action", [-1, 3, 8, 2**80])
def test_an_illegal_action_is_refused_and_changes_nothing(action):
    state = dealt(1, 2)
    with pytest.raises(guildhall.IllegalAction):
        state.apply(action)
    assert (state.actor(), state.hands) == (0, [1, 2])


def test_numpy_ints_are_actions():
    state = dealt(1, 2)
    state.apply(np.int64(STAND))
    assert state.actor() == 1


def test_a_plain_subclass_keeps_its_fields_through_a_pickle():
    state = dealt(1, 2)
    state.apply(STAND)
    thawed = pickle.loads(pickle.dumps(state))
    assert (thawed.hands, thawed.actor(), thawed.game.players) == ([1, 2], 1, 2)


def test_playout_counts_decisions_and_not_chance():
    state = guildhall.load(Bluff, players=3).new_state()
    assert guildhall.playout(state, guildhall.Rng(1)) == 3
    assert sorted(state.returns()) == [-1, -1, 1]


def test_resigning_ends_a_game_for_two():
    state = dealt(6, 1)
    state.apply_table_event("resign", 0)
    assert (state.is_over(), state.clone().returns()) == (True, [-1, 1])


def test_a_seat_that_resigned_loses_though_the_others_play_on():
    state = dealt(6, 1, 2)
    state.apply_table_event("resign", 0)
    for _ in range(3):
        state.apply(STAND)
    assert state.returns()[0] == -1


def test_a_game_refuses_table_events_that_it_has_no_rule_for():
    with pytest.raises(guildhall.IllegalAction, match="no rule for 'skip'"):
        dealt(1, 2).apply_table_event("skip", 0)


def test_each_seat_hears_only_its_own_events():
    events = [Event("all"), Event("secret", only_for=0), Event("cover", not_for=0)]
    heard = {seat: [e["text"] for e in heard_by(events, seat)] for seat in (0, 1, None)}
    assert heard == {0: ["all", "secret"], 1: ["all", "cover"], None: ["all", "cover"]}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"players": 2}, "Gamma Guild is for 1 player, not 2"),
        ({"leed": "ties"}, "Did you mean 'lead'"),
        ({"lead": "tie"}, "Did you mean 'ties'"),
        ({"mission": 5}, "from 3 to 4"),
        ({"days": True}, "from 1 to 30"),
    ],
)
def test_a_bad_setting_is_named(arguments, message):
    with pytest.raises(guildhall.GuildhallError, match=message):
        guildhall.load("gamma-guild", **arguments)


@pytest.mark.parametrize(
    ("method", "fault", "message"),
    [
        ("redeal", lambda self, seat, rng: rng.shuffle(self.hands), "changed the seat's view"),
        ("redeal", lambda self, seat, rng: rng.shuffle(self.deck), "a bot could peek"),
        ("view", lambda self, seat: {"hands": list(self.hands)}, "changed the seat's view"),
        ("moves", lambda self: [7, 0], "sorted"),
        ("to_text", lambda self, action: "move", "share their notation"),
        (
            "apply",
            lambda self, action: action in self.legal_actions() and self.play(action),
            "was accepted",
        ),
        ("pieces", lambda self: {"cards": len(self.deck)}, "Pieces changed"),
    ],
)
def test_the_contract_suite_catches_a_broken_game(monkeypatch, method, fault, message):
    monkeypatch.setattr(BluffState, method, fault)
    with pytest.raises(AssertionError, match=message):
        check_game(guildhall.load(Bluff, players=3))


def test_importing_loads_no_web_or_lab_library():
    heavy = "fastapi", "sqlalchemy", "scipy", "matplotlib", "numpy", "pydantic", "jinja2"
    code = f"import guildhall, sys; print([name for name in {heavy} if name in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"


def test_an_entry_point_adds_a_game_and_a_broken_one_harms_no_other(tmp_path):
    info = tmp_path / "bluff-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: bluff\nVersion: 1\n")
    (info / "entry_points.txt").write_text(
        "[guildhall.games]\nbluff = tests.toy:Bluff\nbroken = no_such_module:Game\n"
    )
    code = (
        f"import sys; sys.path += [{str(tmp_path)!r}, {str(ROOT)!r}]\n"
        "from guildhall.registry import game_types\n"
        "print(*(kind.id for kind in game_types()))"
    )
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert run.stdout.split() == ["bluff", "gamma-guild", "gloom", "hexcrawl", "neuroshima"]
    assert "broken (no_such_module:Game) failed to load" in run.stderr
