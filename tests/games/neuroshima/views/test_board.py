"""The board's templates, for every question that the game can ask."""

import guildhall
from guildhall.core.events import heard_by
from guildhall.games.neuroshima.views.view import QUESTIONS
from guildhall.web.rendering import draw
from tests.games.neuroshima.arena import Table, game

PAIRINGS = ("guild,moloch", "vegas,hegemony", "steel-wardens,borgo", "guild,outpost")


def drawn(state, page="board", events=()):
    seat = max(state.actor(), 0)
    lines = heard_by(events, seat)
    context = {"view": state.view(seat), "seat": seat, "names": ["<Ann>", "Bo"], "log": lines}
    context |= {"my_turn": state.actor() >= 0, "over": state.is_over(), "recent": lines}
    return draw(state.game, page, context | {"page_url": lambda name: f"/pages/{name}"})


def test_every_legal_answer_has_something_to_click():
    rng, unseen = guildhall.Rng(1), set(QUESTIONS[1:])
    for number in range(400):
        state = game(PAIRINGS[number % len(PAIRINGS)]).new_state()
        while unseen and not state.is_over():
            if QUESTIONS[state.question] in unseen:
                unseen.remove(QUESTIONS[state.question])
                html = drawn(state)
                assert "<Ann>" not in html
                for action in state.legal_actions() if state.actor() >= 0 else ():
                    for pick in state.picks(action):
                        assert f'data-pick="{pick}"' in html, state.view(0)["question"]
            by_policy = state.actor() >= 0 and rng.below(2)
            state.apply(state.policy(rng) if by_policy else rng.choice(state.legal_actions()))
    assert not unseen


def test_the_playback_has_a_frame_for_each_phase_and_an_arrow_for_each_blow():
    table = Table("moloch,borgo", ["Battle"], c1="1 Stormtrooper s", c5="2 HQ").play("play Battle")
    html = drawn(table.state, "battle", table.events)
    assert (html.count("data-frame="), html.count('class="nh-blow')) == (5, 2)


def test_the_decks_page_counts_what_is_left():
    html = drawn(Table("guild,moloch", ["Boss"]).play("discard Boss").state, "decks")
    assert "Still in the deck: 34" in html
    assert "Discarded or destroyed: 1" in html
