"""`guildhall battle`, and the terminal's board."""

import json

import pytest
from rich.console import Console

from tests.games.neuroshima.arena import GUILD, Table, game


def unit(army, tile, q, r, rotation=0, **more):
    return {"army": army, "tile": tile, "q": q, "r": r, "rotation": rotation, **more}


DUEL = {"units": [unit("moloch", "Hybrid", 0, 2), unit("borgo", "HQ", 0, -2, wounds=4)]}
CLOWN = [unit("moloch", "Clown", 0, 0, 3, id="joker"), unit("borgo", "Scout", 0, -1)]
HIRED = [unit(GUILD, "Daredevil", 0, 0), unit("moloch", "Brain", 0, -1)]
WARD = [
    unit("borgo", "HQ", 0, 0),
    unit("borgo", "Medic", 0, 1),
    unit("moloch", "Ripper", 0, -1, 3),
    unit("moloch", "Guard", -2, 0, 2),
]


@pytest.fixture
def battle(cli, tmp_path):
    def run(content, *options):
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        (tmp_path / "board.json").write_bytes(text if isinstance(text, bytes) else text.encode())
        return cli("battle", tmp_path / "board.json", *options)

    return run


@pytest.fixture
def answer(battle):
    return lambda units, **more: json.loads(battle({"units": units, **more}, "--json").out)


def test_json_has_the_sorted_survivors(battle):
    assert json.loads(battle(DUEL, "--json").out) == {"survivors": [[0, -2, 5], [0, 2, 0]]}


def test_the_report_has_a_sentence_for_each_blow(battle):
    out = battle(DUEL).out
    assert "Moloch Hybrid (c5) shoots Borgo HQ (c1): 1 wound." in out
    assert "Borgo HQ, 5 wounds" in out


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(f"{json.dumps(DUEL)}\r\n\r\n{json.dumps(DUEL)}\r\n", id="one a line"),
        pytest.param(json.dumps([DUEL, DUEL], indent=2), id="a list"),
        pytest.param((json.dumps(DUEL, indent=1) * 2).encode("utf-16"), id="UTF-16"),
        pytest.param((json.dumps(DUEL) * 2).encode("utf-8-sig"), id="a byte order mark"),
    ],
)
def test_each_position_in_a_file_is_answered(battle, content):
    assert battle(content, "--json").out == '{"survivors": [[0, -2, 5], [0, 2, 0]]}\n' * 2


def test_unknown_keys_and_the_case_of_names_are_ignored(answer):
    units = [unit("Merchants Guild", "bomber chris", 0, 0, note="mine")]
    assert answer(units, title="x") == {"survivors": [[0, 0, 0]]}


def test_an_empty_board_has_no_survivors(answer):
    assert answer([]) == {"survivors": []}


def test_owners_tell_two_of_the_same_army_apart(answer):
    rippers = [unit("moloch", "Ripper", 0, 0), unit("moloch", "Ripper", 0, -1, 3)]
    assert len(answer(rippers)["survivors"]) == 2
    assert answer([rippers[0], rippers[1] | {"owner": 1}])["survivors"] == []


def test_a_unit_is_paid_for_unless_it_says_not(answer):
    bomber, blocker = unit(GUILD, "Bomber Chris", 0, 0), unit("moloch", "Blocker", 0, -1)
    assert answer([bomber, blocker])["survivors"] == []
    assert answer([bomber | {"paid": False}, blocker])["survivors"] == [[0, -1, 1], [0, 0, 0]]


def test_contracts_are_assumed_paid_and_the_output_says_so(answer):
    result = answer(HIRED)
    assert result["survivors"] == [[0, 0, 0]]
    assert "Assumed: Pay 2 Gambles for Merchants Guild Daredevil" in result["assumed"][0]


@pytest.mark.parametrize("gambles", [1, {GUILD: 1}, [1, 0]])
def test_too_few_gambles_lose_a_contract(answer, gambles):
    assert answer(HIRED, gambles=gambles) == {"survivors": [[0, -1, 0]]}


def test_a_choice_refuses_a_contract(answer):
    assert answer(HIRED, choices=[{"unit": "c3", "pay": False}]) == {"survivors": [[0, -1, 0]]}


@pytest.mark.parametrize("name", ["joker", "c3", [0, 0]])
def test_an_option_goes_unused_unless_a_choice_names_it(answer, name):
    assert len(answer(CLOWN)["survivors"]) == 2
    assert answer(CLOWN, choices=[{"phase": 2, "unit": name, "explode": True}]) == {"survivors": []}


def test_a_choice_that_never_comes_up_is_reported(answer):
    result = answer(CLOWN, choices=[{"phase": 1, "unit": "joker", "explode": True}])
    assert (len(result["survivors"]), result["unused_choices"]) == (2, [1])


def test_a_medic_takes_the_heaviest_attack_unless_told_otherwise(answer):
    assert [0, 0, 1] in answer(WARD)["survivors"]
    assert [0, 0, 2] in answer(WARD, choices=[{"protect": "c3", "against": "a1"}])["survivors"]


def test_markers_and_zombies_are_read(answer):
    beast, hq = unit("death-breath", "Beast", 0, 0, zombie=True), unit("moloch", "HQ", 0, -1)
    assert answer([beast, hq | {"paralyzed": True}])["survivors"] == [[0, -1, 2], [0, 0, 0]]
    assert answer([beast | {"steel_net": True}, hq | {"venom": 2}])["survivors"] == [
        [0, -1, 2],
        [0, 0, 1],
    ]


def test_tentacles_hold_only_what_they_face(answer):
    gripper, ripper = unit("death-breath", "Gripper", 0, 0), unit("moloch", "Ripper", 1, -1, 4)
    assert len(answer([gripper, ripper | {"tentacles": True}])["survivors"]) == 2
    assert len(answer([gripper | {"rotation": 3}, ripper | {"tentacles": True}])["survivors"]) == 1


