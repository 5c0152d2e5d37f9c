"""What the board, the journal and the terminal draw, worked out from a view and the pack."""

from collections.abc import Mapping
from typing import Any

from guildhall.core import hexes
from guildhall.core.text import count, listed, signed
from guildhall.games.hexcrawl.pack import effects as words
from guildhall.games.hexcrawl.pack.lore import Lore, commas, index_of
from guildhall.games.hexcrawl.rules import days, odds
from guildhall.games.hexcrawl.rules.tables import Tables
from guildhall.games.hexcrawl.text.bearings import COMPASS, bearing
from guildhall.games.hexcrawl.text.rolls import percent
from guildhall.games.hexcrawl.views import cards, journal
from guildhall.games.hexcrawl.views.chart import Chart

Data = Mapping[str, Any]

_DRAWN_RADIUS = 12  # The board draws this far round the party. The atlas draws everything.
_STRIP = (
    ("Play", ("play or pass",)),
    ("Party", ("selecting", "building a party")),
    ("Plan", ("planning", "lost")),
    ("Market", ("provisioning", "counting", "sharing")),
    ("Abilities", ("abilities",)),
    ("Forage", ("paying", "forage")),
    ("Embark", ("working", "scouting")),
    ("Encounter", ("steering", "avoiding", "fighting", "grouping", "encounter", "combat")),
    ("Recover", ("mourning", "faltering", "wounds", "exhaustion")),
)


