"""The sheets that only a campaign has."""

from typing import Annotated

from guildhall.core.pack import Name, Row, Text
from guildhall.games.hexcrawl.pack.columns import ICON, PROSE, Icon, column, number
from guildhall.games.hexcrawl.pack.effects import GOAL, ITEM, PASTIME, PRICE
from guildhall.games.hexcrawl.rules.limits import MOST_DAYS

Pastime = Annotated[str, PASTIME]


class ScenarioRow(Row):
    """A scenario's goal for so many parties. A pack with no scenarios plays by the first rules."""

    sheet = "scenarios"
    unique = ("players", "name")
    name: Name = column("The scenario's name. Beacons is taken: the sheet goals has it.")
    players: int = number(1, 6, "The fewest parties that this row is for.")
    goal: Annotated[str, GOAL] = column("What the players must do together.")
    days: int = number(1, MOST_DAYS, "The days that they have.")
    schisms: int = number(0, 60, "How many schisms lose the game. 0 if none do.", 0)
    wariness: int = number(0, 10, "Taken off rolls against its keepers and disputes.", 0)
    crisis: Name | None = column("The crisis that wakes. The row for 1 party decides.", None)
    ready: bool = column("Yes for ready-made parties only. The row for 1 party decides.", False)
    length: Text = column("How long it takes to play, in the row for 1 party.", "")
    text: Text = column("How the journal begins, in the row for 1 party.", "")


class ActivityRow(Row):
    """Something to do on arriving at home, in a town or at a Guildhall."""

    sheet = "activities"
    name: Name = column("The activity's name.")
    price: Annotated[str, PRICE] = column("What it costs.", "")
    effect: Pastime = column("What it always gives.", "")
    four: Pastime = column("What a 4 on one die gives.", "")
    five: Pastime = column("What a 5 gives.", "")
    six: Pastime = column("What a 6 gives.", "")
    repeats: bool = column("Yes if it can be repeated, each time at double the price.", False)
    icon: Icon = column(ICON, "beer-mug-empty")
    text: Text = column("Lines of story, with | between.", "")


class DisputeRow(Row):
    """Makes a site a dispute, whose place is public."""

    sheet = "disputes"
    unique = ("site",)
    site: Name = column("The site. Its effect comes with accord.")
    first: Name = column("One piece of Information that bears on it.")
    second: Name = column("The other.")
    plaintiff: Name = column("One side.")
    defendant: Name = column("The other side.")
    easier: int = number(0, 20, "The difficulty of persuading the plaintiff.", 7)
    harder: int = number(0, 20, "The difficulty of persuading the defendant.", 8)
    accord: Text = column("How it ends well.", "")
    schism: Text = column("How it ends badly.", "")


class InformationRow(Row):
    """A piece of Information. One site gives it, and one party holds it."""

    sheet = "information"
    name: Name = column("Its name. In an effect, write hyphens for its spaces.")
    icon: Icon = column(ICON, "scroll")
    text: Text = column("What its holder learns.", "")


class CrisisRow(Row):
    """A great beast. The endless mode has its scenario's, or else the first."""

    sheet = "crises"
    name: Name = column("The beast's name.")
    impact: int = number(0, 40, "Taken from each combat roll.")
    blow: int = number(0, 20, "Wounds that it deals if left standing.")
    health: int = number(1, 99, "Its health, before any party is counted.")
    growth: int = number(0, 99, "More health for each party.", 0)
    distance: int = number(1, 60, "How many hexes from home it wakes.", 6)
    first: Name | None = column("A piece of Information that weakens it.", None)
    second: Name | None = column("Another.", None)
    weakness: int = number(0, 20, "Impact that each piece takes off.", 2)
    trample: int = number(0, 20, "Health that guarding a building costs.", 4)
    pp: int = number(0, 20, "PP for every party when it is slain.", 3)
    reputation: int = number(0, 5, "Reputation, likewise.", 2)
    icon: Icon = column(ICON, "dragon")
    waking: Text = column("What is seen when it wakes.", "")
    text: Text = column("What a party meets.", "")
    slain: Text = column("How it ends.", "")


class ItemRow(Row):
    """An item, which home sells. A party holds three, and one vehicle."""

    sheet = "items"
    name: Name = column("The item's name. In an effect, write hyphens for its spaces.")
    gold: int = number(1, 9999, "Its price, and its worth at the stall.")
    effect: Annotated[str, ITEM] = column("What it does.")
    icon: Icon = column(ICON, "toolbox")
    text: Text = column(PROSE, "")


class NumberRow(Row):
    """One number of the house rules. One that is left out keeps a plain default."""

    sheet = "numbers"
    name: Name = column("Which number.")
    value: int = number(0, 9999, "Its value.")
    text: Text = column("What it means.", "")
