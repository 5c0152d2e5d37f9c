"""The next useful step for the viewer's party. It is advice, made from the view alone."""

import marshal
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from guildhall.core import hexes
from guildhall.core.hexes import Hex
from guildhall.core.text import listed
from guildhall.games.hexcrawl.rules.limits import CRISIS_REACH
from guildhall.games.hexcrawl.rules.tables import BEACON, GUILDHALL
from guildhall.games.hexcrawl.views import shapes
from guildhall.games.hexcrawl.views.book import Book
from guildhall.games.hexcrawl.views.scene import HOME, Scene, hex_of

_AT_NIGHT = ("mourning", "faltering")
_SHORT_OF_TIME = 6  # Days left, at which one piece of Information must do.
_ADJOURN = "For word of the evidence, adjourn at"


class Errand(NamedTuple):
    text: str
    at: Hex | None = None
    chore: str = ""  # The camp that would do it, where the party stands.
    building: int | None = None  # What the goods are for.


def next_step(s: Scene) -> Errand:
    """It is worked out from a view cut down to what seldom changes while others move."""
    view, own, cargo = s.view, s.own, s.book.tables.cargo
    if own is None or own["owner"] != view["viewer"]:
        return Errand("Raise a party." if view["viewer"] is not None else "")
    others = (party for party in view["parties"] if party is not own)
    carriers = [x for x in others if x["information"] or (cargo >= 0 and x["goods"][cargo])]
    meeting = own is s.active and "pace" in s.turn and s.turn["step"] not in _AT_NIGHT
    campaign = view["campaign"]
    less = {
        **view,
        "parties": [own, *carriers],
        "seats": [],
        "map": [],
        "places": dict(s.chart.places_around(s.focus)),
        "turn": {"seat": None, "party": own["number"], "pace": ""} if meeting else None,
        "campaign": campaign and {"crisis": campaign["crisis"], "wariness": campaign["wariness"]},
    }
    return _of(s.book, marshal.dumps(less, 2))


@lru_cache(maxsize=1024)
def _of(book: Book, view: bytes) -> Errand:
    s = Scene(book, marshal.loads(view))
    return next(_in_order(s, s.view["parties"][0]))


def _in_order(s: Scene, party: shapes.Party) -> Iterator[Errand]:
    goal, deeds = s.view["goal"], s.view["deeds"]
    wanted = {deed for deed, needed in goal.items() if deeds[deed] < needed}
    crisis = s.view["campaign"] and s.view["campaign"]["crisis"]
    if party["poisoned"] and _is_hurt(party):
        yield _cure(s)
    if crisis and hexes.distance(hex_of(crisis["at"])) <= CRISIS_REACH:
        yield _hunt(s, party, crisis)
    if "deliver" in wanted:
        yield from _cargo(s, party, goal["deliver"] - deeds["deliver"])
    if "guildhall" in wanted:
        yield from (errand for errand in _hall(s, party) if errand.chore == "build")
    if "accord" in wanted:
        yield from _peace(s, party)
    if "slay" in wanted:
        yield from _weaknesses(s, party, within=None if crisis or wanted == {"slay"} else 1)
    if "slay" in wanted and crisis:
        yield _hunt(s, party, crisis)
    if "light" in wanted:
        yield from _beacons(s, party)
    if "guildhall" in wanted:
        yield from _hall(s, party)
    if wanted == {"slay"}:
        yield Errand("The beast has not woken yet. Rest, and keep near home.", HOME)
    if wanted == {"collapse"}:
        yield Errand("Look through the markets for a loop of trades that pays.")
    if "clear" in wanted or not wanted:
        for site in _nearest(s, [x for x in s.view["sites"] if not x["cleared"]]):
            if not site["dispute"]:
                yield _visit(s, party, site, "Try")
    if "explore" in wanted:
        yield Errand("Walk into the hatched hexes, which nobody has explored.")
    yield Errand("You need a lead: listen for a rumour in a town, or explore.")


