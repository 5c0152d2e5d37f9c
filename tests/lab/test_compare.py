import json
import re
from dataclasses import replace
from itertools import product

import pytest
from scipy.stats import multinomial

from guildhall.lab.compare import compare
from guildhall.lab.estimates import RateChange
from guildhall.lab.runner import runner
from tests.lab.support import RANDOM, lines, race, verdicts
from tests.packs.support import folder


def compared(before, after, games, method=RANDOM, other_seed=None):
    with runner(count=1) as running:
        return compare(running, before, after, method, games, other_seed)


def test_a_game_against_itself_plays_the_very_same_deals():
    study = compared(race(), race(), 50)
    assert study.findings[0] == "There is no difference shown, on 50 paired deals."
    changes = [line.figures["Change"].estimate for line in lines(study, "comparison").values()]
    assert {change.value for change in changes} == {0}
    assert changes[0].high > 0, "fifty games cannot prove that the two are equal"


def test_an_option_that_matters_is_shown_and_pairing_narrows_the_interval():
    def width(study):
        change = lines(study, "comparison")["seat 1"].figures["Change"].estimate
        return change.high - change.low

    paired = compared(race(), race(start=1), 200)
    assert verdicts(paired, "comparison")["seat 1"] == "rises"
    assert paired.findings[-1] == "What was changed: start: 0 → 1."
    assert width(paired) < 0.8 * width(compared(race(), race(start=1), 200, other_seed=2))


def test_a_shared_card_that_favours_no_seat_is_followed_to_its_user():
    study = compared(race({"name": "Pony", "pace": -3}), race({"name": "Pony", "pace": 6}), 200)
    assert verdicts(study, "comparison") == {"games won with Pony": "rises"}


def test_false_alarms_in_200_comparisons_stay_within_the_stated_rate():
    game = race()
    studies = [compared(game, game, 20, replace(RANDOM, seed=n), 1000 + n) for n in range(200)]
    alarms = sum(study.outcome["difference"] for study in studies)
    assert alarms <= 200 * studies[0].outcome["false_alarm_rate"]


@pytest.mark.parametrize(("pairs", "flip"), list(product([10, 40], [0.01, 0.1, 0.25])))
def test_the_exact_false_alarm_rate_of_a_change_in_rate_is_near_its_share(pairs, flip):
    wrong = [
        (up, down, pairs - up - down)
        for up in range(pairs + 1)
        for down in range(pairs + 1 - up)
        if RateChange(up - down, up + down, pairs).estimate(among=2).excludes(0)
    ]
    assert multinomial.pmf(wrong, pairs, [flip, flip, 1 - 2 * flip]).sum() < 0.03


def test_an_edited_card_is_followed_among_any_number_of_edits():
    ponies = [{"name": f"Pony {n}", "pace": 1, "copies": 0} for n in "ABCDEFGH"]
    before = race({"name": "Pony", "pace": -3}, *ponies)
    after = race({"name": "Pony", "pace": 6}, *(pony | {"pace": 2} for pony in ponies))
    assert verdicts(compared(before, after, 200), "comparison") == {"games won with Pony": "rises"}


def test_added_and_removed_cards_are_measured_in_the_pack_that_has_them():
    before = race({"name": "Nag", "pace": -5})
    after = race({"name": "Pegasus", "pace": 7}, {"name": "Ghost", "copies": 0})
    study = compared(before, after, 200)
    assert verdicts(study, "cards: added") == {"Pegasus": "strong"}
    assert verdicts(study, "cards: removed") == {"Nag": "weak"}
    assert "Never used, of those added: Ghost." in study.findings


def test_an_expansion_is_laid_on_the_pack_beneath_it(cli, tmp_path):
    base = folder(tmp_path / "base", {"quests.csv": "change,name,level\nadd,Moon Hunt,9\n"})
    more = folder(tmp_path / "more", {"quests.csv": "change,name,level\nchange,Moon Hunt,4\n"})
    how = "--games", 2, "--bot", "random", "--workers", 1, "--out", tmp_path, "--json"
    found = json.loads(cli("lab", "compare", "gamma-guild", more, "--pack", base, *how).out)
    assert found["settings"]["changes"] == ["quests/Moon Hunt: level 9 → 4"]


def test_a_new_army_gets_its_win_rate(cli, tmp_path):
    tiles = "change,army,name,kind,copies,abilities\nadd,tide,HQ,hq,1,\n"
    tiles += "add,tide,Battle,instant,6,battle\n"
    pack = folder(
        tmp_path / "tide", {"armies.csv": "change,id,name\nadd,tide,Tide", "tiles.csv": tiles}
    )
    how = "--games", 4, "--bot", "random", "--workers", 1, "--out", tmp_path
    command = "lab", "compare", "neuroshima", pack, *how
    assert "goes in --with" in cli(*command, "--option", "armies=tide,borgo").err
    said = cli(*command, "--with", "armies=tide,borgo").out
    assert re.search(r"tide, added, wins [0-9.]+% \(.*\) of 4 games", said)
