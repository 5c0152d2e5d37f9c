"""Setting up: families, those set aside, and the first hands."""

from mypy_extensions import i64

from guildhall.core.bits import below, bit, has, without
from guildhall.games.gloom.rules import facts, tasks
from guildhall.games.gloom.rules.position import Position
from guildhall.games.gloom.rules.tables import HAND_SIZE
from guildhall.games.gloom.rules.tasks import task


def set_up(position: Position, first: i64) -> None:
    """Families are chosen, members set aside and hands dealt, each in turn order."""
    players = position.box.players
    position.turn = first
    position.push(task(tasks.START_TURN, first))
    for kind in (tasks.DRAW, tasks.SET_ASIDE, tasks.CHOOSE_FAMILY):
        if kind != tasks.SET_ASIDE or players >= 4:
            for later in range(players - 1, -1, -1):
                position.push(task(kind, (first + later) % players, HAND_SIZE))


def is_under_way(position: Position) -> bool:
    kind = tasks.kind(position.task)
    return kind == tasks.FIRST_PLAYER or kind == tasks.CHOOSE_FAMILY or kind == tasks.SET_ASIDE


def free_families(position: Position) -> i64:
    """The families on offer. With five players, someone must take the misfits."""
    box = position.box
    free = below(box.misfits + 1 if box.players == 5 else box.misfits)
    waiting: i64 = 0
    for family in position.families:
        if family < 0:
            waiting += 1
        else:
            free = without(free, family)
    return bit(box.misfits) if waiting == 1 and has(free, box.misfits) else free


def choose_family(position: Position, seat: i64, family: i64) -> None:
    position.families[seat] = family
    if family != position.box.misfits:
        position.tableau.adopt(seat, position.box.families[family])
    if position.facts is not None:
        position.facts.append(facts.ChoseFamily(seat, family))


def set_aside(position: Position, seat: i64, character: i64) -> None:
    box = position.box
    position.tableau.disown(seat, character)
    for other in range(box.players):
        if position.families[other] == box.misfits:
            position.tableau.adopt(other, bit(character))
    if position.facts is not None:
        position.facts.append(facts.SetAside(seat, character, box.players == 5))
