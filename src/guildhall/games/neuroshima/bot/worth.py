"""A tile's worth in HQ points, from its printed facts alone, so that any pack can be played."""

from typing import Final

from mypy_extensions import i64

from guildhall.core.bits import bit, set_of, size
from guildhall.games.neuroshima.bot import roles
from guildhall.games.neuroshima.bot.roles import role_of
from guildhall.games.neuroshima.rules.modes import Lineup
from guildhall.games.neuroshima.rules.tiles import (
    BATTLE,
    BLACK_MARKET,
    EXTRA_ATTACK,
    FOUNDATION,
    GAUSS,
    GAUSS_TRANSFORMER,
    GIVE_PARALYZING,
    HEALING,
    HQ,
    IMPLANT,
    INITIATIVE,
    INSTANT,
    MEDIC,
    MELEE,
    MODULE,
    NEEDS_POWER,
    ON_PLACEMENT,
    POWER,
    QUARTERMASTER,
    RANGED,
    REAPPEARANCE,
    TOUGHNESS,
    TRANSPORT,
    WARRIOR,
    Tile,
)

TRAITS: Final = (
    *("the rank of Warrior", "the rank of Module", "Toughness", "armor", "a net", "tentacles"),
    *("Initiative 3 or more", "Initiative 1 or less", "several Initiatives"),
    *("melee", "melee on three sides", "a shot", "several shots", "a strength above 1"),
)


def appraise_all(lineup: Lineup) -> None:
    for army in lineup.armies:
        for tile in army.tiles + army.deactivated + army.zombies:
            tile.worth = appraise(tile)
            tile.role = role_of(tile)
            tile.punch = float(max([1, *tile.melee, *tile.ranged]) * len(tile.initiative))
            tile.traits = _traits(tile)
            tile.wants = _wants(tile)
            tile.marked = _marked(tile)


def appraise(tile: Tile) -> float:
    if tile.kind == INSTANT:
        if role_of(tile) in (roles.WEAPON, roles.ACTION) or tile.effect == REAPPEARANCE:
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


def _traits(tile: Tile) -> i64:
    """In the order of TRAITS."""
    speeds, blades = list(tile.initiative), [strength for strength in tile.melee if strength]
    ranks = [tile.kind == WARRIOR, tile.kind == MODULE]
    marks = [tile.toughness > 0, tile.armor != 0, tile.nets != 0, tile.tentacles != 0]
    pace = [max(speeds, default=0) >= 3, max(speeds, default=2) <= 1, len(speeds) > 1]
    attacks = [len(blades) > 0, len(blades) > 2, tile.shots != 0, size(tile.shots) > 1]
    attacks.append(max([*tile.melee, *tile.ranged]) > 1)
    return set_of([trait for trait, so in enumerate(ranks + marks + pace + attacks) if so])


def _wants(tile: Tile) -> i64:
    gifts = set_of([MEDIC, TRANSPORT, HEALING])
    if tile.kind != HQ:
        gifts |= bit(TOUGHNESS)
    if tile.has(NEEDS_POWER):
        gifts |= bit(POWER)
    if len(tile.initiative):
        gifts |= set_of([INITIATIVE, EXTRA_ATTACK, QUARTERMASTER, GIVE_PARALYZING])
    if any(tile.melee):
        gifts |= bit(MELEE)
    if any(tile.ranged) and not tile.has(GAUSS):
        gifts |= set_of([RANGED, GAUSS_TRANSFORMER])
    return gifts


def _marked(tile: Tile) -> i64:
    """A Demolition or a Trap hurts friends too, so it may be best turned off the board."""
    if tile.demolition | tile.traps:
        return 0
    sides = tile.armed | tile.rockets | tile.explosive | tile.nets | tile.tentacles
    sides |= tile.armor | tile.reflection | tile.ins | tile.outs
    for links in tile.gift_sides:
        sides |= links
    return sides