def test_a_foundation_shares_a_hex_and_is_no_survivor(answer):
    assert answer([unit("moloch", "Blocker", 0, 0), unit("sharrash", "Hole", 0, 0)]) == {
        "survivors": []
    }


def test_a_rocket_flies_straight_unless_it_is_steered(answer):
    units = [
        unit("new-york", "Rocket Launcher", 0, 2),
        unit("moloch", "HQ", 0, -1),
        unit("moloch", "Brain", 1, 0),
    ]
    straight = answer(units)
    assert ([0, -1, 3] in straight["survivors"], len(straight["assumed"])) == (True, 1)
    assert answer(units, choices=[{"unit": "c5", "target": "d3"}]) == {
        "survivors": [[0, -1, 0], [0, 2, 0]]
    }


def test_a_unit_keeps_its_name_in_choices_after_a_charge(answer):
    units = [
        unit("death-breath", "Corpse", 0, 2),
        unit("moloch", "Brain", 0, 1),
        unit("moloch", "Brain", 0, 0),
    ]
    assert len(answer(units)["survivors"]) == 2
    choices = [{"unit": "c5", "charge": "c4"}, {"unit": "c5", "charge": "c3"}]
    assert answer(units, choices=choices)["survivors"] == [[0, 0, 0]]


def test_a_revision_is_asked_for(battle):
    gauss = [
        unit("moloch", "Gauss Cannon", 0, 0, 2),
        unit("moloch", "HQ", 0, 1),
        unit("borgo", "HQ", 0, -2),
    ]
    for options, wounds in (((), 1), (("--revision", "1"), 2)):
        assert [0, -2, wounds] in json.loads(battle({"units": gauss}, "--json", *options).out)[
            "survivors"
        ]


@pytest.mark.parametrize(
    ("second", "message"),
    [
        (unit("borgo", "Mutnt", 1, 0), "has no tile 'Mutnt'. Did you mean 'Mutant'?"),
        (unit("borg", "Mutant", 1, 0), "There is no army 'borg'"),
        (unit("borgo", "Mutant", 2, 1), "off the board"),
        (unit("borgo", "Mutant", 0, 2), "already holds Unit 1 (moloch Hybrid at 0, 2)"),
        (unit("borgo", "Battle", 1, 0), "is an instant"),
        (unit("borgo", "Mutant", 1, 0, 6), "rotation runs from 0 to 5"),
        (unit("borgo", "Mutant", 1.5, 0), "q must be a whole number"),
        (unit("borgo", "Mutant", 1, 0, wounds=-1), "wounds runs from 0"),
        (unit("borgo", "Mutant", 1, 0, wounds=1), "would be dead already"),
        (unit("borgo", "Mutant", 1, 0, paid="no"), "paid is true or false"),
        (unit("borgo", "Mutant", 1, 0, zombie=True), "is a zombie"),
        (unit("borgo", "Mutant", 1, 0, venom="a"), "venom must be a whole number"),
        (unit("borgo", "HQ", 1, 0, steel_net=True), "cannot be on an HQ"),
        (unit("vegas", "Mine", 0, 2), "already holds"),
        ({"army": "borgo", "tile": "Mutant", "q": 0}, "It needs r"),
    ],
)
def test_an_impossible_position_names_the_unit_and_prints_no_result(battle, second, message):
    bad = {"units": [DUEL["units"][0], second]}
    result = battle(f"{json.dumps(DUEL)}\n{json.dumps(bad)}", "--json")
    assert (result.code, result.out) == (2, "")
    assert f"Line 2: Unit 2 ({second['army']} {second['tile']}" in result.err
    assert message in result.err


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "holds no position"),
        ('{"units": [}', "Line 1, column 12: this is not JSON"),
        ("[" * 100_000, "too large"),
        ("3", "a list of units"),
        ({"units": [3]}, "Unit 1 must be an object"),
        ({"units": [*DUEL["units"], unit("vegas", "HQ", 0, 0)]}, "Unit 3 (vegas HQ at 0, 0)"),
        ({"units": HIRED, "gambles": 8}, "runs from 0 to 7"),
        ({"units": HIRED, "gambles": {"vegas": 1}}, "no army or owner"),
        ({"units": CLOWN, "choices": [{"unit": "a1", "explode": True}]}, "Choice 1: 'a1' is not"),
        ({"units": CLOWN, "choices": [{"unit": "c3", "explodes": True}]}, "Choice 1: It needs"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_bad_file_exits_2_with_its_cause(battle, content, message):
    result = battle(content)
    assert (result.code, message in result.err) == (2, True), result.err


def test_a_missing_file_exits_2(cli, tmp_path):
    assert cli("battle", tmp_path / "none.json").code == 2


def test_the_terminal_shows_the_board_and_the_hand_in_80_columns():
    table = Table("guild,moloch", ["Boss"], 3, c3="1 Hacker s", c4="2 Blocker w1", a1="1 HQ")
    console = Console(width=80, color_system=None)
    with console.capture() as shown:
        console.print(table.state.game.terminal_board(table.view))
    for words in ("1:Hacker", "2 hit points, netted", "HQ 20, 3 Gambles", "Boss  n:+ ne:+ s:+"):
        assert words in shown.get()


def test_the_terminal_shows_an_hqs_points_before_it_is_placed():
    loaded, console = game("guild,moloch,dancer"), Console(width=80, color_system=None)
    with console.capture() as shown:
        console.print(loaded.terminal_board(loaded.new_state().view(0)))
    assert shown.get().count("HQ 20") == 3
