"""What goes into each roll, and its chances. The board shows both before, and the log after."""

from collections import Counter
from functools import cache
from typing import Any

from guildhall.games.hexcrawl.pack.lore import lore_of
from guildhall.games.hexcrawl.rules import steps
from guildhall.games.hexcrawl.rules.limits import AMBUSH_MISS
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.tables import COMBAT, FORAGING, GUARD, LOOTING, SCOUTING, WATCH

Modifiers = list[list[Any]]  # A label and a number each.

PURPOSES = {
    steps.WEATHER_ROLL: "weather",
    steps.LOST_ROLL: "lost",
    steps.FORAGE_ROLL: "forage",
    steps.SCOUTING_ROLL: "scouting",
    steps.ENCOUNTER_ROLL: "encounter",
    steps.COMBAT_ROLL: "combat",
    steps.SPOILS_ROLL: "spoils",
    steps.LOOT_ROLL: "loot",
    steps.WOUNDS_ROLL: "wounds",
    steps.EXHAUSTION_ROLL: "exhaustion",
}


@cache
def sums(dice: int) -> Counter[int]:
    """In how many ways the dice make each sum."""
    if dice == 0:
        return Counter({0: 1})
    ways: Counter[int] = Counter()
    for total, count in sums(dice - 1).items():
        for face in range(1, 7):
            ways[total + face] += count
    return ways


@cache
def at_least(dice: int, total: int) -> float:
    return float(sum(ways for made, ways in sums(dice).items() if made >= total) / 6**dice)


def faces(dice: int) -> list[int]:
    return [int(digit) for digit in f"{dice:o}"] if dice else []


def _sum(modifiers: Modifiers) -> int:
    return sum(number for _, number in modifiers)


def _modifiers(s: Position, kind: int, *others: tuple[str, int]) -> Modifiers:
    named = [("Skills", s.party.bonus[kind]), ("Today", s.boost[kind]), *others]
    return [[label, number] for label, number in named if number]


def forage(s: Position) -> dict[str, Any]:
    lore = lore_of(s.game)
    land, sky = lore.terrains[s.world.terrain(s.party.where)], lore.weather[s.weather.row]
    modifiers = _modifiers(s, FORAGING, (sky.name, sky.forage), (land.name, -land.forage))
    needs = s.tables.forage_needs - _sum(modifiers)
    return {"modifiers": modifiers, "needs": needs, "chance": at_least(2, needs)}


def scouting(s: Position, where: int) -> dict[str, Any]:
    lore = lore_of(s.game)
    land, sky = lore.terrains[s.world.terrain(where)], lore.weather[s.weather.row]
    modifiers = _modifiers(s, SCOUTING, (sky.name, sky.scouting), (land.name, -land.scouting))
    needs = -_sum(modifiers)
    safe = min(needs, needs + sky.ambush - s.bonus(WATCH) - AMBUSH_MISS + 1)
    chances = {"chance": at_least(2, needs), "ambush": 1 - at_least(2, safe)}
    return {"modifiers": modifiers, "needs": needs, **chances}


def combat(s: Position) -> dict[str, Any]:
    assert s.encounter is not None
    assert s.encounter.foe is not None
    dice = s.combat_dice()
    modifiers = _modifiers(s, COMBAT, ("Impact", -s.encounter.foe.impact))
    even = -_sum(modifiers)
    health = s.foe_health if s.step != steps.AVOIDING else s.encounter.foe.health
    return {
        "dice": dice,
        "modifiers": modifiers,
        "needs": even + 1,
        "chance": at_least(dice, even + 1),
        "finish": at_least(dice, even + health),
        "hurt": 1 - at_least(dice, even - s.bonus(GUARD)),
    }


def thrown(s: Position) -> dict[str, Any]:
    """The dice on the table, with all that is added to them, and what the odds were."""
    roll: dict[str, Any] = {"modifiers": [], "chance": None}
    if s.step == steps.FORAGE_ROLL:
        roll = forage(s)
    elif s.step == steps.SCOUTING_ROLL:
        roll = scouting(s, s.destination)
    elif s.step == steps.COMBAT_ROLL:
        roll = combat(s)
    elif s.step == steps.SPOILS_ROLL and s.encounter and s.encounter.foe:
        roll["modifiers"] = _modifiers(s, LOOTING, ("Foe", s.encounter.foe.loot), ("Base", -2))
    elif s.step in (steps.WOUNDS_ROLL, steps.EXHAUSTION_ROLL):
        roll["chance"] = at_least(len(faces(s.dice)), 4)
    return {
        "purpose": PURPOSES[s.step],
        "dice": faces(s.dice),
        "modifiers": roll["modifiers"],
        "total": s.dice_total() + _sum(roll["modifiers"]),
        "chance": roll["chance"],
    }


def percent(chance: float) -> str:
    """Never 0% or 100% for what is merely unlikely or likely."""
    return f"{chance if chance in (0, 1) else min(0.99, max(0.01, chance)):.0%}"


def after_reroll(s: Position) -> float | None:
    """The chance that the roll succeeds once a 1 is re-rolled, where it can succeed or fail."""
    if s.step in (steps.WOUNDS_ROLL, steps.EXHAUSTION_ROLL):
        return at_least(1, 4 - (s.dice_total() - 1))
    needs = {steps.FORAGE_ROLL: s.tables.forage_needs, steps.SCOUTING_ROLL: 0, steps.COMBAT_ROLL: 1}
    if s.step not in needs:
        return None
    return at_least(1, needs[s.step] - (thrown(s)["total"] - 1))
