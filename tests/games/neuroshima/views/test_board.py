"""The board's templates, for every question that the game can ask."""

import itertools

import guildhall
from guildhall.core.events import heard_by
from guildhall.games.neuroshima.views.view import QUESTIONS
from guildhall.web.rendering import draw
from tests.games.neuroshima.arena import Table, game

GAMES = (
    *(game("guild,moloch"), game("vegas,hegemony"), game("steel-wardens,borgo", 1)),
    game("dancer,death-breath", reinforcements="yes"),
    game("guild,steel-police,neojungle,death-breath", mode="score"),
)
ROCKET = {"c1": "1 Rocket Launcher s", "c3": "2 Blocker n"}
DRILL = {"c1": "1 Drill s", "b1": "1 HQ", "d1": "1 Gauss Transformer nw"}
WARD = {"c3": "1 Brawler s", "c4": "1 Medic n", "c2": "2 Hybrid s"}


def rare_questions():
    yield Table("new-york,moloch", **ROCKET).fight()
    yield Table("new-york,moloch", **ROCKET).fight("target c3")
    yield Table("uranopolis,moloch", **DRILL, c3="2 HQ", c5="2 Brain").fight()
    yield Table("neojungle,moloch", c3="1 Nightshade n", c2="2 HQ venom", b2="2 Blocker").fight()
    yield Table("hegemony,moloch", c2="1 Ganger s", c1="1 Quartermaster s", c5="2 Brain").fight()
    yield Table("guild,moloch", c1="1 Debt Hunter s", c2="2 Brain", c4="2 Brain").fight()
    yield Table("borgo,moloch", **WARD, c5="1 Medic n").fight()
    yield Table("borgo,moloch", **WARD, d3="1 Officer", d1="2 Hybrid s").fight()
    yield Table("borgo,moloch", **WARD, a1="2 Hybrid se").fight()


def drawn(state, page="board", events=()):
    seat = max(state.actor(), 0)
    lines = heard_by(events, seat)
    context = {
        "view": state.view(seat),
        "seat": seat,
        "names": ["<Ann>", "Bo", "Cy", "Di"],
        "history": lines,
    }
    context |= {"my_turn": state.actor() >= 0, "over": state.is_over(), "recent": lines}
    return draw(state.game, page, context | {"page_url": lambda name: f"/pages/{name}"})


def states():
    yield from (table.state for table in rare_questions())
    rng = guildhall.Rng(1)
    for loaded in GAMES * 30:
        state = loaded.new_state()
        while not state.is_over():
            yield state
            by_policy = state.actor() >= 0 and rng.below(2)
            state.apply(state.policy(rng) if by_policy else rng.choice(state.legal_actions()))


def test_every_legal_answer_has_something_to_click():
    unseen = set(QUESTIONS[1:])
    for state in itertools.takewhile(lambda _: unseen, states()):
        if QUESTIONS[state.position.question] in unseen:
            unseen.remove(QUESTIONS[state.position.question])
            html = drawn(state)
            assert "<Ann>" not in html
            for action in state.legal_actions() if state.actor() >= 0 else ():
                for pick in state.picks(action):
                    assert f'data-pick="{pick}"' in html, state.view(0)["question"]
    assert not unseen


def test_the_playback_has_a_frame_for_each_phase_and_an_arrow_for_each_blow():
    table = Table("moloch,borgo", ["Battle"], c1="1 Stormtrooper s", c5="2 HQ").play("play Battle")
    html = drawn(table.state, "battle", table.events)
    assert (html.count("data-frame="), html.count('class="nh-blow')) == (5, 2)


def test_the_decks_page_counts_what_is_left():
    html = drawn(Table("guild,moloch", ["Boss"]).play("discard Boss").state, "decks")
    assert "Still in the deck: 34" in html
    assert "Discarded or destroyed: 1" in html
