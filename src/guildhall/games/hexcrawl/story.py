"""What happens, in sentences: the log at the table, and the expedition's journal."""

from collections.abc import Sequence
from typing import Any

from guildhall.core.events import Event, who
from guildhall.core.text import count, listed
from guildhall.games.hexcrawl import odds
from guildhall.games.hexcrawl.bearings import COMPASS, coordinates, whereabouts
from guildhall.games.hexcrawl.lore import lore_of
from guildhall.games.hexcrawl.rules import steps
from guildhall.games.hexcrawl.rules import tables as t
from guildhall.games.hexcrawl.rules.loops import Trade
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.world import beside
from guildhall.games.hexcrawl.vocabulary import BONUSES, BUILDINGS, POOLS, bonus_text, signed

_TABLE_EVENTS = {
    "join": "{} joins the expedition.",
    "return": "{} is back.",
    "leave": "{} is away until further notice.",
    "skip": "Skip ’em: the others go on without {}.",
}


_FED = ("The land fed us.", "We dined on roots and optimism.", "Foraging went well.")
_ATE = ("We ate from our packs.", "Another ration gone.", "Breakfast was yesterday’s bread.")
_SCOUTED = ("picked our way", "made good time", "followed our scouts", "slipped")
_UNSCOUTED = ("trudged", "blundered", "pushed on", "stumbled")


def _one_of(s: Position, phrases: Sequence[str]) -> str:
    return phrases[(s.day + s.party.number) % len(phrases)]


def _say(s: Position, kind: str, text: str, card: str = "", **data: Any) -> None:
    """`tale` in the data is the same deed as the journal tells it, if the journal does."""
    about = {"party": s.party.number, "party_name": lore_of(s.game).party(s.party), **data}
    s.tell(Event(text, kind, s.seat, card, about))


def _say_roll(s: Position, text: str, good: bool | None = None, tale: str = "") -> None:
    roll = odds.thrown(s)
    added = "".join(f", {label} {signed(number)}" for label, number in roll["modifiers"])
    result = f" = {roll['total']}".replace("-", "−") if added or len(roll["dice"]) > 1 else ""
    working = f"{' + '.join(map(str, roll['dice']))}{added}{result}"
    _say(s, "roll", f"{text} (Rolled {working}.)", said=text, good=good, tale=tale, **roll)


def _land(s: Position, where: int) -> str:
    return lore_of(s.game).terrains[s.world.terrain(where)].name


def _goods(s: Position, amounts: Sequence[int]) -> str:
    lore = lore_of(s.game)
    return listed([lore.amount(good, n) for good, n in enumerate(amounts) if n]) or "nothing"


def _took(s: Position, slot: int, index: int, kind: str, verb: str) -> None:
    lore, member = lore_of(s.game), s.party.members[slot]
    name = lore.skill(member, index).name
    _say(s, kind, f"{lore.character(member)} {verb} {name}.", name)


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
    _say(s, "party", f"{who(s.seat)} {verb}: {listed(people)}.", tale=tale)
    for slot, member in enumerate(s.party.members):
        for index in range(len(member.calling.skills)):
            if t.has(member.skills, index):
                learned(s, slot, index)


def hired(s: Position) -> None:
    lore, member = lore_of(s.game), s.party.members[-1]
    calling = lore.classes[member.calling.row].name
    name = f"{lore.character(member)} the {calling}"
    _say(s, "hire", f"{name} joins the party.", tale=f"{name} threw in with us.")


def learned(s: Position, slot: int, index: int) -> None:
    _took(s, slot, index, "learn", "knows" if s.step == steps.ENDING_TURN else "learns")


# The Prepare Phase.


def planned(s: Position, direction: int) -> None:
    way = f"{COMPASS[direction]}, into the {_land(s, s.destination)}"
    if s.step == steps.LOST_ROLL:
        _say_roll(
            s, f"{who(s.seat)}’s party is Lost, and will stray {way}.", False, "We woke Lost."
        )
    else:
        _say(s, "plan", f"{who(s.seat)}’s party plans to go {way}.")


def traded(s: Position, trade: Trade, lots: int, paid: int) -> None:
    drunk = paid - trade.price * lots
    toast = f", and drinks {drunk:,} more" if drunk else ""
    lore, market = lore_of(s.game), s.world.market(s.party.where)
    assert market is not None
    tale = f"We haggled in {lore.market(market)}."
    _say(s, "trade", f"The party trades {lore.trade(trade, lots)}{toast}.", tale=tale)


