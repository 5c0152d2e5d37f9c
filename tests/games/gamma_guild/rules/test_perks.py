"""The perk mission, and each kind of perk."""

import pytest

from tests.games.gamma_guild.position import Position, quest

BAN = quest(8, "agility", "ban_perks")
TO_MISSION = ("s1>mission", "a2>mission", "i3>mission")


def test_the_guild_starts_with_one_perk_whose_card_is_out_of_the_deck():
    game = Position(members="s1")
    assert game.names("perks") == ["s9"]
    assert "s9" not in game.names("deck")


def test_the_third_member_completes_the_mission_and_the_perk_is_chosen_at_once():
    game = Position(members="s1 a2 i3 s4").play(*TO_MISSION)
    assert [game.state.to_text(action) for action in game.state.legal_actions()] == [
        "keep P0 (s1)", "keep P0 (a2)", "keep P0 (i3)",
    ]  # fmt: skip
    game.play("keep P0 (a2)")
    assert (game.names("perks"), game.names("exhausted")) == (["s9", "a2"], ["s1", "i3"])


def test_hard_mode_takes_four_members_and_offers_four_perks():
    game = Position(members="s1 a2 i3 s4", mission=4).play(*TO_MISSION)
    assert game.view["asking"] == "move"
    assert len(game.play("s4>mission").state.legal_actions()) == 4


def test_the_mission_can_be_completed_again_and_its_members_stay_overnight():
    game = Position(members="s1 a2 i3 s4").play(*TO_MISSION, "keep P0 (s1)", "s4>mission")
    game.play("end day", "x0>mission", "x1>mission", "keep P0 (s4)")
    assert game.names("perks") == ["s9", "s1", "s4"]


def test_a_used_perk_is_exhausted_and_returns_as_a_member():
    game = Position(members="s1 a2 i3 s4", spare=0).play("perk", "at A")
    assert (game.names("perks"), game.names("exhausted")) == ([], ["s9"])
    assert game.finish_day().names("hand") == ["s9"]


def test_two_copies_of_a_perk_add_up_on_one_quest():
    game = Position(quest(9), members="s1 a2 i3", perk="lower_quest 3")
    game.play(*TO_MISSION, "keep P0 (s1)", "perk", "at A", "perk", "at A")
    assert game.quest("A")["level"] == 3


def test_lower_quest_lasts_until_that_quest_is_done():
    game = Position(quest(7), members="s1 s1 s1 s1 a4", perk="lower_quest 3").play("perk", "at A")
    assert game.finish_day().quest("A")["level"] == 4
    assert game.play("a4>A").quest("A")["level"] == 30


def test_lower_all_lasts_for_the_day():
    game = Position(quest(7), quest(5), members="s1", perk="lower_all 1").play("perk")
    assert game.levels() == [6, 4, 29, 29]
    assert game.finish_day().levels() == [7, 5, 30, 30]


def test_silence_trait_lasts_for_the_day():
    game = Position(
        quest(7, trait="adjacent_level +2"), quest(5), members="s1", perk="silence_trait"
    )
    assert game.play("perk", "at A").quest("B")["level"] == 5
    assert game.finish_day().quest("B")["level"] == 7


def test_a_trait_that_stands_in_for_a_level_cannot_be_silenced():
    quests = quest(trait="one_of_each"), quest(5, trait="exact_total")
    game = Position(*quests, members="s1", perk="silence_trait").play("perk")
    assert "Its trait is its requirement" in game.refusal("at A")


def test_a_cap_that_comes_back_after_silence_sends_the_members_home():
    game = Position(quest(9, trait="max_members 1"), members="s1 a1", perk="silence_trait")
    assert game.play("perk", "at A", "s1>A", "a1>A").finish_day().quest("A")["members"] == []


def test_waive_lead_completes_a_quest_that_lacked_only_its_lead():
    game = Position(quest(4, "agility"), members="s4", perk="waive_lead").play("s4>A")
    assert game.play("perk", "at A").completed == 1


def test_boost_member_lasts_until_the_member_is_exhausted():
    game = Position(quest(5), members="s2", perk="boost_member 3").play("perk", "on s2", "s2>A")
    assert game.completed == 1
    assert [card["level"] for card in game.view["exhausted"]] == [9, 2]


def test_boost_hand_leaves_assigned_members_alone():
    game = Position(members="s1 a2 i3 s4", perk="boost_hand 1").play("s1>A", "perk")
    assert [card["level"] for card in game.view["hand"]] == [3, 4, 5]
    assert game.quest("A")["total"] == 1


