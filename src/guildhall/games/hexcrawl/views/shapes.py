"""The shape of a view. Rows of the pack are given by their numbers, and a hex as [q, r]."""

from typing import Literal, TypedDict

from guildhall.games.hexcrawl.text.rolls import Modifiers, ShownRoll

Member = TypedDict(
    "Member", {"name": str, "class": int, "skills": list[int], "pp": int, "faltering": bool}
)


class Party(TypedDict):
    number: int
    name: str
    owner: int
    at: list[int]
    lost: bool
    pp: int
    pools: dict[str, int]
    most: dict[str, int]
    bonus: dict[str, int]
    goods: list[int]
    members: list[Member]


class Seat(TypedDict):
    away: bool
    guildhall: bool
    rumours: int


class Site(TypedDict):
    site: int
    at: list[int]
    known: Literal["rumour", "spread", "found"]
    cleared: bool
    lit: bool
    wakes: int | None


class Odds(TypedDict):
    modifiers: Modifiers
    needs: int
    chance: float


class Way(Odds):
    ambush: float


class Fight(Odds):
    foe: int
    health: int
    dice: int
    finish: float
    hurt: float


class Trade(TypedDict):
    pay: int
    given: int
    receive: int
    got: int
    drunk: int
    most: int


class Deal(TypedDict):
    pay: int
    given: int
    receive: int
    got: int
    lots: int


class Luck(TypedDict):
    """What comes of the dice as they lie. Each is 0 or false for a roll that has none."""

    needs: int | None
    margin: int
    ambushed: bool
    wounds: int
    loot_dice: int


class Encounter(TypedDict):
    row: int
    site: bool
    loot_dice: int


class Details(TypedDict, total=False):
    """What only some steps of a turn have."""

    draft: Party
    recruiting: bool
    roll: ShownRoll  # Its chance is that of success after a re-roll.
    luck: Luck
    ahead: list[Way | None]  # The `ways` that the viewer will have, on choosing to play.
    forage: Odds
    ways: list[Way | None]
    pp_to_share: int
    lots: int
    trades: list[Trade]
    loop: list[Deal]  # Of a Market Collapse.
    entries: list[int]  # The lines of the encounter table that can be steered to.
    die: int
    margin: int
    encounter: Encounter
    fight: Fight


class Turn(Details):
    seat: int
    step: str
    party: int | None
    destination: list[int] | None
    wandering: bool
    boost: dict[str, int]


class View(TypedDict):
    viewer: int | None
    day: int
    last_day: int | None
    weather: int | None
    goal: dict[str, int]
    deeds: dict[str, int]
    seats: list[Seat]
    parties: list[Party]
    map: list[list[int | str]]  # This and `places` are packed, and `Chart` reads them.
    places: dict[str, str]
    sites: list[Site]
    turn: Turn | None
