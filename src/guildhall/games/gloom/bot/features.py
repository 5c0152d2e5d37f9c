"""How the table stands for one seat, in points of misery, and how a change of face moves that."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from guildhall.core.bits import lowest, rest
from guildhall.games.gloom.rules import faces
from guildhall.games.gloom.rules.tableau import Tableau
from guildhall.games.gloom.rules.tables import Box, Lasting, worth_with

GONE: Final = -1  # In place of a face: the character leaves the game.
_DECIDED: Final = 1000.0
_LEADER: Final = 0.6  # How much the best rival counts, beside the average one.


class Weights:
    """What things are worth, in points. benchmarks/gloom_weights.py fits them by self-play."""

    def __init__(self) -> None:
        self.misery = 0.53  # A point on the living, who may yet be cheered up or outlive the game.
        self.misery_early = 0.02  # Added to that for each death that the game still needs.
        self.depth = -0.05  # One deep misery needs fewer deaths than two shallow ones.
        self.joy = 0.33
        self.ripe = 3.98  # A character on whom a death is legal.
        self.icon = 1.78
        self.promise = 1.36  # A living character, for each death that the game still needs.
        self.life = -1.31  # A living character, however near the end is.
        self.lag = 0.44  # The discount for each member by which a family trails the smallest.
        self.brink = 18.47  # Being ahead, if one death would end the game.
        self.doubt = 8.63  # How much less a lead means for each death that the game still needs.
        self.hand_size = 2.9
        self.cannot_die = -10.26
        self.inconsolable = 4.93
        self.no_events = -3.48
        self.late_death = 8.29
        self.card = 2.22  # A card more in hand.
        self.own_turn = 0.35  # The share of that which counts when the hand will be refilled.
        self.action = 18.11
        # How much better than a fresh draw a card in hand is.
        self.strength = -0.12  # For each point by which a modifier beats a usual one.
        self.cheer = -1.6  # A positive modifier.
        self.death = 2.82
        self.spare_death = -5.84  # For each other death in the hand.
        self.response = 6.86
        self.event = 4.59
        self.toll = -3.0  # For each discard that playing a modifier costs.
        self.skip = -5.0  # A draw to be skipped.
        self.sift = 2.0  # The chance to discard whatever one likes.
        self.saved = 0.9  # The share of an action that a play saved for later is worth.
        self.fitting = 0.85  # The same, of a limited free play for which a card is in hand.


class Household:
    def __init__(self) -> None:
        self.living: i64 = 0
        self.buried = 0.0  # The misery of the dead.
        self.ripe = 0.0  # The misery of those who could die now.
        self.hopes = 0.0  # What the living would bring if all went well.
        self.perks = 0.0

    def become(self, other: Household) -> None:
        self.living = other.living
        self.buried = other.buried
        self.ripe = other.ripe
        self.hopes = other.hopes
        self.perks = other.perks

    def count(self, box: Box, weights: Weights, face: i64, times: i64) -> None:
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
            self.perks += sign * (_perk(weights, text) + _perk(weights, mark))
        if faces.is_dead(face):
            self.buried += sign * misery
            return
        self.living += times
        hopes = weights.icon if faces.icon(face) != faces.NO_ICON else 0.0
        if misery <= 0:
            hopes += weights.joy * misery
        else:
            hopes += misery * (1.0 + weights.depth * misery / 50.0)
            if cannot_die:
                hopes += weights.cannot_die * misery / 20.0
            else:
                hopes += weights.ripe
                self.ripe += sign * misery
            if inconsolable:
                hopes += weights.inconsolable
        self.hopes += sign * hopes

    def prospects(self, weights: Weights, fewest: i64) -> float:
        """The total that the family can hope for, when the smallest has `fewest` alive."""
        to_go = float(fewest - 1)
        living = (weights.misery + weights.misery_early * to_go) * self.hopes
        living += float(self.living) * (weights.life + weights.promise * to_go)
        return self.buried + self.perks + living / (1.0 + weights.lag * float(self.living - fewest))


def _perk(weights: Weights, effect: Lasting) -> float:
    worth = weights.hand_size * float(effect.hand_size) + weights.toll * float(effect.toll)
    if effect.no_events:
        worth += weights.no_events
    if effect.late_death:
        worth += weights.late_death
    return worth


class Outlook:
    """It reads the table alone, so what it says depends on no hidden card."""

    def __init__(self, tableau: Tableau, seat: i64, weights: Weights) -> None:
        box = tableau.box
        self.tableau = tableau
        self.seat = seat
        self.weights = weights
        self.households = [Household() for _ in range(box.players)]
        self._saved = Household()
        for owner in range(box.players):
            household, left = self.households[owner], tableau.members[owner]
            while left != 0:
                household.count(box, weights, tableau.faces[lowest(left)], 1)
                left = rest(left)
        self._doubt = self._doubt_with(self._fewest())
        self._now = self.lead()

    def lead(self) -> float:
        """The seat's lead over its rivals, in units of what could still go wrong."""
        fewest = self._fewest()
        if fewest == 0:
            margin = self._margin(-1)
            return (margin + (_DECIDED if margin > 0 else -_DECIDED if margin < 0 else 0.0)) / 20.0
        weights = self.weights
        lead, best, total = 0.0, -_DECIDED * _DECIDED, 0.0
        seats: i64 = len(self.households)
        for seat in range(seats):
            household = self.households[seat]
            prospects = household.prospects(weights, fewest)
            if seat == self.seat:
                lead += prospects
            else:
                total += prospects
                best = prospects if prospects > best else best
            if household.living == 1 and household.ripe > 0:
                margin = self._margin(seat)
                lead += weights.brink * margin / (abs(margin) + 8.0)
        lead -= _LEADER * best + (1.0 - _LEADER) * total / float(seats - 1)
        return lead / self._doubt_with(fewest)

    def gain(self, character: i64, face: i64, perk: float = 0.0) -> float:
        """The points that the seat gains if a character shows `face`, and its owner gets `perk`."""
        household = self._suppose(character, face, self._saved)
        household.perks += perk
        lead = self.lead()
        household.become(self._saved)
        return (lead - self._now) * self._doubt

    def gain_of_two(self, one: i64, face: i64, other: i64, other_face: i64) -> float:
        saved = Household()
        household = self._suppose(one, face, saved)
        gained = self.gain(other, other_face)
        household.become(saved)
        return gained

    def points_ahead(self) -> float:
        """The seat's lead over its best rival: the dead in full, and the living in part."""
        fewest = self._fewest()
        if fewest == 0:
            return self._margin(-1)
        prospects = [household.prospects(self.weights, fewest) for household in self.households]
        own = prospects.pop(self.seat)
        return own - max(prospects)

    def share(self, seat: i64) -> float:
        """What a point for any seat is worth to ours."""
        return 1.0 if seat == self.seat else -1.0 / float(len(self.households) - 1)

    def _suppose(self, character: i64, face: i64, saved: Household) -> Household:
        tableau = self.tableau
        household = self.households[tableau.owner(character)]
        saved.become(household)
        household.count(tableau.box, self.weights, tableau.faces[character], -1)
        household.count(tableau.box, self.weights, face, 1)
        return household

    def _doubt_with(self, fewest: i64) -> float:
        return 20.0 + self.weights.doubt * float(fewest)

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
