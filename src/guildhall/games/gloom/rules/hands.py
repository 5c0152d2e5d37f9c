"""Drawing, discarding, and cards that change hands."""

from mypy_extensions import i64

from guildhall.games.gloom.rules import facts, tasks
from guildhall.games.gloom.rules.position import Position
from guildhall.games.gloom.rules.tasks import task


def draw(position: Position, seat: i64, wanted: i64) -> None:
    """With too few cards in the deck and the discards, draw what there is."""
    there = position.piles.deck_size + position.piles.discards_size
    cards = wanted if wanted < there else there
    if cards > 0:
        position.push(task(tasks.DEAL, seat, cards))
    if wanted > 0 and position.facts is not None:
        position.facts.append(facts.Drew(seat, cards))


def draw_up(position: Position, seat: i64) -> None:
    draw(position, seat, -surplus(position, seat))


def surplus(position: Position, seat: i64) -> i64:
    """How many cards the seat holds beyond its hand size."""
    return position.piles.held(seat) - position.tableau.hand_size(seat)


def shuffle_if_empty(position: Position) -> None:
    if position.piles.deck_size == 0:
        position.piles.reshuffle()
        if position.facts is not None:
            position.facts.append(facts.Reshuffled(position.piles.deck_size))


def must_discard(position: Position, seat: i64, cards: i64) -> None:
    if cards > 0:
        position.push(task(tasks.DISCARD, seat, cards))


def discard(position: Position, seat: i64, card: i64) -> None:
    position.piles.show(card, seat)
    position.piles.discard(card)
    if position.facts is not None:
        at_random = tasks.kind(position.task) == tasks.DISCARD_AT_RANDOM
        position.facts.append(facts.Discarded(seat, [card], False, at_random))


def discard_hand(position: Position, seat: i64) -> None:
    if position.facts is not None and position.piles.held(seat) > 0:
        position.facts.append(facts.Discarded(seat, position.piles.hands[seat].copy(), True, False))
    position.piles.discard_hand(seat)


def lose_at_random(position: Position, offer: i64) -> None:
    """The neighbour has chosen to discard the seat's cards, or to take them."""
    seat, cards = tasks.seat(offer), tasks.number(offer)
    if tasks.kind(offer) == tasks.NEIGHBOUR_DISCARDS:
        position.push(task(tasks.DISCARD_AT_RANDOM, seat, cards))
    else:
        neighbour = position.box.neighbour(seat, tasks.detail(offer))
        position.push(task(tasks.GIVE_AT_RANDOM, seat, cards, 0, neighbour))


def give(position: Position, giving: i64, card: i64) -> None:
    piles, giver, taker = position.piles, tasks.seat(giving), tasks.detail(giving)
    piles.hand_over(card, giver, taker)
    if giving & tasks.TO_PLAY != 0:
        piles.keep_just_taken(taker, [*piles.just_taken(taker), card])
    if position.facts is not None:
        position.facts.append(facts.ChangedHands(giver, taker, card))


def for_each_rival(position: Position, effect: i64) -> None:
    """Rivals draw, discard or give up cards in turn order."""
    kind, seat, cards = tasks.kind(effect), tasks.seat(effect), tasks.number(effect)
    players = position.box.players
    for later in range(players - 1, 0, -1):
        rival = (seat + later) % players
        if kind == tasks.RIVALS_DRAW:
            position.push(task(tasks.DRAW, rival, cards))
        elif kind == tasks.RIVALS_DISCARD:
            position.push(task(tasks.DISCARD, rival, cards))
        else:
            to_play = effect & tasks.TO_PLAY
            position.push(task(tasks.GIVE_AT_RANDOM, rival, cards, 0, seat) | to_play)
