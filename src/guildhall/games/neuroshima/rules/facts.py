"""What happened. Each is reported with the board as it stood, and `text/log` words it."""

from typing import NamedTuple

from guildhall.games.neuroshima.rules.tiles import Tile

Fact = tuple[object, ...]


# A turn.


class TurnBegins(NamedTuple):
    number: int
    seat: int


class Gains(NamedTuple):
    seat: int
    gambles: int


class Draws(NamedTuple):
    tile: Tile
    last: bool
    turns_left: int  # Before the Final Battle, if it was the last.


class Redraws(NamedTuple):
    seat: int
    discarded: list[Tile]


class Dances(NamedTuple):
    seat: int
    discarded: list[Tile]


class Discards(NamedTuple):
    tile: Tile
    gambles: int


class Plays(NamedTuple):
    tile: Tile


class Places(NamedTuple):
    tile: Tile
    cell: int


class PlacedOnMine(NamedTuple):
    tile: Tile
    cell: int


class Displaces(NamedTuple):
    """A tile takes the hex of the unit on `cell`, by Boarding, Execution or replacing it."""

    tile: Tile
    cell: int
    power: int


class Pays(NamedTuple):
    cell: int
    paid: bool


class HqPays(NamedTuple):
    cell: int


class ShufflesBack(NamedTuple):
    tile: Tile


class Sabotaged(NamedTuple):
    tile: Tile


class Activates(NamedTuple):
    cell: int
    gambles: int


class Moves(NamedTuple):
    origin: int
    cell: int


class Turns(NamedTuple):
    seat: int
    cell: int
    facing: int


class Pushes(NamedTuple):
    pusher: int
    victim: int


class Drags(NamedTuple):
    hole: int
    victim: int


class Swaps(NamedTuple):
    seat: int
    first: int
    second: int


class TripsMine(NamedTuple):
    cell: int
    killed: bool


class Clears(NamedTuple):
    """The foundation on a hex is removed."""

    cell: int


class TakenOver(NamedTuple):
    cell: int


class InstantHits(NamedTuple):
    tile: Tile
    cell: int
    wounds: int


class Marked(NamedTuple):
    kind: int
    cell: int


# A battle.


class BattleBegins(NamedTuple):
    cause: int


class Phase(NamedTuple):
    number: int
    due: int  # A set of hexes, as are all the plurals below.


class ContractPaid(NamedTuple):
    phase: int
    cell: int


class Dismissed(NamedTuple):
    phase: int
    cells: int


class Converts(NamedTuple):
    cell: int
    attack: int


class Transforms(NamedTuple):
    cell: int
    direction: int


class Hit(NamedTuple):
    cell: int
    origin: int  # Where it last came from: the attacker, or a unit that relayed it.
    target: int
    victim: int  # Who takes it, which Reflection changes. Below 0 for nobody.
    weapon: int
    printed: int
    bonus: int
    wasted: int
    wounds: int
    armored: bool
    reflected: bool
    spared: bool


class Relayed(NamedTuple):
    shooter: int
    relay: int
    endless: bool


class RocketMisses(NamedTuple):
    cell: int


class Heals(NamedTuple):
    cell: int
    friend: int
    wounds: int


class Explodes(NamedTuple):
    cell: int
    trap: bool


class Fuse(NamedTuple):
    cell: int
    targets: int


class Blasts(NamedTuple):
    cell: int
    target: int
    wounds: int
    explosives: bool
    reflected: bool


class Suffers(NamedTuple):
    """Wounds from no attacker: venom, a Hole or breaking free."""

    cell: int
    cause: int
    wounds: int


class Saves(NamedTuple):
    medic: int
    patient: int
    attacker: int


class Casualties(NamedTuple):
    dead: int
    wounded: int


class Succumbs(NamedTuple):
    cell: int


class Spared(NamedTuple):
    """A destroyed unit goes to the top of its deck or to the pool, and not to the discards."""

    tile: Tile
    to_deck: bool


class Capital(NamedTuple):
    cell: int
    gambles: int


class Devours(NamedTuple):
    cell: int
    hq: int


class Charges(NamedTuple):
    origin: int
    cell: int


class BattleEnds(NamedTuple):
    pass


# The end.


class Scores(NamedTuple):
    seat: int
    points: int


class Out(NamedTuple):
    seat: int


class Tied(NamedTuple):
    pass


class GameEnds(NamedTuple):
    leaders: int  # A set of seats.
    contenders: int
    deadlocked: bool
