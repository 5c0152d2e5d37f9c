"""The Merchants Guild, in the order of its leaflet."""

import pickle

import pytest

from tests.games.neuroshima.arena import Table, crowded, edited, fight, game


def placed(tile, gambles, way="n", armies="guild,moloch", **position):
    return Table(armies, [tile], gambles, **position).play(f"play {tile}", "at c3").point(way)


def test_the_army_has_35_tiles():
    assert (
        sum(n for name, n in game("guild,moloch").new_state().pieces().items() if "1" in name) == 35
    )


# Gambles.


def test_two_gambles_come_after_the_hq_is_placed():
    state = game("guild,moloch").new_state()
    assert state.view(0)["armies"][0]["gambles"] == 0
    state.apply(state.from_text("at c3"))
    assert [army["gambles"] for army in state.view(0)["armies"]] == [2, 0]


@pytest.mark.parametrize(
    ("tile", "gambles"),
    [
        pytest.param("Bomber Chris", 2, id="a Warrior earns its Initiative"),
        pytest.param("Tank", 3, id="two Initiatives are summed"),
        pytest.param("Automatic Turret", 0, id="Initiative 0 earns nothing"),
        pytest.param("Boss", 1, id="the Boss earns its Initiative bonus"),
        pytest.param("Commander", 0, id="a Module with no Initiative bonus earns nothing"),
        pytest.param("Strategist", 2, id="an Implant earns its cost"),
        pytest.param("Move", 0, id="an instant earns nothing"),
    ],
)
def test_a_discard_earns_gambles(tile, gambles):
    assert Table("guild,moloch", [tile]).play(f"discard {tile}").gambles == gambles


def test_a_second_discard_can_pay_for_the_third_tile():
    table = Table("guild,moloch", ["Boss", "Scout", "Bomber Chris"])
    table.play("discard Boss", "discard Scout", "play Bomber Chris", "at c3", "face n", "pay")
    assert table["c3"]["paid"]


def test_other_armies_earn_no_gambles():
    assert Table("moloch,guild", ["Hybrid"]).play("discard Hybrid").gambles == 0


def test_a_destroyed_unit_earns_nothing():
    assert fight("guild,moloch", c3="1 Tank", c1="2 Hybrid s").gambles == 0


def test_an_unlucky_draw_earns_nothing():
    assert Table("guild,moloch", ["Move", "Move", "Black Market"]).play("redraw").gambles == 0


def test_gambles_above_seven_are_ignored():
    assert Table("guild,moloch", ["Tank"], 6).play("discard Tank").gambles == 7
    assert Table("guild,moloch", ["Black Market"], 7).play("play Black Market").gambles == 7


def test_capital_earns_one_gamble_however_many_the_hq_destroys():
    assert fight("guild,moloch", c3="1 HQ", c2="2 Brain", c4="2 Scout").gambles == 1


def test_capital_needs_a_kill_by_the_hq():
    assert fight("guild,moloch", c3="1 HQ", c2="2 Blocker").gambles == 0
    assert fight("guild,moloch", c3="1 HQ", c2="2 Brain", c1="1 Black Box s").gambles == 0
    assert fight("guild,moloch", c3="1 HQ", c2="2 Brain", c1="2 Medic s").gambles == 0


# Paying and Deactivation.


def test_the_sharpshooter_costs_one_gamble():
    table = placed("Debt Hunter", 1).play("pay")
    assert (table.gambles, table["c3"]["paid"]) == (0, True)


def test_two_initiatives_are_paid_in_sum():
    assert placed("Tank", 5).play("pay").gambles == 2


def test_the_price_is_the_printed_initiative():
    assert placed("Debt Hunter", 5, c4="1 Boss n").play("pay").gambles == 4


def test_a_warrior_that_is_not_paid_for_is_deactivated():
    table = placed("Debt Hunter", 1).play("decline")
    assert (table.gambles, table["c3"]["paid"]) == (1, False)


