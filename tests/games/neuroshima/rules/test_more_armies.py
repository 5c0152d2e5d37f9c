"""The eight further armies, an ability at a time, and each against the Guild's leaflet."""

import pytest

from tests.games.neuroshima.arena import Table, edited, fight


def wounds(table, *names):
    return [table[name]["wounds"] for name in names]


def army(table, seat=0):
    return table.view["armies"][seat]


# New York.


@pytest.mark.parametrize(("place", "dealt"), [("c2", 3), ("c3", 2), ("c4", 1), ("c5", 0)])
def test_a_shotgun_weakens_with_distance_and_nothing_raises_it(place, dealt):
    units = {"c1": "1 Shotgun s", "b1": "1 Officer II ne", place: "2 Red Object"}
    assert wounds(fight("new-york,dancer", **units), place) == [dealt]


def test_armor_counts_against_a_shotgun():
    assert wounds(fight("new-york,moloch", c1="1 Shotgun s", c3="2 Blocker n"), "c3") == [1]


ROCKET = {"c1": "1 Rocket Launcher s", "c2": "1 Scout nw"}


def test_a_rocket_passes_friends_and_turns_for_up_to_three_hexes():
    table = Table("new-york,moloch", **ROCKET, e2="2 HQ", c5="2 Brain").fight()
    assert table.legal == ["target e2", "miss"]
    assert "three hexes" in table.refusal("target c5")
    assert wounds(table.play("target e2"), "e2") == [3]


def test_a_rocket_may_miss_but_not_the_hex_that_it_faces():
    assert wounds(fight("new-york,moloch", "miss", **ROCKET, c4="2 HQ"), "c4") == [0]
    assert wounds(fight("new-york,moloch", c1="1 Rocket Launcher s", c2="2 HQ"), "c2") == [3]


def test_armor_on_the_side_that_a_rocket_enters_counts():
    units = ROCKET | {"c3": "2 Blocker n"}
    assert wounds(fight("new-york,moloch", "target c3", "from n", **units), "c3") == [2]
    assert "c3" not in fight("new-york,moloch", "target c3", "from ne", **units).alive


def test_a_paid_sniper_must_pay_for_new_yorks_toughness_too():
    table = Table("guild,new-york", ["Paid Sniper"], 2, c3="2 Cop", c4="2 HQ")
    assert wounds(table.play("play Paid Sniper", "target c3", "pay 1"), "c3") == [1]


def test_new_yorks_spy_takes_a_bosss_bonuses():
    spy = Table("new-york,guild", c3="1 Spy Cleaner", c4="2 Boss n")["c3"]
    assert (spy["initiative"], spy["melee_bonus"]) == ([3], 1)


# Smart.


def test_smarts_hq_works_as_a_transport():
    assert Table("smart,moloch", c3="1 HQ", c4="1 Cyborg", a1="1 Ripper").legal == [
        "move c4",
        "redraw",
        "end",
    ]


def test_a_replaceable_unit_makes_room_even_under_terror():
    table = Table("smart,smart", ["Terror"], decks=(None, ["Cyborg"]), c3="2 Transporter")
    table.play("play Terror", "end", "draw Cyborg", "play Cyborg")
    assert "Replaceable" in table.refusal("at a1")
    assert table.play("at c3", "face n")["c3"]["tile"] == "Cyborg"
    assert army(table, 1)["discards"] == {"Transporter": 1}


def test_a_netted_unit_cannot_be_replaced():
    table = Table("smart,guild", ["Cyborg"], c3="1 Transporter", c2="2 Hacker s")
    assert "is netted" in table.play("play Cyborg").refusal("at c3")


def test_a_destroyed_bio_droid_is_drawn_next_even_from_a_net():
    table = Table("guild,smart", ["Paid Sniper"], 1, c3="2 Bio-Droid", c2="1 Hacker s")
    assert army(table.play("play Paid Sniper", "target c3", "pay 1"), 1)["on_top"] == ["Bio-Droid"]
    assert army(table.play("end"), 1)["hand"] == ["Bio-Droid"]


