"""Which moves a bot thinks about, and which it makes without thinking."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from guildhall.core.rng import Rng
from guildhall.core.state import CHANCE, GAME_OVER
from guildhall.games.gamma_guild.bot import evaluate as judgement
from guildhall.games.gamma_guild.bot import features as wants
from guildhall.games.gamma_guild.bot import weights as w
from guildhall.games.gamma_guild.bot.prices import prices_for
from guildhall.games.gamma_guild.rules import actions as moves
from guildhall.games.gamma_guild.rules import perks, quests
from guildhall.games.gamma_guild.rules import terms as t

if TYPE_CHECKING:
    from guildhall.games.gamma_guild.state import GuildState

_WORST: Final = -1e9


def sensible_moves(state: GuildState) -> list[int]:
    """Of two members alike in level and type, only the one with the worse perk goes on quests."""
    actions = moves.legal(state)
    if state.asking != t.ASK_MOVE or state.counts[t.HAND] < 2:
        return actions
    sensible: list[int] = []
    for action in actions:
        number: i64 = action
        to_quest = number < state.setup.use and number % t.PLACES != t.MISSION
        if not (to_quest and _has_stand_in(state, number // t.PLACES)):
            sensible.append(action)
    return sensible


def _has_stand_in(state: GuildState, card: i64) -> bool:
    cards, where = state.setup.cards, state.where
    for other in range(i64(len(where))):
        if (
            where[other] == t.HAND
            and other != card
            and state.levels[other] == state.levels[card]
            and state.types[other] == state.types[card]
        ):
            prices = prices_for(state.setup)
            gap = judgement.perk_worth(cards[card], prices)
            gap -= judgement.perk_worth(cards[other], prices)
            if gap > 0 or (gap == 0 and other < card):
                return True
    return False


def policy(state: GuildState, rng: Rng) -> i64:
    if state.asking != t.ASK_MOVE:
        return _best_answer(state, rng)[1]
    hand = state.counts[t.HAND]
    if state.counts[t.HELD_AS_PERK] > 0 and (hand == 0 or hand >= t.DAILY_DRAW):
        action = _perk_worth_using(state, rng)
        if action != t.NONE:
            return action
    return state.setup.end_day if hand == 0 else _best_sending(state)


def _perk_worth_using(state: GuildState, rng: Rng) -> i64:
    last_chance = state.day == state.setup.days
    highest = _WORST if last_chance and state.counts[t.HAND] == 0 else judgement.margin(state)
    best: i64 = t.NONE
    for card in range(i64(len(state.where))):
        if state.where[card] == t.HELD_AS_PERK and perks.refuses_use(state, card) == t.ALLOWED:
            margin = _margin_after(state, state.setup.use + card, rng)
            if last_chance:  # A perk that is kept now is worth nothing.
                margin += judgement.perk_worth(state.setup.cards[card], prices_for(state.setup))
            if margin > highest:
                best, highest = state.setup.use + card, margin
    return best


def _best_answer(state: GuildState, rng: Rng) -> tuple[float, i64]:
    highest = _WORST
    best: i64 = t.NONE
    for action in moves.legal(state):
        margin = _margin_after(state, action, rng)
        if margin > highest:
            best, highest = action, margin
    return highest, best


def _margin_after(state: GuildState, action: i64, rng: Rng) -> float:
    trial = state.copy()
    trial.acting = state.acting
    trial.play(action)
    if trial.mid_move():
        return _best_answer(trial, rng)[0]
    while trial.acting == CHANCE and trial.turning_up != t.NONE:
        trial.play(trial.roll(rng))
    return -_WORST if trial.acting == GAME_OVER else judgement.margin(trial)


def _best_sending(state: GuildState) -> i64:
    """The member and place that waste the least."""
    prices = prices_for(state.setup)
    columns, face_down = judgement.open_columns(state), judgement.face_down_quests(state)
    openings: list[_Opening] = []
    for place in range(i64(t.COLUMNS)):
        if state.columns[place].is_open():
            wanted = wants.face_up(state, place, True)
            cost = judgement.quest_cost(state, prices, place, wanted, columns)
            openings.append(_Opening(place, wanted, cost))
    closing = judgement.layout_cost(columns, face_down)
    closing -= judgement.layout_cost(columns - 1, face_down) + w.CLOSING * float(columns - 1)
    earned = judgement.mission(state, prices, t.NONE)
    best: i64 = t.NONE
    highest = _WORST
    for card in range(i64(len(state.where))):
        if state.where[card] != t.HAND:
            continue
        choice: i64 = t.MISSION
        gain, second = judgement.mission(state, prices, card) - earned, _WORST
        for opening in openings:
            place = opening.place
            if quests.refuses(state, place, card) != t.ALLOWED:
                continue
            worth = quests.worth(state, card, place)
            after = opening.wanted.after(state.types[card], state.levels[card], worth)
            saved = opening.cost - judgement.quest_cost(state, prices, place, after, columns)
            if after.is_met():
                saved += closing if state.columns[place].row == t.ROWS - 1 else w.FACE_DOWN
            if saved > gain:
                choice, gain, second = place, saved, gain
            else:
                second = max(second, saved)
        regret = 0.0 if second == _WORST else gain - second
        score = gain - prices.member(state.levels[card]) + w.REGRET * regret
        if score > highest:
            best, highest = card * t.PLACES + choice, score
    return best


class _Opening:
    def __init__(self, place: i64, wanted: wants.Wants, cost: float) -> None:
        self.place = place
        self.wanted = wanted
        self.cost = cost
