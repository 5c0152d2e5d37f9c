"""Step 2: building a party, and spending PP on it later."""

from mypy_extensions import i64

from guildhall.core.bits import has, only_if, plus, without
from guildhall.games.hexcrawl.rules import facts
from guildhall.games.hexcrawl.rules.actions import (
    DISMISS,
    FORGET,
    HIRE,
    KNACK,
    LEARN,
    READY_MADE,
    SET_OUT,
)
from guildhall.games.hexcrawl.rules.limits import (
    FOUNDERS,
    HIRE_PP,
    MOST_CHANGES,
    MOST_MEMBERS,
    MOST_SKILLS,
    RECRUIT_FEE,
    STARTING_PP,
    STARTING_RUMOURS,
)
from guildhall.games.hexcrawl.rules.party import Character, Party, empty_party
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.steps import BUILDING_PARTY, CHOOSING_KNACK, ENDING_TURN
from guildhall.games.hexcrawl.rules.tables import clamp


def begin(s: Position) -> None:
    s.party = empty_party(s.seat, s.tables.starting_goods)
    s.party.number, s.party.pp = s.guild.parties_formed, STARTING_PP
    if s.turn.payer >= 0:  # A recruit starts at the player's Guildhall.
        for hall in s.commons.halls:
            if s.world.places[hall].owner == s.seat:
                s.party.where = hall
    s.turn.changes = 0
    s.step = BUILDING_PARTY


def building_moves(s: Position) -> list[int]:
    if s.tables.only_ready_made:
        return [READY_MADE + row for row in range(len(s.tables.ready_made))]
    members = s.party.members
    may_change = s.turn.changes < MOST_CHANGES
    moves: list[int] = [SET_OUT] if len(members) >= FOUNDERS else []
    if may_change:
        for slot in range(len(members)):
            moves.append(DISMISS + slot)
    add_hires(s, moves)
    if len(members) == 0:
        for row in range(len(s.tables.ready_made)):
            moves.append(READY_MADE + row)
    add_lessons(s, moves)
    if may_change:
        for slot in range(len(members)):
            for index in range(len(members[slot].calling.skills)):
                if has(members[slot].skills, index):
                    moves.append(FORGET + slot * MOST_SKILLS + index)
    return moves


def hire_price(s: Position) -> i64:
    return 0 if s.step == BUILDING_PARTY and len(s.party.members) < FOUNDERS else HIRE_PP


def add_hires(s: Position, moves: list[int]) -> None:
    if len(s.party.members) < MOST_MEMBERS and s.party.pp >= hire_price(s):
        for row in range(len(s.tables.callings)):
            moves.append(HIRE + row)


def add_lessons(s: Position, moves: list[int]) -> None:
    members = s.party.members
    for slot in range(len(members)):
        member = members[slot]
        budget = s.party.pp + member.pp
        if budget > 0:
            skills = member.calling.skills
            for index in range(len(skills)):
                if skills[index].pp <= budget and not has(member.skills, index):
                    moves.append(LEARN + slot * MOST_SKILLS + index)


def hire(s: Position, row: i64) -> None:
    s.party.pp -= hire_price(s)
    s.party.join(Character(s.tables.callings[row], s.guild.characters_made))
    s.guild.characters_made += 1
    if s.heard() and s.step != BUILDING_PARTY:
        s.report(facts.Hired(s.party.members[-1]))


def learn(s: Position, slot: i64, index: i64) -> None:
    """A character's own PP go first, and then the party's."""
    member = s.party.members[slot]
    price = member.calling.skills[index].pp
    own = clamp(price, 0, member.pp)
    s.party.pp -= price - own
    s.party.replace(slot, plus(member.skills, index), member.pp - own)
    if s.heard() and s.step != BUILDING_PARTY:
        s.report(facts.Learned(member, member.calling.skills[index].row))


def forget(s: Position, slot: i64, index: i64) -> None:
    member = s.party.members[slot]
    s.party.pp += member.calling.skills[index].pp
    s.party.replace(slot, without(member.skills, index), 0)
    s.turn.changes += 1


def dismiss(s: Position, slot: i64) -> None:
    member = s.party.members[slot]
    s.party.remove(slot)
    s.party.pp += hire_price(s) + member.spent()
    s.turn.changes += 1


def take_ready_made(s: Position, row: i64) -> None:
    for calling, skills in s.tables.ready_made[row]:
        hire(s, calling)
        s.party.replace(len(s.party.members) - 1, skills, 0)
        s.party.pp -= s.party.members[-1].spent()
    s.party.ready_made = row
    set_out(s)


def can_recruit(s: Position, payer: Party) -> bool:
    return payer.goods[s.tables.gold] + s.commons.purse >= RECRUIT_FEE


def set_out(s: Position) -> None:
    """Building a party is the whole turn."""
    if s.turn.payer >= 0:
        from_purse = min(s.commons.purse, i64(RECRUIT_FEE))
        s.share().purse -= from_purse
        s.own_parties()[s.turn.payer].stock(s.tables.gold, from_purse - RECRUIT_FEE)
    s.parties.append(s.party)
    s.guild.parties_formed += 1
    if s.heard():
        s.report(facts.Formed(s.party.members, s.turn.payer >= 0, s.tables.campaign))
    ready_made = s.party.ready_made
    knack = s.tables.ready_knacks[ready_made] if ready_made >= 0 else i64(-1)
    if knack < 0 and knack_moves(s):
        s.step = CHOOSING_KNACK
    else:
        take_knack(s, knack)


def knack_moves(s: Position) -> list[int]:
    callings: i64 = 0
    for member in s.party.members:
        callings |= only_if(member.calling.has_knack, member.calling.row)
    return [KNACK + row for row in range(len(s.tables.callings)) if has(callings, row)]


def take_knack(s: Position, calling: i64) -> None:
    if calling >= 0:
        s.party.take_knack(calling)
        if s.heard():
            s.report(facts.TookKnack(calling))
    s.sites.rumours_due, s.sites.quest_rumour_due = STARTING_RUMOURS, True
    s.step = ENDING_TURN
