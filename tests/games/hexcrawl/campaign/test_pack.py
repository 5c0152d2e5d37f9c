"""The campaign's sheets, the standard scenarios, and packs from before them."""

from pathlib import Path

import pytest

import guildhall
from guildhall.core.errors import GuildhallError, PackError
from guildhall.core.pack import build_pack
from guildhall.core.packed.axial import distance
from guildhall.games.hexcrawl.game import Hexcrawl
from guildhall.games.hexcrawl.pack.lore import Lore, variations
from guildhall.games.hexcrawl.pack.numbers import BOUNDS, field_of
from guildhall.games.hexcrawl.rules.house import House
from tests.games.hexcrawl import support
from tests.games.hexcrawl.campaign.support import numbers, sheets, shifting
from tests.promises.pinning import digest

RELEASED = Path(__file__).parents[3] / "promises/stored/0.1.0/hexcrawl-csv"


def edited(sheet, row, **cells):
    contents = sheets()
    contents[sheet][row] |= cells
    return contents


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (edited("sites", 6, effect="info dead"), "column effect.*Did you mean 'Deed'"),
        (edited("loot", 1, effect="item pott"), "Did you mean 'Pot'"),
        (edited("sites", 8, scenario="Cools"), "not a scenario.*Did you mean 'Coals'"),
        (edited("sites", 6, effect=""), "No site gives Deed"),
        (edited("sites", 5, foe="Wolf"), "Court is a dispute"),
        (edited("disputes", 0, second="Deed"), "two different pieces"),
        (edited("scenarios", 0, players=4), "Coals needs a row for 1 party"),
        (edited("scenarios", 3, name="beacons"), "Name this another way"),
        (edited("scenarios", 3, goal="accord 2"), "needs 2 disputes, and the pack has 1"),
        (edited("scenarios", 4, crisis=None), "names none"),
        (edited("scenarios", 0, goal="deliver relic 1"), "No site or market gives Relic"),
        (edited("skills", 4, wits=0), "column once.*Mend is free"),
        (edited("parties", 0, knack=True), "Plain can have one knack"),
        (edited("encounters", 3, success="pp 1"), "needs a difficulty"),
        (edited("terrains", 0, yields="Wol"), "Did you mean 'Wool'"),
        (edited("trades", 0, table=1), "lacks table 2, 3, 4, 5 and 6"),
        (edited("trades", 3, table=1), "Only home’s market shifts"),
        (edited("goods", 7, role=None), "role oil"),
        (edited("activities", 5, effect=""), "needs an effect"),
        (sheets() | {"encounters": sheets()["encounters"][:12]}, "Lake needs one encounter"),
        (sheets() | numbers(offer=1), "no number 'offer'.*Did you mean 'offers'"),
        (sheets() | numbers(offers=7), "offers runs from 0 to 6, not 7"),
        (
            support.sheets() | {"loot": [{"name": "A", "roll": 1, "effect": "reputation 1"}]},
            "Only a campaign",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_faulty_campaign_is_refused_with_the_cause(contents, message):
    with pytest.raises(PackError, match=message):
        build_pack(Hexcrawl, contents)


def test_loops_are_checked_table_by_table():
    (problem,) = Hexcrawl.check_pack(build_pack(Hexcrawl, sheets() | shifting()))
    assert "Home, with table 6, has a loop" in problem.message


def test_an_older_pack_plays_as_it_did():
    older = guildhall.load("hexcrawl", pack=RELEASED, days=6)
    assert older.revision == 2
    assert digest(older) == digest(guildhall.load("hexcrawl", revision=1, days=6))


def test_revision_one_refuses_a_campaigns_pack():
    with pytest.raises(GuildhallError, match="Use revision 2"):
        guildhall.load("hexcrawl", pack=guildhall.load("hexcrawl").pack, revision=1)


def test_the_standard_campaign_is_whole():
    lore, house = Lore(guildhall.load("hexcrawl").pack), House()
    assert {field_of(row.name) for row in lore.numbers} == set(BOUNDS)
    assert all(hasattr(house, field) for field in BOUNDS)
    assert len({row.member for row in lore.members if row.knack}) == len(lore.ready_made) == 4
    assert {row.terrain for row in lore.encounters if row.talk} == {x.name for x in lore.terrains}
    lines = [line for row in lore.encounters for line in (row.text, *variations(row.again))]
    assert len(set(lines)) == len(lines) >= 4 * len(lore.encounters)


@pytest.mark.parametrize("players", [1, 6])
def test_the_two_pieces_for_a_dispute_lie_four_hexes_apart(players):
    game, rng = guildhall.load("hexcrawl", players=players, scenario="the-peace"), guildhall.Rng(1)
    for _ in range(5):
        state = game.new_state()
        while state.actor() == guildhall.CHANCE:
            state.apply(state.sample_chance(rng))
        for at in (state.position.sites.at, state.resample(0, rng).position.sites.at):
            pairs = [
                (at[n], at[x.apart_from])
                for n, x in enumerate(game.tables.sites)
                if x.apart_from >= 0
            ]
            assert {distance(a, b) >= 4 for a, b in pairs if a} == {True}


def test_live_coals_is_played_with_ready_made_parties():
    table = support.Table(guildhall.load("hexcrawl", scenario="live-coals")).do("roll 1", "play")
    assert {move.split()[0] for move in table.offered()} == {"ready"}
