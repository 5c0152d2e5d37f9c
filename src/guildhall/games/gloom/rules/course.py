"""The course of play: a move is carried out, and then the agenda, up to the next decision."""

from mypy_extensions import i64

from guildhall.core.state import CHANCE
from guildhall.games.gloom.rules import ending, facts, hands, resolving, setup, stacks, tasks, turns
from guildhall.games.gloom.rules.position import Position
from guildhall.games.gloom.rules.tables import (
    DISCARD_HAND,
    FIRST_CHARACTER,
    FIRST_FAMILY,
    FIRST_OPTION,
    NOTHING,
    PASS,
)


def play(position: Position, action: i64) -> None:
    box, kind, seat = position.box, tasks.kind(position.task), position.acting
    if kind == tasks.PENDING and action == PASS:
        # A pass is told to nobody: it would show who had been asked.
        asked = resolving.ask_after(position, seat)
        if asked != tasks.DONE:
            position.acting = asked
            return
    elif action >= box.first_play:
        card, target = box.card_of(action), box.target_of(action)
        if resolving.has_a_second_step(position, card, target):
            position.begun = action
            return
        second = resolving.only_second(position, card, target)
        resolving.play_card(position, seat, card, target, second)
    elif action >= box.first_card:
        _pick_card(position, position.task, action - box.first_card)
    elif kind == tasks.FIRST_PLAYER:
        setup.set_up(position, action)
    elif action >= FIRST_CHARACTER:
        _pick_character(position, seat, action - FIRST_CHARACTER)
    elif kind == tasks.CHOOSE_FAMILY:
        setup.choose_family(position, seat, action - FIRST_FAMILY)
    elif action >= FIRST_OPTION:
        _pick_option(position, seat, action - FIRST_OPTION)
    elif action == DISCARD_HAND:
        hands.discard_hand(position, seat)
    else:
        turns.let_lapse(position, position.task)
        if position.facts is not None:
            position.facts.append(facts.Passed(seat, position.task))
    advance(position)


def _pick_card(position: Position, task: i64, card: i64) -> None:
    kind, seat = tasks.kind(task), tasks.seat(task)
    if kind == tasks.DEAL:
        position.piles.deal(card, seat)
    elif kind == tasks.GIVE_AT_RANDOM:
        hands.give(position, task, card)
    else:
        hands.discard(position, seat, card)
    if kind == tasks.DISCARD_ANY:
        position.push(task)
    elif tasks.number(task) > 1:
        position.push(tasks.one_fewer(task))


def _pick_character(position: Position, seat: i64, character: i64) -> None:
    box, begun = position.box, position.begun
    if begun != NOTHING:
        position.begun = NOTHING
        resolving.play_card(position, seat, box.card_of(begun), box.target_of(begun), character)
    elif tasks.kind(position.task) == tasks.SET_ASIDE:
        setup.set_aside(position, seat, character)
    else:
        source = tasks.target(position.task)
        stacks.move(position, seat, position.tableau.top_card(source), source, character)


def _pick_option(position: Position, seat: i64, option: i64) -> None:
    if position.facts is not None:
        position.facts.append(facts.Chose(seat, position.task, option))
    if tasks.kind(position.task) == tasks.CHOOSE:
        resolving.choose(position, position.task, option)
    else:
        hands.lose_at_random(position, position.task)


def advance(position: Position) -> None:
    """Work through the tasks until one needs a decision, or the game ends."""
    while position.ending == NOTHING:
        position.task = position.pop()
        actor = _attend(position, position.task)
        if actor != tasks.DONE:
            position.acting = actor
            return
    ending.finish(position)


def _attend(position: Position, task: i64) -> i64:
    """Who must decide the task. If nobody need, it is carried out and DONE."""
    kind, seat = tasks.kind(task), tasks.seat(task)
    if kind == tasks.PENDING:
        return resolving.ask_after(position, seat)
    if kind == tasks.DEAL:
        hands.shuffle_if_empty(position)
        return CHANCE
    if tasks.is_action(kind) or kind == tasks.MOVE or kind == tasks.CHOOSE:
        return seat
    if tasks.is_free_play(kind):
        return turns.offer_free_play(position, task)
    if kind == tasks.CHOOSE_FAMILY or kind == tasks.SET_ASIDE:
        return tasks.DONE if position.families[seat] == position.box.misfits else seat
    if kind == tasks.DISCARD:
        if position.piles.held(seat) > tasks.number(task):
            return seat
        hands.discard_hand(position, seat)
    elif tasks.picks_at_random(kind):
        return _if_any_card(position, seat, CHANCE)
    elif tasks.asks_a_neighbour(kind):
        return _if_any_card(position, seat, position.box.neighbour(seat, tasks.detail(task)))
    elif kind == tasks.DISCARD_ANY:
        return _if_any_card(position, seat, seat)
    else:
        _carry_out(position, task)
    return tasks.DONE


def _if_any_card(position: Position, holder: i64, actor: i64) -> i64:
    return actor if position.piles.held(holder) > 0 else i64(tasks.DONE)


def _carry_out(position: Position, task: i64) -> None:
    kind, seat, number = tasks.kind(task), tasks.seat(task), tasks.number(task)
    if kind == tasks.START_TURN:
        turns.start_turn(position, seat)
    elif kind == tasks.REFILL:
        turns.refill(position, seat)
    elif kind == tasks.END_TURN:
        turns.end_turn(position, seat)
    elif kind == tasks.PAY_FOR_MODIFIER:
        resolving.pay_for_modifier(position, seat, number, tasks.target(task))
    elif kind == tasks.SPEND:
        position.piles.discard(number)
    elif kind == tasks.DRAW:
        hands.draw(position, seat, number)
    elif kind == tasks.DRAW_UP:
        hands.draw_up(position, seat)
    elif kind == tasks.DISCARD_ALL:
        hands.discard_hand(position, seat)
    elif kind == tasks.DISCARD_DOWN:
        hands.must_discard(position, seat, hands.surplus(position, seat))
    elif kind == tasks.MISS_TURN or kind == tasks.SKIP_DRAW:
        turns.penalise(position, kind, seat)
    else:
        hands.for_each_rival(position, task)
