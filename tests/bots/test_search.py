import itertools

import pytest

import guildhall
from guildhall import CHANCE, GuildhallError, IllegalAction, make_bot
from guildhall.bots import LEVELS, table
from guildhall.bots.arena import play_game
from guildhall.bots.levels import usual_iterations
from guildhall.bots.search.planner import Planner
from guildhall.bots.specs import BotSpec
from guildhall.core.judge import Judge
from guildhall.registry import game_ids
from tests.bots.games import TreeState, node, positions, tree_game
from tests.toy import STAND, SWAP, Bluff

WIN, DRAW, LOSS = 1, 0, -1
TRAP = node(0, node(1, WIN, WIN, WIN, WIN, LOSS, looks=0.9), node(1, DRAW, DRAW, looks=0.1))


def choices(level, root, **budget):
    state = tree_game(root).new_state()
    return {make_bot(level, seed=seed, **budget).choose(state) for seed in range(5)}


@pytest.mark.parametrize("level", ["easy", "normal", "strong"])
def test_takes_a_win_over_the_finest_prospect(level):
    assert choices(level, node(0, node(1, WIN, looks=1.0), WIN, LOSS)) == {1}


def test_easy_is_greedy_on_the_evaluation():
    assert choices("easy", TRAP) == {0}


def test_strong_finds_the_one_reply_that_refutes_a_good_looking_move():
    assert choices("strong", TRAP) == {1}


def test_easy_sees_through_the_steps_of_a_move():
    def ends(*looks):
        return node(0, *(node(1, DRAW, looks=value) for value in looks), mid=True)

    assert choices("easy", node(0, ends(0.3, 0.4), ends(-0.9, -0.9, 0.5), ends(0.2))) == {1}


def test_strong_finds_a_long_combination_that_playouts_would_miss():
    line = WIN
    for _ in range(6):
        line = node(0, *[LOSS] * 20, line)

    assert choices("strong", node(0, DRAW, line), iterations=100) == {1}


def test_strong_weighs_the_odds():
    long_shot, fair_bet = node(CHANCE, WIN, LOSS, LOSS), node(CHANCE, WIN, WIN, LOSS)

    assert choices("strong", node(0, long_shot, DRAW, fair_bet)) == {2}


def test_a_cautious_search_leaves_the_policys_move_only_for_a_clear_gain(monkeypatch):
    monkeypatch.setattr(TreeState, "policy", lambda state, rng: 0, raising=False)

    def chosen(other, caution):
        root = node(0, node(CHANCE, WIN, LOSS), other)
        state = tree_game(root, caution=caution).new_state()
        return {make_bot("strong", seed=n, iterations=100).choose(state) for n in range(10)}

    assert chosen(node(CHANCE, LOSS, WIN), caution=0) == {0, 1}
    assert chosen(node(CHANCE, LOSS, WIN), caution=3) == {0}
    assert chosen(WIN, caution=3) == {1}


def test_a_wide_field_finds_a_move_that_the_evaluation_ranks_low():
    def chosen(field):
        poor = [node(1, LOSS, looks=0.01 * n) for n in range(1, 10)]
        state = tree_game(node(0, node(1, WIN, looks=-0.1), *poor), field=field).new_state()
        return {make_bot("strong", seed=n, iterations=30).choose(state) for n in range(10)}

    assert chosen(field=0) != {0}
    assert chosen(field=10) == {0}


def test_the_policy_completes_the_plans_that_planning_left_open():
    def finished(count):
        root = node(0, node(0, node(0, WIN), looks=0.5), node(0, DRAW, looks=0.1))
        planner = Planner(Judge(), tree_game(root).new_state(), guildhall.Rng(1))
        planner.complete(count)
        return [plan.steps() for plan in planner.finished]

    assert finished(1) == [[0, 0, 0]]
    assert finished(5) == [[0, 0, 0], [1, 0]]


def test_a_game_says_how_much_less_normal_searches():
    assert usual_iterations("normal", tree_game(WIN, iterations=1000)) == 50
    assert usual_iterations("normal", tree_game(WIN, iterations=1000, normal=50)) == 20


