"""Vegas, the Dancer, and the abilities of the example army."""

from tests.games.neuroshima.arena import Table, fight, game

AGITATOR = {"c2": "1 Agitator s"}  # It links c3.


def sides(table, *names):
    return [table[name]["side"] for name in names]


def test_a_unit_taken_over_fights_for_vegas():
    assert "c4" not in fight("vegas,moloch", **AGITATOR, c3="2 Ripper s", c4="2 Brain").alive


def test_a_netted_agitator_controls_nobody():
    table = Table("vegas,hegemony", **AGITATOR, c3="2 Ganger", c1="2 Net Fighter s")
    assert sides(table, "c3") == [1]


def test_control_ends_with_the_agitator():
    units = {"c3": "2 Ripper s", "c4": "2 Brain", "c1": "2 Hybrid s"}
    assert fight("vegas,moloch", **AGITATOR, **units).alive == set(units)


def test_vegas_may_turn_a_unit_on_gaining_it_even_in_the_enemys_turn():
    table = Table("moloch,vegas", ["Ripper"], c2="2 Agitator s")
    table.play("play Ripper", "at c3", "face n")
    assert table.state.actor() == 1
    assert (table.play("face s")["c3"]["rotation"], table.state.actor()) == (3, 0)


def test_a_netter_taken_over_nets_its_old_friends_and_not_vegas():
    units = {"c3": "2 Net Master s", "d3": "2 Ganger", "b3": "1 Shooter"}
    assert Table("vegas,hegemony", **AGITATOR, **units).netted == {"d3"}


def test_a_unit_taken_over_can_be_netted_by_its_owner():
    table = Table("vegas,hegemony", **AGITATOR, c3="2 Ganger", c4="2 Net Fighter n")
    assert (table.netted, sides(table, "c3")) == ({"c3"}, [0])


def test_an_agitator_taken_over_takes_over_for_its_new_side():
    table = Table("vegas,vegas", **AGITATOR, c3="2 Agitator s", c4="2 Shooter")
    assert sides(table, "c3", "c4") == [0, 0]


def test_a_unit_taken_over_goes_to_its_owners_discards():
    table = fight("vegas,moloch", **AGITATOR, c3="2 Brain", c5="2 Hybrid n")
    assert table.view["armies"][1]["discards"] == {"Brain": 1}


def test_a_mine_blocks_no_shot():
    assert fight("vegas,moloch", c1="2 Hybrid s", c2="1 Mine", c3="1 Scout").alive == {"c1", "c2"}


def test_a_unit_placed_on_a_mine_is_destroyed_with_it():
    assert (
        Table("moloch,vegas", ["Blocker"], c3="2 Mine").play("play Blocker", "at c3").alive == set()
    )


def test_no_medic_saves_a_unit_pushed_onto_a_mine():
    units = {"c1": "1 Scout", "c2": "2 Blocker", "c3": "1 Mine", "c4": "2 Medic n"}
    table = Table("vegas,moloch", ["Push Back"], **units)
    assert table.play("play Push Back", "unit c1", "push c2", "to c3").alive == {"c1", "c4"}


def test_an_hq_only_removes_a_mine_and_an_object_takes_one_wound():
    step = ("play Move", "unit c2", "to c3")
    hq = Table("moloch,vegas", ["Move"], c2="1 HQ", c3="2 Mine").play(*step)
    red = Table("dancer,vegas", ["Move"], c2="1 Red Object", c3="2 Mine").play(*step)
    assert (hq["c3"]["tile"], hq["c3"]["wounds"], red["c3"]["wounds"]) == ("HQ", 0, 1)


def test_an_air_strike_removes_a_mine():
    table = Table("moloch,vegas", ["Air Strike"], c2="2 Mine")
    assert table.play("play Air Strike", "target c3").alive == set()


