"""What revision 2 corrects. Each pair of assertions gives revision 1's result and then today's."""

import pytest

import guildhall
from tests.games.neuroshima.arena import Table, edited, fight, game

AGITATOR = {"c2": "1 Agitator s"}  # It links c3.
MOVE = ("play Move", "unit c3", "to c4", "face n")


def both(armies, *arguments, **position):
    return [Table(game(armies, revision), *arguments, **position) for revision in (1, 2)]


def fought(armies, **position):
    return [fight(game(armies, revision), **position) for revision in (1, 2)]


def test_the_dancer_goes_first_and_vegas_last():
    for armies in ("moloch,dancer", "vegas,moloch"):
        assert [game(armies, revision).new_state().actor() for revision in (1, 2)] == [0, 1]


# The Dancer.

HEALER = {"c3": "1 Yellow Object n w3", "c4": "1 Red Object s w5", "c1": "2 Brain"}


def test_healing_no_longer_works_in_battle():
    assert [table["c4"]["wounds"] for table in fought("dancer,moloch", **HEALER)] == [3, 5]


def test_an_action_uses_one_side():
    old, new = (
        t.play("play Action", "target c3") for t in both("dancer,moloch", ["Action"], **HEALER)
    )
    assert ("c1" in old.alive, old["c4"]["wounds"], old.legal) == (False, 3, ["end"])
    assert new.legal == ["heal c3", "heal c4", "attack n"]
    assert ("c1" in new.play("attack n").alive, new["c4"]["wounds"]) == (False, 5)


@pytest.mark.parametrize(("patient", "wounds"), [("c3", 1), ("c4", 3)])
def test_an_action_heals_the_yellow_object_or_its_linked_friend(patient, wounds):
    table = Table("dancer,moloch", ["Action"], **HEALER).play("play Action", "target c3")
    assert table.play(f"heal {patient}")[patient]["wounds"] == wounds


def test_a_scoper_works_on_objects_and_blocks_healing():
    tables = both("dancer,outpost", ["Action"], **HEALER | {"c1": "2 HQ", "b3": "2 Scoper"})
    assert [table["c3"]["scoped"] for table in tables] == [False, True]
    assert "Scoper" in tables[1].play("play Action", "target c3").refusal("heal c3")


OBJECTS = {"a1": "1 Blue Object", "c3": "1 Red Object", "e3": "1 Yellow Object"}


def test_the_dance_discards_the_hand_swaps_and_turns_the_objects_and_ends_the_turn():
    old, new = both("dancer,moloch", ["Move", "Move", "Battle"], **OBJECTS)
    assert "dance" not in old.legal
    new.play("dance", "to e3", "face s", "to a1", "face ne", "face n")
    assert [(new[name]["tile"], new[name]["rotation"]) for name in ("a1", "e3")] == [
        ("Yellow Object", 1),
        ("Blue Object", 3),
    ]
    assert (new.view["mover"], new.view["armies"][0]["hand"]) == (1, [])


def test_the_dance_cannot_follow_a_discard():
    table = Table("dancer,moloch", ["Move", "Battle"], **OBJECTS).play("discard Move")
    assert "before anything else" in table.refusal("dance")


def test_a_netted_object_breaks_free_with_a_wound_for_each_net():
    nets = {"c3": "1 Red Object steel_net", "c2": "2 Net Fighter s"}
    table = Table("dancer,hegemony", ["Move"], **nets).play(*MOVE)
    assert (table["c4"]["wounds"], table.netted) == (2, set())
    old = Table(game("dancer,hegemony", 1), ["Move"], c3="1 Red Object", c2="2 Net Fighter s")
    assert "un-netted" in old.refusal("play Move")


def test_a_captured_object_may_dance_free():
    table = Table("dancer,vegas", **OBJECTS, c2="2 Agitator s")
    table.play("dance", "to c3", "face n", "to a1", "face n", "face n", "keep")
    assert (table["a1"]["tile"], table["a1"]["wounds"], table["a1"]["side"]) == ("Red Object", 1, 0)


def test_an_hq_breaks_out_of_an_objects_net_and_a_medic_takes_the_wound():
    units = {"c3": "1 HQ", "b2": "2 Yellow Object ne", "c5": "1 Medic n"}
    table = Table("borgo,dancer", ["Move"], **units)
    assert table.netted == {"c3"}
    assert (table.play(*MOVE[:3])["c4"]["wounds"], table.alive) == (0, {"b2", "c4"})


