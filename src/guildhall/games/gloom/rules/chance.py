"""Chance and secrets: who starts, draws, cards picked at random, and hands dealt afresh."""

from mypy_extensions import i64

from guildhall.core.arrays import draw
from guildhall.core.chance import ChanceKey
from guildhall.core.rng import Rng
from guildhall.games.gloom.rules import resolving, tasks
from guildhall.games.gloom.rules.position import Position
from guildhall.games.gloom.rules.tables import NOTHING


def odds(position: Position) -> list[tuple[int, int]]:
    box, kind = position.box, tasks.kind(position.task)
    if kind == tasks.DEAL:
        return position.piles.weights(box.first_card)
    if kind == tasks.FIRST_PLAYER:
        return [(seat, 1) for seat in range(box.players)]
    hand = position.piles.hands[tasks.seat(position.task)]
    return [(box.first_card + card, hand.count(card)) for card in sorted(set(hand))]


def roll(position: Position, rng: Rng) -> i64:
    box, piles, kind = position.box, position.piles, tasks.kind(position.task)
    if kind == tasks.DEAL:
        return box.first_card + draw(piles.deck, piles.deck_size, rng)
    if kind == tasks.FIRST_PLAYER:
        return rng.below(box.players)
    seat = tasks.seat(position.task)
    return box.first_card + piles.hands[seat][rng.below(piles.held(seat))]


def can_give(position: Position, outcome: i64) -> bool:
    piles, kind = position.piles, tasks.kind(position.task)
    card = outcome - position.box.first_card
    if kind == tasks.DEAL:
        return 0 <= card < len(piles.deck) and piles.deck[card] > 0
    if kind == tasks.FIRST_PLAYER:
        return outcome < position.box.players
    return piles.holds(tasks.seat(position.task), card)


def key(position: Position) -> ChanceKey:
    kind = tasks.kind(position.task)
    if kind == tasks.FIRST_PLAYER:
        return ChanceKey("first player")
    if tasks.picks_at_random(kind):
        return ChanceKey(f"seat {tasks.seat(position.task)} hand")
    return position.piles.key()


def asks_in_secret(position: Position) -> bool:
    return tasks.kind(position.task) == tasks.PENDING


def redeal(position: Position, seat: i64, rng: Rng) -> None:
    position.piles.guess(seat, rng)
    if position.acting != seat:
        position.begun = NOTHING
        if asks_in_secret(position):
            # How far the asking has got is hidden too, so it starts again.
            position.acting = resolving.next_to_ask(position, tasks.seat(position.task))
            if position.acting == seat:
                position.acting = resolving.next_to_ask(position, seat)
