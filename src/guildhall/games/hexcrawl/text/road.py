"""Sentences for Embark, Encounter and Recover."""

from collections.abc import Sequence

from guildhall.core.text import count, listed
from guildhall.games.hexcrawl.pack.effects import BUILDINGS, POOLS
from guildhall.games.hexcrawl.pack.lore import lore_of
from guildhall.games.hexcrawl.rules import steps
from guildhall.games.hexcrawl.rules import tables as t
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.world import beside
from guildhall.games.hexcrawl.text.bearings import COMPASS, coordinates
from guildhall.games.hexcrawl.text.telling import land_at, one_of, say, say_roll

_SCOUTED = ("picked our way", "made good time", "followed our scouts", "slipped")
_UNSCOUTED = ("trudged", "blundered", "pushed on", "stumbled")


def _goods(s: Position, amounts: Sequence[int]) -> str:
    lore = lore_of(s.game)
    return listed([lore.amount(good, n) for good, n in enumerate(amounts) if n]) or "nothing"


# The Embark Phase.


def scouted(s: Position) -> None:
    if s.margin >= 0:
        manner = f"well scouted, with a bonus of {s.margin}"
    else:
        manner = "unscouted" if s.combat_dice() == 2 else "blind to any ambush"
    verb = "stays in" if s.destination == s.party.where else "enters"
    place = f"the {land_at(s, s.destination)} at {coordinates(s.destination)}"
    gait = one_of(s, _SCOUTED if s.margin >= 0 else _UNSCOUTED)
    ways = [way for way in range(6) if beside(s.party.where, way) == s.destination]
    land = land_at(s, s.destination)
    tale = f"We {gait} {COMPASS[ways[0]]} into the {land}." if ways else "There was no way out."
    say_roll(s, f"The party {verb} {place}, {manner}.", s.margin >= 0, tale)


def explored(s: Position, where: int) -> None:
    site, market = s.world.site(where), s.world.market(where)
    if site >= 0:
        name = lore_of(s.game).sites[site].name
        say(s, "discovery", f"The party finds {name}.", tale=f"{name} stood before us.")
    if market is not None:
        market_opened(s, where)
    elif site < 0 and where != s.party.where:
        say(s, "effect", "No site lies ahead.")


def market_opened(s: Position, where: int) -> None:
    lore, place = lore_of(s.game), s.world.place(where)
    assert place is not None
    assert place.market is not None
    name, row = lore.market(place.market), lore.markets[place.market.row]
    news = f"The party finds the town of {name}." if place.town else f"The post opens as {name}."
    tale = f"We came to {name}." if place.town else f"We named it {name}."
    say(s, "discovery", f"{news} {row.text}".strip(), row.name, tale=f"{tale} {row.text}")


def salvaged(s: Position, gear: list[int]) -> None:
    tale = "We found the last camp of another party, and took what they no longer needed."
    say(s, "discovery", f"The party finds the gear of the fallen: {_goods(s, gear)}.", tale=tale)


def worked(s: Position, kind: int, left: int) -> None:
    name = BUILDINGS[kind].title()
    if left:
        say(
            s,
            "work",
            f"The party works on a {name}, which needs {count(left, 'more day')}.",
            tale=f"We worked on a {name}.",
        )
    else:
        say(s, "building", f"The party finishes a {name}.", tale=f"We raised a {name}.")


def lit(s: Position, site: int) -> None:
    name = lore_of(s.game).sites[site].name
    say(s, "beacon", f"The Beacon at {name} is lit!", tale=f"There is a fire at {name} again.")


# The Encounter Phase.


def rolled_encounter(s: Position) -> None:
    say_roll(s, f"The party rolls on the {land_at(s, s.party.where)} table.")


def met(s: Position, encounter: t.Encounter) -> None:
    lore = lore_of(s.game)
    row = lore.sites[encounter.row] if s.at_site else lore.encounters[encounter.row]
    kind, text = "site" if s.at_site else "encounter", f"{row.name}. {row.text}".strip()
    say(s, kind, text, row.name, tale=row.text if s.at_site and row.text else text)


def avoided(s: Position, encounter: t.Encounter) -> None:
    say(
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
    say_roll(s, f"{opening} fights the {name}, {blow}.", result > 0 if result else None, tale)


def retreated(s: Position) -> None:
    say(s, "retreat", "The party retreats with nothing.", tale="We ran.")


def counted_spoils(s: Position) -> None:
    say_roll(s, f"The spoils come to {count(s.loot_dice, 'loot die', 'loot dice')}.")


def looted(s: Position, prize: t.Encounter) -> None:
    say_roll(s, f"Loot: {lore_of(s.game).loot[prize.row].name}.")


# The Recover Phase.


def faced_peril(s: Position, fatal: bool) -> None:
    if s.step == steps.WOUNDS_ROLL:
        peril = "At 0 Health, a character dies on 1 to 3."
    else:
        peril = "At 0 Stamina, a character dies on 2 or 3."
    say_roll(s, f"{peril} {'One will not wake.' if fatal else 'All live.'}", not fatal)


def chosen(s: Position, slot: int) -> None:
    name = lore_of(s.game).character(s.party.members[slot])
    if s.step == steps.MOURNING:
        say(s, "death", f"{name} dies.", tale=f"{name} did not wake. We built a cairn.")
    else:
        say(
            s,
            "falter",
            f"{name} loses heart, and can use no skill until Will returns.",
            tale=f"{name} has stopped speaking.",
        )


def rested(s: Position, regained: Sequence[int]) -> None:
    gains = [f"{n} {pool.title()}" for pool, n in zip(POOLS, regained, strict=True) if n]
    say(s, "rest", f"The party camps{', and regains ' + listed(gains) if gains else ''}.")


def perished(s: Position) -> None:
    where = coordinates(s.party.where)
    say(
        s,
        "death",
        f"One alone cannot keep watch. The party is gone; its gear lies at {where}.",
        tale="Here the writing stops.",
    )
