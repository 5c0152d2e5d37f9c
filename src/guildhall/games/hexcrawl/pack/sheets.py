"""The sheets that every hex crawl pack has, and the order of all its sheets."""

from typing import Annotated, Literal

from guildhall.core.pack import Name, Row, Text
from guildhall.games.hexcrawl.pack import campaign_sheets
from guildhall.games.hexcrawl.pack.columns import ICON, PROSE, Colour, Icon, column, number
from guildhall.games.hexcrawl.pack.effects import (
    CACHE,
    COST,
    GOAL,
    HAPPENING,
    KNACK,
    PRICE,
    SKILL,
    USE,
)
from guildhall.games.hexcrawl.rules.limits import MOST_DAYS

Happening = Annotated[str, HAPPENING]


class WorldRow(Row):
    """The world, in one row."""

    sheet = "world"
    name: Name = column("The world's name.")
    text: Text = column("How the journal begins.", "")
    home: Name = column("The market of the home town, where parties start.")
    terrain: Name = column("The terrain of the home town.")


class GoalRow(Row):
    """What wins the scenario Beacons. The row for the most players not above the count is used."""

    sheet = "goals"
    unique = ("players",)
    players: int = number(1, 6, "The fewest players that this goal is for.")
    goal: Annotated[str, GOAL] = column("What the players must do together.")
    days: int = number(1, MOST_DAYS, "The days that they have.")


class ClassRow(Row):
    """A character class. Its stats add to the party's pools."""

    sheet = "classes"
    name: Name = column("The class's name.")
    health: int = number(1, 20, "Adds to the party's Health.")
    stamina: int = number(0, 20, "Adds to the party's Stamina.")
    will: int = number(0, 20, "Adds to the party's Will.")
    luck: int = number(0, 20, "Adds to the party's Luck.")
    wits: int = number(0, 20, "Adds to the party's Wits.")
    icon: Icon = column(ICON, "user")
    text: Text = column("What the class is good at.", "")
    names: Text = column("Names for its characters, with commas between.", "")
    knack: Annotated[str, KNACK] = column("What a party gains by taking this class's knack.", "")


class SkillRow(Row):
    """A skill that one class can learn: a standing bonus, or an ability for the Prepare Phase."""

    sheet = "skills"
    name: Name = column("The skill's name.")
    learner: Name = column("The class that can learn it.")
    pp: int = number(1, 30, "Its price in Power Points.")
    effect: Annotated[str, SKILL] = column("Bonuses always count. The rest is an ability.")
    wits: int = number(0, 20, "Wits that each use of the ability costs.", 0)
    once: bool = column("Yes if the ability can be used only once a turn.", False)
    text: Text = column(PROSE, "")


class MemberRow(Row):
    """One character of a ready-made party. A party has four to six rows."""

    sheet = "parties"
    unique = ()
    party: Name = column("The party's name.")
    member: Name = column("The character's class.")
    skills: Text = column("The character's skills, with commas between.", "")
    text: Text = column("What the party is like. Its first row's text is shown.", "")
    knack: bool = column("Yes if the party has this character's knack.", False)


class GoodRow(Row):
    """Something that parties carry and markets trade."""

    sheet = "goods"
    name: Name = column("The good's name. In an effect, write hyphens for its spaces.")
    plural: Name | None = column("Its name for more than one, if that differs.", None)
    role: Literal["gold", "ration", "ale", "oil", "coal"] | None = column(
        "One good has each role. Oil lures the crisis and keeps a coal alive.", None
    )
    start: int = number(0, 9999, "How many a new party has.", 0)
    worth: int | None = number(1, 9999, "Gold for ten, at the stall. Empty asks the markets.", None)
    use: Annotated[str, USE] = column("What using one up does in the Prepare Phase.", "")
    icon: Icon = column(ICON, "box")


class MarketRow(Row):
    """A market. Towns and Trading Posts draw from these, and each trades Ale as well."""

    sheet = "markets"
    name: Name = column("The market's name.")
    loop: bool = column("Yes if its trades are meant to hold a loop.", False)
    text: Text = column(PROSE, "")


class TradeRow(Row):
    """One line of a market's table, from the party's side."""

    sheet = "trades"
    unique = ()
    market: Name = column("The market that offers it.")
    pay: int = number(1, 999, "How many the party gives.")
    give: Name = column("The good that the party gives.")
    receive: int = number(1, 999, "How many the party gets.")
    get: Name = column("The good that the party gets.")
    table: int = number(0, 6, "At home, the die that brings this trade. 0 if it is fixed.", 0)


class TerrainRow(Row):
    """A kind of hex. If any party can enter it, it needs six encounters."""

    sheet = "terrains"
    name: Name = column("The terrain's name.")
    weight: int = number(0, 100, "How common it is on a generated map.")
    blocked: bool = column("Yes if only a vehicle can enter it.", False)
    forage: int = number(0, 20, "The difficulty of foraging here.", 8)
    scouting: int = number(0, 20, "The difficulty of scouting it.", 8)
    towns: int = number(0, 100, "How many of a hundred such hexes have a town.", 0)
    icon: Icon = column(ICON, "seedling")
    colour: Colour = column("A light colour.", "#cfd8a8")
    yields: Name | None = column("The good that a camp gathers here.", None)


