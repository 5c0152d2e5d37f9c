"""For bots: a quick score for every move. The best is the policy; the best few are searched."""

from typing import Final

from mypy_extensions import i64

from guildhall.core.bits import has
from guildhall.core.rng import Rng
from guildhall.games.hexcrawl.bot import routes as errands
from guildhall.games.hexcrawl.bot import values as worth
from guildhall.games.hexcrawl.rules import actions as a
from guildhall.games.hexcrawl.rules import encounters, flow, steps
from guildhall.games.hexcrawl.rules import tables as t
from guildhall.games.hexcrawl.rules.limits import FOUNDERS, HIRE_PP, MOST_MEMBERS, MOST_SKILLS
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.provisioning import market_here
from guildhall.games.hexcrawl.rules.world import HOME, beside, distance

_POINTLESS: Final = -1e6
_DOUBT: Final = 70.0  # A move that scores this much below the best is not worth a search.
# In camp, trades come before lessons, and those before abilities, which end the trading.
_TRADING: Final = 3e4
_LEARNING: Final = 2e4
_SPREADING: Final = 1e4


def policy(s: Position, rng: Rng) -> i64:
    if s.step == steps.PLAY_OR_PASS:
        return a.PLAY
    moves = flow.moves(s)
    scores = _scores(s, moves)
    best: i64 = 0
    for index in range(len(moves)):
        if scores[index] > scores[best]:
            best = index
    return moves[best]


def sensible_moves(s: Position) -> list[int]:
    moves = flow.moves(s)
    scores = _scores(s, moves)
    ranked = sorted([(-scores[index], moves[index]) for index in range(len(moves))])
    best = -ranked[0][0]
    # What PP buy pays off over weeks, which a short playout cannot see, and trades just add up.
    if s.step == steps.BUILDING_PARTY or s.step == steps.SHARING or best >= _SPREADING:
        return [ranked[0][1]]
    in_camp = s.step == steps.ABILITIES or s.step == steps.PROVISIONING
    doubt = _DOUBT / 5 if in_camp else _DOUBT
    return [move for score, move in ranked[:3] if -score > best - doubt]


def _scores(s: Position, moves: list[int]) -> list[float]:
    if s.interrupt == steps.LUCK:
        return [_rerolling(s), 0.0]
    if s.step == steps.PLANNING:
        return _ways(s, moves)
    looping: i64 = -1
    if s.step == steps.PROVISIONING and market_here(s).loop:
        looping = errands.loop_trade(s, market_here(s))
    return [
        2 * _TRADING if looping >= 0 and move == a.TRADE + looping else _score(s, move)
        for move in moves
    ]


def _ways(s: Position, moves: list[int]) -> list[float]:
    party = s.party
    trading = not s.market_left
    aim, known = errands.target(s, party, trading), errands.known_sites(s, s.seat)
    days = [_POINTLESS] * len(s.tables.terrains)
    nearest = distance(party.where, aim) if aim else 0
    scores: list[float] = []
    for move in moves:
        where = beside(party.where, move - a.GO)
        terrain = s.world.terrain(where)
        if aim and 0 < nearest < distance(where, aim) and len(moves) > 3:
            scores.append(_POINTLESS)
            continue
        if days[terrain] == _POINTLESS:
            days[terrain] = worth.of_terrain(s, party, s.tables.terrains[terrain])
        scores.append(days[terrain] + errands.appeal(s, party, where, aim, known))
    return scores