def test_sabotage_takes_a_returned_tile():
    table = Table("guild,smart", ["Paid Sniper", "Black Box"], 3, c3="2 Bio-Droid")
    table.play("play Paid Sniper", "target c3", "pay 1", "play Black Box", "at a1", "face n", "pay")
    assert (army(table, 1)["discards"], table.legal) == ({"Bio-Droid": 1}, ["end"])


def test_a_return_does_not_stop_an_ending_that_has_begun():
    units = {
        "a1": "1 HQ",
        "e3": "2 HQ",
        "c3": "2 Bio-Droid",
        "c1": "1 Hybrid s",
        "e1": "1 Hybrid s",
    }
    table = Table("moloch,smart", decks=(["Move"] * 4, ["Move"]), **units)
    assert table.pass_turn().pass_turn().pass_turn().state.returns() == [1, -1]


# Neojungle.

CHAIN = {"c1": "1 HQ", "c2": "1 Crusher", "b1": "1 Symbiont Gamma ne"}  # The module links the HQ.


def test_a_module_serves_the_whole_motherland_once():
    table = Table("neojungle,moloch", **CHAIN, c3="1 Slicer", c5="1 Slicer")
    assert [table[name]["melee_bonus"] for name in ("c1", "c2", "c3", "c5")] == [1, 1, 1, 0]


def test_a_net_on_the_hq_ends_the_motherland_but_one_on_a_member_does_not():
    netted_hq = Table("neojungle,guild", **CHAIN, d1="2 Hacker nw")
    netted_member = Table("neojungle,hegemony", **CHAIN, c3="1 Slicer", d2="2 Net Fighter nw")
    assert (netted_hq["c2"]["melee_bonus"], netted_member["c3"]["melee_bonus"]) == (0, 1)


def test_roots_join_the_chain_even_under_an_enemy():
    table = Table("neojungle,moloch", **CHAIN, c3="2 Brain", c3_under="1 Roots", c4="1 Slicer")
    assert table["c4"]["melee_bonus"] == 1


def test_a_link_to_roots_gives_nothing():
    table = Table("neojungle,moloch", c1="1 HQ", c2="1 Roots", c3="1 Symbiont Alpha n")
    assert table["c1"]["melee_bonus"] == 0


def test_a_sniper_picks_the_unit_or_the_roots_under_it():
    table = Table("outpost,neojungle", ["Sniper"], c3="2 Slicer", c3_under="2 Roots")
    assert table.play("play Sniper").legal == ["target c3", "under c3"]
    assert army(table.play("under c3"), 1)["discards"] == {"Roots": 1}


def test_a_medic_in_the_motherland_saves_any_member():
    units = {"c1": "1 HQ", "c2": "1 Crusher", "b1": "1 Medic ne", "c5": "2 Hybrid n"}
    assert fight("neojungle,moloch", **units).alive == {"c1", "c2", "c5"}


def test_vines_slow_only_linked_enemies_but_scoped_vines_slow_all_members():
    units = {"c1": "1 HQ", "c2": "1 Vines", "b1": "1 Wall of Trees", "a1": "1 Slicer"}
    assert Table("neojungle,outpost", **units, c4="2 HMG")["c4"]["initiative"] == [2, 1]
    assert Table("neojungle,outpost", **units, c3="2 Scoper")["a1"]["initiative"] == [1]


def test_a_spy_takes_only_the_link_that_points_at_it_and_not_the_motherland():
    assert Table("neojungle,guild", **CHAIN, c3="2 Tank")["c3"]["melee_bonus"] == 0
    units = CHAIN | {"b1": "1 Symbiont Gamma s", "b2": "2 Tank"}
    assert Table("neojungle,guild", **units)["b2"]["melee_bonus"] == 1


def test_venom_marks_what_it_wounds_and_bites_as_each_later_battle_starts():
    bitten = fight("neojungle,moloch", c3="1 Nightshade n", c2="2 HQ")["c2"]
    assert (bitten["wounds"], bitten["venom"]) == (1, 1)
    assert wounds(fight("neojungle,moloch", c2="2 HQ venom venom"), "c2") == [2]


