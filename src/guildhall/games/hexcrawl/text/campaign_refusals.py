"""Which of the campaign's rules forbids a move. None of it depends on another seat's secret."""

from guildhall.core.bits import has, members
from guildhall.core.packed.axial import distance
from guildhall.core.text import count
from guildhall.games.hexcrawl.pack.effects import PRICE
from guildhall.games.hexcrawl.pack.lore import Lore
from guildhall.games.hexcrawl.rules import actions as a
from guildhall.games.hexcrawl.rules import barter, limits, paces, rolls, stall, steps, towns
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.tables import GLEANING, STAMINA, STUDYING, WILL
from guildhall.games.hexcrawl.rules.world import HOME

_CAMP = (steps.PROVISIONING, steps.ABILITIES)
_STEP_FOUR = "Trade comes before abilities and rumours, so it is over for now."
NOW = {
    steps.CHOOSING_KNACK: "Pick the knack of one of the party’s classes.",
    steps.PACING: "Choose a pace: march, hurry or camp.",
    steps.HURRYING: "Choose an open hex beyond, and not the one that the party came from.",
    steps.APPROACHING: "Enter the site, or stay in camp.",
    steps.PARLEYING: "Talk, pay, or else fight or leave.",
    steps.DISPUTING: "Stake Luck and arbitrate, or adjourn if nobody has.",
    steps.PLEADING: "Put the Information to both sides. Beforehand, 1 Will buys +1.",
    steps.OFFERING: "Choose something that is held, and that there is room for.",
    steps.PRICING: "A lot’s price is nothing, its worth or double.",
}


def tries(s: Position) -> list[int]:
    """What a person may well try now, legal or not."""
    items = [a.USE_ITEM + item.row for item in s.party.items]
    if s.step == steps.PACING:
        return [a.MARCH, a.HURRY, *range(a.CAMP, a.KNACK), *items]
    if s.step == steps.HURRYING:
        return [a.GO + way for way in range(6)]
    if s.step == steps.FIGHTING:
        return [a.RETREAT, a.DARE, a.FLEE, *items]
    if s.step == steps.PARLEYING:
        return [a.URGE, a.PAY]
    if s.step == steps.DISPUTING:
        return [a.ADJOURN, *range(a.STAKE, a.PRICE)]
    if s.step not in (*_CAMP, steps.WORKING):
        return []
    others = [n for n, party in enumerate(s.parties) if party is not s.party]
    moves = [verb + n for verb in (a.GIVE, a.ASK) for n in others]
    if s.step == steps.WORKING:
        return moves + [a.ACTIVITY + row for row in range(len(s.tables.activities))]
    if stall.is_at(s, s.party.where):
        moves += [a.SELL, *(a.BUY_ITEM + item.row for item in s.tables.items)]
        moves += [a.BUY_LOT + place for place in range(len(s.commons.lots))]
    for site in members(s.sites.rumours[s.seat]):
        first = a.TELL + site * limits.MOST_PLAYERS
        moves += [first + seat for seat in range(s.tables.players) if seat != s.seat]
    return moves + [a.LURE] * bool(s.crisis.where)


def why_not(lore: Lore, s: Position, verb: str, n: int) -> str:
    """Nothing, if no more can be said than what the step asks for."""
    if s.step == steps.PACING:
        return _pacing(s, verb, n)
    if s.step in (*_CAMP, steps.WORKING) and verb in ("give", "ask"):
        return _no_offer(s, n)
    if s.step == steps.WORKING:
        return _arriving(lore, s, verb, n)
    if s.step in _CAMP:
        return _stalling(lore, s, verb, n) or _in_camp(lore, s, verb, n)
    return _meeting(lore, s, verb, n)


def _pacing(s: Position, verb: str, n: int) -> str:
    party = s.party
    match verb:
        case "march" | "hurry" | "item" if party.must_camp:
            return "The party laid low yesterday, so it must camp."
        case "march" | "hurry" if not s.can_enter(s.turn.destination):
            return "The party can no longer enter that hex."
        case "hurry" if party.pools[STAMINA] < paces.hurry_price(s):
            price, held = paces.hurry_price(s), party.pools[STAMINA]
            return f"Hurrying costs {price} Stamina, and the party has {held}."
        case "camp" if n == GLEANING:
            day = s.commons.gathered.get(party.where, 0)
            bare = day > s.calendar.day
            return f"This hex is picked bare until day {day}." if bare else "Nothing grows here."
        case "camp" if n == STUDYING:
            return "There is no foe on this hex to study."
        case "camp":
            return "The party can pay for no building that has room here."
        case "item":
            return "Only an item that recalls can replace a pace, and not at home."
    return ""


