"""Scores for what passes between parties: rumours, gifts, asks and the stall."""

from typing import Final

from mypy_extensions import i64

from guildhall.core.bits import has, size
from guildhall.core.packed.axial import beside, distance
from guildhall.games.hexcrawl.bot import aims, battle, errands, routes, values
from guildhall.games.hexcrawl.bot.errands import Errand
from guildhall.games.hexcrawl.bot.values import POINTLESS, SPREADING, TRADING
from guildhall.games.hexcrawl.rules import actions as a
from guildhall.games.hexcrawl.rules import barter, information, rolls, stall, support, things
from guildhall.games.hexcrawl.rules import tables as t
from guildhall.games.hexcrawl.rules.limits import LARGEST_LOT, MOST_PLAYERS
from guildhall.games.hexcrawl.rules.party import Party
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.world import HOME

_LEAD: Final = 2  # Hexes. Another party must be nearer by more, to be told a rumour.
_DETOUR: Final = 2  # No party so far off is told of a site that the goal does not need.
_WORTH_LISTING: Final = 3  # Gold.
_PURSE: Final = 12  # Gold that any party can use.


# Rumours.


def _best_placed(s: Position, errand: Errand, site: i64) -> i64:
    """The other seat that could use a rumour soonest, or -1 if the party had best keep it."""
    where = s.sites.at[site]
    if errand.site == site:
        return -1
    least = errands.reach(s, s.party, errand.site, where) - _LEAD
    for party in s.own_parties():
        least = least if party is s.party else min(least, distance(party.where, where))
    if not has(s.tables.quest_sites, site):
        least = min(least, _DETOUR)
    seat: i64 = -1
    for other in s.parties:
        if other.owner != s.seat and not has(s.guild.away, other.owner):
            busy = s.waking_site(other.where)
            busy = busy if busy >= 0 and has(s.tables.keepers, busy) else i64(-1)
            far = errands.reach(s, other, busy, where)
            if far < least:
                seat, least = other.owner, far
    return seat


