"""Combat: a foe's variant, the rounds and its blows, and the ways out."""

from mypy_extensions import i64

from guildhall.core.bits import has
from guildhall.games.hexcrawl.rules import crisis, effects, facts, odds, rolls, spoils, support
from guildhall.games.hexcrawl.rules.actions import BACK_WAY, DARE, FIGHT, FLEE, RETREAT, USE_ITEM
from guildhall.games.hexcrawl.rules.limits import FLEE_STAMINA, MOST_ROUNDS
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.steps import (
    AFTER_ENCOUNTER,
    COMBAT_ROLL,
    FIGHTING,
    VARIANT_ROLL,
)
from guildhall.games.hexcrawl.rules.tables import (
    DREAD,
    HEALTH,
    LURKING,
    MENDING,
    PURSUING,
    REPUTATION,
    SHIELD,
    STAMINA,
    STRIKE,
    VENOM,
    WILL,
    Effect,
    Foe,
)


def begin(s: Position, foe: Foe) -> None:
    if s.party.pools[HEALTH] == 0:
        retreat(s)
        return
    s.meeting.foe_health = s.crisis.health if s.meeting.with_crisis else foe.health
    if not s.tables.campaign:
        s.throw(rolls.dice_now(s), COMBAT_ROLL)
    elif foe.variants:
        s.throw(1, VARIANT_ROLL)
    else:
        s.step = FIGHTING


def read_variant(s: Position) -> None:
    fight = s.meeting
    foe = fight.foe().variants[s.dice.total() - 1]
    fight.enemy, fight.foe_health = foe, foe.health
    fight.surprised = fight.surprised or foe.variant == LURKING
    if s.heard() and foe.variant:
        s.report(facts.Appeared(foe))
    if foe.trait == DREAD:
        effects.change_pool(s, WILL, -1)
    s.step = FIGHTING


def fighting_moves(s: Position) -> list[int]:
    party, fight = s.party, s.meeting
    moves: list[int] = [FIGHT, RETREAT] if fight.rounds else [FIGHT]
    if not s.tables.campaign:
        return moves
    if party.pools[WILL] > 0:
        moves.append(DARE)
    if fight.rounds == 0:
        if party.pools[STAMINA] >= FLEE_STAMINA and not rolls.is_surprised(s):
            moves.append(FLEE)
        if knows_back_way(s) and not fight.back_way:
            moves.append(BACK_WAY)
    if party.items:
        for item in s.tables.items:
            helps = item.kind == STRIKE or (item.kind == SHIELD and not fight.shielded)
            if helps and party.carries(item.row):
                moves.append(USE_ITEM + item.row)
    return moves


def knows_back_way(s: Position) -> bool:
    at_site = s.tables.campaign and s.meeting.at_site
    return at_site and has(s.sites.rumours[s.seat], s.world.site(s.party.where))


def take_back_way(s: Position) -> None:
    s.meeting.back_way = True
    if s.heard():
        s.report(facts.TookBackWay(s.world.site(s.party.where)))


def has_support_to_refuse(s: Position) -> bool:
    return s.meeting.current().foe is not None and support.now(s) > 0


def use_item(s: Position, row: i64) -> None:
    item, fight = s.tables.items[row], s.meeting
    s.party.unpack(row)
    fight.shielded = fight.shielded or item.kind == SHIELD
    _wound(s, item.wounds)
    if s.heard():
        s.report(facts.UsedItem(row, fight.foe_health))
    if fight.foe_health == 0:
        _win(s)


def fight_on(s: Position, daring: bool) -> None:
    """The first round is free."""
    if s.meeting.rounds:
        s.party.adjust(STAMINA, -1)
    if daring:
        s.party.adjust(WILL, -1)
        s.meeting.dared = True
        if s.heard():
            s.report(facts.Dared())
    s.throw(rolls.dice_now(s), COMBAT_ROLL)


def _wound(s: Position, wounds: i64) -> None:
    s.meeting.foe_health = max(i64(0), s.meeting.foe_health - wounds)
    if s.meeting.with_crisis:
        s.crisis.health = s.meeting.foe_health


def read_combat(s: Position) -> None:
    party, fight, foe = s.party, s.meeting, s.meeting.foe()
    result = rolls.combat_result(s, foe, s.dice.total())
    harm = rolls.harm(s, foe, result, fight.foe_health)
    _wound(s, max(i64(0), result))
    wounds = -party.adjust(HEALTH, -harm)
    fight.rounds += 1
    if s.heard():
        surprised = fight.rounds == 1 and rolls.is_surprised(s)
        blow = min(wounds, rolls.blow(s, foe)) if fight.foe_health else i64(0)
        roll = odds.thrown(s)
        s.report(facts.Fought(roll, foe.row, result, fight.foe_health, wounds, surprised, blow))
    fight.dared = fight.shielded = False
    if fight.foe_health == 0:
        _win(s)
        return
    _show_trait(s, foe, wounds)
    if party.pools[HEALTH] == 0 or party.pools[STAMINA] == 0 or fight.rounds == MOST_ROUNDS:
        retreat(s)
    else:
        s.step = FIGHTING


def _show_trait(s: Position, foe: Foe, wounds: i64) -> None:
    if foe.trait == MENDING:
        s.meeting.foe_health = min(foe.health, s.meeting.foe_health + 1)
    elif foe.trait == VENOM and wounds and not s.party.poisoned:
        s.party.poisoned = True
        if s.heard():
            s.report(facts.Poisoned())


def _win(s: Position) -> None:
    if s.meeting.with_crisis:
        crisis.slay(s)
    spoils.overcome(s)


def retreat(s: Position) -> None:
    s.step = AFTER_ENCOUNTER
    if s.heard():
        s.report(facts.Retreated())
    foe = s.meeting.enemy
    if foe is not None and foe.trait == PURSUING:
        pursuer = foe.alike()  # It follows for one day, and keeps its wounds.
        pursuer.health, pursuer.trait = s.meeting.foe_health, -1
        s.party.pursuer = pursuer
        if s.heard():
            s.report(facts.Pursued(foe.row))


def flee(s: Position) -> None:
    s.party.adjust(STAMINA, -FLEE_STAMINA)
    s.step = AFTER_ENCOUNTER
    if s.heard():
        s.report(facts.Fled())
    if s.meeting.at_site and not s.turn.cautious:
        effects.take(s, [Effect(REPUTATION, 0, -1)])