def _nearest(s: Scene, sites: list[shapes.Site]) -> list[shapes.Site]:
    return sorted(sites, key=lambda site: hexes.distance(hex_of(site["at"]), s.focus))


def _is_there(s: Scene, site: shapes.Site) -> bool:
    """Its encounter will be, by the time that the party can walk there."""
    arrival = s.view["day"] + hexes.distance(hex_of(site["at"]), s.focus)
    return site["wakes"] is not None and site["wakes"] <= arrival


def _is_meeting(s: Scene) -> bool:
    """The party has made today's move, and its day is not over."""
    return s.own is s.active and "pace" in s.turn


def _is_hurt(party: shapes.Party) -> bool:
    return 3 * party["pools"]["health"] < 2 * party["most"]["health"]


def _is_worn(party: shapes.Party) -> bool:
    """A keeper takes several rounds, and a dare or two."""
    pools, most = party["pools"], party["most"]
    tired = pools["stamina"] < min(3, most["stamina"]) or pools["will"] < min(2, most["will"])
    return _is_hurt(party) or tired


def _cure(s: Scene) -> Errand:
    towns = ((x["q"], x["r"]) for x in s.places_around(s.focus) if x["town"])
    at = next(towns, HOME)
    text = f"Rest will not heal you until a town draws the venom. The nearest is {s.bearing(at)}."
    return Errand(text, at, "rest" * (at == s.focus))


def _visit(s: Scene, party: shapes.Party, site: shapes.Site, deed: str) -> Errand:
    row, at = s.lore.sites[site["site"]], hex_of(site["at"])
    if at == s.focus and _is_meeting(s):
        return Errand(f"{deed} {row.name}. You are there.", at)
    if row.foe and hexes.distance(at, s.focus) <= 1 and _is_worn(party):
        return Errand(f"Camp and rest before you face the {row.foe} of {row.name}.", at, "rest")
    if at != s.focus:
        wary = s.wariness(site["site"]) and deed != _ADJOURN
        return Errand(f"{deed} {row.name}, {s.bearing(at)}.{' Bring support.' * bool(wary)}", at)
    if row.foe:
        return Errand(f"{deed} {row.name}: camp here, and study the {row.foe}.", at, "study")
    return Errand(f"{deed} {row.name}: camp here, and go in.", at, "rest")


# Cargo.


def _cargo(s: Scene, party: shapes.Party, left: int) -> Iterator[Errand]:
    cargo, oil, home = s.book.tables.cargo, s.book.tables.oil, s.lore.worlds[0].home
    held, one = party["goods"][cargo], s.lore.amount(cargo, 1)
    left -= sum(other["goods"][cargo] for other in s.view["parties"])
    stores = [x for x in s.view["sites"] if x["site"] in s.book.cargo_sites and _is_there(s, x)]
    stores.sort(key=lambda site: site["cleared"])  # Of two as near, the one not seen before.
    stores = _nearest(s, stores) if left > 0 else []
    if held:
        fuelled = cargo != s.book.tables.coal or party["goods"][oil] > held
        if (
            stores
            and fuelled
            and not _is_worn(party)
            and hexes.distance(hex_of(stores[0]["at"]), s.focus) <= 1
        ):
            yield _visit(s, party, stores[0], f"Take {one} more from")
        hungry = party["burning"] > party["goods"][oil]
        warning = f" At dawn it goes out, with no {s.lore.goods[oil].name}." if hungry else ""
        load = s.lore.amount(cargo, held)
        if s.focus == HOME:
            yield Errand(f"Camp here, to hand in {load}.", HOME, "rest")
        yield Errand(f"Carry {load} to {home}, {s.bearing(HOME)}.{warning}", HOME)
    for site in stores:
        yield _visit(s, party, site, f"Take {one} from")
    for other in s.view["parties"]:
        if left <= 0 and other["goods"][cargo]:
            yield Errand(
                "The others carry enough. Keep near, to support them.", hex_of(other["at"])
            )


# Disputes.


