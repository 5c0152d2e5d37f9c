"""What the board and its pages tell a player."""

import re

import pytest
from markupsafe import Markup

from guildhall.core import hexes
from guildhall.core.events import heard_by
from guildhall.games.hexcrawl.views import journal
from guildhall.web import guide
from guildhall.web.rendering import pages_of
from tests.games.hexcrawl.support import at_fair, sheets, started
from tests.games.hexcrawl.views.test_boards import page, terminal


def words(table, name="board", **asked):
    return Markup(page(table, name, **asked)).striptags()


def with_fires(*fires, lakes=()):
    """The party stands at home, and has heard of an old fire site on each of these hexes."""
    sites = [{"name": f"Fire {n}", "distance": 9, "beacon": True} for n in range(len(fires))]
    special = {at: {"site": f"Fire {n}"} for n, at in enumerate(fires)}
    special |= {at: {"terrain": "Lake"} for at in lakes}
    land = [
        {"q": q, "r": r, "terrain": "Field", **special.get((q, r), {})}
        for q, r in hexes.within(3)
        if q or r
    ]
    return started(changes={"sites": sites, "map": land})


def marks(table):
    ways = table.game.scene(table.view, "board")["s"].ways
    return {way.name: way.nearer.row.name for way in ways if way.nearer}


def test_the_ways_that_shorten_the_walk_are_marked():
    assert marks(with_fires((1, -2)).do("play")) == {"n": "Fire 0", "ne": "Fire 0"}


def test_next_to_a_fire_site_only_its_own_hex_is_marked():
    table = with_fires((0, -1), (0, 3)).do("play")
    assert marks(table) == {"n": "Fire 0"}
    assert "Old fire site" in words(table)


def test_with_the_straight_way_blocked_the_ways_round_are_marked():
    assert set(marks(with_fires((0, -2), lakes=[(0, -1)]).do("play"))) == {"nw", "ne"}


def test_a_turn_can_begin_with_a_tap_on_a_hex_unless_the_party_is_lost():
    table = started()
    ahead = table.view["turn"]["ahead"]
    assert """data-moves='["play", "go n"]'""" in page(table)
    assert table.do("play").view["turn"]["ways"] == ahead
    assert "data-moves" not in page(started().walk("nw", entry=3))


def test_the_goal_and_the_goods_for_it_are_in_view():
    told = words(started().set(timber=1))
    assert "Light 1 Beacon 0 of 1" in told
    assert "For a Beacon: Timber 1 of 2" in told


def test_the_risk_of_a_death_is_shown_as_such():
    table = started().set(stamina=0).walk("nw").do("roll 3 4")
    assert "8% risk of a death" in words(table)
    assert "92%" not in words(table)


@pytest.mark.parametrize(
    ("table", "told"),
    [
        (
            lambda: at_fair(luck=1).do("forage", "roll 1 2"),
            ["to forage", "need 7 or more", "33% to succeed", "Find too little"],
        ),
        (
            lambda: at_fair(luck=1).do("ration", "roll 1 2"),
            ["to scout the Field", "Ambushed in any fight"],
        ),
        (lambda: started(luck=1).walk("nw", entry=1), ["what you meet in the Field", "Field wolf"]),
        (
            lambda: started(luck=1).walk("nw", entry=2).do("roll 1 6"),
            ["to fight the Ogre", "Lose 3 Health"],
        ),
        (
            lambda: started(luck=1).set(stamina=0).walk("nw").do("roll 1 2"),
            ["at 0 Stamina", "17% risk of a death", "A character dies"],
        ),
        (
            lambda: started(luck=1).walk("nw", entry=3).do("play", "roll 1"),
            ["Lost party strays", "Stray north"],
        ),
        (
            lambda: at_fair(luck=1).do("ration", "roll 3 4", "roll 2", "roll 6 6 6", "roll 1"),
            ["how many dice of loot", "Loot dice: 0"],
        ),
        (
            lambda: at_fair(luck=1).do(
                "ration", "roll 3 4", "roll 2", "roll 6 6 6", "roll 2", "roll 1"
            ),
            ["for loot", "Find: Nothing"],
        ),
    ],
)
def test_luck_says_what_the_roll_is_for_and_what_keeping_it_means(table, told):
    table = table()
    assert table.step == "luck"
    assert [phrase for phrase in told if phrase not in words(table)] == []
    assert "[1" not in terminal(table)


