"""With several parties in play, the scenario's keepers and disputes expect them."""

from tests.games.hexcrawl.campaign.support import started, wary


def at_kiln(table):
    return table.arrive("sw").onward().do("roll 1")


def test_wariness_comes_off_each_round_against_a_keeper_unless_by_the_back_way():
    table = at_kiln(started(2, changes=wary(3)))
    assert table.turn["fight"]["modifiers"] == [["Support", 1], ["Impact", -10], ["Wariness", -3]]
    assert table.turn["fight"]["needs"] == 13
    assert table.do("back way").turn["fight"]["needs"] == 11


def test_a_foe_on_the_road_is_not_wary():
    table = started(2, changes=wary(3)).arrive("ne").onward(2).do("roll 1")
    assert table.turn["fight"]["needs"] == 10


def test_wariness_comes_off_each_plea():
    table = started(2, "peace", changes=wary(3)).give(pieces=["Deed"]).set(at=(0, -1))
    assert table.arrive("n").onward().do("stake 0").turn["persuasion"]["needs"] == 10


def test_wariness_follows_the_parties_in_play():
    table = started(2, changes=wary(3))
    assert table.campaign["wariness"] == 3
    assert table.event("leave", 1).do("pass").campaign["wariness"] == 0


def advice(table, seat):
    return table.game.scene(table.state.view(seat), "board")["s"].errand.text


def test_the_next_step_calls_for_support_where_there_is_no_back_way():
    table = started(2, changes=wary(3))
    assert "support" not in advice(table, 0)
    assert advice(table.do("play", "go n", "spread kiln"), 0).endswith("Bring support.")


def test_the_next_step_is_to_second_a_party_that_waits_with_the_evidence():
    table = started(2, "peace", changes=wary(3)).set(1, at=(0, -1))
    table.give(1, pieces=["Deed", "Oath"]).state.position.sites.cleared = 0b11000000
    table.state.position.sites.unknown = 0
    assert advice(table, 0) == "Stand beside Court, to support the party there."
