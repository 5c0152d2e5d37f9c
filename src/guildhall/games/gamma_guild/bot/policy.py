"""Which moves a bot thinks about, and which it makes without thinking."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from guildhall.core import bits
from guildhall.core.rng import Rng
from guildhall.core.state import CHANCE, GAME_OVER
from guildhall.games.gamma_guild.bot import evaluate, features
from guildhall.games.gamma_guild.bot import weights as w
from guildhall.games.gamma_guild.bot.prices import prices_for
from guildhall.games.gamma_guild.rules import actions, chance, perks, traits
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.rules.position import Position

_WORST: Final = -1e9


def sensible_moves(position: Position) -> list[int]:
    """Of two members alike in level and type, only the one with the worse perk goes on quests."""
    legal = actions.legal(position)
    if position.asking != t.ASK_MOVE or position.guild.counts[t.HAND] < 2:
        return legal
    sensible: list[int] = []
    for action in legal:
        number: i64 = action
        to_quest = number < position.setup.use and number % t.PLACES != t.MISSION
        if not (to_quest and _has_stand_in(position, number // t.PLACES)):
            sensible.append(action)
    return sensible


def _has_stand_in(position: Position, card: i64) -> bool:
    cards, guild = position.setup.cards, position.guild
    others = bits.without(guild.piles[t.HAND], card)
    while others:
        other = bits.lowest(others)
        if guild.levels[other] == guild.levels[card] and guild.types[other] == guild.types[card]:
            prices = prices_for(position.setup)
            gap = evaluate.perk_worth(cards[card], prices)
            gap -= evaluate.perk_worth(cards[other], prices)
            if gap > 0 or (gap == 0 and other < card):
                return True
        others = bits.rest(others)
    return False


def policy(position: Position, rng: Rng) -> i64:
    if position.asking != t.ASK_MOVE:
        return _best_answer(position, rng)[1]
    hand = position.guild.counts[t.HAND]
    if position.guild.counts[t.HELD_AS_PERK] > 0 and (hand == 0 or hand >= t.DAILY_DRAW):
        action = _perk_worth_using(position, rng)
        if action != t.NONE:
            return action
    return position.setup.end_day if hand == 0 else _best_sending(position)


def _perk_worth_using(position: Position, rng: Rng) -> i64:
    setup, guild = position.setup, position.guild
    last_chance = position.day == setup.days
    highest = _WORST if last_chance and guild.counts[t.HAND] == 0 else evaluate.margin(position)
    best: i64 = t.NONE
    for card in guild.cards_at(t.HELD_AS_PERK):
        if perks.refuses_use(position, card) == t.ALLOWED:
            margin = _margin_after(position, setup.use + card, rng)
            if last_chance:  # A perk that is kept now is worth nothing.
                margin += evaluate.perk_worth(setup.cards[card], prices_for(setup))
            if margin > highest:
                best, highest = setup.use + card, margin
    return best


def _best_answer(position: Position, rng: Rng) -> tuple[float, i64]:
    highest = _WORST
    best: i64 = t.NONE
    for action in actions.legal(position):
        margin = _margin_after(position, action, rng)
        if margin > highest:
            best, highest = action, margin
    return highest, best


def _margin_after(position: Position, action: i64, rng: Rng) -> float:
    trial = position.copy()
    actions.play(trial, action)
    if trial.mid_perk():
        return _best_answer(trial, rng)[0]
    while trial.acting == CHANCE and trial.turning_up != t.NONE:
        chance.deal(trial, chance.roll(trial, rng))
    return -_WORST if trial.acting == GAME_OVER else evaluate.margin(trial)


def _best_sending(position: Position) -> i64:
    """The member and place that waste the least."""
    prices = prices_for(position.setup)
    columns, face_down = evaluate.open_columns(position), evaluate.face_down_quests(position)
    openings: list[_Opening] = []
    for place in range(i64(t.COLUMNS)):
        if position.columns[place].is_open():
            wanted = features.face_up(position, place, True)
            cost = evaluate.quest_cost(position, prices, place, wanted, columns)
            openings.append(_Opening(place, wanted, cost))
    closing = evaluate.layout_cost(columns, face_down)
    closing -= evaluate.layout_cost(columns - 1, face_down) + w.CLOSING * float(columns - 1)
    earned = evaluate.mission(position, prices, t.NONE)
    best: i64 = t.NONE
    highest = _WORST
    hand = position.guild.piles[t.HAND]
    while hand:
        card = bits.lowest(hand)
        hand = bits.rest(hand)
        type, level = position.guild.types[card], position.guild.levels[card]
        choice: i64 = t.MISSION
        gain, second = evaluate.mission(position, prices, card) - earned, _WORST
        for opening in openings:
            place = opening.place
            if traits.refuses(position, place, card) != t.ALLOWED:
                continue
            worth = traits.worth(position, card, place)
            after = opening.wanted.after(type, level, worth)
            saved = opening.cost - evaluate.quest_cost(position, prices, place, after, columns)
            if after.is_met():
                saved += closing if position.columns[place].row == t.ROWS - 1 else w.FACE_DOWN
            if saved > gain:
                choice, gain, second = place, saved, gain
            else:
                second = max(second, saved)
        regret = 0.0 if second == _WORST else gain - second
        score = gain - prices.member(level) + w.REGRET * regret
        if score > highest:
            best, highest = card * t.PLACES + choice, score
    return best


class _Opening:
    def __init__(self, place: i64, wanted: features.Wants, cost: float) -> None:
        self.place = place
        self.wanted = wanted
        self.cost = cost
