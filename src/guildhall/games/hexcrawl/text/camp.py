"""Sentences for days, parties and the Prepare Phase."""

from guildhall.core.bits import has
from guildhall.core.events import Event
from guildhall.core.sentences import who
from guildhall.core.text import count, listed
from guildhall.games.hexcrawl.pack.effects import BONUSES, POOLS, bonus_text
from guildhall.games.hexcrawl.pack.lore import lore_of
from guildhall.games.hexcrawl.rules import steps
from guildhall.games.hexcrawl.rules import tables as t
from guildhall.games.hexcrawl.rules.loops import Trade
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.text import rolls as odds
from guildhall.games.hexcrawl.text.bearings import COMPASS, whereabouts
from guildhall.games.hexcrawl.text.telling import land_at, one_of, say, say_roll

_TABLE_EVENTS = {
    "join": "{} joins the expedition.",
    "return": "{} is back.",
    "leave": "{} is away until further notice.",
    "skip": "Skip ’em: the others go on without {}.",
}


_FED = ("The land fed us.", "We dined on roots and optimism.", "Foraging went well.")
_ATE = ("We ate from our packs.", "Another ration gone.", "Breakfast was yesterday’s bread.")


def _took(s: Position, slot: int, index: int, kind: str, verb: str) -> None:
    lore, member = lore_of(s.game), s.party.members[slot]
    name = lore.skill(member, index).name
    say(s, kind, f"{lore.character(member)} {verb} {name}.", name)


# Days and turns.


def dawned(s: Position) -> None:
    sky = lore_of(s.game).weather[s.weather.row]
    data = {"day": s.day, "weather": s.weather.row, "dice": odds.faces(s.dice)}
    s.tell(Event(f"Day {s.day}, {sky.season}: {sky.name}", "heading", data=data))


def passed(s: Position) -> None:
    s.tell(Event(f"{who(s.seat)} passes.", "pass", s.seat))


def table_event(s: Position, event: str, seat: int) -> None:
    s.tell(Event(_TABLE_EVENTS[event].format(who(seat)), event, seat))


def ended(s: Position) -> None:
    if s.goal_reached():
        text = f"On day {s.day} the expedition has done what it set out to do."
    elif s.tables.endless:
        text = f"After {count(s.day, 'day')}, the journal is closed."
    else:
        text = f"The last of {count(s.day, 'day')} has gone, and the work is not done."
    s.tell(Event(text, "end"))


# Parties.


def formed(s: Position) -> None:
    lore = lore_of(s.game)
    people = [
        f"{lore.character(m)} the {lore.classes[m.calling.row].name}" for m in s.party.members
    ]
    verb = "recruits a party to the guild for 1,000 Gold" if s.payer >= 0 else "gathers a party"
    tale = f"We signed the Guild’s book: {listed(people)}."
    say(s, "party", f"{who(s.seat)} {verb}: {listed(people)}.", tale=tale)
    for slot, member in enumerate(s.party.members):
        for index in range(len(member.calling.skills)):
            if has(member.skills, index):
                learned(s, slot, index)


def hired(s: Position) -> None:
    lore, member = lore_of(s.game), s.party.members[-1]
    calling = lore.classes[member.calling.row].name
    name = f"{lore.character(member)} the {calling}"
    say(s, "hire", f"{name} joins the party.", tale=f"{name} threw in with us.")


def learned(s: Position, slot: int, index: int) -> None:
    _took(s, slot, index, "learn", "knows" if s.step == steps.ENDING_TURN else "learns")


# The Prepare Phase.


def planned(s: Position, direction: int) -> None:
    way = f"{COMPASS[direction]}, into the {land_at(s, s.destination)}"
    if s.step == steps.LOST_ROLL:
        say_roll(s, f"{who(s.seat)}’s party is Lost, and will stray {way}.", False, "We woke Lost.")
    else:
        say(s, "plan", f"{who(s.seat)}’s party plans to go {way}.")


