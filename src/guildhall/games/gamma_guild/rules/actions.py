"""The player's actions by number: which are legal, why the others are not, and what each does."""

from mypy_extensions import i64

from guildhall.core import bits
from guildhall.core.state import CHANCE
from guildhall.games.gamma_guild.rules import chance, days, mission, perks, traits
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.rules.position import Position


def legal(position: Position) -> list[int]:
    if position.asking != t.ASK_MOVE:
        return _answers(position)
    actions = _sendings(position)
    held = position.guild.piles[t.HELD_AS_PERK]
    while held:
        card = bits.lowest(held)
        if perks.refuses_use(position, card) == t.ALLOWED:
            actions.append(position.setup.use + card)
        held = bits.rest(held)
    if days.refuses_end(position) == t.ALLOWED:
        actions.append(position.setup.end_day)
    return actions


def _sendings(position: Position) -> list[int]:
    actions: list[int] = []
    hand = position.guild.piles[t.HAND]
    if not hand:
        return actions
    face_up: i64 = 0
    picky: i64 = 0
    for place in range(i64(t.COLUMNS)):
        column = position.columns[place]
        face_up |= bits.only_if(column.is_open(), place)
        picky |= bits.only_if(column.traits.may_refuse, place)
    while hand:
        card = bits.lowest(hand)
        actions.extend(position.setup.sends(card, face_up & ~_refusing(position, picky, card)))
        hand = bits.rest(hand)
    return actions


def _refusing(position: Position, columns: i64, card: i64) -> i64:
    """Those of a set of columns that will not take the member."""
    refusing: i64 = 0
    while columns:
        place = bits.lowest(columns)
        refusing |= bits.only_if(traits.refuses(position, place, card) != t.ALLOWED, place)
        columns = bits.rest(columns)
    return refusing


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
    return days.refuses_end(position) if action == setup.end_day else t.OUT_OF_ORDER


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