class FoeRow(Row):
    """An enemy."""

    sheet = "foes"
    name: Name = column("The foe's name.")
    impact: int = number(0, 40, "Taken from each combat roll: 7 is easy and 10 is hard.")
    health: int = number(1, 99, "The wounds that beat it.")
    loot: int | None = number(-5, 10, "Its loot bonus. Leave it empty for no loot.", None)
    icon: Icon = column(ICON, "skull")
    blow: int | None = number(0, 20, "Wounds it deals if left standing. Empty: by impact.", None)
    trait: Literal["savage", "mending", "dread", "venom", "pursuing"] | None = column(
        "What a 6 brings out as it appears.", None
    )


class EncounterRow(Row):
    """One line of a terrain's encounter table."""

    sheet = "encounters"
    name: Name = column("The encounter's name.")
    terrain: Name = column("Whose table it is on.")
    roll: int = number(1, 6, "Its line on the table.")
    foe: Name | None = column("The foe, if it is a fight.", None)
    effect: Happening = column("What happens; after a fight, only on a win.", "")
    avoid: int = number(0, 20, "Wits that avoid it altogether. 0 if none can.", 0)
    text: Text = column(PROSE, "")
    again: Text = column("Lines for later meetings, with | between.", "")
    talk: int = number(0, 20, "The difficulty of talking, if it is a social encounter.", 0)
    pay: Annotated[str, PRICE] = column("What buys success with no talk.", "")
    success: Happening = column("What talking well, or paying, brings.", "")
    failure: Happening = column("What failed talk brings. A foe also ambushes.", "")


class SiteRow(Row):
    """A place hidden somewhere on the map, with its rumour and its own encounter."""

    sheet = "sites"
    name: Name = column("The site's name.")
    distance: int = number(1, 60, "How many hexes from home it lies.")
    beacon: bool = column("Yes if it is an old fire site, where a Beacon counts.", False)
    foe: Name | None = column("The foe that keeps it, if any.", None)
    effect: Happening = column("What happens; after a fight, only on a win.", "")
    returns: int = number(0, 999, "Days until its encounter is back. 0 for never.", 0)
    icon: Icon = column(ICON, "monument")
    rumour: Text = column("What people say of it.", "")
    text: Text = column("What a party finds there.", "")
    cache: Annotated[str, CACHE] = column("What the back way wins.", "")
    scenario: Name | None = column("The one scenario that has it. Empty for all.", None)
    seats: int = number(1, 6, "The fewest seats at which it is on the map.", 1)


class WeatherRow(Row):
    """One line of a season's weather table. Seasons follow in the order of their first rows."""

    sheet = "weather"
    unique = ("season", "name")
    season: Name = column("The season.")
    roll: int = number(2, 12, "The lowest 2d6 that brings it. Each season needs a 2.")
    name: Name = column("The weather's name.")
    scouting: int = number(-6, 6, "Added to scouting rolls.", 0)
    forage: int = number(-6, 6, "Added to forage rolls.", 0)
    ambush: int = number(-6, 6, "Above 0, a smaller miss in scouting is an ambush.", 0)
    recovery: int = number(-6, 6, "Added to the Health regained at night.", 0)
    icon: Icon = column(ICON, "cloud")


class LootRow(Row):
    """One line of the loot table."""

    sheet = "loot"
    name: Name = column("What is found.")
    roll: int = number(1, 72, "The lowest sum of dice that finds it. One row needs a 1.")
    effect: Happening = column("What it gives.", "")


class BuildingRow(Row):
    """What one of the three buildings takes."""

    sheet = "buildings"
    unique = ("kind",)
    kind: Literal["beacon", "trading post", "guildhall"] = column("Which building.")
    days: int = number(1, 20, "Days of work. A party works once each time that it arrives.")
    cost: Annotated[str, COST] = column("Goods for each day of work.", "")
    stamina: int = number(0, 20, "Stamina for each day of work.", 0)


class HexRow(Row):
    """One hex of the drawn map, for the option map=pack. Home is at 0, 0 and needs no row."""

    sheet = "map"
    unique = ("q", "r")
    q: int = number(-60, 60, "The column, rising to the south-east.")
    r: int = number(-60, 60, "The place in the column, rising to the south.")
    terrain: Name = column("Its terrain.")
    market: Name | None = column("The market of its town, if it has one.", None)
    site: Name | None = column("A site that always lies here.", None)


SHEETS = (
    WorldRow,
    GoalRow,
    ClassRow,
    SkillRow,
    MemberRow,
    GoodRow,
    MarketRow,
    TradeRow,
    TerrainRow,
    FoeRow,
    EncounterRow,
    SiteRow,
    WeatherRow,
    LootRow,
    BuildingRow,
    HexRow,
    campaign_sheets.ScenarioRow,
    campaign_sheets.ActivityRow,
    campaign_sheets.DisputeRow,
    campaign_sheets.InformationRow,
    campaign_sheets.CrisisRow,
    campaign_sheets.ItemRow,
    campaign_sheets.NumberRow,
)
