"""A position judged by hand: the members that it will have, less those that it will need.

A quest or a member that chance has yet to turn up counts as the mean of those that it could be.
A sample of them would mostly miss a rare hard quest, and so reward a move for turning one up.
"""

from __future__ import annotations

from mypy_extensions import i64, mypyc_attr

from guildhall.core import bits
from guildhall.games.gamma_guild.bot import wants
from guildhall.games.gamma_guild.bot.dials import Dials
from guildhall.games.gamma_guild.bot.prices import BODY, Need, Prices, prices_for
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.rules.position import Position
from guildhall.games.gamma_guild.rules.tables import GuildCard, Traits


@mypyc_attr(acyclic=True)
class Opening:
    """A face-up quest, and what it costs from any point on the way."""

    def __init__(
        self, position: Position, dials: Dials, prices: Prices, place: i64, today: bool
    ) -> None:
        self.place = place
        self.beneath = t.ROWS - 1 - position.columns[place].row  # Quests.
        self.takes: i64 = 0  # The set of the hand's members that it takes, once the policy asks.
        self.need = prices.need(wants.face_up(position, place, today))
        own = position.columns[place].quest.traits
        self._others = open_columns(position) - 1
        self._urgency = _urgency(dials, own)
        self._may_jam = own.exact_total or own.caps_members
        self._jam = dials.jam
        self._afresh = 0.0
        if self._may_jam:
            again = prices.need(wants.emptied(position, place, False)).costs[self._others]
            self._afresh = min(again, prices.face_down[self.need.wants.card] + dials.wait)
        self.cost = self.cost_of(self.need)

    def cost_of(self, need: Need) -> float:
        cost = need.costs[self._others]
        if self._may_jam:
            cost = min(cost, self._afresh + (self._jam if need.jammed else 2.0 * self._jam))
        return cost * self._urgency


@mypyc_attr(acyclic=True)
class Ledger:
    """Both sides of the margin, in average members."""

    def __init__(self, position: Position, dials: Dials) -> None:
        self.prices = prices = prices_for(position.setup)
        self.hand = 0.0
        self.perks = 0.0
        self.draws = draws_to_come(position)
        self.to_come = 0.0
        self._count_members(position, dials)
        self.mission = mission(position, dials, best_on_mission(position, dials, prices), 0)
        self.openings: list[Opening] = []
        self.face_up = 0.0
        for place in range(i64(t.COLUMNS)):
            if position.columns[place].is_open():
                self._count_quest(position, dials, place)
        self.columns = open_columns(position)
        self.hidden = t.QUESTS - position.completed - i64(len(self.openings))
        self.face_down = float(self.hidden) * _usual_price(position, prices)
        self.layout = layout_cost(dials, self.columns, self.hidden)

    def margin(self) -> float:
        """The members to spare, if the rest of the game goes as usual."""
        supply = self.hand + self.perks + self.to_come + self.mission
        return supply - self.face_up - self.face_down - self.layout

    def _count_members(self, position: Position, dials: Dials) -> None:
        setup, where, counts = position.setup, position.guild.where, position.guild.counts
        prices, levels = self.prices, setup.levels
        deck_levels: i64 = 0
        guild_levels: i64 = 0
        for card in range(i64(len(where))):
            place = where[card]
            if place == t.HELD_AS_PERK:
                self.perks += perk_worth(dials, prices, setup.cards[card])
                continue
            guild_levels += levels[card]
            deck_levels += levels[card] * i64(place == t.DECK)
            if place == t.HAND:
                self.hand += prices.member(position.guild.levels[card])
        sure = min(self.draws, counts[t.DECK])  # These come before the next shuffle.
        members = max(i64(len(where)) - counts[t.HELD_AS_PERK], i64(1))
        drawn = float(sure * deck_levels) / float(max(counts[t.DECK], i64(1)))
        drawn += float((self.draws - sure) * guild_levels) / float(members)
        self.to_come = (drawn + float(self.draws) * BODY) * prices.per_level

    def _count_quest(self, position: Position, dials: Dials, place: i64) -> None:
        """A perk that lasts a day counts for as much as the hand can make of it."""
        opening = Opening(position, dials, self.prices, place, False)
        self.openings.append(opening)
        self.face_up += opening.cost
        if position.lowered_today != 0 or position.columns[place].silenced:
            today = Opening(position, dials, self.prices, place, True).cost
            hand = min(position.guild.counts[t.HAND], i64(t.DAILY_DRAW))
            self.face_up += (today - opening.cost) * dials.today * float(hand)


