"""Which moves a table makes for a seat that has no choice, and which it leaves to the person."""

from guildhall.core.state import State
from guildhall.tables.model.room import Room

_MOST_ASKED = 100


def keeps_undo(state: State, action: int) -> bool:
    """Whether the seat would still be in its turn after this move, and free to undo."""
    if state.reveals(action):
        return False
    after = state.clone()
    after.apply(action)
    same_turn = (after.actor(), after.turn_number()) == (state.actor(), state.turn_number())
    return same_turn and not after.actor_is_secret()


def finishes_alone(state: State) -> bool:
    """Whether the half-made move has no choice left in any of its steps."""
    trial = state.clone()
    while trial.mid_move() and trial.actor() == state.actor():
        first, *others = trial.legal_actions()
        if others:
            return False
        trial.apply(first)
    return True


def shares_a_screen(room: Room, seat: int) -> bool:
    mine = room.seats[seat]
    return mine.by_hand and sum(one.holders == mine.holders for one in room.seats) > 1


def will_pause(state: State, room: Room) -> bool:
    """Whether this round of secret questions will stop at anyone."""
    trial = state.clone()
    for _ in range(_MOST_ASKED):
        if trial.actor() < 0 or not trial.actor_is_secret():
            break
        sitter, (first, *others) = room.seats[trial.actor()], trial.legal_actions()
        if others or (sitter.always_ask and not sitter.bot):
            return True
        if any(event.only_for is None for event in trial.apply_and_tell(first)):
            break
    return False
