"""What is wrong with the sheets and columns that only a campaign reads."""

from collections import Counter
from collections.abc import Iterator

from guildhall.core.errors import Problem, suggest
from guildhall.core.text import listed
from guildhall.games.hexcrawl.pack import effects as words
from guildhall.games.hexcrawl.pack.campaign import SINGLE_USE
from guildhall.games.hexcrawl.pack.effects import slug
from guildhall.games.hexcrawl.pack.lore import BEACONS, Lore, index_of
from guildhall.games.hexcrawl.pack.numbers import BOUNDS, field_of

_NEW_EFFECTS = ("reputation", "lead", "info", "item", "accord", "slay", "deliver")


def check(lore: Lore) -> Iterator[Problem]:
    if not lore.scenarios:
        yield from _strays(lore)
        return
    for part in (_scenarios, _skills, _knacks, _encounters, _sites, _town, _numbers):
        yield from part(lore)


def _strays(lore: Lore) -> Iterator[Problem]:
    message = "Only a campaign has this, and a pack with no scenarios plays by the first rules."
    for sheet, column, vocabulary in (
        ("goals", "goal", words.GOAL),
        *((sheet, "effect", words.HAPPENING) for sheet in ("encounters", "sites", "loot")),
    ):
        for index, row in enumerate(lore.pack.sheets[sheet]):
            if any(term.name in _NEW_EFFECTS for term in vocabulary.parse(getattr(row, column))):
                yield Problem(message, sheet, index, column)
    for sheet, column in (("sites", "scenario"), ("trades", "table")):
        for index, row in enumerate(lore.pack.sheets[sheet]):
            if getattr(row, column):
                yield Problem(message, sheet, index, column)


def _scenarios(lore: Lore) -> Iterator[Problem]:
    for name, rows in lore.scenarios.items():
        first = lore.pack.sheets["scenarios"].index(rows[0])
        counts = Counter(row.players for row in rows)
        if name == BEACONS:
            message = "The scenario Beacons has its goal on the sheet goals. Name this another way."
            yield Problem(message, "scenarios", first, "name")
        elif not counts[1] or max(counts.values()) > 1:
            message = f"{rows[0].name} needs a row for 1 party, and no two rows for the same count."
            yield Problem(message, "scenarios", first, "players")
        elif any(row.ready for row in rows) and not lore.ready_made:
            yield Problem("The sheet parties has no ready-made party.", "scenarios", first, "ready")


def _skills(lore: Lore) -> Iterator[Problem]:
    for index, row in enumerate(lore.skills):
        uses = [term for term in words.SKILL.parse(row.effect) if term.name not in words.BONUSES]
        back = sum(term.values[0] for term in uses if term.name == "wits")
        if uses and back >= row.wits and not row.once:
            message = f"{row.name} is free or gives back its cost, so it needs a yes here."
            yield Problem(message, "skills", index, "once")


def _knacks(lore: Lore) -> Iterator[Problem]:
    for rows in lore.ready_made:
        marked = [row for row in rows if row.knack]
        for row in marked:
            index = lore.members.index(row)
            if row is not marked[0]:
                yield Problem(f"{row.party} can have one knack.", "parties", index, "knack")
            elif not lore.classes[index_of(lore.classes, row.member)].knack:
                yield Problem(f"A {row.member} has no knack.", "parties", index, "knack")


def _encounters(lore: Lore) -> Iterator[Problem]:
    for index, row in enumerate(lore.encounters):
        if not row.talk and (row.pay or row.success or row.failure):
            message = (
                "Pay, success and failure are for a social encounter, which needs a difficulty."
            )
            yield Problem(message, "encounters", index, "talk")
        elif row.talk and row.avoid:
            message = "A social encounter is talked, paid or fought through, and not avoided."
            yield Problem(message, "encounters", index, "avoid")
        elif row.talk and row.effect and not row.foe:
            message = "With no foe to beat, this never happens. Put it under success."
            yield Problem(message, "encounters", index, "effect")


def _sites(lore: Lore) -> Iterator[Problem]:
    names = ["Beacons", *(rows[0].name for rows in lore.scenarios.values())]
    for index, row in enumerate(lore.sites):
        if row.scenario and slug(row.scenario) not in map(slug, names):
            message = f"{row.scenario!r} is not a scenario. {suggest(row.scenario, names)}"
            yield Problem(message, "sites", index, "scenario")
        if lore.dispute(index) and (row.foe or row.beacon or row.returns):
            message = f"{row.name} is a dispute, so it has no foe, no Beacon and no return."
            yield Problem(message, "sites", index)
    for sheet in ("disputes", "crises"):
        for index, line in enumerate(lore.pack.sheets[sheet]):
            first, second = (slug(getattr(line, column) or "") for column in ("first", "second"))
            if first and first == second:
                yield Problem("Name two different pieces.", sheet, index, "second")


def _town(lore: Lore) -> Iterator[Problem]:
    for index, trade in enumerate(lore.trades):
        if trade.table and slug(trade.market) != slug(lore.worlds[0].home):
            yield Problem("Only home’s market shifts.", "trades", index, "table")
    tables = {trade.table for trade in lore.trades} - {0}
    if tables and len(tables) < 6:
        lacking = listed([str(die) for die in range(1, 7) if die not in tables])
        yield Problem(f"Home’s market shifts, and lacks table {lacking}.", "trades", column="table")
    for index, row in enumerate(lore.activities):
        if not (row.effect or row.four or row.five or row.six):
            yield Problem("An activity needs an effect.", "activities", index, "effect")
        elif row.repeats and not row.price:
            yield Problem("An activity that repeats needs a price.", "activities", index, "price")
    for index, item in enumerate(lore.items):
        parts = words.ITEM.parse(item.effect)
        if not parts:
            yield Problem("An item needs an effect.", "items", index, "effect")
        elif len(parts) > 1 and any(term.name in SINGLE_USE for term in parts):
            yield Problem("An item that is used once has one effect.", "items", index, "effect")


def _numbers(lore: Lore) -> Iterator[Problem]:
    names, seen = [name.replace("_", " ") for name in BOUNDS], set()
    for index, row in enumerate(lore.numbers):
        field = field_of(row.name)
        least, most = BOUNDS.get(field, (0, 0))
        if field not in BOUNDS:
            message = f"There is no number {row.name!r}. {suggest(row.name, names)}"
            yield Problem(message, "numbers", index, "name")
        elif field in seen:
            yield Problem(f"{row.name!r} is listed twice.", "numbers", index, "name")
        elif not least <= row.value <= most:
            message = f"{row.name} runs from {least} to {most}, not {row.value}."
            yield Problem(message, "numbers", index, "value")
        seen.add(field)
