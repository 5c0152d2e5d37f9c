"""What the board, its pages and the terminal draw, worked out from a view when it is asked for."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple

from guildhall.core import hexes
from guildhall.core.bits import has
from guildhall.core.hexes import Hex
from guildhall.games.hexcrawl.pack.sheets import SiteRow, TerrainRow
from guildhall.games.hexcrawl.text.bearings import COMPASS, bearing
from guildhall.games.hexcrawl.views import shapes
from guildhall.games.hexcrawl.views.book import Book
from guildhall.games.hexcrawl.views.chart import Chart, Place

Token = tuple[int, int, str, bool, bool]  # A party's owner, number and label; if active; if Lost.

HOME: Hex = (0, 0)
_FURTHEST = 10**6  # From home, for a hex that an address asks for.
_STRIP = (
    ("Play", ("play or pass",)),
    ("Party", ("selecting", "building a party", "choosing a knack")),
    ("Plan", ("planning", "lost")),
    ("Market", ("provisioning", "counting", "sharing", "offering", "pricing")),
    ("Abilities", ("abilities", "lure")),
    ("Forage", ("paying", "forage")),
    ("Embark", ("pacing", "hurrying", "working", "scouting", "activity")),
    (
        "Encounter",
        (
            "steering",
            "avoiding",
            "fighting",
            "grouping",
            "encounter",
            "combat",
            "spoils",
            "loot",
            "camp",
            "approaching",
            "parleying",
            "talk",
            "disputing",
            "pleading",
            "plea",
            "verdict",
        ),
    ),
    ("Recover", ("mourning", "faltering", "wounds", "exhaustion")),
)

_DISPUTES = {
    "open": "A dispute, not yet adjourned",
    "adjourned": "Adjourned: the next to enter must finish it",
    "impasse": "At an impasse until day {}",
    "accord": "Accord",
    "schism": "Schism",
}


class KnownSite(NamedTuple):
    row: SiteRow
    at: Hex
    known: str
    lit: bool
    dark: bool  # An old fire site that is still to be lit.
    awake: bool  # Its encounter is there.
    status: str
    distance: int  # From the viewer's party.
    bearing: str
    number: int


class Way(NamedTuple):
    name: str  # In notation.
    compass: str
    at: Hex
    terrain: int
    land: TerrainRow
    landmark: str | None
    nearer: KnownSite | None  # The old fire site that it leads toward, or into.
    best: bool  # No other old fire site is closer than that one, or it leads toward the errand.
    odds: shapes.Way | None  # None if it is blocked, or if there is no scouting.
    chosen: bool
    open: bool


def hex_of(at: Sequence[int]) -> Hex:
    return at[0], at[1]


@cache
def _strip(step: str) -> list[tuple[str, str]]:
    now = next((n for n, (_, steps) in enumerate(_STRIP) if step in steps), -1)
    return [
        (name, "now" if n == now else "done" if n < now else "later")
        for n, (name, _) in enumerate(_STRIP)
    ]


class Scene:
    def __init__(self, book: Book, view: shapes.View) -> None:
        self.book, self.lore, self.view = book, book.lore, view
        self.chart = Chart(book.lore, view)
        self.turn: Mapping[str, Any] = view["turn"] or {"step": "over", "seat": None, "party": None}
        parties = view["parties"]
        self.active = next((p for p in parties if p["number"] == self.turn["party"]), None)
        self.theirs = [party for party in parties if party["owner"] == self.turn["seat"]]
        mine = [party for party in parties if party["owner"] == view["viewer"]]
        self.party = self.active or next(iter(mine + self.theirs + parties), None)
        # The map stays with the viewer's own party while others move.
        self.own = self.party if self.party in mine else next(iter(mine), self.party)
        self.focus = hex_of(self.own["at"]) if self.own else (0, 0)
        self.weather = None if view["weather"] is None else self.lore.weather[view["weather"]]

    # The almanac.

    def strip(self) -> list[tuple[str, str]]:
        """Each step of a turn, and whether it is done, now or to come."""
        step = self.turn["roll"]["purpose"] if self.turn["step"] == "luck" else self.turn["step"]
        return _strip(step)

    def goals(self) -> list[tuple[str, int, int]]:
        """Each deed that the goal asks for, how many are done, and how many it needs."""
        deeds, goal = self.view["deeds"], self.view["goal"]
        return [(deed, deeds[deed], needed) for deed, needed in goal.items() if needed]

    def wants_beacons(self) -> bool:
        return self.view["deeds"]["light"] < self.view["goal"]["light"]

    # The map.

    def asked_for(self, asked: Mapping[str, int]) -> Hex:
        """The hex that a page's address names, or else the party's."""
        q, r = (
            max(-_FURTHEST, min(_FURTHEST, asked.get(axis, own)))
            for axis, own in zip("qr", self.focus, strict=True)
        )
        return q, r

    def bearing(self, at: Sequence[int]) -> str:
        return bearing(at[0] - self.focus[0], at[1] - self.focus[1])

    def site(self, at: Sequence[int]) -> KnownSite | None:
        site = self.chart.sites.get(hex_of(at))
        return site and self.known(site)

    @cached_property
    def sites(self) -> list[KnownSite]:
        """Every site known, the unlit fire sites first and the nearest first."""
        sites = map(self.known, self.view["sites"])
        return sorted(sites, key=lambda site: (not site.dark, site.distance))

    @cached_property
    def fires(self) -> list[KnownSite]:
        """The old fire sites still to be lit, the nearest first."""
        rows = self.lore.sites
        dark = (
            site for site in self.view["sites"] if rows[site["site"]].beacon and not site["lit"]
        )
        return sorted(map(self.known, dark), key=lambda site: site.distance)

    def known(self, site: shapes.Site) -> KnownSite:
        row, at = self.lore.sites[site["site"]], hex_of(site["at"])
        return KnownSite(
            row,
            at,
            site["known"],
            site["lit"],
            row.beacon and not site["lit"],
            site["wakes"] is not None and site["wakes"] <= self.view["day"],
            self._status(site),
            hexes.distance(at, self.focus),
            self.bearing(at),
            site["site"],
        )

    def _status(self, site: shapes.Site) -> str:
        if site["lit"]:
            return "Beacon lit"
        if site["dispute"]:
            return _DISPUTES[site["dispute"]].format(site["wakes"])
        if site["spread"]:
            return "Rumour spread"
        if site["known"] == "rumour" and self.view["campaign"] and not site["held"]:
            return "You have passed it on"
        if site["known"] != "found":
            return "Your secret" if site["known"] == "rumour" else "Rumoured"
        if self.lore.sites[site["site"]].beacon:
            return "Needs a Beacon" if site["cleared"] else "Keeper unbeaten"
        if site["wakes"] is None:
            return "Cleared"
        return f"Quiet until day {site['wakes']}" if site["wakes"] > self.view["day"] else "Found"

    def centre(self) -> Hex:
        """Of the board's map. A party in a hurry looks out from the hex that it is crossing."""
        crossing = self.turn["step"] == "hurrying" and self.own is self.active
        return hex_of(self.turn["destination"]) if crossing else self.focus

    def aims(self) -> list[Hex]:
        """Where the map's dotted lines lead."""
        return [fire.at for fire in self.fires[:3]]

    def landmark(self, at: Hex) -> str | None:
        site, place = self.chart.sites.get(at), self.chart.place(at)
        return self.lore.sites[site["site"]].name if site else place and place["name"]

    def places_around(self, centre: Hex) -> list[Place]:
        """Those that a drawing of the map shows, the nearest to its centre first."""
        places = (self.book.read_place(*place) for place in self.chart.places_around(centre))
        return sorted(places, key=lambda place: hexes.distance((place["q"], place["r"]), centre))

    def markets_around(self, centre: Hex) -> list[Place]:
        return [place for place in self.places_around(centre) if place["name"]]

    def supplier(self) -> Place | None:
        """The nearest open market that sells something which the party lacks for a Beacon."""
        needs = self.book.needs(self.own["goods"]) if self.own else []
        lacking = {need.good for need in needs if need.held < need.wanted}
        for place in self.markets_around(self.focus):
            if any(trade.got in lacking for trade in self.book.trades_at(place)):
                return place
        return None

    def tokens(self, names: Sequence[str]) -> list[tuple[Hex, list[Token], bool]]:
        """Each hex with parties on it, and whether they share it with a site or a place."""
        view, chart = self.view, self.chart
        crowds: dict[Hex, list[Token]] = {}
        for party in view["parties"]:
            owner = party["owner"]
            unnamed = len(view["seats"]) == 1 or (view["campaign"] and owner == view["viewer"])
            name, active = "" if unnamed else names[owner], party is self.active
            token = owner, party["number"], name, active, self.is_lost(party)
            crowds.setdefault(hex_of(party["at"]), []).append(token)
        return [
            (at, crowd, at in chart.sites or bool(chart.place(at))) for at, crowd in crowds.items()
        ]

    def heading(self) -> int | None:
        """The direction that the active party has planned, until it has moved."""
        party, end = self.active, self.turn.get("destination")
        if party is None or end is None or party["must_camp"]:
            return None
        step = end[0] - party["at"][0], end[1] - party["at"][1]
        return hexes.DIRECTIONS.index(step) if step in hexes.DIRECTIONS else None

    @cached_property
    def ways(self) -> list[Way]:
        """The charted neighbours of the party that is about to move."""
        ways: list[Way] = []
        for direction, odds in enumerate(self.turn.get("ways") or self.turn.get("ahead") or []):
            assert self.party is not None
            at = hexes.neighbour(hex_of(self.party["at"]), direction)
            kind = self.chart.terrain(at)
            nearer = self._leads_to(at) if odds else None
            if kind is not None:
                ways.append(
                    Way(
                        hexes.DIRECTION_NAMES[direction],
                        COMPASS[direction],
                        at,
                        kind,
                        self.lore.terrains[kind],
                        self.landmark(at),
                        nearer,
                        nearer is not None and nearer.distance <= max(1, self.fires[0].distance),
                        odds,
                        list(at) == self.turn["destination"],
                        odds is not None,
                    )
                )
        return ways

    def _leads_to(self, at: Hex) -> KnownSite | None:
        """Beside or on an old fire site, no further one is pointed to."""
        close = [fire for fire in self.fires if fire.distance <= 1]
        if close:
            return next((fire for fire in close if fire.at == at), None)
        open_ways = [way for way in self._neighbours(self.focus) if self.chart.is_open(way)]
        for fire in self.fires:
            # With the straight way blocked, the best is a step round it.
            best = min(hexes.distance(way, fire.at) for way in open_ways)
            if hexes.distance(at, fire.at) == best <= fire.distance:
                return fire
        return None

    def _neighbours(self, at: Hex) -> list[Hex]:
        return [hexes.neighbour(at, direction) for direction in range(6)]

    # A party.

    def open_ways(self, party: shapes.Party) -> int:
        return sum(self.can_enter(party, at) for at in self._neighbours(hex_of(party["at"])))

    def can_enter(self, party: shapes.Party, at: Hex) -> bool:
        kind, items = self.chart.terrain(at), self.book.tables.items
        afloat = kind is not None and any(has(items[x].crosses, kind) for x in party["items"])
        return afloat or self.chart.is_open(at)

    def terrain(self, party: shapes.Party) -> int:
        return self.chart.terrain(hex_of(party["at"])) or 0

    def place(self, party: shapes.Party) -> Place | None:
        return self.chart.place(hex_of(party["at"]))

    def whereabouts(self, party: shapes.Party) -> str:
        site, place = self.site(party["at"]), self.place(party)
        if site:
            return site.row.name
        return (place and place["name"]) or self.lore.terrains[self.terrain(party)].name

    def name(self, party: shapes.Party, notes: Mapping[str, str]) -> str:
        """The one that its player gave it, if any."""
        return (notes.get(f"party-{party['number']}") or party["name"])[:60]

    def is_lost(self, party: shapes.Party) -> bool:
        return party["lost"] or (party is self.active and self.turn["wandering"])

    def combat_bonus(self) -> int:
        assert self.active is not None
        return int(self.active["bonus"]["combat"] + self.turn["boost"]["combat"])

    def wariness(self, site: int) -> int:
        """What the viewer would have taken off its rolls there. A back way avoids a keeper's."""
        tables, campaign = self.book.tables, self.view["campaign"]
        held = any(x["site"] == site and x["held"] for x in self.view["sites"])
        wary = has(tables.keepers | tables.disputes, site) and not held
        return campaign["wariness"] if campaign and wary else 0

    def encounter(self) -> Any:
        met = self.turn["encounter"]
        return self.lore.meeting(met["sheet"], met["row"])
