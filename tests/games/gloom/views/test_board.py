"""Previews, stories and the terminal's board."""

import io

import pytest
from rich.console import Console

import guildhall
from guildhall.core.events import heard_by
from guildhall.core.sentences import with_names
from guildhall.games.gloom.rules import tasks
from guildhall.games.gloom.views import tale
from guildhall.games.gloom.views.view import PHASES
from guildhall.web.rendering import draw
from tests.games.gloom.every_effect import EVERY_EFFECT
from tests.games.gloom.position import (
    Position,
    buried,
    death,
    event,
    load,
    modifier,
    move,
    response,
)


def scene(table, seat=0):
    return table.game.scene(table.state.view(seat), "board")


def preview(table, character):
    return next(
        o for o in scene(table, table.state.actor())["options"] if o["character"] == character
    )


def test_a_preview_says_what_would_be_covered_and_the_new_total():
    below = [modifier(-10, -20, icon="raven"), modifier(None, None, -5, continuous="hand_size -1")]

    shown = preview(Position([modifier(None, 15, icon="coin")], B2=below), "B2")

    assert (shown["before"], shown["after"]) == (-35, 0)
    assert shown["sentence"] == "Covers the middle −20, the raven and “Hand size −1”."


def test_a_preview_of_a_death_counts_its_bonus_and_the_effect_that_it_ends():
    below = [modifier(-10, icon="raven", persistent="no_events")]

    shown = preview(Position([death(continuous="bonus raven -10")], A1=below), "A1")

    assert (shown["after"], shown["sentence"]) == (-20, "Dies. Covers “You cannot play events”.")


def test_every_preview_in_a_game_comes_true():
    game, rng, seen = guildhall.load("gloom", players=2, revision=1), guildhall.Rng(2), 0
    state = game.new_state()
    while not state.is_over():
        if state.actor() >= 0 and rng.below(4) == 0:
            options = {
                o["when"]: o for o in game.scene(state.view(state.actor()), "board")["options"]
            }
            for action in state.legal_actions():
                if shown := options.get(" ".join(state.picks(action)[:-1])):
                    after = state.clone()
                    after.apply(action)
                    while after.actor_is_secret() or after.view(None)["phase"] == "move":
                        after.apply(after.legal_actions()[0])
                    assert after.position.tableau.worth[shown["who"]] == shown["after"]
                    assert after.position.tableau.stack(shown["who"]) == shown["stack"]
                    seen += 1
        state.apply(rng.choice(state.legal_actions()))
    assert seen > 100


def test_a_preview_of_a_card_that_names_two_shows_both():
    shift = event("move_death")
    table = Position([shift], A1=buried(-10), B1=[modifier(-5)], B2=[modifier(-30)])
    assert scene(table)["options"] == []

    shown = preview(table.offer(shift, "A1"), "B2")

    changes = [(c["character"], c["after"], c["sentence"]) for c in (shown, *shown["others"])]
    assert changes == [("B2", -30, "Dies."), ("A1", -10, "Lives again.")]


def test_a_preview_of_a_replacement_leaves_the_old_top_out():
    switch, top = event("replace_modifier"), modifier(None, -20, name="Gout")
    table = Position([switch, modifier(5)], B1=[modifier(-10), top]).play(switch, "B1")

    shown = preview(table, "B1")

    assert (shown["before"], shown["after"]) == (-30, 5)
    assert shown["sentence"] == "You take “Gout”. Covers the top −10."


def test_a_name_goes_where_a_seat_is_and_never_into_a_title():
    lute = modifier(-5, name="Lute Player 2", immediate="may draw 1")
    table = Position([lute]).play(lute, "B1")
    sentences = [table.log[-2], table.prompt(0), table.do("choose draw 1").log[-1]]

    assert table.game.marks_seats
    assert [with_names(text, ["Ann", "Bo"]) for text in sentences] == [
        "Ann plays “Lute Player 2” on B1.",
        "Bo has a choice from “Lute Player 2”.",
        "Bo draws 1 card.",
    ]


def test_the_tale_remembers_those_who_left_the_game():
    gout, thief = modifier(-5, name="Had gout"), event("remove_characters", name="A van")
    table = Position([gout, thief], B1=buried()).play(gout, "A1").play(thief, "A1")

    assert [text for text, _ in lines_of(table)["A"]] == [
        "A1 had gout.",
        "A van.",
        "A1 was never seen again.",
    ]


def test_a_play_offers_a_line_of_story_from_the_card():
    card = modifier(-5, name="Was snubbed by a swan", flavour="It did not look back.")
    state = Position([card]).state

    prompt = state.note_prompt(state.from_text(move(card, "B2")))

    assert prompt.prefill == "B2 was snubbed by a swan. It did not look back."
    assert state.note_prompt(state.from_text("pass")) is None


def lines_of(table, notes=(), chapter=1):
    log = [line | {"note": dict(notes).get(line["card"])} for line in heard_by(table.events, None)]
    tales = scene(table)["tales"](log, chapter)
    told = {c["name"]: c["lines"] for tale in tales for c in tale["characters"]}
    told |= {tale["family"].name: tale["lines"] for tale in tales}
    return {who: [(x.text, x.undone) for x in lines] for who, lines in told.items() if lines}


