"""The base game's battles."""

from tests.games.neuroshima.arena import Table, fight


def test_equal_initiatives_strike_together():
    assert fight("moloch,borgo", c2="1 Ripper s", c3="2 Brawler n").alive == set()


def test_a_higher_initiative_strikes_first():
    assert fight("moloch,borgo", c2="1 Hybrid s", c3="2 Brawler n").alive == {"c2"}


def test_a_unit_strikes_on_all_its_sides_and_spares_friends():
    table = fight("borgo,moloch", c3="1 Mutant n", c2="2 Brain", d2="2 Brain", b2="1 Officer n")
    assert table.alive == {"c3", "b2"}


def test_melee_reaches_only_the_next_hex():
    assert "c3" in fight("moloch,borgo", c1="1 Ripper s", c3="2 Officer").alive


def test_a_shot_passes_over_friends_and_stops_at_the_first_enemy():
    table = fight("moloch,borgo", c1="1 Hybrid s", c2="1 Blocker", c4="2 Scout", c5="2 Scout")
    assert table.alive == {"c1", "c2", "c5"}


def test_the_dead_still_block_shots_in_their_last_phase():
    table = fight("moloch,borgo", c1="1 Hybrid s", c2="1 Hybrid s", c4="2 Scout", c5="2 Scout")
    assert "c5" in table.alive


def test_armor_takes_one_off_a_shot_on_its_own_side_only():
    assert fight("outpost,moloch", c1="1 Annihilator s", c3="2 Blocker n")["c3"]["wounds"] == 1
    assert fight("outpost,moloch", c1="1 Annihilator s", c3="2 Blocker ne")["c3"]["wounds"] == 2


def test_armor_does_not_stop_melee():
    assert fight("borgo,moloch", c2="1 Brawler s", c3="2 Blocker n")["c3"]["wounds"] == 2


def test_wounds_add_up_from_battle_to_battle():
    assert "c3" not in fight("borgo,moloch", c2="1 Brawler s", c3="2 Blocker w1").alive


def test_hqs_strike_at_zero_and_spare_each_other():
    table = fight("moloch,hegemony", c3="1 HQ", c2="2 HQ", c4="2 Transport")
    assert table.phases("c3") == [0]
    assert (table.alive, table["c2"]["wounds"], table["c3"]["wounds"]) == ({"c2", "c3"}, 0, 0)


def test_an_hq_takes_bonuses_and_gives_its_own():
    table = Table("borgo,moloch", c3="1 HQ", c2="1 Officer s", c4="1 Mutant")
    assert (table["c3"]["melee_bonus"], table["c4"]["initiative"]) == (1, [3])


def test_bonuses_add_up_and_reach_only_linked_friends():
    table = Table("borgo,borgo", c3="1 Brawler", c2="1 Officer s", c4="1 Officer n", d3="2 Brawler")
    assert (table["c3"]["melee_bonus"], table["d3"]["melee_bonus"]) == (2, 0)


def test_a_strength_bonus_gives_no_attack_that_a_unit_lacks():
    table = fight("moloch,borgo", c3="1 Ripper s", c2="1 HQ", c5="2 Scout")
    assert "c5" in table.alive


def test_a_module_killed_in_a_phase_gives_its_bonus_through_it():
    units = {"c3": "1 Brawler s", "c2": "1 Officer s", "c1": "2 Ripper s", "c4": "2 HQ"}
    assert fight("borgo,moloch", **units)["c4"]["wounds"] == 3


def test_gauss_wounds_every_enemy_in_line():
    units = {"c1": "1 Gauss Cannon s", "c2": "2 Scout", "c3": "1 Blocker", "c5": "2 Scout"}
    table = fight("moloch,borgo", **units)
    assert (table.alive, table["c3"]["wounds"]) == ({"c1", "c3"}, 0)


# Initiative.


def test_two_initiatives_give_two_attacks():
    assert fight("outpost,moloch", c3="1 HMG").phases("c3") == [2, 1]


def test_a_unit_slowed_after_striking_does_not_strike_again():
    table = fight("borgo,moloch", c3="1 Brawler s", c2="1 Scout s", c1="2 Hybrid s")
    assert table.phases("c3") == [3]


def test_a_unit_slowed_before_its_phase_strikes_later():
    units = {"c3": "1 Net Fighter s", "c2": "1 Scout s", "c1": "2 Hybrid s"}
    assert fight("borgo,moloch", **units).phases("c3") == [1]


