"""The campaign's moves as notation, and in plain words."""

from bisect import bisect_right

from guildhall.core.bits import has
from guildhall.core.sentences import sentence, who
from guildhall.games.hexcrawl.pack.effects import BUILDINGS, CHORES, slug
from guildhall.games.hexcrawl.pack.lore import Lore
from guildhall.games.hexcrawl.rules import actions as a
from guildhall.games.hexcrawl.rules import barter, paces, stall, steps, things
from guildhall.games.hexcrawl.rules.campaign import Ask
from guildhall.games.hexcrawl.rules.limits import MOST_PLAYERS
from guildhall.games.hexcrawl.rules.position import Position

PRICES = ("nothing", "worth", "double")
# In the order of their numbers, from MARCH.
_PLAIN = {
    "march": "March",
    "hurry": "Hurry through, to a hex beyond",
    "lay low": "Lay low, and camp next turn",
    "leave": "Leave them be",
    "talk": "Talk",
    "urge": "Spend 1 Will for +1",
    "pay": "Pay",
    "dare": "Dare: fight with an extra die",
    "flee": "Flee",
    "back way": "Take the back way, with no support",
    "adjourn": "Adjourn the dispute",
    "lure": "Lure the beast",
    "trust": "Give standing leave to take what others ask for",
    "sell": "Leave a lot on the stall",
}
_RUNS = {
    a.CAMP: "camp",
    a.KNACK: "knack",
    a.STAKE: "stake",
    a.PRICE: "price",
    a.USE_ITEM: "item",
    a.BUY_ITEM: "buy",
    a.BUY_LOT: "lot",
    a.ACTIVITY: "do",
    a.STORE: "store",
    a.GIVE: "give",
    a.ASK: "ask",
    a.AGREE: "agree",
    a.REFUSE: "refuse",
    a.TELL: "tell",
    a.THING: "offer",
}
_STARTS, _PLAIN_VERBS = list(_RUNS), list(_PLAIN)


def split(action: int) -> tuple[str, int]:
    if action < a.CAMP:
        return _PLAIN_VERBS[action - a.MARCH], 0
    start = _STARTS[bisect_right(_STARTS, action) - 1]
    return _RUNS[start], action - start


def to_text(lore: Lore, s: Position, action: int) -> str:
    verb, n = split(action)
    match verb:
        case _ if verb in _PLAIN:
            return verb
        case "camp":
            return f"camp {CHORES[n]}"
        case "knack":
            return f"knack {slug(lore.classes[n].name)}"
        case "stake":
            return f"stake {n}"
        case "price":
            return f"price {PRICES[n]}"
        case "item" | "buy":
            return f"{verb} {slug(lore.items[n].name)}"
        case "do":
            return f"do {slug(lore.activities[n].name)}"
        case "store":
            return f"store {slug(BUILDINGS[n])}"
        case "give" | "ask":
            return f"{verb} {s.parties[n].number + 1}"
        case "tell":
            return f"tell {slug(lore.sites[n // MOST_PLAYERS].name)} {n % MOST_PLAYERS + 1}"
        case "offer":
            return f"offer {_thing(lore, *divmod(n, a.AMOUNTS))}"
    return f"{verb} {n + 1}"


def _thing(lore: Lore, thing: int, amount: int) -> str:
    if thing < a.AN_ITEM:
        return f"{amount or 'all'} {slug(lore.goods[thing].name)}"
    if thing < a.AN_INFORMATION:
        return f"item {slug(lore.items[thing - a.AN_ITEM].name)}"
    if thing == a.ANY_INFORMATION:
        return "information"
    return f"info {slug(lore.information[thing - a.AN_INFORMATION].name)}"


def describe(lore: Lore, s: Position, action: int) -> str:
    verb, n = split(action)
    match verb:
        case "trust" if has(s.commons.trusting, s.seat):
            return "Withdraw your standing leave"
        case "leave" if s.step == steps.APPROACHING:
            return "Stay in camp"
        case "talk" if s.step == steps.PLEADING:
            return "Put it to both sides"
        case "camp":
            return _camp(lore, s, CHORES[n])
        case "knack":
            return f"Take the {lore.classes[n].name}’s knack"
        case "stake":
            return f"Arbitrate, staking {n or 'no'} Luck"
        case "price":
            offer = barter.in_hand(s)
            gold = lore.amount(s.tables.gold, stall.price(s, offer.thing, offer.count, n))
            return (f"Ask {gold}, its worth", f"Ask {gold}, double")[n - 1] if n else "Ask nothing"
        case "item":
            return f"Use the {lore.items[n].name}"
        case "buy":
            return f"Buy the {lore.items[n].name}"
        case "lot":
            lot = s.commons.lots[n]
            wares = lore.thing(lot.thing, lot.count)
            return f"Take back {wares}" if lot.seller == s.seat else f"Buy {wares} at the stall"
        case "do":
            return lore.activities[n].name
        case "store":
            return f"Leave goods here for a {BUILDINGS[n].title()}"
        case "give" | "ask":
            party = s.parties[n]
            deed = "Give to" if verb == "give" else "Ask of"
            return sentence("{} {} ({})", deed, lore.party(party), who(party.owner))
        case "agree" | "refuse":
            return _answer(lore, s, s.commons.asks[n], verb == "agree")
        case "tell":
            site, seat = divmod(n, MOST_PLAYERS)
            return sentence("Tell {} of {}", who(seat), lore.sites[site].name)
        case "offer":
            return _offer(lore, s, *divmod(n, a.AMOUNTS))
    return _PLAIN[verb]


def _camp(lore: Lore, s: Position, chore: str) -> str:
    if chore == "gather":
        return f"Camp and gather {lore.amount(s.terrain(s.party.where).harvest, paces.harvest(s))}"
    return f"Camp and {chore}" + " the foe" * (chore == "study")


def _answer(lore: Lore, s: Position, ask: Ask, agreeing: bool) -> str:
    asker = s.numbered(ask.asker)
    assert asker is not None
    wanted = lore.thing(ask.thing, ask.count)
    return sentence("{} {} {}", "Give" if agreeing else "Refuse", who(asker.owner), wanted)


def _offer(lore: Lore, s: Position, thing: int, amount: int) -> str:
    verb = barter.in_hand(s).verb
    count = amount or things.held(s, barter.sides(s)[0], thing)
    deed = "Sell" if verb == a.SELL else "Give" if verb == a.GIVE else "Ask for"
    return f"{deed} {lore.thing(thing, count)}"
