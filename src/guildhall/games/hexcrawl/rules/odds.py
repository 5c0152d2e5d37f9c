"""The chances of each roll, found by putting every total to the rules."""

from collections.abc import Callable
from typing import Final, NamedTuple

from mypy_extensions import i64

from guildhall.core.packed.axial import distance
from guildhall.games.hexcrawl.rules import facts, rolls, steps, support
from guildhall.games.hexcrawl.rules.facts.reports import (
    BOOSTS,
    FOE,
    LAND,
    SKILLS,
    SKY,
    SPOILS,
    Roll,
    Term,
)
from guildhall.games.hexcrawl.rules.limits import MOST_LOOT_DICE, SPOILS_BASE
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.tables import (
    COMBAT,
    FORAGING,
    LOOTING,
    PERSUADING,
    SCOUTING,
    Dispute,
    Foe,
)

Test = Callable[[int], bool]  # Of the dice's total.


class Odds(NamedTuple):
    terms: list[Term]  # What is added to the dice.
    needs: int  # The least total that succeeds, which the dice may be unable to show.
    chance: float


def _count_ways() -> list[list[int]]:
    ways = [[1]]
    for dice in range(1, MOST_LOOT_DICE + 1):
        fewer = ways[-1]
        ways.append([sum(fewer[max(0, total - 6) : total]) for total in range(6 * dice + 1)])
    return ways


WAYS: Final = _count_ways()  # By the number of dice, and then by their total.


def chance(dice: int, test: Test) -> float:
    ways, good = WAYS[dice], 0
    for total in range(dice, len(ways)):
        if test(total):
            good += ways[total]
    return float(good / 6**dice)


def _odds(terms: list[Term], dice: int, test: Test) -> Odds:
    needs = 7
    while test(needs - 1):
        needs -= 1
    while not test(needs):
        needs += 1
    return Odds([term for term in terms if term.amount], needs, chance(dice, test))


def _own(s: Position, kind: i64) -> list[Term]:
    return [Term(SKILLS, 0, s.party.bonus[kind]), Term(BOOSTS, 0, s.turn.boost[kind])]


def forage(s: Position) -> Odds:
    sky, where = s.calendar.weather, s.party.where
    land = Term(LAND, s.world.terrain(where), -s.terrain(where).forage)
    terms = [*_own(s, FORAGING), Term(SKY, sky.row, sky.forage), land]
    return _odds(terms, 2, lambda total: rolls.finds_food(s, total))


def scouting(s: Position, where: int) -> Odds:
    sky = s.calendar.weather
    land = Term(LAND, s.world.terrain(where), -s.terrain(where).scouting)
    word = Term(facts.WORD, 0, rolls.word_of(s, where))
    terms = [*_own(s, SCOUTING), word, Term(SKY, sky.row, sky.scouting), land]
    margin: int = rolls.scouting_margin(s, where, 0)
    return _odds(terms, 2, lambda total: rolls.is_scouted(margin + total))


def luring(s: Position) -> Odds:
    far = Term(facts.DISTANCE, 0, -distance(s.party.where, s.crisis.where))
    terms = [*scouting(s, s.party.where).terms, far]
    return _odds(terms, 2, lambda total: rolls.lure_margin(s, total) >= 0)


def persuading(s: Position, difficulty: int) -> Odds:
    terms = [
        Term(facts.RENOWN, 0, s.party.reputation),
        Term(facts.KNACK, 0, s.party.knack[PERSUADING]),
        Term(facts.SUPPORT, 0, support.now(s)),
        Term(facts.WARINESS, 0, -rolls.wariness(s)),
        Term(facts.URGING, 0, s.meeting.urged),
        Term(facts.STAKE, 0, s.meeting.stake),
        Term(facts.DIFFICULTY, 0, -difficulty),
    ]
    return _odds(terms, 2, lambda total: rolls.persuasion_margin(s, difficulty, total) >= 0)


def verdicts(s: Position, dispute: Dispute, pieces: i64, bonus: i64, stake: i64) -> list[float]:
    """Of a schism, an impasse and accord. `bonus` is that of each plea, before the stake."""
    edge = 2 * (bonus + stake) - dispute.difficulties[0] - dispute.difficulties[1]
    each = [0.0, 0.0, 0.0]  # That one piece earns so many dice.
    for total in range(4, 25):
        each[rolls.dice_earned(total + edge)] += float(WAYS[4][total]) / 1296
    earned = [1.0]
    for _ in range(pieces):
        more = [0.0] * (len(earned) + 2)
        for dice in range(len(earned)):
            for added in range(3):
                more[dice + added] += earned[dice] * each[added]
        earned = more
    chances = [0.0, 0.0, 0.0]
    for dice in range(len(earned)):
        ways, share = WAYS[dice + 2], earned[dice] / float(6 ** (dice + 2))
        for total in range(len(ways)):
            chances[rolls.verdict(s, total + stake) + 1] += share * float(ways[total])
    return chances


