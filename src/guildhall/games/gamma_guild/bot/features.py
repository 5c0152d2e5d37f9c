"""What the trained evaluation weighs. Most are in members, over the doubt that is left."""

from __future__ import annotations

import math
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from guildhall.core import bits
from guildhall.core.judge import CERTAIN
from guildhall.games.gamma_guild.bot.dials import Dials
from guildhall.games.gamma_guild.bot.evaluate import Ledger, perk_worth
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.rules.position import Position

_GENERAL: Final = (
    "by hand", "lead", "left", "sureness", "long mission", "ties lead", "draws", "deck's edge",
    "hand", "members in hand", "turning up", "face-up cost", "face-down quests", "one column",
    "two columns", "three columns", "deepest column", "mission", "on the mission", "perks",
    "perks banned", "lowered today",
)  # fmt: skip
_OF_QUESTS: Final = (
    "dearest quest", "cheapest quest", "untouched quests", "levels wanted", "leaders wanted",
    "most leaders of a type", "types that lead", "leaders in the deck", "leaders in hand",
    "bodies wanted", "choosy quests", "exact totals", "jammed quests", "draws lost", "growth",
    "levels raised", "members weakened",
)  # fmt: skip
_PERKS: Final = (
    "lower_quest", "lower_all", "silence_trait", "waive_lead", "boost_member", "boost_hand",
    "change_type", "move_member", "recall_member", "wake_member", "replace_member", "draw_members",
)  # fmt: skip
FEATURES: Final = _GENERAL + _OF_QUESTS + _PERKS

# These turn a margin into a chance, for the untrained bot.
_EDGE: Final = 2.5
_EDGE_A_DAY: Final = 1.45
_SPREAD: Final = 5.0
_SPREAD_A_DAY: Final = 2.0
_STEEPNESS: Final = 1.7
_NO_PERKS: Final = [0.0] * 12


def measure(position: Position, dials: Dials) -> list[float]:
    ledger, setup, counts = Ledger(position, dials), position.setup, position.guild.counts
    days = float(ledger.draws + counts[t.HAND]) / t.DAILY_DRAW
    sure = 1.0 / math.sqrt(_SPREAD + _SPREAD_A_DAY * days)
    lead = (ledger.margin() + _EDGE + _EDGE_A_DAY * float(ledger.draws) / t.DAILY_DRAW) * sure
    deepest: i64 = 0
    banned = 0.0
    for column in position.columns:
        deepest = max(deepest, t.ROWS - column.row)
        banned = ledger.perks if column.traits.ban_perks else banned
    row = [
        CERTAIN * math.tanh(_STEEPNESS * lead / CERTAIN) * 0.99,  # No margin is a certainty.
        lead,
        days / float(setup.days),
        sure,
        sure * days * float(setup.mission_size - 3),
        sure * days if setup.ties_lead else 0.0,
        sure * float(ledger.draws),
        sure * (ledger.to_come - float(ledger.draws)),
        sure * ledger.hand,
        sure * float(counts[t.HAND]),
        sure * float(ledger.columns - i64(len(ledger.openings))),
        sure * ledger.face_up,
        sure * float(ledger.hidden),
        sure * float(t.QUESTS - position.completed) if ledger.columns == 1 else 0.0,
        sure * float(t.QUESTS - position.completed) if ledger.columns == 2 else 0.0,
        sure * float(t.QUESTS - position.completed) if ledger.columns == 3 else 0.0,
        sure * float(deepest),
        sure * ledger.mission,
        sure * float(counts[t.MISSION]),
        sure * ledger.perks,
        sure * banned,
        sure * float(position.lowered_today * counts[t.HAND]),
    ]
    row.extend(_of_quests(position, ledger, sure))
    row.extend(_of_perks(position, dials, ledger, sure))
    return row


def _of_quests(position: Position, ledger: Ledger, sure: float) -> list[float]:
    dearest, cheapest, untouched, levels, bodies = 0.0, 0.0, 0.0, 0.0, 0.0
    choosy, exact, jammed, lost, growth, raised, weakened = 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0
    leaders = vec[i64]([0] * t.TYPES)
    leading: i64 = 0
    for opening in ledger.openings:
        wanted, column = opening.need.wants, position.columns[opening.place]
        own, cost = wanted.traits, opening.cost
        dearest = max(dearest, cost)
        cheapest = cost if cheapest == 0 else min(cheapest, cost)
        untouched += float(i64(position.guild.counts[opening.place] == 0))
        levels += float(wanted.levels)
        bodies += float(wanted.members + wanted.equals)
        if wanted.lead != t.NONE:
            leaders[wanted.lead] += wanted.leaders()
            leading = bits.plus(leading, wanted.lead)
        choosy += cost if own.may_refuse else 0.0
        exact += 1.0 if own.exact_total else 0.0
        jammed += 1.0 if opening.need.jammed else 0.0
        lost -= float(own.daily_members) * cost
        if position.day - column.turned_up_on < t.MOST_GROWTH_DAYS:
            growth += float(own.grows_daily) * cost
        raised += float(own.other_levels + own.adjacent_level) * cost
        weakened += cost if own.weakens_everywhere else 0.0
    return [
        sure * dearest,
        sure * cheapest,
        sure * untouched,
        sure * levels,
        sure * float(leaders[0] + leaders[1] + leaders[2]),
        sure * float(max(leaders[0], max(leaders[1], leaders[2]))),
        sure * float(bits.size(leading)),
        sure * _leaders_among(position, t.DECK, leaders),
        sure * _leaders_among(position, t.HAND, leaders),
        sure * bodies,
        sure * choosy,
        sure * exact,
        sure * jammed,
        sure * lost,
        sure * growth,
        sure * raised,
        sure * weakened,
    ]


def _leaders_among(position: Position, pile: i64, leaders: vec[i64]) -> float:
    """How much better than an even mix of types a day's draw from the pile suits the quests."""
    cards, types = position.guild.piles[pile], position.guild.types
    count = position.guild.counts[pile]
    suited: i64 = 0
    while cards:
        suited += leaders[types[bits.lowest(cards)]]
        cards = bits.rest(cards)
    even = float(count * (leaders[0] + leaders[1] + leaders[2])) / t.TYPES
    return (float(suited) - even) / float(max(count, i64(t.DAILY_DRAW)))


def _of_perks(position: Position, dials: Dials, ledger: Ledger, sure: float) -> list[float]:
    row = _NO_PERKS.copy()
    held = position.guild.piles[t.HELD_AS_PERK]
    while held:
        card = position.setup.cards[bits.lowest(held)]
        row[card.perk] += sure * (0.5 + perk_worth(dials, ledger.prices, card))
        held = bits.rest(held)
    return row