def test_a_collapse_shows_its_loop_to_everyone():
    table = at_fair().do("trade 3", "trade 3", "trade 3", "trade 4", "trade 4", "trade 5")
    table = table if table.step == "sharing" else table.do("trade 5")
    for seat in (0, None):
        told = words(table, seat=seat)
        assert re.search(
            "2 Gold for 2 Wool 3 times.*3 Wool for 1 Fur twice.*1 Fur for 4 Gold", told
        )
        assert "3 Gold became 4 Gold" in told
    assert "3 Gold became 4 Gold" in terminal(table)


def test_no_two_parties_look_alike():
    tokens = re.findall(r'class="hx-token (hx-seat-\d).*?fill="#fff"\s+d="(.*?)"', page(started(2)))
    assert len({colour for colour, _ in tokens}) == len({emblem for _, emblem in tokens}) == 2


def test_a_new_partys_skills_take_one_line():
    (line,) = [event for event in started(party="skilled").events if event.kind == "learn"]
    assert "Priest 3 knows Mend and Hymn." in line.text
    assert line.data["cards_used"] == ["Drill", "Snares", "Mend", "Hymn", "Compass", "Glass"]


def test_the_guide_says_what_the_party_lacks_and_where_to_get_it():
    def lessons(table):
        due = guide.lessons(table.game, {"view": table.view, "my_turn": True, "over": False})
        return {lesson["title"]: Markup(lesson["html"]).striptags() for lesson in due}

    table = started().set(timber=1).walk("nw")
    assert "1 Timber more. Home has some for sale" in lessons(table)["Short of goods"]
    assert "you lack 1 Timber" in lessons(table.set(at=(-2, 0)))["No goods, no Beacon"]
    assert not {"Short of goods", "No goods, no Beacon"} & set(lessons(table.set(timber=2)))


def test_the_atlas_draws_the_part_in_view_with_its_prices():
    table = started().walk("n")
    assert "3 Wool for 1 Fur" in words(table, "atlas")
    assert page(table, "atlas").count('<use href="#atlas-') > 37
    assert "Fair" not in page(table, "atlas", q=40, r=0)
    assert not re.search(r'<use href="#atlas-\w+-\d+" y="0', page(table, "atlas", q=40, r=0))


def test_a_hex_keeps_the_secret_of_its_site():
    table = started()
    assert "Tower" in words(table, "hex", q=-2, r=0)
    assert "Tower" not in words(table, "hex", seat=None, q=-2, r=0)


@pytest.mark.parametrize("number", [-999_999_999, 0, 999_999_999])
def test_every_page_takes_any_address(number):
    table = started()
    for name in pages_of(table.game):
        for key in ("q", "day", "start", "before"):
            assert "<h1>" in page(table, name, **{key: number})


class Counted(list):
    read = 0

    def __getitem__(self, lines):
        found = super().__getitem__(lines)
        self.read += len(found)
        return found


def long_log(days, lines_a_day):
    heading, tale = {"kind": "heading", "text": ""}, {"kind": "", "text": "", "seat": 0}
    log = Counted()
    for day in range(1, days + 1):
        log.append(heading | {"data": {"day": day, "weather": 0}})
        log += [tale | {"data": {"tale": f"{day}.{n}", "party": 0}} for n in range(lines_a_day)]
    return log


@pytest.mark.parametrize(("days", "lines_a_day"), [(1, 3), (90, 11), (3, 700)])
def test_the_journals_pages_tell_each_line_once_in_either_direction(days, lines_a_day):
    def tales(leaves):
        days = [day for leaf in leaves for day in leaf.days]
        return [tale for day in days for entry in day.entries for tale, _ in entry.sentences]

    log = long_log(days, lines_a_day)
    onward, backward = [journal.leaf(log, {"start": 0})], [journal.leaf(log, {})]
    while onward[-1].end < len(log):
        onward.append(journal.leaf(log, {"start": onward[-1].end}))
    while backward[0].start:
        backward.insert(0, journal.leaf(log, {"before": backward[0].start}))
    everything = [line["data"]["tale"] for line in log if not line["kind"]]
    assert tales(onward) == tales(backward) == everything


def test_a_page_of_the_journal_reads_little_of_a_long_log():
    log = long_log(2000, 11)
    assert journal.leaf(log, {}).days[-1].number == 2000
    assert log.read == 300
    assert journal.leaf(log, {"day": 1234}).days[0].number == 1234
    assert journal.leaf(log, {"day": 9999}).days[0].number == 2000
    assert log.read < 3000


def test_a_name_that_looks_like_a_seat_is_left_alone():
    classes = sheets()["classes"]
    classes[0]["names"] = "Lute Player 2"
    table = started(2, changes={"classes": classes})
    assert "Bo gathers a party: Lute Player 2 the Fighter" in words(table, seat=None)
    assert heard_by(table.events, None)[1]["text"].parts[0] == 0