def test_a_unit_sped_past_the_phase_loses_its_attack():
    units = {"c3": "1 Hybrid n", "c4": "2 Saboteur", "c5": "1 Hybrid n", "b4": "1 Scout se"}
    table = fight("moloch,outpost", **units)
    assert (table.phases("c5"), table.phases("c3")) == ([3], [])


def test_initiative_never_falls_below_zero():
    assert fight("moloch,outpost", c3="1 HQ", c4="2 Saboteur").alive == {"c3"}


def test_an_extra_attack_follows_the_last_one():
    assert fight("outpost,moloch", c3="1 Mobile Armor", c4="1 HQ").phases("c3") == [3, 2, 1]


def test_there_is_no_extra_attack_below_zero():
    assert fight("moloch,borgo", c3="1 HQ", c2="1 Mother Module s").phases("c3") == [0]


def test_an_extra_attack_is_lost_with_its_module():
    units = {"c3": "1 Hybrid s", "c2": "1 Mother Module s", "c1": "2 Assassin s"}
    assert fight("moloch,borgo", **units).phases("c3") == [3]


def test_a_unit_with_no_initiative_gets_no_extra_attack():
    assert fight("moloch,borgo", c3="1 Blocker", c2="1 Mother Module s").phases("c3") == []


# Nets.


def test_a_netted_unit_neither_attacks_nor_gives_a_bonus():
    table = fight("hegemony,borgo", c2="1 Net Fighter s", c3="2 HQ", c4="2 Mutant")
    assert (table.phases("c3"), table.phases("c4")) == ([], [2])


def test_armor_and_toughness_work_in_a_net():
    units = {"c4": "1 Net Fighter n", "c3": "2 Blocker n", "c1": "1 Universal Soldier s"}
    assert fight("hegemony,moloch", **units, d3="1 Ganger nw")["c3"]["wounds"] == 1


def test_a_netted_netter_nets_nobody():
    units = {"c1": "1 Net Fighter s", "c2": "2 Net Fighter s", "c3": "1 Ganger"}
    assert Table("hegemony,hegemony", **units).netted == {"c2"}


def test_two_nets_that_face_each_other_cancel_but_still_net_others():
    units = {"c3": "1 Net Fighter n", "c2": "2 Net Fighter s", "b2": "2 Ganger"}
    assert Table("moloch,hegemony", **units).netted == {"b2"}


RING = {
    "c2": "1 Net Fighter se",
    "d2": "2 Net Fighter sw",
    "c3": "1 Net Fighter nw",
    "b2": "2 Net Fighter ne",
}


def test_a_ring_of_nets_cancels():
    assert Table("hegemony,hegemony", **RING).netted == set()


def test_a_free_net_breaks_a_ring():
    assert Table("hegemony,hegemony", **RING, c1="2 Net Fighter s").netted == {"c2", "c3"}


def test_a_netted_outsider_does_not_break_a_ring():
    table = Table("hegemony,hegemony", **RING, c1="2 Net Fighter s", d1="1 Net Fighter nw")
    assert table.netted == {"c1"}


def test_a_net_holds_through_the_phase_in_which_its_netter_dies():
    units = {"c2": "1 Net Fighter s", "c3": "2 Hybrid s", "c1": "2 Hybrid s", "c4": "1 Boss"}
    assert fight("hegemony,moloch", **units).alive == {"c1", "c3", "c4"}


def test_a_freed_unit_strikes_if_its_phase_is_still_to_come():
    units = {"c2": "1 Net Fighter s", "c3": "2 Ripper s", "c1": "2 Hybrid s", "c4": "1 Boss"}
    assert fight("hegemony,moloch", **units).alive == {"c1", "c3"}


def test_a_unit_netted_in_its_phase_has_lost_the_attack_even_if_it_is_then_slowed():
    units = {"c2": "1 Net Fighter s", "c3": "2 Ripper s", "c1": "2 Hybrid s"}
    table = fight("hegemony,moloch", **units, d3="2 Scout nw", e3="1 Ganger nw")
    assert table.phases("c3") == []


# Medics.

WARD = {"c3": "1 Brawler s", "c4": "1 Medic n"}


def test_a_medic_cancels_a_whole_attack_and_is_discarded():
    assert fight("borgo,moloch", **WARD, c2="2 Ripper s").alive == {"c2", "c3"}


def test_a_medic_cancels_melee_and_shot_from_one_attacker_together():
    assert fight("borgo,hegemony", **WARD, c2="2 Universal Soldier s").alive == {"c2", "c3"}