def ambush(s: Position, where: int) -> float:
    margin: int = rolls.scouting_margin(s, where, 0)
    return 1 - chance(2, lambda total: not rolls.is_ambushed(s, margin + total))


def wounding(s: Position, foe: Foe, dice: int) -> Odds:
    aid = [Term(facts.SUPPORT, 0, support.now(s)), Term(facts.WORD, 0, rolls.word_in_combat(s))]
    against = [Term(FOE, foe.row, -foe.impact), Term(facts.WARINESS, 0, -rolls.wariness(s))]
    terms = [*_own(s, COMBAT), *aid, *against]
    return _odds(terms, dice, lambda total: rolls.combat_result(s, foe, total) > 0)


def wounding_with(bonus: int, foe: Foe, dice: int) -> float:
    """For a fight that is still ahead."""
    return chance(dice, lambda total: rolls.strike(bonus, foe, total) > 0)


def finishing(s: Position, foe: Foe, dice: int, health: int) -> float:
    return chance(dice, lambda total: rolls.combat_result(s, foe, total) >= health)


def being_hurt(s: Position, foe: Foe, dice: int, health: int) -> float:
    return 1 - chance(
        dice, lambda n: not rolls.harm(s, foe, rolls.combat_result(s, foe, n), health)
    )


def dying(dice: int) -> float:
    return chance(dice, lambda total: rolls.is_fatal(total))


def reading(table: list[int], dice: int) -> dict[int, float]:
    """The chance of each row of a table, given the row that each total reads."""
    ways: dict[int, int] = {}
    for total in range(dice, 6 * dice + 1):
        ways[table[total]] = ways.get(table[total], 0) + WAYS[dice][total]
    return {row: float(count / 6**dice) for row, count in ways.items()}


def _at_stake(s: Position) -> Odds | None:
    """For a roll that can succeed or fail."""
    if s.step == steps.FORAGE_ROLL:
        return forage(s)
    if s.step == steps.SCOUTING_ROLL:
        return scouting(s, s.turn.destination)
    if s.step == steps.COMBAT_ROLL:
        return wounding(s, s.meeting.foe(), rolls.dice_now(s))
    if s.step == steps.TALK_ROLL or s.step == steps.PLEA_ROLL:
        return persuading(s, rolls.difficulty_now(s))
    if s.step == steps.LURE_ROLL:
        return luring(s)
    if s.step == steps.CAMP_ROLL:
        return _odds([], 1, lambda total: rolls.is_quiet(s, total))
    if s.step == steps.VERDICT_ROLL:
        stake: int = s.meeting.stake
        dice = 2 + s.meeting.earned_dice
        return _odds([Term(facts.STAKE, 0, stake)], dice, lambda n: rolls.verdict(s, n + stake) > 0)
    if s.step == steps.WOUNDS_ROLL or s.step == steps.EXHAUSTION_ROLL:
        return _odds([], len(s.dice.faces()), lambda total: not rolls.is_fatal(total))
    return None


def thrown(s: Position) -> Roll:
    """The dice on the table, with all that is added to them, and what the odds were."""
    odds = _at_stake(s)
    if odds is not None:
        return Roll(s.step, s.dice.faces(), odds.terms, odds.chance)
    terms: list[Term] = []
    if s.step == steps.SPOILS_ROLL:
        foe = s.meeting.foe()
        terms = [*_own(s, LOOTING), Term(FOE, foe.row, foe.loot), Term(SPOILS, 0, SPOILS_BASE)]
    return Roll(s.step, s.dice.faces(), [term for term in terms if term.amount], None)


def needed(s: Position) -> int | None:
    """The least that the dice on the table must show, if they can succeed or fail."""
    odds = _at_stake(s)
    return None if odds is None else odds.needs


def after_reroll(s: Position) -> float | None:
    """The chance that they show as much once a 1 is re-rolled."""
    needs = needed(s)
    if needs is None:
        return None
    short: int = needs - (s.dice.total() - 1)
    return chance(1, lambda face: face >= short)