def test_change_type_works_on_a_member_already_sent():
    game = Position(quest(4, "agility"), members="s4", perk="change_type").play("s4>A")
    assert game.play("perk", "on s4", "as agility").completed == 1
    assert game.view["exhausted"][1]["type"] == "strength"


def test_move_member_obeys_the_new_quests_trait():
    quests = quest(9), quest(4, trait="ban_type strength"), quest(4)
    game = Position(*quests, members="s4", perk="move_member").play("s4>A", "perk", "on s4")
    assert "No strength member" in game.refusal("at B")
    assert game.play("at C").completed == 1


def test_a_member_moved_to_the_mission_can_complete_it():
    game = Position(members="s1 a2 i3", perk="move_member").play(*TO_MISSION[:2], "i3>A")
    assert game.play("perk", "on i3", "at mission").view["asking"] == "keep"


def test_recall_member_can_bring_a_total_down_to_the_exact_level():
    game = Position(quest(4, trait="exact_total"), members="s1 a4", perk="recall_member")
    assert game.play("s1>A", "a4>A", "perk", "on s1").completed == 1
    assert "s1" in game.names("hand")


def test_wake_member_takes_an_exhausted_member():
    game = Position(quest(4), members="s4", perk="wake_member").play("s4>A", "perk", "on s4")
    assert "s4" in game.names("hand")


def test_replace_member_exhausts_one_and_draws_one():
    game = Position(members="s1 a2 i3 s4 a4", perk="replace_member").play("perk", "on s1")
    assert game.names("hand") == ["a2", "i3", "s4", "a4"]


def test_members_drawn_by_a_perk_must_be_assigned_too():
    game = Position(members="s1 a2 i3 s4", perk="draw_members 2")
    game.play("s1>A", "a2>A", "i3>A", "s4>A", "perk")
    assert game.refusal("end day").endswith("You still hold 2 members.")


def test_a_perk_with_nothing_to_act_on_cannot_be_used():
    assert "has nothing to act on" in Position(members="s1", perk="recall_member").refusal("perk")


@pytest.mark.parametrize(
    "perk",
    ["lower_quest 1", "lower_all 1", "silence_trait", "waive_lead", "move_member", "recall_member"],
)
def test_a_ban_stops_perks_aimed_at_any_quest_or_at_members_on_one(perk):
    game = Position(BAN, members="s1", perk=perk).play("s1>D")
    assert game.refusal("perk").startswith("Q0 forbids it: No perk may be aimed")


@pytest.mark.parametrize("perk", ["boost_member 6", "boost_hand 2", "change_type"])
def test_a_ban_stops_perks_that_change_a_member_in_hand(perk):
    game = Position(BAN, members="a2", perk=perk)
    assert game.refusal("perk").endswith("or change a level or type in hand.")


def test_in_revision_1_a_member_raised_in_hand_completes_the_quest_that_bans_perks():
    game = Position(BAN, members="a2", perk="boost_member 6", revision=1)
    assert game.quest("A")["text"] == "No perk may be aimed at any quest, or at a member on one."
    assert game.play("perk", "on a2", "a2>A").completed == 1


def test_in_revision_1_a_ban_leaves_a_change_of_type_in_hand():
    game = Position(BAN, members="s1 a2", perk="change_type", revision=1).play("s1>D", "perk")
    assert "No perk may be aimed" in game.refusal("on s1")
    assert game.play("on a2", "as strength").view["hand"][0]["type"] == "strength"


def test_a_member_raised_before_the_ban_turned_up_stays_raised():
    game = Position(quest(1), *[quest(30)] * 3, BAN, members="s1 a2", perk="boost_member 6")
    assert game.play("perk", "on a2", "s1>A", "a2>A").completed == 2


@pytest.mark.parametrize(
    ("perk", "aim"),
    [("draw_members 1", []), ("replace_member", ["on a2"]), ("wake_member", ["on s1"])],
)
def test_a_ban_leaves_perks_that_bring_other_members(perk, aim):
    game = Position(BAN, quest(1), members="s1 a2", perk=perk).play("s1>B")
    assert game.play("perk", *aim).names("perks") == []


def test_a_ban_leaves_the_mission_alone():
    game = Position(BAN, members="s1", perk="recall_member").play("s1>mission", "perk", "on s1")
    assert "s1" in game.names("hand")


def test_a_ban_ends_with_its_quest():
    game = Position(BAN, members="a4 a4").play("a4>A", "a4b>A")
    assert game.play("perk", "at B").quest("B")["level"] == 29
