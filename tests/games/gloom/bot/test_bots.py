"""The bots' hooks see what a person would."""

import guildhall
from tests.games.gloom.position import Position, buried, death, event, modifier, move, response

FOUR_BURIED = {f"A{n}": buried(-10) for n in range(1, 5)}


def choice(table, level="easy"):
    return table.state.to_text(guildhall.make_bot(level, seed=1, iterations=40).choose(table.state))


def habit(table):
    return table.state.to_text(table.state.policy(guildhall.Rng(1)))


def test_woe_goes_to_its_own_family_and_joy_to_the_most_miserable_rival():
    woe, joy = modifier(-20), modifier(15)

    assert habit(Position([woe])).startswith(move(woe, "A"))
    assert habit(Position([joy], B1=[modifier(-5)], B2=[modifier(-30)])) == move(joy, "B2")


def test_it_ends_a_game_that_it_would_win():
    fall = death()
    table = Position([fall], A5=[modifier(-5)], **FOUR_BURIED)

    assert {habit(table), choice(table), choice(table, "strong")} == {move(fall, "A5")}


def test_it_does_not_end_a_game_that_it_would_lose():
    fall = death()
    table = Position([fall], A5=[modifier(-5)], B1=buried(-90), **FOUR_BURIED)

    assert move(fall, "A5") not in {habit(table), choice(table), choice(table, "strong")}


def test_it_cancels_a_death_that_would_beat_it_and_defends_its_own():
    fall, knock, codicil = death(), response("death"), response("event")
    table = Position([fall, codicil], [knock], A5=[modifier(-5)], **FOUR_BURIED).offer(fall, "A5")
    assert {habit(table), choice(table)} == {move(knock)}

    table.offer(knock)

    assert {habit(table), choice(table)} == {move(codicil)}


def test_it_lets_a_rival_do_it_a_favour():
    woe, hush = modifier(-20), response("modifier")
    table = Position([woe], [hush]).offer(woe, "B1")

    assert {habit(table), choice(table)} == {"pass"}


def test_it_moves_a_rivals_misery_to_its_own_family():
    shift = event("move_modifier")
    table = Position([shift], B1=[modifier(-20, -20)])
    assert choice(table) == move(shift, "B1")

    assert choice(table.play(shift, "B1")).startswith("move to A")


def test_the_evaluation_counts_a_card_that_is_still_open_to_responses():
    woe = modifier(-30)

    waiting, landed = Position([woe]).offer(woe, "A1"), Position([woe]).play(woe, "A1")

    assert waiting.state.evaluate(0) == landed.state.evaluate(0)
    assert waiting.state.evaluate(0) > Position([woe]).do("pass").state.evaluate(0)


def test_what_a_seat_thinks_does_not_depend_on_the_others_cards():
    state, rng = guildhall.load("gloom", players=3).new_state(), guildhall.Rng(4)
    while not state.is_over():
        if (seat := state.actor()) >= 0:
            alike = state.resample(seat, rng)
            assert alike.sensible_moves() == state.sensible_moves()
            assert alike.evaluate(seat) == state.evaluate(seat)
        state.apply(rng.choice(state.legal_actions()))
