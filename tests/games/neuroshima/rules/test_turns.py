"""Set-up, turns, instants and the end of the game."""

import guildhall
from tests.games.neuroshima.arena import Table, crowded, fight

HQS = {"a1": "1 HQ", "e3": "2 HQ"}


def opened(armies):
    table = Table(armies)
    table.state = table.state.game.new_state()
    return table


def hands(table):
    return [len(army["hand"]) for army in table.view["armies"]]


def test_the_default_pairing_is_the_guild_against_moloch():
    assert guildhall.load("neuroshima").options["armies"] == ["merchants-guild", "moloch"]


def test_each_places_an_hq_and_then_they_draw_one_two_and_three():
    table = opened("moloch,borgo").play("at a1")
    assert "a1 is taken" in table.refusal("at a1")
    assert hands(table.play("at e3").draw()) == [1, 0]
    assert hands(table.play("end").draw()) == [1, 2]
    assert hands(table.play("end").draw()) == [3, 2]
    assert [army["hq_points"] for army in table.view["armies"]] == [20, 20]


def test_three_tiles_owe_a_discard_before_anything_else():
    table = Table("borgo,moloch", ["Mutant", "Claws", "Battle"], c3="1 Assassin")
    assert table.legal == ["discard Mutant", "discard Claws", "discard Battle"]
    for move in ("play Mutant", "move c3", "end"):
        assert "discard one before anything else" in table.refusal(move)


def test_a_battle_tile_does_not_dodge_the_discard():
    table = Table("borgo,moloch", ["Mutant", "Claws", "Battle"])
    assert "discard one" in table.refusal("play Battle")
    assert table.play("discard Claws", "play Battle").battles == ["Battle"]


def test_a_battle_tile_ends_the_turn_and_the_rest_of_the_hand_is_kept():
    table = Table("borgo,moloch", ["Mutant", "Battle"]).play("play Battle")
    assert (table.view["mover"], table.view["armies"][0]["hand"]) == (1, ["Mutant"])


def test_a_unit_goes_on_any_empty_hex_with_any_facing():
    table = Table("borgo,moloch", ["Mutant"], **HQS).play("play Mutant")
    assert len(table.legal) == 17
    assert len(table.play("at c3").legal) == 6
    assert table.play("face sw")["c3"]["rotation"] == 4


def test_an_unlucky_draw_may_be_redrawn():
    table = Table("borgo,moloch", ["Move", "Move", "Battle"]).play("redraw").draw()
    assert table.view["armies"][0]["discards"] == {"Battle": 1, "Move": 2}
    assert hands(table) == [3, 0]
    assert "only instants" in table.refusal("redraw")


def test_an_unlucky_draw_comes_before_anything_else():
    table = Table("borgo,moloch", ["Move", "Move", "Mutant"]).play("discard Mutant")
    assert "redraw" not in table.legal


def test_an_army_with_no_units_has_no_unlucky_draw():
    assert "no units" in Table("dancer,moloch", ["Move", "Move", "Battle"]).refusal("redraw")


# Moves and instants.


def test_a_move_is_a_step_a_turn_or_both():
    table = Table("moloch,borgo", ["Move"], c1="1 Ripper n", b1="2 Scout").play("play Move")
    assert table.play("unit c1").legal == ["to c1", "to c2", "to d1"]
    assert table.play("to c2", "face s")["c2"]["rotation"] == 3


def test_a_unit_that_stays_must_turn():
    table = Table("moloch,borgo", ["Move"], c1="1 Ripper n").play("play Move", "unit c1", "to c1")
    assert "must turn" in table.refusal("face n")


def test_a_netted_unit_cannot_move_or_push():
    table = Table("moloch,hegemony", ["Move", "Push Back"], c3="1 Ripper", c2="2 Net Fighter s")
    assert table.legal == ["discard Move", "discard Push Back", "redraw", "end"]
    assert "is netted" in table.refusal("move c3")


def test_mobility_and_transport_each_give_one_move_a_turn():
    table = Table("hegemony,moloch", c2="1 Runner", c3="1 Transport")
    table.play("move c2", "to c1", "face n", "move c1", "to b1", "face n")
    assert table.legal == ["end"]
    assert "move b1" in table.play("end").pass_turn().draw().play("discard Runner").legal


def test_a_recon_center_lets_a_move_go_one_hex_further():
    units = {"c1": "1 Runner", "b1": "1 Medic", "d1": "1 Medic", "e3": "1 Recon Center"}
    reached = Table("outpost,moloch", **units).play("move c1").legal
    assert reached == ["to b2", "to c1", "to c2", "to c3", "to d2"]


def test_the_victims_owner_picks_where_a_push_ends():
    table = Table("moloch,borgo", ["Push Back"], c2="1 Ripper", c3="2 HQ")
    table.play("play Push Back", "unit c2", "push c3")
    assert (table.state.actor(), table.legal) == (1, ["to b3", "to c4", "to d3"])
    assert table.play("to d3").alive == {"c2", "d3"}
    assert table.state.actor() == 0


def test_a_netted_enemy_cannot_be_pushed():
    table = Table("hegemony,borgo", ["Push Back"], c2="1 Net Fighter s", c3="2 Mutant")
    assert "un-netted enemy" in table.refusal("play Push Back")


