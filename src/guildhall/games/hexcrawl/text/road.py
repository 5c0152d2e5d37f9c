"""Sentences for Embark, Encounter and Recover."""

from guildhall.core.packed.axial import beside
from guildhall.core.text import count, listed
from guildhall.games.hexcrawl.pack.effects import BUILDINGS, POOLS
from guildhall.games.hexcrawl.pack.lore import variations
from guildhall.games.hexcrawl.pack.sheets import EncounterRow
from guildhall.games.hexcrawl.rules import facts, rolls, steps, tables
from guildhall.games.hexcrawl.text.bearings import COMPASS, coordinates
from guildhall.games.hexcrawl.text.telling import Teller, Wording

_SCOUTED = (
    "picked our way",
    "made good time",
    "followed our scouts",
    "slipped",
    "went softly",
    "read the ground",
    "kept to cover",
)
_UNSCOUTED = (
    "trudged",
    "blundered",
    "pushed on",
    "stumbled",
    "argued our way",
    "clattered",
    "guessed our way",
)
_AVOIDED = (
    "We kept our wits about us.",
    "We saw that one coming.",
    "We were not born yesterday.",
    "We gave it a wide berth.",
    "Somebody had read about this.",
)
_BEATEN = (
    "We beat the {}.",
    "We got the better of the {}.",
    "That was the end of the {}.",
    "We saw off the {}.",
    "We had the last word with the {}.",
)
_RETREATED = (
    "We ran.",
    "We left in good order, at speed.",
    "We called it a draw, from a distance.",
)


# The Embark Phase.


def _scouted(t: Teller, fact: facts.Scouted) -> None:
    well, land = rolls.is_scouted(fact.margin), t.land(fact.terrain)
    if well:
        manner = f"well scouted, with a bonus of {fact.margin}"
    else:
        manner = "blind to any ambush" if fact.ambushed else "unscouted"
    ways = [COMPASS[way] for way in range(6) if beside(fact.start, way) == fact.end]
    verb, gait = "enters" if ways else "stays in", t.one_of(_SCOUTED if well else _UNSCOUTED)
    tale = f"We {gait} {ways[0]} into the {land}." if ways else "There was no way out."
    text = f"The party {verb} the {land} at {coordinates(fact.end)}, {manner}."
    t.say_roll(fact.roll, text, well, tale)


def _found_site(t: Teller, fact: facts.FoundSite) -> None:
    name = t.lore.sites[fact.site].name
    t.say("discovery", f"The party finds {name}.", tale=f"{name} stood before us.", site=name)


def _found_market(t: Teller, fact: facts.FoundMarket) -> None:
    name, row = t.lore.market(fact.market), t.lore.markets[fact.market.row]
    news = f"The party finds the town of {name}." if fact.town else f"The post opens as {name}."
    tale = f"We came to {name}." if fact.town else f"We named it {name}."
    t.say("discovery", f"{news} {row.text}".strip(), row.name, tale=f"{tale} {row.text}")


def _saw_nothing(t: Teller, fact: facts.SawNothing) -> None:
    t.say("effect", "No site lies ahead.")


def _salvaged(t: Teller, fact: facts.Salvaged) -> None:
    goods = listed([t.lore.amount(good, n) for good, n in enumerate(fact.gear) if n]) or "nothing"
    tale = "We found the last camp of another party, and took what they no longer needed."
    t.say("discovery", f"The party finds the gear of the fallen: {goods}.", tale=tale)


def _worked(t: Teller, fact: facts.Worked) -> None:
    name = BUILDINGS[fact.building].title()
    if fact.days_left:
        text = f"The party works on a {name}, which needs {count(fact.days_left, 'more day')}."
        t.say("work", text, tale=f"We worked on a {name}.")
    else:
        t.say("building", f"The party finishes a {name}.", tale=f"We raised a {name}.")


def _lit(t: Teller, fact: facts.Lit) -> None:
    name = t.lore.sites[fact.site].name
    t.say("beacon", f"The Beacon at {name} is lit!", tale=f"There is a fire at {name} again.")


# The Encounter Phase.


def _rolled_encounter(t: Teller, fact: facts.RolledEncounter) -> None:
    t.say_roll(fact.roll, f"The party rolls on the {t.land(fact.terrain)} table.")


