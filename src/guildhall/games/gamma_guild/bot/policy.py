"""Which moves a bot thinks about, and which it makes without thinking."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from guildhall.core import bits
from guildhall.core.state import GAME_OVER
from guildhall.games.gamma_guild.bot import evaluate
from guildhall.games.gamma_guild.bot.dials import Dials
from guildhall.games.gamma_guild.bot.evaluate import Ledger, Opening, perk_worth
from guildhall.games.gamma_guild.bot.prices import prices_for
from guildhall.games.gamma_guild.rules import actions, perks, traits
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.rules.position import Position

_WORST: Final = -1e9


def sensible_moves(position: Position, dials: Dials) -> list[int]:
    """Of two members alike in level and type, only the one with the worse perk goes on quests."""
    legal = actions.legal(position)
    if position.asking != t.ASK_MOVE or position.guild.counts[t.HAND] < 2:
        return legal
    sensible: list[int] = []
    for action in legal:
        number: i64 = action
        to_quest = number < position.setup.use and number % t.PLACES != t.MISSION
        if not (to_quest and _has_stand_in(position, dials, number // t.PLACES)):
            sensible.append(action)
    return sensible


def _has_stand_in(position: Position, dials: Dials, card: i64) -> bool:
    cards, guild = position.setup.cards, position.guild
    others = bits.without(guild.piles[t.HAND], card)
    while others:
        other = bits.lowest(others)
        if guild.levels[other] == guild.levels[card] and guild.types[other] == guild.types[card]:
            prices = prices_for(position.setup)
            gap = perk_worth(dials, prices, cards[card]) - perk_worth(dials, prices, cards[other])
            if gap > 0 or (gap == 0 and other < card):
                return True
        others = bits.rest(others)
    return False


def policy(position: Position, dials: Dials) -> i64:
    if position.asking == t.ASK_KEEP:
        return _best_to_keep(position, dials)
    if position.asking != t.ASK_MOVE:
        return _best_answer(position, dials)[1]
    hand = position.guild.counts[t.HAND]
    if position.guild.counts[t.HELD_AS_PERK] > 0 and (hand == 0 or hand >= t.DAILY_DRAW):
        action = _perk_worth_using(position, dials)
        if action != t.NONE:
            return action
    return position.setup.end_day if hand == 0 else _best_sending(position, dials)


def _best_to_keep(position: Position, dials: Dials) -> i64:
    setup, highest = position.setup, _WORST
    best: i64 = t.NONE
    for card in position.guild.cards_at(t.MISSION):
        worth = perk_worth(dials, prices_for(setup), setup.cards[card])
        if worth > highest:
            best, highest = card, worth
    return setup.keep + best


def _perk_worth_using(position: Position, dials: Dials) -> i64:
    """Trying a perk is dear, so each is tried once a day: on a full hand, or on an empty one."""
    setup, emptied = position.setup, position.guild.counts[t.HAND] == 0
    last_day = position.day == setup.days
    now, highest = _WORST, _WORST if last_day and emptied else dials.spend
    best: i64 = t.NONE
    held = position.guild.piles[t.HELD_AS_PERK]
    while held:
        card = bits.lowest(held)
        held = bits.rest(held)
        due = _wants_a_hand(setup.cards[card].perk) != emptied or (last_day and emptied)
        if due and perks.refuses_use(position, card) == t.ALLOWED:
            now = Ledger(position, dials).margin() if now == _WORST else now
            gain = _margin_after(position, dials, setup.use + card) - now
            if last_day:  # A perk that is kept now is worth nothing.
                gain += perk_worth(dials, prices_for(setup), setup.cards[card])
            if gain > highest:
                best, highest = setup.use + card, gain
    return best


def _wants_a_hand(perk: i64) -> bool:
    return perk in (t.LOWER_ALL, t.SILENCE_TRAIT, t.BOOST_MEMBER, t.BOOST_HAND, t.REPLACE_MEMBER)


def _best_answer(position: Position, dials: Dials) -> tuple[float, i64]:
    highest = _WORST
    best: i64 = t.NONE
    for action in actions.legal(position):
        margin = _margin_after(position, dials, action)
        if margin > highest:
            best, highest = action, margin
    return highest, best


def _margin_after(position: Position, dials: Dials, action: i64) -> float:
    trial = position.copy()
    actions.play(trial, action)
    if trial.mid_perk():
        return _best_answer(trial, dials)[0]
    return -_WORST if trial.acting == GAME_OVER else Ledger(trial, dials).margin()


def _best_sending(position: Position, dials: Dials) -> i64:
    """The member and place that waste the least."""
    prices, guild = prices_for(position.setup), position.guild
    openings: list[Opening] = []
    weakened: i64 = 0  # A set of types.
    for place in range(i64(t.COLUMNS)):
        column = position.columns[place]
        if column.is_open():
            opening = Opening(position, dials, prices, place, True)
            opening.takes = traits.takes(position, place, guild.piles[t.HAND])
            openings.append(opening)
        if column.traits.weakens_everywhere:
            for type in range(i64(t.TYPES)):
                weakened |= bits.only_if(column.traits.weaken_everywhere[type] != 0, type)
    columns: i64 = len(openings)
    face_down = t.QUESTS - position.completed - columns
    closing = evaluate.layout_cost(dials, columns, face_down) - dials.closing * float(columns - 1)
    closing -= evaluate.layout_cost(dials, columns - 1, face_down)
    prize = evaluate.best_on_mission(position, dials, prices)
    earned = evaluate.mission(position, dials, prize, 0)
    best: i64 = t.NONE
    highest = _WORST
    hand = guild.piles[t.HAND]
    while hand:
        card = bits.lowest(hand)
        hand = bits.rest(hand)
        type, level = guild.types[card], guild.levels[card]
        kind = i64(t.NONE) if bits.has(weakened, type) else prices.kind(card, type, level)
        choice: i64 = t.MISSION
        own_prize = max(prize, perk_worth(dials, prices, position.setup.cards[card]))
        gain, second = evaluate.mission(position, dials, own_prize, 1) - earned, _WORST
        for opening in openings:
            if not bits.has(opening.takes, card):
                continue
            place, beneath = opening.place, opening.beneath
            if kind != t.NONE:
                after = prices.after(opening.need, kind)
            else:
                worth = traits.worth(position, card, place)
                after = prices.need(opening.need.wants.after(type, level, worth))
            saved = opening.cost - opening.cost_of(after) + dials.deep * float(beneath)
            if after.met:
                saved += dials.face_down if beneath > 0 else closing
            if saved > gain:
                choice, gain, second = place, saved, gain
            else:
                second = max(second, saved)
        regret = 0.0 if second == _WORST else gain - second
        score = gain - prices.member(level) + dials.regret * regret
        if score > highest:
            best, highest = card * t.PLACES + choice, score
    return best
