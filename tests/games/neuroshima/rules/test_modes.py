"""Three and four players, and Reinforcements."""

import pytest

import guildhall
from tests.games.neuroshima.arena import Table, game

THREE, FOUR = "moloch,borgo,outpost", "moloch,borgo,outpost,hegemony"
HQS = {"a1": "1 HQ", "e1": "2 HQ", "e3": "3 HQ"}
FOUR_HQS = HQS | {"a3": "4 HQ"}
LAST_TILE = (["Move"], ["Move"] * 20)


def movers(loaded, turns):
    """The seats that place an HQ, in order, and then those that move, with their hands' sizes."""
    state, placed, moved = loaded.new_state(), [], {}
    while len(moved) < turns:
        view, legal = state.view(None), state.legal_actions()
        if view["question"]["kind"] == "place-hq" and state.actor() not in placed:
            placed.append(state.actor())
        if view["question"]["kind"] == "turn":
            moved.setdefault(
                view["turn"], (state.actor(), len(view["armies"][state.actor()]["hand"]))
            )
        ends = [
            a for a in legal if state.actor() >= 0 and state.to_text(a).startswith(("end", "disc"))
        ]
        state.apply((ends or legal)[-1])
    return placed, *map(list, zip(*moved.values(), strict=True))


def battle(armies, mode, **position):
    return Table(game(armies, mode=mode), ["Battle"], **position).play("play Battle")


def test_three_or_four_play_a_deathmatch_with_default_armies():
    options = guildhall.load("neuroshima", players=4).options
    assert (options["mode"], len(set(options["armies"]))) == ("deathmatch", 4)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (
            {"players": 3, "mode": "teams"},
            "is for 4 players; with 3, it can be deathmatch, score or one-",
        ),
        ({"mode": "score"}, "is for 3 or 4 players; with 2, it can be duel"),
        ({"players": 3, "armies": "borgo,moloch"}, "takes 3 names for 3 players"),
        (
            {"players": 3, "mode": "one-against-two", "armies": "borgo,dancer,moloch"},
            "Dancer cannot be a",
        ),
    ],
)
def test_what_does_not_fit_the_table_is_refused(settings, message):
    with pytest.raises(guildhall.GuildhallError, match=message):
        guildhall.load("neuroshima", **settings)


@pytest.mark.parametrize(
    ("armies", "mode", "placing", "turns"),
    [
        (FOUR, "deathmatch", [0, 1, 2, 3], [0, 1, 2, 3]),
        ("vegas,borgo,dancer", "score", [2, 1, 0], [2, 1, 0, 2]),
        ("borgo,vegas,moloch,dancer", "teams", [3, 0, 2, 1], [3, 0, 1, 2]),
        (THREE, "one-against-two", [0, 1, 2], [0, 1, 0, 2]),
        ("vegas,borgo,moloch", "one-against-two", [1, 2, 0], [1, 0, 2, 0]),
    ],
)
def test_the_order_of_play_and_the_first_draws(armies, mode, placing, turns):
    assert movers(game(armies, mode=mode), 4) == (placing, turns, [1, 2, 3, 3])


# Deathmatch.


def test_a_player_whose_hq_dies_is_out_and_only_venom_stays():
    units = HQS | {"e1": "2 HQ w19", "a3": "1 Hybrid ne", "c5": "2 Slicer", "c4": "2 Roots"}
    units |= {"a1": "1 HQ venom", "c1": "1 Blocker steel_net"}
    table = battle("moloch,neojungle,outpost", "deathmatch", **units)
    assert (table.view["mover"], table.view["armies"][1]["out"]) == (2, True)
    assert {unit["owner"] for unit in table.view["units"]} == {0, 2}
    assert [marker["kind"] for marker in table.view["markers"]] == ["venom"]


KILLERS = {"a3": "1 Hybrid ne", "c3": "1 Blocker", "d3": "1 Ripper se"}  # At e1 and e3.


def test_the_last_one_left_wins():
    table = battle(THREE, "deathmatch", **HQS | KILLERS | {"e1": "2 HQ w19", "e3": "3 HQ w19"})
    assert (table.state.returns(), table.view["verdict"]) == (
        [1, -1, -1],
        "Player 1 wins with the last HQ standing.",
    )


def test_the_last_ones_to_die_in_one_battle_draw():
    dying = {"a1": "1 HQ w19", "e1": "2 HQ w19", "e3": "3 HQ w19", "b1": "2 Brawler sw"}
    assert battle(THREE, "deathmatch", **dying, **KILLERS).state.returns() == [0, 0, 0]


def drawn_out(armies, mode, **units):
    """The second seat draws its last tile, and turns are passed until the game is over."""
    table = Table(game(armies, mode=mode), decks=(None, ["Move"]), **units).play("end")
    seats = []
    while not table.state.is_over():
        seats.append(table.draw().view["mover"])
        table.pass_turn()
    return table, seats


