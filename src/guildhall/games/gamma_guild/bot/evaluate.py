"""How a bot judges a position: the members that it will have, less those that it will need."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from guildhall.games.gamma_guild.bot import features as wants
from guildhall.games.gamma_guild.bot import weights as w
from guildhall.games.gamma_guild.bot.prices import Prices, prices_for
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.rules.tables import GuildCard

if TYPE_CHECKING:
    from guildhall.games.gamma_guild.state import GuildState

# These turn a margin into a chance, as fitted to the strong bot's games.
_EDGE: Final = 2.5
_EDGE_A_DAY: Final = 1.45
_SPREAD: Final = 5.0
_SPREAD_A_DAY: Final = 2.0


def evaluate(state: GuildState) -> float:
    days = float(state.setup.days - state.day)
    lead = (margin(state) + _EDGE + _EDGE_A_DAY * days) / math.sqrt(_SPREAD + _SPREAD_A_DAY * days)
    return lead / math.sqrt(1 + lead * lead)


def margin(state: GuildState) -> float:
    """The members to spare, if the rest of the game goes as usual."""
    prices = prices_for(state.setup)
    return _supply(state, prices) + mission(state, prices, t.NONE) - _demand(state, prices)


def _supply(state: GuildState, prices: Prices) -> float:
    setup, where, counts = state.setup, state.where, state.counts
    held = 0.0
    deck_levels: i64 = 0
    guild_levels: i64 = 0
    for card in range(i64(len(where))):
        if where[card] == t.HELD_AS_PERK:
            held += perk_worth(setup.cards[card], prices)
            continue
        guild_levels += setup.levels[card]
        if where[card] == t.HAND:
            held += prices.member(state.levels[card])
        elif where[card] == t.DECK:
            deck_levels += setup.levels[card]
    draws = (setup.days - state.day) * t.DAILY_DRAW + state.to_draw
    sure = min(draws, counts[t.DECK])  # These come before the next shuffle.
    members = max(len(where) - counts[t.HELD_AS_PERK], i64(1))
    levels = float(sure * deck_levels) / float(max(counts[t.DECK], i64(1)))
    levels += float((draws - sure) * guild_levels) / float(members)
    return held + (levels + float(draws) * w.BODY) * prices.per_level


def _demand(state: GuildState, prices: Prices) -> float:
    columns = open_columns(state)
    demand = layout_cost(columns, face_down_quests(state))
    for place in range(i64(t.COLUMNS)):
        if not state.columns[place].is_open():
            continue
        cost = quest_cost(state, prices, place, wants.face_up(state, place, False), columns)
        if state.lowered_today > 0 or state.columns[place].trait == t.NONE:
            today = quest_cost(state, prices, place, wants.face_up(state, place, True), columns)
            cost += (today - cost) * w.TODAY * float(min(state.counts[t.HAND], i64(t.DAILY_DRAW)))
        demand += cost
    unseen = 0.0
    count: i64 = 0
    for card in range(i64(len(state.unseen))):
        if state.unseen[card]:
            unseen += prices.face_down[card]
            count += 1
    return demand + float(face_down_quests(state)) * unseen / float(max(count, i64(1)))


def open_columns(state: GuildState) -> i64:
    columns: i64 = 0
    for column in state.columns:
        if column.row < t.ROWS:
            columns += 1
    return columns


def face_down_quests(state: GuildState) -> i64:
    return t.COLUMNS * t.ROWS - state.completed - open_columns(state)


def layout_cost(columns: i64, face_down: i64) -> float:
    """With few columns open, more members have nowhere good to go."""
    each = w.FACE_DOWN + w.NARROWING * float(t.COLUMNS - columns)
    return w.COLUMN * float(columns) + each * float(face_down)


def quest_cost(
    state: GuildState, prices: Prices, place: i64, wanted: wants.Wants, columns: i64
) -> float:
    cost = prices.cost(wanted, columns)
    quest = state.columns[place].quest
    trait = quest.trait
    if trait in (t.EXACT_TOTAL, t.MAX_MEMBERS):
        again = prices.cost(wants.emptied(state, place, False), columns)
        again = min(again, prices.face_down[wanted.card] + w.WAIT)
        return min(cost, again + w.JAM * (1 if wanted.is_jammed() else 2))
    if trait == t.DAILY_MEMBERS:
        return cost * max(0.5, 1 - w.URGENT_DRAW * float(quest.amount))
    if trait == t.GROWS_DAILY:
        return cost * (1 + w.URGENT_GROWTH * float(quest.amount))
    if trait in (t.OTHER_LEVELS, t.WEAKEN_EVERYWHERE, t.ADJACENT_LEVEL):
        return cost * (1 + w.URGENT_OTHERS * (1 if quest.amount > 0 else -1))
    return cost


def mission(state: GuildState, prices: Prices, joining: i64) -> float:
    """The share of a perk that the mission's members have earned, with one card more or NONE."""
    members = state.counts[t.MISSION]
    best = 0.0
    if members > 0:
        for card in range(i64(len(state.where))):
            if state.where[card] == t.MISSION:
                best = max(best, perk_worth(state.setup.cards[card], prices))
    if joining != t.NONE:
        best = max(best, perk_worth(state.setup.cards[joining], prices))
        members += 1
    if members >= state.setup.mission_size:
        return best
    share = float(members) / float(state.setup.mission_size)
    return share * (w.MISSION_BASE * (1 - share) + best * (w.MISSION_BEST * (1 - share) + share))


def perk_worth(card: GuildCard, prices: Prices) -> float:
    perk = card.perk
    levels = float(card.amount) * prices.per_level
    if perk in (t.LOWER_QUEST, t.BOOST_MEMBER):
        return levels * w.PERK_LEVEL
    if perk == t.LOWER_ALL:
        return levels * w.PERK_ALL_LEVELS
    if perk == t.BOOST_HAND:
        return levels * w.PERK_HAND_LEVELS
    if perk == t.DRAW_MEMBERS:
        return float(card.amount) * w.PERK_DRAW
    if perk == t.WAKE_MEMBER:
        return w.PERK_WAKE
    return w.PERK_BEND if perk in (t.WAIVE_LEAD, t.CHANGE_TYPE) else w.PERK_MINOR
