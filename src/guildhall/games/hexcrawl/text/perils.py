"""Sentences for a campaign's encounters: words, disputes, fights and the crisis."""

from guildhall.core.text import count, signed
from guildhall.games.hexcrawl.pack.campaign_sheets import CrisisRow, DisputeRow
from guildhall.games.hexcrawl.pack.effects import BUILDINGS, PRICE, TRAIT_TEXT, TRAITS
from guildhall.games.hexcrawl.rules import facts, tables
from guildhall.games.hexcrawl.text.bearings import coordinates, from_home, whereabouts
from guildhall.games.hexcrawl.text.telling import Teller, Wording

_PERSUADED = (
    "We talked them round.",
    "We were charming, to our surprise.",
    "It turned out that we had a cousin in common.",
    "We let them finish, and that did it.",
    "We used the long words.",
)
_PROWLS = (
    "comes on in the night",
    "drags itself forward",
    "takes one long step",
    "is on the move again",
    "wades through the small hours",
    "leaves a valley flattened",
    "puts the birds to silence",
)
_UNMOVED = (
    "We said the wrong thing.",
    "The joke did not travel.",
    "We had them, until somebody added a remark.",
)
# None says "it", since a foe may be several.
_FIERCE = ("Tempers were already short.", "We had picked a bad day.", "There was no reasoning.")
_HARDY = ("Nobody had mentioned the size.", "This would take a while.", "We had to look up.")
_LURKING = ("We had been seen first.", "We were expected.", "We walked straight into it.")
_MARKED = (
    "Something was not right.",
    "This was not the usual sort.",
    "The book had no page on it.",
)
_BACK_WAYS = (
    "We went in by the way that we had heard of.",
    "We tried the back, as advised.",
    "The rumour had mentioned a loose board.",
)
_CACHES = (
    "The cache was where the rumour said.",
    "We looked under the third stone, and there it all was.",
    "Nobody had got to the cache before us.",
)
_FLED = (
    "We left before we were introduced.",
    "We remembered an appointment.",
    "We took one look, and then took another road.",
)


def _dispute(t: Teller, site: int) -> DisputeRow:
    row = t.lore.dispute(site)
    assert row is not None
    return row


def _beast(t: Teller, foe: int) -> CrisisRow:
    row = t.lore.crisis(foe)
    assert row is not None
    return row


# Words.


def _urged(t: Teller, fact: facts.Urged) -> None:
    t.say("effect", "The party spends 1 Will for +1 to persuade.")


def _talked(t: Teller, fact: facts.Talked) -> None:
    text = "The party talks, and " + ("persuades them." if fact.persuaded else "fails to persuade.")
    t.say_roll(
        fact.roll, text, fact.persuaded, t.one_of(_PERSUADED if fact.persuaded else _UNMOVED)
    )


def _paid(t: Teller, fact: facts.Paid) -> None:
    price = PRICE.text(t.lore.encounters[fact.row].pay)
    t.say("pay", f"The party pays {price}", tale="We paid up.")


def _left(t: Teller, fact: facts.Left) -> None:
    t.say("retreat", "The party leaves them be.", tale="We nodded, and kept walking.")


def _adjourned(t: Teller, fact: facts.Adjourned) -> None:
    text = "The party adjourns the dispute. The next to enter must finish it."
    t.say("adjourn", text, tale="We heard both sides out, and adjourned for evidence.")


def _staked(t: Teller, fact: facts.Staked) -> None:
    pieces = count(fact.pieces, "piece") if fact.pieces else "no piece"
    text = (
        f"The party arbitrates with {pieces} of Information, and stakes {fact.luck or 'no'} Luck."
    )
    t.say("stake", text, tale="We called for order.")


def _pleaded(t: Teller, fact: facts.Pleaded) -> None:
    row = _dispute(t, fact.site)
    side = (row.plaintiff, row.defendant)[fact.side]
    t.say_roll(fact.roll, f"The party puts it to the {side}.", fact.margin >= 0)


def _weighed(t: Teller, fact: facts.Weighed) -> None:
    dice = count(fact.dice, "die", "dice") if fact.dice else "no die"
    t.say("effect", f"The margins come to {signed(fact.margins)}, which earns {dice}.")


def _judged(t: Teller, fact: facts.Judged) -> None:
    row, name = _dispute(t, fact.site), t.lore.sites[fact.site].name
    t.say_roll(fact.roll, "Both sides confer.", fact.verdict > 0 if fact.verdict else None)
    if fact.verdict > 0:
        t.say("accord", f"Accord at {name}! {row.accord}".strip(), name, tale=row.accord)
    elif fact.verdict < 0:
        t.say("schism", f"Schism at {name}. {row.schism}".strip(), name, tale=row.schism)
    else:
        text = f"Impasse at {name}. It reopens in {count(fact.days, 'day')}."
        t.say("impasse", text, tale="Everybody went home to think of better insults.")


# Fights.


