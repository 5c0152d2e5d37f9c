"""What the acting seat may do."""

from typing import Any, Final

from librt.vecs import vec
from mypy_extensions import i64

from guildhall.core.bits import below, bit, has, lowest, only_if, rest, size, without
from guildhall.games.gloom.rules import setup, targets, tasks
from guildhall.games.gloom.rules.position import Position
from guildhall.games.gloom.rules.tables import (
    DEATH,
    DISCARD_HAND,
    EVENT,
    FIRST_CHARACTER,
    FIRST_FAMILY,
    MODIFIER,
    NOTHING,
    PASS,
    REDIRECT,
    Card,
)

_A_PASS: Final[list[Any]] = [PASS]


def moves(position: Position) -> list[int]:
    kind, hand = tasks.kind(position.task), position.piles.hands[position.acting]
    if kind == tasks.PENDING and not _holds_a_response(position, hand):
        return [PASS]
    if picks_a_character(position):
        return _each(FIRST_CHARACTER, choosable(position))
    if tasks.plays_a_card(kind):
        return _plays(position, hand)
    found: list[int] = [PASS] if may_pass(position) else []
    if picks_a_discard(kind):
        last: i64 = -1
        for held in hand:
            if i64(held) != last:
                last = held
                found.append(position.box.first_card + last)
        return found
    return found + _each(FIRST_FAMILY, options(position))


def allows(position: Position, action: i64) -> bool:
    box, kind, seat = position.box, tasks.kind(position.task), position.acting
    if action == PASS:
        return may_pass(position)
    if action == DISCARD_HAND:
        return may_discard_hand(position)
    if action < FIRST_CHARACTER:
        return has(options(position), action - FIRST_FAMILY)
    if action < box.first_card:
        return picks_a_character(position) and has(choosable(position), action - FIRST_CHARACTER)
    if action < box.first_play:
        return picks_a_discard(kind) and position.piles.holds(seat, action - box.first_card)
    card = box.card_of(action)
    if not picks_a_play(position) or not position.piles.holds(seat, card):
        return False
    return has(targets_now(position, card), box.target_of(action))


def picks_a_play(position: Position) -> bool:
    return tasks.plays_a_card(tasks.kind(position.task)) and position.begun == NOTHING


def picks_a_character(position: Position) -> bool:
    kind = tasks.kind(position.task)
    return kind == tasks.SET_ASIDE or kind == tasks.MOVE or position.begun != NOTHING


def picks_a_discard(kind: i64) -> bool:
    return kind == tasks.DISCARD or kind == tasks.DISCARD_ANY


def may_pass(position: Position) -> bool:
    kind = tasks.kind(position.task)
    if kind == tasks.REPLACE:  # Only if a response has cost the player every card that fits.
        hand = position.piles.hands[position.acting]
        return not any([targets_now(position, held) != 0 for held in hand])  # noqa: C419
    return kind != tasks.CHOOSE_FAMILY and kind != tasks.DISCARD and not picks_a_character(position)


def may_discard_hand(position: Position) -> bool:
    if not tasks.is_action(tasks.kind(position.task)) or position.begun != NOTHING:
        return False
    return position.piles.held(position.acting) > 0


def options(position: Position) -> i64:
    """The families on offer, the branches of a choice, or a neighbour's one way to say yes."""
    kind = tasks.kind(position.task)
    if kind == tasks.CHOOSE_FAMILY:
        return setup.free_families(position)
    if kind == tasks.CHOOSE:
        return below(len(position.box.branches(position.task)))
    return only_if(tasks.asks_a_neighbour(kind), 0)


def choosable(position: Position) -> i64:
    """Who may be an event's second character, be set aside, or get the modifier that is moving."""
    box, tableau = position.box, position.tableau
    if position.begun != NOTHING:
        event = box.cards[box.card_of(position.begun)]
        return targets.seconds(tableau, event, box.target_of(position.begun))
    if tasks.kind(position.task) == tasks.SET_ASIDE:
        return tableau.members[position.acting]
    return without(tableau.living, tasks.target(position.task))


def targets_now(position: Position, number: i64) -> i64:
    """Where the acting seat may play a card from its hand at this moment."""
    card, kind = position.box.cards[number], tasks.kind(position.task)
    if tasks.is_action(kind):
        too_late = card.kind == DEATH and too_late_for_a_death(position)
        return i64(0) if too_late else _usual_targets(position, card)
    if kind == tasks.PENDING:
        return _targets_in_response(position, card)
    tableau, here = position.tableau, tasks.target(position.task)
    if kind == tasks.FREE_PLAY:
        allowed = card.is_among(tasks.number(position.task))
        return _usual_targets(position, card) if allowed else i64(0)
    if kind == tasks.PLAY_TAKEN:
        taken = int(number) in position.piles.just_taken(position.acting)
        return _usual_targets(position, card) if taken else i64(0)
    if kind == tasks.DEATH_HERE:
        return tableau.takers(card) & bit(here) if card.kind == DEATH else i64(0)
    if kind == tasks.DEATH_REGARDLESS:
        return targets.of_death_regardless(tableau, card, bit(here))
    return only_if(targets.can_replace(tableau, card, here), here)


def too_late_for_a_death(position: Position) -> bool:
    if tasks.kind(position.task) != tasks.SECOND_ACTION:
        return False
    return not position.tableau.allows_a_late_death(position.acting)


def _usual_targets(position: Position, card: Card) -> i64:
    tableau, seat = position.tableau, position.acting
    if card.kind != EVENT:
        return tableau.takers(card)
    if card.only_responds or not targets.may_play_event(tableau, seat, card):
        return 0
    return targets.of_event(tableau, seat, card, position.piles.hands[seat])


def _targets_in_response(position: Position, card: Card) -> i64:
    if card.answers == NOTHING:
        return 0
    tableau, answered = position.tableau, position.box.cards[tasks.number(position.task)]
    if card.answers != answered.kind or not targets.may_play_event(tableau, position.acting, card):
        return 0
    if card.retort == REDIRECT:
        return without(tableau.takers(answered), tasks.target(position.task))
    return bit(position.box.nobody)


def _holds_a_response(position: Position, hand: list[int]) -> bool:
    answers = position.box.answers
    for card in hand:  # noqa: SIM110 - compiled, a loop is the faster
        if answers[card] != NOTHING:
            return True
    return False


def _plays(position: Position, hand: list[int]) -> list[Any]:
    """Most of a random game is spent here, so the list is made once, from ready-made ints."""
    box, tableau = position.box, position.tableau
    place = i64(may_pass(position)) + i64(may_discard_hand(position))
    length, an_action = place, tasks.is_action(tasks.kind(position.task))
    targets_of = vec[i64]([0] * len(hand))
    last: i64 = -1
    for index in range(len(targets_of)):
        held: i64 = hand[index]
        if held != last:
            last, card = held, box.cards[held]
            usual = an_action and card.kind == MODIFIER
            targets_of[index] = tableau.takers(card) if usual else targets_now(position, held)
            length += size(targets_of[index])
    found = _A_PASS * length
    if place == 2:
        found[1] = DISCARD_HAND
    ready_made = box.actions
    for index in range(len(targets_of)):
        first, left = box.play_action(hand[index], 0), targets_of[index]
        while left != 0:
            found[place] = ready_made[first + lowest(left)]
            place += 1
            left = rest(left)
    return found


def _each(first: i64, choices: i64) -> list[int]:
    found: list[int] = []
    while choices != 0:
        found.append(first + lowest(choices))
        choices = rest(choices)
    return found