class Scene:
    def __init__(self, lore: Lore, tables: Tables, view: Data) -> None:
        self.lore, self.tables, self.view = lore, tables, view
        self.chart = Chart(lore, view)
        self.turn: Data = view["turn"] or {"step": "over", "seat": None, "party": None}
        parties = view["parties"]
        self.active = next((p for p in parties if p["number"] == self.turn["party"]), None)
        self.theirs = [party for party in parties if party["owner"] == self.turn["seat"]]
        self.mine = [party for party in parties if party["owner"] == view["viewer"]]
        self.party = self.active or next(iter(self.theirs + self.mine + parties), None)
        # The map stays with the viewer's own party while others move.
        own = self.active if self.active in self.mine else next(iter(self.mine), self.party)
        self.focus: hexes.Hex = tuple(own["at"]) if own else (0, 0)
        self.weather = None if view["weather"] is None else lore.weather[view["weather"]]

    def for_page(self, page: str) -> dict[str, Any]:
        helpers = {
            "cards": cards,
            "journal": journal,
            "odds": odds,
            "percent": percent,
            "words": words,
        }
        return {"s": self, "whole": page == "atlas", **helpers}

    # The almanac.

    def strip(self) -> list[tuple[str, str]]:
        """Each step of a turn, and whether it is done, now or to come."""
        step = self.turn["roll"]["purpose"] if self.turn["step"] == "luck" else self.turn["step"]
        step = "combat" if step in ("spoils", "loot") else step
        now = next((n for n, (_, steps) in enumerate(_STRIP) if step in steps), -1)
        return [
            (name, "now" if n == now else "done" if n < now else "later")
            for n, (name, _) in enumerate(_STRIP)
        ]

    def weather_text(self, row: Any) -> str:
        shifts = ("scouting", "forage", "ambush", "recovery")
        said = [f"{name} {signed(getattr(row, name))}" for name in shifts if getattr(row, name)]
        return ", ".join(said) or "no effect"

    def forecast(self) -> list[tuple[Any, str]]:
        """Tomorrow's weather table, with the chance of each line."""
        season = self.tables.seasons[days.season_on(self.tables, self.view["day"] + 1)]
        chances = odds.reading([weather.row for weather in season], 2)
        return [(self.lore.weather[row], percent(chance)) for row, chance in chances.items()]

    def goals(self) -> list[dict[str, Any]]:
        return [
            {
                "deed": deed,
                "text": words.GOAL.text(f"{deed} {needed}"),
                "done": self.view["deeds"][deed],
                "needed": needed,
            }
            for deed, needed in self.view["goal"].items()
            if needed
        ]

    # The map.

    def hexes(self, whole: bool) -> list[tuple[hexes.Hex, int, bool]]:
        """Each hex to draw: where, its terrain, and whether it is still unexplored."""
        q, r = self.focus
        near = ((q + dq, r + dr) for dq, dr in hexes.within(_DRAWN_RADIUS))
        return [
            (at, kind, not (self.chart.is_explored(at) or self.lore.terrains[kind].blocked))
            for at in (self.chart.charted() if whole else near)
            if (kind := self.chart.terrain(at)) is not None
        ]

    def extent(self, size: float) -> tuple[float, float, float]:
        """The centre and the side of a square that holds all that is charted or rumoured."""
        known = [*self.chart.charted(), *self.chart.sites]
        xs, ys = zip(*(hexes.centre(at, size) for at in known), strict=True)
        side = max(max(xs) - min(xs), max(ys) - min(ys)) + 4 * size
        return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2, side

    def places(self, whole: bool) -> list[Data]:
        places = self.chart.places.items()
        return [p for at, p in places if whole or hexes.distance(at, self.focus) <= _DRAWN_RADIUS]

    def sites(self) -> list[dict[str, Any]]:
        """Every site known, the unlit fire sites first and the nearest first."""
        sites = []
        for site in self.view["sites"]:
            row, (q, r) = self.lore.sites[site["site"]], site["at"]
            sites.append(
                {
                    **site,
                    "row": row,
                    "dark": row.beacon and not site["lit"],
                    "distance": hexes.distance((q, r), self.focus),
                    "bearing": bearing(q - self.focus[0], r - self.focus[1]),
                    "status": self._status(site),
                }
            )
        return sorted(sites, key=lambda site: (not site["dark"], site["distance"]))

    def _status(self, site: Data) -> str:
        if site["lit"]:
            return "Beacon lit"
        if site["known"] != "found":
            return "Your secret" if site["known"] == "rumour" else "Rumoured"
        if self.lore.sites[site["site"]].beacon:
            return "Needs a Beacon" if site["cleared"] else "Keeper unbeaten"
        if site["wakes"] is None:
            return "Cleared"
        return f"Quiet until day {site['wakes']}" if site["wakes"] > self.view["day"] else "Found"

    def ways(self) -> list[dict[str, Any]]:
        """The active party's six neighbours."""
        ways, fires = [], [site for site in self.sites() if site["dark"]]
        for way, chances in enumerate(self.turn.get("ways", [])):
            assert self.active is not None
            at = hexes.neighbour(self.active["at"], way)
            kind, site = self.chart.terrain(at), self.chart.sites.get(at)
            landmark = self.lore.sites[site["site"]].name if site else None
            nearer = (f for f in fires if 0 < hexes.distance(at, tuple(f["at"])) < f["distance"])
            ways.append(
                {
                    "pick": f"go-{hexes.DIRECTION_NAMES[way]}",
                    "compass": COMPASS[way],
                    "at": at,
                    "terrain": kind,
                    "land": None if kind is None else self.lore.terrains[kind],
                    "landmark": landmark or self.chart.places.get(at, {}).get("name"),
                    "nearer": next(nearer, None),
                    "odds": chances,
                    "chosen": list(at) == self.turn["destination"],
                }
            )
        return ways

    def open_ways(self, party: Data) -> int:
        kinds = (self.chart.terrain(hexes.neighbour(party["at"], way)) for way in range(6))
        return sum(kind is not None and not self.lore.terrains[kind].blocked for kind in kinds)

    def land(self, party: Data) -> Any:
        return self.lore.terrains[self.chart.terrain(tuple(party["at"])) or 0]

    def place(self, party: Data) -> Data | None:
        return self.chart.places.get(tuple(party["at"]))

    def goods_at(self, place: Data) -> str:
        """What a town's market sells."""
        trades = self.tables.markets[place["market"]].trades[2:]
        names = dict.fromkeys(self.lore.goods[trade.got].name for trade in trades)
        return ", ".join(name for name in names if name != self.lore.goods[self.tables.gold].name)

    # A party.

    def skills_of(self, calling: int) -> list[tuple[int, Any]]:
        return [(x.row, self.lore.skills[x.row]) for x in self.tables.callings[calling].skills]

    def is_ability(self, skill: int) -> bool:
        terms = words.SKILL.parse(self.lore.skills[skill].effect)
        return any(term.name not in words.BONUSES for term in terms)

    def ready_made(self) -> list[dict[str, Any]]:
        return [
            {
                "name": rows[0].party,
                "text": rows[0].text,
                "members": [
                    (self.lore.classes[index_of(self.lore.classes, row.member)], commas(row.skills))
                    for row in rows
                ],
            }
            for rows in self.lore.ready_made
        ]

    def cost(self, kind: int) -> str:
        building, row = self.tables.buildings[kind], self.lore.building(kind)
        parts = [self.lore.amount(cost.what, cost.amount) for cost in building.costs]
        each = ", ".join([*parts, f"{row.stamina} Stamina"])
        return each if row.days == 1 else f"{each}, on each of {count(row.days, 'day')}"

    def toward(self, kind: int) -> str:
        """What the active party holds of a building's goods."""
        assert self.active is not None
        goods, costs = self.active["goods"], self.tables.buildings[kind].costs
        return listed([self.lore.amount(cost.what, goods[cost.what]) for cost in costs])

    def can_build(self, kind: int) -> bool:
        assert self.active is not None
        goods, costs = self.active["goods"], self.tables.buildings[kind].costs
        return all(goods[cost.what] >= cost.amount for cost in costs)

    # Encounters.

    def table(self, terrain: int) -> list[Any]:
        return [self.lore.encounters[x.row] for x in self.tables.terrains[terrain].encounters]

    def encounter(self) -> Any:
        met = self.turn["encounter"]
        return (self.lore.sites if met["site"] else self.lore.encounters)[met["row"]]

    def wound_chance(self, row: Any, dice: int) -> str:
        """That a round against an encounter's foe wounds it."""
        assert self.active is not None
        bonus = self.active["bonus"]["combat"] + self.turn["boost"]["combat"]
        foe = self.tables.foes[index_of(self.lore.foes, row.foe)]
        return percent(odds.wounding_with(bonus, foe, dice))

    def loot_odds(self, dice: int) -> list[tuple[str, str]]:
        """What so many dice together may find, with the chances."""
        chances = odds.reading([prize.row for prize in self.tables.loot], dice)
        return [(self.lore.loot[row].name, percent(chance)) for row, chance in chances.items()]
