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
    reputation: int
    knack: int | None  # A class. It lapses if none of that class lives.
    items: list[int]
    information: int  # How many pieces it holds.
    pieces: list[int] | None  # Which, for its own player alone.
    must_camp: bool
    poisoned: bool
    pursuer: int | None  # A foe.
    unburied: int  # The PP that a burial would give back.
    burning: int  # The coals that will want Oil at the next dawn.
    welcome: int  # The first day on which home will refill its pools again.


class Seat(TypedDict):
    away: bool
    guildhall: bool
    rumours: int
    passed: bool  # Today.
    trusting: bool  # It has given standing leave.
    takings: int  # Gold that waits at the stall.


class Site(TypedDict):
    site: int
    at: list[int]
    known: Literal["rumour", "spread", "found"]
    cleared: bool
    lit: bool
    wakes: int | None
    held: bool  # The viewer holds its rumour, and so the back way.
    spread: bool  # Everyone has the gains of its rumour.
    quest: bool  # It is one of the scenario's own.
    dispute: Literal["open", "adjourned", "impasse", "accord", "schism"] | None


class Lot(TypedDict):
    """`Lore.thing` names a thing. An Information is sealed, and has no name here."""

    seller: int
    thing: int
    count: int
    price: int


class Ask(TypedDict):
    asker: int  # A party's number.
    giver: int  # Likewise.
    seat: int  # Who must answer.
    thing: int
    count: int


class Offer(TypedDict):
    verb: Literal["give", "ask", "sell"]
    partner: int | None  # A party's number.
    thing: int | None  # Once it is chosen.
    count: int


class Crisis(TypedDict):
    foe: int
    at: list[int]
    health: int
    full_health: int
    quarry: list[list[int]]  # The hexes that it makes for.
    moves_on: int  # A day.
    lured_by: int | None  # A party's number.


class Choice(TypedDict):
    """One of the viewer's legal moves, with what it costs and its odds."""

    move: str  # Its notation.
    pick: str
    verb: str  # The notation's first word or two.
    number: int  # Which of its verb's moves, from 0: a row of the pack, or a place in a list.
    label: str
    cost: str  # As in "2 Stamina", or empty.
    gives: str  # What it does, in a sentence or two, or empty.
    chance: float | None
    chance_of: str  # As in "to persuade".


class Campaign(TypedDict):
    scenario: str
    days_left: int | None  # Counting today.
    parties: int  # How many the goal is sized for.
    schisms: int
    fatal_schisms: int  # How many lose the game, or 0.
    wariness: int  # Of the scenario's keepers and disputes.
    doom: Literal["home fell", "schisms"] | None
    purse: int
    stall: list[Lot]
    asks: list[Ask]
    crisis: Crisis | None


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
    full_health: int
    impact: int
    blow: int  # After the party's knack.
    variant: str | None  # "fierce", "hardy", "lurking", or the trait that it shows.
    rounds: int  # Fought so far.
    ambushed: bool
    shielded: bool


class Trade(TypedDict):
    pay: int
    given: int
    receive: int
    got: int
    drunk: int
    pairs: int  # Lots that would each complete a round trip in Ale, and drink one.
    owed: int  # Ale on the slate, which a deal of any size drinks too.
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
    sheet: int  # For `Lore.meeting`.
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
    counted: int  # The same as `lots`, for those who watch.
    trades: list[Trade]
    loop: list[Deal]  # Of a Market Collapse.
    entries: list[int]  # The lines of the encounter table that can be steered to.
    die: int
    margin: int
    encounter: Encounter
    fight: Fight
    pace: str  # Once the party has set off: a chore, "march", "hurry" or "recall".
    beyond: list[int | None]  # In a hurry: the terrain that can be entered each way.
    support: int  # On the party's hex.
    activities_left: int
    offer: Offer
    persuasion: Odds
    choices: list[Choice]  # Only in a campaign, and only for the seat to act.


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
    campaign: Campaign | None
