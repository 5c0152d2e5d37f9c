"""The sheets of a hex crawl pack."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from guildhall.core.errors import suggest
from guildhall.core.pack import Name, Row, Text
from guildhall.drawing.icons import icon_names
from guildhall.games.hexcrawl.pack.effects import (
    CACHE,
    COST,
    GOAL,
    HAPPENING,
    ITEM,
    KNACK,
    PASTIME,
    PRICE,
    SKILL,
    USE,
)
from guildhall.games.hexcrawl.rules.limits import MOST_DAYS


def _known_icon(name: str) -> str:
    name, names = name.casefold(), icon_names()
    if name not in names:
        raise ValueError(f"Font Awesome has no free icon {name!r}. {suggest(name, names)}")
    return name


def _colour(text: str) -> str:
    if len(text) != 7 or text[0] != "#" or set(text[1:].lower()) - set("0123456789abcdef"):
        raise ValueError(f"Write a colour as # and six hex digits, as in #a8c686, not {text!r}.")
    return text.lower()


def _number(least: int, most: int, description: str, default: Any = ...) -> Any:
    return Field(default, ge=least, le=most, description=description)


def _column(description: str, default: Any = ...) -> Any:
    return Field(default, description=description)


Icon = Annotated[Name, AfterValidator(_known_icon)]
Happening = Annotated[str, HAPPENING]
Pastime = Annotated[str, PASTIME]
_ICON = "A free Font Awesome icon, such as tree."
_PROSE = "A line of story."


class WorldRow(Row):
    """The world, in one row."""

    sheet = "world"
    name: Name = _column("The world's name.")
    text: Text = _column("How the journal begins.", "")
    home: Name = _column("The market of the home town, where parties start.")
    terrain: Name = _column("The terrain of the home town.")


class GoalRow(Row):
    """What wins the scenario Beacons. The row for the most players not above the count is used."""

    sheet = "goals"
    unique = ("players",)
    players: int = _number(1, 6, "The fewest players that this goal is for.")
    goal: Annotated[str, GOAL] = _column("What the players must do together.")
    days: int = _number(1, MOST_DAYS, "The days that they have.")


class ClassRow(Row):
    """A character class. Its stats add to the party's pools."""

    sheet = "classes"
    name: Name = _column("The class's name.")
    health: int = _number(1, 20, "Adds to the party's Health.")
    stamina: int = _number(0, 20, "Adds to the party's Stamina.")
    will: int = _number(0, 20, "Adds to the party's Will.")
    luck: int = _number(0, 20, "Adds to the party's Luck.")
    wits: int = _number(0, 20, "Adds to the party's Wits.")
    icon: Icon = _column(_ICON, "user")
    text: Text = _column("What the class is good at.", "")
    names: Text = _column("Names for its characters, with commas between.", "")
    knack: Annotated[str, KNACK] = _column("What a party gains by taking this class's knack.", "")


class SkillRow(Row):
    """A skill that one class can learn: a standing bonus, or an ability for the Prepare Phase."""

    sheet = "skills"
    name: Name = _column("The skill's name.")
    learner: Name = _column("The class that can learn it.")
    pp: int = _number(1, 30, "Its price in Power Points.")
    effect: Annotated[str, SKILL] = _column("Bonuses always count. The rest is an ability.")
    wits: int = _number(0, 20, "Wits that each use of the ability costs.", 0)
    once: bool = _column("Yes if the ability can be used only once a turn.", False)
    text: Text = _column(_PROSE, "")


class MemberRow(Row):
    """One character of a ready-made party. A party has four to six rows."""

    sheet = "parties"
    unique = ()
    party: Name = _column("The party's name.")
    member: Name = _column("The character's class.")
    skills: Text = _column("The character's skills, with commas between.", "")
    text: Text = _column("What the party is like. Its first row's text is shown.", "")
    knack: bool = _column("Yes if the party has this character's knack.", False)


class GoodRow(Row):
    """Something that parties carry and markets trade."""

    sheet = "goods"
    name: Name = _column("The good's name. In an effect, write hyphens for its spaces.")
    plural: Name | None = _column("Its name for more than one, if that differs.", None)
    role: Literal["gold", "ration", "ale", "oil", "coal"] | None = _column(
        "One good has each role. Oil lures the crisis and keeps a coal alive.", None
    )
    start: int = _number(0, 9999, "How many a new party has.", 0)
    worth: int | None = _number(
        1, 9999, "Gold for ten, at the stall. Empty asks the markets.", None
    )
    use: Annotated[str, USE] = _column("What using one up does in the Prepare Phase.", "")
    icon: Icon = _column(_ICON, "box")


class MarketRow(Row):
    """A market. Towns and Trading Posts draw from these, and each trades Ale as well."""

    sheet = "markets"
    name: Name = _column("The market's name.")
    loop: bool = _column("Yes if its trades are meant to hold a loop.", False)
    text: Text = _column(_PROSE, "")


