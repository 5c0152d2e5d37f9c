"""A turn: any saved plays, two actions, and a draw."""

from mypy_extensions import i64

from guildhall.core.bits import has
from guildhall.games.gloom.rules import ending, facts, hands, tasks
from guildhall.games.gloom.rules.position import Position
from guildhall.games.gloom.rules.tables import (
    MOST_PLAYS,
    MOST_ROUNDS,
    NOTHING_CAN_CHANGE,
    OUT_OF_ROUNDS,
)
from guildhall.games.gloom.rules.tasks import task


def start_turn(position: Position, seat: i64) -> None:
    position.turn = seat
    position.plays = 0
    if position.facts is not None and position.turns % position.box.players == 0:
        position.facts.append(facts.BeganRound(round_number(position)))
    position.push(task(tasks.END_TURN, seat))
    if not _serves(position, tasks.MISS_TURN, seat):
        position.push(task(tasks.REFILL, seat))
        if position.turns > 0 or not position.box.rulings.short_first_turn:
            position.push(task(tasks.SECOND_ACTION, seat))
        position.push(task(tasks.FIRST_ACTION, seat))
        position.offer_saved_plays(seat)


def round_number(position: Position) -> i64:
    return position.turns // position.box.players + 1


def offer_free_play(position: Position, offer: i64) -> i64:
    """The seat is asked if it holds any card at all, so that asking tells nothing."""
    kind, seat, tableau = tasks.kind(offer), tasks.seat(offer), position.tableau
    if kind == tasks.PLAY_TAKEN and len(position.piles.just_taken(seat)) == 0:
        return tasks.DONE
    if kind == tasks.DEATH_HERE:  # The one free play that a rival's turn allows.
        if not has(tableau.mortal() & tableau.miserable, tasks.target(offer)):
            return tasks.DONE
    elif seat != position.turn and position.box.rulings.saves_free_plays:
        position.defer(offer)
        if position.facts is not None:
            position.facts.append(facts.SavedPlay(offer))
        return tasks.DONE
    if position.piles.held(seat) > 0 and position.plays < MOST_PLAYS:
        return seat
    let_lapse(position, offer)
    return tasks.DONE


def let_lapse(position: Position, offer: i64) -> None:
    if tasks.kind(offer) == tasks.PLAY_TAKEN:
        position.piles.keep_just_taken(tasks.seat(offer), [])


def penalise(position: Position, kind: i64, seat: i64) -> None:
    """The seat will miss a turn, or skip a draw. They add up."""
    position.defer(task(kind, seat))
    if position.facts is not None:
        position.facts.append(facts.Penalised(seat, kind, False))


def refill(position: Position, seat: i64) -> None:
    if not _serves(position, tasks.SKIP_DRAW, seat):
        hands.draw_up(position, seat)


def end_turn(position: Position, seat: i64) -> None:
    players = position.box.players
    if not ending.can_still_change(position):
        position.ending = NOTHING_CAN_CHANGE
    elif position.turns + 1 == MOST_ROUNDS * players:
        position.ending = OUT_OF_ROUNDS
    else:
        position.turns += 1
        position.push(task(tasks.START_TURN, (seat + 1) % players))


def _serves(position: Position, kind: i64, seat: i64) -> bool:
    served = position.serve(kind, seat)
    if served and position.facts is not None:
        position.facts.append(facts.Penalised(seat, kind, True))
    return served