def test_a_medic_cancels_one_markers_wound_or_an_attack_with_its_venom():
    assert wounds(fight("neojungle,moloch", c2="2 HQ venom venom", c1="2 Medic s"), "c2") == [1]
    table = fight("neojungle,moloch", c3="1 Nightshade n", c2="2 HQ", c1="2 Medic s")
    assert table["c2"]["venom"] == 0


def test_the_owner_picks_where_scarce_venom_goes():
    units = {"c3": "1 Nightshade n", "c2": "2 HQ venom", "b2": "2 Blocker"}
    table = fight("neojungle,moloch", "mark b2", **units)
    assert (table["c2"]["venom"], table["b2"]["venom"]) == (1, 1)


def test_explosives_go_off_at_the_same_moment_as_the_venom_that_kills_them():
    assert fight("guild,neojungle", c3="1 Bomber Chris n venom", c2="2 Monster").alive == set()


def test_a_deactivated_warrior_takes_venom_and_nets_as_any_other():
    units = {"c3": "1 Automatic Turret", "c4": "1 Tank unpaid venom", "c2": "2 Net Fighter s"}
    table = fight("guild,neojungle", **units)
    assert (table.alive, table.netted) == ({"c2", "c3"}, {"c3"})


def test_a_small_bomb_wounds_three_touching_hexes_but_no_hq():
    units = {"c3": "2 Brain", "c2": "2 HQ", "d2": "1 Slicer", "c4": "2 Brain"}
    table = Table("neojungle,moloch", ["Small Bomb"], **units)
    assert "must touch" in table.play("play Small Bomb", "target c3", "target c2").refusal(
        "target c4"
    )
    assert (table.play("target d2").alive, wounds(table, "c2")) == ({"c2", "c4"}, [0])


# Steel Police.


def test_the_steel_net_costs_a_point_and_holds_from_afar_until_its_unit_leaves():
    table = Table("steel-police,guild", a1="1 HQ", e3="2 Daredevil", e1="2 HQ", c3="2 Boss")
    assert table.play("use a1").legal == ["target c3", "target e3"]
    assert (table.play("target e3").netted, wounds(table, "a1")) == ({"e3"}, [1])
    assert "one marker" in table.refusal("use a1")
    assert "e3" in table.fight().alive  # A netted Warrior owes no Contract.


def test_a_launcher_makes_the_steel_net_free_and_an_hq_never_pays_its_last_point():
    units = {"a1": "1 HQ w19", "e3": "2 Brain"}
    assert "not the last" in Table("steel-police,moloch", **units).refusal("use a1")
    table = Table("steel-police,moloch", **units, c3="1 Steel Net Launcher")
    assert wounds(table.play("use a1", "target e3"), "a1") == [19]


def test_an_execution_destroys_an_enemy_past_its_medic_and_takes_its_hex():
    units = {"a1": "1 HQ", "c3": "2 Blocker", "c4": "2 Medic n", "e3": "2 HQ"}
    table = Table("steel-police,moloch", ["Executioner"], **units).play("play Executioner")
    assert "Execution" in table.refusal("at e3")
    table.play("at c3", "face n")
    assert (table["c3"]["tile"], wounds(table, "a1"), "c4" in table.alive) == (
        "Executioner",
        [1],
        True,
    )


def test_an_execution_cannot_pick_an_object():
    table = Table("steel-police,dancer", ["Executioner"], a1="1 HQ", c3="2 Red Object")
    assert "Object" in table.play("play Executioner").refusal("at c3")


JUDGE = {"c3": "1 Judge s"}  # It shoots south, and its Reflection faces north.


def test_reflection_goes_back_one_hex_onto_an_enemy_less_its_armor():
    assert fight("steel-police,moloch", **JUDGE, c2="2 Ripper s").alive == {"c3"}
    table = fight("steel-police,moloch", **JUDGE, c1="2 Hybrid s", c2="2 Blocker s")
    assert (table.alive, wounds(table, "c2")) == ({"c1", "c2", "c3"}, [0])


