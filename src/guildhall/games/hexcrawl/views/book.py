"""What the pack says, looked up for the board. None of it depends on the position."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import prod
from typing import Any, NamedTuple

from guildhall.core.text import count, listed, signed
from guildhall.games.hexcrawl.pack import effects, sheets
from guildhall.games.hexcrawl.pack.lore import BEACONS, Lore, commas, index_of
from guildhall.games.hexcrawl.rules import days, exploring, odds
from guildhall.games.hexcrawl.rules.actions import AN_INFORMATION, AN_ITEM, ANY_INFORMATION
from guildhall.games.hexcrawl.rules.limits import RECRUIT_FEE
from guildhall.games.hexcrawl.rules.loops import Trade
from guildhall.games.hexcrawl.rules.tables import BEACON, CHANGE_GOOD, GAIN_ITEM, GAIN_PP, Tables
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
_FINDS = {CHANGE_GOOD: "goods", GAIN_ITEM: "an item", GAIN_PP: "PP"}
_DEED_ICONS = {
    "light": "fire-flame-curved",
    "clear": "monument",
    "explore": "compass",
    "collapse": "house-crack",
    "guildhall": "landmark-flag",
    "accord": "handshake",
    "slay": "dragon",
}


class Need(NamedTuple):
    """One of the goods for a day's work on a building."""

    good: int
    held: int
    wanted: int


class Book:
    never_changes = True  # So a piece of the board that is drawn from it can be remembered.

    percent = staticmethod(percent)
    dying = staticmethod(odds.dying)
    terrain_of = staticmethod(chart.terrain_of)
    skill_text = staticmethod(cards.skill_text)
    activity_text = staticmethod(cards.activity_text)
    crisis_text = staticmethod(cards.crisis_text)
    strips = staticmethod(chart.strips)
    words = effects

    def __init__(self, lore: Lore, tables: Tables) -> None:
        self.lore, self.tables = lore, tables
        self._abilities = {x.row for each in tables.callings for x in each.skills if x.uses}
        # The goods that a party's bar always shows.
        self.on_show = {tables.gold, tables.ration}
        self.on_show |= {tables.cargo, tables.oil} if tables.cargo >= 0 else set()
        self.cargo_sites = {
            row
            for row, site in enumerate(tables.sites)
            for x in site.encounter.effects
            if x.kind == CHANGE_GOOD and x.what == tables.cargo and x.amount > 0
        }

    # The almanac and the map.

    def goal_text(self, deed: str, needed: int) -> str:
        if deed == "deliver":
            return f"Bring home {self.lore.amount(self.tables.cargo, needed)}"
        if deed == "slay" and self.tables.beast:
            return f"Slay the {self.lore.foes[self.tables.beast.foe.row].name}"
        verb, noun, plural = _GOALS[deed]
        return f"{verb} {count(needed, noun, plural)}"

    def scenarios(self) -> list[tuple[str, str, str, Sequence[Any]]]:
        """The word for each, its name, its story and its goals."""
        found = [(BEACONS, "Beacons", "", self.lore.pack.rows(sheets.GoalRow))]
        return [
            *found,
            *(
                (word, first.name, first.text, rows)
                for word, rows in self.lore.scenarios.items()
                for first in [min(rows, key=lambda row: row.players)]
            ),
        ]

    def deed_icon(self, deed: str) -> str:
        return self.lore.goods[self.tables.cargo].icon if deed == "deliver" else _DEED_ICONS[deed]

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
                "knack": next((index_of(classes, x.member) for x in rows if x.knack), None),
            }
            for rows in self.lore.ready_made
        ]

    def fee(self, purse: int) -> str:
        """What is left to pay for a recruit."""
        return self.lore.amount(self.tables.gold, max(0, RECRUIT_FEE - purse))

    def goods_text(self, goods: Mapping[int, int]) -> str:
        return listed([self.lore.amount(good, n) for good, n in goods.items()])

    def knack_text(self, calling: int) -> str:
        return effects.KNACK.text(self.lore.classes[calling].knack)

    def item_text(self, item: int) -> str:
        return effects.ITEM.text(self.lore.items[item].effect)

    def thing(self, thing: int) -> tuple[str, str]:
        """The icon and the name of what can change hands."""
        if thing == ANY_INFORMATION:
            return "scroll", "Information"
        if thing >= AN_INFORMATION:
            piece = self.lore.information[thing - AN_INFORMATION]
            return piece.icon, piece.name
        if thing >= AN_ITEM:
            return self.lore.items[thing - AN_ITEM].icon, self.lore.items[thing - AN_ITEM].name
        return self.lore.goods[thing].icon, self.lore.goods[thing].plural or self.lore.goods[
            thing
        ].name

    def about_thing(self, thing: int) -> str:
        if thing >= AN_INFORMATION:
            return "Sealed" if thing == ANY_INFORMATION else self.use_of(thing - AN_INFORMATION)
        if thing >= AN_ITEM:
            return self.item_text(thing - AN_ITEM)
        return effects.USE.text(self.lore.goods[thing].use)

    def evidence(self, site: int) -> list[int]:
        """The pieces of Information that bear on a dispute."""
        dispute = self.tables.sites[site].dispute
        return list(dispute.pieces) if dispute else []

    def use_of(self, piece: int) -> str:
        return cards.use_of(self.lore, self.lore.information[piece])

    # Markets and buildings.

    def building_name(self, kind: int) -> str:
        return effects.BUILDINGS[kind].title()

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

    def needs(self, goods: Sequence[int], kind: int = BEACON) -> list[Need]:
        costs = self.tables.buildings[kind].costs
        return [Need(cost.what, goods[cost.what], cost.amount) for cost in costs]

    def has_goods(self, goods: Sequence[int], kind: int = BEACON) -> bool:
        return all(goods[cost.what] >= cost.amount for cost in self.tables.buildings[kind].costs)

    def lacking(self, goods: Sequence[int], kind: int = BEACON) -> str:
        """What a party with these goods lacks for a day's building, or nothing."""
        short = [need for need in self.needs(goods, kind) if need.held < need.wanted]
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

    def loot_text(self, dice: int) -> str:
        """What so many dice together may find: the mean of the Gold, and the odds of the rest."""
        prizes = {prize.row: prize.effects for prize in self.tables.loot}
        gold, chances = 0.0, dict.fromkeys(_FINDS.values(), 0.0)
        for row, chance in odds.reading([x.row for x in self.tables.loot], dice).items():
            coins = [x for x in prizes[row] if (x.kind, x.what) == (CHANGE_GOOD, self.tables.gold)]
            gold += chance * sum(int(x.amount) for x in coins)
            for kind in {x.kind for x in prizes[row] if x not in coins} & _FINDS.keys():
                chances[_FINDS[kind]] += chance
        finds = [f"{name} {percent(round(x, 9))}" for name, x in chances.items() if x]
        return " · ".join([f"About {self.lore.amount(self.tables.gold, round(gold))}", *finds])
