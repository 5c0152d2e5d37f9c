"""Arbitration: adjourn a dispute, or stake Luck, plead with each piece, and hear the verdict."""

from mypy_extensions import i64

from guildhall.core.bits import bit, has, size, without
from guildhall.games.hexcrawl.rules import (
    effects,
    facts,
    information,
    odds,
    rolls,
    rumours,
    spoils,
    support,
)
from guildhall.games.hexcrawl.rules.actions import ADJOURN, STAKE, TALK, URGE
from guildhall.games.hexcrawl.rules.campaign import NEVER, SCHISMS
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.steps import AFTER_ENCOUNTER, PLEA_ROLL, PLEADING, VERDICT_ROLL
from guildhall.games.hexcrawl.rules.tables import (
    ACCORDS,
    GAIN_PP,
    GREAT_DEED,
    LUCK_POOL,
    REPUTATION,
    WILL,
    Dispute,
    Effect,
    changed,
)


def pieces_held(s: Position, dispute: Dispute) -> i64:
    held = information.held_by(s, s.party)
    count: i64 = 0
    for piece in dispute.pieces:
        count += i64(has(held, piece))
    return count


def disputing_moves(s: Position) -> list[int]:
    """The first party there may adjourn. The next must finish it."""
    moves: list[int] = [] if has(s.sites.adjourned, s.site_here()) else [ADJOURN]
    for luck in range(min(s.party.reputation, s.party.pools[LUCK_POOL]) + 1):
        moves.append(STAKE + luck)
    return moves


def adjourn(s: Position) -> None:
    site = s.site_here()
    s.sites.adjourned |= bit(site)
    s.step = AFTER_ENCOUNTER
    if s.heard():
        s.report(facts.Adjourned(site))
    for piece in rolls.dispute_here(s).pieces:
        source = s.tables.sources[piece]
        if source >= 0 and has(s.sites.unknown & ~s.sites.heard[s.seat], source):
            rumours.take(s, source)


def stake(s: Position, luck: i64) -> None:
    meeting, pieces = s.meeting, pieces_held(s, rolls.dispute_here(s))
    s.party.adjust(LUCK_POOL, -luck)
    meeting.stake, meeting.pleas_left, meeting.margins, meeting.earned_dice = luck, 2 * pieces, 0, 0
    if s.heard():
        s.report(facts.Staked(luck, pieces))
    _next_piece(s)


def _next_piece(s: Position) -> None:
    if s.meeting.pleas_left == 0:
        s.throw(2 + s.meeting.earned_dice, VERDICT_ROLL)
    elif s.party.pools[WILL] > 0:
        s.step = PLEADING
    else:
        s.throw(2, PLEA_ROLL)


def pleading_moves(s: Position) -> list[int]:
    """The two margins are added, so Will is offered once, before the first."""
    return [TALK, URGE] if s.party.pools[WILL] > 0 else [TALK]


def read_plea(s: Position) -> None:
    meeting = s.meeting
    margin = rolls.persuasion_margin(s, rolls.difficulty_now(s), s.dice.total())
    if s.heard():
        s.report(facts.Pleaded(odds.thrown(s), s.site_here(), meeting.pleas_left % 2, margin))
    meeting.margins += margin
    meeting.pleas_left -= 1
    meeting.urged = 0
    if meeting.pleas_left % 2:
        s.throw(2, PLEA_ROLL)
        return
    margins, meeting.margins = meeting.margins, 0
    meeting.earned_dice += rolls.dice_earned(margins)
    if s.heard():
        s.report(facts.Weighed(margins, rolls.dice_earned(margins)))
    if margins < 0 and meeting.stake and not s.turn.cautious:
        effects.take(s, [Effect(REPUTATION, 0, margins)])
    _next_piece(s)


def read_verdict(s: Position) -> None:
    site, house = s.site_here(), s.tables.house
    verdict = rolls.verdict(s, s.dice.total() + s.meeting.stake)
    if verdict < 0 and s.turn.cautious:
        verdict = 0  # Nobody's absence should bring on a schism.
    if s.heard():
        s.report(facts.Judged(odds.thrown(s), site, verdict, house.impasse_days))
    s.sites.adjourned = without(s.sites.adjourned, site)
    s.step = AFTER_ENCOUNTER
    if verdict > 0:
        effects.take(s, [Effect(REPUTATION, GREAT_DEED, 1), Effect(GAIN_PP, 0, house.accord_pp)])
        effects.take(s, s.meeting.current().effects)
        spoils.clear(s, site)
        s.count_deed(ACCORDS)
        support.fill_purse(s)
    elif verdict < 0:
        effects.take(s, [Effect(REPUTATION, 0, -1)])
        s.sites.schisms |= bit(site)
        if 0 < s.calendar.goal.schisms <= size(s.sites.schisms):
            s.calendar.doom = SCHISMS
    reopens = s.calendar.day + house.impasse_days if verdict == 0 else i64(NEVER)
    s.sites.wakes = changed(s.sites.wakes, site, reopens)
