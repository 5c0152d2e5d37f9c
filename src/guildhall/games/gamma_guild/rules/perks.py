"""Guild perks: choose one, then its member, place or type, and it takes effect."""

from mypy_extensions import i64

from guildhall.core import bits
from guildhall.games.gamma_guild.rules import facts, traits
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.rules.guild import Guild
from guildhall.games.gamma_guild.rules.position import Position


def first_question(perk: i64) -> i64:
    """ASK_MOVE for a perk that needs no target."""
    if perk in (t.LOWER_QUEST, t.SILENCE_TRAIT, t.WAIVE_LEAD):
        return t.ASK_PLACE
    if perk in (t.LOWER_ALL, t.BOOST_HAND, t.DRAW_MEMBERS):
        return t.ASK_MOVE
    return t.ASK_MEMBER


def in_use(position: Position) -> i64:
    """The effect of the perk that awaits its target."""
    return position.setup.cards[position.perk].perk


def reach(guild: Guild, perk: i64) -> i64:
    """The set of the members that a perk is for, bans aside."""
    if perk == t.WAKE_MEMBER:
        return guild.piles[t.EXHAUSTED]
    if perk in (t.MOVE_MEMBER, t.RECALL_MEMBER):
        return guild.assigned()
    if perk == t.CHANGE_TYPE:
        return guild.piles[t.HAND] | (guild.assigned() & ~guild.piles[t.MISSION])
    return guild.piles[t.HAND]


def _is_banned(position: Position, perk: i64, place: i64) -> bool:
    """Whether a ban keeps the perk from this place, and from the members there."""
    if place == t.HAND:  # A member who is changed here acts on a quest as soon as they are sent.
        changes_member = perk in (t.BOOST_MEMBER, t.BOOST_HAND, t.CHANGE_TYPE)
        covered = changes_member and position.setup.rulings.ban_covers_hand
    else:
        covered = place < t.COLUMNS
    return covered and traits.perk_ban(position) != t.NONE


def refuses_use(position: Position, card: i64) -> i64:
    """Why a perk cannot be used now, or ALLOWED. It must have something to act on."""
    if position.guild.where[card] != t.HELD_AS_PERK:
        return t.PERK_NOT_HELD
    perk = position.setup.cards[card].perk
    if perk == t.DRAW_MEMBERS:
        return t.ALLOWED if position.guild.left_to_draw() > 0 else t.NO_TARGET
    if perk == t.LOWER_ALL:
        return _refuses_every_place(position, t.LOWER_QUEST, t.NONE)
    if first_question(perk) == t.ASK_PLACE:
        return _refuses_every_place(position, perk, t.NONE)
    return _refuses_every_member(position, perk)


def _refuses_every_member(position: Position, perk: i64) -> i64:
    reason: i64 = t.NO_TARGET
    members = reach(position.guild, perk)
    while members:
        refusal = _refuses_in_reach(position, perk, bits.lowest(members))
        if refusal == t.ALLOWED:
            return t.ALLOWED
        if refusal == t.PERKS_BANNED:
            reason = refusal
        members = bits.rest(members)
    return reason


def _refuses_every_place(position: Position, perk: i64, member: i64) -> i64:
    reason: i64 = t.NO_TARGET
    for place in range(i64(t.PLACES)):
        refusal = refuses_place(position, perk, member, place)
        if refusal == t.ALLOWED:
            return t.ALLOWED
        if refusal == t.PERKS_BANNED:
            reason = refusal
    return reason


def refuses_member(position: Position, perk: i64, member: i64) -> i64:
    if not bits.has(reach(position.guild, perk), member):
        return t.WRONG_TARGET
    return _refuses_in_reach(position, perk, member)


def _refuses_in_reach(position: Position, perk: i64, member: i64) -> i64:
    if _is_banned(position, perk, position.guild.where[member]):
        return t.PERKS_BANNED
    if perk == t.MOVE_MEMBER:
        return _refuses_every_place(position, perk, member)
    return t.ALLOWED


def refuses_place(position: Position, perk: i64, member: i64, place: i64) -> i64:
    if _is_banned(position, perk, place):
        return t.PERKS_BANNED
    if perk == t.MOVE_MEMBER:
        if position.guild.where[member] == place:
            return t.WRONG_TARGET
        return traits.refuses(position, place, member)
    if place == t.MISSION:
        return t.WRONG_TARGET
    column = position.columns[place]
    if not column.is_open():
        return t.NO_QUEST
    if perk == t.LOWER_QUEST:
        fits = column.quest.has_level
    elif perk == t.WAIVE_LEAD:
        fits = column.quest.lead != t.NONE and not column.lead_waived
    elif column.quest.level == 0:
        return t.TRAIT_IS_REQUIREMENT
    else:
        fits = column.quest.has_traits and not column.silenced
    return t.ALLOWED if fits else t.WRONG_TARGET


def refuses_type(position: Position, type: i64) -> i64:
    return t.WRONG_TARGET if position.guild.types[position.member] == type else t.ALLOWED


def use(position: Position, card: i64) -> None:
    position.perk = card
    position.asking = first_question(in_use(position))
    if position.asking == t.ASK_MOVE:
        resolve(position, t.NONE, t.NONE)


def aim_at_member(position: Position, member: i64) -> None:
    position.member = member
    perk = in_use(position)
    if perk == t.MOVE_MEMBER:
        position.asking = t.ASK_PLACE
    elif perk == t.CHANGE_TYPE:
        position.asking = t.ASK_TYPE
    else:
        resolve(position, t.NONE, t.NONE)


def resolve(position: Position, place: i64, type: i64) -> None:
    """The perk takes effect and is exhausted. What it did not ask for is NONE."""
    if position.facts is not None:
        quest = t.NONE if place == t.NONE else position.quest_at(place)
        position.facts.append(facts.PerkUsed(position.perk, position.member, quest, type))
    _take_effect(position, place, type)
    position.guild.put(position.perk, t.EXHAUSTED)
    position.perk = t.NONE
    position.member = t.NONE
    position.asking = t.ASK_MOVE
    position.unchecked = True


def _take_effect(position: Position, place: i64, type: i64) -> None:
    card = position.setup.cards[position.perk]
    perk, guild, member = card.perk, position.guild, position.member
    if perk == t.LOWER_QUEST:
        position.columns[place].lowered += card.amount
    elif perk == t.LOWER_ALL:
        position.lowered_today += card.amount
    elif perk == t.SILENCE_TRAIT:
        position.columns[place].silence()
    elif perk == t.WAIVE_LEAD:
        position.columns[place].lead_waived = True
    elif perk == t.BOOST_MEMBER:
        guild.levels[member] += card.amount
    elif perk == t.BOOST_HAND:
        for other in guild.cards_at(t.HAND):
            guild.levels[other] += card.amount
    elif perk == t.CHANGE_TYPE:
        guild.change_type(member, type)
    elif perk == t.MOVE_MEMBER:
        guild.put(member, place)
    elif perk in (t.RECALL_MEMBER, t.WAKE_MEMBER):
        guild.put(member, t.HAND)
    elif perk == t.REPLACE_MEMBER:
        guild.put(member, t.EXHAUSTED)
        position.to_draw += 1
    else:
        position.to_draw += card.amount
