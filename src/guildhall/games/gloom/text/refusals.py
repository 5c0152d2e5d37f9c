"""Why a move is refused. A reason uses the table and the acting seat's own hand, and no more."""

from __future__ import annotations

from typing import TYPE_CHECKING

from guildhall.core.bits import has, members
from guildhall.core.text import signed
from guildhall.games.gloom.pack.catalogue import catalogue_of, kind_of, with_article
from guildhall.games.gloom.pack.sheets import Event
from guildhall.games.gloom.rules import actions as legality
from guildhall.games.gloom.rules import faces, tasks
from guildhall.games.gloom.rules import tables as cards
from guildhall.games.gloom.rules.tables import DISCARD_HAND, FIRST_CHARACTER, FIRST_FAMILY, PASS
from guildhall.games.gloom.text.log import name
from guildhall.games.gloom.views.view import PLAYING

if TYPE_CHECKING:
    from guildhall.games.gloom.state import GloomState


def near_misses(state: GloomState) -> list[int]:
    box, kind = state.box, tasks.kind(state.task)
    present = members(state.tableau.living | state.tableau.dead)
    if kind == tasks.CHOOSE_FAMILY:
        tried = [FIRST_FAMILY + family for family in range(box.misfits + 1)]
    elif kind in (tasks.SET_ASIDE, tasks.MOVE):
        tried = [FIRST_CHARACTER + character for character in present]
    elif kind in PLAYING:
        tried = [DISCARD_HAND]
        for card in sorted(set(state.piles.hands[state.acting])):
            legal = legality.targets_now(state, box.cards[card])
            if not has(legal, box.nobody):
                # With no legal target, picking the card alone is enough to hear why.
                targets = present if legal else [box.nobody, *present]
                tried += [box.play_action(card, target) for target in targets]
    else:
        tried = [PASS]
    return [action for action in tried if not state.allows(action)]


def why_not(state: GloomState, action: int) -> str:
    box, kind = state.box, tasks.kind(state.task)
    if kind == tasks.CHOOSE_FAMILY:
        return _about_a_family(state, action - FIRST_FAMILY)
    if kind == tasks.SET_ASIDE:
        return "Set aside one member of your own family."
    if kind == tasks.MOVE:
        return "The modifier must move to another living character."
    if kind == tasks.DISCARD:
        return "You must discard a card from your hand first."
    if action == DISCARD_HAND:
        if kind in (tasks.FIRST_ACTION, tasks.SECOND_ACTION):
            return "You have no cards to discard."
        return "Discarding your hand takes one of your turn's two actions."
    if action < box.first_play:
        return "Play a card from your hand, or pass."
    card, target = box.card_of(action), box.target_of(action)
    if card not in state.piles.hands[state.acting]:
        return "That card is not in your hand."
    return _about_the_moment(state, card) or _about_the_target(state, card, target)


def _about_a_family(state: GloomState, family: int) -> str:
    if not 0 <= family <= state.box.misfits:
        return "Choose a family first."
    if family in list(state.families):
        return "That family is taken."
    if family == state.box.misfits:
        return "The misfits are a family only when five play."
    return "With five players, one of them must take the misfits."


def _about_the_moment(state: GloomState, number: int) -> str:
    row, card = catalogue_of(state).cards[number], state.box.cards[number]
    answers = row.answers if isinstance(row, Event) else None
    if tasks.kind(state.task) == tasks.PENDING:
        waiting = kind_of(catalogue_of(state).cards[tasks.number(state.task)])
        if answers != waiting:
            return f"Only a response that answers {with_article(waiting)} can be played now."
    elif answers:
        return f"This is a response. Keep it until a rival plays {with_article(answers)}."
    if card.kind == cards.EVENT and legality.barred_from_events(state, state.acting):
        return "An effect on your family stops you from playing events."
    if card.kind == cards.DEATH and legality.too_late_for_a_death(state):
        return "A death can be played only as your first action, or as a free play."
    return ""


def _about_the_target(state: GloomState, number: int, target: int) -> str:
    box, tableau = state.box, state.tableau
    legal = legality.targets_now(state, box.cards[number])
    if has(legal, box.nobody):
        return "This card is not played on a character."
    if box.cards[number].deed == cards.REDIRECT:
        if target == tasks.target(state.task):
            return "It must be turned on a different character."
        number = tasks.number(state.task)
    if target == box.nobody:
        if legal:
            return "Say which character this card is played on."
        return f"Nobody can take this card now. {_needs(state, box.cards[number])}"
    if not has(tableau.living | tableau.dead, target):
        return f"{name(state, target)} is not in this game."
    return _about_the_character(state, box.cards[number], target)


def _needs(state: GloomState, card: cards.Card) -> str:
    if card.requires != faces.NO_ICON:
        return f"It needs the {catalogue_of(state).icon_name(card.requires)} to be showing."
    if card.kind == cards.DEATH:
        return "A death needs a living character below 0 who is able to die."
    if card.deed == cards.REVIVE or not card.on_living:
        return "It needs a dead character."
    if card.kind == cards.EVENT:
        return "It needs a living character with a modifier."
    return "It needs a character who is not inconsolable."


def _about_the_character(state: GloomState, card: cards.Card, target: int) -> str:
    tableau, who = state.tableau, name(state, target)
    if has(tableau.dead, target):
        if not card.on_dead:
            return f"{who} is dead, and the dead take no more cards unless a card says so."
    elif card.deed == cards.REVIVE or not card.on_living:
        return f"This card is only for the dead, and {who} is alive."
    if card.kind == cards.EVENT:
        return f"{who} has no modifier."
    if card.kind == cards.DEATH and tableau.worth[target] >= 0:
        return f"A death needs self-worth below 0, and {who} is at {signed(tableau.worth[target])}."
    if card.kind == cards.DEATH and has(tableau.cannot_die, target):
        return f"An effect says that {who} cannot die."
    if card.requires not in (faces.NO_ICON, faces.icon(tableau.faces[target])):
        icon = catalogue_of(state).icon_name(card.requires)
        return f"This card needs the {icon}, and {who} does not show it."
    return f"{who} is inconsolable: no positive modifier may be played there."