def _score(s: Position, move: i64) -> float:
    party = s.party
    if move < a.PARTY:
        return _plain(s, move)
    if move < a.RECRUIT:
        return float(len(s.own_parties()[move - a.PARTY].members))
    if move < a.WORK:
        return _POINTLESS
    if move < a.ENTRY:
        return 1.0 if _should_build(s, move - a.WORK) else _POINTLESS
    if move < a.GROUP:
        entry = s.terrain(party.where).encounters[move - a.ENTRY]
        return worth.of_encounter(s, party, entry, 3)
    if move < a.CHOOSE:
        return _looting(s, move - a.GROUP + 1)
    if move < a.DISMISS:
        return -worth.of_character(s, party.members[move - a.CHOOSE])
    if move < a.SHARE:
        return _POINTLESS
    if move < a.HIRE:
        return _sharing(s, move - a.SHARE)
    if move < a.READY_MADE:
        return _hiring(s, move - a.HIRE)
    if move < a.LEARN:
        return 0.0
    if move < a.FORGET:
        return _learning(s, move - a.LEARN)
    if move < a.USE:
        return _POINTLESS
    if move < a.TRADE:
        member = party.members[(move - a.USE) // MOST_SKILLS]
        skill = member.calling.skills[(move - a.USE) % MOST_SKILLS]
        spare = party.pools[t.WITS] == party.most[t.WITS]  # The night would bring none back.
        price = worth.adjusting(party, t.WITS, -skill.wits) * (0.6 if spare else 1.3)
        return _using(s, skill.uses) + price
    if move < a.CONSUME:
        trade = market_here(s).trades[move - a.TRADE]
        paid = -worth.gaining(s, party, trade.given, -trade.cost)
        got = worth.gaining(s, party, trade.got, trade.amount)
        return _TRADING + 10 * got / paid if got > 1.1 * paid > 0 else _POINTLESS
    if move < a.SPREAD:
        good = move - a.CONSUME
        return _using(s, s.tables.uses[good]) + worth.gaining(s, party, good, -1)
    return _SPREADING if s.tables.players > 1 else _POINTLESS


def _plain(s: Position, move: i64) -> float:
    party = s.party
    if move == a.PASS or move == a.SEVERAL:
        return _POINTLESS
    if move == a.RATION or move == a.HUNGER:
        return 0.0 if s.step == steps.PAYING and move == a.RATION else _POINTLESS
    if move == a.AVOID:
        return worth.adjusting(party, t.WITS, -encounters.current(s).avoid)
    if move == a.FACE:
        return worth.of_facing(s, party, encounters.current(s), s.combat_dice())
    if move == a.FIGHT:
        foe = encounters.foe(s)
        prize = worth.of_effects(s, party, encounters.current(s).effects)
        prize += 5 * worth.DAY if s.at_site and _is_dark(s, party.where) else 0.0
        mean = worth.edge(party, foe, s.combat_dice()) + float(s.boost[t.COMBAT])
        price = 0.7 * worth.adjusting(party, t.STAMINA, -1)
        return worth.of_fight(party, foe, s.foe_health, mean, prize) + price
    return 0.0


def _is_dark(s: Position, where: i64) -> bool:
    """Whether the player knows of an old fire site there that is not yet lit."""
    dark = errands.known_sites(s, s.seat) & s.tables.beacon_sites & ~s.lit
    return any(has(dark, site) and s.site_at[site] == where for site in range(len(s.site_at)))


def _should_build(s: Position, kind: i64) -> bool:
    if kind == t.BEACON:
        return _is_dark(s, s.party.where)
    return kind == t.GUILDHALL and worth.wants_hall(s)


def _rerolling(s: Position) -> float:
    party, total = s.party, s.dice_total()
    price = 12.0 + 40.0 / float(party.pools[t.LUCK_POOL])
    if s.step == steps.WOUNDS_ROLL or s.step == steps.EXHAUSTION_ROLL:
        return 100.0
    if s.step == steps.COMBAT_ROLL:
        foe = encounters.foe(s)
        if total + s.bonus(t.COMBAT) - foe.impact >= s.foe_health:
            return _POINTLESS
        return (45.0 if s.at_site else 15.0) - price
    if s.step == steps.SCOUTING_ROLL and -4 < total + s.scouting_modifier(s.destination) < 0:
        return (90.0 if _is_dark(s, s.destination) else 20.0) - price
    if s.step == steps.ENCOUNTER_ROLL and s.margin < 3:
        table = s.terrain(party.where).encounters
        return -worth.of_encounter(s, party, table[0], s.combat_dice()) - price
    return (50.0 if s.step == steps.SPOILS_ROLL else 12.0) - price


def _using(s: Position, uses: list[t.Effect]) -> float:
    party = s.party
    gain = worth.of_effects(s, party, uses)
    for use in uses:
        if use.kind == t.SHAKE_OFF and s.wandering:
            aim = errands.target(s, party, False)
            astray = distance(s.destination, aim) - distance(party.where, aim) + 1 if aim else 0
            gain += worth.DAY * float(astray)
        elif use.kind == t.BOOST:
            stakes = 0.5 if _is_dark(s, s.destination) else 0.0 if use.what == t.COMBAT else 0.1
            gain += stakes * worth.of_bonus(use.what, use.amount)
    return gain


def _looting(s: Position, dice: i64) -> float:
    """Groups of this size, each judged by the sums around its mean."""
    worth_each = 0.0
    for total in range(3 * dice - 1, 4 * dice + 2):
        worth_each += worth.of_effects(s, s.party, s.tables.loot[total].effects) / float(dice + 3)
    return worth_each * (float(s.loot_dice // dice) + 0.6 * float(s.loot_dice % dice) / float(dice))


def _learning(s: Position, which: i64) -> float:
    skill = s.party.members[which // MOST_SKILLS].calling.skills[which % MOST_SKILLS]
    rate = worth.of_skill(s, s.party, skill) / float(skill.pp)
    if s.step == steps.BUILDING_PARTY:
        return rate * _taste(s, which) if len(s.party.members) >= FOUNDERS else _POINTLESS
    return _LEARNING + rate if rate > 8 else _POINTLESS


def _taste(s: Position, which: i64) -> float:
    """From 0.75 to 1.25, by the seat and the lie of the land, so that parties differ."""
    mixed = which * 37 + s.seat * 101 + s.day
    for way in range(6):
        mixed = (mixed * mixed * 31 + mixed * 7 + s.world.cell(beside(HOME, way))) % 10007
    return 0.75 + float(mixed % 51) / 100


def _hiring(s: Position, row: i64) -> float:
    """One of each class first. After that, whoever brings most Stamina, Wits and Health."""
    members, calling = s.party.members, s.tables.callings[row]
    pools = calling.pools
    rate = float(4 * pools[t.HEALTH] + 28 * pools[t.STAMINA] + 12 * pools[t.WITS]) / HIRE_PP
    if s.step != steps.BUILDING_PARTY:
        return _LEARNING + rate * (2.0 if len(members) < FOUNDERS else 1.0)
    if len(members) >= FOUNDERS:
        return rate
    return 100.0 if row == len(members) % len(s.tables.callings) else _POINTLESS


def _sharing(s: Position, taker: i64) -> float:
    """PP go to whoever has the best lesson left to pay for."""
    party = s.own_parties()[taker // MOST_MEMBERS]
    member = party.members[taker % MOST_MEMBERS]
    best, saved = 0.0, member.pp + party.pp
    lessons = [
        (worth.of_skill(s, party, skill) / float(skill.pp), int(skill.pp))
        for index, skill in enumerate(member.calling.skills)
        if not has(member.skills, index)
    ]
    for rate, price in sorted(lessons, reverse=True):
        saved -= price
        if saved < 0 and -saved <= s.pp_to_share:
            best = rate
            break
    return best