def _no_offer(s: Position, place: int) -> str:
    if s.step in _CAMP and s.visit.over:
        return _STEP_FOUR
    if s.turn.offers >= s.tables.house.offers:
        return f"A party makes {count(s.tables.house.offers, 'offer')} in a turn at most."
    if place >= len(s.parties) or not barter.is_company(s, s.parties[place]):
        return "Parties trade only on the same hex, and not while a player is away."
    return "There is nothing to hand over."


def _arriving(lore: Lore, s: Position, verb: str, n: int) -> str:
    if verb == "build" and s.turn.is_camped():
        return "A camp has one chore. To build, camp and build."
    if verb != "do" or n >= len(lore.activities):
        return ""
    row, times = lore.activities[n], towns.times_price(s, n)
    if not towns.is_town(s, s.party.where):
        return "Activities are for home, a town or a Guildhall."
    if has(s.visit.activities_done, n) and not times:
        return "Each activity can be picked once in a visit."
    if not times:
        day = towns.welcome_from(s.party, s.party.where)
        return f"This place has no more for the party until day {day}."
    if not towns.would_help(s, n):
        return f"{row.name} would do nothing now."
    again = f" A repeat costs {times} times that." if times > 1 else ""
    return f"{row.name} costs {PRICE.text(row.price)}{again} The party cannot pay."


def _stalling(lore: Lore, s: Position, verb: str, n: int) -> str:
    if verb not in ("sell", "buy", "lot"):
        return ""
    gold, lots = s.party.goods[s.tables.gold], s.commons.lots
    if verb == "buy" and (s.party.where != HOME or s.world.market(HOME) is None):
        return "Items are sold at home, while its market is open."
    if not stall.is_at(s, s.party.where):
        return "The stall is at home, and in each Guildhall."
    if s.visit.over:
        return _STEP_FOUR
    if s.turn.uses >= limits.MOST_USES:
        return f"A party does {limits.MOST_USES} such things in a turn at most."
    if verb == "sell":
        return f"A player has {count(s.tables.house.lots, 'lot')} at most, of what the party holds."
    if n >= len(lore.items if verb == "buy" else lots):
        return "Nothing like that is for sale."
    price = lore.items[n].gold if verb == "buy" else stall.price_to(s, lots[n])
    if price > gold:
        return f"That costs {lore.amount(s.tables.gold, price)}, and the party has {gold:,}."
    return f"A party holds {limits.ITEM_SLOTS} items and one vehicle."


def _in_camp(lore: Lore, s: Position, verb: str, n: int) -> str:
    match verb:
        case "lure" if not s.crisis.where:
            return "No beast is abroad."
        case "lure" if distance(s.party.where, s.crisis.where) > limits.CRISIS_REACH:
            return f"The beast can be lured from {limits.CRISIS_REACH} hexes at most."
        case "lure" if s.crisis.lured_by == s.party.number:
            return "The beast is already coming for this party."
        case "lure":
            return f"A lure burns {lore.amount(s.tables.oil, 1)}."
        case "tell" if not has(s.sites.rumours[s.seat], n // limits.MOST_PLAYERS):
            return "You can only tell a rumour that you hold."
        case "tell" if s.turn.tellings >= s.tables.house.tellings:
            return f"A player tells {count(s.tables.house.tellings, 'rumour')} in a turn at most."
        case "tell":
            return "A rumour is told to another player who is not away."
        case "agree" | "refuse":
            return "No such ask is open to you, or it can no longer be paid."
    return ""


def _meeting(lore: Lore, s: Position, verb: str, n: int) -> str:
    match verb, s.step:
        case ("dare", steps.FIGHTING) | ("urge", steps.PARLEYING | steps.PLEADING) if (
            not s.party.pools[WILL]
        ):
            return "That costs 1 Will, and the party has none."
        case "retreat", steps.FIGHTING:
            return "Before the first round a party can only flee."
        case "flee", steps.FIGHTING if s.meeting.rounds:
            return "It is too late to flee, but the party can retreat."
        case "flee", steps.FIGHTING:
            ambush = rolls.is_surprised(s)
            return "There is no fleeing an ambush." if ambush else "Fleeing costs 1 Stamina."
        case "back way", steps.FIGHTING:
            return "The back way needs the site’s rumour, and comes before the first round."
        case "item", steps.FIGHTING:
            return "That item is of no use in this round."
        case "pay", steps.PARLEYING:
            price = PRICE.text(lore.encounters[s.meeting.current().row].pay)
            return f"They want {price} The party cannot pay." if price else "They cannot be paid."
        case "adjourn", steps.DISPUTING:
            return "It has been adjourned once, so this party must finish it."
        case "stake", steps.DISPUTING:
            return "A party stakes Luck that it has, up to its Reputation."
    return ""
