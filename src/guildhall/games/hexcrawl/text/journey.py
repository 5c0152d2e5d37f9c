"""Sentences for a campaign's days: the goal, paces, towns, items and coals."""

from guildhall.core.packed.axial import beside
from guildhall.core.text import count, listed
from guildhall.games.hexcrawl.pack.effects import CAMPAIGN_DEEDS, CHORES, GOAL, KNACK, POOLS, slug
from guildhall.games.hexcrawl.pack.lore import Lore, variations
from guildhall.games.hexcrawl.rules import facts
from guildhall.games.hexcrawl.rules.tables import Goal
from guildhall.games.hexcrawl.rules.world import HOME
from guildhall.games.hexcrawl.text.bearings import COMPASS, coordinates
from guildhall.games.hexcrawl.text.telling import Teller, Wording

_HURRIED = ("ran", "went at a trot", "hared", "raced the light", "pelted")
_WINDED = (
    "We fetched up in the {}, blowing hard.",
    "Our legs gave out in the {}.",
    "Dusk caught us in the {}.",
    "We stopped in the {} to count heads.",
)
_CAMPED = {
    "rest": (
        "We stayed put, and mended socks.",
        "We slept until it was time for bed.",
        "We did nothing, thoroughly.",
    ),
    "gather": (
        "We spent the day filling sacks.",
        "We stripped the place politely.",
        "We went over the ground on our knees.",
    ),
    "study": ("We lay in the bracken and took notes.", "We watched, and learned when it naps."),
    "build": ("We stayed, and rolled up our sleeves.", "We made a day of the building."),
}
_HID = (
    "We lay in a ditch until it had all gone by.",
    "We were not at home to callers.",
    "We impersonated a hedge.",
)
_WELCOMED = (
    "At {} there were baths, and beds with legs.",
    "Somebody at {} had kept the soup on.",
    "We dried our boots at {}.",
)


def goal_text(lore: Lore, goal: Goal) -> str:
    written = [term for row in lore.goals for term in GOAL.parse(row.goal)]
    cargo = next((slug(term.values[0]) for term in written if term.name == "deliver"), "")
    deeds = zip(CAMPAIGN_DEEDS, goal.deeds, strict=True)
    cells = [f"{deed} {cargo * (deed == 'deliver')} {n}" for deed, n in deeds if n]
    return " ".join(GOAL.text(cell) for cell in cells)


def _goal_changed(t: Teller, fact: facts.GoalChanged) -> None:
    parties, goal = count(fact.parties, "party", "parties"), goal_text(t.lore, fact.goal)
    t.announce(
        "goal", f"The goal is now for {parties}. {goal} The last day is day {fact.last_day}."
    )


def _took_knack(t: Teller, fact: facts.TookKnack) -> None:
    row = t.lore.classes[fact.calling]
    t.say("knack", f"The party has the {row.name}’s knack. {KNACK.text(row.knack)}", row.name)


def _drank(t: Teller, fact: facts.Drank) -> None:
    text = f"The party drinks {t.lore.amount(t.lore.role('ale'), fact.ale)} to the round trip."
    t.say("supplies", text, tale="We drank the profit.")


def _shifted(t: Teller, fact: facts.Shifted) -> None:
    t.say("shift", f"The stalls of {t.lore.market(fact.market)} change for the next customer.")


def _hurried(t: Teller, fact: facts.Hurried) -> None:
    land = t.land(fact.terrain)
    way = next((COMPASS[n] for n in range(6) if beside(fact.start, n) == fact.end), "")
    if fact.stamina >= 0:
        price = f"{fact.stamina} Stamina" if fact.stamina else "nothing"
        tale = f"We {t.one_of(_HURRIED)} {way} over the {land}."
        t.say("hurry", f"The party hurries {way} through the {land}, for {price}.", tale=tale)
    elif fact.stopped:
        text = f"The party is stopped at {coordinates(fact.end)}, unscouted."
        t.say("move", text, tale="There we were brought up short.")
    else:
        text = f"The party enters the {land} at {coordinates(fact.end)}, unscouted."
        t.say("move", text, tale=t.one_of(_WINDED).format(land))