def traded(s: Position, trade: Trade, lots: int, paid: int) -> None:
    drunk = paid - trade.price * lots
    toast = f", and drinks {drunk:,} more" if drunk else ""
    lore, market = lore_of(s.game), s.world.market(s.party.where)
    assert market is not None
    tale = f"We haggled in {lore.market(market)}."
    text = f"The party trades {lore.trade(trade, lots)}{toast}."
    say(s, "trade", text, lore.markets[market.row].name, tale=tale)


def collapsed(s: Position) -> None:
    place = s.world.place(s.party.where)
    assert place is not None
    assert place.market is not None
    name = lore_of(s.game).market(place.market)
    text = f"Market Collapse! The party has made something from nothing, and {name} shuts for good."
    tale = f"We found a flaw in the prices, and {name} will never trade again. We learned a lot."
    say(s, "collapse", f"{text} {who(s.seat)} has {s.pp_to_share} PP to share.", tale=tale)


def shared(s: Position) -> None:
    say(s, "share", f"{who(s.seat)} has shared out the PP.")


def used(s: Position, slot: int, index: int) -> None:
    _took(s, slot, index, "use", "uses")


def consumed(s: Position, good: int) -> None:
    lore = lore_of(s.game)
    say(s, "consume", f"The party uses {lore.amount(good, 1)}.", lore.goods[good].name)


def heard(s: Position, site: int) -> None:
    row = lore_of(s.game).sites[site]
    saying = f" “{row.rumour}”" if row.rumour else ""
    clue = f"You hear of {row.name}, {whereabouts(s.site_at[site])}.{saying}"
    tale = {"tale": f"We heard tell of {row.name}.{saying}"}
    s.tell(Event(clue, "rumour", s.seat, data=tale, only_for=s.seat))
    s.tell(Event(f"{who(s.seat)} hears a rumour.", "rumour", s.seat, not_for=s.seat))


def spread(s: Position, site: int) -> None:
    name = lore_of(s.game).sites[site].name
    text = f"{who(s.seat)} spreads word of {name}, {whereabouts(s.site_at[site])}."
    say(s, "spread", text, tale="We passed on what we had heard.")


def foraged(s: Position, fed: bool) -> None:
    tale = one_of(s, _FED) if fed else ""
    result = "finds enough" if fed else "finds too little"
    say_roll(s, f"The party forages in the {land_at(s, s.party.where)}, and {result}.", fed, tale)


def ate(s: Position) -> None:
    say(
        s,
        "supplies",
        f"The party eats {lore_of(s.game).amount(s.tables.ration, 1)}.",
        tale=one_of(s, _ATE),
    )


def hungered(s: Position, stamina: int) -> None:
    say(
        s,
        "supplies",
        f"The party goes hungry, and loses {stamina} Stamina.",
        tale="We went hungry.",
    )


def rerolled(s: Position) -> None:
    say(s, "luck", "The party spends 1 Luck to re-roll a 1.")


def affected(s: Position, kind: int, what: int, amount: int) -> None:
    verb = "gains" if amount > 0 else "loses"
    if kind == t.GET_LOST:
        text = "The party is Lost." if s.party.lost else "A Beacon’s light shows the way."
        tale = "We no longer know where we are." if s.party.lost else "We steered by the Beacon."
        say(s, "lost" if s.party.lost else "effect", text, tale=tale)
    elif kind == t.SHAKE_OFF:
        say(s, "effect", "The party has its bearings again.", tale="We soon found the way.")
    elif kind == t.BOOST:
        say(s, "effect", f"The party has {bonus_text(BONUSES[what], amount)} today.")
    elif amount and kind == t.CHANGE_GOOD:
        goods = lore_of(s.game).amount(what, abs(amount))
        say(s, "effect", f"The party {verb} {goods}.", **{verb: goods})
    elif amount:
        noun = "PP" if kind == t.GAIN_PP else POOLS[what].title()
        say(s, "effect", f"The party {verb} {abs(amount)} {noun}.")
