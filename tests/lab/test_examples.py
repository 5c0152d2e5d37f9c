import random
from dataclasses import replace

import pytest

from guildhall.bots.specs import BotSpec
from guildhall.core.errors import RecordError
from guildhall.core.match import Match
from guildhall.core.record import Record
from guildhall.core.shared_record import link_to, read_link
from guildhall.lab.compare import compare
from guildhall.lab.examples import recorded
from guildhall.lab.report import report
from guildhall.lab.runner import runner
from tests.lab.support import RANDOM, race

PEGASUS = {"name": "Pegasus", "pace": 6}


class Fickle:
    def decide(self, view, legal_actions, sample):
        return random.SystemRandom().choice(legal_actions)


def games_of(study, words):
    with runner(count=1) as running:
        found = study(running)
        shown = zip(found.findings, recorded(running, found.findings), strict=True)
        return next(games for finding, games in shown if words in finding)


def test_a_cards_game_is_won_by_its_user_and_opens_where_it_is_played():
    game = race(PEGASUS)
    (shown,) = games_of(lambda running: report(running, game, RANDOM, 300), "winning: Pegasus")
    match = Match.resume(game, shown.record.entries)
    (played,) = [e for e in match.steps[shown.entry - 1].events if e.card == "Pegasus"]
    assert match.state.returns()[played.seat] == 1


def test_a_change_is_shown_by_one_deal_that_ended_both_ways():
    games = race(), race(start=3)
    shown = games_of(lambda running: compare(running, *games, RANDOM, 100), "seat 1 rises")
    ends = [Match.resume(g, one.record.entries).state for g, one in zip(games, shown, strict=True)]
    assert [end.returns()[0] > 0 for end in ends] == [False, True]
    deals = [[e.move for e in one.record.entries if e.by == "chance"] for one in shown]
    assert deals[0] == deals[1]


def test_a_bot_that_ignores_its_seed_is_never_shown_winning_a_game_that_it_lost():
    game, fickle = race(), BotSpec(f"{__name__}:Fickle")
    for seed in range(15):
        method = replace(RANDOM, bot=fickle, seed=seed)
        for shown in games_of(lambda running, m=method: report(running, game, m, 2), "seat"):
            seat = int(shown.about.split()[1]) - 1
            assert Match.resume(game, shown.record.entries).state.returns()[seat] == 1


def test_a_link_holds_the_whole_record_and_a_damaged_one_is_refused():
    record = Match(race()).record()
    secret = link_to("", record, 7).partition("#")[2]
    text, entry = read_link(secret, 10**6)
    assert (Record.from_json(text), entry) == (record, 7)
    for damaged in (secret[:-8], secret[2:], "", f"x{secret}", "1.é"):
        with pytest.raises(RecordError, match="damaged or cut short"):
            read_link(damaged, 10**6)
    with pytest.raises(RecordError, match="100 bytes at most"):
        read_link(secret, 100)