def test_a_medic_never_protects_an_enemy():
    units = {"c4": "1 Medic n", "c3": "2 Brain", "c2": "1 Brawler s"}
    assert fight("borgo,moloch", **units).alive == {"c2", "c4"}


def test_a_medic_killed_in_the_same_phase_saves_nobody():
    assert fight("borgo,moloch", **WARD, c2="2 Ripper s", c5="2 Ripper n").alive == {"c2", "c5"}


def test_a_netted_medic_saves_nobody():
    table = fight("borgo,hegemony", **WARD, c2="2 Ganger s", c5="2 Net Fighter n")
    assert table.alive == {"c2", "c4", "c5"}


def test_a_shot_that_armor_stops_does_not_spend_a_medic():
    units = {"c3": "1 Blocker n", "c4": "1 Medic n", "c1": "2 Commando s"}
    assert fight("moloch,outpost", **units).alive == set(units)


def test_the_owner_picks_the_attack_that_a_medic_cancels():
    units = {"c3": "2 HQ", "c4": "2 Medic n", "c2": "1 Ripper s", "b2": "1 Guard se"}
    table = Table("moloch,borgo", **units).fight()
    assert (table.state.actor(), table.legal) == (1, ["against b2", "against c2"])
    assert table.play("against c2")["c3"]["wounds"] == 1


def test_the_owner_picks_the_unit_that_a_medic_protects():
    table = Table("borgo,moloch", **WARD, d3="1 Officer", c2="2 Hybrid s", d1="2 Hybrid s").fight()
    assert table.legal == ["protect c3", "protect d3"]
    assert table.play("protect d3").alive == {"c2", "d1", "d3"}


def test_a_medic_linked_to_a_medic_may_be_spent_in_its_place():
    table = fight("borgo,moloch", "spend c5", **WARD, c5="1 Medic n", c2="2 Ripper s")
    assert table.alive == {"c2", "c3", "c4"}


def test_a_medic_that_is_saved_can_then_save_another():
    units = {"c5": "1 Medic n", "c2": "2 Ripper s", "d3": "2 Ripper sw"}
    assert fight("borgo,moloch", **WARD, **units).alive == {"c2", "c3", "d3"}


# The Clown, the Scoper and the Quartermaster.


def test_a_clown_may_explode_on_friends_enemies_and_hqs():
    units = {"c3": "1 Clown n", "c4": "1 Brain", "b3": "1 HQ", "d2": "2 HQ", "c2": "2 Officer"}
    table = fight("moloch,borgo", "explode", **units)
    assert (table.alive, table["b3"]["wounds"], table["d2"]["wounds"]) == ({"b3", "d2"}, 1, 1)


def test_an_exploding_clown_blocks_shots_until_the_phase_ends():
    units = {"c3": "1 Clown n", "c1": "2 Annihilator s", "c5": "1 Brain"}
    assert fight("moloch,outpost", "explode", **units).alive == {"c1", "c5"}


def test_a_netted_clown_cannot_explode():
    assert fight("moloch,hegemony", c3="1 Clown", c4="2 Net Fighter n").alive == {"c3", "c4"}


def test_a_scoped_module_serves_the_scopers_side_only():
    units = {"c3": "2 Officer n", "c4": "1 Scoper", "c2": "1 Brawler", "d2": "2 Brawler"}
    table = Table("outpost,borgo", **units)
    assert (table["c2"]["melee_bonus"], table["d2"]["melee_bonus"]) == (1, 0)


def test_a_scoper_does_not_scope_an_hq():
    table = Table("outpost,borgo", c3="2 HQ", c4="1 Scoper", c2="2 Brawler")
    assert table["c2"]["initiative"] == [3]


def test_scopers_linked_to_each_other_cancel():
    table = Table("outpost,outpost", c3="1 Scoper", c4="2 Scoper")
    assert (table["c3"]["scoped"], table["c4"]["scoped"]) == (False, False)


def test_a_quartermaster_turns_one_attack_once_a_battle():
    units = {"c2": "1 Ganger s", "c1": "1 Quartermaster s", "c5": "2 Brain"}
    assert "c5" in fight("hegemony,moloch", "keep", **units).alive
    assert "c5" not in fight("hegemony,moloch", "shoot s", **units).alive


def test_a_shot_turned_into_melee_ignores_armor():
    units = {"c2": "1 Universal Soldier s", "c1": "1 Quartermaster s", "c3": "2 Blocker n"}
    assert fight("hegemony,moloch", "strike s", **units)["c3"]["wounds"] == 2
