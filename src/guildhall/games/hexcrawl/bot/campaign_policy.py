"""`policy`'s scores for the steps and moves that only a campaign has."""

from mypy_extensions import i64

from guildhall.core.bits import has
from guildhall.core.packed.axial import distance
from guildhall.games.hexcrawl.bot import aims, errands, sharing, tactics, travel, values
from guildhall.games.hexcrawl.bot.errands import Errand
from guildhall.games.hexcrawl.bot.values import POINTLESS, SPREADING, TRADING
from guildhall.games.hexcrawl.rules import actions as a
from guildhall.games.hexcrawl.rules import crisis, steps, towns
from guildhall.games.hexcrawl.rules import tables as t
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.world import HOME


def scores(s: Position, moves: list[int]) -> list[float] | None:
    """None for a step whose moves are scored one by one."""
    step = s.step
    if step == steps.PLANNING or step == steps.HURRYING:
        return travel.ways(s, moves)
    if step == steps.PACING:
        return travel.pace_scores(s, moves)
    if step == steps.FIGHTING:
        return tactics.fight_scores(s, moves)
    if step == steps.STEERING:
        return [tactics.steering(s, move) for move in moves]
    if step == steps.SELECTING:
        return [_selecting(s, move) for move in moves]
    if step == steps.APPROACHING:
        return [tactics.approaching(s), 0.0]
    if step == steps.PARLEYING:
        return [tactics.parleying(s, move) for move in moves]
    if step == steps.DISPUTING or step == steps.PLEADING:
        return [tactics.arguing(s, move) for move in moves]
    if step == steps.OFFERING:
        return [sharing.offering(s, move) for move in moves]
    if step == steps.PRICING:
        return sharing.pricing(s)
    if step == steps.CHOOSING_KNACK:
        return [_of_knack(s, move - a.KNACK) for move in moves]
    return None


def score(s: Position, errand: Errand, move: i64) -> float:
    """In camp, or on arriving."""
    if move < a.FIRST_ACTIONS:
        return sharing.spreading(s, errand, move - a.SPREAD)
    if move >= a.TELL:
        return sharing.telling(s, errand, move - a.TELL)
    if move >= a.REFUSE:
        return POINTLESS
    if move >= a.AGREE:
        return 3 * TRADING
    if move >= a.GIVE:
        giving = move < a.ASK
        return sharing.opening_offer(s, s.parties[move - (a.GIVE if giving else a.ASK)], giving)
    if move >= a.STORE:
        return sharing.storing(s, errand, move - a.STORE)
    if move >= a.ACTIVITY:
        return _of_activity(s, move - a.ACTIVITY)
    if move >= a.BUY_LOT:
        return sharing.buying_lot(s, errand, move - a.BUY_LOT)
    if move >= a.BUY_ITEM:
        return sharing.buying_item(s, errand, move - a.BUY_ITEM)
    if move == a.SELL:
        return sharing.selling(s)
    if move == a.TRUST:
        return POINTLESS if has(s.commons.trusting, s.seat) else 3 * TRADING
    return _luring(s)


def _of_activity(s: Position, row: i64) -> float:
    party, activity = s.party, s.tables.activities[row]
    worth = _of_gains(s, activity.effects)
    for outcome in activity.by_die:
        worth += _of_gains(s, outcome) / 6
    worth += values.of_price(s, party, activity.price, towns.times_price(s, row))
    for part in activity.price:
        if part.kind == t.CHANGE_POOL and part.what == t.LUCK_POOL:
            worth -= _dearness_of_luck(s) * float(part.amount)
    return worth


def _of_gains(s: Position, effects: list[t.Effect]) -> float:
    worth = values.of_effects(s, s.party, effects)
    for effect in effects:
        if effect.kind == t.CHANGE_GOOD and effect.what == s.tables.gold:
            worth += (sharing.gold_rate(s) - 10) * float(effect.amount)
        elif effect.kind == t.CHANGE_POOL and effect.what == t.LUCK_POOL:
            worth += _dearness_of_luck(s) * float(effect.amount)
    return worth


def _dearness_of_luck(s: Position) -> float:
    """Beyond its plain worth, as it never comes back by rest."""
    return (90.0 if s.left_to_do(t.ACCORDS) else 50.0) / float(s.party.pools[t.LUCK_POOL] + 1) + 8


def _luring(s: Position) -> float:
    """Away from what it would reach at tomorrow's dawn."""
    where, party = s.crisis.where, s.party
    if s.calendar.day % 2 == 0 or s.crisis.lured_by >= 0:
        return POINTLESS
    for aim in crisis.quarry(s):
        precious = aim == HOME or (s.left_to_do(t.LIT) > 0 and party.goods[s.tables.oil] > 1)
        away = distance(party.where, aim) > distance(party.where, where)
        if precious and away and distance(where, aim) <= (2 if aim == HOME else 1):
            return SPREADING
    return POINTLESS


def _selecting(s: Position, move: i64) -> float:
    """A recruit is worth its day when many are left. Otherwise, whoever can do most today."""
    if move >= a.RECRUIT:
        return 1000.0 if errands.days_left(s) > 20 else POINTLESS
    party = s.own_parties()[move - a.PARTY]
    errand = errands.of(s, party)
    far = distance(party.where, errand.where) if errand.where else i64(6)
    far += 9 * i64(errand.kind == aims.SUPPORT or errand.kind == aims.MEET)  # It can wait.
    return 20.0 * float(party.bonus[t.COMBAT] + len(party.members) - far)


def _of_knack(s: Position, calling: i64) -> float:
    """What the goal calls for, to a taste that varies from party to party."""
    knack = s.tables.callings[calling].knack
    worth = 30.0 * float(knack[t.SOFTER_BLOWS]) * (1.2 if s.left_to_do(t.SLAIN) else 1.0)
    worth += float(knack[t.HASTE]) * 30.0
    worth += float(knack[t.GATHERING]) * (15.0 if values.beacons_each(s) else 11.0)
    worth += float(knack[t.PERSUADING]) * (18.0 if s.left_to_do(t.ACCORDS) else 11.0)
    return worth * values.taste(s, 7 * calling)