def _appeared(t: Teller, fact: facts.Appeared) -> None:
    foe, name = fact.foe, t.lore.foes[fact.foe.row].name
    if foe.variant == tables.FIERCE:
        text, tales = f"A fierce one: impact {foe.impact}.", _FIERCE
    elif foe.variant == tables.HARDY:
        text, tales = f"A hardy one: {foe.health} health.", _HARDY
    elif foe.variant == tables.LURKING:
        text, tales = "It was lying in wait: an ambush.", _LURKING
    else:
        trait = TRAITS[foe.trait]
        text, tales = f"{trait.title()}. {TRAIT_TEXT[trait]}", _MARKED
    t.say("variant", f"{name}. {text} It is worth a loot die more.", tale=t.one_of(tales, foe.row))


def _took_back_way(t: Teller, fact: facts.TookBackWay) -> None:
    text = f"The party takes the back way into {t.lore.sites[fact.site].name}."
    t.say("back way", text, tale=t.one_of(_BACK_WAYS))


def _found_cache(t: Teller, fact: facts.FoundCache) -> None:
    t.say("cache", "The party finds the cache.", tale=t.one_of(_CACHES))


def _dared(t: Teller, fact: facts.Dared) -> None:
    t.say("dare", "The party dares, and spends 1 Will for an extra die.")


def _fled(t: Teller, fact: facts.Fled) -> None:
    t.say("retreat", "The party flees, for 1 Stamina.", tale=t.one_of(_FLED))


def _poisoned(t: Teller, fact: facts.Poisoned) -> None:
    text = "Venom: rest gives the party no Health until it reaches a town."
    t.say("effect", text, tale="The bite has gone an interesting colour.")


def _pursued(t: Teller, fact: facts.Pursued) -> None:
    t.say(
        "effect",
        f"The party has not seen the last of the {t.lore.foes[fact.foe].name}.",
        tale="We are being followed.",
    )


# The crisis.


def _woke(t: Teller, fact: facts.Woke) -> None:
    row = _beast(t, fact.foe)
    news = f"{row.waking} The {row.name} wakes".strip()
    text = f"{news} {whereabouts(fact.where)}, with {fact.health} health."
    t.announce("crisis", text, row.name, f"{news} {from_home(fact.where)}.")


def _prowled(t: Teller, fact: facts.Prowled) -> None:
    verb = "follows the lure" if fact.lured else _PROWLS[t.day // 2 % len(_PROWLS)]
    news = f"The {_beast(t, fact.foe).name} {verb}. It is now"
    t.announce(
        "prowl", f"{news} {whereabouts(fact.where)}.", tale=f"{news} {from_home(fact.where)}."
    )


def _guarded(t: Teller, fact: facts.Guarded) -> None:
    name = _beast(t, fact.foe).name
    text = t.of_player("{}’s party holds off the {}, and loses {} Health.", name, fact.health)
    t.say("guard", text, tale=f"We stood in the door, and the {name} did not get in.")


def _wrecked(t: Teller, fact: facts.Wrecked) -> None:
    name, building = _beast(t, fact.foe).name, BUILDINGS[fact.building].title()
    news = f"The {name} destroys the {building}"
    t.announce(
        "crisis", f"{news} at {coordinates(fact.where)}.", tale=f"{news} {from_home(fact.where)}."
    )


def _dreaded(t: Teller, fact: facts.Dreaded) -> None:
    text = t.of_player("{}’s party loses 1 Will, with the {} so close.", _beast(t, fact.foe).name)
    t.say("effect", text, tale="We could hear it breathing.")


def _lured(t: Teller, fact: facts.Lured) -> None:
    upshot = "turns toward it" if fact.drawn else "takes no notice"
    text = f"The party burns a lure, and the {_beast(t, fact.foe).name} {upshot}."
    t.say_roll(fact.roll, text, fact.drawn, "We lit a lure, and it saw." if fact.drawn else "")


def _slew(t: Teller, fact: facts.Slew) -> None:
    row = _beast(t, fact.foe)
    t.say("slain", f"The {row.name} is slain! {row.slain}".strip(), row.name, tale=row.slain)


def _shut_market(t: Teller, fact: facts.ShutMarket) -> None:
    name, home = _beast(t, fact.foe).name, t.lore.worlds[0].home
    if fact.days:
        text = f"The {name} passes through {home} and is gone."
        t.announce("crisis", f"{text} The market is shut for {count(fact.days, 'day')}.")
    else:
        t.announce("crisis", f"{home} takes down its shutters.")


WORDING: Wording = {
    facts.Urged: _urged,
    facts.Talked: _talked,
    facts.Paid: _paid,
    facts.Left: _left,
    facts.Adjourned: _adjourned,
    facts.Staked: _staked,
    facts.Pleaded: _pleaded,
    facts.Weighed: _weighed,
    facts.Judged: _judged,
    facts.Appeared: _appeared,
    facts.TookBackWay: _took_back_way,
    facts.FoundCache: _found_cache,
    facts.Dared: _dared,
    facts.Fled: _fled,
    facts.Poisoned: _poisoned,
    facts.Pursued: _pursued,
    facts.Woke: _woke,
    facts.Prowled: _prowled,
    facts.Guarded: _guarded,
    facts.Wrecked: _wrecked,
    facts.Dreaded: _dreaded,
    facts.Lured: _lured,
    facts.Slew: _slew,
    facts.ShutMarket: _shut_market,
}
