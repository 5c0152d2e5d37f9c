"""A quick score for every move. The best is the policy; the best few are searched."""

from typing import Final

from mypy_extensions import i64

from guildhall.core.bits import has
from guildhall.core.packed.axial import beside, distance
from guildhall.games.hexcrawl.bot import aims, campaign_policy, errands, routes, travel, values
from guildhall.games.hexcrawl.bot.values import LEARNING, POINTLESS, SPREADING, TRADING
from guildhall.games.hexcrawl.rules import actions as a
from guildhall.games.hexcrawl.rules import flow, rolls, steps
from guildhall.games.hexcrawl.rules import tables as t
from guildhall.games.hexcrawl.rules.limits import FOUNDERS, HIRE_PP, MOST_MEMBERS, MOST_SKILLS
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.provisioning import market_here

_DOUBT: Final = 70.0  # A move that scores this much below the best is not worth a search.


def policy(s: Position) -> i64:
    if s.step == steps.PLAY_OR_PASS:
        return a.PLAY
    return best_of(s, flow.moves(s))


def best_of(s: Position, moves: list[int]) -> i64:
    if len(moves) == 1:
        return moves[0]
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
    settled = s.step in (steps.BUILDING_PARTY, steps.CHOOSING_KNACK, steps.SHARING, steps.OFFERING)
    if settled or best >= SPREADING:
        return [ranked[0][1]]
    in_camp = s.step == steps.ABILITIES or s.step == steps.PROVISIONING
    doubt = _DOUBT / 5 if in_camp else _DOUBT
    if s.tables.campaign and s.interrupt == steps.LUCK:  # It is asked often, and seldom matters.
        doubt = _DOUBT / 4
    return [move for score, move in ranked[:3] if -score > best - doubt]


def _scores(s: Position, moves: list[int]) -> list[float]:
    if s.interrupt == steps.LUCK:
        return [_rerolling(s), 0.0]
    whole = campaign_policy.scores(s, moves) if s.tables.campaign else None
    if whole is not None:
        return whole
    if s.step == steps.PLANNING:
        return _ways(s, moves)
    looping: i64 = -1
    if s.step == steps.PROVISIONING and market_here(s).loop:
        looping = routes.loop_trade(s, market_here(s))
    errand: errands.Errand | None = None
    scores: list[float] = []
    for move in moves:
        if s.tables.campaign and move >= a.SPREAD:
            errand = errands.of(s, s.party) if errand is None else errand
            scores.append(campaign_policy.score(s, errand, move))
        else:
            closing = looping >= 0 and move == a.TRADE + looping
            scores.append(2 * TRADING if closing else _score(s, move))
    return scores


def _ways(s: Position, moves: list[int]) -> list[float]:
    party = s.party
    trading = not s.visit.over
    aim, known = routes.target(s, party, trading), routes.known_sites(s, s.seat)
    days = [POINTLESS] * len(s.tables.terrains)
    nearest = distance(party.where, aim) if aim else 0
    scores: list[float] = []
    for move in moves:
        where = beside(party.where, move - a.GO)
        terrain = s.world.terrain(where)
        if aim and 0 < nearest < distance(where, aim) and len(moves) > 3:
            scores.append(POINTLESS)
            continue
        if days[terrain] == POINTLESS:
            days[terrain] = values.of_terrain(s, party, s.tables.terrains[terrain])
        scores.append(days[terrain] + routes.appeal(s, party, where, aim, known))
    return scores