def test_the_tale_keeps_a_cancelled_death_and_its_answer_with_the_character():
    fall, knock = death(name="Fell"), response("death") | {"name": "A knock"}
    rain = event("draw 1", name="Rain", flavour="Again.")
    table = Position([fall, rain], [knock], B1=[modifier(-5)])

    table.offer(fall, "B1").play(knock).play(rain)

    assert lines_of(table, {"Fell": "Down he went."}) == {
        "B1": [("Down he went.", True), ("A knock.", False)],
        "A": [("Rain. Again.", False)],
    }


@pytest.mark.parametrize("length", [1, 2, 3, 5])
def test_chapters_tell_each_line_once_and_keep_a_card_with_its_answer(monkeypatch, length):
    fall, knock = death(name="Fell"), response("death") | {"name": "A knock"}
    rain = event("draw 1", name="Rain")
    table = Position([fall, rain], [knock], B1=[modifier(-5)])
    table.offer(fall, "B1").play(knock).play(rain)
    whole = lines_of(table)
    monkeypatch.setattr(tale, "CHAPTER", length)

    count = tale.chapters(heard_by(table.events, None))
    told = [lines_of(table, chapter=number) for number in range(1, count + 1)]

    assert count > 1
    assert [item for chapter in told for item in chapter.items()] in (
        list(whole.items()),
        list(whole.items())[::-1],
    )


def test_the_tale_follows_a_card_that_is_redirected_and_then_moved():
    gout, shift = modifier(-5, name="Had gout"), event("move_modifier", name="A mix-up")
    post = response("modifier", "redirect") | {"name": "Wrong house"}
    table = Position([gout, shift], [post])

    table.offer(gout, "A1").play(post, "B1").play(shift, "B1").do("move to A2")

    assert lines_of(table) == {
        "A1": [("A1 had gout.", True), ("Wrong house.", False)],
        "B1": [("B1 had gout.", False), ("A mix-up.", False)],
        "A2": [("A2 had gout.", False)],
    }


def in_terminal(table, seat):
    console = Console(file=io.StringIO(), width=80)
    console.print(table.game.terminal_board(table.state.view(seat)))
    return " ".join(console.file.getvalue().split())


def first_of_each_phase(game):
    found, rng = {}, guildhall.Rng(1)
    for _ in range(30):
        state = game.new_state()
        found.setdefault("first_player", state.clone())
        while not state.is_over():
            state.apply(rng.choice(state.legal_actions()))
            phase = "over" if state.is_over() else PHASES[tasks.kind(state.position.task)]
            if (phase := "second_character" if state.mid_move() else phase) not in found:
                found[phase] = state.clone()
        if {*found, "set_aside"} == {*PHASES.values(), "second_character", "over"}:
            return found.values()
    raise AssertionError(f"Only these came up: {sorted(found)}")


@pytest.mark.parametrize("players", [2, 5])
def test_every_phase_can_be_drawn_even_if_the_game_is_given_up_in_it(players):
    game = load(*EVERY_EFFECT, players=players)
    for state in first_of_each_phase(game):
        given_up = state.clone()
        for seat in range(0 if state.is_over() else players - 1):
            given_up.apply_table_event("resign", seat)
        for shown, seat in ((state, max(state.actor(), 0)), (given_up, None)):
            view = shown.view(seat)
            context = {
                "view": view,
                "seat": seat,
                "names": list("VWXYZ"),
                "my_turn": shown.actor() == seat,
                "over": shown.is_over(),
                "returns": shown.returns(),
                "history": [],
                "recent": [],
                "asked": {"who": 0},
                "page_url": lambda name, **asked: name,
            }
            board = draw(game, "board", context)
            assert all(c["name"] in board for p in view["players"] for c in p["characters"])
            assert "Sufferings" in draw(game, "tale", context)
            assert all(draw(game, page, context) for page in ("character", "family", "discards"))
            Console(file=io.StringIO()).print(game.terminal_board(view))


def test_the_terminal_shows_what_shows_the_effects_and_only_ones_own_hand():
    mine, theirs = modifier(-5, name="[red]Mine"), death(name="Theirs")
    below = [modifier(-10, None, -15, icon="raven", persistent="no_events", name="Top")]
    table = Position([mine], [theirs], B1=below)

    shown = in_terminal(table, 0)

    assert "B1 −10 · −15 = −25 raven Top" in shown
    assert "B1, persistent: You cannot play events." in shown
    assert ("[red]Mine" in shown, "Theirs" in shown) == (True, False)


def test_the_terminal_shows_a_choice_and_what_is_in_store():
    card = modifier(-5, name="Gout", immediate="skip_draw; free_play death; may draw 2")
    shown = in_terminal(Position([card]).play(card, "B1"), 1)

    assert "Skips 1 draw. Saved free play: a death." in shown
    assert shown.endswith("“Gout” gives you a choice.")


def test_the_terminal_plays_a_whole_game_and_shows_escapes_in_a_story_as_text(
    cli, monkeypatch, tmp_path
):
    typed = ["3", "\x1b[2J\x1b]0;owned\x07<b>[bold]woe", "1"] * 400
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(typed)))
    saved = tmp_path / "game.json"

    played = cli("play", "gloom", "--seats", "me,easy,easy", "--seed", 1, "--save", saved)

    for shown in (played, cli("replay", saved)):
        assert (shown.code, "The dead total" in shown.out) == (0, True)
        assert r"\x1b[2J\x1b]0;owned\x07<b>[bold]woe" in shown.out
        assert not {"\x1b", "\x07"} & set(shown.out)