def test_each_other_player_has_a_turn_after_a_last_tile_and_the_healthiest_wins():
    table, seats = drawn_out(THREE, "deathmatch", **HQS | {"a1": "1 HQ w1", "e1": "2 HQ w2"})
    assert (seats, table.state.returns()) == ([1, 2, 0], [-1, -1, 1])


def test_a_tie_for_the_lead_gives_all_one_more_turn_and_then_stands():
    table, seats = drawn_out(THREE, "deathmatch", **HQS | {"a1": "1 HQ w1"})
    assert (seats, table.state.returns()) == ([1, 2, 0] * 2, [-1, 0, 0])


def test_choices_go_in_turn_order_from_whoever_began_the_battle():
    table = battle("moloch,moloch,moloch", "deathmatch", a1="3 Clown", c1="2 Clown", e3="1 Clown")
    assert [table.state.actor(), *(table.play("attack").state.actor() for _ in range(2))] == [
        0,
        1,
        2,
    ]


def test_sabotage_picks_an_opponent():
    table = Table("guild,borgo,moloch", ["Black Box"], 2).play(
        "play Black Box", "at c3", "face n", "pay"
    )
    assert table.play("player 3", "lose Hybrid").view["armies"][2]["discards"] == {"Hybrid": 1}


def test_rival_takeovers_of_one_unit_cancel():
    units = {"c2": "1 Agitator s", "c3": "3 Ripper"}
    assert Table("vegas,vegas,moloch", **units)["c3"]["side"] == 0
    assert Table("vegas,vegas,moloch", **units, c4="2 Agitator n")["c3"]["side"] == 2


# Score match.


def scores(table):
    return [army["score"] for army in table.view["armies"]]


def test_wounds_to_an_enemy_hq_score_and_never_kill():
    table = battle(THREE, "score", **HQS, **KILLERS)
    assert (scores(table), table["e3"]["wounds"]) == ([3, 0, 0], 0)


@pytest.mark.parametrize(("second", "returns"), [(0, [1, -1, -1]), (19, [0, 0, -1])])
def test_reaching_20_wins_and_two_at_20_draw(second, returns):
    table = Table(game(THREE, mode="score"), ["Battle"], **HQS, **KILLERS, b1="2 Brawler sw")
    table.state.position.board.reserves.scores = [18, second, 0, 0]
    assert (table.play("play Battle").state.returns(), scores(table)[0]) == (returns, 20)


def test_an_hqs_payment_scores_for_an_opponent_of_its_choice():
    table = Table(game("steel-police,borgo,moloch", mode="score"), **HQS, c3="2 Mutant")
    assert scores(table.play("use a1", "target c3", "player 3")) == [0, 0, 1]


def test_a_reflected_wound_scores_nothing():
    units = {"c1": "1 Hybrid s", "c2": "1 HQ", "c3": "2 Judge s"}
    assert scores(battle("moloch,steel-police,borgo", "score", **units)) == [0, 0, 0]


def test_healing_takes_points_from_opponents_of_ones_choice():
    table = Table(game("dancer,borgo,moloch", mode="score"), ["Action"], c3="1 Yellow Object")
    table.state.position.board.reserves.scores = [0, 1, 5, 0]
    assert scores(table.play("play Action", "target c3", "heal c3", "player 2")) == [0, 0, 4]


# Teams, and one against two.


def test_partners_are_friends_for_attacks_nets_links_and_medics():
    units = {"c1": "1 Hybrid s", "c2": "3 Scout n", "b1": "3 Net Fighter ne", "c5": "2 Mutant"}
    table = battle("moloch,borgo,hegemony,outpost", "teams", **units, c4="4 Medic s", d4="4 HMG")
    assert (table.phases("c1"), table.alive) == ([4], {"c1", "c2", "b1", "c5", "d4"})


def test_a_player_moves_only_own_units_though_a_partners_transport_carries_them():
    table = Table(
        game("moloch,borgo,hegemony,outpost", mode="teams"),
        c3="3 Transport",
        c2="1 Ripper",
        c4="3 Runner",
    )
    assert table.legal == ["move c2", "redraw", "end"]


def test_the_motherland_takes_in_no_partner():
    units = {"c1": "1 HQ", "b1": "1 Symbiont Gamma ne", "c2": "3 Slicer", "c3": "1 Slicer"}
    table = Table(game("neojungle,borgo,neojungle,borgo", mode="teams"), **units)
    assert (table["c2"]["melee_bonus"], table["c3"]["melee_bonus"]) == (0, 0)


def test_terror_binds_every_enemy_and_no_partner():
    table = Table(game("smart,borgo,moloch,outpost", mode="teams"), ["Terror"]).play("play Terror")
    assert [army["terrorised"] for army in table.view["armies"]] == [False, True, False, True]


