"""What each of a campaign's moves costs and gives, and its odds, for the seat that is to choose."""

from typing import NamedTuple

from guildhall.core.bits import size
from guildhall.core.text import count, listed
from guildhall.games.hexcrawl.pack import effects as words
from guildhall.games.hexcrawl.pack.lore import Lore
from guildhall.games.hexcrawl.rules import actions as a
from guildhall.games.hexcrawl.rules import (
    barter,
    buildings,
    disputes,
    flow,
    forecast,
    odds,
    paces,
    rolls,
    stall,
    steps,
    towns,
)
from guildhall.games.hexcrawl.rules import tables as t
from guildhall.games.hexcrawl.rules.limits import MOST_PLAYERS
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.text import notation
from guildhall.games.hexcrawl.text.rolls import percent
from guildhall.games.hexcrawl.views import shapes

_NEAR_CERTAIN = 0.85
# Older moves that stand beside the new ones.
_SHARED = (a.MOVE_ON, a.FACE, a.FIGHT, a.RETREAT, *range(a.WORK, a.ENTRY))


class Terms(NamedTuple):
    cost: str = ""
    gives: str = ""
    chance: float | None = None
    chance_of: str = ""


def of(lore: Lore, s: Position) -> list[shapes.Choice]:
    moves = [move for move in flow.moves(s) if move >= a.SPREAD or move in _SHARED]
    return [_choice(lore, s, move) for move in moves]


def _choice(lore: Lore, s: Position, move: int) -> shapes.Choice:
    verb, n = notation.split(move)
    parts = (_setting_off, _in_town, _dealing, _talking, _fighting)
    terms = next(filter(None, (part(lore, s, verb, n) for part in parts)), Terms())
    return {
        "move": notation.to_text(lore, s, move),
        "pick": notation.picks(lore, s, move)[0],
        "verb": verb,
        "number": n,
        "label": str(notation.describe(lore, s, move)),
        "cost": terms.cost,
        "gives": terms.gives,
        "chance": terms.chance,
        "chance_of": terms.chance_of,
    }


def _price(lore: Lore, price: list[t.Effect], times: int = 1) -> str:
    return listed(
        [
            lore.amount(part.what, part.amount * times)
            if part.kind == t.CHANGE_GOOD
            else f"{part.amount * times} {words.POOLS[part.what].title()}"
            for part in price
        ]
    )


def _setting_off(lore: Lore, s: Position, verb: str, n: int) -> Terms | None:
    house = s.tables.house
    match verb:
        case "knack":
            return Terms(gives=words.KNACK.text(lore.classes[n].knack))
        case "march":
            chance = odds.scouting(s, s.turn.destination).chance
            return Terms("", "One hex, with a scouting roll.", chance, "to scout")
        case "hurry":
            price = paces.hurry_price(s)
            gives = "Two hexes, unscouted. A site or the beast stops you."
            return Terms(f"{price} Stamina" if price else "", gives)
        case "camp":
            health = "" if s.party.poisoned else f"+{house.rest_health} Health, "
            gives = {
                t.RESTING: f"{health}+{house.rest_stamina} Stamina, +{house.rest_will} Will.",
                t.GLEANING: f"The hex is then bare for {count(house.gather_days, 'day')}.",
                t.STUDYING: "Meet it today, as if scouted.",
                t.BUILDING: "A day’s work on a building here.",
            }[n]
            quiet = odds.chance(1, lambda total: rolls.is_quiet(s, total))
            return Terms("", gives, quiet, "undisturbed")
        case "lay low":
            return Terms("Next turn’s move", "Meet nothing here today, not even a site.")
        case "item" if s.step == steps.PACING:
            return Terms("The item", words.ITEM.text(lore.items[n].effect))
        case "lure":
            gives = "Its next move is toward this party."
            return Terms(lore.amount(s.tables.oil, 1), gives, odds.luring(s).chance, "to lure it")
    return None


def _in_town(lore: Lore, s: Position, verb: str, n: int) -> Terms | None:
    match verb:
        case "do":
            row, activity = lore.activities[n], s.tables.activities[n]
            by_die = [
                (die, cell) for die, cell in enumerate((row.four, row.five, row.six), 4) if cell
            ]
            gives = [words.PASTIME.text(row.effect)]
            gives += [f"On {die}: {words.PASTIME.text(cell)}" for die, cell in by_die]
            cost = _price(lore, activity.price, towns.times_price(s, n))
            chance = len(by_die) / 6 if by_die else None
            return Terms(cost, " ".join(gives).strip(), chance, "to pay off" * bool(by_die))
        case "buy":
            item = lore.items[n]
            return Terms(lore.amount(s.tables.gold, item.gold), words.ITEM.text(item.effect))
        case "lot":
            price = stall.price_to(s, s.commons.lots[n])
            return Terms(lore.amount(s.tables.gold, price) if price else "")
        case "sell":
            free = s.tables.house.lots - stall.lots_of(s, s.seat)
            return Terms(gives=f"You have room for {count(free, 'more lot')}.")
        case "price" if n == 1 and barter.in_hand(s).thing < a.AN_INFORMATION:
            chance = odds.chance(1, lambda total: total >= s.tables.house.stranger_roll)
            return Terms("", "A stranger buys the oldest such lot.", chance, "each dawn")
        case "price":
            return Terms(gives="Only another player can take it.")
    return None