def collapsed(s: Position) -> None:
    place = s.world.place(s.party.where)
    assert place is not None
    assert place.market is not None
    name = lore_of(s.game).market(place.market)
    text = f"Market Collapse! The party has made something from nothing, and {name} shuts for good."
    tale = f"We found a flaw in the prices, and {name} will never trade again. We learned a lot."
    _say(s, "collapse", f"{text} {who(s.seat)} has {s.pp_to_share} PP to share.", tale=tale)


def shared(s: Position) -> None:
    _say(s, "share", f"{who(s.seat)} has shared out the PP.")


def used(s: Position, slot: int, index: int) -> None:
    _took(s, slot, index, "use", "uses")


def consumed(s: Position, good: int) -> None:
    lore = lore_of(s.game)
    _say(s, "consume", f"The party uses {lore.amount(good, 1)}.", lore.goods[good].name)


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
    _say(s, "spread", text, tale="We passed on what we had heard.")


def foraged(s: Position, fed: bool) -> None:
    tale = _one_of(s, _FED) if fed else ""
    result = "finds enough" if fed else "finds too little"
    _say_roll(s, f"The party forages in the {_land(s, s.party.where)}, and {result}.", fed, tale)


def ate(s: Position) -> None:
    _say(
        s,
        "supplies",
        f"The party eats {lore_of(s.game).amount(s.tables.ration, 1)}.",
        tale=_one_of(s, _ATE),
    )


def hungered(s: Position, stamina: int) -> None:
    _say(
        s,
        "supplies",
        f"The party goes hungry, and loses {stamina} Stamina.",
        tale="We went hungry.",
    )


def rerolled(s: Position) -> None:
    _say(s, "luck", "The party spends 1 Luck to re-roll a 1.")


def affected(s: Position, kind: int, what: int, amount: int) -> None:
    verb = "gains" if amount > 0 else "loses"
    if kind == t.GET_LOST:
        text = "The party is Lost." if s.party.lost else "A Beacon’s light shows the way."
        tale = "We no longer know where we are." if s.party.lost else "We steered by the Beacon."
        _say(s, "lost" if s.party.lost else "effect", text, tale=tale)
    elif kind == t.SHAKE_OFF:
        _say(s, "effect", "The party has its bearings again.", tale="We soon found the way.")
    elif kind == t.BOOST:
        _say(s, "effect", f"The party has {bonus_text(BONUSES[what], amount)} today.")
    elif amount and kind == t.CHANGE_GOOD:
        goods = lore_of(s.game).amount(what, abs(amount))
        _say(s, "effect", f"The party {verb} {goods}.", **{verb: goods})
    elif amount:
        noun = "PP" if kind == t.GAIN_PP else POOLS[what].title()
        _say(s, "effect", f"The party {verb} {abs(amount)} {noun}.")


# The Embark Phase.


def scouted(s: Position) -> None:
    if s.margin >= 0:
        manner = f"well scouted, with a bonus of {s.margin}"
    else:
        manner = "unscouted" if s.combat_dice() == 2 else "blind to any ambush"
    verb = "stays in" if s.destination == s.party.where else "enters"
    place = f"the {_land(s, s.destination)} at {coordinates(s.destination)}"
    gait = _one_of(s, _SCOUTED if s.margin >= 0 else _UNSCOUTED)
    ways = [way for way in range(6) if beside(s.party.where, way) == s.destination]
    land = _land(s, s.destination)
    tale = f"We {gait} {COMPASS[ways[0]]} into the {land}." if ways else "There was no way out."
    _say_roll(s, f"The party {verb} {place}, {manner}.", s.margin >= 0, tale)


def explored(s: Position, where: int) -> None:
    site, market = s.world.site(where), s.world.market(where)
    if site >= 0:
        name = lore_of(s.game).sites[site].name
        _say(s, "discovery", f"The party finds {name}.", tale=f"{name} stood before us.")
    if market is not None:
        market_opened(s, where)
    elif site < 0 and where != s.party.where:
        _say(s, "effect", "No site lies ahead.")


