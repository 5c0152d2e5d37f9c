"""The Encounter Phase: the terrain's table, sites, combat and loot."""

from mypy_extensions import i64

from guildhall.core.bits import bit, has
from guildhall.games.hexcrawl.rules import effects
from guildhall.games.hexcrawl.rules.actions import ENTRY
from guildhall.games.hexcrawl.rules.embark import kindle
from guildhall.games.hexcrawl.rules.limits import MOST_LOOT_DICE, MOST_ROUNDS
from guildhall.games.hexcrawl.rules.position import NEVER, Position
from guildhall.games.hexcrawl.rules.steps import (
    AFTER_ENCOUNTER,
    AVOIDING,
    COMBAT_ROLL,
    FIGHTING,
    GROUPING,
    LOOT_ROLL,
    RECOVERING,
    SPOILS_ROLL,
    STEERING,
)
from guildhall.games.hexcrawl.rules.tables import (
    CLEARED,
    COMBAT,
    GUARD,
    HEALTH,
    LOOTING,
    STAMINA,
    WITS,
    Encounter,
    Foe,
    changed,
    clamp,
)
from guildhall.games.hexcrawl.text import road as story


def current(s: Position) -> Encounter:
    encounter = s.encounter
    assert encounter is not None
    return encounter


def foe(s: Position) -> Foe:
    enemy = current(s).foe
    assert enemy is not None
    return enemy


def read_encounter(s: Position) -> None:
    if s.log is not None:
        story.rolled_encounter(s)
    if s.margin > 0:
        s.step = STEERING
    else:
        steer(s, s.dice - 1)


def steering_moves(s: Position) -> list[int]:
    """A party that scouted may add or subtract its bonus, kept within 1 to 6."""
    low, high = clamp(s.dice - s.margin, 1, 6), clamp(s.dice + s.margin, 1, 6)
    moves: list[int] = [ENTRY + low - 1] if low < s.dice else []
    moves.append(ENTRY + s.dice - 1)
    if high > s.dice:
        moves.append(ENTRY + high - 1)
    return moves


def steer(s: Position, line: i64) -> None:
    _meet(s, s.terrain(s.party.where).encounters[line])


def _meet(s: Position, encounter: Encounter) -> None:
    s.encounter = encounter
    if s.log is not None:
        story.met(s, encounter)
    if 0 < encounter.avoid <= s.party.pools[WITS]:
        s.step = AVOIDING
    else:
        face(s)


def avoid(s: Position) -> None:
    s.party.adjust(WITS, -current(s).avoid)
    s.step = AFTER_ENCOUNTER
    if s.log is not None:
        story.avoided(s, current(s))


def face(s: Position) -> None:
    enemy = current(s).foe
    if enemy is None:
        _overcome(s)
    elif s.party.pools[HEALTH] == 0:
        retreat(s)
    else:
        s.foe_health, s.tally = enemy.health, 0
        s.throw(s.combat_dice(), COMBAT_ROLL)


def read_combat(s: Position) -> None:
    party, enemy = s.party, foe(s)
    result = s.dice_total() + s.bonus(COMBAT) - enemy.impact
    wounds: i64 = 0
    if result > 0:
        s.foe_health = clamp(s.foe_health - result, 0, enemy.health)
    elif result + s.bonus(GUARD) < 0:
        wounds = -party.adjust(HEALTH, result + s.bonus(GUARD))
    s.tally += 1
    if s.log is not None:
        story.fought(s, enemy, result, wounds)
    if s.foe_health == 0:
        _overcome(s)
        if enemy.has_loot:
            s.throw(1, SPOILS_ROLL)
    elif party.pools[HEALTH] == 0 or party.pools[STAMINA] == 0 or s.tally == MOST_ROUNDS:
        retreat(s)
    else:
        s.step = FIGHTING


def fight_on(s: Position) -> None:
    s.party.adjust(STAMINA, -1)
    s.throw(s.combat_dice(), COMBAT_ROLL)


def retreat(s: Position) -> None:
    s.step = AFTER_ENCOUNTER
    if s.log is not None:
        story.retreated(s)


def _overcome(s: Position) -> None:
    s.step = AFTER_ENCOUNTER
    effects.take(s, current(s).effects)
    if s.at_site:
        site = s.world.site(s.party.where)
        returns = s.tables.sites[site].returns
        s.site_wakes = changed(s.site_wakes, site, s.day + returns if returns else NEVER)
        if not has(s.cleared, site):
            s.cleared |= bit(site)
            s.count_deed(CLEARED)
        kindle(s)


def read_spoils(s: Position) -> None:
    s.loot_dice = clamp(s.dice - 2 + foe(s).loot + s.bonus(LOOTING), 0, MOST_LOOT_DICE)
    if s.log is not None:
        story.counted_spoils(s)
    _next_loot(s)


def group(s: Position, dice: i64) -> None:
    s.loot_dice -= dice
    s.throw(dice, LOOT_ROLL)


def read_loot(s: Position) -> None:
    prize = s.tables.loot[s.dice_total()]
    if s.log is not None:
        story.looted(s, prize)
    effects.take(s, prize.effects)
    _next_loot(s)


def _next_loot(s: Position) -> None:
    if s.loot_dice == 1:
        group(s, 1)
    else:
        s.step = GROUPING if s.loot_dice else AFTER_ENCOUNTER


def move_on(s: Position) -> None:
    """After the terrain's encounter comes the site's, and then the night."""
    site = s.world.site(s.party.where)
    if not s.at_site and site >= 0 and s.site_wakes[site] <= s.day:
        s.at_site = True
        _meet(s, s.tables.sites[site].encounter)
    else:
        s.encounter, s.at_site = None, False
        s.perils_faced, s.step = 0, RECOVERING