def _peace(s: Scene, party: shapes.Party) -> Iterator[Errand]:
    """For the disputes with the most evidence in hand, the nearest thing to do."""
    ranked = [
        (rank, hexes.distance(errand.at or s.focus, s.focus), errand.text, errand)
        for site in s.view["sites"]
        if site["dispute"] in ("open", "adjourned", "impasse")
        for rank, errand in _for_dispute(s, party, site)
    ]
    if ranked:
        yield min(ranked, key=lambda one: one[:3])[-1]


def _for_dispute(s: Scene, party: shapes.Party, site: shapes.Site) -> Iterator[tuple[int, Errand]]:
    """Each with a rank, of which 0 is the most pressing."""
    name, last_day = s.lore.sites[site["site"]].name, s.view["last_day"]
    missing = set(s.book.evidence(site["site"])) - set(party["pieces"] or ())
    hurried = last_day is not None and last_day - s.view["day"] < _SHORT_OF_TIME
    leads = _sources(s, missing)
    if not missing or (len(missing) == 1 and hurried):
        at, wait = hex_of(site["at"]), f"{name} reopens on day {site['wakes']}. Rest, for Will."
        errand = _visit(s, party, site, "Arbitrate at")
        yield (
            len(missing),
            errand if _is_there(s, site) or at != s.focus else Errand(wait, at, "rest"),
        )
        return
    for lead in leads:
        yield 2 * len(missing), _visit(s, party, lead, f"Fetch evidence for {name} from")
    if not _is_taken(s, missing):
        if site["dispute"] == "open" and not leads:
            yield 2 * len(missing) + 1, _visit(s, party, site, _ADJOURN)
    elif len(missing) == 1:
        for other in s.view["parties"]:
            if other["information"] and other is not party:
                at = hex_of(other["at"])
                yield (
                    6,
                    Errand(f"Ask the party {s.bearing(at)} for the other piece for {name}.", at),
                )
    elif s.wariness(site["site"]):
        yield from _seconding(s, party, site)


def _seconding(s: Scene, party: shapes.Party, site: shapes.Site) -> Iterator[tuple[int, Errand]]:
    """Another party has brought Information to a wary dispute."""
    text = f"Stand beside {s.lore.sites[site['site']].name}, to support the party there."
    beside = hexes.distance(hex_of(site["at"]), s.focus) <= 1
    for other in s.view["parties"]:
        at = hex_of(other["at"])
        if other is not party and hexes.distance(hex_of(site["at"]), at) == 1:
            yield 3, Errand(text, s.focus, "rest") if beside else Errand(text, at)


def _is_taken(s: Scene, pieces: set[int]) -> bool:
    """Everyone sees a site cleared, and so that its piece is found."""
    givers = {s.book.tables.sources[piece] for piece in pieces}
    return givers <= {site["site"] for site in s.view["sites"] if site["cleared"]}


def _sources(s: Scene, pieces: set[int]) -> list[shapes.Site]:
    givers = {s.book.tables.sources[piece] for piece in pieces}
    return _nearest(s, [x for x in s.view["sites"] if x["site"] in givers and not x["cleared"]])


# The crisis.


def _weaknesses(s: Scene, party: shapes.Party, within: int | None) -> Iterator[Errand]:
    beast = s.book.tables.beast
    for site in _sources(s, set(beast.pieces) if beast else set()):
        if within is None or hexes.distance(hex_of(site["at"]), s.focus) <= within:
            yield _visit(s, party, site, "Learn the beast’s weakness at")


def _hunt(s: Scene, party: shapes.Party, crisis: shapes.Crisis) -> Errand:
    name, at = s.lore.foes[crisis["foe"]].name, hex_of(crisis["at"])
    if at == s.focus and _is_meeting(s):
        return Errand(f"Wound the {name} all you can. Its wounds last.", at)
    if _is_hurt(party) and hexes.distance(at, s.focus) <= 1:  # It drains the Will that rest gives.
        return Errand(f"Camp and rest before you face the {name}. Its wounds last.", at, "rest")
    if at == s.focus:
        return Errand(f"Camp here, study the {name} and fight. Its wounds last.", at, "study")
    advice = " Go together, for support." if s.book.tables.players > 1 else ""
    return Errand(f"Hunt the {name}, {s.bearing(at)}.{advice}", at)


