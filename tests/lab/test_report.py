import csv
import json
import re
from dataclasses import replace
from types import SimpleNamespace

import pytest
from scipy.stats import binomtest, ttest_1samp

from guildhall.core.pack import build_pack
from guildhall.lab.batches import Result, play_one
from guildhall.lab.card_effects import card_figures
from guildhall.lab.estimates import Mean, Rate
from guildhall.lab.examples import recorded
from guildhall.lab.output import write_study
from guildhall.lab.report import report
from guildhall.lab.runner import runner
from guildhall.lab.uses import Use
from guildhall.registry import game_ids
from tests.lab.support import RANDOM, lines, race, reported, verdicts
from tests.race import Race, Relay

PLAYED = "cards: runners (play)"


def test_intervals_agree_with_scipy():
    rate, mean, values = Rate(13, 40).estimate(among=5), Mean(), [3, 9, 4, 4, 7]
    assert (rate.low, rate.high) == pytest.approx(binomtest(13, 40).proportion_ci(0.99, "wilson"))
    for value in values:
        mean.add(value)
    found = mean.estimate()
    assert (found.low, found.high) == pytest.approx(ttest_1samp(values, 0).confidence_interval())


def test_a_planted_card_is_found_and_heads_the_findings_about_cards():
    study = reported(race({"name": "Pegasus", "pace": 6}), 400)
    assert verdicts(study, PLAYED)["Pegasus"] == "strong"
    assert any("raise the chance of winning: Pegasus" in f for f in study.findings)
    assert study.findings[-1] == "Never used in 400 games: Mule."


def test_cards_that_winners_merely_play_are_not_blamed():
    game = race()
    batch = RANDOM.batch(game, "report", cards=True)
    results = [play_one(batch, number) for number in range(600)]
    wins = [r.won(use.seat) for r in results for use in r.uses if use.card == "Fanfare"]
    everyone = sum(r.won(0) + r.won(1) for r in results) / 1200
    assert sum(wins) / len(wins) > everyone + 0.05, "a plain count would blame it"

    study = reported(game, 600)
    assert verdicts(study, PLAYED) == {}
    assert "Effect on winning" in lines(study, PLAYED)["Fanfare"].figures
    assert "Effect on winning" not in lines(study, "cards: runners (bow)")["Encore"].figures


def test_a_cards_effect_is_the_gap_in_win_rate_from_its_peers():
    def game(card, won):
        return Result([1 if won else -1], [""], 1, True, [Use(card, "play", 0, 1, 0.0, 2)])

    results = [game("Ash", n < 80) for n in range(100)] + [
        game("Birch", n < 150) for n in range(300)
    ]
    ash, birch = card_figures(race().pack, results, 400)[0]
    assert (ash.effect.value, birch.effect.value) == pytest.approx((0.3, -0.3))
    assert (ash.used.value, ash.times.value) == (0.25, 0.5)


def test_a_rare_card_with_a_clean_sheet_is_no_finding_where_nearly_all_win():
    def game(card, won):
        return Result([1 if won else -1], [""], 1, True, [Use(card, "play", 0, 1, 0.0, 1)])

    results = [game("Ash", True)] * 25 + [game("Birch", n % 20) for n in range(2000)]
    ash, _ = card_figures(race().pack, results, len(results))[0]
    assert not ash.effect.excludes(0)


def test_cards_that_always_come_together_get_no_effect():
    uses = [Use(card, "play", 0, 1, 0.0, 1) for card in ("Ash", "Birch", "Cedar")]
    results = [Result([1 if n % 3 else -1], [""], 1, True, uses) for n in range(300)]
    assert [card.effect for card in card_figures(race().pack, results, 300)[0]] == [None] * 3


def test_a_card_that_a_team_uses_in_every_game_is_tested_by_swapping_it():
    pack = race({"name": "Pegasus", "pace": 9}).pack
    study = reported(Relay(pack), 200)
    assert verdicts(study, "cards: staples")["Pegasus"] == "strong"
    assert "Effect on winning" not in lines(study, "cards: runners")["Pegasus"].figures
    even = race().pack.contents()
    even["runners"] = [{"name": f"Twin {n}", "pace": 2} for n in range(8)]
    assert verdicts(reported(Relay(build_pack(Relay, even)), 200), "cards: staples") == {}


def test_many_equal_cards_raise_few_false_alarms():
    game = race(*({"name": f"Twin {n}", "pace": 2} for n in range(20)))
    alarms = [verdicts(reported(game, 150, replace(RANDOM, seed=s)), PLAYED) for s in range(12)]
    assert sum(map(bool, alarms)) <= 1  # Uncorrected, most of the twelve would raise one.


def test_a_seats_and_a_sides_advantage_are_found():
    study = reported(race(start=1, gold=2), 400, replace(RANDOM, mixed=("teams",)))
    assert verdicts(study, "seat") == {"seat 1": "strong", "seat 2": "weak"}
    assert verdicts(study, "side")["gold"] == "strong"
    assert set(lines(study, "side")) == {"red", "blue", "gold"}


