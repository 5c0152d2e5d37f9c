"""What can change hands: goods, items and Information. `actions` says how they are numbered."""

from mypy_extensions import i64

from guildhall.core.bits import bit, has, lowest, members, size
from guildhall.games.hexcrawl.rules import coals, information
from guildhall.games.hexcrawl.rules.actions import (
    AMOUNTS,
    AN_INFORMATION,
    AN_ITEM,
    ANY_INFORMATION,
    THING,
)
from guildhall.games.hexcrawl.rules.limits import MOST_STOCK
from guildhall.games.hexcrawl.rules.party import Party
from guildhall.games.hexcrawl.rules.position import Position


def action_for(thing: i64, amount: i64) -> i64:
    return THING + thing * AMOUNTS + amount


def held(s: Position, party: Party, thing: i64) -> i64:
    if thing < AN_ITEM:
        return party.goods[thing]
    if thing < AN_INFORMATION:
        return i64(party.carries(thing - AN_ITEM))
    pieces = information.held_by(s, party)
    return size(pieces) if thing == ANY_INFORMATION else i64(has(pieces, thing - AN_INFORMATION))


def has_room(s: Position, party: Party, thing: i64, count: i64) -> bool:
    if thing < AN_ITEM:
        return party.goods[thing] + count <= MOST_STOCK
    return thing >= AN_INFORMATION or party.has_room_for(s.tables.items[thing - AN_ITEM])


def can_pass(s: Position, giver: Party, taker: Party, thing: i64, count: i64) -> bool:
    return held(s, giver, thing) >= count and has_room(s, taker, thing, count)


def belongings(s: Position, party: Party, named: bool) -> list[int]:
    """In order. Only its own player can name its Information."""
    things = [good for good in range(len(party.goods)) if party.goods[good] > 0]
    if party.items:
        things += [AN_ITEM + item.row for item in s.tables.items if party.carries(item.row)]
    pieces = information.held_by(s, party)
    if pieces:
        things += [AN_INFORMATION + n for n in members(pieces)] if named else [ANY_INFORMATION]
    return things


def hand_over(s: Position, giver: Party, taker: Party, thing: i64, count: i64) -> None:
    if thing < AN_ITEM:
        giver.stock(thing, -count)
        taker.stock(thing, count)
        if thing == s.tables.coal:
            coals.pass_on(s, giver, taker, count)
    elif thing < AN_INFORMATION:
        giver.unpack(thing - AN_ITEM)
        taker.pack(s.tables.items[thing - AN_ITEM])
    elif thing == ANY_INFORMATION:
        information.hand_to(s, bit(lowest(information.held_by(s, giver))), taker)
    else:
        information.hand_to(s, bit(thing - AN_INFORMATION), taker)
