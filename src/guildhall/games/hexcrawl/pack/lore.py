"""A pack's rows, found by name or by the numbers that the rules use."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from guildhall.core.pack import Pack
from guildhall.games.hexcrawl.pack import campaign_sheets, sheets
from guildhall.games.hexcrawl.pack.effects import BUILDINGS, slug
from guildhall.games.hexcrawl.rules.actions import AN_INFORMATION, AN_ITEM, ANY_INFORMATION
from guildhall.games.hexcrawl.rules.loops import Trade
from guildhall.games.hexcrawl.rules.party import Character, Party
from guildhall.games.hexcrawl.rules.tables import AT_A_SITE, ON_THE_ROAD, Market

T = TypeVar("T")
BEACONS = "beacons"  # The scenario whose goal is on the sheet goals.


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


def variations(cell: str) -> list[str]:
    return [part.strip() for part in cell.split("|") if part.strip()]


def _as_foe(crisis: campaign_sheets.CrisisRow) -> sheets.FoeRow:
    cells = crisis.model_dump(include={"name", "impact", "health", "blow", "icon"})
    return sheets.FoeRow.model_validate(cells | crisis.own_face.cells())


class Lore:
    def __init__(self, pack: Pack, scenario: str | None = None) -> None:
        """For one scenario, it has only that one's sites. Crises follow the foes in `foes`."""
        self.pack = pack
        self.scenarios = grouped(pack.rows(campaign_sheets.ScenarioRow), "name")
        self.scenario = scenario or BEACONS
        self.worlds = pack.rows(sheets.WorldRow)
        self.goals: Sequence[sheets.GoalRow | campaign_sheets.ScenarioRow] = self.scenarios.get(
            self.scenario
        ) or pack.rows(sheets.GoalRow)
        self.classes = pack.rows(sheets.ClassRow)
        self.skills = pack.rows(sheets.SkillRow)
        self.members = pack.rows(sheets.MemberRow)
        self.goods = pack.rows(sheets.GoodRow)
        self.markets = pack.rows(sheets.MarketRow)
        self.trades = pack.rows(sheets.TradeRow)
        self.terrains = pack.rows(sheets.TerrainRow)
        self.foes = (*pack.rows(sheets.FoeRow), *map(_as_foe, pack.rows(campaign_sheets.CrisisRow)))
        self.encounters = pack.rows(sheets.EncounterRow)
        self.sites = tuple(
            row
            for row in pack.rows(sheets.SiteRow)
            if scenario is None or slug(row.scenario or scenario) == scenario
        )
        self.activities = pack.rows(campaign_sheets.ActivityRow)
        self.disputes = {slug(row.site): row for row in pack.rows(campaign_sheets.DisputeRow)}
        self.information = pack.rows(campaign_sheets.InformationRow)
        self.crises = pack.rows(campaign_sheets.CrisisRow)
        self.items = pack.rows(campaign_sheets.ItemRow)
        self.numbers = pack.rows(campaign_sheets.NumberRow)
        self.weather = pack.rows(sheets.WeatherRow)
        self.loot = pack.rows(sheets.LootRow)
        self.buildings = {str(row.kind): row for row in pack.rows(sheets.BuildingRow)}
        self.hexes = pack.rows(sheets.HexRow)
        self.ready_made = list(grouped(self.members, "party").values())
        self.seasons = list(grouped(self.weather, "season").values())
        self._names = [commas(row.names) for row in self.classes]

    def role(self, role: str) -> int:
        """The good with the role, or -1."""
        return next((index for index, good in enumerate(self.goods) if good.role == role), -1)

    def setting(self) -> campaign_sheets.ScenarioRow | None:
        """The row that speaks for the whole scenario, unless that is Beacons."""
        return min(self.scenarios.get(self.scenario, ()), key=lambda row: row.players, default=None)

    def opening(self) -> str:
        setting = self.setting()
        return (setting and setting.text) or self.worlds[0].text

    def dispute(self, site: int) -> campaign_sheets.DisputeRow | None:
        return self.disputes.get(slug(self.sites[site].name))

    def crisis(self, foe: int) -> campaign_sheets.CrisisRow | None:
        """The crisis that a row of `foes` stands for."""
        place = foe - len(self.foes) + len(self.crises)
        return self.crises[place] if place >= 0 else None

    def meeting(self, sheet: int, row: int) -> sheets.EncounterRow | sheets.SiteRow:
        """An encounter's row. The crisis and a pursuer have none, so one is made for them."""
        if sheet == ON_THE_ROAD:
            return self.encounters[row]
        if sheet == AT_A_SITE:
            return self.sites[row]
        name, crisis = self.foes[row].name, self.crisis(row)
        text = crisis.text if crisis else "It has followed you all night."
        return sheets.EncounterRow(name=name, terrain="anywhere", roll=1, foe=name, text=text)

    def thing(self, thing: int, number: int) -> str:
        """What can change hands, as `actions` numbers it."""
        if thing < AN_ITEM:
            return self.amount(thing, number)
        if thing < AN_INFORMATION:
            return f"the {self.items[thing - AN_ITEM].name}"
        if thing == ANY_INFORMATION:
            return "Information"
        return self.information[thing - AN_INFORMATION].name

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
