"""The numbers of `observation`, written straight from the position."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from guildhall.core.arrays import array, total
from guildhall.core.bits import bit, has, only_if
from guildhall.core.observer import Observation, share
from guildhall.games.gloom.rules import chance, faces, tasks, turns
from guildhall.games.gloom.rules.position import Position
from guildhall.games.gloom.rules.tables import MOST_ROUNDS, NOTHING, Box

# Places among the phases, which revision 2's follow.
_OVER: Final = 10
_FIRST_PHASES: Final = 11
_SECOND_CHARACTER: Final = 16


@mypyc_attr(serializable=True)
class Layout:
    """What only the pack's words tell. `observation.layout` works it out."""

    def __init__(self, icons: i64, phases: list[int], effects: list[int]) -> None:
        self.icons = icons
        self.phases = array(phases)  # For each kind of task.
        self._effects = array(effects)

    def in_force(self, card: i64, persistent: bool, icon: i64) -> i64:
        """How many of a card's continuous or persistent effects are active under an icon."""
        if card == faces.NO_CARD:
            return 0
        return self._effects[(2 * card + i64(persistent)) * (self.icons + 1) + icon]


def write(layout: Layout, position: Position, seat: i64, over: bool, out: Observation) -> None:
    box, piles, kind = position.box, position.piles, tasks.kind(position.task)
    mine = not over and position.acting == seat
    begun = position.begun if mine else i64(NOTHING)
    phase = _OVER if over else _SECOND_CHARACTER if begun else layout.phases[kind]
    pending = position.to_do(tasks.PENDING)
    actions = len(position.to_do(tasks.FIRST_ACTION)) + len(position.to_do(tasks.SECOND_ACTION))
    out.one_hot(phase, _FIRST_PHASES)
    out.share(turns.round_number(position), MOST_ROUNDS)
    out.share(actions, 2)
    out.share(tasks.number(position.task) if kind == tasks.DISCARD else i64(0), 5)
    out.share(piles.deck_size, total(box.copies))
    hidden = over or (not mine and chance.asks_in_secret(position))
    waiting = tasks.seat(pending[-1]) if pending else i64(-1)
    _seats(position, seat, -1 if hidden else position.acting, waiting, out)
    aimed_at = only_if(kind == tasks.MOVE, tasks.target(position.task))
    for play in pending:
        aimed_at |= bit(tasks.target(play))
    effects = _characters(layout, position, seat, aimed_at, out)
    _copies(box, piles.hands[seat].copy(), out)
    for card in range(len(box.copies)):
        out.share(piles.discards[card], box.copies[card])
    _copies(box, position.tableau.cards_laid(), out)
    _copies(box, effects, out)
    _copies(box, [tasks.number(play) for play in pending], out)
    _copies(box, [tasks.number(pending[-1])] if pending else [], out)
    if box.rulings.observes_choices:
        out.one_hot(phase - _FIRST_PHASES, _SECOND_CHARACTER + 1 - _FIRST_PHASES)
        _choices(position, seat, begun, pending, out)


def _centred(points: i64, reach: i64) -> float:
    return min(1.0, max(0.0, 0.5 + float(points) / float(2 * reach)))


def _seats(position: Position, viewer: i64, acting: i64, waiting: i64, out: Observation) -> None:
    for later in range(position.box.players):
        seat = (viewer + later) % position.box.players
        out.flag(seat == position.turn)
        out.flag(seat == acting)
        out.flag(seat == waiting)
        out.share(position.piles.held(seat), 15)
        out.share(position.tableau.hand_size(seat), 15)
        out.share(position.in_store(tasks.MISS_TURN, seat), 3)
        out.add(_centred(position.tableau.score(seat), 400))


def _characters(
    layout: Layout, position: Position, viewer: i64, aimed_at: i64, out: Observation
) -> list[int]:
    """Returns the card of each effect that is active on them."""
    tableau, players = position.tableau, position.box.players
    effects: list[int] = []
    for character in range(position.box.characters):
        face = tableau.faces[character]
        present = has(tableau.living | tableau.dead, character)
        later = (tableau.owner(character) + players - viewer) % players if present else i64(-1)
        out.one_hot(later, players)
        out.flag(faces.is_dead(face))
        out.flag(has(aimed_at, character))
        out.share(i64(0) if face == faces.BARE else tableau.height(character), 15)
        out.add(_centred(tableau.worth[character], 100))
        for slot in range(i64(faces.SLOTS)):
            out.add(_centred(faces.points_in(face, slot), 50))
        out.one_hot(faces.icon(face) - 1, layout.icons)
        top, mark = faces.text_card(face), faces.persistent_card(face)
        _active(top, layout.in_force(top, False, faces.bonus_icon(face)), effects, out)
        _active(mark, layout.in_force(mark, True, faces.icon(face)), effects, out)
    return effects


def _active(card: i64, count: i64, effects: list[int], out: Observation) -> None:
    out.flag(count > 0)
    for _ in range(count):
        effects.append(card)


def _choices(
    position: Position, viewer: i64, begun: i64, pending: list[int], out: Observation
) -> None:
    box, kind = position.box, tasks.kind(position.task)
    for later in range(box.players):
        seat = (viewer + later) % box.players
        out.share(position.in_store(tasks.SKIP_DRAW, seat), 3)
        out.share(len(position.saved_plays(seat)), 3)
    named = only_if(tasks.DEATH_HERE <= kind <= tasks.REPLACE, tasks.target(position.task))
    deciding: list[int] = [tasks.number(position.task)] if kind == tasks.CHOOSE else []
    if begun:
        named |= bit(box.target_of(begun))
        deciding.append(box.card_of(begun))
    for play in pending:
        named |= bit(tasks.detail(play))
    for character in range(box.characters):
        out.flag(has(named, character))
    _copies(box, deciding, out)
    for later in range(1, box.players):
        _copies(box, position.piles.known_to(viewer, (viewer + later) % box.players), out)


def _copies(box: Box, cards: list[int], out: Observation) -> None:
    """For each card, the share of its copies that are in the list, which this sorts."""
    first = out.reserve(len(box.copies))
    cards.sort()
    run: i64 = 0
    for place in range(len(cards)):
        card: i64 = cards[place]
        run += 1
        if place + 1 == len(cards) or cards[place + 1] != cards[place]:
            out.put(first + card, share(run, box.copies[card]))
            run = 0