def test_an_advantage_in_turn_order_is_not_laid_on_a_seat_or_a_side():
    results = [
        Result([1, -1][::way], ["Oak", "Yew"][::way], 9, True, [], first)
        for first, way in [(0, 1), (1, -1)] * 30
    ]

    class Played(list):
        games, batch = len(results), None

    study = report(SimpleNamespace(play=lambda *_: Played(results)), race(), RANDOM, 60)
    assert verdicts(study, "turn order") == {"1st to act": "strong", "2nd to act": "weak"}
    assert verdicts(study, "seat") == verdicts(study, "side") == {}
    assert any("cannot be told from the effect of turn order" in f for f in study.findings)


def test_a_fair_game_is_called_fair_and_skill_is_measured_with_seats_rotated():
    findings = reported(race(), 200, ladder=["random", "easy"]).findings
    assert findings[0].startswith("No seat is shown to have an advantage")
    assert any(
        finding.startswith("Skill matters: easy against random wins") for finding in findings
    )
    lopsided = reported(race(start=20), 10, ladder=["random", "easy"])
    assert lines(lopsided, "skill")["easy against random"].figures["Win rate"].estimate.value == 0.5


def test_the_files_hold_the_same_figures_and_a_name_stays_text(tmp_path):
    name = "=<script>$x^{$</script>"
    study = reported(race({"name": name, "pace": 6}), 100)
    with runner(count=1) as running:
        write_study(study, recorded(running, study.findings), tmp_path / "r.html", "")
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "<script>" not in page
    assert page.index("Findings") < page.index("<svg")
    assert not re.search(r'(src|href)="(?!#|/records/shared#|r-games/)', page)
    figures = json.loads((tmp_path / "r.json").read_text())["figures"]
    assert all(figure["low"] <= figure["value"] <= figure["high"] for figure in figures)
    with (tmp_path / "r.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [float(row["value"]) for row in rows] == [figure["value"] for figure in figures]
    assert f"'{name}" in {row["label"] for row in rows}


@pytest.mark.parametrize("game", game_ids())
def test_every_game_gets_a_report_that_knows_its_cards(cli, tmp_path, game):
    options = "--games", 4, "--bot", "random", "--skill-games", 0, "--limit", 400
    run = cli("lab", "report", game, *options, "--workers", 1, "--out", tmp_path, "--json")
    sections = {figure["section"] for figure in json.loads(run.out)["figures"]}
    assert any(name.startswith("cards: ") for name in sections)
    written = {file.name for file in tmp_path.iterdir()}
    assert written == {f"{game}-report{end}" for end in (".html", ".json", ".csv", "-games")}
    example = json.loads(run.out)["examples"][0]
    assert cli("replay", tmp_path / example["record"]).code == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["report", "--bot", "strong:0.1s"], "Give it iterations"),
        (["report", "--skill", "random,esay"], "Did you mean 'easy'?"),
        (["compare"], "Name a pack to compare"),
        (["compare", "--with", "dais=3"], "Did you mean 'days'?"),
        (["tune", "--vary", "days=1..99", "--target", "60%"], "from 1 to 30"),
        (["tune", "--vary", "days=8..9", "--target", "60"], "is not a target"),
    ],
)
def test_a_mistake_exits_2_with_its_cause(cli, tmp_path, arguments, cause):
    run = cli("lab", arguments[0], "gamma-guild", *arguments[1:], "--workers", 1, "--out", tmp_path)
    assert run.code == 2
    assert cause in run.err
    assert not list(tmp_path.iterdir())


def test_a_study_replaces_its_own_files_but_never_a_pack(cli, tmp_path):
    cli("pack", "export", "gamma-guild", tmp_path)
    cards = (tmp_path / "quests.csv").read_bytes()
    study = "lab", "report", "gamma-guild", "--games", 2, "--bot", "random", "--skill-games", 0
    names = "study.html", "study.html", "quests.html"
    assert [cli(*study, "--workers", 1, "--out", tmp_path / n).code for n in names] == [0, 0, 2]
    assert cli("pack", "print", "gamma-guild", "--out", tmp_path / "quests.csv").code == 2
    assert (tmp_path / "quests.csv").read_bytes() == cards


class Steeplechase(Race):
    harmful_sheets = ("runners",)


def test_a_harmful_card_is_called_hard_or_easy():
    pack = race({"name": "Bog", "pace": -5}, {"name": "Lawn", "pace": 8}).pack
    study = reported(Steeplechase(pack), 300)
    found = verdicts(study, PLAYED)
    assert (found["Bog"], found["Lawn"]) == ("hard", "easy")
    assert any("are hard, and lower the chance of winning: Bog" in f for f in study.findings)


def test_cards_are_called_unused_even_where_most_of_their_sheet_is():
    idle = [{"name": f"Idler {letter}", "copies": 0} for letter in "ABCDEFGHIJ"]
    finding = reported(race(*idle), 20).findings[-1]
    assert finding.startswith("Never used in 20 games: Mule, Idler A")
    assert "Hedge" not in finding, "no hurdle is ever in play"