def test_an_hq_stays_in_any_other_net():
    table = Table("borgo,hegemony", ["Move"], c3="1 HQ", c2="2 Net Fighter s")
    assert "un-netted" in table.refusal("play Move")


# Vegas.


def test_vegas_captures_objects_but_no_hq():
    assert [t["c3"]["side"] for t in both("vegas,dancer", **AGITATOR, c3="2 Red Object")] == [1, 0]
    assert Table("vegas,moloch", **AGITATOR, c3="2 HQ")["c3"]["side"] == 1


def test_losing_a_captured_object_loses_the_game():
    units = {"c3": "2 Red Object w9", "c5": "2 Yellow Object n", "a1": "1 HQ"}
    table = Table("vegas,dancer", ["Battle"], **AGITATOR, **units).play("play Battle")
    assert table.state.returns() == [1, -1]


def test_a_takeover_beats_its_targets_net():
    tables = both("vegas,hegemony", **AGITATOR, c3="2 Net Fighter n")
    assert [(table.netted, table["c3"]["side"]) for table in tables] == [(set(), 1), (set(), 0)]


def test_a_net_on_the_captor_beats_the_captives_net():
    tables = both("vegas,hegemony", **AGITATOR, c3="2 Net Fighter ne", d2="2 Net Fighter nw")
    assert [(table.netted, table["c3"]["side"]) for table in tables] == [(set(), 1), ({"c2"}, 1)]


def test_a_net_on_needed_toughness_beats_the_netter():
    units = {"c3": "1 Net Fighter ne w1", "c2": "1 HQ", "d2": "2 Net Fighter nw"}
    assert Table("new-york,hegemony", **units).netted == {"c2"}


def test_two_takeovers_that_face_each_other_cancel():
    table = Table("vegas,vegas", **AGITATOR, c3="2 Agitator n")
    assert (table["c2"]["side"], table["c3"]["side"]) == (0, 1)


def test_a_unit_captured_in_battle_turns_only_after_it():
    units = {"c1": "2 Net Fighter s", "d1": "1 Shooter nw", "c3": "2 Runner n", "c4": "2 Transport"}
    old, new = (
        t.play("play Battle") for t in both("vegas,hegemony", ["Battle"], **AGITATOR, **units)
    )
    assert [table.view["question"]["kind"] for table in (old, new)] == ["turn-taken"] * 2
    assert ("c4" in old.play("face s").alive, "c4" in new.play("face s").alive) == (False, True)


def test_rotation_turns_only_own_unnetted_units():
    units = {"a1": "1 HQ", "c3": "1 Shooter", "c4": "2 Net Fighter n", "e3": "2 HQ"}
    old, new = (t.play("play Rotation") for t in both("vegas,hegemony", ["Rotation"], **units))
    assert (old.legal, new.legal) == (["target a1", "target c3", "target c4"], ["target a1"])


def test_the_briber_cannot_turn_a_netted_unit():
    old, new = both("guild,moloch", gambles=2, a1="1 Briber", c3="1 Hacker s", c4="2 Ripper")
    assert "use a1" in old.legal
    assert "un-netted enemy" in new.refusal("use a1")


@pytest.mark.parametrize(("army", "tile"), [("outpost", "Sniper"), ("borgo", "Grenade")])
def test_a_sniper_and_a_grenade_hit_mines(army, tile):
    old, new = both(f"{army},vegas", [tile], c2="1 HQ", c3="2 Mine")
    assert f"play {tile}" not in old.legal
    assert new.play(f"play {tile}", "target c3").alive == {"c2"}


# The rest.


def test_a_spy_takes_extra_attacks_medics_toughness_and_moves():
    tables = fought("guild,outpost", c3="1 Tank n", c4="2 HQ")
    assert [table.phases("c3") for table in tables] == [[2, 1], [2, 1, 0]]
    tables = fought("guild,moloch", c3="1 Tank n", c4="2 Medic n", c1="2 Hybrid s")
    assert [table.alive for table in tables] == [{"c1", "c4"}, {"c1", "c3"}]
    tables = both("guild,guild", c3="1 Tank", c4="2 Commander n")
    assert [table["c3"]["toughness"] for table in tables] == [0, 1]
    tables = both("guild,hegemony", c3="1 Tank", c4="2 Transport")
    assert ["move c3" in table.legal for table in tables] == [False, True]


