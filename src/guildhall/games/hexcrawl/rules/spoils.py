"""What comes of an encounter that is overcome: its effects, a cleared site, and loot."""

from mypy_extensions import i64

from guildhall.core.bits import bit, has
from guildhall.games.hexcrawl.rules import buildings, effects, facts, odds, rolls, rumours, support
from guildhall.games.hexcrawl.rules.campaign import NEVER
from guildhall.games.hexcrawl.rules.limits import MOST_LOOT_DICE
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.steps import AFTER_ENCOUNTER, GROUPING, LOOT_ROLL, SPOILS_ROLL
from guildhall.games.hexcrawl.rules.tables import CLEARED, changed


def overcome(s: Position) -> None:
    meeting = s.meeting
    effects.take(s, meeting.current().effects)
    if meeting.at_site:
        site = s.world.site(s.party.where)
        if meeting.back_way:
            if s.heard():
                s.report(facts.FoundCache(site))
            effects.take(s, s.tables.sites[site].cache)
        clear(s, site)
        buildings.kindle(s)
    if meeting.current().foe is not None and meeting.foe().variant:
        meeting.loot_dice += 1
    if meeting.current().foe is not None and meeting.foe().has_loot:
        s.throw(1, SPOILS_ROLL)
    else:
        _next_loot(s)


def clear(s: Position, site: i64) -> None:
    returns = s.tables.sites[site].returns
    s.sites.wakes = changed(s.sites.wakes, site, s.calendar.day + returns if returns else NEVER)
    if has(s.sites.cleared, site):
        return
    s.sites.cleared |= bit(site)
    s.count_deed(CLEARED)
    if s.tables.campaign:
        support.reward(s)
        rumours.prove(s, site)


def read_spoils(s: Position) -> None:
    dice = rolls.loot_dice(s, s.meeting.foe(), s.dice.total())
    s.meeting.loot_dice += dice
    if s.heard():
        s.report(facts.CountedSpoils(odds.thrown(s), dice))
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
    s.meeting.loot_dice = min(s.meeting.loot_dice, i64(MOST_LOOT_DICE))
    if s.meeting.loot_dice == 1:
        group(s, 1)
    else:
        s.step = GROUPING if s.meeting.loot_dice else AFTER_ENCOUNTER
