"""Tiles and armies as the rules read them. They are built once from a pack and never change."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.arrays import zeros
from guildhall.core.bits import has

# Kinds. The first four are units.
HQ: Final = 0
WARRIOR: Final = 1
MODULE: Final = 2
IMPLANT: Final = 3
FOUNDATION: Final = 4
INSTANT: Final = 5

# Powers: what a unit does by itself.
CAPITAL: Final = 0
EXPLOSIVES: Final = 1
PUSHER: Final = 2
SABOTAGE: Final = 3
CONTRACT: Final = 4
RECONNAISSANCE: Final = 5
SPY: Final = 6
BOARDING: Final = 7
SHARPSHOOTER: Final = 8
GAUSS: Final = 9
EXPLOSION: Final = 10
MOBILITY: Final = 11
RECON_CENTER: Final = 12
OBJECT: Final = 13
REVIVAL: Final = 14
REPLACEABLE: Final = 15
RETURN: Final = 16
MOTHERLAND: Final = 17
VENOM: Final = 18
STEEL_NET: Final = 19
NET_LAUNCHER: Final = 20
EXECUTION: Final = 21
CHARGE: Final = 22
DEVOURING: Final = 23
PIVOT: Final = 24
TURN_FRIEND: Final = 25
UNDERGROUND_CASTLING: Final = 26
UNDERGROUND: Final = 27
UNDERWORLDS: Final = 28
PARALYZING: Final = 29
MORTAR: Final = 30
NEEDS_POWER: Final = 31
# These come from marks on its sides.
RELAY: Final = 32
LONG_LINK: Final = 33
ON_PLACEMENT: Final = 1 << SABOTAGE | 1 << RECONNAISSANCE | 1 << BOARDING | 1 << EXECUTION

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
POWER: Final = 12
GIVE_PARALYZING: Final = 13
WASTES: Final = 14
GAUSS_TRANSFORMER: Final = 15
GIFTS: Final = 16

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
SMALL_BOMB: Final = 14
RAY: Final = 15
REAPPEARANCE: Final = 16
ENEMY_CASTLING: Final = 17
PARALYSIS: Final = 18
# What a foundation is.
MINE: Final = 19
ROOTS: Final = 20
HOLE: Final = 21
# Free actions, which a tile on the board takes. So are PUSH_BACK, ROTATION and HOLE.
ACTIVATE: Final = 22
SPIN: Final = 23
TUNNEL: Final = 24
CAST_NET: Final = 25
GRIP: Final = 26


@mypyc_attr(serializable=True)
class Tile:
    """One kind of tile in one seat's army. A set of sides has a bit for each printed side."""

    def __init__(self, name: str, owner: i64, index: i64, number: i64, kind: i64) -> None:
        self.name = name
        self.owner = owner
        self.index = index  # In its army.
        self.number = number  # In all armies together.
        self.kind = kind
        self.initiative: vec[i64] = zeros(0)  # Highest first.
        self.toughness: i64 = 0  # Wounds survived; for an HQ, its points less one.
        # Its sides.
        self.melee: vec[i64] = zeros(6)
        self.ranged: vec[i64] = zeros(6)
        self.armed: i64 = 0  # With melee, a shot or a shotgun.
        self.shots: i64 = 0  # With a shot or a shotgun.
        self.shotguns: i64 = 0
        self.rockets: i64 = 0
        self.demolition: i64 = 0
        self.armor: i64 = 0
        self.nets: i64 = 0
        self.tentacles: i64 = 0
        self.explosive: i64 = 0
        self.reflection: i64 = 0
        self.traps: i64 = 0
        self.ins: i64 = 0
        self.outs: i64 = 0
        self.long_links: i64 = 0
        self.facings: i64 = 6  # How many look different: 1, 2, 3 or 6.
        self.front: i64 = 0  # The side that people mean when they say where it points.
        # Its abilities.
        self.powers: i64 = 0
        self.gifts: i64 = 0
        self.gift_amount: vec[i64] = zeros(GIFTS)
        self.gift_sides: vec[i64] = zeros(GIFTS)
        self.free_actions: i64 = 0  # A set of effects.
        self.effect: i64 = NO_EFFECT
        self.amount: i64 = 0  # The effect's number.
        self.capital: i64 = 0
        self.sabotage: i64 = 0
        self.exposure: i64 = 0  # What an HQ takes from effects that spare HQs; Objects take 1.
        # Gambles.
        self.cost: i64 = 0  # For its ability, its Contract or its use as an Implant.
        self.refund: i64 = 0  # For discarding it from the hand.
        self.lasting = False  # It has an ability that a Deactivation marker would cover.
        self.deactivated = False
        self.zombie = False
        # To a bot.
        self.worth = 0.0  # In HQ points.
        self.role: i64 = 0
        self.punch = 0.0  # The wounds that its best side deals in a battle.
        self.traits: i64 = 0
        self.wants: i64 = 0  # The gifts that it can use.
        self.marked: i64 = 0  # The sides that are of more use towards a hex than off the board.

    def has(self, power: i64) -> bool:
        return has(self.powers, power)

    def gives(self, gift: i64) -> bool:
        return has(self.gifts, gift)


@mypyc_attr(serializable=True)
class Army:
    def __init__(
        self, name: str, tiles: list[Tile], deactivated: list[Tile], zombies: list[Tile]
    ) -> None:
        self.name = name
        self.title = name  # As players see it.
        self.tiles = tiles
        self.deactivated = deactivated  # The same tiles with their special abilities covered.
        self.zombies = zombies  # And as they come back from the pool.
        self.hqs: list[Tile] = []  # In the order of placement.
        self.deck: vec[i64] = zeros(len(tiles))
        self.gambles: i64 = 0
        self.gamble_limit: i64 = 0
        self.hq_weight: i64 = 1
        self.venom_markers: i64 = 0
        self.paralysis_markers: i64 = 0
        self.has_units = False  # In its deck.
        self.has_objects = False
        self.has_pool = False