# Buildings.


def _beacons(s: Scene, party: shapes.Party) -> Iterator[Errand]:
    dark = [x for x in s.view["sites"] if s.lore.sites[x["site"]].beacon and not x["lit"]]
    for site in _nearest(s, dark):
        at, name = hex_of(site["at"]), s.lore.sites[site["site"]].name
        place = s.chart.place(at)
        if place and place["building"] and not place["work_left"]:
            yield _visit(s, party, site, "To light the Beacon, beat the keeper of")
        pile = place["pile"] if place else {}
        goods = [held + pile.get(good, 0) for good, held in enumerate(party["goods"])]
        if not s.book.has_goods(goods):
            near = not site["cleared"] and hexes.distance(at, s.focus) <= 1
            yield from _shopping(s, goods, BEACON, only_here=near)
            if not site["cleared"]:
                yield _visit(s, party, site, "Beat the keeper of")._replace(building=BEACON)
        elif at == s.focus and not _is_meeting(s):
            yield Errand(f"Camp here, and build the Beacon of {name}.", at, "build", BEACON)
        else:
            yield _visit(s, party, site, "Build a Beacon at")._replace(building=BEACON)
    if dark:
        yield _scraping(s, party["goods"], BEACON)
    else:
        yield from _shopping(s, party["goods"], BEACON, only_here=True)


def _hall(s: Scene, party: shapes.Party) -> Iterator[Errand]:
    """It waits for the goods of every day's work, so that none is left half built."""
    places = s.places_around(s.focus)
    begun = next((x for x in places if x["building"] == "guildhall" and x["work_left"]), None)
    days = begun["work_left"] if begun else s.book.tables.buildings[GUILDHALL].days
    goods, pile = party["goods"].copy(), begun["pile"] if begun else {}
    for need in s.book.needs(goods, GUILDHALL):  # What is left for the last day.
        goods[need.good] += pile.get(need.good, 0) - need.wanted * (days - 1)
    if not s.book.has_goods(goods, GUILDHALL):
        yield from _shopping(s, goods, GUILDHALL)
        yield _scraping(s, goods, GUILDHALL)
    elif begun:
        at = begun["q"], begun["r"]
        how = "camp here next, and build" if at == s.focus else s.bearing(at)
        yield Errand(f"Finish the Guildhall: {how}.", at, "build" * (at == s.focus), GUILDHALL)
    else:
        yield Errand(
            "You have the goods for a Guildhall: camp, and build.", None, "build", GUILDHALL
        )


def _shopping(s: Scene, goods: list[int], kind: int, only_here: bool = False) -> Iterator[Errand]:
    """At the nearest market that sells what is lacking, at a price that the party can pay."""
    short = {x.good: x.wanted - x.held for x in s.book.needs(goods, kind) if x.held < x.wanted}
    for place in s.markets_around(s.focus):
        at = place["q"], place["r"]
        if only_here and at != s.focus:
            return
        trades = (x for x in s.book.trades_at(place) if x.got in short and x.given not in short)
        if sold := {x.got for x in trades if s.own and s.own["goods"][x.given] >= x.price}:
            wares = listed([s.lore.amount(good, n) for good, n in short.items() if good in sold])
            where = "before you leave" if at == s.focus else f"at {place['name']}, {s.bearing(at)}"
            yield Errand(f"Buy {wares} for a {s.book.building_name(kind)} {where}.", at, "", kind)


def _scraping(s: Scene, goods: list[int], kind: int) -> Errand:
    lacking, name = s.book.lacking(goods, kind), s.book.building_name(kind)
    return Errand(f"A {name} needs {lacking} more: gather in camp, sell or work.", None, "", kind)
