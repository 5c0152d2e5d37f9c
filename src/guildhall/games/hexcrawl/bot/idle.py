"""Questions that the rules ask, though only one answer is of any use."""

from mypy_extensions import i64

from guildhall.core.bits import has
from guildhall.games.hexcrawl.rules import actions, buildings, flow, rolls, steps
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.tables import BEACON, GUILDHALL, HALLS, LIT, LUCK_POOL, clamp


def answer(s: Position) -> int | None:
    if s.interrupt == steps.LUCK:
        return None if _luck_could_matter(s) else actions.KEEP
    if s.interrupt == steps.NOTHING and s.step == steps.WORKING:
        idle = _has_no_need_to_build(s) if s.tables.campaign else _would_waste_a_beacon(s)
        return actions.MOVE_ON if idle else None
    if s.interrupt == steps.NOTHING and s.step == steps.PLANNING and s.party.must_camp:
        return flow.moves(s)[0]  # It will not go there.
    return None


def _luck_could_matter(s: Position) -> bool:
    total = s.dice.total()
    ones: i64 = s.dice.faces().count(1)
    best = total + 5 * min(ones, s.party.pools[LUCK_POOL])
    return any(_upshot(s, other) != _upshot(s, total) for other in range(total + 1, best + 1))


def _upshot(s: Position, total: i64) -> i64:
    """The same number for two totals after which the turn goes on alike."""
    if s.step == steps.FORAGE_ROLL:
        return int(rolls.finds_food(s, total))
    if s.step == steps.SCOUTING_ROLL:
        margin = rolls.scouting_bonus(s, rolls.scouting_margin(s, s.turn.destination, total))
        # 5 reaches either end of a table.
        return rolls.combat_dice(s, margin) + clamp(margin, 0, 5)
    if s.step == steps.COMBAT_ROLL:
        result = rolls.combat_result(s, s.meeting.foe(), total)
        health = s.meeting.foe_health
        return clamp(result, 0, health) - rolls.harm(s, s.meeting.foe(), result, health)
    if s.step == steps.SPOILS_ROLL:
        return rolls.loot_dice(s, s.meeting.foe(), total)
    if s.step == steps.LOOT_ROLL:
        return s.tables.loot[total].row
    if s.step == steps.VERDICT_ROLL:
        return rolls.verdict(s, total + s.meeting.stake)
    return total


def _would_waste_a_beacon(s: Position) -> bool:
    """The goal needs the goods for an old fire site, and nothing else can be built here."""
    site, place = s.world.site(s.party.where), s.world.place(s.party.where)
    if (site >= 0 and has(s.tables.beacon_sites, site)) or (place is not None and place.work_left):
        return False
    only_a_beacon = flow.moves(s) == [actions.MOVE_ON, actions.WORK + BEACON]
    return only_a_beacon and s.deeds[LIT] < s.calendar.goal.deeds[LIT]


def _has_no_need_to_build(s: Position) -> bool:
    """All that is on offer is a building that the goal does not need. A camp can still raise it."""
    if s.tables.endless or s.turn.is_camped():
        return False
    for move in flow.moves(s)[1:]:
        kind = move - actions.WORK
        needed = kind == GUILDHALL and s.left_to_do(HALLS) > 0
        if move >= actions.FIRST_ACTIONS or needed or buildings.is_planned(s, kind):
            return False
    return True