def test_strong_wins_without_idle_moves():
    assert choices("strong", node(0, node(0, node(0, WIN)), WIN, node(0, WIN))) == {1}


@pytest.mark.parametrize(("card", "move"), [(1, SWAP), (6, STAND)])
def test_strong_plays_a_game_with_secrets_and_no_hooks(card, move):
    state = guildhall.load(Bluff).new_state()
    state.apply(card)
    state.apply(3)

    assert make_bot("strong", seed=1, iterations=200).choose(state) == move


def test_a_plan_is_searched_once_and_then_followed(monkeypatch):
    state = tree_game(node(0, LOSS, node(0, node(0, LOSS, WIN), LOSS))).new_state()
    bot = make_bot("strong", seed=1, iterations=20)
    state.apply(bot.choose(state))
    monkeypatch.setattr(TreeState, "redeal", lambda *_: pytest.fail("It searched again."))

    while not state.is_over():
        state.apply(bot.choose(state))

    assert state.returns() == [1, -1]


def test_a_plan_is_dropped_when_the_game_goes_another_way():
    state = tree_game(node(0, node(0, WIN, LOSS), node(0, LOSS, DRAW))).new_state()
    bot = make_bot("strong", seed=1, iterations=20)
    assert bot.choose(state) == 0

    state.apply(1)

    assert bot.choose(state) == 1


@pytest.mark.parametrize("game_id", game_ids())
@pytest.mark.parametrize("level", LEVELS)
def test_a_seed_and_iterations_repeat_a_game(game_id, level):
    game = guildhall.load(game_id)
    bots = [BotSpec(level, iterations=4)] * game.players

    first, again, other = (play_game(game, bots, seed, limit=25).actions for seed in (1, 1, 2))

    assert first == again != other


@pytest.mark.parametrize("game_id", game_ids())
@pytest.mark.parametrize("budget", [{"iterations": 1}, {"seconds": 1e-9}])
def test_the_least_budget_gives_a_legal_move_and_changes_nothing(game_id, budget):
    for state in positions(guildhall.load(game_id), seed=1, most=6):
        before = state.view(state.actor())

        assert make_bot("strong", seed=1, **budget).choose(state) in state.legal_actions()
        assert state.view(state.actor()) == before


def test_a_tables_searches_fit_in_a_turn_however_many_there_are(monkeypatch):
    given = []
    monkeypatch.setattr(table, "think", lambda *arguments: given.append(arguments[-1]) or [0])
    state = tree_game(TRAP).new_state()

    for _ in range(150):
        table.table_moves(state, "strong", 1, spent=sum(given))

    assert given[0] > 0.5
    assert sum(given) < 2


@pytest.mark.parametrize(("game_id", "level"), list(itertools.product(game_ids(), LEVELS)))
def test_a_tables_moves_are_all_the_bots_own_and_legal(game_id, level):
    for state in positions(guildhall.load(game_id), seed=2, most=4):
        seat, actions = state.actor(), table.table_moves(state, level, 1, spent=1.78)

        assert actions
        for action in actions:
            assert state.actor() == seat
            state.apply(action)


@pytest.mark.parametrize(
    "budget",
    [{"iterations": 0}, {"iterations": 1.5}, {"iterations": 10**30}, {"iterations": "9"},
     {"seconds": 0}, {"seconds": -1}, {"seconds": float("nan")}, {"seconds": float("inf")}],
)  # fmt: skip
def test_a_bad_budget_is_refused(budget):
    with pytest.raises(GuildhallError, match=next(iter(budget))):
        make_bot("strong", **budget)


@pytest.mark.parametrize(("root", "reason"), [(WIN, "over"), (node(CHANCE, WIN), "chance")])
def test_a_bot_is_not_asked_when_no_seat_acts(root, reason):
    with pytest.raises(IllegalAction, match=reason):
        make_bot("random").choose(tree_game(root).new_state())
