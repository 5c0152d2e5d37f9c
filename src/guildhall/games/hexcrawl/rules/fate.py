"""Chance's moves: dice, where sites lie, terrain, towns and rumours."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from guildhall.core import arrays
from guildhall.core.chance import ChanceKey
from guildhall.core.packed.axial import q_of, r_of
from guildhall.core.rng import Rng
from guildhall.games.hexcrawl.rules import dice, exploring, rumours, steps
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.steps import CHARTING, DICE, HEARING, HIDING_SITE

# These decide the deals of live tables and challenges, so they must never be reworded.
_ROLL_KEYS: Final = {
    steps.WEATHER_ROLL: "weather",
    steps.LOST_ROLL: "lost",
    steps.FORAGE_ROLL: "forage",
    steps.SCOUTING_ROLL: "scouting",
    steps.ENCOUNTER_ROLL: "encounter",
    steps.COMBAT_ROLL: "combat",
    steps.SPOILS_ROLL: "spoils",
    steps.LOOT_ROLL: "loot",
    steps.WOUNDS_ROLL: "wounds",
    steps.EXHAUSTION_ROLL: "exhaustion",
    steps.STRANGER_ROLL: "stranger",
    steps.WAKING_ROLL: "waking",
    steps.PROWLING_ROLL: "prowling",
    steps.SHIFT_ROLL: "shift",
    steps.TALE_ROLL: "tale",
    steps.VARIANT_ROLL: "variant",
    steps.LURE_ROLL: "lure",
    steps.CAMP_ROLL: "camp",
    steps.ACTIVITY_ROLL: "activity",
    steps.TALK_ROLL: "talk",
    steps.PLEA_ROLL: "plea",
    steps.VERDICT_ROLL: "verdict",
}


def key(s: Position) -> ChanceKey:
    """The land is keyed by its hex, and dice by seat, purpose and day."""
    if s.interrupt == DICE:
        seat = "" if s.step <= steps.PROWLING_ROLL else f"seat {s.seat} "
        return ChanceKey(f"{seat}{_ROLL_KEYS[s.step]}, day {s.calendar.day}", day=s.calendar.day)
    if s.interrupt == HIDING_SITE:
        return ChanceKey(f"site {s.sites.hidden}")
    if s.interrupt == HEARING:
        return ChanceKey(f"seat {s.seat} rumour")
    what = "terrain" if s.interrupt == CHARTING else "market"
    return ChanceKey(f"{what} at {q_of(s.survey.spot)},{r_of(s.survey.spot)}")


def _is_even(s: Position) -> bool:
    return s.interrupt == DICE or s.interrupt == HIDING_SITE


def _span(s: Position) -> i64:
    """Where the outcomes are equally likely, all of them are below this."""
    if s.interrupt == DICE:
        return dice.throws(s)
    return len(s.tables.sites[s.sites.hidden].spots)


def _uneven_weights(s: Position) -> vec[i64]:
    if s.interrupt == HEARING:
        return rumours.rumour_weights(s)
    return exploring.terrain_weights(s) if s.interrupt == CHARTING else exploring.market_weights(s)


def allows(s: Position, outcome: i64) -> bool:
    if s.interrupt == DICE:
        return dice.can_fall(s, outcome)
    if s.interrupt == HIDING_SITE:
        return rumours.can_hide(s, outcome)
    weights = _uneven_weights(s)
    return outcome < len(weights) and weights[outcome] > 0


def weights(s: Position) -> list[tuple[int, int]]:
    if _is_even(s):
        return [(outcome, 1) for outcome in range(int(_span(s))) if allows(s, outcome)]
    return arrays.weights(_uneven_weights(s))


def roll(s: Position, rng: Rng) -> i64:
    if not _is_even(s):
        uneven = _uneven_weights(s)
        return arrays.draw(uneven, arrays.total(uneven), rng)
    while True:
        outcome = rng.below(_span(s))
        if allows(s, outcome):
            return outcome


def befall(s: Position, outcome: i64) -> None:
    if s.interrupt == DICE:
        dice.land(s, outcome)
    elif s.interrupt == CHARTING:
        exploring.chart(s, outcome)
    elif s.interrupt == HEARING:
        rumours.hear(s, outcome)
    elif s.interrupt == HIDING_SITE:
        rumours.hide(s, outcome)
    else:
        exploring.open_market(s, outcome)