def _score(s: Position, move: i64) -> float:
    party = s.party
    if move < a.PARTY:
        return _plain(s, move)
    if move < a.RECRUIT:
        return float(len(s.own_parties()[move - a.PARTY].members))
    if move < a.WORK:
        return POINTLESS
    if move < a.ENTRY:
        return 1.0 if _should_build(s, move - a.WORK) else POINTLESS
    if move < a.GROUP:
        entry = s.terrain(party.where).encounters[move - a.ENTRY]
        return values.of_encounter(s, party, entry, 3)
    if move < a.CHOOSE:
        return _looting(s, move - a.GROUP + 1)
    if move < a.DISMISS:
        return -values.of_character(s, party.members[move - a.CHOOSE])
    if move < a.SHARE:
        return POINTLESS
    if move < a.HIRE:
        return _sharing(s, move - a.SHARE)
    if move < a.READY_MADE:
        return _hiring(s, move - a.HIRE)
    if move < a.LEARN:
        taken = any(other.ready_made == move - a.READY_MADE for other in s.parties)
        return values.taste(s, move) - float(taken) if s.tables.only_ready_made else 0.0
    if move < a.FORGET:
        return _learning(s, move - a.LEARN)
    if move < a.USE:
        return POINTLESS
    if move < a.TRADE:
        member = party.members[(move - a.USE) // MOST_SKILLS]
        skill = member.calling.skills[(move - a.USE) % MOST_SKILLS]
        spare = party.pools[t.WITS] == party.most[t.WITS]  # The night would bring none back.
        price = values.adjusting(party, t.WITS, -skill.wits) * (0.6 if spare else 1.3)
        again = has(s.turn.used_skills, move - a.USE)
        return _using(s, skill.uses, again) + price
    if move < a.CONSUME:
        trade = market_here(s).trades[move - a.TRADE]
        paid = -values.gaining(s, party, trade.given, -trade.cost)
        got = values.gaining(s, party, trade.got, trade.amount)
        return TRADING + 10 * got / paid if got > 1.1 * paid > 0 else POINTLESS
    if move < a.SPREAD:
        good = move - a.CONSUME
        return _using(s, s.tables.uses[good], has(s.turn.used_goods, good)) + values.gaining(
            s, party, good, -1
        )
    return SPREADING if s.tables.players > 1 else POINTLESS


def _plain(s: Position, move: i64) -> float:
    party = s.party
    if move == a.PASS or move == a.SEVERAL:
        return POINTLESS
    if move == a.RATION or move == a.HUNGER:
        return 0.0 if s.step == steps.PAYING and move == a.RATION else POINTLESS
    if move == a.AVOID:
        return values.adjusting(party, t.WITS, -s.meeting.current().avoid)
    if move == a.FACE:
        return values.of_facing(s, party, s.meeting.current(), rolls.combat_dice(s, s.turn.margin))
    if move == a.FIGHT:
        foe = s.meeting.foe()
        prize = values.of_effects(s, party, s.meeting.current().effects)
        prize += 5 * values.DAY if s.meeting.at_site and _is_dark(s, party.where) else 0.0
        mean = values.edge(party, foe, rolls.combat_dice(s, s.turn.margin)) + float(
            s.turn.boost[t.COMBAT]
        )
        price = 0.7 * values.adjusting(party, t.STAMINA, -1)
        return values.of_fight(party, foe, s.meeting.foe_health, mean, prize) + price
    return 0.0


def _is_dark(s: Position, where: i64) -> bool:
    """Whether the party is going there to fight for the goal, such as at an old fire site."""
    if s.tables.campaign:
        errand = errands.of(s, s.party)
        return where == errand.where and errand.kind in (aims.FETCH, aims.LIGHT, aims.HUNT)
    dark = routes.known_sites(s, s.seat) & s.tables.beacon_sites & ~s.sites.lit
    return any(has(dark, site) and s.sites.at[site] == where for site in range(len(s.sites.at)))


def _should_build(s: Position, kind: i64) -> bool:
    if s.tables.campaign:
        return travel.should_build(s, kind)
    if kind == t.BEACON:
        return _is_dark(s, s.party.where)
    return kind == t.GUILDHALL and values.wants_hall(s)


def _rerolling(s: Position) -> float:
    party, total = s.party, s.dice.total()
    price = 12.0 + 40.0 / float(party.pools[t.LUCK_POOL])
    if s.step == steps.WOUNDS_ROLL or s.step == steps.EXHAUSTION_ROLL:
        return 100.0
    if s.step == steps.COMBAT_ROLL:
        foe = s.meeting.foe()
        if rolls.combat_result(s, foe, total) >= s.meeting.foe_health:
            return POINTLESS
        return (45.0 if s.meeting.at_site or s.meeting.with_crisis else 15.0) - price
    if s.step == steps.PLEA_ROLL or s.step == steps.VERDICT_ROLL:
        short = s.tables.house.accord_roll - total - s.meeting.stake
        return (150.0 if 0 < short <= 4 else 0.0) - price if s.step == steps.VERDICT_ROLL else -1.0
    if (
        s.step == steps.SCOUTING_ROLL
        and -4 < rolls.scouting_margin(s, s.turn.destination, total) < 0
    ):
        return (90.0 if _is_dark(s, s.turn.destination) else 20.0) - price
    if s.step == steps.ENCOUNTER_ROLL and s.turn.margin < 3:
        table = s.terrain(party.where).encounters
        return -values.of_encounter(s, party, table[0], rolls.combat_dice(s, s.turn.margin)) - price
    return (50.0 if s.step == steps.SPOILS_ROLL else 12.0) - price


def _using(s: Position, uses: list[t.Effect], again: bool) -> float:
    party = s.party
    gain = values.of_effects(s, party, uses)
    for use in uses:
        if use.kind == t.SHAKE_OFF and s.turn.wandering:
            aim = (
                errands.of(s, party).where if s.tables.campaign else routes.target(s, party, False)
            )
            astray = (
                distance(s.turn.destination, aim) - distance(party.where, aim) + 1 if aim else 0
            )
            gain += values.DAY * float(astray)
        elif use.kind == t.BOOST and not again:
            stakes = (
                0.5 if _is_dark(s, s.turn.destination) else 0.0 if use.what == t.COMBAT else 0.1
            )
            gain += stakes * values.of_bonus(use.what, use.amount)
    return gain


def _looting(s: Position, dice: i64) -> float:
    """Groups of this size, each judged by the sums around its mean."""
    worth_each = 0.0
    for total in range(3 * dice - 1, 4 * dice + 2):
        worth_each += values.of_effects(s, s.party, s.tables.loot[total].effects) / float(dice + 3)
    return worth_each * (
        float(s.meeting.loot_dice // dice) + 0.6 * float(s.meeting.loot_dice % dice) / float(dice)
    )


def _learning(s: Position, which: i64) -> float:
    skill = s.party.members[which // MOST_SKILLS].calling.skills[which % MOST_SKILLS]
    rate = values.of_skill(s, s.party, skill) / float(skill.pp)
    if s.step == steps.BUILDING_PARTY:
        return rate * values.taste(s, which) if len(s.party.members) >= FOUNDERS else POINTLESS
    return LEARNING + rate if rate > 8 else POINTLESS


def _hiring(s: Position, row: i64) -> float:
    """One of each class first. After that, whoever brings most Stamina, Wits and Health."""
    members, calling = s.party.members, s.tables.callings[row]
    pools = calling.pools
    rate = float(4 * pools[t.HEALTH] + 28 * pools[t.STAMINA] + 12 * pools[t.WITS]) / HIRE_PP
    if s.step != steps.BUILDING_PARTY:
        return LEARNING + rate * (2.0 if len(members) < FOUNDERS else 1.0)
    if len(members) >= FOUNDERS:
        return rate
    return 100.0 if row == len(members) % len(s.tables.callings) else POINTLESS


def _sharing(s: Position, taker: i64) -> float:
    """PP go to whoever has the best lesson left to pay for."""
    party = s.own_parties()[taker // MOST_MEMBERS]
    member = party.members[taker % MOST_MEMBERS]
    best, saved = 0.0, member.pp + party.pp
    lessons = [
        (values.of_skill(s, party, skill) / float(skill.pp), int(skill.pp))
        for index, skill in enumerate(member.calling.skills)
        if not has(member.skills, index)
    ]
    for rate, price in sorted(lessons, reverse=True):
        saved -= price
        if saved < 0 and -saved <= s.visit.pp_to_share:
            best = rate
            break
    return best