def test_a_warrior_that_cannot_be_paid_for_is_deactivated_unasked():
    table = placed("Tank", 2)
    assert (table.legal, table["c3"]["paid"]) == (["end"], False)


def test_a_deactivated_ability_does_nothing():
    table = Table("guild,moloch", c3="1 Welder unpaid", c2="2 Brain")
    assert "deactivated" in table.refusal("use c3")


@pytest.mark.parametrize("tile", ["Scout Leader", "Black Box", "Highway Cruiser"])
def test_abilities_used_on_placement_need_no_marker(tile):
    assert placed(tile, 0)["c3"]["paid"]


# Contract.

HIRED = {"c3": "1 Daredevil n", "c2": "2 Blocker"}


def test_a_contract_is_not_paid_on_placement():
    table = placed("Daredevil", 7)
    assert (table.gambles, table.legal) == (7, ["end"])


def test_a_contract_is_paid_before_the_warriors_phase():
    table = fight("guild,moloch", "pay c3", gambles=3, **HIRED)
    assert (table.gambles, table["c2"]["wounds"]) == (1, 2)


def test_an_unpaid_warrior_is_discarded_at_once():
    table = fight("guild,moloch", "decline", gambles=3, **HIRED)
    assert (table.gambles, table.alive, table["c2"]["wounds"]) == (3, {"c2"}, 0)


def test_a_contract_that_cannot_be_afforded_is_lost():
    assert fight("guild,moloch", gambles=1, **HIRED).alive == {"c2"}


def test_a_warrior_killed_before_its_phase_costs_nothing():
    assert fight("guild,moloch", gambles=3, **HIRED, c5="2 Hybrid n").gambles == 3


def test_a_sped_up_contract_costs_its_printed_initiative():
    table = fight("guild,moloch", "pay c3", gambles=2, **HIRED, c4="1 Scout n")
    assert (table.gambles, table.phases("c3")) == (0, [3])


def test_a_contract_is_paid_before_each_phase_in_which_it_strikes():
    twice = edited("Daredevil", initiative="2 1")
    table = fight(twice, "pay c3", "pay c3", gambles=7, c3="1 Daredevil")
    assert (table.gambles, table.phases("c3")) == (1, [2, 1])


def test_the_owner_picks_among_contracts_when_gambles_are_short():
    table = fight("guild,moloch", "pay e1", gambles=2, a1="1 Daredevil", e1="1 Hacker")
    assert table.alive == {"e1"}


def test_nets_work_whether_or_not_a_contract_will_be_paid():
    table = fight("guild,moloch", c3="1 Hacker s", c4="2 Hybrid n")
    assert (table.phases("c4"), table.alive) == ([], {"c4"})


def test_an_unpaid_netter_frees_its_catch_for_that_very_phase():
    assert fight("guild,moloch", c3="1 Hacker s", c4="2 Ripper n").phases("c4") == [2]


def test_a_netted_warrior_owes_no_contract():
    assert "c3" in fight("guild,hegemony", c3="1 Daredevil", c2="2 Net Fighter s").alive


def test_an_unpaid_warrior_is_not_revived():
    undying = edited("Daredevil", abilities="contract; revival")
    unpaid = Table(undying, ["Battle"], c3="1 Daredevil").play("play Battle")
    shot = Table(undying, ["Battle"], c3="1 Daredevil", c1="2 Hybrid s").play("play Battle")
    assert (unpaid.view["question"]["kind"], shot.view["question"]["kind"]) == ("draw", "revive")


def test_a_choice_in_the_enemys_battle_is_the_guilds_and_survives_a_pickle():
    table = Table("moloch,guild", ["Battle"], 2, c3="2 Daredevil n", c2="1 Blocker")
    table.state = pickle.loads(pickle.dumps(table.play("play Battle").state))
    assert (table.state.actor(), table.legal) == (1, ["pay c3", "decline"])
    assert table.play("pay c3")["c2"]["wounds"] == 2


# Implants and the order of a turn.

