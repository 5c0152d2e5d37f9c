"""The Prepare Phase: selecting a party, planning, abilities and foraging.

Steps 4 to 6 are offered together, to save clicks. They still run in order: an ability or a
rumour ends the trading, and foraging ends both.
"""

from mypy_extensions import i64

from guildhall.core.bits import bit, has, lowest, rest
from guildhall.core.packed.axial import beside
from guildhall.games.hexcrawl.rules import (
    barter,
    buildings,
    crisis,
    effects,
    facts,
    muster,
    odds,
    provisioning,
    rolls,
    rumours,
    stall,
)
from guildhall.games.hexcrawl.rules.actions import (
    CONSUME,
    FORAGE,
    GO,
    HUNGER,
    LURE,
    PARTY,
    RATION,
    RECRUIT,
    SEVERAL,
    SPREAD,
    TRUST,
    USE,
)
from guildhall.games.hexcrawl.rules.limits import (
    HUNGER_STAMINA,
    MOST_PARTIES,
    MOST_SKILLS,
    MOST_USES,
)
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.steps import (
    ABILITIES,
    EMBARKING,
    LOST_ROLL,
    PAYING,
    PLANNING,
    PROVISIONING,
    SELECTING,
)
from guildhall.games.hexcrawl.rules.tables import STAMINA, WITS


def play(s: Position) -> None:
    options = selecting_moves(s)
    if len(options) == 0:
        muster.begin(s)
    elif len(options) == 1:
        select(s, 0)
    else:
        s.step = SELECTING


def selecting_moves(s: Position) -> list[int]:
    own = s.own_parties()
    moves = [PARTY + index for index in range(len(own))]
    if has(s.guild.hall_owners, s.seat) and len(own) < MOST_PARTIES:
        for index in range(len(own)):
            if muster.can_recruit(s, own[index]):
                moves.append(RECRUIT + index)
    return moves


def recruit(s: Position, payer: i64) -> None:
    s.turn.payer = payer
    muster.begin(s)


def select(s: Position, index: i64) -> None:
    party = s.own_parties()[index]
    s.party = party
    s.turn.active = s.parties.index(party)
    s.visit.deals = s.turn.used_skills = s.turn.used_goods = 0
    s.turn.wandering = party.lost and not s.world.is_near_beacon(party.where)
    party.lost = False  # So it ends with this turn, unless it is inflicted again.
    stall.collect(s)
    if not _has_way_out(s):
        s.turn.destination = party.where
        provisioning.begin(s)
    elif s.turn.wandering:
        s.throw(1, LOST_ROLL)
    else:
        s.step = PLANNING


def _has_way_out(s: Position) -> bool:
    return any(s.can_enter(beside(s.party.where, direction)) for direction in range(6))


def planning_moves(s: Position) -> list[int]:
    return [GO + way for way in range(6) if s.can_enter(beside(s.party.where, way))]


def plan(s: Position, direction: i64) -> None:
    """The party does not move yet."""
    s.turn.destination = beside(s.party.where, direction)
    if s.heard():
        strayed = odds.thrown(s) if s.step == LOST_ROLL else None
        s.report(facts.Planned(direction, s.world.terrain(s.turn.destination), strayed))
    provisioning.begin(s)


def camp_moves(s: Position) -> list[int]:
    """Steps 4, 5 and 6, and spending saved PP."""
    trading = s.step == PROVISIONING
    moves: list[int] = [SEVERAL, FORAGE] if trading and provisioning.can_trade(s, 2) else [FORAGE]
    if s.party.goods[s.tables.ration] > 0:
        moves.append(RATION)
    moves.append(HUNGER)
    muster.add_hires(s, moves)
    muster.add_lessons(s, moves)
    _add_abilities(s, moves)
    if trading:
        provisioning.add_trades(s, 1, moves)
    _add_goods(s, moves)
    held = s.sites.rumours[s.seat]
    while held:
        moves.append(SPREAD + lowest(held))
        held = rest(held)
    if s.tables.campaign:
        _add_dealings(s, moves)
    return moves


def _add_dealings(s: Position, moves: list[int]) -> None:
    """With the beast, the stall and other parties."""
    if crisis.can_lure(s):
        moves.append(LURE)
    if s.tables.players > 1 and s.tables.house.offers > 0 and not s.turn.changed_trust:
        moves.append(TRUST)
    if not s.visit.over:
        stall.add_moves(s, moves)
        buildings.add_stores(s, moves)
        barter.add_offers(s, moves)
    barter.add_answers(s, moves)
    rumours.add_tellings(s, moves)


def _may_repeat(s: Position) -> bool:
    return s.tables.rulings.repeats_abilities and s.turn.uses < MOST_USES


def _add_abilities(s: Position, moves: list[int]) -> None:
    party = s.party
    for slot in range(len(party.members)):
        member = party.members[slot]
        ready = member.skills & member.calling.abilities
        if ready and slot != party.faltering:
            skills = member.calling.skills
            for index in range(len(skills)):
                skill = skills[index]
                affordable = has(ready, index) and skill.wits <= party.pools[WITS]
                again = has(s.turn.used_skills, slot * MOST_SKILLS + index)
                allowed = affordable and (not again or (_may_repeat(s) and not skill.once))
                if allowed and effects.would_help(s, skill.uses, again):
                    moves.append(USE + slot * MOST_SKILLS + index)


def _add_goods(s: Position, moves: list[int]) -> None:
    for good in s.tables.usable:
        again = has(s.turn.used_goods, good)
        to_hand = s.party.goods[good] > 0 and (not again or _may_repeat(s))
        if to_hand and effects.would_help(s, s.tables.uses[good], again):
            moves.append(CONSUME + good)


def leave_market(s: Position) -> None:
    s.visit.over = True
    s.step = ABILITIES


def use(s: Position, slot: i64, index: i64) -> None:
    skill = s.party.members[slot].calling.skills[index]
    again = has(s.turn.used_skills, slot * MOST_SKILLS + index)
    s.turn.uses += 1
    s.turn.used_skills |= bit(slot * MOST_SKILLS + index)
    s.party.adjust(WITS, -skill.wits)
    if s.heard():
        s.report(facts.Used(s.party.members[slot], skill.row))
    effects.take(s, skill.uses, again)


def consume(s: Position, good: i64) -> None:
    again = has(s.turn.used_goods, good)
    s.turn.uses += 1
    s.turn.used_goods |= bit(good)
    s.party.stock(good, -1)
    if s.heard():
        s.report(facts.Consumed(good))
    effects.take(s, s.tables.uses[good], again)


def read_forage(s: Position) -> None:
    fed = rolls.finds_food(s, s.dice.total())
    if s.heard():
        s.report(facts.Foraged(odds.thrown(s), s.world.terrain(s.party.where), fed))
    if fed:
        s.step = EMBARKING
    elif s.party.goods[s.tables.ration] > 0:
        s.step = PAYING
    else:
        go_hungry(s)


def eat_ration(s: Position) -> None:
    s.party.stock(s.tables.ration, -1)
    s.step = EMBARKING
    if s.heard():
        s.report(facts.Ate(s.tables.ration))


def go_hungry(s: Position) -> None:
    lost = -s.party.adjust(STAMINA, -HUNGER_STAMINA)
    s.step = EMBARKING
    if s.heard():
        s.report(facts.Hungered(lost))
