"""The standard pack, and the errors that a designer can make."""

import pytest

import guildhall
from guildhall.core.errors import GuildhallError, PackError
from guildhall.core.pack import build_pack
from guildhall.drawing import draw_face
from guildhall.games.hexcrawl.game import Hexcrawl
from tests.games.hexcrawl.support import load, rows, sheets, trades


@pytest.fixture(scope="module")
def game():
    return guildhall.load("hexcrawl")


def test_the_standard_pack_is_whole(game):
    lore = game.lore
    assert sum(not terrain.blocked for terrain in lore.terrains) >= 6
    assert len(lore.seasons) == 4
    assert len(lore.goods) >= 12
    assert len(lore.markets) >= 6
    assert sum(bool(site.rumour) for site in lore.sites) >= 12
    assert [len(calling.skills) for calling in game.tables.callings] == [6] * 4
    assert {skill.pp for skill in lore.skills} == {1, 2, 3, 4, 5}
    on_the_road = [x.foe for land in game.tables.terrains for x in land.encounters if x.foe]
    assert all(7 <= foe.impact <= 10 and 5 <= foe.health <= 15 for foe in on_the_road)
    assert list(Hexcrawl.check_pack(game.pack)) == []


def test_the_standard_classes_have_the_rules_stats(game):
    stats = {c.name: (c.health, c.stamina, c.will, c.luck, c.wits) for c in game.lore.classes}
    assert stats == {
        "Fighter": (3, 1, 0, 1, 0),
        "Hunter": (2, 1, 1, 1, 2),
        "Priest": (2, 0, 3, 1, 1),
        "Scout": (3, 2, 0, 1, 1),
    }
    assert {g.role: g.start for g in game.lore.goods if g.start} == {
        "gold": 12,
        "ration": 6,
        "ale": 12,
    }


def test_some_standard_markets_have_loops_of_different_lengths_and_home_has_none(game):
    lengths = [len(market.loop) for market in game.tables.markets]
    assert lengths[0] == 0
    assert {3, 5} <= set(lengths)


def test_every_standard_card_draws_with_its_text_fitted(game):
    for card in game.cards():
        assert "data-overflow" not in draw_face(Hexcrawl, card.front), card.name


def edited(sheet, row, **cells):
    contents = sheets()
    contents[sheet][row] |= cells
    return contents


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (edited("trades", 0, get="Timbre"), "trades, entry 1, column get.*Did you mean 'Timber'"),
        (edited("encounters", 0, foe="Wulf"), "column foe.*Did you mean 'Wolf'"),
        (edited("loot", 1, effect="gain gould 5"), "loot, entry 2.*Did you mean 'Gold'"),
        (edited("encounters", 0, roll=2), "Field needs one encounter for each roll"),
        (edited("weather", 0, roll=3), "Wet needs a row for a roll of 2"),
        (edited("loot", 2, roll=6), "2 rows for a roll of 6"),
        (edited("goods", 0, role=None), "One good must have the role gold"),
        (edited("goods", 4, name="timber "), "listed twice"),
        (edited("goods", 4, icon="sheeep"), "no free icon"),
        (edited("terrains", 0, colour="green"), "six hex digits"),
        (edited("parties", 0, skills="Greed, Drill"), "Plain costs 33 PP"),
        (edited("parties", 0, skills="Mend"), "'Mend' is not on the sheet skills for a Fighter"),
        (edited("parties", 0, party="Loner"), "Loner needs 4 to 6 characters"),
        (edited("goals", 0, goal="light 2"), "needs 2 old fire sites, and the pack has 1"),
        (edited("goals", 0, players=2), "a goal for 1 player"),
        (edited("world", 0, terrain="Lake"), "blocked terrain"),
        (edited("map", 0, market="Fair"), "Fair is already on the map"),
        (edited("buildings", 0, cost="pay fur 1; pay fur 2"), "each good once"),
        (sheets() | {"buildings": []}, "The beacon has no row"),
        (sheets() | {"classes": []}, "needs 1 to 8 rows"),
        (sheets() | {"trades": sheets()["trades"][:-1]}, "Post needs 1 to 60 trades"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_faulty_pack_is_refused_with_the_cause(contents, message):
    with pytest.raises(PackError, match=message):
        build_pack(Hexcrawl, contents)


@pytest.mark.parametrize("sheet", sheets())
def test_an_empty_sheet_is_refused_or_played_but_never_crashes(sheet):
    optional = ("parties", "map")
    try:
        game = load(changes={sheet: []}, map="random", days=3)
    except PackError:
        assert sheet not in optional
    else:
        assert sheet in optional
        assert guildhall.playout(game.new_state(), guildhall.Rng(1)) > 0


def test_two_markets_may_not_share_a_table():
    twins = trades("Home", "1 Gold 1 Fur") + trades("Fair", "1 gold 1 fur")
    with pytest.raises(PackError, match="Fair has Home's"):
        load(changes={"trades": twins + trades("Post", "9 Gold 1 Fur")})


def test_a_loop_that_was_not_meant_gets_a_warning_that_spells_it_out():
    (problem,) = Hexcrawl.check_pack(build_pack(Hexcrawl, edited("markets", 1, loop=False)))
    assert problem.warning
    assert all(deal in problem.message for deal in ("2 Gold for 2 Wool", "1 Fur for 4 Gold"))


def test_a_loop_through_ale_is_found():
    contents = sheets()
    contents["trades"] += trades("Post", "2 Ale 1 Gold")
    (problem,) = Hexcrawl.check_pack(build_pack(Hexcrawl, contents))
    assert "2 Gold for 6 Ale" in problem.message


def test_a_drawn_map_with_no_room_for_the_goal_is_refused_when_it_is_chosen():
    tiny = {"map": rows("q r terrain", (0, 1, "Field"))}
    assert load(changes=tiny, map="random")
    with pytest.raises(GuildhallError, match="own map cannot be won"):
        load(changes=tiny)