WIRED = {"a1": "1 Strategist", "e1": "1 Briber", "c3": "2 Ripper n", "c5": "2 HQ"}
FULL_HAND = ["Boss", "Move", "Black Market"]


def test_the_strategist_moves_a_unit_for_two_gambles():
    table = Table("guild,moloch", gambles=3, **WIRED).play("use a1", "unit e1", "to e2")
    assert (table.gambles, "e2" in table.alive) == (1, True)


def test_the_briber_turns_an_enemy_other_than_the_hq():
    table = Table("guild,vegas", gambles=2, e1="1 Briber", c3="2 Shooter", c5="2 HQ").play("use e1")
    assert table.legal == ["target c3"]
    assert table.play("target c3", "face s")["c3"]["rotation"] == 3


def test_only_one_implant_is_activated_in_a_turn():
    table = Table("guild,moloch", gambles=7, **WIRED).play("use a1", "unit e1", "to e2")
    assert "One Implant" in table.refusal("use e2")


def test_an_implant_must_be_paid_for():
    assert "costs 2 Gambles" in Table("guild,moloch", gambles=1, **WIRED).refusal("use a1")


def test_a_netted_implant_does_nothing():
    table = Table("guild,hegemony", gambles=7, c3="1 Strategist", c2="2 Net Fighter s", a1="1 HQ")
    assert "is netted" in table.refusal("use c3")


def test_a_turn_runs_black_market_implant_discard_and_the_rest():
    table = Table("guild,moloch", FULL_HAND, **WIRED)
    table.play("play Black Market", "use e1", "target c3", "face s", "discard Move", "play Boss")
    assert table.gambles == 1


def test_black_market_cannot_follow_an_implant_or_a_discard():
    for moves in (["use a1", "unit e1", "to e2", "discard Move"], ["discard Move"]):
        table = Table("guild,moloch", FULL_HAND, 2, **WIRED).play(*moves)
        assert "start of a turn" in table.refusal("play Black Market")


def test_an_implant_cannot_follow_the_discard():
    table = Table("guild,moloch", FULL_HAND, 2, **WIRED).play("discard Move")
    assert "before the discard" in table.refusal("use a1")


def test_black_market_gives_three_gambles_and_does_not_spare_the_discard():
    table = Table("guild,moloch", FULL_HAND).play("play Black Market")
    assert (table.gambles, table.legal) == (3, ["discard Boss", "discard Move"])


# Special rules.


def test_a_discard_under_terror_earns_gambles_as_usual():
    table = Table("steel-wardens,guild", ["Terror"]).play("play Terror", "end")
    table.play("draw Tank", "draw Boss", "draw Move", "discard Tank")
    assert table.gambles == 3
    assert "Terror" in table.refusal("play Boss")


def sniping(armies, **units):
    return Table(armies, ["Paid Sniper"], 4, **units).play("play Paid Sniper")


def test_paid_sniper_deals_a_wound_for_each_gamble():
    table = sniping("guild,moloch", c3="2 Blocker", c5="2 HQ")
    assert table.legal == ["target c3"]
    assert table.play("target c3").legal == ["pay 1", "pay 2", "pay 3", "pay 4"]
    assert (table.play("pay 2")["c3"]["wounds"], table.gambles) == (2, 2)


def test_paid_sniper_needs_a_gamble():
    table = Table("guild,moloch", ["Paid Sniper"], c3="2 Blocker")
    assert "a Gamble" in table.refusal("play Paid Sniper")


def test_a_medic_takes_all_of_a_paid_snipers_wounds():
    table = sniping("guild,moloch", c3="2 Blocker", c4="2 Medic n").play("target c3", "pay 4")
    assert (table.alive, table["c3"]["wounds"]) == ({"c3"}, 0)


def test_paid_sniper_deals_an_object_only_one_wound():
    table = sniping("guild,dancer", c3="2 Red Object").play("target c3")
    assert table.legal == ["pay 1"]
    assert table.play("pay 1")["c3"]["wounds"] == 1


