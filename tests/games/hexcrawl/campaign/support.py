"""The small pack, with all that a campaign adds."""

from tests.games.hexcrawl import support
from tests.games.hexcrawl.support import rows, trades

SITES = {(0, -2): "Court", (1, 1): "Archive", (-1, -1): "Chapel", (-1, 1): "Kiln"}


def sheets():
    """South-west is the Kiln, whose Ogre keeps a coal. The Court is beyond Fair, to the north."""
    pack = support.sheets()
    for row, knack in zip(
        pack["classes"], ("parry 1", "gather 2", "persuade 2", "haste 1"), strict=True
    ):
        row["knack"] = knack
    pack["parties"][2]["knack"] = pack["parties"][7]["knack"] = True
    pack["goods"] += rows(
        "name role worth", ("Oil", "oil", 40), ("Coal", "coal", 10), ("Relic", None, 15)
    )
    pack["terrains"][0]["yields"] = "Wool"
    pack["encounters"] += rows(
        "name terrain roll", *((f"Lake {n}", "Lake", n) for n in range(1, 7))
    )
    pack["encounters"][3]["again"] = "Still calm. | Calmer yet."
    pack["encounters"][6] |= {"talk": 9, "pay": "pay gold 2", "success": "gain herb 1"}
    pack["encounters"][9] |= {"talk": 7, "success": "reputation +1", "failure": "stamina -1"}
    pack["foes"][0]["trait"] = "pursuing"
    pack["sites"][0]["cache"] = "pp 2; loot 1"
    pack["sites"] += rows(
        "name distance foe effect returns cache scenario",
        ("Court", 2, None, None, 0, None, "Peace"),
        ("Archive", 2, None, "info deed", 0, None, None),
        ("Chapel", 2, None, "info oath", 0, None, None),
        ("Kiln", 1, "Ogre", "gain coal 1", 4, "pp 2", "Coals"),
    )
    for row in pack["map"]:
        if (row["q"], row["r"]) in SITES:
            row["site"] = SITES[row["q"], row["r"]]
    return pack | {
        "scenarios": rows(
            "name players goal days schisms crisis",
            ("Coals", 1, "deliver coal 2", 40, 0, None),
            ("Coals", 2, "deliver coal 3", 20, 0, None),
            ("Coals", 3, "deliver coal 5", 10, 0, None),
            ("Peace", 1, "accord 1; guildhall 1", 40, 1, None),
            ("Dark", 1, "light 1; slay 1", 20, 0, "Beast"),
        ),
        "activities": rows(
            "name price effect four five six repeats",
            ("Carouse", "pay ale 2", None, None, None, "luck 1", True),
            ("Gamble", "luck 1", None, "luck 1", "gain gold 15", "pp 1", False),
            ("Tinker", "pay relic 1", "pp 2", None, None, None, False),
            ("Bury", None, "bury", None, None, None, False),
            ("Listen", "pay ale 3", "rumour", None, None, None, False),
            ("Work", "stamina 2", "gain gold 4", None, None, None, False),
        ),
        "disputes": rows(
            "site first second plaintiff defendant", ("Court", "Deed", "Oath", "Ups", "Downs")
        ),
        "information": rows("name", ("Deed",), ("Oath",)),
        "crises": rows(
            "name impact blow health growth distance first second",
            ("Beast", 16, 3, 20, 20, 3, "Deed", "Oath"),
        ),
        "items": rows(
            "name gold effect",
            ("Pot", 8, "strike 6"),
            ("Ward", 6, "shield"),
            ("Wick", 12, "recall"),
            ("Knife", 10, "forage 1"),
            ("Boat", 10, "cross lake"),
            ("Cart", 20, "swift field"),
        ),
    }


def shifting():
    """Home's trades with six tables. The sixth has a loop with the fixed line for Timber."""
    deals = [*(f"{n} Gold 1 Herb" for n in range(1, 6)), "1 Timber 3 Gold"]
    tables = [trades("Home", deal)[0] | {"table": die} for die, deal in enumerate(deals, 1)]
    return {"trades": sheets()["trades"] + tables}


def numbers(**values):
    return {"numbers": rows("name value", *values.items())}


def wary(points):
    """Every scenario is wary, with two parties or more."""
    lines = sheets()["scenarios"]
    lines += [row | {"players": 2} for row in lines if row["name"] != "Coals"]
    return {"scenarios": [row | {"wariness": points * (row["players"] > 1)} for row in lines]}


def load(players=1, scenario="coals", changes=None, **options):
    return support.load(players, sheets() | (changes or {}), scenario=scenario, **options)


class Table(support.Table):
    def give(self, party=0, *, items=(), pieces=(), reputation=0, knack=None):
        s, lore = self.state.position, self.game.lore
        chosen = s.parties[party]
        chosen.reputation = reputation
        for name in items:
            chosen.pack(s.tables.items[[row.name for row in lore.items].index(name)])
        for name in pieces:
            holders = s.commons.holders[:]
            holders[[row.name for row in lore.information].index(name)] = chosen.number + 1
            s.share().holders = holders
        if knack:
            chosen.take_knack([row.name for row in lore.classes].index(knack))
        return self

    def ready(self, way="n"):
        """Up to the choice of pace."""
        return self.do("play", f"go {way}", "ration")

    def arrive(self, way, scouting="roll 3 3"):
        """March into a Field, unscouted, and find any tale of it true."""
        self.ready(way).do("march", scouting)
        return self.do("roll 2") if "tale" in self.rolling else self

    def onward(self, entry=4):
        """Past the arrival, to the terrain's encounter."""
        return (self.do("move on") if self.step == "working" else self).do(f"roll {entry}")

    def camp(self, chore="rest", way="n"):
        """A quiet camp."""
        return self.ready(way).do(f"camp {chore}").onward(6)

    def days(self, count):
        for _ in range(count):
            self.do(*["pass"] * self.game.players)
        return self

    @property
    def rolling(self):
        return self.state.chance_key().name if self.state.actor() == -1 else ""

    @property
    def turn(self):
        return self.state.view(self.state.position.seat)["turn"]

    @property
    def campaign(self):
        return self.view["campaign"]

    def choice(self, move):
        return next(choice for choice in self.turn["choices"] if choice["move"] == move)

    def site(self, name, seat=0):
        sites = self.state.view(seat)["sites"]
        return next((x for x in sites if self.game.lore.sites[x["site"]].name == name), None)

    def said(self, kind):
        return [event.text for event in self.events if event.kind == kind]


def started(players=1, scenario="coals", party="plain", changes=None, **options):
    """Day 2. Each party has 10 Health, 4 Stamina, 4 Will, no Luck and no knack in force."""
    table = Table(load(players, scenario, changes, **options))
    if "shift" in table.rolling:
        table.do("roll 1")
    for seat in range(players):
        table.do("play", f"ready {party}").set(seat, luck=0)
        table.state.position.parties[seat].take_knack(-1)
    return table
