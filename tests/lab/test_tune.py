import json

import pytest

import guildhall
from guildhall.core.errors import GuildhallError
from guildhall.lab.knobs import read_knob, turned
from guildhall.lab.runner import Progress, runner
from guildhall.lab.targets import Target
from guildhall.lab.tune import tune
from guildhall.packs.changes import changes
from tests.lab.support import RANDOM, lines, race


def tuned(game, vary, target, trials, progress=None):
    knobs = [read_knob(game, text) for text in vary]
    with runner(count=1, progress=progress) as running:
        return tune(running, game, RANDOM, knobs, Target.parse(game, target), trials, 60, 120)


def test_an_unfair_start_is_tuned_away_and_confirmed_on_fresh_deals():
    study, game = tuned(race(start=8), ["start=-10..10"], "seat 1=36%", 14)
    assert (game.options["start"], study.outcome["met"]) == (0, True)
    assert len(lines(study, "trials")) == 14
    confirmed = lines(study, "comparison")["seat 1"].figures["After"].estimate
    assert confirmed.count == 120
    assert "--option start=0" in study.findings[-1]


def test_a_target_out_of_reach_is_called_missed():
    study, _ = tuned(race(start=8), ["start=6..8"], "10%", 20)
    assert not study.outcome["met"]
    assert "is missed" in study.findings[1]


def test_no_setting_is_played_twice_and_unplayable_ones_are_passed_over():
    class Titles(Progress, list):
        def begin(self, title, games, kept):
            self.append(title)

    game, titles = race(), Titles()
    tuned(game, ["runners/*/copies=-3..0"], "50%", 20, titles)  # Only 0 leaves two runners.
    assert titles == ["Trial 1 of 4", "Confirming: before", "Confirming: after"]


@pytest.mark.parametrize(
    ("text", "value", "changed"),
    [
        ("Runners/ash/PACE=0..9", 7, ["Ash: pace 2 → 7"]),
        ("runners/Cedar/trick=−3..3", 2, ["Cedar: trick extra_pace -1 → extra_pace +2"]),
        ("hurdles/*/height=-3..3", -3, ["Hedge: height 2 → 0", "Wall: height 4 → 1"]),
        (
            "runners/F*/trick#1=0..1",
            1,
            ["Fanfare: trick extra_pace +0; show_off → extra_pace +1; show_off"],
        ),
    ],
)
def test_a_knob_moves_the_numbers_it_names(text, value, changed):
    game = race()
    after = turned(game, [read_knob(game, text)], [value])
    assert [str(c).partition("/")[2] for c in changes(game.pack, after.pack)] == changed


def test_a_slash_in_a_pattern_parts_the_army_from_the_tile():
    game = guildhall.load("neuroshima", revision=1)

    def named(pattern):
        rows = read_knob(game, f"tiles/{pattern}/copies=0..1").rows
        return {game.pack.sheets["tiles"][row].name for row in rows}

    assert named("*/officer") == {"Officer"}
    assert named("*officer") == named("borgo/*officer") == {"Officer", "Super-Officer"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("runners/Asj/pace=1..2", "Did you mean 'Ash'?"),
        ("runners/Fanfare/pace=1..2", "no number there"),
        ("runners/Ash/motto=1..2", "no number there"),
        ("runners/Ash/pace=1..99", "runs from -20 to 20"),
        ("runners/Ash/pace=3..1", "lower number to a higher"),
        ("teams=1..2", "no numeric option"),
        ("start", "Write SHEET/ROW/COLUMN"),
    ],
)
def test_a_knob_that_names_no_number_is_refused(text, cause):
    with pytest.raises(GuildhallError, match=cause):
        read_knob(race(), text)


def test_an_unknown_measure_is_refused_with_a_guess():
    with pytest.raises(GuildhallError, match="Did you mean 'blue'"):
        tuned(race(), ["start=0..1"], "bleu=50%", 2)


def test_the_command_writes_the_new_pack_and_never_over_an_old_one(cli, tmp_path):
    arguments = [
        *("lab", "tune", "gamma-guild", "--vary", "quests/*/level=-9..-8", "--target", "100%"),
        *("--bot", "random", "--games", 3, "--workers", 1, "--out", tmp_path, "--json"),
    ]
    assert json.loads(cli(*arguments).out)["values"]["quests/*/level"] in (-9, -8)
    tuned = guildhall.load("gamma-guild", pack=tmp_path / "gamma-guild-tune.xlsx")
    quests = tuned.pack.sheets["quests"]
    assert {quest.level for quest in quests if quest.name == "Bounty Hunt"} == {1}
    assert "already exists" in cli(*arguments).err


def test_a_cards_use_and_its_effect_can_be_aimed_at():
    game = race({"name": "Pony", "pace": 7})
    study, common = tuned(game, ["runners/Pony/copies=0..9"], "runners/pony/use=100%", 10)
    assert common.pack.sheets["runners"][-1].copies >= 4
    assert "the share of games with Pony goes from" in study.findings[0]

    study, even = tuned(game, ["runners/Pony/pace=-3..7"], "Pony/effect=0", 11)
    assert even.pack.sheets["runners"][-1].pace in (1, 2, 3), "its peers move about 2"
    assert study.outcome["met"]


@pytest.mark.parametrize(
    ("text", "value"),
    [("Ash/effect=+5", 0.05), ("ash/Effect = −2.5 points", -0.025), ("Ash/use=30%", 0.3)],
)
def test_a_cards_target_is_read_as_people_type_it(text, value):
    target = Target.parse(race(), text)
    assert (target.card, target.value) == (("runners", "Ash"), pytest.approx(value))


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("Asj/use=5%", "Did you mean 'Ash'?"),
        ("Ash/use=-5%", "is not a target"),
        ("Wall/use=5%", "Write runners/Wall or hurdles/Wall."),
        ("Mule/effect=5", "Mule was used too seldom in 60 games"),
    ],
)
def test_a_card_that_cannot_be_aimed_at_is_refused(target, cause):
    with pytest.raises(GuildhallError, match=cause):
        tuned(race({"name": "Wall"}), ["start=0..1"], target, 2)


def test_a_row_is_named_by_its_last_part_and_an_initiative_is_a_number():
    game = guildhall.load("neuroshima")
    after = turned(game, [read_knob(game, "tiles/Tank/initiative#2=0..3")], [0])
    (change,) = changes(game.pack, after.pack)
    assert (change.identity[-1], change.after.initiatives()) == ("Tank", [2, 0])
    with pytest.raises(GuildhallError, match=r"Several rows .* or \*/Battle for all"):
        read_knob(game, "tiles/Battle/copies=1..3")
    assert len(read_knob(game, "tiles/*/Battle/copies=-1..1").rows) > 10
