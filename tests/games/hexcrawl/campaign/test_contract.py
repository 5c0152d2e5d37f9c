"""The contract in every scenario, and tables whose players come and go."""

import pytest

import guildhall
from guildhall.core.match import Match
from guildhall.testing import check_game
from guildhall.testing.sameness import same
from tests.games.hexcrawl.campaign.support import load, shifting
from tests.support import SOAK

SCENARIOS = ("live-coals", "the-peace", "the-long-dark")
TABLES = [(name, players) for name in SCENARIOS for players in range(1, 7)]


@pytest.mark.parametrize(("scenario", "players"), TABLES if SOAK else TABLES[::7])
def test_the_contract_holds_in_each_scenario(scenario, players):
    game = guildhall.load("hexcrawl", players=players, scenario=scenario)
    check_game(game, seed=players, probes=25 if SOAK else 6, longest=3000 if SOAK else 600)


@pytest.mark.parametrize(("scenario", "players"), [("coals", 3), ("peace", 2), ("dark", 4)])
def test_the_contract_holds_where_everything_is_close_together(scenario, players):
    check_game(load(players, scenario, shifting()), seed=players, probes=12, longest=900)


@pytest.mark.parametrize("seed", range(10 if SOAK else 1))
@pytest.mark.parametrize("scenario", ["coals", "peace", "dark"])
def test_absences_at_any_moment_leave_a_game_that_replays(scenario, seed):
    game, rng = load(4, scenario, shifting()), guildhall.Rng(seed)
    match = Match(game, seed)
    while not match.state.is_over():
        state, seat = match.state, rng.below(4)
        if rng.below(30) == 0:
            match.table_event("return" if state.is_away(seat) else "leave", seat)
        elif state.actor() >= 0 and not state.is_away(state.actor()) and rng.below(12) == 0:
            match.table_event("skip", state.actor())
        elif state.actor() >= 0:
            match.play(state.policy(rng) if rng.below(3) else rng.choice(state.legal_actions()))
        else:
            match.play(match.dealer.outcome(state))
    assert same(Match.resume(game, match.record().entries).state, match.state)
