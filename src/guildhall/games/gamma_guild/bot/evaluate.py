"""How a bot judges a position: the members that it will have, less those that it will need."""

from __future__ import annotations

import math
from typing import Final

from mypy_extensions import i64

from guildhall.core import bits
from guildhall.games.gamma_guild.bot import features
from guildhall.games.gamma_guild.bot import weights as w
from guildhall.games.gamma_guild.bot.prices import Prices, prices_for
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.rules.position import Position
from guildhall.games.gamma_guild.rules.tables import GuildCard, Traits

# These turn a margin into a chance, as fitted to the strong bot's games.
_EDGE: Final = 2.5
_EDGE_A_DAY: Final = 1.45
_SPREAD: Final = 5.0
_SPREAD_A_DAY: Final = 2.0


def evaluate(position: Position) -> float:
    days = float(position.setup.days - position.day)
    spread = math.sqrt(_SPREAD + _SPREAD_A_DAY * days)
    lead = (margin(position) + _EDGE + _EDGE_A_DAY * days) / spread
    return lead / math.sqrt(1 + lead * lead)


def margin(position: Position) -> float:
    """The members to spare, if the rest of the game goes as usual."""
    prices = prices_for(position.setup)
    return _supply(position, prices) + mission(position, prices, t.NONE) - _demand(position, prices)


def _supply(position: Position, prices: Prices) -> float:
    setup, where, counts = position.setup, position.guild.where, position.guild.counts
    held = 0.0
    deck_levels: i64 = 0
    guild_levels: i64 = 0
    for card in range(i64(len(where))):
        if where[card] == t.HELD_AS_PERK:
            held += perk_worth(setup.cards[card], prices)
            continue
        guild_levels += setup.levels[card]
        if where[card] == t.HAND:
            held += prices.member(position.guild.levels[card])
        elif where[card] == t.DECK:
            deck_levels += setup.levels[card]
    draws = (setup.days - position.day) * t.DAILY_DRAW + position.to_draw
    sure = min(draws, counts[t.DECK])  # These come before the next shuffle.
    members = max(len(where) - counts[t.HELD_AS_PERK], i64(1))
    levels = float(sure * deck_levels) / float(max(counts[t.DECK], i64(1)))
    levels += float((draws - sure) * guild_levels) / float(members)
    return held + (levels + float(draws) * w.BODY) * prices.per_level


def _demand(position: Position, prices: Prices) -> float:
    columns = open_columns(position)
    demand = layout_cost(columns, face_down_quests(position))
    for place in range(i64(t.COLUMNS)):
        if position.columns[place].is_open():
            demand += _face_up_cost(position, prices, place, columns)
    unseen = 0.0
    count: i64 = 0
    for card in range(i64(len(position.unseen))):
        if position.unseen[card]:
            unseen += prices.face_down[card]
            count += 1
    return demand + float(face_down_quests(position)) * unseen / float(max(count, i64(1)))


def _face_up_cost(position: Position, prices: Prices, place: i64, columns: i64) -> float:
    """A perk that lasts a day counts for as much as the hand can make of it."""
    cost = quest_cost(position, prices, place, features.face_up(position, place, False), columns)
    if position.lowered_today == 0 and not position.columns[place].silenced:
        return cost
    today = quest_cost(position, prices, place, features.face_up(position, place, True), columns)
    hand = min(position.guild.counts[t.HAND], i64(t.DAILY_DRAW))
    return cost + (today - cost) * w.TODAY * float(hand)


def open_columns(position: Position) -> i64:
    columns: i64 = 0
    for column in position.columns:
        if column.row < t.ROWS:
            columns += 1
    return columns


def face_down_quests(position: Position) -> i64:
    return t.QUESTS - position.completed - open_columns(position)


def layout_cost(columns: i64, face_down: i64) -> float:
    """With few columns open, more members have nowhere good to go."""
    each = w.FACE_DOWN + w.NARROWING * float(t.COLUMNS - columns)
    return w.COLUMN * float(columns) + each * float(face_down)


def quest_cost(
    position: Position, prices: Prices, place: i64, wanted: features.Wants, columns: i64
) -> float:
    cost = prices.cost(wanted, columns)
    own = position.columns[place].quest.traits
    if own.exact_total or own.caps_members:
        again = prices.cost(features.emptied(position, place, False), columns)
        again = min(again, prices.face_down[wanted.card] + w.WAIT)
        cost = min(cost, again + w.JAM * (1 if wanted.is_jammed() else 2))
    return cost * _urgency(own)


def _urgency(own: Traits) -> float:
    """Above 1 for a quest whose traits do harm while it stays face up."""
    urgency = max(0.5, 1 - w.URGENT_DRAW * float(own.daily_members))
    urgency *= 1 + w.URGENT_GROWTH * float(own.grows_daily)
    harm = own.other_levels + own.adjacent_level + i64(own.weakens_everywhere)
    if harm != 0:
        urgency *= 1 + w.URGENT_OTHERS * (1 if harm > 0 else -1)
    return urgency


def mission(position: Position, prices: Prices, joining: i64) -> float:
    """The share of a perk that the mission's members have earned, with one card more or NONE."""
    members = position.guild.counts[t.MISSION]
    best = 0.0
    sent = position.guild.piles[t.MISSION]
    while sent:
        best = max(best, perk_worth(position.setup.cards[bits.lowest(sent)], prices))
        sent = bits.rest(sent)
    if joining != t.NONE:
        best = max(best, perk_worth(position.setup.cards[joining], prices))
        members += 1
    if members >= position.setup.mission_size:
        return best
    share = float(members) / float(position.setup.mission_size)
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
