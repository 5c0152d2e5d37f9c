"""The sheets of a hex crawl pack."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from guildhall.core.errors import suggest
from guildhall.core.pack import Name, Row, Text
from guildhall.drawing.icons import icon_names
from guildhall.games.hexcrawl.pack.effects import COST, GOAL, HAPPENING, SKILL, USE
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
    """What wins the goal mode. The row for the most players not above the seats is used."""

    sheet = "goals"
    unique = ("players",)
    players: int = _number(1, 6, "The fewest seats that this goal is for.")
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


class SkillRow(Row):
    """A skill that one class can learn: a standing bonus, or an ability for the Prepare Phase."""

    sheet = "skills"
    name: Name = _column("The skill's name.")
    learner: Name = _column("The class that can learn it.")
    pp: int = _number(1, 30, "Its price in Power Points.")
    effect: Annotated[str, SKILL] = _column("Bonuses always count. The rest is an ability.")
    wits: int = _number(0, 20, "Wits that each use of the ability costs.", 0)
    text: Text = _column(_PROSE, "")


class MemberRow(Row):
    """One character of a ready-made party. A party has four to six rows."""

    sheet = "parties"
    unique = ()
    party: Name = _column("The party's name.")
    member: Name = _column("The character's class.")
    skills: Text = _column("The character's skills, with commas between.", "")
    text: Text = _column("What the party is like. Its first row's text is shown.", "")


class GoodRow(Row):
    """Something that parties carry and markets trade."""

    sheet = "goods"
    name: Name = _column("The good's name. In an effect, write hyphens for its spaces.")
    plural: Name | None = _column("Its name for more than one, if that differs.", None)
    role: Literal["gold", "ration", "ale"] | None = _column("One good has each role.", None)
    start: int = _number(0, 9999, "How many a new party has.", 0)
    worth: int | None = _number(1, 9999, "For bots: Gold for ten. Empty asks the markets.", None)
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


class TerrainRow(Row):
    """A kind of hex. Unless it is blocked, it needs six encounters."""

    sheet = "terrains"
    name: Name = _column("The terrain's name.")
    weight: int = _number(0, 100, "How common it is on a generated map.")
    blocked: bool = _column("Yes if no party can enter it.", False)
    forage: int = _number(0, 20, "The difficulty of foraging here.", 8)
    scouting: int = _number(0, 20, "The difficulty of scouting it.", 8)
    towns: int = _number(0, 100, "How many of a hundred such hexes have a town.", 0)
    icon: Icon = _column(_ICON, "seedling")
    colour: Annotated[Name, AfterValidator(_colour)] = _column("A light colour.", "#cfd8a8")


class FoeRow(Row):
    """An enemy."""

    sheet = "foes"
    name: Name = _column("The foe's name.")
    impact: int = _number(0, 40, "Taken from each combat roll: 7 is easy and 10 is hard.")
    health: int = _number(1, 99, "The wounds that beat it.")
    loot: int | None = _number(-5, 10, "Its loot bonus. Leave it empty for no loot.", None)
    icon: Icon = _column(_ICON, "skull")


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
)