def telling(s: Position, errand: Errand, which: i64) -> float:
    best = _best_placed(s, errand, which // MOST_PLAYERS) == which % MOST_PLAYERS
    return SPREADING + 1 if best else POINTLESS


def spreading(s: Position, errand: Errand, site: i64) -> float:
    """For Reputation where disputes need it, or when the one who should know cannot be told."""
    party = s.party
    if not has(s.tables.quest_sites, site):
        return POINTLESS
    keeper = s.tables.sites[site].encounter.foe is not None
    renown = party.reputation + s.tables.house.spread_reputation * _own_spread(s)
    if s.left_to_do(t.ACCORDS) and not keeper and renown < s.tables.house.common_fame:
        return SPREADING + 2
    where = s.sites.at[site]
    if keeper and where in (s.turn.destination, party.where):
        return _spreading_at_the_door(s, site)
    if keeper and s.calendar.goal.wariness:
        return POINTLESS  # Its back way is worth more than its place.
    return SPREADING if _best_placed(s, errand, site) >= 0 else POINTLESS


def _spreading_at_the_door(s: Position, site: i64) -> float:
    """A party that will scout well, or has support, gives up only the cache for +1 in combat."""
    house, where, stamina = s.tables.house, s.sites.at[site], s.party.pools[t.STAMINA]
    margin = rolls.scouting_margin(s, where, 0) if where != s.party.where else i64(0)  # It studies.
    held = battle.against_keeper(s, s.party, site, values.chance_2d6(-margin), stamina)
    lift = 3.5 * values.chance_2d6(-margin - house.spread_scouting)
    lift += 0.85 * float(house.spread_combat)
    lift += float(support.at(s, where) - rolls.wariness_at(s, site))
    work = s.left_to_do(t.LIT) + s.left_to_do(t.SLAIN) + s.left_to_do(t.ACCORDS)
    later = min(1.0, float(work + errands.cargo_to_find(s) - 1) / float(3 * len(s.parties)))
    cache = values.of_effects(s, s.party, s.tables.sites[site].cache) * held
    gain = 6 * values.DAY * (battle.lifted(s, s.party, site, lift, stamina) - held)
    return gain - 0.5 * cache * (1.0 if s.tables.endless else later)


def _own_spread(s: Position) -> i64:
    count: i64 = 0
    for site in range(len(s.sites.at)):
        count += i64(has(s.sites.spread, site) and s.sites.spreaders[site] == s.party.number)
    return count


# Gifts and asks.


def _lack(s: Position, party: Party, good: i64) -> i64:
    """How much of a good the party lacks for its next piece of work. Below 0, it can spare some."""
    tables, need = s.tables, i64(0)
    if values.beacons_each(s):
        need = values.needed(tables.buildings[t.BEACON], good)
    elif s.left_to_do(t.HALLS):
        need = values.needed(tables.buildings[t.GUILDHALL], good)
    if good == tables.oil and tables.coal >= 0:
        need += party.goods[tables.coal]
    return need + i64(good == tables.ration) - party.goods[good]


def _kit_gap(s: Position, party: Party) -> i64:
    gap: i64 = 0
    for cost in s.tables.buildings[t.BEACON if values.beacons_each(s) else t.GUILDHALL].costs:
        gap += max(i64(0), cost.amount - party.goods[cost.what]) * s.tables.worth[cost.what]
    return gap


def _of_passing(s: Position, giver: Party, taker: Party, thing: i64, count: i64) -> float:
    """Above 0 if the goal is nearer for it. Two half kits make a whole one."""
    if thing >= a.AN_INFORMATION:
        return _of_informing(s, giver, taker, thing)
    if thing >= a.AN_ITEM:
        return -1.0
    if thing == s.tables.gold:
        return _of_lending(s, giver, taker, count)
    lack, spare = _lack(s, taker, thing), -_lack(s, giver, thing)
    if lack <= 0:
        return -1.0
    if _is_building(s) and thing != s.tables.ration and _kit_gap(s, taker) < _kit_gap(s, giver):
        spare = giver.goods[thing]
    fits = count <= spare and count <= lack + 2
    return float(min(count, lack) * s.tables.worth[thing] - count + 1) if fits else -1.0


def _is_building(s: Position) -> bool:
    return values.beacons_each(s) > 0 or s.left_to_do(t.HALLS) > 0


def _of_lending(s: Position, giver: Party, taker: Party, count: i64) -> float:
    """Gold is asked for only at a market, to finish a kit, of a party that needs it less."""
    shopping = taker is s.party and s.turn.destination != taker.where and not s.visit.over
    if not (shopping and _is_building(s)) or s.world.market(taker.where) is None:
        return -1.0
    if not values.beacons_each(s) and errands.of(s, taker).kind != aims.RAISE_HALL:
        return -1.0
    own, theirs = _kit_gap(s, taker), _kit_gap(s, giver)
    lack = own // 10 - taker.goods[s.tables.gold]
    spare = giver.goods[s.tables.gold] - (i64(0) if own < theirs else theirs // 10)
    fits = 0 < lack <= spare and min(lack, i64(LARGEST_LOT)) <= count <= min(spare, lack + 4)
    return float(10 * count) if fits else -1.0


def _of_informing(s: Position, giver: Party, taker: Party, thing: i64) -> float:
    """A dispute's pieces go to whoever would plead best, and the beast's to its next attacker."""
    errand = errands.of(s, s.party)
    if errand.kind == aims.HUNT:
        attacks = taker is s.party and distance(taker.where, errand.where) == 1
        return 50.0 if attacks and errands.is_fit(taker) else -1.0
    if errand.site < 0 or errand.kind == aims.INQUIRE:
        return -1.0
    pieces = errands.pieces_for(s, errand.site)
    held = size(information.held_by(s, s.party) & pieces)
    other = giver if taker is s.party else taker
    lead = 2 * (errands.eloquence(other) - errands.eloquence(s.party))
    lead += 1 if other.number < s.party.number else -1
    # Only standing leave says that another player will use a piece, or let it be taken back.
    yields = lead > 0 and not barter.needs_answer(s, other)
    if held != 1:
        return -1.0
    if taker is s.party:
        return -1.0 if yields else 100.0
    return 100.0 if yields and has(pieces, thing - a.AN_INFORMATION) else -1.0


def _of_offer(s: Position, giver: Party, taker: Party, move: i64) -> float:
    thing, amount = (move - a.THING) // a.AMOUNTS, (move - a.THING) % a.AMOUNTS
    return _of_passing(s, giver, taker, thing, amount or things.held(s, giver, thing))


def offering(s: Position, move: i64) -> float:
    if barter.in_hand(s).verb == a.SELL:
        return _of_listing(s, (move - a.THING) // a.AMOUNTS, (move - a.THING) % a.AMOUNTS)
    giver, taker = barter.sides(s)
    return _of_offer(s, giver, taker, move)


def opening_offer(s: Position, other: Party, giving: bool) -> float:
    giver, taker = (s.party, other) if giving else (other, s.party)
    if not giving and any(ask.asker == taker.number for ask in s.commons.asks):
        return POINTLESS
    if any(_of_offer(s, giver, taker, move) > 0 for move in barter.passable(s, giver, taker)):
        return TRADING + 1
    return POINTLESS


# The stall, and items.


def _wanted(s: Position, party: Party, good: i64) -> i64:
    """Like `_lack`, and with Gold for the shops."""
    return _PURSE - party.goods[good] if good == s.tables.gold else _lack(s, party, good)


def _to_leave(s: Position, good: i64) -> i64:
    """How much of a good the party can spare for another player's, which lacks it."""
    party, count = s.party, i64(0)
    short = _wanted(s, party, good)
    spare = -short - (short + party.goods[good]) // 2  # It keeps some for later work too.
    if spare <= 0 or good == s.tables.coal or any(lot.thing == good for lot in s.commons.lots):
        return 0
    for other in s.parties:
        if other.owner != s.seat and other.where != party.where and s.is_about(other):
            count = max(count, min(spare, _wanted(s, other, good)))
    return min(count, i64(LARGEST_LOT))


def _of_listing(s: Position, thing: i64, count: i64) -> float:
    """What another party lacks, or spare goods that the market here did not want."""
    if thing >= a.AN_ITEM:
        return -1.0
    if count == _to_leave(s, thing):
        return 1000.0
    if thing == s.tables.gold or s.tables.uses[thing] or errands.days_left(s) <= 8:
        return -1.0
    price = stall.price(s, thing, count, 1)
    gain = 9.0 * float(price) + values.gaining(s, s.party, thing, -count)
    keeps = s.tables.starting_goods[thing] > 0 or thing == s.tables.coal or _is_currency(s, thing)
    keeps = keeps or _lack(s, s.party, thing) + s.party.goods[thing] > 0
    return gain if price >= _WORTH_LISTING and not keeps else -1.0


def pricing(s: Position) -> list[float]:
    """What is left for another party is free."""
    offer = barter.in_hand(s)
    free = offer.thing < a.AN_ITEM and offer.count == _to_leave(s, offer.thing)
    return [1.0 if free else POINTLESS, 0.0, POINTLESS]


def _is_currency(s: Position, good: i64) -> bool:
    for activity in s.tables.activities:
        for part in activity.price:
            if part.kind == t.CHANGE_GOOD and part.what == good:
                return True
    return False


def selling(s: Position) -> float:
    if errands.days_left(s) > 2:
        for good in range(len(s.party.goods)):
            count = min(s.party.goods[good], i64(LARGEST_LOT))
            if count and (_to_leave(s, good) > 0 or _of_listing(s, good, count) > 0):
                return TRADING
    return POINTLESS


def gold_rate(s: Position) -> float:
    """What 1 Gold is worth. More, while the goal has buildings to pay for."""
    building = values.beacons_each(s) > 0 or s.left_to_do(t.HALLS) > 0
    return 18.0 if building and s.party.goods[s.tables.gold] < 30 else 10.0


def _of_item(s: Position, errand: Errand, item: t.Item) -> float:
    days, fights = float(min(errands.days_left(s), i64(50))), s.left_to_do(t.DELIVERED) > 0
    fights = fights or (s.left_to_do(t.SLAIN) > 0 and s.crisis.where != 0)
    if item.kind == t.STRIKE:
        worth = float(item.wounds) * (26.0 if fights else 15.0)
    elif item.kind == t.SHIELD:
        worth = 80.0 if fights else 55.0
    elif item.kind == t.RECALL:
        returns = s.left_to_do(t.DELIVERED) > 0 or values.beacons_each(s) > 1
        far = returns and errand.where != 0 and distance(errand.where, HOME) > 2
        worth = values.DAY * (2.0 if far and not s.party.carries(item.row) else 0.6)
    else:
        worth = days * (28 * _share_of_land(s, item.swift) + 15 * _share_of_land(s, item.crosses))
        for kind in range(t.BONUSES):
            now = s.party.bonus[kind]
            gain = values.of_bonus(kind, now + item.bonus[kind]) - values.of_bonus(kind, now)
            worth += gain * days / 8
        worth *= 0.7 if values.beacons_each(s) else 1.0  # Beacons will want all the Gold.
    return worth * (0.6 if s.party.carries(item.row) else 1.0)


def _share_of_land(s: Position, terrains: i64) -> float:
    """A guess from the pack's weights and the hexes round home, since like lies by like."""
    weight, whole, near = i64(0), i64(0), i64(0)
    for row in range(len(s.tables.terrains)):
        whole += s.tables.terrains[row].weight
        weight += s.tables.terrains[row].weight * i64(has(terrains, row))
    for way in range(6):
        terrain = s.world.terrain(beside(HOME, way))
        near += i64(terrain >= 0 and has(terrains, terrain))
    return 0.6 * float(weight) / float(whole) + 0.4 * float(near) / 6


def _buying(s: Position, worth: float, price: i64) -> float:
    paid = gold_rate(s) * float(price)
    return TRADING + 10 * worth / (paid + 1) if worth > paid else POINTLESS


def buying_item(s: Position, errand: Errand, row: i64) -> float:
    return _buying(s, _of_item(s, errand, s.tables.items[row]), s.tables.items[row].price)


def buying_lot(s: Position, errand: Errand, place: i64) -> float:
    lot = s.commons.lots[place]
    if lot.seller == s.seat:
        return POINTLESS
    if lot.thing >= a.AN_INFORMATION:
        return _buying(s, 6 * values.DAY, lot.price)
    if lot.thing >= a.AN_ITEM:
        return _buying(s, _of_item(s, errand, s.tables.items[lot.thing - a.AN_ITEM]), lot.price)
    if lot.price == 0 and _wanted(s, s.party, lot.thing) <= 0:
        return POINTLESS  # It was left for someone else.
    return _buying(s, values.gaining(s, s.party, lot.thing, lot.count), lot.price)


def storing(s: Position, errand: Errand, kind: i64) -> float:
    """Part of a hall's goods, left for the next party through home."""
    stranded = kind == t.GUILDHALL and s.left_to_do(t.HALLS) > 0 and errand.kind != aims.RAISE_HALL
    begun = kind == t.BEACON and errand.kind == aims.SUPPLY and not routes.has_kit(s, s.party)
    return TRADING - 1 if stranded and s.party.where == HOME else -5.0 if begun else POINTLESS