def test_reflection_spares_a_friend():
    assert fight("steel-police,sharrash", **JUDGE, c1="2 Mortar s", c2="1 Scout").alive == {
        "c1",
        "c2",
        "c3",
    }


def test_reflection_ends_a_gauss_shot_and_fails_in_a_net():
    units = JUDGE | {"c1": "2 Gauss Cannon s", "c5": "1 Scout"}
    assert fight("steel-police,moloch", **units).alive == {"c1", "c3", "c5"}
    assert fight("steel-police,moloch", **units, d3="2 Net Fighter nw").alive == {"c1", "d3"}


def test_reflection_turns_explosives_back_but_not_a_blast():
    assert fight("steel-police,guild", **JUDGE, c2="2 Bomber Chris s").alive == {"c3"}
    assert fight("steel-police,moloch", "explode", **JUDGE, c2="2 Clown s").alive == set()


def test_a_sharpshooter_aims_past_reflection():
    table = fight("steel-police,guild", "target c5", **JUDGE, c2="2 Debt Hunter s", c5="1 Scout")
    assert table.alive == {"c2", "c3"}


# Death Breath.

RAID = {"a1": "1 HQ", "c2": "1 Zombie s", "c3": "2 Brain"}


def test_revival_places_a_pool_unit_as_a_zombie_where_it_killed():
    table = Table("death-breath,moloch", ["Battle"], pool=["Corpse"], **RAID).play("play Battle")
    assert "just killed" in table.play("revive Corpse").refusal("at e3")
    zombie = table.play("at c3", "face n")["c3"]
    assert (zombie["zombie"], zombie["initiative"], table.view["mover"]) == (True, [3, 2, 1], 1)


def test_a_netted_hq_revives_nobody():
    units = RAID | {"a2": "2 Net Fighter n"}
    table = Table("death-breath,moloch", ["Battle"], pool=["Corpse"], **units).play("play Battle")
    assert table.view["question"]["kind"] == "draw"


def test_destroyed_units_and_spent_medics_go_to_the_pool_but_discards_do_not():
    units = {"c3": "1 Anomaly", "c4": "1 Medic n", "c1": "2 Stormtrooper s"}
    table = Table("death-breath,moloch", ["Beast"], **units).play("discard Beast").fight()
    assert (army(table)["pool"], army(table)["discards"]) == (
        {"Medic": 1, "Anomaly": 1},
        {"Beast": 1},
    )


def test_an_unpaid_contract_leaves_no_hex_for_revival():
    units = {"a1": "1 HQ", "c2": "1 Anomaly s", "c3": "2 Daredevil"}
    table = Table("death-breath,guild", ["Battle"], pool=["Corpse"], **units).play("play Battle")
    assert (table.alive, table.view["question"]["kind"]) == ({"a1", "c2"}, "draw")


def test_only_a_zombie_has_its_further_melee():
    for note, dealt in (("", 1), (" zombie", 3)):
        assert wounds(
            fight("death-breath,dancer", c2=f"1 Anomaly s{note}", c3="2 Yellow Object se"), "c3"
        ) == [dealt]


def test_reappearance_needs_a_pool_but_no_free_hq():
    units = {"a1": "1 HQ", "a2": "2 Net Fighter n"}
    empty = Table("death-breath,moloch", ["Reappearance"], **units)
    assert "in your pool" in empty.refusal("play Reappearance")
    table = Table("death-breath,moloch", ["Reappearance"], pool=["Beast"], **units)
    assert table.play("play Reappearance", "revive Beast", "at e3", "face n")["e3"]["zombie"]


def test_a_charge_moves_onto_the_kill_and_fights_on_from_there():
    units = {"c1": "1 Corpse s", "c2": "2 Brain", "d2": "2 Brain"}
    table = fight("death-breath,moloch", "to c2", "face se", "stay", **units)
    assert (table.alive, table.phases("c1"), table.phases("c2")) == ({"c2"}, [2], [1])


