"""Sentences for days, parties and the Prepare Phase."""

from guildhall.core.bits import members
from guildhall.core.events import Event
from guildhall.core.sentences import sentence, who
from guildhall.core.text import count, listed
from guildhall.games.hexcrawl.pack.effects import BONUSES, POOLS, bonus_text
from guildhall.games.hexcrawl.rules import campaign, facts, tables
from guildhall.games.hexcrawl.rules.party import Character
from guildhall.games.hexcrawl.text.bearings import COMPASS, whereabouts
from guildhall.games.hexcrawl.text.telling import Teller, Wording

_TABLE_EVENTS = {
    "join": "{} joins the expedition.",
    "return": "{} is back.",
    "leave": "{} is away until further notice.",
    "skip": "Skip ’em: the others go on without {}.",
}
_FED = (
    "The land fed us.",
    "We dined on roots and optimism.",
    "Foraging went well.",
    "Something obliging walked into the pot.",
    "We found mushrooms, and waited an hour, and were fine.",
    "There were berries, for those who got there first.",
    "We had eggs. We did not ask whose.",
    "Supper was green and there was plenty of it.",
    "We tickled a trout until it gave in.",
    "Nettle soup, again, but hot.",
    "We ate what the birds were eating.",
    "The snares paid out.",
    "We robbed a squirrel of its life’s savings.",
)
_ATE = (
    "We ate from our packs.",
    "Another ration gone.",
    "Breakfast was yesterday’s bread.",
    "We broke a biscuit, with a rock.",
    "The cheese was put out of its misery.",
    "We had porridge, sliced.",
    "The packs are lighter, and we are not much heavier.",
)
_HEARD = ("We heard tell of {}.", "There was talk of {}.", "Somebody mentioned {}.")
_SPREAD = ("We spread word of {}.", "We told anyone who would listen about {}.")
_NOUNS = {tables.GAIN_PP: "PP", tables.REPUTATION: "Reputation"}
_DOOMS = {
    campaign.HOME_FELL: "On day {} the beast walks into home, and the last lamp goes out.",
    campaign.SCHISMS: "On day {} there is one schism too many. Nobody will ask the Guild again.",
}


def _took(t: Teller, member: Character, skill: int, kind: str, verb: str) -> None:
    name = t.lore.skills[skill].name
    t.say(kind, f"{t.lore.character(member)} {verb} {name}.", name)


def _in_full(t: Teller, member: Character) -> str:
    return f"{t.lore.character(member)} the {t.lore.classes[member.calling.row].name}"


# Days and turns.


def _dawned(t: Teller, fact: facts.Dawned) -> None:
    sky = t.lore.weather[fact.weather]
    data = {"day": t.day, "weather": fact.weather, "dice": fact.faces}
    t.tell(Event(f"Day {t.day}, {sky.season}: {sky.name}", "heading", data=data))


def _passed(t: Teller, fact: facts.Passed) -> None:
    t.tell(Event(t.of_player("{} passes."), "pass", t.seat))


def _table_event(t: Teller, fact: facts.TableEvent) -> None:
    kept = fact.event == "leave" and t.day == 1  # A table starts by emptying its open seats.
    words = "A place is kept for {}." if kept else _TABLE_EVENTS[fact.event]
    t.tell(Event(sentence(words, who(fact.seat)), fact.event, fact.seat))


def _ended(t: Teller, fact: facts.Ended) -> None:
    if fact.won:
        text = f"On day {t.day} the expedition has done what it set out to do."
    elif fact.doom:
        text = _DOOMS[fact.doom].format(t.day)
    elif fact.endless:
        text = f"After {count(t.day, 'day')}, the journal is closed."
    else:
        text = f"The last of {count(t.day, 'day')} has gone, and the work is not done."
    t.tell(Event(text, "end"))


# Parties.


def _formed(t: Teller, fact: facts.Formed) -> None:
    people = listed([_in_full(t, member) for member in fact.members])
    verb = "recruits a party to the guild for 1,000 Gold" if fact.recruited else "gathers a party"
    tale = f"We signed the Guild’s book: {people}."
    classes = [t.lore.classes[member.calling.row].name for member in fact.members]
    used = {"cards_used": classes} if fact.campaign else {}
    t.say("party", t.of_player("{} {}: {}.", verb, people), "", tale=tale, **used)
    known = [(t.lore.character(member), _skills(t, member)) for member in fact.members]
    if lines := [f"{name} knows {listed(skills)}." for name, skills in known if skills]:
        t.say(
            "learn", " ".join(lines), cards_used=[skill for _, skills in known for skill in skills]
        )


def _skills(t: Teller, member: Character) -> list[str]:
    return [t.lore.skill(member, index).name for index in members(member.skills)]


def _hired(t: Teller, fact: facts.Hired) -> None:
    name = _in_full(t, fact.member)
    t.say("hire", f"{name} joins the party.", tale=f"{name} threw in with us.")


def _learned(t: Teller, fact: facts.Learned) -> None:
    _took(t, fact.member, fact.skill, "learn", "learns")


# The Prepare Phase.


