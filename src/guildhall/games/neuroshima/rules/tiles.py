"""Tiles and armies as the rules read them. They are built once from a pack and never change."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.arrays import zeros

# Kinds. The first four are units.
HQ: Final = 0
WARRIOR: Final = 1
MODULE: Final = 2
IMPLANT: Final = 3
FOUNDATION: Final = 4
INSTANT: Final = 5

# Powers: what a unit does by itself. One bit each.
CAPITAL: Final = 1 << 0
EXPLOSIVES: Final = 1 << 1
PUSHER: Final = 1 << 2
SABOTAGE: Final = 1 << 3
CONTRACT: Final = 1 << 4
RECONNAISSANCE: Final = 1 << 5
SPY: Final = 1 << 6
BOARDING: Final = 1 << 7
SHARPSHOOTER: Final = 1 << 8
GAUSS: Final = 1 << 9
EXPLOSION: Final = 1 << 10
MOBILITY: Final = 1 << 11
RECON_CENTER: Final = 1 << 12
OBJECT: Final = 1 << 13
REVIVAL: Final = 1 << 14
ON_PLACEMENT: Final = SABOTAGE | RECONNAISSANCE | BOARDING

# Gifts: what passes through a unit's links.
MELEE: Final = 0
RANGED: Final = 1
INITIATIVE: Final = 2
TOUGHNESS: Final = 3
EXTRA_ATTACK: Final = 4
SLOW: Final = 5
MEDIC: Final = 6
SCOPER: Final = 7
QUARTERMASTER: Final = 8
TRANSPORT: Final = 9
TAKEOVER: Final = 10
HEALING: Final = 11
GIFTS: Final = 12

# Effects: what an instant or an Implant does.
NO_EFFECT: Final = 0
BATTLE: Final = 1
MOVE: Final = 2
PUSH_BACK: Final = 3
SNIPER: Final = 4
GRENADE: Final = 5
AIR_STRIKE: Final = 6
PAID_SNIPER: Final = 7
BLACK_MARKET: Final = 8
ROTATION: Final = 9
CASTLING: Final = 10
ACTION: Final = 11
TERROR: Final = 12
ROTATE_ENEMY: Final = 13


@mypyc_attr(serializable=True)
class Tile:
    """One kind of tile in one seat's army. A set of sides has a bit for each printed side."""

    def __init__(self, name: str, owner: i64, index: i64, number: i64, kind: i64) -> None:
        self.name = name
        self.owner = owner
        self.index = index  # In its army.
        self.number = number  # In both armies together.
        self.kind = kind
        self.initiative: vec[i64] = zeros(0)  # Highest first.
        self.toughness: i64 = 0  # Wounds survived; for an HQ, its points less one.
        self.melee: vec[i64] = zeros(6)
        self.ranged: vec[i64] = zeros(6)
        self.armed: i64 = 0
        self.armor: i64 = 0
        self.nets: i64 = 0
        self.explosive: i64 = 0
        self.reflection: i64 = 0
        self.facings: i64 = 6  # How many look different: 1, 2, 3 or 6.
        self.front: i64 = 0  # The side that people mean when they say where it points.
        self.powers: i64 = 0
        self.gifts: i64 = 0  # One bit each.
        self.gift_amount: vec[i64] = zeros(GIFTS)
        self.gift_sides: vec[i64] = zeros(GIFTS)
        self.effect: i64 = NO_EFFECT
        self.amount: i64 = 0  # The effect's number.
        self.cost: i64 = 0  # Gambles for its ability, its Contract or its use as an Implant.
        self.refund: i64 = 0  # Gambles for discarding it from the hand.
        self.capital: i64 = 0
        self.sabotage: i64 = 0
        self.exposure: i64 = 0  # What an HQ takes from effects that spare HQs; Objects take 1.
        self.lasting = False  # It has an ability that a Deactivation marker would cover.
        self.deactivated = False
        self.worth = 0.0  # To a bot, in HQ points.


@mypyc_attr(serializable=True)
class Army:
    def __init__(self, name: str, tiles: list[Tile], deactivated: list[Tile]) -> None:
        self.name = name
        self.label = name  # What goes before a tile's name in a sentence.
        self.tiles = tiles
        self.deactivated = deactivated  # The same tiles with their special abilities covered.
        self.hqs: list[Tile] = []  # In the order of placement.
        self.deck: vec[i64] = zeros(len(tiles))
        self.gambles: i64 = 0
        self.gamble_limit: i64 = 0
        self.hq_weight: i64 = 1
        self.has_units = False
