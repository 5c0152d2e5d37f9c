"""The player's actions by number: which are legal, why the others are not, and what each does."""

from typing import Any, Final

from mypy_extensions import i64

from guildhall.core import bits
from guildhall.core.state import CHANCE
from guildhall.games.gamma_guild.rules import chance, days, mission, perks, traits
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.rules.position import Position

_BLANK: Final[list[Any]] = [0]


def legal(position: Position) -> list[Any]:
    """Much of a random game is spent here, so the list is made once, from ready-made ints."""
    if position.asking != t.ASK_MOVE:
        return _answers(position)
    setup, hand = position.setup, position.guild.piles[t.HAND]
    usable, may_end = _usable_perks(position), days.refuses_end(position) == t.ALLOWED
    length = position.guild.counts[t.HAND] + bits.size(usable) + i64(may_end)
    actions = _sendings(position, hand, length) if hand else _BLANK * length
    last: i64 = len(actions) - i64(may_end) - bits.size(usable)
    while usable:
        actions[last] = setup.actions[setup.use + bits.lowest(usable)]
        last += 1
        usable = bits.rest(usable)
    if may_end:
        actions[last] = setup.actions[setup.end_day]
    return actions


def _usable_perks(position: Position) -> i64:
    usable: i64 = 0
    held = position.guild.piles[t.HELD_AS_PERK]
    while held:
        card = bits.lowest(held)
        usable |= bits.only_if(perks.refuses_use(position, card) == t.ALLOWED, card)
        held = bits.rest(held)
    return usable


def _sendings(position: Position, hand: i64, others: i64) -> list[Any]:
    """With room for so many actions besides those that send a member to a quest."""
    first, second = traits.takes(position, 0, hand), traits.takes(position, 1, hand)
    third, fourth = traits.takes(position, 2, hand), traits.takes(position, 3, hand)
    sends = bits.size(first) + bits.size(second) + bits.size(third) + bits.size(fourth)
    actions, ready_made = _BLANK * (sends + others), position.setup.actions
    last: i64 = 0
    while hand:
        card = bits.lowest(hand)
        send = card * t.PLACES
        # A send that is refused is written over by the next, which spares a branch.
        actions[last] = ready_made[send]
        last += i64(bits.has(first, card))
        actions[last] = ready_made[send + 1]
        last += i64(bits.has(second, card))
        actions[last] = ready_made[send + 2]
        last += i64(bits.has(third, card))
        actions[last] = ready_made[send + 3]
        last += i64(bits.has(fourth, card))
        actions[last] = ready_made[send + t.MISSION]
        last += 1
        hand = bits.rest(hand)
    return actions


def _answers(position: Position) -> list[int]:
    actions: list[int] = []
    first, options = _first_answer(position), _options(position)
    while options:
        answer = bits.lowest(options)
        if _refuses_answer(position, answer) == t.ALLOWED:
            actions.append(first + answer)
        options = bits.rest(options)
    return actions


def _options(position: Position) -> i64:
    """The set of the answers that are worth trying."""
    if position.asking == t.ASK_KEEP:
        return position.guild.piles[t.MISSION]
    if position.asking == t.ASK_MEMBER:
        return perks.reach(position.guild, perks.in_use(position))
    return bits.below(_answer_count(position))


def _first_answer(position: Position) -> i64:
    if position.asking == t.ASK_KEEP:
        return position.setup.keep
    if position.asking == t.ASK_MEMBER:
        return position.setup.on_member
    return position.setup.on_place if position.asking == t.ASK_PLACE else position.setup.as_type


def _answer_count(position: Position) -> i64:
    if position.asking == t.ASK_PLACE:
        return t.PLACES
    return t.TYPES if position.asking == t.ASK_TYPE else len(position.setup.cards)


def _refuses_answer(position: Position, answer: i64) -> i64:
    if position.asking == t.ASK_KEEP:
        return mission.refuses_keep(position, answer)
    if position.asking == t.ASK_TYPE:
        return perks.refuses_type(position, answer)
    if position.asking == t.ASK_MEMBER:
        return perks.refuses_member(position, perks.in_use(position), answer)
    return perks.refuses_place(position, perks.in_use(position), position.member, answer)


def refusal(position: Position, action: i64) -> i64:
    """Why the player's action is illegal, or ALLOWED."""
    setup = position.setup
    if position.asking != t.ASK_MOVE:
        answer = action - _first_answer(position)
        if 0 <= answer < _answer_count(position):
            return _refuses_answer(position, answer)
        return t.OUT_OF_ORDER
    if action < setup.use:
        return days.refuses_send(position, action // t.PLACES, action % t.PLACES)
    if action < setup.keep:
        return perks.refuses_use(position, action - setup.use)
    return days.refuses_end(position) if action == setup.end_day else i64(t.OUT_OF_ORDER)


def allows(position: Position, action: i64) -> bool:
    if position.acting == CHANCE:
        return chance.allows(position, action)
    return refusal(position, action) == t.ALLOWED


def play(position: Position, action: i64) -> None:
    """Carry out a legal action of the player's or of chance's."""
    setup = position.setup
    if position.acting == CHANCE:
        chance.deal(position, action)
        return
    if action == setup.end_day:
        days.end_day(position)
        return
    if action < setup.use:
        days.send(position, action // t.PLACES, action % t.PLACES)
    elif action < setup.keep:
        perks.use(position, action - setup.use)
    elif action < setup.on_member:
        mission.keep(position, action - setup.keep)
    elif action < setup.on_place:
        perks.aim_at_member(position, action - setup.on_member)
    elif action < setup.as_type:
        perks.resolve(position, action - setup.on_place, t.NONE)
    else:
        perks.resolve(position, t.NONE, action - setup.as_type)
    days.advance(position)