def test_reconnaissance_shuffles_a_discarded_battle_back():
    table = placed("Scout Leader", 2, discards=["Battle", "Boss"]).play("pay")
    assert table.legal == ["return Boss", "return Battle"]
    army = table.play("return Battle").view["armies"][0]
    assert (army["deck"]["Battle"], army["discards"], army["gambles"]) == (3, {"Boss": 1}, 0)


def test_reconnaissance_ends_once_a_last_tile_is_drawn():
    table = Table("moloch,guild", decks=(None, ["Scout Leader", "Tank", "Boss"])).play("end").draw()
    table.play("discard Tank", "play Scout Leader", "at c3", "face n")
    assert "pay" not in table.legal


def test_sabotage_discards_the_opponents_top_tile():
    table = placed("Black Box", 2).play("pay", "lose Battle")
    assert table.view["armies"][1]["discards"] == {"Battle": 1}
    assert table.legal == ["end"]


def test_sabotage_spares_the_last_tile():
    assert placed("Black Box", 2, decks=(None, ["Battle"])).legal == ["end"]


@pytest.mark.parametrize("tile", ["Scout Leader", "Black Box"])
def test_reconnaissance_and_sabotage_are_lost_on_filling_the_board(tile):
    table = crowded("guild,moloch", "2 Brain", "c3", hand=[tile], gambles=7, discards=["Battle"])
    table.play(f"play {tile}", "at c3", "face n")
    assert (table.gambles, table.battles) == (7, ["Battle: the board is full"])


def test_a_contract_that_vegas_controls_counts_as_paid():
    units = {"c3": "2 Daredevil", "c2": "1 Agitator s", "c4": "2 Boss s"}
    table = fight("vegas,guild", gambles=3, **units)
    assert (table.alive, table.gambles) == ({"c2", "c3"}, 3)


def test_an_implant_that_vegas_controls_counts_as_paid():
    table = Table("vegas,guild", gambles=3, c3="2 Briber", c2="1 Agitator s", c5="2 Tank")
    assert table.play("use c3", "target c5", "face s").gambles == 3


# Explosives.

BOMB = {"c3": "1 Bomber Chris n"}  # Its explosive sides touch c2 and b2.


def test_explosives_destroy_touched_enemies_and_themselves_at_the_start():
    table = fight("guild,moloch", **BOMB, c2="2 Hybrid s", b2="2 Blocker", d2="2 Brain")
    assert (table.alive, table.phases("c2")) == ({"d2"}, [])


def test_explosives_spare_friends():
    assert fight("guild,moloch", **BOMB, c2="2 Brain", b2="1 Boss").alive == {"b2"}


def test_explosives_netted_at_the_start_neither_explode_nor_attack_later():
    units = {"c4": "2 Net Fighter n", "c2": "2 Transport", "c5": "1 Black Box n"}
    table = fight("guild,hegemony", **BOMB, **units, d4="1 Boss sw")
    assert table.alive == {"c2", "c3", "c5", "d4"}


def test_explosives_that_touch_no_enemy_do_not_explode():
    assert fight("guild,moloch", **BOMB, c4="2 Brain").alive == {"c3", "c4"}


def test_explosives_explode_on_an_hq_and_do_not_wound_it():
    table = fight("guild,moloch", **BOMB, c2="2 HQ")
    assert (table.alive, table["c2"]["wounds"]) == ({"c2"}, 0)


def test_explosives_deal_an_object_one_wound():
    assert fight("guild,dancer", **BOMB, c2="2 Red Object")["c2"]["wounds"] == 1


def test_explosives_can_be_taken_over():
    assert fight("guild,vegas", **BOMB, c4="2 Agitator n", c2="1 Boss").alive == {"c4"}


def test_explosives_can_be_pushed():
    table = Table("moloch,guild", ["Push Back"], c3="2 Bomber Chris", c2="1 Brain")
    assert "c4" in table.play("play Push Back", "unit c2", "push c3", "to c4").alive