def draws_to_come(position: Position) -> i64:
    dawns = position.setup.days - position.day + i64(position.dawning)
    return dawns * t.DAILY_DRAW + position.to_draw


def _usual_price(position: Position, prices: Prices) -> float:
    unseen, price = position.unseen, prices.face_down
    total = 0.0
    count: i64 = 0
    for card in range(i64(len(unseen))):
        total += price[card] * float(unseen[card])
        count += unseen[card]
    return total / float(max(count, i64(1)))


def open_columns(position: Position) -> i64:
    columns: i64 = 0
    for column in position.columns:
        columns += i64(column.row < t.ROWS)
    return columns


def layout_cost(dials: Dials, columns: i64, face_down: i64) -> float:
    """With few columns open, more members have nowhere good to go."""
    each = dials.face_down + dials.narrowing * float(t.COLUMNS - columns)
    return dials.column * float(columns) + each * float(face_down)


def _urgency(dials: Dials, own: Traits) -> float:
    """Above 1 for a quest whose traits do harm while it stays face up."""
    urgency = max(0.5, 1.0 - dials.urgent_draw * float(own.daily_members))
    urgency *= 1.0 + dials.urgent_growth * float(own.grows_daily)
    harm = own.other_levels + own.adjacent_level + i64(own.weakens_everywhere)
    if harm != 0:
        urgency *= 1.0 + (dials.urgent_others if harm > 0 else -dials.urgent_others)
    return urgency * (1.0 + dials.urgent_ban) if own.ban_perks else urgency


def best_on_mission(position: Position, dials: Dials, prices: Prices) -> float:
    best = 0.0
    sent = position.guild.piles[t.MISSION]
    while sent:
        best = max(best, perk_worth(dials, prices, position.setup.cards[bits.lowest(sent)]))
        sent = bits.rest(sent)
    return best


def mission(position: Position, dials: Dials, best: float, joining: i64) -> float:
    """The share of a perk that the mission has earned, with so many members more."""
    members = position.guild.counts[t.MISSION] + joining
    if members >= position.setup.mission_size:
        return best
    share = float(members) / float(position.setup.mission_size)
    hope = dials.mission_base * (1.0 - share) + best * (dials.mission_best * (1.0 - share) + share)
    return share * hope * (dials.late_mission if position.day == position.setup.days else 1.0)


def perk_worth(dials: Dials, prices: Prices, card: GuildCard) -> float:
    perk = card.perk
    levels = float(card.amount) * prices.per_level
    if perk in (t.LOWER_QUEST, t.BOOST_MEMBER):
        return levels * dials.perk_level
    if perk == t.LOWER_ALL:
        return levels * dials.perk_all_levels
    if perk == t.BOOST_HAND:
        return levels * dials.perk_hand_levels
    if perk == t.DRAW_MEMBERS:
        return float(card.amount) * dials.perk_draw
    if perk == t.WAKE_MEMBER:
        return dials.perk_wake
    if perk in (t.MOVE_MEMBER, t.RECALL_MEMBER):
        return dials.perk_recall
    return dials.perk_bend if perk in (t.WAIVE_LEAD, t.CHANGE_TYPE) else dials.perk_minor


def merit(position: Position) -> float:
    """How well a finished game went: a win and the members to spare, or the quests left."""
    if not position.is_won():
        return -0.6 * float(t.QUESTS - position.completed)
    return 0.5 + 0.12 * float(draws_to_come(position) + position.guild.counts[t.HAND])


def can_end_a_move(position: Position) -> bool:
    """It cannot in setting up, amid a perk's questions or amid a draw."""
    drawing = position.to_draw > 0 and position.guild.counts[t.HAND] > 0
    return not (position.awaits_first_perk or position.mid_perk() or drawing)
