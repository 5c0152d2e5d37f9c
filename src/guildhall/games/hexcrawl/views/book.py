"""What the pack says, looked up for the board. None of it depends on the position."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod
from typing import Any, NamedTuple

from guildhall.core.text import count, listed, signed
from guildhall.games.hexcrawl.pack import effects, sheets
from guildhall.games.hexcrawl.pack.lore import Lore, commas, index_of
from guildhall.games.hexcrawl.rules import days, exploring, odds
from guildhall.games.hexcrawl.rules.loops import Trade
from guildhall.games.hexcrawl.rules.tables import BEACON, Tables
from guildhall.games.hexcrawl.text.rolls import percent
from guildhall.games.hexcrawl.views import cards, chart, shapes

_LABEL, _LONGEST = 10, 16  # Letters in a line on the map: by choice, and at most.
_GOALS = {
    "light": ("Light", "Beacon", ""),
    "clear": ("Clear", "site", ""),
    "explore": ("Explore", "hex", "hexes"),
    "collapse": ("Collapse", "market", ""),
    "guildhall": ("Build", "Guildhall", ""),
    "accord": ("Settle", "dispute", ""),
    "slay": ("Slay", "beast", ""),
}


class Need(NamedTuple):
    """One of the goods for a day's work on a Beacon."""

    good: int
    held: int
    wanted: int


class Book:
    never_changes = True  # So a piece of the board that is drawn from it can be remembered.

    percent = staticmethod(percent)
    dying = staticmethod(odds.dying)
    terrain_of = staticmethod(chart.terrain_of)
    skill_text = staticmethod(cards.skill_text)
    words = effects

    def __init__(self, lore: Lore, tables: Tables) -> None:
        self.lore, self.tables = lore, tables
        self._abilities = {x.row for each in tables.callings for x in each.skills if x.uses}

    # The almanac and the map.

    def goal_text(self, deed: str, needed: int) -> str:
        if deed == "deliver":
            return f"Bring home {self.lore.amount(self.tables.cargo, needed)}"
        verb, noun, plural = _GOALS[deed]
        return f"{verb} {count(needed, noun, plural)}"

    def weather_text(self, row: sheets.WeatherRow) -> str:
        shifts = ("scouting", "forage", "ambush", "recovery")
        said = [f"{name} {signed(getattr(row, name))}" for name in shifts if getattr(row, name)]
        return ", ".join(said) or "no effect"

    def forecast(self, day: int) -> list[tuple[sheets.WeatherRow, str]]:
        """A day's weather table, with the chance of each line."""
        season = self.tables.seasons[days.season_on(self.tables, day)]
        chances = odds.reading([weather.row for weather in season], 2)
        return [(self.lore.weather[row], percent(chance)) for row, chance in chances.items()]

    def label(self, name: str) -> list[str]:
        """A name on the map. Two lines of large type fit a hex where one would not."""
        if len(name) <= _LABEL:
            return [name]
        words = name.removeprefix("The ").split()
        splits = [[" ".join(words[:n]), " ".join(words[n:])] for n in range(1, len(words))]
        lines = min(splits or [words], key=lambda lines: max(map(len, lines)))
        return [line if len(line) <= _LONGEST else f"{line[: _LONGEST - 1]}…" for line in lines]

    # Parties.

    def skills_of(self, calling: int) -> list[tuple[int, sheets.SkillRow]]:
        return [(x.row, self.lore.skills[x.row]) for x in self.tables.callings[calling].skills]

    def is_ability(self, skill: int) -> bool:
        return skill in self._abilities

    def ready_made(self) -> list[dict[str, Any]]:
        classes = self.lore.classes
        return [
            {
                "name": rows[0].party,
                "text": rows[0].text,
                "members": [(classes[index_of(classes, x.member)], commas(x.skills)) for x in rows],
            }
            for rows in self.lore.ready_made
        ]

    # Markets and buildings.

    def read_place(self, at: str, words: str) -> chart.Place:
        return chart.read_place(self.lore, at, words)

    def trades_at(self, place: chart.Place) -> list[Trade]:
        market = place["market"]
        if market is None or place["collapsed"] or place["shut"]:
            return []
        if place["table"]:
            return self.tables.shifts[place["table"] - 1].trades
        return exploring.trades_in_edition(self.tables.markets[market], place["edition"])

    def loop_gain(self, loop: Sequence[shapes.Deal]) -> str:
        rate = Fraction(prod(x["receive"] for x in loop), prod(x["pay"] for x in loop))
        good = loop[0]["given"]
        before, after = (self.lore.amount(good, n) for n in (rate.denominator, rate.numerator))
        return f"Each time round, {before} became {after}."

    def cost(self, kind: int) -> str:
        building = self.tables.buildings[kind]
        parts = [self.lore.amount(cost.what, cost.amount) for cost in building.costs]
        each = listed([*parts, f"{building.stamina} Stamina"])
        return each if building.days == 1 else f"{each}, on each of {count(building.days, 'day')}"

    def needs(self, goods: Sequence[int]) -> list[Need]:
        costs = self.tables.buildings[BEACON].costs
        return [Need(cost.what, goods[cost.what], cost.amount) for cost in costs]

    def lacking(self, goods: Sequence[int]) -> str:
        """What a party with these goods lacks for a Beacon, or nothing."""
        short = [need for need in self.needs(goods) if need.held < need.wanted]
        return listed([self.lore.amount(need.good, need.wanted - need.held) for need in short])

    # Encounters.

    def table(self, terrain: int) -> list[sheets.EncounterRow]:
        return [self.lore.encounters[x.row] for x in self.tables.terrains[terrain].encounters]

    def encounter_text(self, row: sheets.EncounterRow | sheets.SiteRow) -> str:
        return cards.encounter_text(self.lore, row)

    def wound_chance(self, foe: str, bonus: int, dice: int) -> str:
        """That a round wounds the foe."""
        met = self.tables.foes[index_of(self.lore.foes, foe)]
        return percent(odds.wounding_with(bonus, met, dice))

    def loot_odds(self, dice: int) -> list[tuple[str, str]]:
        """What so many dice together may find, with the chances."""
        chances = odds.reading([prize.row for prize in self.tables.loot], dice)
        return [(self.lore.loot[row].name, percent(chance)) for row, chance in chances.items()]
