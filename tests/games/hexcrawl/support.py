"""A small, plain pack, and a table that plays it in notation. So tuning breaks no test."""

import pytest

import guildhall
from guildhall.core import hexes
from guildhall.core.pack import build_pack
from guildhall.core.packed.axial import hex_at
from guildhall.games.hexcrawl.game import Hexcrawl
from guildhall.games.hexcrawl.pack.effects import POOLS
from guildhall.games.hexcrawl.rules import steps
from guildhall.games.hexcrawl.views.chart import Chart


def rows(columns, *lines):
    return [
        {name: cell for name, cell in zip(columns.split(), line, strict=True) if cell is not None}
        for line in lines
    ]


def trades(market, *deals):
    """Each deal is as in "2 Gold 1 Timber"."""
    return rows("market pay give receive get", *((market, *deal.split()) for deal in deals))


def sheets():
    """Home is ringed by Fields, but for a Lake to the south. Fair is a town to the north."""
    special = {
        (0, 1): {"terrain": "Lake"},
        (0, -1): {"market": "Fair"},
        (1, 0): {"terrain": "Wood"},
        (-2, 0): {"site": "Tower"},
        (2, -2): {"site": "Spring"},
    }
    return {
        "world": [{"name": "Testland", "home": "Home", "terrain": "Field"}],
        "goals": [{"players": 1, "goal": "light 1", "days": 200}],
        "classes": rows(
            "name health stamina will luck wits",
            ("Fighter", 3, 1, 0, 1, 0),
            ("Hunter", 2, 1, 1, 1, 2),
            ("Priest", 2, 0, 3, 1, 1),
            ("Scout", 3, 2, 0, 1, 1),
        ),
        "skills": rows(
            "name learner pp effect wits",
            ("Drill", "Fighter", 3, "combat 2", 0),
            ("Shield", "Fighter", 3, "guard 1", 0),
            ("Greed", "Fighter", 30, "loot 2", 0),
            ("Snares", "Hunter", 2, "forage 1", 0),
            ("Mend", "Priest", 3, "health 3", 1),
            ("Hymn", "Priest", 1, "will 2", 1),
            ("Compass", "Scout", 2, "shake_off", 1),
            ("Glass", "Scout", 2, "look; boost scouting 2", 1),
        ),
        "parties": rows(
            "party member skills",
            *(("Plain", member, None) for member in ("Fighter", "Hunter", "Priest", "Scout")),
            ("Skilled", "Fighter", "Drill"),
            ("Skilled", "Hunter", "Snares"),
            ("Skilled", "Priest", "Mend, Hymn"),
            ("Skilled", "Scout", "Compass, Glass"),
        ),
        "goods": rows(
            "name role start use",
            ("Gold", "gold", 12, None),
            ("Ration", "ration", 6, None),
            ("Ale", "ale", 12, None),
            *((name, None, 0, None) for name in ("Timber", "Wool", "Fur")),
            ("Herb", None, 0, "will 2"),
        ),
        "markets": rows("name loop", ("Home", False), ("Fair", True), ("Post", False)),
        "trades": [
            *trades("Home", "2 Gold 1 Timber", "1 Timber 2 Gold", "1 Gold 1 Ration"),
            *trades("Fair", "2 Gold 2 Wool", "3 Wool 1 Fur", "1 Fur 4 Gold", "1 Timber 3 Gold"),
            *trades("Post", "1 Gold 3 Ration"),
        ],
        "terrains": rows(
            "name weight blocked forage scouting towns",
            ("Field", 5, False, 7, 7, 10),
            ("Wood", 5, False, 9, 9, 0),
            ("Lake", 5, True, 0, 0, 0),
        ),
        "foes": rows("name impact health loot", ("Wolf", 7, 5, None), ("Ogre", 10, 6, 1)),
        "encounters": [
            row
            for land in ("Field", "Wood")
            for row in rows(
                "name terrain roll foe effect avoid",
                (f"{land} wolf", land, 1, "Wolf", "gain fur 1", 0),
                (f"{land} ogre", land, 2, "Ogre", None, 0),
                (f"{land} fog", land, 3, None, "lost", 0),
                (f"{land} calm", land, 4, None, None, 0),
                (f"{land} pit", land, 5, None, "health -3", 2),
                (f"{land} dread", land, 6, None, "will -9", 0),
            )
        ],
        "sites": rows(
            "name distance beacon foe effect returns",
            ("Tower", 2, True, "Wolf", "pp 2", 0),
            ("Spring", 2, False, None, "gain herb 1", 3),
            *((name, 3, False, None, None, 0) for name in ("Cairn", "Stone", "Well")),
        ),
        "weather": rows(
            "season roll name scouting forage ambush recovery",
            ("Wet", 2, "Storm", -2, -1, 2, -1),
            ("Wet", 4, "Mild", 0, 0, 0, 0),
            ("Dry", 2, "Sun", 0, 0, 0, 0),
        ),
        "loot": rows(
            "name roll effect",
            ("Nothing", 1, None),
            ("Purse", 6, "gain gold 5"),
            ("Hoard", 12, "gain gold 50"),
        ),
        "buildings": rows(
            "kind days cost stamina",
            ("beacon", 1, "pay timber 2", 1),
            ("trading post", 2, "pay wool 5", 0),
            ("guildhall", 1, "pay fur 9", 0),
        ),
        "map": [
            {"q": q, "r": r, "terrain": "Field", **special.get((q, r), {})}
            for q, r in hexes.within(3)
            if q or r
        ],
    }


