"""A tile's worth in HQ points, from its printed facts alone, so that any pack can be played."""

from mypy_extensions import i64

from guildhall.core.bits import size
from guildhall.games.neuroshima.rules.modes import Lineup
from guildhall.games.neuroshima.rules.tiles import (
    ACTION,
    AIR_STRIKE,
    BATTLE,
    BLACK_MARKET,
    FOUNDATION,
    GRENADE,
    HQ,
    IMPLANT,
    INSTANT,
    NEEDS_POWER,
    ON_PLACEMENT,
    PAID_SNIPER,
    RAY,
    REAPPEARANCE,
    SMALL_BOMB,
    SNIPER,
    Tile,
)


def appraise_all(lineup: Lineup) -> None:
    for army in lineup.armies:
        for tile in army.tiles + army.deactivated + army.zombies:
            tile.worth = appraise(tile)


def appraise(tile: Tile) -> float:
    if tile.kind == INSTANT:
        if tile.effect in (SNIPER, GRENADE, AIR_STRIKE, PAID_SNIPER, ACTION):
            return 1.5
        if tile.effect in (SMALL_BOMB, RAY, REAPPEARANCE):
            return 1.5
        return 1.2 if tile.effect in (BATTLE, BLACK_MARKET) else 0.6
    if tile.kind in (FOUNDATION, IMPLANT):
        return 0.8
    best: i64 = 3 if tile.rockets or tile.shotguns else 0
    attacks = 0.5 * float(size(tile.rockets | tile.shotguns)) + 0.2 * float(size(tile.demolition))
    for side in range(6):
        strength = tile.melee[side] + tile.ranged[side]
        best = strength if strength > best else best
        attacks += 0.1 * float(tile.melee[side]) + 0.25 * float(tile.ranged[side])
    worth = 0.6 + 0.35 * float(size(tile.gifts)) + 0.45 * float(size(tile.nets))
    for initiative in tile.initiative:
        worth += 0.2 * float(best) + 0.1 * float(initiative) + attacks
    worth += 0.2 * float(size(tile.powers & ~ON_PLACEMENT)) + 0.07 * float(size(tile.armor))
    worth += 0.3 * float(size(tile.tentacles | tile.traps)) + 0.1 * float(size(tile.outs))
    if tile.has(NEEDS_POWER):
        worth -= 0.4
    return worth if tile.kind == HQ else worth + 0.3 * float(tile.toughness)