def test_devouring_is_set_against_the_same_phases_wounds():
    units = {"c2": "1 Devourer s", "c3": "2 Boss", "a1": "1 HQ w19", "a3": "2 Automatic Turret n"}
    assert "a1" not in fight("death-breath,guild", **units).alive
    assert wounds(fight("death-breath,guild", **units | {"a1": "1 HQ w18"}), "a1") == [19]


def test_devouring_never_heals_past_the_start():
    assert wounds(fight("death-breath,guild", c2="1 Devourer s", c3="2 Boss", a1="1 HQ"), "a1") == [
        0
    ]


GRIP = {"c3": "1 Gripper n", "d2": "2 Briber"}  # Its tentacles face d2.


def test_tentacles_net_one_faced_enemy_until_they_turn_away():
    table = Table("death-breath,guild", **GRIP)
    assert (table.netted, table.play("use c3").legal) == (set(), ["pivot", "grip"])
    assert table.play("grip", "target d2").netted == {"d2"}
    assert (table.play("use c3", "face s").netted, table.view["markers"]) == (set(), [])
    assert "already" in table.refusal("use c3")


def test_the_tentacles_marker_shifts_once_a_turn():
    table = Table("death-breath,guild", c3="1 Mutant n", d2="2 Boss tentacles", b2="2 Boss")
    assert table.play("use c3", "target b2").netted == {"b2"}
    assert "once a turn" in table.refusal("use c3")


def test_castling_with_the_opponent_swaps_adjacent_unnetted_units():
    table = Table(
        "death-breath,guild", ["Castling with the Opponent"], c3="1 HQ", c2="2 HQ", e3="2 Boss"
    )
    assert "next to" in table.play("play Castling with the Opponent", "target c3").refusal(
        "swap e3"
    )
    assert table.play("swap c2")["c2"]["owner"] == 0


# Sharrash.


def test_the_hq_swaps_with_an_underground_unit_once_a_turn():
    table = Table("sharrash,moloch", c3="1 HQ", c2="1 Officer", c4="1 Rats").play("use c3")
    assert "underground" in table.refusal("swap c4")
    assert "already" in table.play("swap c2").refusal("use c2")


def test_underworlds_makes_all_underground_and_a_scoper_cancels_it():
    units = {"c3": "1 HQ", "c4": "1 Rats", "a1": "1 Underworlds"}
    assert Table("sharrash,outpost", **units).play("use c3").legal == ["swap c4"]
    assert "use c3" not in Table("sharrash,outpost", **units, a2="2 Scoper").legal
    assert "use c3" not in Table("sharrash,outpost", c3="1 HQ", c2="1 Officer", c1="2 Scoper").legal


def test_a_paralyzed_unit_cannot_attack_from_the_next_phase_until_the_battle_ends():
    table = fight("sharrash,moloch", c2="1 Mutant s", c3="2 HQ", c4="2 Hybrid s", c5="1 Plague ne")
    assert (table.phases("c3"), table["c3"]["paralyzed"]) == ([], False)
    assert table["c4"]["ranged_bonus"] == 1


def test_a_landfill_lends_paralyzing():
    assert fight("sharrash,moloch", c2="1 Rats s", c1="1 Landfill s", c3="2 HQ").phases("c3") == []


@pytest.mark.parametrize("tile", ["Bomber Chris n", "Daredevil n"])
def test_paralysis_stops_explosives_and_leaves_no_contract_due(tile):
    table = Table("sharrash,guild", ["Paralysis"], c2="1 Officer", c3=f"2 {tile}")
    assert table.play("play Paralysis", "target c3").fight().alive == {"c2", "c3"}


def test_a_mortar_hits_only_two_hexes_away_over_anything():
    table = fight("sharrash,moloch", c1="1 Mortar s", c2="2 Brain", c3="2 Brain", c4="2 Brain")
    assert table.alive == {"c1", "c2", "c4"}


