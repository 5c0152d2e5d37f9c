"""What events do to characters and the cards on them.

Moving a card is not playing it: nobody responds, and its immediate effect does not fire.
"""

from mypy_extensions import i64

from guildhall.games.gloom.rules import facts, tasks
from guildhall.games.gloom.rules.position import Position
from guildhall.games.gloom.rules.tableau import Tableau
from guildhall.games.gloom.rules.tables import (
    FAMILY_GONE,
    FREE_DEATH,
    MOVE_DEATH,
    MOVE_MODIFIER,
    REMOVE_ALL_MODIFIERS,
    REMOVE_CHARACTERS,
    REPLACE_MODIFIER,
    REVIVE,
    SWAP_MODIFIERS,
)
from guildhall.games.gloom.rules.tasks import task


def do_deed(position: Position, seat: i64, deed: i64, target: i64, second: i64) -> None:
    tableau = position.tableau
    if deed == MOVE_MODIFIER:
        # There is always somewhere to move it, as each of two families has someone alive.
        position.push(task(tasks.MOVE, seat, 0, target))
    elif deed == REPLACE_MODIFIER:
        position.push(task(tasks.REPLACE, seat, 0, target))
    elif deed == FREE_DEATH:
        position.push(task(tasks.DEATH_REGARDLESS, seat, 0, target))
    elif deed == SWAP_MODIFIERS:
        _swap(position, target, second)
    elif deed == MOVE_DEATH:
        move(position, seat, tableau.death_card(target), target, second)
    elif deed == REMOVE_CHARACTERS:
        _leave_the_game(position, target)
        _leave_the_game(position, second)
    else:
        for card in lifted_by(tableau, deed, target):
            _remove(position, card, target)
    end_if_a_family_is_gone(position)


def lifted_by(tableau: Tableau, deed: i64, character: i64) -> list[int]:
    """The cards that a deed takes off the first character that it names, topmost first."""
    if deed == FREE_DEATH:
        return []
    if deed in (REMOVE_ALL_MODIFIERS, REMOVE_CHARACTERS):
        return tableau.stack(character)[::-1]
    if deed in (REVIVE, MOVE_DEATH):
        return [tableau.death_card(character)]
    return [tableau.top_card(character)]


def end_if_a_family_is_gone(position: Position) -> None:
    for seat in range(position.box.players):
        if position.tableau.has_died_out(seat):
            position.ending = FAMILY_GONE


def standing(position: Position, character: i64) -> facts.Standing:
    return facts.Standing(character, position.tableau.worth[character])


def move(position: Position, seat: i64, card: i64, source: i64, destination: i64) -> None:
    position.tableau.lift(card, source)
    position.tableau.lay(card, destination)
    if position.facts is not None:
        off, on = standing(position, source), standing(position, destination)
        position.facts.append(facts.Moved(seat, card, off, on))


def pick_up(position: Position, seat: i64, character: i64) -> None:
    card = position.tableau.top_card(character)
    position.tableau.lift(card, character)
    position.piles.pick_up(card, seat)
    if position.facts is not None:
        position.facts.append(facts.PickedUp(seat, card, standing(position, character)))


def _swap(position: Position, one: i64, other: i64) -> None:
    tableau = position.tableau
    card, other_card = tableau.top_card(one), tableau.top_card(other)
    tableau.lift(card, one)
    tableau.lift(other_card, other)
    tableau.lay(card, other)
    tableau.lay(other_card, one)
    if position.facts is not None:
        position.facts.append(facts.Swapped(card, standing(position, other)))
        position.facts.append(facts.Swapped(other_card, standing(position, one)))


def _remove(position: Position, card: i64, character: i64) -> None:
    position.tableau.lift(card, character)
    position.piles.discard(card)
    if position.facts is not None:
        position.facts.append(facts.Removed(card, standing(position, character)))


def _leave_the_game(position: Position, character: i64) -> None:
    tableau = position.tableau
    owner, cards = tableau.owner(character), lifted_by(tableau, REMOVE_CHARACTERS, character)
    for card in cards:
        tableau.lift(card, character)
        position.piles.discard(card)
    tableau.disown(owner, character)
    if position.facts is not None:
        position.facts.append(facts.LeftTheGame(character, owner, cards))
