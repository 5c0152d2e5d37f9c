"""The end of the game, and who has won."""

from mypy_extensions import i64

from guildhall.core.bits import has
from guildhall.core.state import GAME_OVER
from guildhall.games.gloom.rules import facts, targets, tasks
from guildhall.games.gloom.rules.position import Position
from guildhall.games.gloom.rules.tables import EVENT, NOTHING, Card


def can_still_change(position: Position) -> bool:
    """Whether any card that is not on the table has a target. Who holds it makes no odds."""
    piles, cards = position.piles, position.box.cards
    for hand in piles.hands:
        for held in hand:
            if cards[held].kind != EVENT and position.tableau.takers(cards[held]) != 0:
                return True
    loose = [card for card in range(len(cards)) if piles.deck[card] + piles.discards[card] > 0]
    for hand in piles.hands:
        loose += hand
    return any(_would_change(position, cards[card], loose) for card in loose)


def _would_change(position: Position, card: Card, loose: list[int]) -> bool:
    tableau = position.tableau
    if card.kind != EVENT:
        return tableau.takers(card) != 0
    return card.deed != NOTHING and any(
        targets.may_play_event(tableau, seat, card)
        and targets.of_event(tableau, seat, card, loose) != 0
        for seat in range(int(position.box.players))
    )


def finish(position: Position) -> None:
    while len(position.agenda) > 0:
        left = position.pop()
        if tasks.kind(left) == tasks.SPEND:
            position.piles.discard(tasks.number(left))
    position.task = tasks.task(tasks.END_TURN, position.turn)
    position.acting = GAME_OVER
    if position.facts is not None:
        families: list[int] = [family for family in position.families]  # noqa: C416
        position.facts.append(facts.Ended(position.ending, families, scores(position)))


def scores(position: Position) -> list[int]:
    return [position.tableau.score(seat) for seat in range(position.box.players)]


def outcome(position: Position, resigned: i64) -> list[int]:
    """The lowest total wins, and a tie shares the win. A tie of everyone is a draw."""
    totals = scores(position)
    standing = [totals[seat] for seat in range(len(totals)) if not has(resigned, seat)]
    lowest = min(standing)
    win = 0 if lowest == max(standing) and resigned == 0 else 1
    return [win if total == lowest else -1 for total in totals]