def market_opened(s: Position, where: int) -> None:
    lore, place = lore_of(s.game), s.world.place(where)
    assert place is not None
    assert place.market is not None
    name, row = lore.market(place.market), lore.markets[place.market.row]
    news = f"The party finds the town of {name}." if place.town else f"The post opens as {name}."
    tale = f"We came to {name}." if place.town else f"We named it {name}."
    _say(s, "discovery", f"{news} {row.text}".strip(), row.name, tale=f"{tale} {row.text}")


def salvaged(s: Position, gear: list[int]) -> None:
    tale = "We found the last camp of another party, and took what they no longer needed."
    _say(s, "discovery", f"The party finds the gear of the fallen: {_goods(s, gear)}.", tale=tale)


def worked(s: Position, kind: int, left: int) -> None:
    name = BUILDINGS[kind].title()
    if left:
        _say(
            s,
            "work",
            f"The party works on a {name}, which needs {count(left, 'more day')}.",
            tale=f"We worked on a {name}.",
        )
    else:
        _say(s, "building", f"The party finishes a {name}.", tale=f"We raised a {name}.")


def lit(s: Position, site: int) -> None:
    name = lore_of(s.game).sites[site].name
    _say(s, "beacon", f"The Beacon at {name} is lit!", tale=f"There is a fire at {name} again.")


# The Encounter Phase.


def rolled_encounter(s: Position) -> None:
    _say_roll(s, f"The party rolls on the {_land(s, s.party.where)} table.")


def met(s: Position, encounter: t.Encounter) -> None:
    lore = lore_of(s.game)
    row = lore.sites[encounter.row] if s.at_site else lore.encounters[encounter.row]
    kind, text = "site" if s.at_site else "encounter", f"{row.name}. {row.text}".strip()
    _say(s, kind, text, row.name, tale=row.text if s.at_site else f"{row.name}: {row.text}")


def avoided(s: Position, encounter: t.Encounter) -> None:
    _say(
        s,
        "effect",
        f"The party spends {encounter.avoid} Wits, and keeps out of trouble.",
        tale="We kept our wits about us.",
    )


def fought(s: Position, foe: t.Foe, result: int, wounds: int) -> None:
    name = lore_of(s.game).foes[foe.row].name
    if s.foe_health == 0:
        blow = "and wins"
    elif result > 0:
        blow = f"and deals {count(result, 'wound')}, leaving {s.foe_health}"
    else:
        blow = f"and loses {wounds} Health" if wounds else "and nobody is hurt"
    opening = "Ambushed, the party" if s.tally == 1 and s.combat_dice() == 1 else "The party"
    tale = f"We beat the {name}." if s.foe_health == 0 else f"The {name} drew blood." * (wounds > 0)
    _say_roll(s, f"{opening} fights the {name}, {blow}.", result > 0 if result else None, tale)


def retreated(s: Position) -> None:
    _say(s, "retreat", "The party retreats with nothing.", tale="We ran.")


def counted_spoils(s: Position) -> None:
    _say_roll(s, f"The spoils come to {count(s.loot_dice, 'loot die', 'loot dice')}.")


def looted(s: Position, prize: t.Encounter) -> None:
    _say_roll(s, f"Loot: {lore_of(s.game).loot[prize.row].name}.")


# The Recover Phase.


def faced_peril(s: Position, fatal: bool) -> None:
    if s.step == steps.WOUNDS_ROLL:
        peril = "At 0 Health, a character dies on 1 to 3."
    else:
        peril = "At 0 Stamina, a character dies on 2 or 3."
    _say_roll(s, f"{peril} {'One will not wake.' if fatal else 'All live.'}", not fatal)


def chosen(s: Position, slot: int) -> None:
    name = lore_of(s.game).character(s.party.members[slot])
    if s.step == steps.MOURNING:
        _say(s, "death", f"{name} dies.", tale=f"{name} did not wake. We built a cairn.")
    else:
        _say(
            s,
            "falter",
            f"{name} loses heart, and can use no skill until Will returns.",
            tale=f"{name} has stopped speaking.",
        )


def rested(s: Position, regained: Sequence[int]) -> None:
    gains = [f"{n} {pool.title()}" for pool, n in zip(POOLS, regained, strict=True) if n]
    _say(s, "rest", f"The party camps{', and regains ' + listed(gains) if gains else ''}.")


def perished(s: Position) -> None:
    where = coordinates(s.party.where)
    _say(
        s,
        "death",
        f"One alone cannot keep watch. The party is gone; its gear lies at {where}.",
        tale="Here the writing stops.",
    )
