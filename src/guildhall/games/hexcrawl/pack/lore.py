"""A pack's rows, found by name or by the numbers that the rules use."""

from collections.abc import Iterable
from typing import Any, TypeVar

from guildhall.core.pack import Pack
from guildhall.games.hexcrawl.pack import sheets
from guildhall.games.hexcrawl.pack.effects import BUILDINGS, slug
from guildhall.games.hexcrawl.rules.loops import Trade
from guildhall.games.hexcrawl.rules.party import Character, Party
from guildhall.games.hexcrawl.rules.tables import Market

T = TypeVar("T")


def index_of(rows: Iterable[Any], name: str) -> int:
    """The row with the name, in any letter case. -1 if there is none."""
    return next((index for index, row in enumerate(rows) if slug(row.name) == slug(name)), -1)


def grouped(rows: Iterable[T], column: str) -> dict[str, list[T]]:
    groups: dict[str, list[T]] = {}
    for row in rows:
        groups.setdefault(slug(getattr(row, column)), []).append(row)
    return groups


def commas(cell: str) -> list[str]:
    return [" ".join(part.split()) for part in cell.replace(";", ",").split(",") if part.strip()]


class Lore:
    def __init__(self, pack: Pack) -> None:
        self.worlds = pack.rows(sheets.WorldRow)
        self.goals = pack.rows(sheets.GoalRow)
        self.classes = pack.rows(sheets.ClassRow)
        self.skills = pack.rows(sheets.SkillRow)
        self.members = pack.rows(sheets.MemberRow)
        self.goods = pack.rows(sheets.GoodRow)
        self.markets = pack.rows(sheets.MarketRow)
        self.trades = pack.rows(sheets.TradeRow)
        self.terrains = pack.rows(sheets.TerrainRow)
        self.foes = pack.rows(sheets.FoeRow)
        self.encounters = pack.rows(sheets.EncounterRow)
        self.sites = pack.rows(sheets.SiteRow)
        self.weather = pack.rows(sheets.WeatherRow)
        self.loot = pack.rows(sheets.LootRow)
        self.buildings = {str(row.kind): row for row in pack.rows(sheets.BuildingRow)}
        self.hexes = pack.rows(sheets.HexRow)
        self.ready_made = list(grouped(self.members, "party").values())
        self.seasons = list(grouped(self.weather, "season").values())
        self._names = [commas(row.names) for row in self.classes]

    def role(self, role: str) -> int:
        return next(index for index, good in enumerate(self.goods) if good.role == role)

    def building(self, kind: int) -> sheets.BuildingRow:
        return self.buildings[BUILDINGS[kind]]

    def amount(self, good: int, number: int) -> str:
        row = self.goods[good]
        return f"{number:,} {row.name if number == 1 else row.plural or row.name}"

    def trade(self, trade: Trade, lots: int = 1) -> str:
        paid = self.amount(trade.given, trade.price * lots)
        return f"{paid} for {self.amount(trade.got, trade.amount * lots)}"

    def market(self, market: Market) -> str:
        return self.market_name(market.row, market.edition)

    def market_name(self, row: int, edition: int) -> str:
        return f"{self.markets[row].name} {edition + 1}" if edition else self.markets[row].name

    def character(self, member: Character) -> str:
        row, names = member.calling.row, self._names[member.calling.row]
        if not names:
            return f"{self.classes[row].name} {member.number + 1}"
        return names[member.number % len(names)]

    def skill(self, member: Character, index: int) -> sheets.SkillRow:
        return self.skills[member.calling.skills[index].row]

    def party(self, party: Party) -> str:
        """A party's name, until its player gives it another."""
        return self.party_name(party.number, party.ready_made)

    def party_name(self, number: int, ready_made: int) -> str:
        return self.ready_made[ready_made][0].party if ready_made >= 0 else f"Company {number + 1}"