def test_reflection_reflects_explosives():
    assert fight("guild,steel-wardens", **BOMB, c2="2 Mirror Guard s").alive == {"c2"}


def test_a_medic_cancels_explosives_on_one_unit():
    assert fight("guild,moloch", **BOMB, c2="2 Brain", c1="2 Medic s").alive == {"c2"}


def test_unpaid_explosives_are_an_ordinary_warrior():
    table = fight("guild,moloch", c3="1 Bomber Chris n unpaid", c2="2 Blocker")
    assert (table.phases("c3"), table["c2"]["wounds"]) == ([2], 1)


# The other tiles.

IN_LINE = {"c2": "2 Brain", "c4": "2 Blocker n"}


def test_a_sharpshooter_picks_any_enemy_in_line_and_armor_still_counts():
    table = fight("guild,moloch", "target c4", c1="1 Debt Hunter s", **IN_LINE)
    assert ("c2" in table.alive, table["c4"]["wounds"]) == (True, 1)


def test_an_unpaid_sharpshooter_shoots_the_first_enemy():
    assert "c2" not in fight("guild,moloch", c1="1 Debt Hunter s unpaid", **IN_LINE).alive


def test_boarding_takes_an_enemys_hex_and_its_owner_picks_where_it_goes():
    table = Table("guild,moloch", ["Highway Cruiser"], 1, c1="2 Brain")
    table.play("play Highway Cruiser", "at c1")
    assert (table.state.actor(), table.legal) == (1, ["to b1", "to c2", "to d1"])
    table.play("to d1", "face s")
    assert (table["c1"]["tile"], table["d1"]["tile"], table.gambles) == (
        "Highway Cruiser",
        "Brain",
        0,
    )


@pytest.mark.parametrize(
    ("gambles", "units"),
    [
        pytest.param(0, {"c3": "2 Brain"}, id="unpaid"),
        pytest.param(1, {"c3": "2 HQ"}, id="an HQ"),
        pytest.param(1, {"c3": "2 Brain", "c2": "1 Hacker s"}, id="netted"),
    ],
)
def test_boarding_is_refused(gambles, units):
    table = Table("guild,moloch", ["Highway Cruiser"], gambles, **units)
    assert "Boarding" in table.play("play Highway Cruiser").refusal("at c3")


def test_a_spy_takes_the_bonuses_of_enemy_links():
    links = {"c2": "2 HQ", "c4": "2 Officer n"}
    spy = Table("guild,borgo", c3="1 Tank", **links)["c3"]
    unpaid = Table("guild,borgo", c3="1 Tank unpaid", **links)["c3"]
    assert (spy["initiative"], spy["melee_bonus"]) == ([3, 2], 1)
    assert (unpaid["initiative"], unpaid["melee_bonus"]) == ([2, 1], 0)


def test_the_welder_pushes_once_a_turn():
    table = Table("guild,moloch", c3="1 Welder", c2="2 Brain", c4="2 Brain")
    assert "already pushed" in table.play("use c3", "push c2", "to c1").refusal("use c3")


def test_the_scout_and_the_boss_give_their_bonuses():
    unit = Table("guild,moloch", c3="1 Black Box", c2="1 Scout s", c4="1 Boss n")["c3"]
    assert (unit["initiative"], unit["melee_bonus"]) == ([4], 1)


def test_the_commander_gives_ranged_strength_and_toughness_but_none_to_the_hq():
    table = Table("guild,moloch", c3="1 Commander n", c2="1 Debt Hunter", c4="1 HQ")
    assert (table["c2"]["ranged_bonus"], table["c2"]["toughness"]) == (1, 1)
    assert table["c4"]["toughness"] == 19


def test_losing_a_commanders_toughness_kills_at_once():
    units = {"c3": "1 Commander n", "c2": "1 Debt Hunter w1"}
    table = Table("guild,moloch", ["Move"], **units).play("play Move", "unit c3", "to c4", "face n")
    assert table.alive == {"c4"}
    assert fight("guild,moloch", **units, c5="2 Hybrid n").alive == {"c5"}
