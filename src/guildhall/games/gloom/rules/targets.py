"""Whom a card can be played on. A set holds `box.nobody` if the card needs no character."""

from mypy_extensions import i64

from guildhall.core.bits import bit, lowest, only_if, rest, several, without
from guildhall.games.gloom.rules import faces
from guildhall.games.gloom.rules.tableau import Tableau
from guildhall.games.gloom.rules.tables import (
    DEATH,
    FREE_DEATH,
    MODIFIER,
    MOVE_DEATH,
    NOTHING,
    REMOVE_CHARACTERS,
    REPLACE_MODIFIER,
    REVIVE,
    SWAP_MODIFIERS,
    Card,
)


def may_play_event(tableau: Tableau, seat: i64, event: Card) -> bool:
    return not tableau.bars_events(seat) and has_the_icon_for(tableau, seat, event)


def has_the_icon_for(tableau: Tableau, seat: i64, event: Card) -> bool:
    """One of the player's own living characters must show the icon that an event requires."""
    if event.requires == faces.NO_ICON:
        return True
    return tableau.showing(event.requires, tableau.members[seat] & tableau.living) != 0


def of_event(tableau: Tableau, seat: i64, event: Card, hand: list[int]) -> i64:
    """The first, or only, character that an event may name in its player's own turn."""
    deed, modified = event.deed, tableau.living & tableau.stacked
    if deed == NOTHING:
        return bit(tableau.box.nobody)
    if deed == REVIVE:
        return tableau.dead
    if deed == SWAP_MODIFIERS:
        return modified if several(modified) else i64(0)
    if deed == REMOVE_CHARACTERS:
        return tableau.members[seat] & tableau.living if tableau.dead != 0 else i64(0)
    if deed == MOVE_DEATH:
        return _with_an_heir(tableau, event)
    if deed == FREE_DEATH:
        return _with_a_death_in(hand, tableau, tableau.showing(event.deed_icon, tableau.mortal()))
    if deed == REPLACE_MODIFIER:
        return _with_a_replacement_in(hand, tableau, modified)
    return modified


def seconds(tableau: Tableau, event: Card, first: i64) -> i64:
    """The second character that an event may name."""
    if event.deed == SWAP_MODIFIERS:
        return without(tableau.living & tableau.stacked, first)
    if event.deed == MOVE_DEATH:
        return tableau.takers(tableau.box.cards[tableau.death_card(first)])
    return tableau.dead


def of_death_regardless(tableau: Tableau, card: Card, among: i64) -> i64:
    """Self-worth makes no odds, but the death's own conditions hold."""
    return tableau.accepted_by(card, among & tableau.mortal()) if card.kind == DEATH else i64(0)


def can_replace(tableau: Tableau, card: Card, character: i64) -> bool:
    """Whether the card is a modifier that the living character could take, with their top off."""
    if card.kind != MODIFIER or not card.on_living:
        return False
    if not card.minds_icons() and not card.is_positive():
        return True
    box, face = tableau.box, tableau.face_uncovered(character)
    inconsolable = box.continuous(face).inconsolable or box.persistent(face).inconsolable
    return card.accepts(faces.icon(face)) and not (inconsolable and card.is_positive())


def _with_an_heir(tableau: Tableau, event: Card) -> i64:
    found: i64 = 0
    dead = tableau.dead
    while dead != 0:
        found |= only_if(seconds(tableau, event, lowest(dead)) != 0, lowest(dead))
        dead = rest(dead)
    return found


def _with_a_death_in(hand: list[int], tableau: Tableau, among: i64) -> i64:
    found: i64 = 0
    for held in hand:
        found |= of_death_regardless(tableau, tableau.box.cards[held], among)
    return found


def _with_a_replacement_in(hand: list[int], tableau: Tableau, among: i64) -> i64:
    found: i64 = 0
    for held in hand:
        card, left = tableau.box.cards[held], among & ~found
        while left != 0 and card.kind == MODIFIER:
            found |= only_if(can_replace(tableau, card, lowest(left)), lowest(left))
            left = rest(left)
    return found