def _camped(t: Teller, fact: facts.Camped) -> None:
    chore = CHORES[fact.chore]
    text = f"The party camps in the {t.land(fact.terrain)}, to {chore}."
    t.say("camp", text, tale=t.one_of(_CAMPED[chore]), chore=chore)


def _kept_watch(t: Teller, fact: facts.KeptWatch) -> None:
    text = "Nothing troubles the camp." if fact.quiet else "Something finds the camp."
    t.say_roll(fact.roll, text, fact.quiet)


def _laid_low(t: Teller, fact: facts.LaidLow) -> None:
    t.say("hide", "The party lays low. It must camp next turn.", tale=t.one_of(_HID))


def _welcomed(t: Teller, fact: facts.Welcomed) -> None:
    gains = [f"{n} {pool.title()}" for pool, n in zip(POOLS, fact.regained, strict=True) if n]
    place = "home" if fact.where == HOME else "at the Guildhall"
    text = f"The party is {place}{', and regains ' + listed(gains) if gains else ''}."
    name = t.lore.worlds[0].home if fact.where == HOME else "the Guildhall"
    t.say("welcome", text, tale=t.one_of(_WELCOMED).format(name))


def _cured(t: Teller, fact: facts.Cured) -> None:
    t.say("effect", "The venom is drawn.", tale="A barber drew the venom, and a tooth.")


def _did(t: Teller, fact: facts.Did) -> None:
    row = t.lore.activities[fact.activity]
    again = f" again, at {fact.times} times the price" if fact.times > 1 else ""
    tale = t.one_of(variations(row.text) or [""])
    t.say("activity", f"The party chooses to {row.name}{again}.", row.name, tale=tale)


def _chanced(t: Teller, fact: facts.Chanced) -> None:
    t.say_roll(fact.roll, "It pays off." if fact.lucky else "Nothing comes of it.", fact.lucky)


def _delivered(t: Teller, fact: facts.Delivered) -> None:
    goods = t.lore.amount(fact.good, fact.amount)
    t.say("delivery", f"The party brings home {goods}!", tale=f"We carried {goods} in at the gate.")


def _tended_coals(t: Teller, fact: facts.TendedCoals) -> None:
    coal, oil = t.lore.role("coal"), t.lore.role("oil")
    if fact.fed:
        text = t.of_player("{}’s party feeds its fire {}.", t.lore.amount(oil, fact.fed))
        t.say("supplies", text, tale="We fed the fire before ourselves.")
    if fact.out:
        text = t.of_player("{}’s party loses {}, for want of fuel.", t.lore.amount(coal, fact.out))
        t.say("loss", text, tale="We woke to cold ash.")


def _bought_item(t: Teller, fact: facts.BoughtItem) -> None:
    row = t.lore.items[fact.item]
    text = f"The party buys the {row.name} for {t.lore.amount(t.lore.role('gold'), row.gold)}."
    t.say("buy", text, row.name, tale=f"We bought the {row.name}. {row.text}".strip())


def _used_item(t: Teller, fact: facts.UsedItem) -> None:
    row = t.lore.items[fact.item]
    left = f" The foe has {fact.health_left} health left." if fact.health_left else ""
    t.say(
        "item", f"The party uses the {row.name}.{left}", row.name, tale=f"Out came the {row.name}."
    )


def _found_item(t: Teller, fact: facts.FoundItem) -> None:
    name = t.lore.items[fact.item].name
    if fact.kept:
        t.say("effect", f"The party gains the {name}.", gains=f"the {name}", item=fact.item)
    else:
        t.say("effect", f"The party has no room for the {name}, and leaves it.")


WORDING: Wording = {
    facts.GoalChanged: _goal_changed,
    facts.TookKnack: _took_knack,
    facts.Drank: _drank,
    facts.Shifted: _shifted,
    facts.Hurried: _hurried,
    facts.Camped: _camped,
    facts.KeptWatch: _kept_watch,
    facts.LaidLow: _laid_low,
    facts.Welcomed: _welcomed,
    facts.Cured: _cured,
    facts.Did: _did,
    facts.Chanced: _chanced,
    facts.Delivered: _delivered,
    facts.TendedCoals: _tended_coals,
    facts.BoughtItem: _bought_item,
    facts.UsedItem: _used_item,
    facts.FoundItem: _found_item,
}
