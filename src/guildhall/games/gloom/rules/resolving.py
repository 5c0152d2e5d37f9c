"""A card's way from the hand to the table: played, open to responses, and resolved."""

from librt.vecs import vec
from mypy_extensions import i64

from guildhall.core.bits import lowest, several
from guildhall.games.gloom.rules import faces, facts, hands, stacks, targets, tasks
from guildhall.games.gloom.rules.position import Position
from guildhall.games.gloom.rules.tables import (
    CANCEL,
    DEATH,
    EVENT,
    MODIFIER,
    MOST_PLAYS,
    NOTHING,
    REDIRECT,
    Card,
)
from guildhall.games.gloom.rules.tasks import task


def names_two(position: Position, card: i64) -> bool:
    return position.box.cards[card].names_two() and tasks.kind(position.task) != tasks.PENDING


def has_a_second_step(position: Position, card: i64, target: i64) -> bool:
    """Whether the player has a choice of second character for the card."""
    if not names_two(position, card):
        return False
    return several(targets.seconds(position.tableau, position.box.cards[card], target))


def only_second(position: Position, card: i64, target: i64) -> i64:
    """The second character of a play that has no second step, or nobody."""
    if not names_two(position, card):
        return position.box.nobody
    return lowest(targets.seconds(position.tableau, position.box.cards[card], target))


def play_card(position: Position, seat: i64, card: i64, target: i64, second: i64) -> None:
    moment, piles = tasks.kind(position.task), position.piles
    played = task(tasks.PENDING, seat, card, target, second)
    piles.show(card, seat)
    if moment == tasks.PENDING:
        position.push(position.task)  # If it survives this response, its rivals are asked afresh.
        played |= tasks.AS_RESPONSE
    elif moment == tasks.REPLACE:
        stacks.pick_up(position, seat, target)
    elif moment == tasks.PLAY_TAKEN:
        others = piles.just_taken(seat)
        others.remove(card)
        piles.keep_just_taken(seat, others)
        position.push(position.task)
    if position.facts is not None:
        named = [int(one) for one in (target, second) if one != position.box.nobody]
        position.facts.append(facts.Played(seat, card, named, moment, _waiting(position)))
    position.plays += 1
    position.push(played)


def next_to_ask(position: Position, after: i64) -> i64:
    """The next rival in turn order who holds any card at all, so that asking tells nothing."""
    player, seat = tasks.seat(position.task), after
    while position.plays < MOST_PLAYS:
        seat += 1
        if seat == position.box.players:
            seat = 0
        if seat == player:
            break
        if position.piles.held(seat) > 0:
            return seat
    return tasks.DONE


def ask_after(position: Position, seat: i64) -> i64:
    """Who is asked next about the pending card. Once all have passed it resolves, and is DONE."""
    asked, played = next_to_ask(position, seat), position.task
    if asked == tasks.DONE:
        card = position.box.cards[tasks.number(played)]
        if card.kind != EVENT:
            _lay(position, card, played)
        elif played & tasks.AS_RESPONSE != 0:
            _resolve_response(position, card, played)
        else:
            _resolve_event(position, card, played)
    return asked


def choose(position: Position, choice: i64, branch: i64) -> None:
    for effect in reversed(position.box.branches(choice)[branch]):
        position.push(tasks.falling_on(effect, tasks.seat(choice), tasks.target(choice)))


def pay_for_modifier(position: Position, seat: i64, number: i64, target: i64) -> None:
    """Every toll in force counts, but for the card's own, which its owner has been charged."""
    tableau, card = position.tableau, position.box.cards[number]
    toll, face = tableau.toll(seat), tableau.faces[target]
    if faces.text_card(face) == number and tableau.owner(target) == seat:
        toll -= card.continuous.toll
    if faces.persistent_card(face) == number and tableau.owner(target) == seat:
        toll -= card.persistent.toll
    hands.must_discard(position, seat, toll)


def _lay(position: Position, card: Card, played: i64) -> None:
    tableau, seat = position.tableau, tasks.seat(played)
    number, target = tasks.number(played), tasks.target(played)
    owner, triggered = tableau.owner(target), card.is_triggered_by(tableau.faces[target])
    tableau.lay(number, target)
    if position.facts is not None:
        position.facts.append(facts.Laid(number, stacks.standing(position, target)))
    if card.kind == DEATH:
        stacks.end_if_a_family_is_gone(position)
    if card.kind == MODIFIER and (tableau.tolled != 0 or len(card.immediate) > 0):
        position.push(task(tasks.PAY_FOR_MODIFIER, seat, number, target))
    hands.must_discard(position, owner, card.continuous.toll + card.persistent.toll)
    if triggered:
        _queue(position, card.immediate, owner, target)


def _resolve_event(position: Position, card: Card, played: i64) -> None:
    seat, target = tasks.seat(played), tasks.target(played)
    position.push(task(tasks.SPEND, seat, tasks.number(played)))
    _queue(position, card.immediate, seat, target)
    if card.deed != NOTHING:
        stacks.do_deed(position, seat, card.deed, target, tasks.detail(played))


def _resolve_response(position: Position, card: Card, played: i64) -> None:
    seat, target = tasks.seat(played), tasks.target(played)
    if card.retort == CANCEL:
        cancelled = tasks.number(position.pop())
        position.piles.discard(cancelled)
        if position.facts is not None:
            position.facts.append(facts.Cancelled(cancelled, _waiting(position)))
    elif card.retort == REDIRECT:
        answered = position.pop()
        position.push(turned_on(position, answered, target))
        if position.facts is not None:
            position.facts.append(facts.Redirected(tasks.number(answered), target))
    position.push(task(tasks.SPEND, seat, tasks.number(played)))
    _queue(position, card.after_retort, seat, target)


def turned_on(position: Position, played: i64, target: i64) -> i64:
    nobody = position.box.nobody
    return task(tasks.PENDING, tasks.seat(played), tasks.number(played), target, nobody)


def _queue(position: Position, effects: vec[i64], seat: i64, target: i64) -> None:
    for index in range(len(effects) - 1, -1, -1):
        position.push(tasks.falling_on(effects[index], seat, target))


def _waiting(position: Position) -> int:
    return len([played for played in position.agenda if tasks.kind(played) == tasks.PENDING])