class TradeRow(Row):
    """One line of a market's table, from the party's side."""

    sheet = "trades"
    unique = ()
    market: Name = _column("The market that offers it.")
    pay: int = _number(1, 999, "How many the party gives.")
    give: Name = _column("The good that the party gives.")
    receive: int = _number(1, 999, "How many the party gets.")
    get: Name = _column("The good that the party gets.")
    table: int = _number(0, 6, "At home, the die that brings this trade. 0 if it is fixed.", 0)


class TerrainRow(Row):
    """A kind of hex. If any party can enter it, it needs six encounters."""

    sheet = "terrains"
    name: Name = _column("The terrain's name.")
    weight: int = _number(0, 100, "How common it is on a generated map.")
    blocked: bool = _column("Yes if only a vehicle can enter it.", False)
    forage: int = _number(0, 20, "The difficulty of foraging here.", 8)
    scouting: int = _number(0, 20, "The difficulty of scouting it.", 8)
    towns: int = _number(0, 100, "How many of a hundred such hexes have a town.", 0)
    icon: Icon = _column(_ICON, "seedling")
    colour: Annotated[Name, AfterValidator(_colour)] = _column("A light colour.", "#cfd8a8")
    yields: Name | None = _column("The good that a camp gathers here.", None)


class FoeRow(Row):
    """An enemy."""

    sheet = "foes"
    name: Name = _column("The foe's name.")
    impact: int = _number(0, 40, "Taken from each combat roll: 7 is easy and 10 is hard.")
    health: int = _number(1, 99, "The wounds that beat it.")
    loot: int | None = _number(-5, 10, "Its loot bonus. Leave it empty for no loot.", None)
    icon: Icon = _column(_ICON, "skull")
    blow: int | None = _number(0, 20, "Wounds it deals if left standing. Empty: by impact.", None)
    trait: Literal["savage", "mending", "dread", "venom", "pursuing"] | None = _column(
        "What a 6 brings out as it appears.", None
    )


class EncounterRow(Row):
    """One line of a terrain's encounter table."""

    sheet = "encounters"
    name: Name = _column("The encounter's name.")
    terrain: Name = _column("Whose table it is on.")
    roll: int = _number(1, 6, "Its line on the table.")
    foe: Name | None = _column("The foe, if it is a fight.", None)
    effect: Happening = _column("What happens; after a fight, only on a win.", "")
    avoid: int = _number(0, 20, "Wits that avoid it altogether. 0 if none can.", 0)
    text: Text = _column(_PROSE, "")
    again: Text = _column("Lines for later meetings, with | between.", "")
    talk: int = _number(0, 20, "The difficulty of talking, if it is a social encounter.", 0)
    pay: Annotated[str, PRICE] = _column("What buys success with no talk.", "")
    success: Happening = _column("What talking well, or paying, brings.", "")
    failure: Happening = _column("What failed talk brings. A foe also ambushes.", "")


class SiteRow(Row):
    """A place hidden somewhere on the map, with its rumour and its own encounter."""

    sheet = "sites"
    name: Name = _column("The site's name.")
    distance: int = _number(1, 60, "How many hexes from home it lies.")
    beacon: bool = _column("Yes if it is an old fire site, where a Beacon counts.", False)
    foe: Name | None = _column("The foe that keeps it, if any.", None)
    effect: Happening = _column("What happens; after a fight, only on a win.", "")
    returns: int = _number(0, 999, "Days until its encounter is back. 0 for never.", 0)
    icon: Icon = _column(_ICON, "monument")
    rumour: Text = _column("What people say of it.", "")
    text: Text = _column("What a party finds there.", "")
    cache: Annotated[str, CACHE] = _column("What the back way wins.", "")
    scenario: Name | None = _column("The one scenario that has it. Empty for all.", None)
    seats: int = _number(1, 6, "The fewest seats at which it is on the map.", 1)


class WeatherRow(Row):
    """One line of a season's weather table. Seasons follow in the order of their first rows."""

    sheet = "weather"
    unique = ("season", "name")
    season: Name = _column("The season.")
    roll: int = _number(2, 12, "The lowest 2d6 that brings it. Each season needs a 2.")
    name: Name = _column("The weather's name.")
    scouting: int = _number(-6, 6, "Added to scouting rolls.", 0)
    forage: int = _number(-6, 6, "Added to forage rolls.", 0)
    ambush: int = _number(-6, 6, "Above 0, a smaller miss in scouting is an ambush.", 0)
    recovery: int = _number(-6, 6, "Added to the Health regained at night.", 0)
    icon: Icon = _column(_ICON, "cloud")


class LootRow(Row):
    """One line of the loot table."""

    sheet = "loot"
    name: Name = _column("What is found.")
    roll: int = _number(1, 72, "The lowest sum of dice that finds it. One row needs a 1.")
    effect: Happening = _column("What it gives.", "")


class BuildingRow(Row):
    """What one of the three buildings takes."""

    sheet = "buildings"
    unique = ("kind",)
    kind: Literal["beacon", "trading post", "guildhall"] = _column("Which building.")
    days: int = _number(1, 20, "Days of work. A party works once each time that it arrives.")
    cost: Annotated[str, COST] = _column("Goods for each day of work.", "")
    stamina: int = _number(0, 20, "Stamina for each day of work.", 0)