def _dealing(lore: Lore, s: Position, verb: str, n: int) -> Terms | None:
    house = s.tables.house
    match verb:
        case "ask":
            waits = barter.needs_answer(s, s.parties[n])
            return Terms(
                gives="They answer in their next turn." if waits else "You have their leave."
            )
        case "store":
            goods = [lore.amount(good, x) for good, x in enumerate(buildings.spare(s, n)) if x]
            return Terms(listed(goods), "Whoever builds here uses them first.")
        case "tell":
            cache = words.CACHE.text(lore.sites[n // MOST_PLAYERS].cache)
            return Terms("Your back way", f"They get the back way, and its cache. {cache}".strip())
        case "spread":
            gives = (
                f"All have +{house.spread_scouting} to scout it and +{house.spread_combat} in "
                f"combat there. You gain {house.spread_reputation} Reputation when it is cleared, "
                f"up to {house.common_fame}."
            )
            return Terms("The back way and its cache", gives)
    return None


def _talking(lore: Lore, s: Position, verb: str, n: int) -> Terms | None:
    match verb:
        case "talk" if s.step == steps.PLEADING:
            return Terms("", _stakes(lore, s), *_earning(s, False))
        case "urge" if s.step == steps.PLEADING:
            return Terms("1 Will", "+1 to the margins.", *_earning(s, True))
        case "talk" | "urge":
            difficulty = rolls.difficulty_now(s) - (verb == "urge")
            chance = odds.persuading(s, difficulty).chance
            if verb == "urge":
                return Terms("1 Will", "+1 to persuade.", chance, "to persuade then")
            return Terms("", _stakes(lore, s), chance, "to persuade")
        case "pay":
            row = lore.encounters[s.meeting.current().row]
            gives = words.HAPPENING.text(row.success) or "They let you by."
            return Terms(_price(lore, s.meeting.parley().price), gives)
        case "adjourn":
            return Terms(gives="Hear where both pieces lie. The next to enter must finish it.")
        case "stake":
            dispute = rolls.dispute_here(s)
            pieces, bonus = disputes.pieces_held(s, dispute), rolls.persuasion_bonus(s)
            schism, impasse, accord = odds.verdicts(s, dispute, pieces, bonus, n)
            gives = f"Impasse {percent(round(impasse, 9))}, schism {percent(round(schism, 9))}."
            if size(s.sites.schisms) + 1 == s.calendar.goal.schisms:
                gives += " One more schism loses the game."
            return Terms(f"{n} Luck" if n else "", gives, accord, "for accord")
    return None


def _earning(s: Position, urging: bool) -> tuple[float, str]:
    """That a piece earns a die, or two if one is near certain. Will helps the first plea alone."""
    first, second = rolls.dispute_here(s).difficulties
    edge = rolls.persuasion_margin(s, first, 0) + rolls.persuasion_margin(s, second, 0)
    edge -= s.meeting.urged

    def chance(dice: int, more: int) -> float:
        return odds.chance(4, lambda total: rolls.dice_earned(total + edge + more) >= dice)

    if chance(1, 0) > _NEAR_CERTAIN:
        return chance(2, urging), "to earn 2 dice"
    return chance(1, urging), "to earn a die"


def _stakes(lore: Lore, s: Position) -> str:
    if s.step == steps.PLEADING:
        return "Add both margins: 1 to 4 earns a die for the verdict, and 5 or more two."
    row = lore.encounters[s.meeting.current().row]
    failure = " ".join(filter(None, [words.HAPPENING.text(row.failure), row.foe and "An ambush."]))
    success = words.HAPPENING.text(row.success) or "They let you by."
    return f"{success} Or else: {failure}" if failure else success


def _fighting(lore: Lore, s: Position, verb: str, n: int) -> Terms | None:
    if verb == "face" and s.step == steps.APPROACHING:
        return Terms(gives="Unscouted.")
    if s.meeting.encounter is None or s.meeting.encounter.foe is None:
        return None
    dice, tired = rolls.dice_now(s), ["1 Stamina"] * bool(s.meeting.rounds)
    match verb:
        case "fight" | "dare" if s.meeting.with_crisis:  # It is worn down, and seldom beaten.
            daring = verb == "dare"
            chance = odds.wounding(s, s.meeting.foe(), dice + daring).chance
            return Terms(listed(["1 Will"] * daring + tired), "", chance, "to wound it")
        case "fight" | "face":
            return Terms(listed(tired), "", forecast.winning(s, dice, 0), "to win in the end")
        case "dare":
            chance = forecast.winning(s, dice, s.party.pools[t.WILL])
            return Terms(listed(["1 Will", *tired]), "", chance, "to win, daring while you can")
        case "flee":
            return Terms(listed(["1 Stamina", *["1 Reputation"] * s.meeting.at_site]))
        case "item" if s.meeting.with_crisis:
            return Terms("The item", words.ITEM.text(lore.items[n].effect))
        case "back way" | "item":
            twin = s.copy()
            flow.decide(twin, a.BACK_WAY if verb == "back way" else a.USE_ITEM + n)
            over = twin.step != steps.FIGHTING
            chance = 1.0 if over else forecast.winning(twin, rolls.dice_now(twin), 0)
            if verb == "item":
                gives = words.ITEM.text(lore.items[n].effect)
                return Terms("The item", gives, chance, "to win in the end")
            cache = words.CACHE.text(lore.sites[s.world.site(s.party.where)].cache)
            unseen = ", catch it unwary" if rolls.wariness(s) else ""
            gives = f"Count as scouted{unseen}, and win the cache. {cache}".strip()
            return Terms("All support", gives, chance, "to win in the end")
    return None