def test_a_netted_spy_takes_nothing():
    table = Table("guild,borgo", c3="1 Tank", c2="2 HQ", c4="2 Net Fighter n")
    assert table["c3"]["initiative"] == [2, 1]


def test_a_spy_takes_nothing_from_a_scoped_friend():
    table = Table("guild,outpost", c3="1 Tank", c4="1 Boss n", c5="2 Scoper")
    assert table["c3"]["initiative"] == [2, 1]


def test_nothing_raises_gauss():
    tables = fought("moloch,borgo", c2="1 Gauss Cannon s", c1="1 HQ", c5="2 HQ")
    assert [table["c5"]["wounds"] for table in tables] == [2, 1]


def test_an_extra_attack_fills_the_first_gap():
    games = [edited("HMG", "outpost,moloch", revision, initiative="2 0") for revision in (1, 2)]
    assert [fight(g, c3="1 HMG", c4="1 HQ").phases("c3") for g in games] == [[2, 0], [2, 1, 0]]


def test_an_extra_attack_shifts_when_the_unit_is_slowed():
    units = {"c3": "1 Runner", "c4": "1 HQ", "c2": "1 Scout s", "c1": "2 Hybrid s"}
    assert [table.phases("c3") for table in fought("outpost,moloch", **units)] == [[3, 2], [3, 1]]


def test_a_two_step_move_stops_at_a_net():
    units = {"c1": "1 Runner", "b1": "1 Medic", "d1": "1 Medic", "e3": "1 Recon Center"}
    old, new = (t.play("move c1") for t in both("outpost,hegemony", **units, c3="2 Net Fighter n"))
    assert (old.legal, new.legal) == (["to b2", "to c1", "to c2", "to d2"], ["to c1", "to c2"])
    assert "ends in a net" in new.refusal("to b2")


def test_each_transport_gives_a_move_of_its_own():
    tables = both("hegemony,moloch", c3="1 Ganger", c2="1 Transport", c4="1 Transport")
    for table in tables:
        table.play("move c3", "to d2", "face n")
    assert ["move d2" in table.legal for table in tables] == [False, True]


@pytest.mark.parametrize(
    ("victim", "drawn", "move"),
    [
        ("vegas", "Mine", "play Mine"),
        ("dancer", "Action", "play Action"),
        ("dancer", "Action", "dance"),
    ],
)
def test_terror_also_bars_foundations_actions_and_the_dance(victim, drawn, move):
    hq = "2 HQ" if victim == "vegas" else "2 Red Object"
    tables = both(f"steel-wardens,{victim}", ["Terror"], decks=(None, [drawn]), c3=hq)
    old, new = (table.play("play Terror", "end").draw() for table in tables)
    assert f"play {drawn}" in old.legal
    assert "Terror" in new.refusal(move)


def test_reflection_reaches_one_hex():
    tables = fought("moloch,steel-wardens", c1="1 Hybrid s", c3="2 Mirror Guard n")
    assert [table.alive for table in tables] == [{"c3"}, {"c1", "c3"}]


def test_a_unit_with_a_revival_of_its_own_may_be_placed_again_once():
    table = Table(game("moloch,steel-wardens", 1), ["Battle"], c1="1 Hybrid s", c3="2 Revenant")
    assert table.play("play Battle").state.actor() == 1
    table.play("at c4", "face n", "draw Battle", "draw Move", "draw Move", "discard Move")
    assert table.play("play Battle").view["question"]["kind"] == "draw"
    assert table.alive == {"c1"}


def test_the_example_army_revives_from_a_pool():
    units = {"a1": "1 HQ", "c2": "1 Revenant s", "c3": "2 Ripper n"}
    table = Table("steel-wardens,moloch", ["Battle"], **units).play("play Battle")
    assert table.play("revive Revenant", "at c3", "face n")["c3"]["zombie"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"players": 3}, "Revision 1 is a duel"),
        ({"reinforcements": "yes"}, "Revision 1 is a duel"),
        ({"pack": game("smart,smart").pack, "armies": "smart,borgo"}, "Revision 1 has no return"),
    ],
)
def test_revision_1_refuses_what_came_later(settings, message):
    with pytest.raises(guildhall.GuildhallError, match=message):
        guildhall.load("neuroshima", revision=1, **settings)
