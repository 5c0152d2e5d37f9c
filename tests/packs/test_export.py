import json
from io import BytesIO

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from guildhall.core.pack import build_pack
from guildhall.packs import read_pack
from guildhall.packs.cells import tidy
from guildhall.packs.export import csv_bytes
from guildhall.packs.export_workbook import workbook_bytes
from guildhall.packs.reading import read_files
from guildhall.packs.schema import columns
from guildhall.registry import game_ids, game_type
from tests.packs.support import parts_of, read
from tests.race import Race, Runner

FORMULA = '=HYPERLINK("x","y")'


def with_runner(**cells):
    contents = read_pack(Race).contents()
    contents["runners"][0] |= cells
    return build_pack(Race, contents)


@pytest.mark.parametrize("game", game_ids())
@pytest.mark.parametrize("name", ["cards.xlsx", "cards"])
def test_every_game_comes_back_from_an_export_unchanged(cli, tmp_path, game, name):
    assert cli("pack", "export", game, tmp_path / name).code == 0
    checked = cli("pack", "check", game, tmp_path / name, "--json")
    assert json.loads(checked.out)["sheets"] == read_pack(game_type(game)).contents()
    assert "ignored" not in checked.err


@pytest.mark.parametrize("game", game_ids())
def test_each_sheet_of_every_game_is_recognised_by_its_columns_alone(game):
    kind = game_type(game)
    for sheet in kind.sheets:
        reading = read_files(kind, [("download (3).csv", csv_bytes(read_pack(kind), sheet))])
        assert list(reading.supplied) == [sheet.sheet]


@pytest.mark.parametrize("game", game_ids())
def test_the_workbook_explains_every_effect(game):
    kind = game_type(game)
    book = CalamineWorkbook.from_filelike(BytesIO(workbook_bytes(kind, read_pack(kind))))
    lines = book.get_sheet_by_name("Help - effects").to_python()
    explained = {usage for _, usage, _, text in lines if text}
    vocabularies = {c.vocabulary for sheet in kind.sheets for c in columns(sheet).values()} - {None}
    assert explained >= {term.usage() for v in vocabularies for term in v.terms.values()}


@given(
    st.text(st.characters(exclude_categories=("Cc", "Cs", "Cn")), max_size=12).map(tidy),
    st.sampled_from([None, 0, -3]),
)
@example(FORMULA, None)
@example("'=quoted", 0)
@example("'Tis", 0)
@example("<r>x</r>", 0)
@example("_x0041_", 0)
@example("007", 0)
def test_any_text_and_an_empty_cell_survive_both_formats(motto, pace):
    pack = with_runner(motto=motto, pace=pace)
    assert read(csv_bytes(pack, Runner)).pack == pack
    assert read(workbook_bytes(Race, pack)).pack == pack


def test_text_like_a_formula_is_exported_as_text():
    pack = with_runner(name=FORMULA, motto="@home", pace=-3)
    assert b""""'=HYPERLINK(""x"",""y"")",-3,1,bay,no,,'@home""" in csv_bytes(pack, Runner)
    parts = parts_of(workbook_bytes(Race, pack))
    assert b"<f>" not in parts["xl/worksheets/sheet1.xml"]
    assert b"<t>=HYPERLINK" in parts["xl/sharedStrings.xml"]


def test_choices_and_effects_have_drop_downs_and_numbers_have_bounds():
    book = workbook_bytes(Race, read_pack(Race))
    sheet = parts_of(book)["xl/worksheets/sheet1.xml"].decode()
    assert sheet.count('type="list"') == 3
    assert "<formula1>-20</formula1><formula2>20</formula2>" in sheet
    lists = CalamineWorkbook.from_filelike(BytesIO(book)).get_sheet_by_name("Help - lists")
    assert lists.to_python()[1][:2] == ["dapple_grey", "no"]


def test_export_keeps_a_designers_file_unless_forced(cli, tmp_path):
    path = tmp_path / "cards.xlsx"
    path.write_text("a week's work")
    refused = cli("pack", "export", "gamma-guild", path)
    assert (refused.code, path.read_text()) == (2, "a week's work")
    assert "--force" in refused.err
    assert cli("pack", "export", "gamma-guild", path, "--force").code == 0
    assert path.read_bytes().startswith(b"PK")


@pytest.mark.parametrize("name", ["cards.csv", "file/cards.xlsx"])
def test_a_path_that_cannot_hold_a_pack_is_refused(cli, tmp_path, name):
    (tmp_path / "file").touch()
    refused = cli("pack", "export", "gamma-guild", tmp_path / name)
    assert refused.code == 2
    assert "Cannot write" in refused.err


def test_check_lists_changes_and_exits_2_on_errors(cli, tmp_path):
    cli("pack", "export", "gamma-guild", tmp_path)
    quests = tmp_path / "quests.csv"
    quests.write_bytes(quests.read_bytes() + b"Moon Shot,30,,,\r\n")
    assert "quests/Moon Shot: added" in cli("pack", "check", "gamma-guild", quests).out
    quests.write_bytes(quests.read_bytes() + b"Bad \x1b[2J,8,agilty,,\r\n")
    refused = cli("pack", "check", "gamma-guild", quests, "--json")
    assert (refused.code, refused.out) == (2, "")
    assert "Did you mean 'agility'?" in refused.err
    assert "\x1b" not in refused.err
