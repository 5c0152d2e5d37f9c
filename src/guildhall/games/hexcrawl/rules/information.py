"""Information: named pieces, each in one place, and known only to the party that holds it.

A piece's holder is 0 until a site gives it. Then it is a party's number + 1, minus a lot's number,
or the hex where it lies with a dead party's gear.
"""

from mypy_extensions import i64

from guildhall.core.arrays import array
from guildhall.core.bits import bit, has, members, only_if
from guildhall.core.rng import Rng
from guildhall.games.hexcrawl.rules import facts
from guildhall.games.hexcrawl.rules.party import Party
from guildhall.games.hexcrawl.rules.position import Position
from guildhall.games.hexcrawl.rules.tables import changed


def held_at(s: Position, holder: i64) -> i64:
    """A set of pieces."""
    holders = s.commons.holders
    pieces: i64 = 0
    for piece in range(len(holders)):
        pieces |= only_if(holders[piece] == holder, piece)
    return pieces


def held_by(s: Position, party: Party) -> i64:
    return held_at(s, party.number + 1)


def is_found(s: Position, piece: i64) -> bool:
    """This much is public, as everyone sees a site cleared."""
    return s.commons.holders[piece] != 0


def put(s: Position, pieces: i64, holder: i64) -> None:
    for piece in members(pieces):
        s.share().holders = changed(s.commons.holders, piece, holder)


def hand_to(s: Position, pieces: i64, party: Party) -> None:
    put(s, pieces, party.number + 1)
    if s.heard():
        for piece in members(pieces):
            s.report_of(party, facts.Informed(piece))


def learn(s: Position, piece: i64) -> None:
    if not is_found(s, piece):
        hand_to(s, bit(piece), s.party)


def known_to(s: Position, seat: i64) -> i64:
    """The pieces that the seat's parties hold, or that it has put on the stall."""
    pieces: i64 = 0
    for party in s.parties:
        if party.owner == seat:
            pieces |= held_by(s, party)
    for lot in s.commons.lots:
        if lot.seller == seat:
            pieces |= held_at(s, -lot.number)
    return pieces


def redeal(s: Position, seat: i64, rng: Rng) -> None:
    """Shuffle the pieces that the seat cannot see among the places that hold any."""
    known, holders = known_to(s, seat), [int(holder) for holder in s.commons.holders]
    hidden = [piece for piece in range(len(holders)) if holders[piece] and not has(known, piece)]
    if len(hidden) > 1:
        places = sorted([holders[piece] for piece in hidden])
        for piece in hidden:
            holders[piece] = places.pop(rng.below(len(places)))
        s.share().holders = array(holders)
