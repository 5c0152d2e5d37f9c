"""How the table stands for one seat, in points of misery, and how a change of face moves that."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64, mypyc_attr

from guildhall.core.bits import lowest, rest
from guildhall.games.gloom.bot.dials import Dials
from guildhall.games.gloom.rules import faces
from guildhall.games.gloom.rules.position import Position
from guildhall.games.gloom.rules.tables import DEATH, Box, Lasting, worth_with

GONE: Final = -1  # In place of a face: the character leaves the game.
_DECIDED: Final = 1000.0
_LEADER: Final = 0.6  # How much the best rival counts, beside the average one.


@mypyc_attr(acyclic=True)
class Household:
    def __init__(self) -> None:
        self.living: i64 = 0
        self.buried = 0.0  # The misery of the dead.
        self.ripe = 0.0  # The misery of those who could die now.
        self.hopes = 0.0  # What the living would bring if all went well.
        self.perks = 0.0
        self.keenness = 1.0
        # As the table stands: its `rate`, and what a point of its prospects is worth to the seat.
        self.going_rate = 0.0
        self.stake = 1.0

    def become(self, other: Household) -> None:
        self.living = other.living
        self.buried = other.buried
        self.ripe = other.ripe
        self.hopes = other.hopes
        self.perks = other.perks

    def count(self, box: Box, dials: Dials, face: i64, times: i64) -> None:
        """Add a character, or with `times` of -1 take one away."""
        if face == GONE:
            return
        if face == faces.BARE:
            self.living += times
            return
        sign, misery = float(times), float(-faces.points(face))
        cannot_die = inconsolable = False
        if not box.is_plain(face):
            text, mark = box.continuous(face), box.persistent(face)
            misery = float(-worth_with(face, text, mark))
            cannot_die = text.cannot_die or mark.cannot_die
            inconsolable = text.inconsolable or mark.inconsolable
            self.perks += sign * (_perk(dials, text) + _perk(dials, mark))
        if faces.is_dead(face):
            self.buried += sign * misery
            return
        self.living += times
        self.hopes += sign * _hopes(dials, face, misery, cannot_die, inconsolable)
        if misery > 0 and not cannot_die:
            self.ripe += sign * misery

    def prospects(self, dials: Dials, fewest: i64) -> float:
        """The total that the family can hope for, when the smallest has `fewest` alive."""
        to_go = float(fewest - 1)
        living = (dials.misery + dials.misery_early * to_go) * self.keenness * self.hopes
        living += float(self.living) * (dials.life + dials.promise * to_go)
        return self.buried + self.perks + living / self._lag(dials, fewest)

    def rate(self, dials: Dials, fewest: i64) -> float:
        """What each point of its hopes is worth."""
        worth = dials.misery + dials.misery_early * float(fewest - 1)
        return worth * self.keenness / self._lag(dials, fewest)

    def _lag(self, dials: Dials, fewest: i64) -> float:
        return 1.0 + dials.lag * float(self.living - fewest)


def _hopes(dials: Dials, face: i64, misery: float, cannot_die: bool, inconsolable: bool) -> float:
    hopes = dials.icon if faces.icon(face) != faces.NO_ICON else 0.0
    if misery <= 0:
        return hopes + dials.joy * misery
    hopes += misery * (1.0 + dials.depth * misery * 0.02)
    hopes += dials.cannot_die * misery * 0.05 if cannot_die else dials.ripe
    return hopes + dials.inconsolable if inconsolable else hopes


def _alive(box: Box, dials: Dials, face: i64, rate: float) -> float:
    """What a living character's face adds to the family's prospects."""
    if face == faces.BARE:
        return 0.0
    if box.is_plain(face):
        return rate * _hopes(dials, face, float(-faces.points(face)), False, False)
    text, mark = box.continuous(face), box.persistent(face)
    cannot_die = text.cannot_die or mark.cannot_die
    misery = float(-worth_with(face, text, mark))
    hopes = _hopes(dials, face, misery, cannot_die, text.inconsolable or mark.inconsolable)
    return rate * hopes + _perk(dials, text) + _perk(dials, mark)


def deaths_held(position: Position, seat: i64) -> i64:
    deaths: i64 = 0
    for held in position.piles.hands[seat]:
        deaths += i64(position.box.cards[held].kind == DEATH)
    return deaths


def _perk(dials: Dials, effect: Lasting) -> float:
    worth = dials.hand_size * float(effect.hand_size) + dials.toll * float(effect.toll)
    if effect.no_events:
        worth += dials.no_events
    if effect.late_death:
        worth += dials.late_death
    return worth


@mypyc_attr(acyclic=True)
class Outlook:
    """It reads the table and the seat's own hand, so it depends on no hidden card."""

    def __init__(self, position: Position, seat: i64, dials: Dials) -> None:
        box, tableau = position.box, position.tableau
        self.tableau = tableau
        self.seat = seat
        self.dials = dials
        self.households: list[Household] = []
        self._saved = Household()
        for owner in range(box.players):
            household, left = Household(), tableau.members[owner]
            self.households.append(household)
            while left != 0:
                household.count(box, dials, tableau.faces[lowest(left)], 1)
                left = rest(left)
        self.deaths = deaths_held(position, seat)
        self.households[seat].keenness += dials.keen + (dials.armed if self.deaths > 0 else 0.0)
        self.fewest = self._fewest()
        self.doubt = self._doubt_with(self.fewest)
        self.leader = self._weigh_rivals()
        self._now = self.lead()

    def _weigh_rivals(self) -> i64:
        """Sets each household's rate and stake, and returns the rival who stands best."""
        seats: i64 = len(self.households)
        leader: i64 = -1
        best = 0.0
        for seat in range(seats):
            household = self.households[seat]
            household.going_rate = household.rate(self.dials, self.fewest)
            if seat != self.seat:
                household.stake = (_LEADER - 1.0) / float(seats - 1)
                prospects = household.prospects(self.dials, self.fewest)
                if leader < 0 or prospects > best:
                    leader, best = seat, prospects
        self.households[leader].stake -= _LEADER
        return leader

    def lead(self) -> float:
        """The seat's lead over its rivals, in units of what could still go wrong."""
        fewest = self._fewest()
        if fewest == 0:
            margin = self._margin(-1)
            return (margin + (_DECIDED if margin > 0 else -_DECIDED if margin < 0 else 0.0)) / 20.0
        dials = self.dials
        lead, best, total = 0.0, -_DECIDED * _DECIDED, 0.0
        seats: i64 = len(self.households)
        for seat in range(seats):
            household = self.households[seat]
            prospects = household.prospects(dials, fewest)
            if seat == self.seat:
                lead += prospects
            else:
                total += prospects
                best = prospects if prospects > best else best
            if household.living == 1 and household.ripe > 0:
                margin = self._margin(seat)
                lead += dials.brink * margin / (abs(margin) + 8.0)
        lead -= _LEADER * best + (1.0 - _LEADER) * total / float(seats - 1)
        return lead / self._doubt_with(fewest)

    def gain(self, character: i64, face: i64, perk: float = 0.0) -> float:
        """The points that the seat gains if a character shows `face`, and its owner gets `perk`."""
        household = self.households[self.tableau.owner(character)]
        if not self._is_small(household, character, face):
            return self._reckoned(character, face, perk)
        box, dials, rate = self.tableau.box, self.dials, household.going_rate
        before = _alive(box, dials, self.tableau.faces[character], rate)
        return household.stake * (_alive(box, dials, face, rate) - before + perk)

    def _is_small(self, household: Household, character: i64, face: i64) -> bool:
        """Whether it moves the lead in a straight line: no death is made, undone or near."""
        living = face != GONE and not faces.is_dead(face | self.tableau.faces[character])
        return living and household.living > 1

    def _reckoned(self, character: i64, face: i64, perk: float) -> float:
        household = self._suppose(character, face, self._saved)
        household.perks += perk
        lead = self.lead()
        household.become(self._saved)
        return (lead - self._now) * self.doubt

    def gain_of_two(self, one: i64, face: i64, other: i64, other_face: i64) -> float:
        households, tableau = self.households, self.tableau
        if self._is_small(households[tableau.owner(one)], one, face) and self._is_small(
            households[tableau.owner(other)], other, other_face
        ):
            return self.gain(one, face) + self.gain(other, other_face)
        saved = Household()
        household = self._suppose(one, face, saved)
        gained = self._reckoned(other, other_face, 0.0)
        household.become(saved)
        return gained

    def points_ahead(self) -> float:
        """The seat's lead over its best rival: the dead in full, and the living in part."""
        fewest = self._fewest()
        if fewest == 0:
            return self._margin(-1)
        prospects = [household.prospects(self.dials, fewest) for household in self.households]
        own = prospects.pop(self.seat)
        return own - max(prospects)

    def share(self, seat: i64) -> float:
        """What a point for any seat is worth to ours."""
        return 1.0 if seat == self.seat else -1.0 / float(len(self.households) - 1)

    def _suppose(self, character: i64, face: i64, saved: Household) -> Household:
        tableau = self.tableau
        household = self.households[tableau.owner(character)]
        saved.become(household)
        household.count(tableau.box, self.dials, tableau.faces[character], -1)
        household.count(tableau.box, self.dials, face, 1)
        return household

    def _doubt_with(self, fewest: i64) -> float:
        return 20.0 + self.dials.doubt * float(fewest)

    def _fewest(self) -> i64:
        fewest: i64 = 99
        for household in self.households:
            if household.living < fewest:
                fewest = household.living
        return fewest

    def _margin(self, dying: i64) -> float:
        """By how much the seat would win, if the game ended with a death in `dying`'s family."""
        own, best = 0.0, -_DECIDED * _DECIDED
        for seat in range(i64(len(self.households))):
            household = self.households[seat]
            total = household.buried + (household.ripe if seat == dying else 0.0)
            if seat == self.seat:
                own = total
            elif total > best:
                best = total
        return own - best
