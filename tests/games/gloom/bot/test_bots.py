"""The bots' hooks see what a person would."""

import pytest

import guildhall
from guildhall.bots.hints import hints
from guildhall.core.learning import usual_judge
from guildhall.games.gloom.bot.policy import best_move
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


def whole_move(table, pick):
    """The moves that seat 0 makes, up to its second action. Nobody responds."""
    made = []
    while table.asked != (0, "second_action") and not table.state.is_over():
        made.append(pick(table))
        table.do(made[-1]).let_it_happen()
    return made


@pytest.mark.parametrize("pick", [habit, choice])
def test_it_uses_each_event_that_rearranges_the_table_to_its_own_advantage(pick):
    def after(effect, *hand, **stacks):
        table = Position([event(effect), *hand], **stacks)
        whole_move(table, pick)
        return table

    woe, joy, little = [modifier(-40, copies=9)], [modifier(20)], [modifier(-5, copies=9)]
    assert after("swap_modifiers", A1=joy, A2=little, B1=woe, B2=little).worth("A1") == -40
    assert after("move_death", B1=buried(-40), B2=little, A1=woe)["A1"]["dead"]
    assert after("remove_characters", A1=buried(), B1=buried(-60)).player(1)["score"] == 0
    assert after("replace_modifier", modifier(None, 10), B1=woe).worth("B1") == 10
    marked = [modifier(-40), modifier(None, 0, icon="raven")]
    table = Position([event("free_death raven"), death()], A1=marked).do("pass")
    table.do(pick(table)).let_it_happen().do(pick(table)).let_it_happen()
    assert table["A1"]["dead"]


@pytest.mark.parametrize(
    ("cell", "wanted"),
    [
        ("may miss_turn or draw 3", "choose draw 3"),
        ("may discard 1 and skip_draw or miss_turn", "pass"),
        ("neighbour_takes left 2", "take at random"),
        ("neighbour_discards right 2", "discard at random"),
    ],
)
def test_it_takes_a_good_offer_and_declines_a_bad_one(cell, wanted):
    card = modifier(-5, immediate=cell)
    table = Position([card]).play(card, "B1")

    assert {habit(table), choice(table)} == {wanted}


@pytest.mark.parametrize(
    ("cells", "welcome"),
    [
        ({"immediate": "skip_draw"}, False),
        ({"immediate": "neighbour_takes left 3"}, False),
        ({"immediate": "neighbour_discards left 5"}, False),
        ({"continuous": "discard_on_modifier 2"}, False),
        ({"immediate": "discard_down", "continuous": "hand_size -1"}, False),
        ({"immediate": "take_from_rivals 1; play_taken"}, True),
        ({"immediate": "free_death_here"}, True),
        ({"immediate": "free_play death"}, True),
        ({"immediate": "discard_any; draw_up"}, True),
        ({"immediate": "may free_play"}, True),
    ],
)
def test_it_knows_a_cost_from_a_benefit(cells, welcome):
    plain, other = modifier(-20), modifier(-20, **cells)
    table = Position([*([plain, other] if welcome else [other, plain]), death()]).do("pass")

    best = best_move(table.state.position, usual_judge(table.state.game).dials, None)

    assert table.state.to_text(best) == move(other if welcome else plain, "A1")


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


def test_among_three_a_hint_gives_the_change_in_the_lead():
    fall = death(None, -10)
    stacks = {"A5": [modifier(-5)], "B1": buried(-30), **FOUR_BURIED}
    three, two = Position([fall], [], [], **stacks), Position([fall], **stacks)

    best = hints(three.state, 1, iterations=60)[0]

    assert best.notation == [move(fall, "A5")]
    assert three.game.lead(three.state, 0) + best.lead == pytest.approx(55 - 30)
    assert hints(two.state, 1, iterations=10)[0].lead is None