def test_a_team_that_loses_an_hq_loses_together():
    table = battle(
        FOUR, "teams", **FOUR_HQS | {"e1": "2 HQ w19", "c3": "1 Hybrid ne", "a1": "1 HQ w19"}
    )
    assert table.state.returns() == [1, -1, 1, -1]


def test_if_both_teams_lose_an_hq_the_higher_total_wins():
    units = {
        "e1": "2 HQ w19",
        "a1": "1 HQ w19",
        "e3": "3 HQ w1",
        "c3": "1 Hybrid ne",
        "b1": "2 Brawler sw",
    }
    assert battle(FOUR, "teams", **FOUR_HQS | units).state.returns() == [-1, 1, -1, 1]


def test_partners_hqs_have_13_and_the_healthiest_single_hq_wins():
    table, seats = drawn_out(THREE, "one-against-two", **HQS | {"a1": "1 HQ w8", "e1": "2 HQ w12"})
    assert [army["hq_points"] for army in table.view["armies"]] == [12, 1, 13]
    assert (seats, table.state.returns()) == ([1, 0, 2], [-1, 1, 1])


def test_after_the_loners_last_tile_only_the_next_partner_has_a_turn():
    table = (
        Table(game(THREE, mode="one-against-two"), decks=LAST_TILE, **HQS).play("end").pass_turn()
    )
    assert table.pass_turn().pass_turn().state.returns() == [1, -1, -1]


def test_if_both_sides_lose_an_hq_the_two_win():
    units = {"a1": "1 HQ w19", "e1": "2 HQ w12", "c3": "1 Hybrid ne", "b1": "2 Brawler sw"}
    assert battle(THREE, "one-against-two", **HQS | units).state.returns() == [-1, 1, 1]


# Resignations.


def test_the_others_play_on_and_one_of_them_wins():
    table = Table(THREE, decks=(None, ["Move"]), **HQS | {"a1": "1 HQ w1", "e1": "2 HQ w2"})
    table.state.apply_table_event("resign", 2)
    assert table.pass_turn().pass_turn().pass_turn().pass_turn().state.returns() == [1, -1, -1]


def test_a_partner_plays_on_and_a_side_that_has_wholly_resigned_loses_at_once():
    state = Table(game(FOUR, mode="teams"), **FOUR_HQS).state
    state.apply_table_event("resign", 1)
    assert not state.is_over()
    state.apply_table_event("resign", 3)
    assert (state.returns(), state.view(0)["verdict"]) == (
        [1, -1, 1, -1],
        "Player 2 and Player 4 have resigned.",
    )


def test_a_partner_who_resigned_is_not_named_as_a_winner():
    units = FOUR_HQS | {"e1": "2 HQ w19", "c3": "1 Hybrid ne"}
    table = Table(game(FOUR, mode="teams"), ["Battle"], **units)
    table.state.apply_table_event("resign", 2)
    told = table.state.apply_and_tell(table.state.from_text("play Battle"))
    verdict = "Player 1 wins by destroying the enemy HQ."
    assert told[-1].text == table.state.view(0)["verdict"] == verdict


def test_the_last_rival_who_is_not_out_ends_the_game_by_resigning():
    table = battle(THREE, "deathmatch", **HQS | {"e1": "2 HQ w19", "c3": "1 Hybrid ne"})
    table.state.apply_table_event("resign", 0)
    assert table.state.returns() == [-1, -1, 1]


# Reinforcements.

REINFORCED = game("borgo,moloch", reinforcements="yes")


def test_the_first_turns_draw_four_and_five_and_then_six():
    assert movers(REINFORCED, 3)[2] == [4, 5, 6]


def test_six_tiles_owe_one_discard_and_allow_two_plays():
    table = Table(REINFORCED, ["Mutant"] * 4 + ["Claws", "Battle"])
    assert "With six tiles" in table.refusal("play Claws")
    table.play(
        "discard Battle", *("play Claws", "at a1", "face n"), *("play Mutant", "at a2", "face n")
    )
    assert "at most two" in table.refusal("play Mutant")
    assert "are kept" in table.refusal("discard Mutant")


def test_an_unlucky_draw_replaces_three_of_the_players_choice():
    table = Table(REINFORCED, ["Move"] * 4 + ["Battle"] * 2)
    table.play("redraw", "discard Move", "discard Battle", "discard Move").draw()
    assert table.view["armies"][0]["hand"] == ["Mutant"] * 3 + ["Battle", "Move", "Move"]


def test_a_dance_discards_three():
    table = Table(game("dancer,moloch", reinforcements=True), ["Move"] * 5, c3="1 Red Object")
    table.play("dance", *["discard Move"] * 3, "face s")
    assert (table.view["armies"][0]["hand"], table.view["mover"]) == (["Move", "Move"], 1)
