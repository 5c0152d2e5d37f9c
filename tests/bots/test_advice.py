import pytest

import guildhall
from guildhall import CHANCE
from guildhall.bots import review as reviews
from guildhall.bots.hints import hints
from guildhall.bots.review import review
from guildhall.core.match import Match
from guildhall.registry import game_ids
from tests.bots.games import node, positions, tree_game

WIN, DRAW, LOSS = 1, 0, -1


def reviewed(root, *actions):
    match, stops = Match(tree_game(root, trust=0)), []
    for action in actions:
        if match.state.actor() != CHANCE:
            stops.append(len(match.steps))
        match.play(action)
    return review(match.game, match.record().entries, [*stops, len(actions)])


def test_hints_are_the_best_few_moves_with_their_chances():
    bet = node(CHANCE, WIN, WIN, WIN, LOSS)
    state = tree_game(node(0, LOSS, DRAW, node(0, LOSS, WIN, mid=True), bet), trust=0).new_state()

    found = hints(state, seed=1, iterations=5000)

    assert [hint.notation for hint in found] == [["go 2", "go 1"], ["go 3"], ["go 1"]]
    assert [hint.chance for hint in found] == pytest.approx([1, 0.75, 0.5], abs=0.06)


@pytest.mark.parametrize("game_id", game_ids())
def test_every_hint_can_be_played_as_written(game_id):
    for state in positions(guildhall.load(game_id), seed=3, most=4):
        found = hints(state, seed=1, iterations=6)

        assert len({tuple(hint.notation) for hint in found}) == len(found) >= 1
        for hint in found:
            trial = state.clone()
            for text in hint.notation:
                trial.apply(trial.from_text(text))
            assert 0 <= hint.chance <= 1


def test_a_review_finds_the_blunder_and_the_better_move():
    found = reviewed(node(0, node(0, node(0, WIN, LOSS))), 0, 0, 1)

    assert [point.move for point in found.points] == [0, 1, 2, 3]
    assert found.points[-1].chances == [0, 1]
    [turn] = found.turning_points
    assert (turn.after.move, turn.seat, turn.story) == (3, 0, ["go 1"])
    assert turn.better.notation == ["go 0"]


def test_a_review_gives_a_seat_that_has_resigned_no_chance():
    match = Match(guildhall.load("neuroshima", players=4, mode="teams"), 1)
    match.state.apply_table_event("resign", 1)
    chances = reviews.chances(match.state, seconds=0.001)
    assert chances[1] == 0 < chances[3]


def test_a_review_does_not_blame_a_good_move_for_bad_luck():
    [turn] = reviewed(node(0, node(CHANCE, WIN, WIN, LOSS), LOSS), 0, 2).turning_points

    assert turn.after.chances[0] < turn.before.chances[0]
    assert turn.better is None


def test_a_long_game_is_sampled_and_keeps_its_end(monkeypatch):
    monkeypatch.setattr(reviews, "MOST_POINTS", 4)
    line = WIN
    for _ in range(10):
        line = node(0, line)

    found = reviewed(line, *[0] * 10)

    assert [point.move for point in found.points] == [0, 3, 6, 9, 10]
    assert found.turning_points == []


def test_a_game_resigned_at_once_has_a_review():
    match = Match(tree_game(node(0, WIN)))
    match.table_event("resign", 0)

    [turn] = review(match.game, match.record().entries, [0, 1]).turning_points

    assert (turn.story, turn.better) == (["Player 1 resigns."], None)


def test_a_rise_that_comes_only_with_the_move_is_levelled_out():
    figures = [[0.6, 0.4], [0.4, 0.6]] * 5 + [[1, 0]]

    levelled = reviews.without_mover_bias(figures, [0, 1] * 5 + [guildhall.GAME_OVER])

    assert [row[0] for row in levelled] == pytest.approx([0.5] * 10 + [1])
