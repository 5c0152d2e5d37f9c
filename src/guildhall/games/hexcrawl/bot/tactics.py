"""Scores for what a campaign's party does in a fight, a parley or a dispute."""

from typing import Final

from mypy_extensions import i64

from guildhall.core.bits import has
from guildhall.games.hexcrawl.bot import battle, errands, travel, values
from guildhall.games.hexcrawl.bot.values import DAY, POINTLESS
from guildhall.games.hexcrawl.rules import actions as a
from guildhall.games.hexcrawl.rules import disputes, odds, rolls, steps, support
from guildhall.games.hexcrawl.rules import tables as t
from guildhall.games.hexcrawl.rules.position import Position

_BEAST_WOUND: Final = 22.0
_DEATH: Final = 260.0


def _prize(s: Position) -> float:
    party, site = s.party, s.world.site(s.party.where)
    prize = values.of_effects(s, party, s.meeting.current().effects)
    if s.meeting.at_site and has(s.tables.quest_sites & ~s.sites.cleared, site):
        prize += (4 if has(s.tables.beacon_sites, site) else 1) * DAY
    if s.meeting.back_way:
        prize += values.of_effects(s, party, s.tables.sites[site].cache)
    return prize + values.of_loot(party, s.meeting.foe())


def _risk(s: Position, dice: i64) -> float:
    """That this round brings the party to 0 Health."""
    foe, life = s.meeting.foe(), s.party.pools[t.HEALTH]
    ways, fatal = odds.WAYS[dice], i64(0)
    base = rolls.combat_result(s, foe, 0)
    for total in range(dice, 6 * dice + 1):
        if rolls.harm(s, foe, base + total, s.meeting.foe_health) < life:
            break
        fatal += ways[total]
    return float(fatal) / float(6 ** int(dice))


def _rounds_left(s: Position) -> i64:
    """Without spending the last Stamina, unless that is all there is."""
    return max(i64(1), s.party.pools[t.STAMINA] - i64(s.meeting.rounds > 0))


def _fighting_on(s: Position, daring: bool, prize: float) -> float:
    party, fight, foe = s.party, s.meeting, s.meeting.foe()
    dice = rolls.dice_now(s)
    edge = battle.edge_now(s, dice)
    now = edge + (3.5 if daring else 0.0)
    score = -_DEATH * _risk(s, dice + i64(daring))
    score += values.adjusting(party, t.WILL, -1) if daring else 0.0
    score += 0.6 * values.adjusting(party, t.STAMINA, -1) if fight.rounds else 0.0
    stands = 1 - battle.winning(party, foe, fight.foe_health, now, 1, 0)
    harm = 0.0 if fight.shielded else battle.taken(party, now) + stands * battle.blow(party, foe)
    life = float(party.pools[t.HEALTH])
    score += 0.7 * (values.level_of_health(max(1.0, life - harm)) - values.level_of_health(life))
    if fight.with_crisis:
        matters = 1.0 if s.left_to_do(t.SLAIN) else 0.4
        return score + matters * (_BEAST_WOUND * battle.dealt(now) + (1 - stands) * 8 * DAY)
    wins = battle.winning(party, foe, fight.foe_health, edge, _rounds_left(s), i64(daring))
    return score + wins * prize - 12.0 * stands * wins * (1 + battle.blow(party, foe))


def fight_scores(s: Position, moves: list[int]) -> list[float]:
    party, prize = s.party, _prize(s)
    plain = _fighting_on(s, False, prize)
    scores: list[float] = []
    for move in moves:
        if move == a.FIGHT:
            scores.append(plain)
        elif move == a.DARE:
            scores.append(_fighting_on(s, True, prize))
        elif move == a.RETREAT:
            scores.append(0.0)
        elif move == a.FLEE:
            shame = values.of_reputation(s, party, -1) if s.meeting.at_site else 0.0
            scores.append(0.6 * values.adjusting(party, t.STAMINA, -1) + shame)
        else:
            scores.append(POINTLESS)
    best = max(scores)
    for index in range(len(moves)):
        if moves[index] == a.BACK_WAY:
            scores[index] = best + _taking_back_way(s, prize)
        elif moves[index] >= a.USE_ITEM:
            scores[index] = best + _using(s, s.tables.items[moves[index] - a.USE_ITEM], prize)
    return scores


