"""Questions with one useful answer, which a table spares a person."""

import pytest

from guildhall.core.match import Match
from guildhall.tables.commands import playing
from guildhall.tables.service import Tables
from guildhall.tables.storage.database import Database
from guildhall.tables.tokens import new_token
from tests.games.hexcrawl.support import at_fair, load, sheets, started


def answer(table):
    action = table.game.idle_answer(table.state)
    return None if action is None else table.state.to_text(action)


def foraging_in_the_wood(roll, luck):
    return started(luck=luck).set(at=(1, 0)).do("play", "go n", "forage", roll)


def test_luck_is_idle_when_no_reroll_could_succeed():
    assert answer(foraging_in_the_wood("roll 1 2", luck=1)) == "keep"
    assert answer(foraging_in_the_wood("roll 1 3", luck=1)) is None


def test_two_ones_are_worth_asking_about_only_with_luck_for_both():
    assert answer(foraging_in_the_wood("roll 1 1", luck=1)) == "keep"
    assert answer(foraging_in_the_wood("roll 1 1", luck=2)) is None


def test_luck_is_idle_when_the_blow_already_wins():
    def against_the_wolf(roll):
        return at_fair(luck=1).do("ration", "roll 3 4", "roll 1", "keep", roll)

    assert answer(against_the_wolf("roll 1 5 6")) == "keep"
    assert answer(against_the_wolf("roll 1 5 5")) is None


def test_a_beacon_is_idle_only_away_from_a_fire_site_while_the_goal_needs_it():
    def arriving(at=(0, 0), mode="goal", **goods):
        table = started(mode=mode).set(at=at, timber=2, **goods)
        return table.do("play", "go nw", "ration", "roll 3 3")

    assert answer(arriving()) == "move on"
    assert answer(arriving(at=(-1, 0))) is None
    assert answer(arriving(wool=5)) is None
    assert answer(arriving(mode="endless")) is None


@pytest.mark.parametrize(
    ("by_hand", "always_ask", "asked"),
    [(True, False, False), (True, True, True), (False, False, True)],
)
def test_a_table_answers_only_for_a_page_that_lets_it(tmp_path, by_hand, always_ask, asked):
    goods = sheets()["goods"]
    goods[3]["start"] = 2
    classes = [row | {"luck": 0} for row in sheets()["classes"]]
    game, key = load(changes={"goods": goods, "classes": classes}), new_token()
    match = Match(game, "a deal")
    for move in ("play", "ready plain", "play", "go nw"):
        match.deal()
        match.play(match.state.from_text(move))
    tables = Tables(Database(tmp_path / "tables.sqlite3"))
    table = tables.create(game, ["me"], key, entries=match.record().entries, always_ask=always_ask)

    version = table.progress.version
    table = tables.change(
        table.id, lambda draft: playing.move(draft, key, version, ["ration"], by_hand=by_hand)
    )
    tables.database.close()
    assert (table.state.view(0)["turn"]["step"] == "working") == asked
