"""The contract under random absences too, and what must stay secret."""

import json
import pickle

import pytest

import guildhall
from guildhall.core.events import heard_by
from guildhall.core.match import Match
from guildhall.games.hexcrawl.pack.effects import slug
from guildhall.games.hexcrawl.rules import odds, rolls, steps
from guildhall.testing import check_game
from guildhall.testing.sameness import same
from tests.games.hexcrawl.support import load, started


@pytest.mark.parametrize("players", [1, 2, 6])
def test_the_contract_holds_where_deaths_and_collapses_are_common(players):
    check_game(load(players, map="random", ale="literal", days=30), seed=players, probes=15)


def test_absences_at_any_moment_leave_a_game_that_replays():
    game, rng = guildhall.load("hexcrawl", players=3, ale="literal", days=60), guildhall.Rng(3)
    match, skipped = Match(game, "absences"), set()
    while not match.state.is_over():
        state, seat = match.state, rng.below(3)
        if rng.below(25) == 0:
            match.table_event("return" if state.is_away(seat) else "leave", seat)
        elif state.actor() >= 0 and not state.is_away(state.actor()) and rng.below(8) == 0:
            skipped.add(state.position.step)
            match.table_event("skip", state.actor())
        elif state.actor() >= 0:
            match.play(state.policy(rng) if rng.below(2) else rng.choice(state.legal_actions()))
        else:
            match.play(match.dealer.outcome(state))

    assert len(skipped) >= 7
    assert same(Match.resume(game, match.record().entries).state, match.state)


def test_a_clone_carries_every_field_at_every_move():
    state, rng = guildhall.load("hexcrawl", players=2, ale="literal").new_state(), guildhall.Rng(1)
    while not state.is_over():
        assert same(state.clone(), state)
        chance = state.actor() == guildhall.CHANCE
        state.apply(state.sample_chance(rng) if chance else rng.choice(state.legal_actions()))


def test_a_thawed_state_still_moves_the_party_on_the_map():
    table = started().do("play", "go n")
    table.state = pickle.loads(pickle.dumps(table.state))
    assert table.leave().party["at"] == [0, -1]


@pytest.mark.parametrize("seed", range(3))
def test_unspread_rumours_and_unexplored_sites_reach_no_other_seat(seed):
    game, rng = guildhall.load("hexcrawl", players=3, days=8), guildhall.Rng(seed)
    state, kept = game.new_state(), 0
    while not state.is_over():
        chance = state.actor() == guildhall.CHANCE
        move = state.sample_chance(rng) if chance else rng.choice(state.legal_actions())
        events = state.apply_and_tell(move)
        for seat in (None, 1):
            sites = state.position.sites
            secrets = sites.unknown & ~(0 if seat is None else sites.heard[seat])
            hidden = [site for site in range(len(game.lore.sites)) if secrets >> site & 1]
            told = json.dumps(heard_by(events, seat), ensure_ascii=False)
            assert not {site["site"] for site in state.view(seat)["sites"]} & set(hidden)
            assert not [site for site in hidden if game.lore.sites[site].name in told]
            kept += any(sites.rumours[0] >> site & 1 for site in hidden)
    assert kept


def test_a_resample_moves_the_hidden_sites_and_keeps_the_seats_own():
    state = started(2, map="random").state
    rumours = [site["site"] for site in state.view(0)["sites"]]
    deals = [state.resample(0, guildhall.Rng(seed)).position.sites for seed in range(20)]
    for site in range(len(state.position.sites.at)):
        assert (len({deal.at[site] for deal in deals}) == 1) == (site in rumours)
    assert len({deal.rumours[1] for deal in deals}) > 1


def test_trying_to_spread_anothers_rumour_tells_nothing():
    table = started(2).do("play", "go n")
    state, names = table.state, [slug(site.name) for site in table.game.lore.sites]
    first = state.from_text("spread tower")
    unheard = [
        first + site for site, name in enumerate(names) if f"spread {name}" not in table.offered()
    ]
    assert {state.why_not(action) for action in unheard} == {
        "You can only spread a rumour that you hold."
    }


def test_the_odds_shown_are_those_of_the_rules():
    game, rng, checked = guildhall.load("hexcrawl", days=25), guildhall.Rng(2), set()
    state = game.new_state()
    while not state.is_over():
        chance = state.actor() == guildhall.CHANCE
        judged = (steps.FORAGE_ROLL, steps.SCOUTING_ROLL, steps.COMBAT_ROLL)
        position = state.position
        if position.interrupt == steps.DICE and position.step in judged and not position.dice.row:
            told = list(every_roll(state))
            share = sum(bool(roll["good"]) for roll in told) / len(told)
            assert {roll["chance"] for roll in told} == {share}
            checked.add(told[0]["purpose"])
        state.apply(state.sample_chance(rng) if chance else state.policy(rng))
    assert checked == {"forage", "scouting", "combat"}


def every_roll(state):
    """More than three dice take two moves of chance."""
    for outcome in state.legal_actions():
        twin = state.clone()
        twin.position.party.pools[3] = 0  # No Luck, so the roll stands.
        told = [event.data for event in twin.apply_and_tell(outcome) if event.kind == "roll"]
        yield from told[:1] or every_roll(twin)


def test_the_terms_shown_with_a_roll_add_up_to_the_rules_result():
    game, rng, checked = guildhall.load("hexcrawl", days=25), guildhall.Rng(2), set()
    state = game.new_state()
    while not state.is_over():
        s = state.position
        if s.interrupt == steps.DICE and s.step in RESULTS and not s.dice.row:
            assert sum(term.amount for term in odds.thrown(s).terms) == RESULTS[s.step](s)
            checked.add(s.step)
        state.apply(state.sample_chance(rng) if state.actor() < 0 else state.policy(rng))
    assert checked == set(RESULTS)


RESULTS = {
    steps.FORAGE_ROLL: lambda s: rolls.forage_result(s, 0),
    steps.SCOUTING_ROLL: lambda s: rolls.scouting_margin(s, s.turn.destination, 0),
    steps.COMBAT_ROLL: lambda s: rolls.combat_result(s, s.meeting.foe(), 0),
    steps.SPOILS_ROLL: lambda s: rolls.spoils_result(s, s.meeting.foe(), 0),
}
