"""The flea market: one stall, at home and in every Guildhall, and the items that home sells."""

from mypy_extensions import i64

from guildhall.core.bits import bit
from guildhall.games.hexcrawl.rules import barter, facts, information, things
from guildhall.games.hexcrawl.rules.actions import (
    AN_INFORMATION,
    AN_ITEM,
    ANY_INFORMATION,
    BUY_ITEM,
    BUY_LOT,
    SELL,
)
from guildhall.games.hexcrawl.rules.campaign import Lot
from guildhall.games.hexcrawl.rules.limits import LARGEST_LOT, MOST_USES
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.steps import PRICING
from guildhall.games.hexcrawl.rules.tables import changed
from guildhall.games.hexcrawl.rules.turn import Offer
from guildhall.games.hexcrawl.rules.world import HOME


def is_at(s: Position, where: i64) -> bool:
    return where == HOME or (len(s.commons.halls) > 0 and where in s.commons.halls)


def add_moves(s: Position, moves: list[int]) -> None:
    if not is_at(s, s.party.where) or s.turn.uses >= MOST_USES:
        return
    party, lots, gold = s.party, s.commons.lots, s.party.goods[s.tables.gold]
    if lots_of(s, s.seat) < s.tables.house.lots and _has_wares(s):
        moves.append(SELL)
    if party.where == HOME and s.world.market(HOME) is not None:
        for item in s.tables.items:
            if item.price <= gold and party.has_room_for(item):
                moves.append(BUY_ITEM + item.row)
    for place in range(len(lots)):
        lot = lots[place]
        if price_to(s, lot) <= gold and things.has_room(s, party, lot.thing, lot.count):
            moves.append(BUY_LOT + place)


def lots_of(s: Position, seat: i64) -> i64:
    count: i64 = 0
    for lot in s.commons.lots:
        count += i64(lot.seller == seat)
    return count


def price_to(s: Position, lot: Lot) -> i64:
    """A player takes their own lot back for nothing."""
    return i64(0) if lot.seller == s.seat else lot.price


def _has_wares(s: Position) -> bool:
    return s.party.goods[s.tables.gold] > 0 or len(listing_moves(s)) > 0


def listing_moves(s: Position) -> list[int]:
    """A live coal cannot be left on a stall."""
    moves: list[int] = []
    for thing in things.belongings(s, s.party, True):
        if thing != s.tables.coal:
            for count in range(1, min(things.held(s, s.party, thing), i64(LARGEST_LOT)) + 1):
                moves.append(things.action_for(thing, count))
    return moves


def choose(s: Position, thing: i64, count: i64) -> None:
    s.offer, s.step = Offer(SELL, -1, False, thing, count), PRICING


def price(s: Position, thing: i64, count: i64, times: i64) -> i64:
    """So many times its worth, rounded down to Gold."""
    if thing < AN_ITEM:
        return s.tables.worth[thing] * count * times // 10
    if thing < AN_INFORMATION:
        return s.tables.items[thing - AN_ITEM].price * times
    return s.tables.house.information_worth * times


def put_up(s: Position, times: i64) -> None:
    offer, commons = barter.in_hand(s), s.share()
    commons.lots_made += 1
    thing, asked = min(offer.thing, i64(AN_INFORMATION)), price(s, offer.thing, offer.count, times)
    sealed = thing == AN_INFORMATION
    lot = Lot(commons.lots_made, s.seat, ANY_INFORMATION if sealed else thing, offer.count, asked)
    lot.fair = times == 1 and not sealed
    commons.lots = [*commons.lots, lot]
    if sealed:
        information.put(s, bit(offer.thing - AN_INFORMATION), -lot.number)
    elif thing < AN_ITEM:
        s.party.stock(thing, -offer.count)
    else:
        s.party.unpack(thing - AN_ITEM)
    s.turn.uses += 1
    if s.heard():
        s.report(facts.Listed(lot))
    barter.close(s)


def buy(s: Position, place: i64) -> None:
    lot = s.commons.lots[place]
    paid = price_to(s, lot)
    s.party.stock(s.tables.gold, -paid)
    _sell(s, lot, paid)
    s.turn.uses += 1
    if s.heard():
        s.report(facts.BoughtLot(lot))
    if lot.thing < AN_ITEM:
        s.party.stock(lot.thing, lot.count)
    elif lot.thing < AN_INFORMATION:
        s.party.pack(s.tables.items[lot.thing - AN_ITEM])
    else:
        information.hand_to(s, information.held_at(s, -lot.number), s.party)


def _sell(s: Position, lot: Lot, paid: i64) -> None:
    commons = s.share()
    commons.lots = [other for other in commons.lots if other is not lot]
    commons.takings = changed(commons.takings, lot.seller, commons.takings[lot.seller] + paid)


def collect(s: Position) -> None:
    gold = s.commons.takings[s.seat]
    if gold and is_at(s, s.party.where):
        s.party.stock(s.tables.gold, gold)
        s.share().takings = changed(s.commons.takings, s.seat, 0)
        if s.heard():
            s.report(facts.Collected(gold))


def oldest_fair_lot(s: Position) -> Lot | None:
    for lot in s.commons.lots:
        if lot.fair:
            return lot
    return None


def read_stranger(s: Position) -> None:
    lot = oldest_fair_lot(s)
    if lot is not None and s.dice.total() >= s.tables.house.stranger_roll:
        _sell(s, lot, lot.price)
        if s.heard():
            s.report(facts.SoldToStranger(lot))


def buy_item(s: Position, row: i64) -> None:
    s.party.stock(s.tables.gold, -s.tables.items[row].price)
    s.party.pack(s.tables.items[row])
    s.turn.uses += 1
    if s.heard():
        s.report(facts.BoughtItem(row))