def test_a_two_hex_move_does_not_cross_a_mine():
    units = {"c1": "1 Runner", "b1": "1 Medic", "d1": "1 Medic", "e3": "1 Recon Center"}
    assert Table("outpost,vegas", **units, c2="2 Mine").play("move c1").legal == ["to c1", "to c2"]


def test_castling_does_not_move_a_netted_unit():
    units = {"c2": "1 Scout", "c3": "1 Shooter", "c4": "2 Net Fighter n"}
    table = Table("vegas,hegemony", ["Castling"], **units)
    assert "un-netted" in table.refusal("play Castling")


def test_castling_swaps_two_adjacent_units():
    table = Table("vegas,moloch", ["Castling"], c2="1 HQ w3", c3="1 Shooter")
    table.play("play Castling", "target c2", "swap c3")
    assert (table["c2"]["tile"], table["c3"]["wounds"]) == ("Shooter", 3)


# The Dancer.


def test_the_dancer_places_three_objects_of_ten_points():
    table = Table("dancer,moloch")
    table.state = table.state.game.new_state()
    table.play("at a1", "face n", "at a2", "face n", "at a3", "face n")
    assert [unit["toughness"] + 1 for unit in table.view["units"]] == [10, 10, 10]
    assert table.state.actor() == 1


def test_objects_wound_and_are_wounded_by_hqs():
    table = fight("dancer,moloch", c3="1 Blue Object n", c2="2 HQ")
    assert (table["c2"]["wounds"], table["c3"]["wounds"]) == (2, 1)


def test_each_of_an_objects_links_carries_its_own_ability():
    table = Table("dancer,moloch", c3="1 Yellow Object n", d3="1 Red Object", c4="1 Blue Object s")
    assert (table["d3"]["initiative"], table["c4"]["initiative"]) == ([2], [2])


def test_effects_that_destroy_outright_deal_an_object_one_wound():
    table = Table("borgo,dancer", ["Grenade"], c3="1 HQ", c2="2 Red Object")
    assert table.play("play Grenade", "target c2")["c2"]["wounds"] == 1


def test_losing_one_object_loses_the_game_even_outside_battle():
    units = {"a1": "1 HQ", "c3": "2 Red Object w9", "e1": "2 Blue Object"}
    table = Table("outpost,dancer", ["Sniper"], **units).play("play Sniper", "target c3")
    assert table.state.returns() == [1, -1]


def test_the_weakest_object_counts_double():
    table = Table("dancer,moloch", a1="1 Red Object w3", a3="1 Blue Object w1")
    assert table.view["armies"][0]["hq_points"] == 14


def test_healing_in_revision_1_does_not_undo_a_blow_of_the_same_phase():
    table = fight(game("dancer,moloch", 1), c3="1 Yellow Object n", c4="1 Red Object s", c5="2 HQ")
    assert table["c4"]["wounds"] == 1


def test_a_netted_object_takes_no_action():
    table = Table("dancer,hegemony", ["Action"], c3="1 Red Object", c2="2 Net Fighter s")
    assert "un-netted Object" in table.refusal("play Action")


# Terror, Revival and Reflection.


def test_terror_forbids_units_for_one_turn():
    table = Table("steel-wardens,moloch", ["Terror"]).play("play Terror", "end").draw()
    assert table.play("discard Hybrid").legal == ["discard Blocker", "end"]
    assert "play Blocker" in table.play("end").pass_turn().draw().play("discard Hybrid").legal


def test_revival_needs_a_death_in_battle():
    table = Table("outpost,steel-wardens", ["Sniper"], c3="2 Revenant")
    assert table.play("play Sniper", "target c3").legal == ["end"]


def test_reflection_turns_an_attack_back_on_its_own_side_only():
    assert fight("moloch,steel-wardens", c2="1 Hybrid s", c3="2 Mirror Guard n").alive == {"c3"}
    assert fight("moloch,steel-wardens", c1="1 Hybrid s", c3="2 Mirror Guard s").alive == {"c1"}
