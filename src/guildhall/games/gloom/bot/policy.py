"""What each legal move would gain the acting seat, in points, from what that seat can see."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from guildhall.core.bits import has
from guildhall.games.gloom.bot.features import Outlook, Weights
from guildhall.games.gloom.rules import faces, tasks
from guildhall.games.gloom.rules.tables import (
    CANCEL,
    DEATH,
    DISCARD_HAND,
    EVENT,
    FIRST_CHARACTER,
    HAND_SIZE,
    MOVE_MODIFIER,
    NOTHING,
    PASS,
    REDIRECT,
    REMOVE_ALL_MODIFIERS,
    REVIVE,
    Card,
)

if TYPE_CHECKING:
    from guildhall.games.gloom.state import GloomState

_USUAL_POINTS: Final = 18.0
_NEVER: Final = -1e9


def gain(state: GloomState, outlook: Outlook, action: i64) -> float:
    """Passing gains 0. Choices in setting up are not appraised."""
    box, weights, seat = state.box, outlook.weights, state.acting
    if action == PASS:
        return 0.0
    if action == DISCARD_HAND:
        if tasks.kind(state.task) == tasks.FIRST_ACTION:
            return _NEVER  # Whatever it would do, it does as well after a first action.
        return -hand_quality(state, weights, seat)
    if action < box.first_card:
        destination = action - FIRST_CHARACTER
        moving = box.cards[state.tableau.top_card(tasks.target(state.task))]
        return outlook.gain(destination, moving.over(state.tableau.faces[destination]))
    if action < box.first_play:
        return -_quality_in_hand(state, weights, box.cards[action - box.first_card])
    number = box.card_of(action)
    play = tasks.task(tasks.PENDING, seat, number, box.target_of(action))
    gained = _if_it_resolves(state, outlook, play, len(state.agenda))
    return gained - _quality_in_hand(state, weights, box.cards[number])


def _if_it_resolves(state: GloomState, outlook: Outlook, play: i64, below: i64) -> float:
    """`below` is where the card that this one answers lies: on the agenda, or just past its end."""
    tableau, card, target = state.tableau, state.box.cards[tasks.number(play)], tasks.target(play)
    if card.kind != EVENT:
        face, perk = tableau.faces[target], 0.0
        if len(card.immediate) > 0 and (card.trigger == 0 or card.trigger == faces.icon(face)):
            perk = _immediate(state, outlook.weights, card, tableau.owner(target))
        return outlook.gain(target, card.over(face), perk)
    seat = tasks.seat(play)
    gained = outlook.share(seat) * _immediate(state, outlook.weights, card, seat)
    if card.deed == CANCEL or card.deed == REDIRECT:
        answered: i64 = state.task if below == i64(len(state.agenda)) else state.agenda[below]
        gained -= _if_it_resolves(state, outlook, answered, below - 1)
        if card.deed == REDIRECT:
            turned = tasks.task(tasks.PENDING, tasks.seat(answered), tasks.number(answered), target)
            gained += _if_it_resolves(state, outlook, turned, below - 1)
    elif card.deed == REMOVE_ALL_MODIFIERS:
        gained += outlook.gain(target, 0)
    elif card.deed != NOTHING:
        lifted = tableau.death_card(target) if card.deed == REVIVE else tableau.top_card(target)
        gained += outlook.gain(target, tableau.face_without(lifted, target))
        if card.deed == MOVE_MODIFIER:
            gained += _at_best_destination(outlook, state.box.cards[lifted], target, seat)
    return gained


def _at_best_destination(outlook: Outlook, card: Card, source: i64, mover: i64) -> float:
    """A rival is taken to choose what is worst for us."""
    tableau, side = outlook.tableau, 1.0 if mover == outlook.seat else -1.0
    best = _NEVER
    for character in range(tableau.box.characters):
        if character != source and has(tableau.living, character):
            gained = side * outlook.gain(character, card.over(tableau.faces[character]))
            best = gained if gained > best else best
    return side * best


def _immediate(state: GloomState, weights: Weights, card: Card, seat: i64) -> float:
    worth = 0.0
    for step in card.immediate:
        worth += task_worth(state, weights, step | tasks.task(0, seat))
    return worth


def task_worth(state: GloomState, weights: Weights, task: i64) -> float:
    """What an effect still to come is worth to its seat."""
    kind, number = tasks.kind(task), float(tasks.number(task))
    if kind == tasks.FREE_PLAY:
        return weights.action
    if kind == tasks.MISS_TURN:
        return -2.0 * weights.action
    if kind == tasks.RIVALS_DRAW:
        return -number * weights.card
    if kind == tasks.RIVALS_DISCARD:
        return number * weights.card
    card = weights.card * (weights.own_turn if tasks.seat(task) == state.turn else 1.0)
    if kind == tasks.DRAW or kind == tasks.DEAL:
        return number * card
    if kind == tasks.DISCARD:
        return -number * card
    return -float(HAND_SIZE) * card if kind == tasks.DISCARD_ALL else 0.0


def hand_quality(state: GloomState, weights: Weights, seat: i64) -> float:
    """How much better the hand is than as many fresh cards."""
    quality = 0.0
    deaths: i64 = 0
    for held in state.piles.hands[seat]:
        card = state.box.cards[held]
        quality += _quality(weights, card, deaths)
        if card.kind == DEATH:
            deaths += 1
    return quality


def _quality_in_hand(state: GloomState, weights: Weights, card: Card) -> float:
    other_deaths: i64 = -1
    if card.kind == DEATH:
        for held in state.piles.hands[state.acting]:
            if state.box.cards[held].kind == DEATH:
                other_deaths += 1
    return _quality(weights, card, other_deaths)


def _quality(weights: Weights, card: Card, other_deaths: i64) -> float:
    if card.kind == DEATH:
        return weights.death + weights.spare_death * float(other_deaths)
    if card.kind == EVENT:
        return weights.event if card.answers == NOTHING else weights.response
    points = float(faces.points(card.prints))
    return weights.strength * (abs(points) - _USUAL_POINTS) + (weights.cheer if points > 0 else 0.0)
