"""Resolving quests: the level, the lead type, the grid and the order of completion."""

from tests.games.gamma_guild.position import Position, quest

BOUNTY_HUNT = quest(8, "agility", "ban_perks")
PLAIN = quest(30)


def test_the_bottom_row_of_four_columns_starts_face_up():
    view = Position(members="s1").view
    assert [(c["row"], c["quest"]["name"]) for c in view["columns"]] == [
        (0, "Q0"), (0, "Q1"), (0, "Q2"), (0, "Q3"),
    ]  # fmt: skip
    assert view["unseen_quests"] == list(range(4, 12))


def test_levels_must_meet_the_quest_level():
    game = Position(quest(7), members="s4 a2 i1").play("s4>A", "a2>A")
    assert game.quest("A")["lacks"] == ["1 more level"]
    assert game.play("i1>A").completed == 1


def test_levels_may_exceed_the_quest_level():
    assert Position(quest(5), members="s4 a4").play("s4>A", "a4>A").completed == 1


def test_first_example_one_of_each_type_completes_under_ties():
    game = Position(BOUNTY_HUNT, members="s4 i3 a1", lead="ties")
    assert game.play("s4>A", "i3>A", "a1>A").completed == 1


def test_first_example_fails_under_strict_and_the_quest_says_why():
    game = Position(BOUNTY_HUNT, members="s4 i3 a1").play("s4>A", "i3>A", "a1>A")
    assert game.completed == 0
    assert game.quest("A")["lacks"] == ["1 more agility member"]
    assert game.quest("A")["held_by_tie"]


def test_second_example_needs_an_agility_member_of_any_level_under_ties():
    game = Position(BOUNTY_HUNT, members="s4 i4 a1", lead="ties").play("s4>A", "i4>A")
    assert game.quest("A")["lacks"] == ["1 more agility member"]
    assert game.play("a1>A").completed == 1


def test_the_lead_outnumbers_each_other_type_not_their_sum():
    game = Position(quest(8, "agility"), members="s4 i4 a1 a1")
    assert game.play("s4>A", "i4>A", "a1>A", "a1b>A").completed == 1


def test_a_quest_with_no_member_of_its_lead_is_not_held_by_a_tie():
    assert not Position(quest(4, "agility"), members="s4").play("s4>A").quest("A")["held_by_tie"]


def test_with_no_lead_type_any_mix_will_do():
    assert Position(quest(3), members="s1 a1 i1").play("s1>A", "a1>A", "i1>A").completed == 1


def test_a_completed_quest_exhausts_its_members_and_turns_up_the_one_above():
    game = Position(quest(4), members="s4 a1 a2 a3").play("s4>A")
    assert game.names("exhausted") == ["s4"]
    assert game.quest("A")["name"] == "Q4"
    assert game.names("hand") == ["a1", "a2", "a3"]


def test_the_trait_of_a_quest_turned_up_applies_at_once():
    game = Position(
        quest(4), quest(5), PLAIN, PLAIN, quest(9, trait="other_levels +1"), members="s4"
    )
    assert game.play("s4>A").quest("B")["level"] == 6


def test_a_trait_that_leaves_can_complete_another_quest():
    game = Position(quest(4, trait="adjacent_level +2"), quest(3), members="s4 a3").play("a3>B")
    assert game.completed == 0
    assert game.play("s4>A").completed == 2


def test_the_new_quest_is_turned_up_before_the_check_repeats():
    raiser = quest(4, trait="other_levels +2")
    game = Position(raiser, quest(3), PLAIN, PLAIN, raiser, members="s4 a3")
    assert game.play("a3>B", "s4>A").completed == 1


def test_quests_that_are_met_leave_together():
    helper = quest(5, trait="adjacent_level -1")
    game = Position(helper, helper, members="s3 a3", perk="lower_all 1").play("s3>A", "a3>B")
    assert game.play("perk").completed == 2


def test_adjacent_quests_share_an_edge():
    uprising = quest(7, "intelligence", "adjacent_level +2")
    game = Position(quest(1), uprising, quest(5), quest(5), quest(5), members="s1")
    assert game.levels() == [3, 7, 7, 5]
    assert game.quest("C")["level_changes"] == [{"by": 2, "from": "Q1"}]


def test_a_quest_in_another_row_is_adjacent_only_by_the_columns_option():
    for adjacency, level in (("edge", 5), ("columns", 7)):
        quests = quest(1), quest(7, trait="adjacent_level +2"), PLAIN, PLAIN, quest(5)
        game = Position(*quests, members="s3", adjacency=adjacency).play("s3>A")
        assert game.quest("A")["level"] == level


def test_a_cleared_column_takes_nobody():
    one = quest(1)
    game = Position(*[one, PLAIN, PLAIN, PLAIN] * 3, members="s1 a1 i1 s2")
    assert game.play("s1>A", "a1>A", "i1>A").refusal("s2>A") == "Column A has no quest left."
