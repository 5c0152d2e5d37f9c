"""Sentences for what passes between parties: trade, the stall, rumours and Information."""

from guildhall.core.events import Event
from guildhall.core.sentences import sentence, who
from guildhall.core.text import listed
from guildhall.games.hexcrawl.pack.effects import BUILDINGS
from guildhall.games.hexcrawl.rules import facts
from guildhall.games.hexcrawl.rules.actions import AN_INFORMATION, ANY_INFORMATION
from guildhall.games.hexcrawl.text.bearings import whereabouts
from guildhall.games.hexcrawl.text.telling import Teller, Wording

_HELPED = (
    "We lent the others a hand, and learned something.",
    "We held the others’ coats, and took notes.",
    "The others could not have done it without us, as we told them.",
)
_PROVED = (
    "People have begun to say that we were right.",
    "Our rumour came true, which surprised us most of all.",
    "It was just as we had been telling everyone.",
)
_REWARDS = {
    facts.SUPPORT: ("for its support", _HELPED),
    facts.WORD: ("as its rumour has proved true", _PROVED),
    facts.FOE: ("for the end of the beast", ("",)),
}


def _wares(t: Teller, thing: int, number: int) -> str:
    """Information is never named aloud."""
    return t.lore.thing(ANY_INFORMATION if thing >= AN_INFORMATION else thing, number)


def _gold(t: Teller, number: int) -> str:
    return t.lore.amount(t.lore.role("gold"), number) if number else "nothing"


def _gave(t: Teller, fact: facts.Gave) -> None:
    wares, giver, taker = _wares(t, fact.thing, fact.amount), fact.giver, fact.taker
    secret = fact.thing >= AN_INFORMATION
    asked = ", as asked" if fact.asked else ""
    text = sentence("{}’s party gives {}’s {}{}.", who(giver.owner), who(taker.owner), wares, asked)
    if giver.owner == t.seat:
        tale = f"We gave {t.lore.party(taker)} {'some papers' if secret else wares}."
    else:
        tale = f"{t.lore.party(giver)} let us have {'their papers' if secret else wares}."
    t.say("gift", text, tale=tale)


def _asked(t: Teller, fact: facts.Asked) -> None:
    wares = _wares(t, fact.ask.thing, fact.ask.count)
    text = t.of_player("{} asks {} for {}.", who(fact.ask.seat), wares)
    t.say("ask", text, tale=f"We asked {t.lore.party(fact.giver)} for {wares}.")


def _refused(t: Teller, fact: facts.Refused) -> None:
    template = "The ask of {} for {} lapses." if fact.lapsed else "{} will not part with {}."
    text = sentence(template, who(fact.ask.seat), _wares(t, fact.ask.thing, fact.ask.count))
    t.tell(Event(text, "refusal", fact.ask.seat))


def _trusted(t: Teller, fact: facts.Trusted) -> None:
    news = "gives standing leave: ask, and it is yours" if fact.trusting else "must be asked again"
    t.say("trust", t.of_player("{} {}.", news))


def _stored(t: Teller, fact: facts.Stored) -> None:
    goods = listed([t.lore.amount(good, n) for good, n in enumerate(fact.goods) if n])
    deed = f"{goods} here for a {BUILDINGS[fact.building].title()}."
    t.say("store", f"The party leaves {deed}", tale=f"We left {deed}")


def _listed(t: Teller, fact: facts.Listed) -> None:
    wares = _wares(t, fact.lot.thing, fact.lot.count)
    text = t.of_player("{} leaves {} on the stall, for {}.", wares, _gold(t, fact.lot.price))
    t.say("stall", text, tale=f"We left {wares} on the stall.")


def _bought_lot(t: Teller, fact: facts.BoughtLot) -> None:
    lot, wares = fact.lot, _wares(t, fact.lot.thing, fact.lot.count)
    if lot.seller == t.seat:
        t.say("stall", t.of_player("{} takes {} back from the stall.", wares))
    else:
        text = t.of_player(
            "{} buys {} from {} for {}.", wares, who(lot.seller), _gold(t, lot.price)
        )
        t.say("stall", text, tale=f"We picked up {wares} at the stall.")


def _sold_to_stranger(t: Teller, fact: facts.SoldToStranger) -> None:
    lot, wares = fact.lot, _wares(t, fact.lot.thing, fact.lot.count)
    text = sentence(
        "A stranger buys {} from {} for {}.", wares, who(lot.seller), _gold(t, lot.price)
    )
    t.tell(Event(text, "stall", lot.seller))


def _collected(t: Teller, fact: facts.Collected) -> None:
    gold = _gold(t, fact.gold)
    t.say("stall", f"The party collects {gold} from the stall.", tale=f"The stall had made {gold}.")


def _rewarded(t: Teller, fact: facts.Rewarded) -> None:
    gains = [f"{n} {noun}" for n, noun in ((fact.pp, "PP"), (fact.reputation, "Reputation")) if n]
    reason, tales = _REWARDS[fact.reason]
    if gains:
        text = t.of_player("{}’s party gains {} {}.", listed(gains), reason)
        t.say("reward", text, tale=t.one_of(tales))


def _saved(t: Teller, fact: facts.Saved) -> None:
    t.say("purse", f"The common purse, which is for recruits, now holds {_gold(t, fact.purse)}.")


def _told(t: Teller, fact: facts.Told) -> None:
    row = t.lore.sites[fact.site]
    saying = f" “{row.rumour}”" if row.rumour else ""
    t.say("tell", t.of_player("{} tells {} a rumour.", who(fact.seat)))
    t.whisper(t.seat, "rumour", f"You pass on what you know of {row.name}.")
    clue = t.of_player("{} tells you of {}, {}.{}", row.name, whereabouts(fact.where), saying)
    t.whisper(fact.seat, "rumour", clue, f"Word came of {row.name}.{saying}")


def _doubted(t: Teller, fact: facts.Doubted) -> None:
    name = t.lore.sites[fact.site].name
    text = f"The tales of {name} were wrong. No rumour of it helps."
    t.say("doubt", text, tale=f"We had been misinformed about {name}.")


def _informed(t: Teller, fact: facts.Informed) -> None:
    row = t.lore.information[fact.piece]
    news = f"{row.name}. {row.text}".strip()
    held = f"You hold Information: {news}"
    t.whisper(t.seat, "information", held, f"We have the {news}", piece=row.name)
    text = t.of_player("{}’s party has come by an Information.")
    t.tell(Event(text, "information", t.seat, not_for=t.seat))


WORDING: Wording = {
    facts.Gave: _gave,
    facts.Asked: _asked,
    facts.Refused: _refused,
    facts.Trusted: _trusted,
    facts.Stored: _stored,
    facts.Listed: _listed,
    facts.BoughtLot: _bought_lot,
    facts.SoldToStranger: _sold_to_stranger,
    facts.Collected: _collected,
    facts.Rewarded: _rewarded,
    facts.Saved: _saved,
    facts.Told: _told,
    facts.Doubted: _doubted,
    facts.Informed: _informed,
}