def test_a_sniper_wounds_any_enemy_but_the_hq():
    table = Table("outpost,moloch", ["Sniper"], **HQS, c3="2 Blocker").play("play Sniper")
    assert table.legal == ["target c3"]
    assert table.play("target c3")["c3"]["wounds"] == 1


def test_a_grenade_destroys_an_enemy_next_to_the_hq():
    table = Table("borgo,moloch", ["Grenade"], c3="1 HQ", c2="2 Blocker", c4="2 HQ", c1="2 Brain")
    assert table.play("play Grenade").legal == ["target c2"]
    assert "c2" not in table.play("target c2").alive


def test_a_netted_hq_throws_no_grenade():
    table = Table("borgo,hegemony", ["Grenade"], c3="1 HQ", c2="2 Net Fighter s")
    assert "un-netted HQ" in table.refusal("play Grenade")


def test_an_air_strike_wounds_all_but_hqs_on_seven_hexes_of_the_board():
    units = {"c1": "1 Ripper", "c2": "2 Mutant", "c3": "2 HQ", "c4": "2 Mutant"}
    table = Table("moloch,borgo", ["Air Strike"], **units).play("play Air Strike")
    assert len(table.legal) == 7
    assert (table.play("target c2").alive, table["c3"]["wounds"]) == ({"c3", "c4"}, 0)


def test_a_medic_cancels_an_instant():
    table = Table("outpost,borgo", ["Sniper"], c3="2 Mutant", c4="2 Medic n")
    assert table.play("play Sniper", "target c3").alive == {"c3"}


# A full board.


def test_filling_the_board_starts_a_battle_and_ends_the_turn():
    table = crowded("moloch,borgo", "1 Brain", "c3", hand=["Ripper", "Hybrid"], c2="2 Officer")
    table.play("play Ripper", "at c3").point("n")
    assert (table.battles, table.view["mover"]) == (["Battle: the board is full"], 1)


def test_a_netter_that_fills_the_board_nets_in_that_battle():
    units = {"hand": ["Net Fighter"], "c2": "2 Brawler n", "a3": "2 Brawler n"}
    table = crowded("hegemony,borgo", "1 Transport", "c3", **units)
    table.play("play Net Fighter", "at c3").point("n")
    assert ("c1" in table.alive, "a2" in table.alive) == (True, False)


def test_a_board_that_is_still_full_fights_again():
    table = crowded("moloch,borgo", "1 Blocker", "c3", hand=["Blocker"], a3="2 Mutant ne")
    table.play("play Blocker", "at c3", "face n")
    assert table.battles == ["Battle: the board is full", *["Battle: the board is still full"] * 2]
    assert not table.state.is_over()


def test_a_deadlocked_board_ends_the_game_on_hq_points():
    units = {"hand": ["Blocker"], "a1": "1 HQ w3", "e3": "2 HQ", "e2": "1 Net Fighter s"}
    table = crowded("moloch,borgo", "1 Blocker", "c3", **units)
    table.play("play Blocker", "at c3", "face n")
    assert (len(table.battles), table.state.returns()) == (2, [-1, 1])


# The end.


def last_tile(**units):
    """The second seat draws its last tile."""
    table = Table("moloch,borgo", decks=(["Battle"] * 4, ["Battle"]), **HQS | units)
    return table.play("end").draw()


def test_no_battle_tile_may_be_played_once_a_last_tile_is_drawn():
    table = last_tile()
    assert "last tile" in table.refusal("play Battle")
    assert "last tile" in table.play("end").draw().play("discard Battle").refusal("play Battle")


def test_the_final_battle_follows_the_opponents_turn():
    table = last_tile(e1="1 Hybrid s").play("end")
    assert table.battles == []
    assert table.pass_turn().battles == ["The Final Battle"]
    assert table.state.returns() == [1, -1]


def test_a_tie_gives_each_one_more_turn_and_one_more_battle():
    table = last_tile(a1="1 HQ w1", e1="1 Hybrid s").play("end").pass_turn()
    assert (table.state.is_over(), table.view["mover"]) == (False, 1)
    assert table.pass_turn().pass_turn().battles == ["The Final Battle", "The tie-break battle"]
    assert table.state.returns() == [1, -1]


def test_a_second_tie_stands():
    table = last_tile().pass_turn().pass_turn().pass_turn().pass_turn()
    assert (table.state.is_over(), table.state.returns()) == (True, [0, 0])


def test_an_empty_deck_draws_nothing_and_owes_no_discard():
    table = last_tile().pass_turn().pass_turn()
    assert table.legal == ["discard Battle", "end"]
    assert "deck is empty" in table.refusal("redraw")


def test_a_destroyed_hq_loses_at_the_end_of_the_battle():
    table = Table("moloch,borgo", ["Battle"], **HQS | {"e3": "2 HQ w19"}, e1="1 Hybrid s")
    assert table.play("play Battle").state.returns() == [1, -1]
    assert "destroying the enemy HQ" in table.view["verdict"]


def test_two_hqs_destroyed_in_different_phases_make_a_draw():
    units = {"a1": "1 HQ w19", "e3": "2 HQ w19", "e1": "1 Hybrid s", "a2": "2 Brawler n"}
    table = Table("moloch,borgo", ["Battle"], **units).play("play Battle")
    assert (table.state.is_over(), table.state.returns()) == (True, [0, 0])


def test_a_destroyed_hq_does_not_strike():
    assert fight("moloch,borgo", c3="2 HQ w19", c2="1 Hybrid s").alive == {"c2"}
