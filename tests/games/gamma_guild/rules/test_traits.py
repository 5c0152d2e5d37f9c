"""Each kind of trait."""

import pytest

from tests.games.gamma_guild.position import Position, quest


def test_exact_total_is_not_met_by_more():
    game = Position(quest(5, trait="exact_total"), members="s4 a2").play("s4>A", "a2>A")
    assert game.quest("A")["lacks"] == ["1 level fewer"]


def test_exact_total_is_met_by_the_level():
    game = Position(quest(5, trait="exact_total"), members="s4 a1")
    assert game.play("s4>A", "a1>A").completed == 1


def test_an_overshot_total_starts_again_at_dawn_and_a_low_one_stays():
    exact = quest(5, trait="exact_total")
    game = Position(exact, exact, members="s4 a2 i1").play("s4>A", "a2>A", "i1>B").finish_day()
    assert (game.quest("A")["total"], game.quest("B")["total"]) == (0, 1)
    assert game.names("exhausted") == ["s4", "a2"]


def test_max_members_refuses_one_more_and_empties_at_dawn():
    game = Position(quest(7, trait="max_members 2"), members="s1 a1 i4").play("s1>A", "a1>A")
    assert game.refusal("i4>A").startswith("Q0 forbids it: At most 2 members.")
    assert game.finish_day().quest("A")["members"] == []


def test_min_members_is_the_requirement_of_a_quest_with_no_level():
    game = Position(quest(trait="min_members 3"), members="s4 a4 i1").play("s4>A", "a4>A")
    assert (game.quest("A")["level"], game.quest("A")["lacks"]) == (None, ["1 more member"])
    assert game.play("i1>A").completed == 1


def test_one_of_each_needs_all_three_types():
    game = Position(quest(trait="one_of_each"), members="s1 s2 a1 i1").play("s1>A", "s2>A")
    assert game.quest("A")["lacks"] == ["agility and intelligence"]
    assert game.play("a1>A", "i1>A").completed == 1


def test_same_level_counts_the_largest_group_of_equals():
    game = Position(quest(trait="same_level 3"), members="s2 a2 i3 i2").play("s2>A", "a2>A", "i3>A")
    assert game.quest("A")["lacks"] == ["1 more of the same level"]
    assert game.play("i2>A").completed == 1


def test_level_per_face_up_falls_when_a_column_is_cleared():
    row = [quest(1), quest(trait="level_per_face_up 2"), quest(30), quest(30)]
    game = Position(*row * 3, members="s1 a1 i1")
    assert game.quest("B")["level"] == 8
    assert game.play("s1>A", "a1>A", "i1>A").quest("B")["level"] == 6


def test_grows_daily_stops_after_three_dawns():
    game = Position(quest(6, trait="grows_daily 1"), members="s1", spare=24)
    assert [game.finish_day().quest("A")["level"] for _ in range(4)] == [7, 8, 9, 9]


@pytest.mark.parametrize(
    ("trait", "barred", "welcome", "rule"),
    [
        ("ban_type strength", "s1", "a4", "No strength member may be sent here."),
        ("member_max_level 1", "a4", "s1", "Only members of level 1 or less may be sent here."),
        ("member_min_level 4", "s1", "a4", "Only members of level 4 or more may be sent here."),
    ],
)
def test_a_trait_that_bars_members_is_quoted_in_the_refusal(trait, barred, welcome, rule):
    game = Position(quest(9, trait=trait), members="s1 a4")
    assert game.refusal(f"{barred}>A") == f"Q0 forbids it: {rule}"
    assert game.play(f"{welcome}>A").quest("A")["members"][0]["name"] == welcome


@pytest.mark.parametrize(("trait", "elsewhere"), [("weaken_here", 4), ("weaken_everywhere", 2)])
def test_a_weakened_type_counts_less_but_never_below_zero(trait, elsewhere):
    game = Position(quest(9, trait=f"{trait} agility 2"), members="a1 a3 s2 a4")
    game.play("a1>A", "a3>A", "s2>A", "a4>B")
    assert (game.quest("A")["total"], game.quest("B")["total"]) == (0 + 1 + 2, elsewhere)


def test_adjacent_min_members_touches_neighbours_only():
    game = Position(quest(9, trait="adjacent_min_members 2"), quest(4), quest(4), members="s4 a4")
    assert game.play("s4>B", "a4>C").completed == 1
    assert game.quest("B")["lacks"] == ["1 more member"]


def test_other_levels_spares_itself_and_quests_with_no_level():
    quests = quest(8, trait="other_levels +1"), quest(5), quest(trait="one_of_each"), quest(6)
    assert Position(*quests, members="s1").levels() == [8, 6, None, 7]


def test_a_level_never_falls_below_one_and_an_empty_quest_is_never_met():
    game = Position(quest(8, trait="other_levels -5"), quest(2), members="s1")
    assert (game.quest("B")["level"], game.completed) == (1, 0)


@pytest.mark.parametrize(("change", "drawn"), [("-1", 2), ("+1", 6), ("-3", 1)])
def test_daily_members_add_up_and_one_is_always_drawn(change, drawn):
    both = [quest(9, trait=f"daily_members {change}")] * 2
    assert len(Position(*both, members="s1").names("hand")) == drawn


def test_a_quest_with_several_traits_needs_them_all():
    game = Position(quest(6, trait="exact_total; one_of_each"), members="s3 a3 i1 s2 a1")
    assert game.quest("A")["text"].endswith("exhausted. Needs a member of each type.")
    assert game.play("s3>A", "a3>A").quest("A")["lacks"] == ["intelligence"]
    game = Position(quest(6, trait="exact_total; one_of_each"), members="s3 a2 i1")
    assert game.play("s3>A", "a2>A", "i1>A").completed == 1


def test_traits_of_one_quest_add_up():
    traits = (
        "adjacent_level +2; other_levels +1; weaken_here agility 1; weaken_everywhere agility 1"
    )
    game = Position(quest(9, trait=traits), quest(5), quest(5), members="a4 a4")
    assert game.levels() == [9, 8, 6, 31]
    game.play("a4>A", "a4b>B")
    assert (game.quest("A")["total"], game.quest("B")["total"]) == (2, 3)


def test_a_refusal_quotes_the_one_trait_that_is_in_the_way():
    game = Position(quest(9, trait="ban_type strength; member_max_level 2"), members="s1 a4")
    assert game.refusal("s1>A") == "Q0 forbids it: No strength member may be sent here."
    assert game.refusal("a4>A").startswith("Q0 forbids it: Only members of level 2 or less")


def test_silence_covers_every_trait_of_the_quest_until_dawn():
    both = quest(9, trait="ban_type strength; adjacent_level +2")
    game = Position(both, quest(5), members="s1", perk="silence_trait").play("perk", "at A", "s1>A")
    assert game.quest("B")["level"] == 5
    assert game.finish_day().quest("B")["level"] == 7
    assert "No strength member" in game.refusal("x3>A")


@pytest.mark.parametrize("sent", [["s1>A", "a1>A"], ["i9>A"]], ids=["full", "overshot"])
def test_either_of_two_traits_can_jam_a_quest(sent):
    game = Position(quest(5, trait="exact_total; max_members 2"), members="s1 a1 i9").play(*sent)
    assert game.finish_day().quest("A")["members"] == []