def _taking_back_way(s: Position, prize: float) -> float:
    party, foe, dice = s.party, s.meeting.foe(), rolls.dice_now(s)
    cache = values.of_effects(s, party, s.tables.sites[s.world.site(party.where)].cache)
    edge, rounds, health = battle.edge_now(s, dice), _rounds_left(s), s.meeting.foe_health
    alone = edge + 3.5 * float(3 - i64(s.meeting.surprised) - dice) - float(support.now(s))
    alone += float(rolls.wariness(s))
    helped = battle.winning(party, foe, health, edge, rounds, 1) * prize
    return battle.winning(party, foe, health, alone, rounds, 1) * (prize + cache) - helped


def _using(s: Position, item: t.Item, prize: float) -> float:
    party, fight, foe, dice = s.party, s.meeting, s.meeting.foe(), rolls.dice_now(s)
    edge, kept = battle.edge_now(s, dice), 4.0 * float(item.price)
    if item.kind == t.SHIELD:
        stands = 1 - battle.winning(party, foe, fight.foe_health, edge, 1, 0)
        harm = stands * battle.blow(party, foe) + battle.taken(party, edge)
        matters = fight.with_crisis or prize > 3 * DAY
        return 11.0 * harm + _DEATH * _risk(s, dice) - kept if matters else POINTLESS
    if fight.with_crisis:
        return _BEAST_WOUND * float(item.wounds) - kept
    rounds = _rounds_left(s)
    before = battle.winning(party, foe, fight.foe_health, edge, rounds, 1)
    after = battle.winning(party, foe, fight.foe_health - item.wounds, edge, rounds, 1)
    return (after - before) * prize + 3.0 * float(item.wounds) * float(prize > 3 * DAY) - kept


def parleying(s: Position, move: i64) -> float:
    party, met = s.party, s.meeting.current()
    if move == a.FACE:
        return values.of_facing(s, party, met, rolls.dice_now(s))
    if move == a.PAY:
        parley = s.meeting.parley()
        return values.of_effects(s, party, parley.success) + values.of_price(
            s, party, parley.price, 1
        )
    if move == a.URGE:
        urged = values.of_talk(s, party, met, rolls.persuasion_bonus(s) + 1)
        return urged + values.adjusting(party, t.WILL, -1) - 2.0
    return 0.0 if move == a.LEAVE else values.of_talk(s, party, met, rolls.persuasion_bonus(s))


def arguing(s: Position, move: i64) -> float:
    """At a dispute. Each point of Luck or Will is worth far more here than on the road."""
    if s.step == steps.PLEADING:
        first_piece = s.meeting.pleas_left > 2
        sure = rolls.persuasion_bonus(s) - s.meeting.urged >= _ample(s) - 1
        keeps = 1 + i64(first_piece) * (s.party.most[t.WILL] // 4)
        return (
            0.0 if move == a.TALK else 9.0 if s.party.pools[t.WILL] > keeps and not sure else -9.0
        )
    if move == a.ADJOURN:
        return -50.0 if is_prepared(s) else 200.0
    stake = move - a.STAKE
    useful = min(stake, max(i64(0), _ample(s) - rolls.persuasion_bonus(s)))
    return 30.0 * float(useful) - 8.0 * float(stake)


def _ample(s: Position) -> i64:
    """The bonus with which a piece nearly always earns two dice."""
    return rolls.dispute_here(s).difficulties[1] - 1


def is_prepared(s: Position) -> bool:
    """Whether the party should arbitrate the dispute on its hex today."""
    pieces = disputes.pieces_held(s, rolls.dispute_here(s))
    hiding = errands.sources_of(s, errands.pieces_for(s, s.site_here()))
    all_to_be_had = s.tables.house.offers == 0 and hiding == 0
    return pieces == 2 or errands.days_left(s) < 2 or (pieces == 1 and all_to_be_had)


def approaching(s: Position) -> float:
    """Of leaving camp for the site on its hex."""
    site = s.site_here()
    if has(s.tables.disputes, site):
        fresh = not has(s.sites.adjourned, site) and errands.sources_of(
            s, errands.pieces_for(s, site)
        )
        return 100.0 if is_prepared(s) or fresh else -100.0
    chance = battle.against_keeper(s, s.party, site, 0.0, s.party.pools[t.STAMINA])
    return 100.0 * (chance - (0.5 if has(s.tables.quest_sites, site) else 0.7))


def steering(s: Position, move: i64) -> float:
    if move == a.LAY_LOW:
        return travel.laying_low(s)
    entry = s.terrain(s.party.where).encounters[move - a.ENTRY]
    return values.of_encounter(s, s.party, entry, 3)