class HexRow(Row):
    """One hex of the drawn map, for the option map=pack. Home is at 0, 0 and needs no row."""

    sheet = "map"
    unique = ("q", "r")
    q: int = _number(-60, 60, "The column, rising to the south-east.")
    r: int = _number(-60, 60, "The place in the column, rising to the south.")
    terrain: Name = _column("Its terrain.")
    market: Name | None = _column("The market of its town, if it has one.", None)
    site: Name | None = _column("A site that always lies here.", None)


class ScenarioRow(Row):
    """A scenario's goal for so many parties. A pack with no scenarios plays by the first rules."""

    sheet = "scenarios"
    unique = ("players", "name")
    name: Name = _column("The scenario's name. Beacons is taken: the sheet goals has it.")
    players: int = _number(1, 6, "The fewest parties that this row is for.")
    goal: Annotated[str, GOAL] = _column("What the players must do together.")
    days: int = _number(1, MOST_DAYS, "The days that they have.")
    schisms: int = _number(0, 60, "How many schisms lose the game. 0 if none do.", 0)
    wariness: int = _number(0, 10, "Taken off rolls against its keepers and disputes.", 0)
    crisis: Name | None = _column("The crisis that wakes. The row for 1 party decides.", None)
    ready: bool = _column("Yes for ready-made parties only. The row for 1 party decides.", False)
    length: Text = _column("How long it takes to play, in the row for 1 party.", "")
    text: Text = _column("How the journal begins, in the row for 1 party.", "")


class ActivityRow(Row):
    """Something to do on arriving at home, in a town or at a Guildhall."""

    sheet = "activities"
    name: Name = _column("The activity's name.")
    price: Annotated[str, PRICE] = _column("What it costs.", "")
    effect: Pastime = _column("What it always gives.", "")
    four: Pastime = _column("What a 4 on one die gives.", "")
    five: Pastime = _column("What a 5 gives.", "")
    six: Pastime = _column("What a 6 gives.", "")
    repeats: bool = _column("Yes if it can be repeated, each time at double the price.", False)
    icon: Icon = _column(_ICON, "beer-mug-empty")
    text: Text = _column("Lines of story, with | between.", "")


class DisputeRow(Row):
    """Makes a site a dispute, whose place is public."""

    sheet = "disputes"
    unique = ("site",)
    site: Name = _column("The site. Its effect comes with accord.")
    first: Name = _column("One piece of Information that bears on it.")
    second: Name = _column("The other.")
    plaintiff: Name = _column("One side.")
    defendant: Name = _column("The other side.")
    easier: int = _number(0, 20, "The difficulty of persuading the plaintiff.", 7)
    harder: int = _number(0, 20, "The difficulty of persuading the defendant.", 8)
    accord: Text = _column("How it ends well.", "")
    schism: Text = _column("How it ends badly.", "")


class InformationRow(Row):
    """A piece of Information. One site gives it, and one party holds it."""

    sheet = "information"
    name: Name = _column("Its name. In an effect, write hyphens for its spaces.")
    icon: Icon = _column(_ICON, "scroll")
    text: Text = _column("What its holder learns.", "")


class CrisisRow(Row):
    """A great beast. The endless mode has its scenario's, or else the first."""

    sheet = "crises"
    name: Name = _column("The beast's name.")
    impact: int = _number(0, 40, "Taken from each combat roll.")
    blow: int = _number(0, 20, "Wounds that it deals if left standing.")
    health: int = _number(1, 99, "Its health, before any party is counted.")
    growth: int = _number(0, 99, "More health for each party.", 0)
    distance: int = _number(1, 60, "How many hexes from home it wakes.", 6)
    first: Name | None = _column("A piece of Information that weakens it.", None)
    second: Name | None = _column("Another.", None)
    weakness: int = _number(0, 20, "Impact that each piece takes off.", 2)
    trample: int = _number(0, 20, "Health that guarding a building costs.", 4)
    pp: int = _number(0, 20, "PP for every party when it is slain.", 3)
    reputation: int = _number(0, 5, "Reputation, likewise.", 2)
    icon: Icon = _column(_ICON, "dragon")
    waking: Text = _column("What is seen when it wakes.", "")
    text: Text = _column("What a party meets.", "")
    slain: Text = _column("How it ends.", "")


class ItemRow(Row):
    """An item, which home sells. A party holds three, and one vehicle."""

    sheet = "items"
    name: Name = _column("The item's name. In an effect, write hyphens for its spaces.")
    gold: int = _number(1, 9999, "Its price, and its worth at the stall.")
    effect: Annotated[str, ITEM] = _column("What it does.")
    icon: Icon = _column(_ICON, "toolbox")
    text: Text = _column(_PROSE, "")


class NumberRow(Row):
    """One number of the house rules. One that is left out keeps a plain default."""

    sheet = "numbers"
    name: Name = _column("Which number.")
    value: int = _number(0, 9999, "Its value.")
    text: Text = _column("What it means.", "")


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
    ScenarioRow,
    ActivityRow,
    DisputeRow,
    InformationRow,
    CrisisRow,
    ItemRow,
    NumberRow,
)
