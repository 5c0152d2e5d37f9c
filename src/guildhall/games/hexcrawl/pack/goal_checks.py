"""Whether each scenario has room for its sites, and the sites for its goals."""

from collections import Counter
from collections.abc import Iterator

from guildhall.core.errors import Problem
from guildhall.core.text import count
from guildhall.games.hexcrawl.pack import effects as words
from guildhall.games.hexcrawl.pack.campaign import sources
from guildhall.games.hexcrawl.pack.campaign_sheets import ScenarioRow
from guildhall.games.hexcrawl.pack.compile import site_spots
from guildhall.games.hexcrawl.pack.lore import BEACONS, Lore, index_of
from guildhall.games.hexcrawl.pack.sheets import GoalRow
from guildhall.games.hexcrawl.rules.limits import MOST_SITES


def check(whole: Lore) -> Iterator[Problem]:
    for scenario in (BEACONS, *whole.scenarios):
        lore = Lore(whole.pack, scenario)
        crowding = list(_crowding(lore))
        yield from crowding or _goals(lore)
        yield from _pieces(lore)


def _crowding(lore: Lore) -> Iterator[Problem]:
    setting = lore.setting()
    within = f" in {setting.name}" if setting else ""
    if len(lore.sites) > MOST_SITES:
        message = f"A scenario has {MOST_SITES} sites at most, and there are {len(lore.sites)}"
        yield Problem(f"{message}{within}.", "sites")
    for far, sites in Counter(site.distance for site in lore.sites).items():
        if sites > 6 * far:
            message = f"Only {6 * far} hexes lie at distance {far}, and {sites} sites do{within}."
            yield Problem(message, "sites", column="distance")


def _goals(lore: Lore) -> Iterator[Problem]:
    cargoes = set()
    for row in lore.goals:
        place = row.sheet, lore.pack.sheets[row.sheet].index(row), "goal"
        cargoes |= {x.values[0] for x in words.GOAL.parse(row.goal) if x.name == "deliver"}
        if not row.goal:
            yield Problem("A goal must ask for something.", *place)
        elif len(cargoes) > 1:
            yield Problem("A scenario delivers one kind of good.", *place)
        elif message := shortfall(lore, row, row.players, drawn=False):
            yield Problem(message, *place)
        elif lore.hexes and (message := shortfall(lore, row, row.players, drawn=True)):
            yield Problem(message, *place, warning=True)


def _pieces(lore: Lore) -> Iterator[Problem]:
    givers = sources(lore)
    for site, row in enumerate(lore.sites):
        dispute = lore.dispute(site)
        if dispute is None:
            continue
        for column in ("first", "second"):
            name = getattr(dispute, column)
            giver = givers[index_of(lore.information, name)]
            if giver < 0 or lore.sites[giver].seats > row.seats:
                message = f"No site gives {name} in every game that has {row.name}."
                yield Problem(
                    message, "disputes", list(lore.disputes.values()).index(dispute), column
                )


def sites_on_map(lore: Lore, seats: int, drawn: bool) -> list[int]:
    """The sites for which the map has room."""
    taken: Counter[tuple[int, ...]] = Counter()
    placed = []
    for site, spots in enumerate(site_spots(lore, drawn, seats)):
        taken[tuple(spots)] += 1
        if taken[tuple(spots)] <= len(spots):
            placed.append(site)
    return placed


def shortfall(lore: Lore, row: GoalRow | ScenarioRow, seats: int, drawn: bool) -> str:
    """Why a goal cannot be reached on a map, or nothing if it can."""
    sites, setting = sites_on_map(lore, seats, drawn), lore.setting()
    room = {
        "light": (sum(lore.sites[site].beacon for site in sites), "old fire site"),
        "clear": (len(sites), "site"),
        "accord": (sum(lore.dispute(site) is not None for site in sites), "dispute"),
    }
    for term in words.GOAL.parse(row.goal):
        needs = term.values[-1]
        have, noun = room.get(term.name, (needs, ""))
        if have < needs:
            where = "drawn map" if drawn else "pack"
            return f"The goal needs {count(needs, noun)}, and the {where} has {have}."
        if term.name == "slay" and not (setting and setting.crisis):
            return "The goal is to slay a crisis, and the scenario’s row for 1 party names none."
        if term.name == "deliver" and not _is_to_be_had(lore, sites, term.values[0]):
            return (
                f"No site or market gives {lore.goods[index_of(lore.goods, term.values[0])].name}."
            )
    return ""


def _is_to_be_had(lore: Lore, sites: list[int], good: str) -> bool:
    effects = [x for site in sites for x in words.HAPPENING.parse(lore.sites[site].effect)]
    sold = any(words.slug(trade.get) == good for trade in lore.trades)
    return sold or any(term.name == "gain" and term.values[0] == good for term in effects)