def _planned(t: Teller, fact: facts.Planned) -> None:
    way = f"{COMPASS[fact.direction]}, into the {t.land(fact.terrain)}"
    if fact.strayed:
        text = t.of_player("{}’s party is Lost, and will stray {}.", way)
        t.say_roll(fact.strayed, text, False, "We woke Lost.")
    else:
        t.say("plan", t.of_player("{}’s party plans to go {}.", way))


def _traded(t: Teller, fact: facts.Traded) -> None:
    drunk = fact.paid - fact.trade.price * fact.lots
    toast = f", and drinks {drunk:,} more" if drunk else ""
    text = f"The party trades {t.lore.trade(fact.trade, fact.lots)}{toast}."
    tale = f"We haggled in {t.lore.market(fact.market)}."
    t.say("trade", text, t.lore.markets[fact.market.row].name, tale=tale)


def _collapsed(t: Teller, fact: facts.Collapsed) -> None:
    name = t.lore.market(fact.market)
    text = f"Market Collapse! The party has made something from nothing, and {name} shuts for good."
    tale = f"We found a flaw in the prices, and {name} will never trade again. We learned a lot."
    t.say("collapse", text + t.of_player(" {} has {} PP to share.", fact.pp), tale=tale)


def _shared(t: Teller, fact: facts.Shared) -> None:
    t.say("share", t.of_player("{} has shared out the PP."))


def _used(t: Teller, fact: facts.Used) -> None:
    _took(t, fact.member, fact.skill, "use", "uses")


def _consumed(t: Teller, fact: facts.Consumed) -> None:
    t.say("consume", f"The party uses {t.lore.amount(fact.good, 1)}.", t.lore.goods[fact.good].name)


def _heard(t: Teller, fact: facts.Heard) -> None:
    row = t.lore.sites[fact.site]
    saying = f" “{row.rumour}”" if row.rumour else ""
    clue = f"You hear of {row.name}, {whereabouts(fact.where)}.{saying}"
    tale = {"tale": t.one_of(_HEARD, fact.site).format(row.name) + saying}
    t.tell(Event(clue, "rumour", t.seat, data=tale, only_for=t.seat))
    t.tell(Event(t.of_player("{} hears a rumour."), "rumour", t.seat, not_for=t.seat))


def _spread(t: Teller, fact: facts.Spread) -> None:
    name = t.lore.sites[fact.site].name
    text = t.of_player("{} spreads word of {}, {}.", name, whereabouts(fact.where))
    t.say("spread", text, tale=t.one_of(_SPREAD, fact.site).format(name))


def _foraged(t: Teller, fact: facts.Foraged) -> None:
    result = "finds enough" if fact.fed else "finds too little"
    text = f"The party forages in the {t.land(fact.terrain)}, and {result}."
    t.say_roll(fact.roll, text, fact.fed, t.one_of(_FED) if fact.fed else "")


def _ate(t: Teller, fact: facts.Ate) -> None:
    t.say("supplies", f"The party eats {t.lore.amount(fact.good, 1)}.", tale=t.one_of(_ATE))


def _hungered(t: Teller, fact: facts.Hungered) -> None:
    text = f"The party goes hungry, and loses {fact.stamina} Stamina."
    t.say("supplies", text, tale="We went hungry.")


def _rerolled(t: Teller, fact: facts.Rerolled) -> None:
    t.say("luck", "The party spends 1 Luck to re-roll a 1.")


def _affected(t: Teller, fact: facts.Affected) -> None:
    kind, what, amount, lost = fact
    verb = "gains" if amount > 0 else "loses"
    if kind == tables.GET_LOST and lost:
        t.say("lost", "The party is Lost.", tale="We no longer know where we are.")
    elif kind == tables.GET_LOST:
        t.say("effect", "A Beacon’s light shows the way.", tale="We steered by the Beacon.")
    elif kind == tables.SHAKE_OFF:
        t.say("effect", "The party has its bearings again.", tale="We soon found the way.")
    elif kind == tables.BOOST:
        t.say("effect", f"The party has {bonus_text(BONUSES[what], amount)} today.")
    elif amount and kind == tables.CHANGE_GOOD:
        goods = t.lore.amount(what, abs(amount))
        counted = {"good": what, "amount": amount} if t.lore.scenarios else {}
        t.say("effect", f"The party {verb} {goods}.", "", **{verb: goods}, **counted)
    elif amount:
        noun = _NOUNS.get(kind) or POOLS[what].title()
        t.say("effect", f"The party {verb} {abs(amount)} {noun}.")


WORDING: Wording = {
    facts.Dawned: _dawned,
    facts.Passed: _passed,
    facts.TableEvent: _table_event,
    facts.Ended: _ended,
    facts.Formed: _formed,
    facts.Hired: _hired,
    facts.Learned: _learned,
    facts.Planned: _planned,
    facts.Traded: _traded,
    facts.Collapsed: _collapsed,
    facts.Shared: _shared,
    facts.Used: _used,
    facts.Consumed: _consumed,
    facts.Heard: _heard,
    facts.Spread: _spread,
    facts.Foraged: _foraged,
    facts.Ate: _ate,
    facts.Hungered: _hungered,
    facts.Rerolled: _rerolled,
    facts.Affected: _affected,
}