def _met(t: Teller, fact: facts.Met) -> None:
    row, at_site = t.lore.meeting(fact.sheet, fact.row), fact.sheet == tables.AT_A_SITE
    lines = [row.text, *(variations(row.again) if isinstance(row, EncounterRow) else ())]
    kind, line = "site" if at_site else "encounter", lines[fact.before % len(lines)]
    text = f"{row.name}. {line}".strip()
    t.say(kind, text, row.name, tale=line if at_site and line else text)


def _avoided(t: Teller, fact: facts.Avoided) -> None:
    text = f"The party spends {fact.wits} Wits, and keeps out of trouble."
    t.say("effect", text, tale=t.one_of(_AVOIDED))


def _fought(t: Teller, fact: facts.Fought) -> None:
    name, tale = t.lore.foes[fact.foe].name, ""
    toll = fact.result > 0 and t.lore.crisis(fact.foe) is not None
    if fact.health_left == 0:
        blow, tale = "wins", t.one_of(_BEATEN, fact.foe).format(name)
    elif fact.result > 0:
        blow = f"deals {count(fact.result, 'wound')}, leaving {fact.health_left}"
        blow += f". Its blow costs {fact.blow} Health" if fact.blow else ""
        tale = f"We wore it down to {fact.health_left} health." if toll else ""
    elif fact.wounds:
        blow, tale = f"loses {fact.wounds} Health", f"The {name} drew blood."
    else:
        blow = "nobody is hurt"
    opening = "Ambushed, the party" if fact.surprised else "The party"
    good = fact.result > 0 if fact.result else None
    t.say_roll(fact.roll, f"{opening} fights the {name}, and {blow}.", good, tale, toll=toll)


def _retreated(t: Teller, fact: facts.Retreated) -> None:
    t.say("retreat", "The party retreats with nothing.", tale=t.one_of(_RETREATED))


def _counted_spoils(t: Teller, fact: facts.CountedSpoils) -> None:
    t.say_roll(fact.roll, f"The spoils come to {count(fact.dice, 'loot die', 'loot dice')}.")


def _looted(t: Teller, fact: facts.Looted) -> None:
    t.say_roll(fact.roll, f"Loot: {t.lore.loot[fact.row].name}.")


# The Recover Phase.


def _faced_peril(t: Teller, fact: facts.FacedPeril) -> None:
    if fact.roll.step == steps.WOUNDS_ROLL:
        peril = "At 0 Health, a character dies on 1 to 3."
    else:
        peril = "At 0 Stamina, a character dies on 2 or 3."
    fate = "One will not wake." if fact.fatal else "All live."
    t.say_roll(fact.roll, f"{peril} {fate}", not fact.fatal)


def _died(t: Teller, fact: facts.Died) -> None:
    name = t.lore.character(fact.member)
    t.say("death", f"{name} dies.", tale=f"{name} did not wake. We built a cairn.")


def _faltered(t: Teller, fact: facts.Faltered) -> None:
    name = t.lore.character(fact.member)
    text = f"{name} loses heart, and can use no skill until Will returns."
    t.say("falter", text, tale=f"{name} has stopped speaking.")


def _rested(t: Teller, fact: facts.Rested) -> None:
    gains = [f"{n} {pool.title()}" for pool, n in zip(POOLS, fact.regained, strict=True) if n]
    t.say("rest", f"The party sleeps{', and regains ' + listed(gains) if gains else ''}.")


def _perished(t: Teller, fact: facts.Perished) -> None:
    where = coordinates(fact.where)
    text = f"One alone cannot keep watch. The party is gone; its gear lies at {where}."
    t.say("death", text, tale="Here the writing stops.")


WORDING: Wording = {
    facts.Scouted: _scouted,
    facts.FoundSite: _found_site,
    facts.FoundMarket: _found_market,
    facts.SawNothing: _saw_nothing,
    facts.Salvaged: _salvaged,
    facts.Worked: _worked,
    facts.Lit: _lit,
    facts.RolledEncounter: _rolled_encounter,
    facts.Met: _met,
    facts.Avoided: _avoided,
    facts.Fought: _fought,
    facts.Retreated: _retreated,
    facts.CountedSpoils: _counted_spoils,
    facts.Looted: _looted,
    facts.FacedPeril: _faced_peril,
    facts.Died: _died,
    facts.Faltered: _faltered,
    facts.Rested: _rested,
    facts.Perished: _perished,
}
