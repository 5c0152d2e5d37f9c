"""What is wrong with a pack as a whole: sizes, names that lead nowhere, and loops."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from guildhall.core.effects import Vocabulary
from guildhall.core.errors import Problem, suggest
from guildhall.core.pack import Pack
from guildhall.core.text import listed
from guildhall.games.hexcrawl.pack import campaign_checks, goal_checks
from guildhall.games.hexcrawl.pack import effects as words
from guildhall.games.hexcrawl.pack.compile import compile_markets, compile_shifts
from guildhall.games.hexcrawl.pack.effects import slug
from guildhall.games.hexcrawl.pack.lore import Lore, commas, grouped, index_of
from guildhall.games.hexcrawl.rules import limits

# A sheet's fewest and most rows.
_SIZES = {
    "world": (1, 1),
    "classes": (1, limits.MOST_CLASSES),
    "goods": (3, limits.MOST_GOODS),
    "markets": (1, limits.MOST_MARKETS),
    "terrains": (1, limits.MOST_TERRAINS),
    "activities": (0, limits.MOST_ACTIVITIES),
    "information": (0, limits.MOST_INFORMATION),
    "items": (0, limits.MOST_ITEMS),
}
# A sheet, its column, and the sheet whose rows that column names.
_LINKS = (
    ("world", "home", "markets"),
    ("world", "terrain", "terrains"),
    ("skills", "learner", "classes"),
    ("parties", "member", "classes"),
    ("trades", "market", "markets"),
    ("trades", "give", "goods"),
    ("trades", "get", "goods"),
    ("encounters", "terrain", "terrains"),
    ("encounters", "foe", "foes"),
    ("sites", "foe", "foes"),
    ("map", "terrain", "terrains"),
    ("map", "market", "markets"),
    ("map", "site", "sites"),
    ("terrains", "yields", "goods"),
    ("scenarios", "crisis", "crises"),
    ("disputes", "site", "sites"),
    ("disputes", "first", "information"),
    ("disputes", "second", "information"),
    ("crises", "first", "information"),
    ("crises", "second", "information"),
)
_EFFECTS: tuple[tuple[str, str, Vocabulary], ...] = (
    ("skills", "effect", words.SKILL),
    ("goods", "use", words.USE),
    ("encounters", "effect", words.HAPPENING),
    ("sites", "effect", words.HAPPENING),
    ("loot", "effect", words.HAPPENING),
    ("buildings", "cost", words.COST),
    ("goals", "goal", words.GOAL),
    ("scenarios", "goal", words.GOAL),
    ("encounters", "pay", words.PRICE),
    ("encounters", "success", words.HAPPENING),
    ("encounters", "failure", words.HAPPENING),
    ("sites", "cache", words.CACHE),
    ("activities", "price", words.PRICE),
    *(("activities", column, words.PASTIME) for column in ("effect", "four", "five", "six")),
    ("items", "effect", words.ITEM),
)
# An effect, and the sheet whose row its first word names.
_NAMING = {
    **dict.fromkeys(("gain", "lose", "pay", "deliver"), "goods"),
    **dict.fromkeys(("cross", "swift"), "terrains"),
    "info": "information",
    "item": "items",
}
_SLUGGED = ("classes", "skills", "goods", "markets", "terrains", "foes", "sites")
_SLUGGED_IN_A_CAMPAIGN = ("activities", "information", "crises", "items")


def check(pack: Pack) -> list[Problem]:
    lore = Lore(pack)
    problems = [*_sizes(pack), *_names(pack), *_tables(lore), *_people(lore), *_goods(lore)]
    # The rest can only be asked of a pack that holds together.
    problems = problems or list(campaign_checks.check(lore))
    return problems or [*_land(lore), *goal_checks.check(lore), *_loops(lore)]


def _sizes(pack: Pack) -> Iterator[Problem]:
    for sheet, (least, most) in _SIZES.items():
        rows = len(pack.sheets[sheet])
        if not least <= rows <= most:
            span = "one row" if least == most else f"{least} to {most} rows"
            yield Problem(f"This sheet needs {span}, and has {rows}.", sheet)


def _missing(rows: Sequence[Any], name: str, sheet: str) -> str:
    if index_of(rows, name) >= 0:
        return ""
    return f"{name!r} is not on the sheet {sheet}. {suggest(name, [r.name for r in rows])}"


def _names(pack: Pack) -> Iterator[Problem]:
    for sheet, column, target in _LINKS:
        for index, row in enumerate(pack.sheets[sheet]):
            name = getattr(row, column)
            if name and (message := _missing(pack.sheets[target], name, target)):
                yield Problem(message, sheet, index, column)
    for sheet, column, vocabulary in _EFFECTS:
        for index, row in enumerate(pack.sheets[sheet]):
            terms = vocabulary.parse(getattr(row, column))
            for term in terms:
                target = _NAMING.get(term.name, "")
                if target and (message := _missing(pack.sheets[target], term.values[0], target)):
                    yield Problem(message, sheet, index, column)
            paid = [term.values[0] if term.name == "pay" else term.name for term in terms]
            if vocabulary in (words.COST, words.PRICE) and len(set(paid)) < len(paid):
                yield Problem("Name each good once in a cost.", sheet, index, column)
    for sheet in (*_SLUGGED, *_SLUGGED_IN_A_CAMPAIGN):
        rows: Sequence[Any] = pack.sheets[sheet]
        for index, row in enumerate(rows):
            if (first := rows[index_of(rows, row.name)]) is not row:
                message = f"{row.name!r} is too like {first.name!r}: a hyphen counts as a space."
                yield Problem(message, sheet, index, "name")


def _tables(lore: Lore) -> Iterator[Problem]:
    lines = grouped(lore.encounters, "terrain")
    vehicles = [term for row in lore.items for term in words.ITEM.parse(row.effect)]
    crossed = {term.values[0] for term in vehicles if term.name == "cross"}
    for index, kind in enumerate(lore.terrains):
        rolls = sorted(line.roll for line in lines.get(slug(kind.name), []))
        if (not kind.blocked or slug(kind.name) in crossed) and rolls != [1, 2, 3, 4, 5, 6]:
            found = listed([str(roll) for roll in rolls]) or "none"
            message = f"{kind.name} needs one encounter for each roll from 1 to 6, and has {found}."
            yield Problem(message, "terrains", index)
    if not any(kind.weight and not kind.blocked for kind in lore.terrains):
        yield Problem("Some terrain that is not blocked needs a weight above 0.", "terrains")
    if not lore.seasons:
        yield Problem("There must be at least one season.", "weather")
    for season in lore.seasons:
        yield from _dice_table([row.roll for row in season], 2, season[0].season, "weather")
    yield from _dice_table([row.roll for row in lore.loot], 1, "The loot table", "loot")
    for building in words.BUILDINGS:
        if building not in lore.buildings:
            yield Problem(f"The {building} has no row.", "buildings")
    if not any(row.players == 1 for row in lore.goals):
        yield Problem("There must be a goal for 1 player.", "goals")


def _dice_table(rolls: list[int], lowest: int, name: str, sheet: str) -> Iterator[Problem]:
    if lowest not in rolls:
        yield Problem(f"{name} needs a row for a roll of {lowest}.", sheet, column="roll")
    for roll, rows in Counter(rolls).items():
        if rows > 1:
            yield Problem(f"{name} has {rows} rows for a roll of {roll}.", sheet, column="roll")


def _people(lore: Lore) -> Iterator[Problem]:
    for skills in grouped(lore.skills, "learner").values():
        if len(skills) > limits.MOST_SKILLS:
            message = f"A class has {limits.MOST_SKILLS} skills at most."
            yield Problem(message, "skills", lore.skills.index(skills[limits.MOST_SKILLS]))
    for index, skill in enumerate(lore.skills):
        if not skill.effect:
            yield Problem("A skill needs an effect.", "skills", index, "effect")
    if len(lore.ready_made) > limits.MOST_READY_MADE:
        yield Problem(f"There are {limits.MOST_READY_MADE} ready-made parties at most.", "parties")
    for members in lore.ready_made:
        name, first = members[0].party, lore.members.index(members[0])
        spent = limits.HIRE_PP * max(0, len(members) - limits.FOUNDERS)
        for member in members:
            own = [skill for skill in lore.skills if slug(skill.learner) == slug(member.member)]
            known = {slug(wanted) for wanted in commas(member.skills)}
            spent += sum(skill.pp for skill in own if slug(skill.name) in known)
            for wanted in commas(member.skills):
                if message := _missing(own, wanted, f"skills for a {member.member}"):
                    yield Problem(message, "parties", lore.members.index(member), "skills")
        if not limits.FOUNDERS <= len(members) <= limits.MOST_MEMBERS:
            yield Problem(f"{name} needs 4 to 6 characters, not {len(members)}.", "parties", first)
        if spent > limits.STARTING_PP:
            message = f"{name} costs {spent} PP, and a party has {limits.STARTING_PP}."
            yield Problem(message, "parties", first)


def _goods(lore: Lore) -> Iterator[Problem]:
    roles = Counter(good.role for good in lore.goods)
    needed = {"gold", "ration", "ale", *["oil"] * bool(lore.crises or roles["coal"])}
    for role in ("gold", "ration", "ale", "oil", "coal"):
        if roles[role] > 1 or (role in needed and not roles[role]):
            message = f"One good must have the role {role}, not {roles[role]}."
            yield Problem(message, "goods", column="role")
    lines = grouped(lore.trades, "market")
    tables: dict[frozenset[object], str] = {}
    for index, market in enumerate(lore.markets):
        trades = lines.get(slug(market.name), [])
        table = frozenset((x.pay, slug(x.give), x.receive, slug(x.get), x.table) for x in trades)
        if not 1 <= len(trades) <= limits.MOST_TRADES:
            message = f"{market.name} needs 1 to {limits.MOST_TRADES} trades, not {len(trades)}."
            yield Problem(message, "markets", index)
        elif len(table) < len(trades):
            yield Problem(f"{market.name} lists the same trade twice.", "markets", index)
        elif tables.setdefault(table, market.name) != market.name:
            message = f"Each market has its own table, but {market.name} has {tables[table]}'s."
            yield Problem(message, "markets", index)


def _land(lore: Lore) -> Iterator[Problem]:
    blocked = {slug(row.name) for row in lore.terrains if row.blocked}
    if slug(lore.worlds[0].terrain) in blocked:
        yield Problem("The home town cannot stand on blocked terrain.", "world", 0, "terrain")
    placed = {("market", slug(lore.worlds[0].home))}
    for index, row in enumerate(lore.hexes):
        if (row.q, row.r) == (0, 0):
            yield Problem("0, 0 is the home town, which the sheet world describes.", "map", index)
        if (row.market or row.site) and slug(row.terrain) in blocked:
            yield Problem("Nothing can stand on blocked terrain.", "map", index, "terrain")
        for column, name in (("market", row.market), ("site", row.site)):
            if name and (column, slug(name)) in placed:
                yield Problem(f"{name} is already on the map.", "map", index, column)
            placed.add((column, slug(name or "")))


def _loops(lore: Lore) -> Iterator[Problem]:
    campaign = bool(lore.scenarios)
    markets = compile_markets(lore, pairs_ale=campaign, drunk=not campaign)
    if any(row.table for row in lore.trades):
        markets += compile_shifts(lore, pairs_ale=True)
    for index, row in enumerate(lore.markets):
        looping = [market for market in markets if market.row == index and market.loop]
        for market in [] if row.loop else looping:
            way = ", then ".join(lore.trade(market.trades[line]) for line in market.loop)
            name = f"{row.name}, with table {market.table}," if market.table else row.name
            message = f"{name} has a loop, so it can collapse: {way}. If you mean it, say yes."
            yield Problem(message, "markets", index, "loop", warning=True)
            if not market.table:
                break  # Every table has it.
        if row.loop and not looping:
            message = f"{row.name} is meant to hold a loop, but its trades have none."
            yield Problem(message, "markets", index, "loop", warning=True)