def test_sharrashs_explosives_need_no_payment():
    table = Table("sharrash,guild", ["Explosive"], c2="2 Automatic Turret")
    assert table.play("play Explosive", "at c3", "face n").fight().alive == set()


def test_a_hole_drags_once_a_turn_and_swallows_an_enemy_after_phase_0_past_any_medic():
    table = Table("sharrash,moloch", c3="1 Hole", c2="2 Blocker", c4="2 Medic n")
    assert table.play("use c3", "target c2").legal == ["end"]
    assert [unit["tile"] for unit in table.fight().view["units"]] == ["Hole", "Medic"]


def test_a_hole_spares_an_hq_and_friends_and_grazes_an_object():
    for armies, unit, dealt in (
        ("guild", "2 HQ", 0),
        ("guild", "1 Rats", 0),
        ("dancer", "2 Red Object", 1),
    ):
        table = fight(f"sharrash,{armies}", c3=unit, c3_under="1 Hole")
        assert (table["c3"]["foundation"], wounds(table, "c3")) == (False, [dealt])


# Uranopolis.


def test_a_machine_counts_as_netted_without_power():
    table = Table("uranopolis,guild", ["Move"], c1="1 HQ", c2="1 Inferno", c4="1 Inferno")
    assert table.netted == {"c4"}
    assert "no power" in table.play("play Move").refusal("unit c4")


def test_a_captured_machine_needs_no_power():
    assert Table("vegas,uranopolis", c2="1 Agitator s", c3="2 Inferno").netted == set()


def test_a_scoper_cuts_a_generator_but_not_a_mechanic():
    units = {"c3": "1 Inferno", "c1": "2 Scoper"}
    assert Table("uranopolis,outpost", **units, c2="1 Combat Generator s").netted == {"c3"}
    assert Table("uranopolis,outpost", **units, c2="1 Mechanic se").netted == set()


def test_a_net_on_its_power_beats_a_netter():
    units = {"c2": "1 HQ", "c3": "1 Electro Net Fighter ne", "d2": "2 Net Fighter nw"}
    assert Table("uranopolis,hegemony", **units).netted == {"c2", "c3"}
    assert Table("uranopolis,hegemony", **units | {"d2": "2 Net Fighter n"}).netted == {"d2"}


def test_boarding_cannot_take_a_machine_without_power():
    table = Table("guild,uranopolis", ["Highway Cruiser"], 1, c3="2 Inferno")
    assert "Boarding" in table.play("play Highway Cruiser").refusal("at c3")


def test_demolition_wounds_everything_on_three_hexes_past_armor():
    units = {
        "c3": "1 Ravager ne",
        "b3": "1 HQ",
        "d2": "2 Blocker sw",
        "d3": "1 Doubler",
        "e2": "2 HQ",
    }
    table = fight("uranopolis,moloch", **units)
    assert (wounds(table, "d2", "e2"), "d3" in table.alive) == ([1, 1], False)


def test_wastes_add_a_wound_to_each_attack_and_instant():
    units = {"c2": "1 Mercenary s", "c4": "1 Wastes"}
    assert wounds(fight("uranopolis,guild", **units, c3="2 HQ"), "c3") == [2]
    table = Table("uranopolis,guild", ["Ray"], d3="1 Wastes", c3="2 Automatic Turret")
    assert table.play("play Ray", "target c3", "target c2").alive == {"d3"}


def test_a_gauss_transformer_works_once_a_battle_at_strength_1():
    units = {"c1": "1 Drill s", "b1": "1 HQ", "d1": "1 Gauss Transformer nw"}
    table = fight("uranopolis,moloch", "gauss s", **units, c3="2 HQ", c5="2 Blocker s")
    assert wounds(table, "c3", "c5") == [3, 1]


def test_a_ray_wounds_one_whole_line_but_no_hq():
    units = {"c1": "2 Brain", "c3": "2 HQ", "c5": "1 Doubler", "b2": "2 Brain"}
    table = Table("uranopolis,moloch", ["Ray"], **units)
    assert table.play("play Ray", "target c3", "target c4").alive == {"b2", "c3"}


