"""Trade between parties on one hex. A gift needs no answer, and an ask holds nobody up."""

from mypy_extensions import i64

from guildhall.core.bits import bit, has
from guildhall.games.hexcrawl.rules import facts, provisioning, things
from guildhall.games.hexcrawl.rules.actions import AGREE, ALL, AN_ITEM, ASK, GIVE, REFUSE
from guildhall.games.hexcrawl.rules.campaign import Ask
from guildhall.games.hexcrawl.rules.limits import LARGEST_LOT
from guildhall.games.hexcrawl.rules.party import Party
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.steps import OFFERING, SETTLING, WORKING
from guildhall.games.hexcrawl.rules.turn import Offer


def is_company(s: Position, other: Party) -> bool:
    here = other.where == s.party.where and other is not s.party
    return here and not has(s.guild.away, other.owner)


def add_offers(s: Position, moves: list[int]) -> None:
    if len(s.parties) < 2 or s.turn.offers >= s.tables.house.offers:
        return
    for place in range(len(s.parties)):
        if is_company(s, s.parties[place]) and _has_any(s, s.party, s.parties[place]):
            moves.append(GIVE + place)
    for place in range(len(s.parties)):
        if is_company(s, s.parties[place]) and _has_any(s, s.parties[place], s.party):
            moves.append(ASK + place)


def _has_any(s: Position, giver: Party, taker: Party) -> bool:
    for good in range(len(giver.goods)):
        if things.can_pass(s, giver, taker, good, 1):
            return True
    return len(passable(s, giver, taker)) > 0


def passable(s: Position, giver: Party, taker: Party) -> list[int]:
    """1, 5 or all of each thing, as actions."""
    moves: list[int] = []
    for thing in things.belongings(s, giver, giver.owner == s.seat):
        held = things.held(s, giver, thing) if thing < AN_ITEM else i64(1)
        if held not in (1, LARGEST_LOT) and things.has_room(s, taker, thing, held):
            moves.append(things.action_for(thing, ALL))
        if things.has_room(s, taker, thing, 1):
            moves.append(things.action_for(thing, 1))
        if held >= LARGEST_LOT and things.has_room(s, taker, thing, LARGEST_LOT):
            moves.append(things.action_for(thing, LARGEST_LOT))
    return moves


def begin(s: Position, verb: i64, partner: i64) -> None:
    s.offer = Offer(verb, partner, s.step == WORKING, -1, 0)
    s.step = OFFERING


def in_hand(s: Position) -> Offer:
    offer = s.offer
    assert offer is not None
    return offer


def sides(s: Position) -> tuple[Party, Party]:
    """The giver and the taker."""
    offer = in_hand(s)
    other = s.parties[offer.partner]
    return (s.party, other) if offer.verb == GIVE else (other, s.party)


def offering_moves(s: Position) -> list[int]:
    giver, taker = sides(s)
    return passable(s, giver, taker)


def needs_answer(s: Position, giver: Party) -> bool:
    at_leave = has(s.commons.trusting, giver.owner) and s.is_about(giver)
    return giver.owner != s.seat and not at_leave


def make(s: Position, thing: i64, amount: i64) -> None:
    giver, taker = sides(s)
    count = things.held(s, giver, thing) if amount == ALL else amount
    s.turn.offers += 1
    if needs_answer(s, giver):
        ask = Ask(taker.number, giver.number, giver.owner, thing, count)
        s.share().asks = [*s.commons.asks, ask]
        if s.heard():
            s.report(facts.Asked(ask, giver))
    else:
        _give(s, giver, taker, thing, count, taker is s.party)
    close(s)


def _give(s: Position, giver: Party, taker: Party, thing: i64, count: i64, asked: bool) -> None:
    if s.heard():
        s.report(facts.Gave(giver, taker, thing, count, asked))
    things.hand_over(s, giver, taker, thing, count)


def close(s: Position) -> None:
    if in_hand(s).arrived:
        s.step = SETTLING
    else:
        provisioning.begin(s)
    s.offer = None


def can_pay(s: Position, ask: Ask) -> bool:
    giver, taker = s.numbered(ask.giver), s.numbered(ask.asker)
    if giver is None or taker is None:
        return False
    return things.can_pass(s, giver, taker, ask.thing, ask.count)


def add_answers(s: Position, moves: list[int]) -> None:
    asks = s.commons.asks
    for place in range(len(asks)):
        if asks[place].seat == s.seat and can_pay(s, asks[place]):
            moves.append(AGREE + place)
    for place in range(len(asks)):
        if asks[place].seat == s.seat and can_pay(s, asks[place]):
            moves.append(REFUSE + place)


def answer(s: Position, place: i64, agreed: bool) -> None:
    ask = s.commons.asks[place]
    s.share().asks = [other for other in s.commons.asks if other is not ask]
    giver, taker = s.numbered(ask.giver), s.numbered(ask.asker)
    if agreed and giver is not None and taker is not None:
        _give(s, giver, taker, ask.thing, ask.count, True)
    elif s.heard():
        s.report(facts.Refused(ask, False))


def lapse(s: Position) -> None:
    """As a turn ends: the asks made of its player or of the absent, and those past paying."""
    over = s.guild.away | bit(s.seat)
    for ask in s.commons.asks:
        if has(over, ask.seat) or not can_pay(s, ask):
            s.share().asks = [other for other in s.commons.asks if other is not ask]
            if s.heard():
                s.report(facts.Refused(ask, True))


def change_trust(s: Position) -> None:
    """Standing leave: others may take what they ask for, with no wait for a yes."""
    s.share().trusting ^= bit(s.seat)
    s.turn.changed_trust = True
    if s.heard():
        s.report(facts.Trusted(has(s.commons.trusting, s.seat)))
