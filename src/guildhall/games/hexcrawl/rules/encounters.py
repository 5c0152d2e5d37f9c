"""The Encounter Phase: the terrain's table, sites, combat and loot."""

from mypy_extensions import i64

from guildhall.core.bits import bit, has
from guildhall.games.hexcrawl.rules import effects, facts, odds, rolls
from guildhall.games.hexcrawl.rules.actions import ENTRY
from guildhall.games.hexcrawl.rules.campaign import NEVER
from guildhall.games.hexcrawl.rules.embark import kindle
from guildhall.games.hexcrawl.rules.limits import MOST_ROUNDS
from guildhall.games.hexcrawl.rules.position import Position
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
    HEALTH,
    STAMINA,
    WITS,
    Encounter,
    changed,
    clamp,
)


def read_encounter(s: Position) -> None:
    if s.heard():
        s.report(facts.RolledEncounter(odds.thrown(s), s.world.terrain(s.party.where)))
    if s.turn.margin > 0:
        s.step = STEERING
    else:
        steer(s, s.dice.total() - 1)


def steering_moves(s: Position) -> list[int]:
    """A party that scouted may add or subtract its bonus, kept within 1 to 6."""
    die = s.dice.total()
    low, high = clamp(die - s.turn.margin, 1, 6), clamp(die + s.turn.margin, 1, 6)
    moves: list[int] = [ENTRY + low - 1] if low < die else []
    moves.append(ENTRY + die - 1)
    if high > die:
        moves.append(ENTRY + high - 1)
    return moves


def steer(s: Position, line: i64) -> None:
    _meet(s, s.terrain(s.party.where).encounters[line])


def _meet(s: Position, encounter: Encounter) -> None:
    s.meeting.encounter = encounter
    if s.heard():
        s.report(facts.Met(encounter.row, s.meeting.at_site))
    if 0 < encounter.avoid <= s.party.pools[WITS]:
        s.step = AVOIDING
    else:
        face(s)


def avoid(s: Position) -> None:
    s.party.adjust(WITS, -s.meeting.current().avoid)
    s.step = AFTER_ENCOUNTER
    if s.heard():
        s.report(facts.Avoided(s.meeting.current().avoid))


def face(s: Position) -> None:
    enemy = s.meeting.current().foe
    if enemy is None:
        _overcome(s)
    elif s.party.pools[HEALTH] == 0:
        retreat(s)
    else:
        s.meeting.foe_health, s.meeting.rounds = enemy.health, 0
        s.throw(rolls.combat_dice(s, s.turn.margin), COMBAT_ROLL)


def read_combat(s: Position) -> None:
    party, fight, foe = s.party, s.meeting, s.meeting.foe()
    result = rolls.combat_result(s, foe, s.dice.total())
    if result > 0:
        fight.foe_health = max(0, fight.foe_health - result)
    wounds = -party.adjust(HEALTH, -rolls.wounds_taken(s, result))
    fight.rounds += 1
    if s.heard():
        surprised = fight.rounds == 1 and rolls.is_ambushed(s, s.turn.margin)
        s.report(facts.Fought(odds.thrown(s), foe.row, result, fight.foe_health, wounds, surprised))
    if fight.foe_health == 0:
        _overcome(s)
        if foe.has_loot:
            s.throw(1, SPOILS_ROLL)
    elif party.pools[HEALTH] == 0 or party.pools[STAMINA] == 0 or fight.rounds == MOST_ROUNDS:
        retreat(s)
    else:
        s.step = FIGHTING


def fight_on(s: Position) -> None:
    s.party.adjust(STAMINA, -1)
    s.throw(rolls.combat_dice(s, s.turn.margin), COMBAT_ROLL)


def retreat(s: Position) -> None:
    s.step = AFTER_ENCOUNTER
    if s.heard():
        s.report(facts.Retreated())


def _overcome(s: Position) -> None:
    s.step = AFTER_ENCOUNTER
    effects.take(s, s.meeting.current().effects)
    if s.meeting.at_site:
        site = s.world.site(s.party.where)
        returns = s.tables.sites[site].returns
        wakes = s.calendar.day + returns if returns else NEVER
        s.sites.wakes = changed(s.sites.wakes, site, wakes)
        if not has(s.sites.cleared, site):
            s.sites.cleared |= bit(site)
            s.count_deed(CLEARED)
        kindle(s)


def read_spoils(s: Position) -> None:
    s.meeting.loot_dice = rolls.loot_dice(s, s.meeting.foe(), s.dice.total())
    if s.heard():
        s.report(facts.CountedSpoils(odds.thrown(s), s.meeting.loot_dice))
    _next_loot(s)


def group(s: Position, dice: i64) -> None:
    s.meeting.loot_dice -= dice
    s.throw(dice, LOOT_ROLL)


def read_loot(s: Position) -> None:
    prize = s.tables.loot[s.dice.total()]
    if s.heard():
        s.report(facts.Looted(odds.thrown(s), prize.row))
    effects.take(s, prize.effects)
    _next_loot(s)


def _next_loot(s: Position) -> None:
    if s.meeting.loot_dice == 1:
        group(s, 1)
    else:
        s.step = GROUPING if s.meeting.loot_dice else AFTER_ENCOUNTER


def move_on(s: Position) -> None:
    """After the terrain's encounter comes the site's, and then the night."""
    site = s.world.site(s.party.where)
    if not s.meeting.at_site and site >= 0 and s.sites.wakes[site] <= s.calendar.day:
        s.meeting.at_site = True
        _meet(s, s.tables.sites[site].encounter)
    else:
        s.meeting.encounter, s.meeting.at_site = None, False
        s.turn.perils_faced, s.step = 0, RECOVERING