# What every pack gains. `both_rules` adds a scenario, which switches the campaign on.
EXTRA = {}
# For a test of something that the campaign changes, and tests for itself.
first_rules = pytest.mark.parametrize("both_rules", ["first rules"], indirect=True)


def load(players=1, changes=None, **options):
    pack = build_pack(Hexcrawl, sheets() | EXTRA | (changes or {}))
    return guildhall.load(Hexcrawl, players=players, pack=pack, **{"map": "pack"} | options)


class Table:
    """Chance is dull unless a test speaks for it: Mild weather, Fields, no towns."""

    def __init__(self, game):
        self.game, self.state, self.events = game, game.new_state(), []
        self.weather = "roll 3 4"
        self._deal()

    def do(self, *moves):
        for move in moves:
            self.events += self.state.apply_and_tell(self.state.from_text(move))
            self._deal()
            if EXTRA and self.state.position.step == steps.PACING:
                self.do("march" if "march" in self.offered() else "camp rest")
        return self

    def event(self, event, seat):
        self.events += self.state.apply_table_event(event, seat)
        self._deal()
        return self

    def _deal(self):
        state = self.state
        while state.actor() == guildhall.CHANCE:
            if state.chance_key().name.startswith("weather"):
                self.events += state.apply_and_tell(state.from_text(self.weather))
            elif self.offered()[0].startswith("roll"):
                return
            else:
                self.events += state.apply_and_tell(state.legal_actions()[0])

    def walk(self, way, entry=4):
        """A turn on a ration, unscouted but not ambushed, up to the given encounter."""
        return self.do("play", f"go {way}").leave(entry)

    def leave(self, entry=4):
        self.do("ration", "roll 3 3" if self.difficulty() == 7 else "roll 4 4")
        if "move on" in self.offered():
            self.do("move on")
        return self.do(f"roll {entry}")

    def difficulty(self):
        return self.state.position.terrain(self.state.position.turn.destination).scouting

    def offered(self):
        return [self.state.to_text(action) for action in self.state.legal_actions()]

    def refusal(self, move):
        try:
            self.state.apply(self.state.from_text(move))
        except guildhall.IllegalAction as error:
            return str(error)
        raise AssertionError(f"{move!r} was allowed.")

    def set(self, party=0, at=None, **numbers):
        """Sets pools and goods by name."""
        chosen, goods = (
            self.state.position.parties[party],
            [g.name.lower() for g in self.game.lore.goods],
        )
        if at:
            chosen.where = hex_at(*at)
        for name, number in numbers.items():
            if name in POOLS:
                chosen.pools[POOLS.index(name)] = number
            else:
                chosen.goods[goods.index(name)] = number
        return self

    @property
    def view(self):
        return self.state.view(0)

    @property
    def step(self):
        return self.view["turn"]["step"]

    @property
    def party(self):
        return self.view["parties"][0]

    def has(self, name, party=0):
        shown = self.view["parties"][party]
        goods = zip(self.game.lore.goods, shown["goods"], strict=True)
        return (shown["pools"] | {good.name.lower(): count for good, count in goods})[name]

    @property
    def chart(self):
        return Chart(self.game.lore, self.view)

    def place(self, q, r):
        return self.chart.place((q, r))


def started(players=1, party="plain", luck=0, changes=None, **options):
    """Day 2, with a party for each seat. They have no Luck, so no re-roll is offered."""
    table = Table(load(players, changes, **options))
    for seat in range(players):
        table.do("play", f"ready {party}").set(seat, luck=luck)
    return table


def at_fair(**options):
    """At a market whose loop is trades 3, 4 and 5: Gold, Wool, Fur and more Gold."""
    return started(**options).walk("n").do("play", "go n")
