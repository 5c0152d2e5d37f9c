"""Days, drawing and the end of the game."""

import guildhall
from guildhall.core.match import Match
from tests.games.gamma_guild.position import Position, quest

EASY = [quest(1)] * 12


def test_four_members_are_drawn_each_day():
    game = Position(members="s1 s2 s3 s4 a1 a2 a3 a4")
    assert game.names("hand") == ["s1", "s2", "s3", "s4"]
    assert game.finish_day().names("hand") == ["a1", "a2", "a3", "a4"]


def test_the_day_cannot_end_until_every_member_is_assigned():
    game = Position(members="s1 s2 s3 s4").play("s1>A", "s2>A", "s3>A")
    assert game.refusal("end day").startswith("Every member must be assigned")


def test_the_day_waits_for_its_end_so_that_perks_can_be_used():
    game = Position(quest(11), members="s1 s2 s3 s4").play("s1>A", "s2>A", "s3>A", "s4>A")
    assert (game.play("perk", "at A").completed, game.view["day"]) == (1, 1)


def test_members_stay_overnight_and_cannot_be_sent_again():
    game = Position(members="s3").play("s3>A").finish_day()
    assert game.quest("A")["total"] == 3
    assert game.state.why_not(1 * 5 + 1) == "s3 is not in your hand."


def test_the_exhausted_are_shuffled_in_only_when_a_draw_finds_the_deck_empty():
    game = Position(quest(1), members="s1 s2 s3 s4 a1 a2 a3 a4", spare=0).play("s1>A").finish_day()
    assert (game.names("deck"), game.names("exhausted")) == ([], ["s1"])


def test_with_fewer_than_four_members_left_the_draw_takes_what_there_is():
    game = Position(quest(1), members="s1 s2 s3 s4 a1", spare=0).play("s1>A").finish_day()
    assert game.names("hand") == ["s1", "a1"]


def test_the_game_is_won_the_moment_the_twelfth_quest_completes():
    game = Position(*EASY, members="s1", spare=20, perk="draw_members 1").play("perk")
    for column in "ABCD" * 3:
        if not game.names("hand"):
            game.play("end day")
        game.play(f"{game.names('hand')[0]}>{column}")
    assert (game.state.returns(), len(game.names("hand"))) == ([1], 1)
    assert game.log[-1].startswith("All twelve quests are complete on day 3.")


def test_the_game_is_lost_when_the_last_day_ends():
    game = Position(members="s1", days=2).finish_day()
    assert not game.state.is_over()
    assert game.finish_day().state.returns() == [-1]


def test_there_are_twelve_days_by_default():
    state = guildhall.load("gamma-guild", lead="strict").new_state()
    assert (state.view(0)["day"], state.view(0)["days"]) == (1, 12)


def test_a_deal_puts_the_same_quest_in_each_slot_whatever_the_player_does():
    seen = {}
    for seed in range(12):
        match, rng = (
            Match(Position(*EASY, members="s1").state.game, "one deal"),
            guildhall.Rng(seed),
        )
        while not match.state.is_over():
            match.deal()
            for column in match.state.view(0)["columns"]:
                if column["quest"]:
                    slot = column["name"], column["row"]
                    seen.setdefault(slot, set()).add(column["quest"]["name"])
            match.play(rng.choice(match.state.legal_actions()))
    assert [len(names) for names in seen.values()] == [1] * 12
