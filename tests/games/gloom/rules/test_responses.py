"""Responses, responses to responses, and asking without telling."""

import guildhall
from guildhall.core.match import Match
from tests.games.gloom.position import (
    SPARES,
    Position,
    death,
    event,
    load,
    modifier,
    move,
    response,
)

GOUT = modifier(-5)


def test_every_rival_is_asked_in_turn_order_though_none_can_respond():
    table = Position([], [GOUT], []).end_turn().offer(GOUT, "B1")

    assert (table.asked, table.moves) == ((2, "responses"), ["pass"])
    assert table.do("pass").asked == (0, "responses")
    assert table.worth("B1") == 0
    assert table.do("pass").worth("B1") == -5


def test_a_rival_with_no_cards_is_not_asked():
    ruin = modifier(-30, immediate="discard_hand")

    table = Position([ruin, GOUT], [], []).play(ruin, "B1").offer(GOUT, "A1")

    assert table.asked == (2, "responses")


def test_a_response_answers_only_what_it_names():
    knock, hush = response("death"), response("modifier")
    table = Position([GOUT], [knock, hush]).offer(GOUT, "A1")

    assert table.moves == ["pass", move(hush)]
    assert table.refusal(knock) == "Only a response that answers a modifier can be played now."


def test_a_response_is_not_an_action():
    knock = response("death")
    assert "Keep it until a rival plays a death" in Position([knock]).refusal(knock)


def test_a_cancelled_card_is_discarded_and_its_action_is_spent():
    fall, spare, knock = death(), death(), response("death")

    table = Position([fall, spare], [knock], A1=[GOUT]).offer(fall, "A1").play(knock)

    assert (table["A1"]["dead"], table.discarded(fall)) == (False, True)
    assert table.asked == (0, "second_action")
    assert move(spare, "A1") not in table.moves


def test_a_response_can_be_answered_and_the_last_played_resolves_first():
    fall, knock, codicil = death(), response("death"), response("event")
    table = Position([fall, codicil], [knock], A1=[GOUT]).offer(fall, "A1").offer(knock)
    assert table.asked == (0, "responses")

    table.play(codicil)

    assert table["A1"]["dead"]
    assert [e.kind for e in table.events[-2:]] == ["cancel", "death"]


def test_a_third_response_restores_the_first():
    fall, knock, codicil, appeal = death(), response("death"), response("event"), response("event")
    table = Position([fall, codicil], [knock], [appeal], A1=[GOUT])

    table.offer(fall, "A1").offer(knock).do("pass").offer(codicil).do("pass").play(appeal)

    assert not table["A1"]["dead"]
    assert all(map(table.discarded, (fall, knock, codicil, appeal)))


def test_rivals_are_asked_again_about_a_card_that_still_stands():
    fall, codicil = death(), response("event")
    knock, second = response("death"), response("death")
    table = Position([fall, codicil], [knock, second], A1=[GOUT])

    table.offer(fall, "A1").offer(knock).offer(codicil).do("pass")

    assert table.moves == ["pass", move(second)]


def test_a_response_that_does_not_cancel_has_its_effect_first():
    card, gossip = event("rivals_discard 5"), response("event", "draw 2")

    table = Position([card], [gossip]).offer(card).play(gossip)

    assert (table.asked, table.held(1)) == ((1, "discard"), 6)


def test_a_responses_cost_is_paid_before_the_card_beneath_lands():
    post = response("modifier", "redirect; discard 1")
    table = Position([GOUT], [post]).offer(GOUT, "A1").play(post, "B1")
    assert (table.asked, table.worth("B1")) == ((1, "discard"), 0)

    assert table.do("discard Filler").let_it_happen().worth("B1") == -5


def test_a_redirect_with_nowhere_to_turn_cannot_be_played():
    fall, post = death(), response("death", "redirect")

    assert Position([fall], [post], A1=[GOUT]).offer(fall, "A1").moves == ["pass"]


def test_only_the_seat_that_is_asked_sees_who_is_asked():
    table = Position([GOUT], [], []).offer(GOUT, "A1")
    before = [table.state.view(seat) for seat in (None, 0)]
    assert [table.state.view(seat)["acting"] for seat in (None, 0, 1, 2)] == [None, None, 1, None]
    told = len(table.events)

    table.do("pass")

    assert [table.state.view(seat) for seat in (None, 0)] == before
    assert len(table.events) == told


def test_a_resample_forgets_how_far_the_asking_has_got():
    table = Position([GOUT], [], []).offer(GOUT, "A1").do("pass")

    assert table.state.actor() == 2
    assert table.state.resample(0, guildhall.Rng(1)).actor() == 1


def test_a_play_that_is_open_to_responses_cannot_be_undone():
    match = Match(load(*SPARES, first=1), "a deal")
    while not match.state.actor_is_secret():
        match.play(match.state.legal_actions()[-1])
        match.deal()

    assert match.steps[-1].final
