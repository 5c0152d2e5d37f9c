"""Merged cells, and workbooks that are another game's."""

from itertools import permutations

import pytest

from guildhall.packs.export import csv_bytes
from guildhall.packs.export_workbook import workbook_bytes
from guildhall.packs.reading import read_files, read_pack
from guildhall.registry import game_type
from tests.packs.support import edited, errors, ods, read, refusal, xlsx
from tests.race import Runner
from tests.support import GAMES

HEAD = ["name", "pace", "copies"]


def merged_xlsx(rows, *merges):
    """Each merge is its top, left, height and width. The cells that it covers keep their values."""
    ranges = "".join(
        f'<mergeCell ref="{chr(65 + x)}{y + 1}:{chr(64 + x + wide)}{y + high}"/>'
        for y, x, high, wide in merges
    )
    ending = f"</sheetData><mergeCells>{ranges}</mergeCells>"
    return edited(xlsx(runners=rows), "xl/worksheets/sheet1.xml", "</sheetData>", ending)


def merged_ods(rows, *merges):
    rows = [list(row) for row in rows]
    for top, left, high, wide in merges:
        spans = f'table:number-rows-spanned="{high}" table:number-columns-spanned="{wide}"'
        for y in range(top, min(top + high, len(rows))):
            for x in range(left, left + wide):
                tag, more = (
                    ("table-cell", spans) if (y, x) == (top, left) else ("covered-table-cell", "")
                )
                value = f'office:value-type="string"><text:p>{rows[y][x]}</text:p>'
                rows[y][x] = f"<table:{tag} {more} {value}</table:{tag}>".encode()
    return ods(rows)


@pytest.fixture(params=[merged_xlsx, merged_ods])
def merged(request):
    return request.param


def runners(book):
    return [(row.name, row.pace, row.copies) for row in read(book).pack.rows(Runner)]


def test_a_cell_merged_down_or_across_gives_each_what_the_sheet_shows(merged):
    rows = [HEAD, ["Ash", 1, 5], ["Elm", 2, ""], ["Fir", 3, 9], ["Oak", 4, ""], ["Yew", 6, 7]]
    book = merged(rows, (1, 2, 3, 1), (4, 1, 1, 2))
    assert runners(book) == [
        ("Ash", 1, 5),
        ("Elm", 2, 5),
        ("Fir", 3, 5),
        ("Oak", 4, 4),
        ("Yew", 6, 7),
    ]


def test_a_merge_that_runs_past_the_cards_adds_none(merged):
    book = merged([HEAD, ["Ash", 1, 5], ["Elm", 2, ""], ["", "", ""]], (1, 2, 900_000, 1))
    assert runners(book) == [("Ash", 1, 5), ("Elm", 2, 5)]


def test_a_merged_title_a_banner_and_a_card_two_rows_high_are_only_layout(merged):
    empty = ["", "", ""]
    rows = [["My cards", "", ""], HEAD, ["Ash", 1, 5], empty, ["Slow ones", "", ""], ["Elm", 2, 3]]
    book = merged(rows, (0, 0, 1, 3), *((2, x, 2, 1) for x in range(3)), (4, 0, 1, 3))
    assert runners(book) == [("Ash", 1, 5), ("Elm", 2, 3)]
    assert any("row 5: This row is one merged cell" in str(note) for note in read(book).notes)


def test_a_column_two_cells_wide_is_one_column(merged):
    rows = [["name", "", "pace", "copies"], ["Ash", "", 1, 5], ["Elm", "", 2, 3]]
    assert runners(merged(rows, (0, 0, 1, 2), (1, 0, 1, 2))) == [("Ash", 1, 5), ("Elm", 2, 3)]
    rows[2][1] = "Tree"
    (error,) = errors(merged(rows, (0, 0, 1, 2)))
    assert "row 3, column name: Two cells lie under this merged heading" in error


def test_text_merged_over_a_number_names_the_cause(merged):
    (error,) = errors(merged([HEAD, ["Ash", "", 5], ["Elm", 2, 3]], (1, 0, 1, 2)))
    assert "row 2, column pace: 'Ash' is not a whole number. The cell is merged" in error


def test_merges_that_overlap_without_end_are_refused():
    assert "20,000 merged cells" in errors(merged_xlsx([HEAD], (1, 0, 5000, 5)))[0]


@pytest.mark.parametrize(("mine", "theirs"), list(permutations(GAMES, 2))[::3])
def test_another_games_workbook_is_named_in_one_sentence(mine, theirs):
    kind, owner = game_type(mine), game_type(theirs)
    book = workbook_bytes(owner, read_pack(owner))
    said = refusal(read_files, kind, [("cards.xlsx", book)])
    assert said == f"cards.xlsx: This pack is for {owner.title} ({theirs}), not for {kind.title}."


def test_so_is_one_of_its_sheets():
    gloom = game_type("gloom")
    sheet = csv_bytes(read_pack(gloom), next(s for s in gloom.sheets if s.sheet == "modifiers"))
    assert "is for Gloom" in refusal(read_files, game_type("gamma-guild"), [("a.csv", sheet)])


def test_a_text_counts_once_for_each_cell_that_it_is_merged_over():
    wordy = merged_xlsx([["word " * 6000]], (0, 0, 4000, 4))
    assert "far more text" in str(errors(wordy))