# Doomsday Machine.


def test_the_hq_turns_one_own_unit_a_turn():
    table = Table("doomsday-machine,guild", a1="1 HQ", e3="1 Trap", c3="2 Boss").play("use a1")
    assert "of yours" in table.refusal("target c3")
    assert table.play("target e3", "face s").legal == ["end"]


def test_a_shot_ends_at_an_in_side_and_leaves_by_the_out_side():
    units = {"c1": "1 Delta Shooter s", "c3": "1 Fireblast se", "c5": "2 Boss", "e3": "2 HQ"}
    table = fight("doomsday-machine,guild", **units)
    assert ("c5" in table.alive, wounds(table, "e3")) == (True, [2])


def test_a_netted_relay_lets_shots_pass_over():
    units = {"c1": "1 Delta Shooter s", "c3": "1 Fireblast se", "c5": "2 Brain"}
    assert "c5" not in fight("doomsday-machine,moloch", **units, b3="2 Net Fighter ne").alive


def test_each_copy_from_a_tripler_is_a_separate_attack():
    units = {
        "c1": "1 Delta Shooter s",
        "c2": "1 Tripler s",
        "d2": "1 Fireblast s",
        "d3": "1 Fireblast sw",
    }
    table = fight("doomsday-machine,moloch", **units, c4="2 HQ", c5="2 Medic n")
    assert (wounds(table, "c4"), "c5" in table.alive) == ([2], False)


def test_a_loop_through_a_tripler_destroys_even_an_hq_with_a_medic():
    loop = {"c2": "1 Tripler s", "d2": "1 Fireblast n", "d1": "1 Fireblast sw"}
    table = fight(
        "doomsday-machine,moloch", c1="1 Delta Shooter s", **loop, c4="2 HQ", c5="2 Medic n"
    )
    assert table.alive == {"c1", *loop, "c5"}


def test_a_loop_with_no_way_out_ends():
    loop = {"c2": "1 Fireblast se", "d2": "1 Fireblast nw"}
    assert fight("doomsday-machine,guild", c1="1 Delta Shooter s", **loop).alive == {"c1", *loop}


def test_a_long_link_reaches_two_hexes_over_anything_and_a_spy_too():
    units = {"c1": "1 Officer s", "c2": "2 Tank", "c3": "1 Delta Shooter", "c4": "1 Delta Shooter"}
    table = Table("doomsday-machine,guild", **units)
    assert [table[name]["ranged_bonus"] for name in ("c2", "c3", "c4")] == [1, 1, 0]


def test_a_trap_hit_on_its_side_blasts_its_neighbours_and_no_medic_saves_it():
    units = {"c3": "1 Trap n", "c5": "1 Medic n", "c2": "2 Ripper s", "d3": "2 HQ"}
    table = fight("doomsday-machine,moloch", **units)
    assert (table.alive, wounds(table, "d3")) == ({"c5", "d3"}, [1])


def test_a_trap_is_not_sprung_from_another_side_or_in_a_net():
    assert fight("doomsday-machine,moloch", c3="1 Trap s", c2="2 Ripper s").alive == {"c2"}
    table = fight("doomsday-machine,moloch", c3="1 Trap n", c2="2 Ripper s", c4="2 Net Fighter n")
    assert table.alive == {"c2", "c4"}


def test_explosives_spring_a_trap():
    assert (
        fight("doomsday-machine,guild", c3="1 Trap n", c2="2 Bomber Chris s", c4="2 Boss").alive
        == set()
    )


def test_a_designer_may_mix_the_words_and_the_guild_pays_for_them():
    mixed = edited("Debt Hunter", abilities="mortar; venom")
    assert fight(mixed, c1="1 Debt Hunter s", c2="2 Brain", c3="2 HQ")["c3"]["venom"] == 1
    assert "c2" not in fight(mixed, c1="1 Debt Hunter s unpaid", c2="2 Brain", c3="2 HQ").alive
