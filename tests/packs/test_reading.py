import csv
import datetime
import json
import unicodedata
from io import StringIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

import guildhall
from guildhall.core.errors import GuildhallError, PackError
from guildhall.packs import read_pack
from guildhall.packs.reading import read_files
from tests.packs.support import RUNNERS, archive, edited, errors, ods, read, xlsx
from tests.race import Hurdle, Race, Runner

ROWS = list(csv.reader(StringIO(RUNNERS)))
TYPED = [[int(c) if c.lstrip("-").isdigit() else c for c in row] for row in ROWS]
HURDLES = [["name", "height"], ["Ditch", 1]]
SHEET = "xl/worksheets/sheet1.xml"


def written(rows, **dialect):
    text = StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


SAVED = {
    "semicolons": written(ROWS, delimiter=";"),
    "tabs": written(ROWS, delimiter="\t"),
    "a sep line": "sep=;\n" + written(ROWS, delimiter=";"),
    "all quoted": written(ROWS, quoting=csv.QUOTE_ALL),
    "spaces round quotes": written(ROWS, quoting=csv.QUOTE_ALL).replace('","', '" , "'),
    "old Mac line ends": RUNNERS.replace("\n", "\r"),
    "a byte-order mark": RUNNERS.encode("utf-8-sig"),
    "Windows": RUNNERS.encode("cp1252"),
    "UTF-16": written(ROWS, delimiter="\t").encode("utf-16"),
    "UTF-16 with no mark": RUNNERS.encode("utf-16-be"),
    "decomposed accents": unicodedata.normalize("NFD", RUNNERS),
    "capitals": written([[c.upper() for c in ROWS[0]], *ROWS[1:]])
    .replace("dapple_grey", "Dapple Grey")
    .replace("yes", "TRUE")
    .replace("extra_pace -1", "Extra Pace - 1"),
    "stray spaces": written([[f" {c}\xa0\u200b" for c in row] for row in ROWS]),
    "empty rows": RUNNERS.replace("\n", "\n\n,,,,,,\n"),
    "a title": "My runners; by name, pace\n\nDraft 2\n" + RUNNERS,
    "rules and fences": "```csv\n" + RUNNERS.replace("Cedar", "-----\nCedar") + "```",
    "a repeated header": RUNNERS.replace("Cedar", RUNNERS.split("\n")[0] + "\nCedar"),
    "reordered columns": written(row[::-1] for row in ROWS),
    "extra columns": written(["", *row, "notes"] for row in ROWS),
    "3.0 for 3": RUNNERS.replace(",3,", ",3.0,").replace("Ash,2", 'Ash,"2,00"'),
    "an exponent": RUNNERS.replace(",3,", ",3.00E+00,"),
    "full-width letters": RUNNERS.replace("bay", "ｂａｙ").replace(",3,", ",３,"),
    "a typographic minus": RUNNERS.replace("-1", "\N{MINUS SIGN}1"),
    "xlsx": xlsx(Sheet1=[["My runners"], [], *([None, *row] for row in TYPED)]),
    "xlsx with numbers as text": xlsx(Sheet1=ROWS, Notes=[["to do"]]),
    "ods": ods(TYPED),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_sheet_gives_the_same_pack_however_it_was_saved(how):
    reading = read(SAVED[how])
    assert list(reading.supplied) == ["runners"]
    assert reading.pack == read_pack(Race)


def test_the_clean_sheet_is_read_as_typed():
    _, birch, cedar, elm, fanfare, encore, mule = read_pack(Race).rows(Runner)
    assert (birch.copies, birch.coat, birch.motto) == (2, "dapple_grey", "Slow, but sure")
    assert (cedar.lucky, cedar.trick, elm.name, mule.pace) == (True, "extra_pace -1", "Élm", -1)
    assert (fanfare.pace, encore.pace) == (None, 0)


def test_one_sheet_replaces_only_its_part_whatever_the_file_is_called():
    pack = read(written(HURDLES), "runners.csv").pack
    assert pack.rows(Hurdle) == (Hurdle(name="Ditch", height=1),)
    assert pack.rows(Runner) == read_pack(Race).rows(Runner)


def test_a_folder_is_read_past_lock_files_and_other_papers(tmp_path):
    (tmp_path / "Course.TSV").write_text(written(HURDLES, delimiter="\t"))
    (tmp_path / "~$cards.xlsx").write_bytes(b"\0lock")
    (tmp_path / "shopping.csv").write_text("item,price\nglue,2")
    assert [row.name for row in read_pack(Race, tmp_path).rows(Hurdle)] == ["Ditch"]


def test_quotes_inside_unquoted_text_are_kept():
    pack = read('name\tpace\tcopies\tmotto\nAsh\t1\t2\t"Run," she said').pack
    assert pack.rows(Runner)[0].motto == '"Run," she said'


def test_every_error_is_told_at_once_with_its_place_and_a_guess():
    text = (
        "Title\n\nname,pace,copies,coat,lucky,trick\n"
        "Ash,two,-1,bey,maybe,extra_pase 1\n\n"
        "ASH,2.5,51,,,extra_pace\n"
        ",1.000,1,,,\n"
    )
    assert [error.removeprefix("runners.csv, ") for error in errors(text, "runners.csv")] == [
        "row 4, column pace: 'two' is not a whole number.",
        "row 4, column coat: 'bey' is not known. Did you mean 'bay'?",
        "row 4, column lucky: Write yes or no, not 'maybe'.",
        "row 4, column trick: There is no trick 'extra_pase'. Did you mean 'extra_pace'?",
        "row 4, column copies: -1 is too small; the least is 0.",
        "row 6, column pace: '2.5' is not a whole number.",
        "row 6, column trick: Write this trick as: extra_pace <-9 to +9>",
        "row 6, column copies: 51 is too large; the most is 50.",
        "row 6, column name: 'ASH' is listed twice.",
        "row 7, column pace: '1.000' could mean thousands or decimals. "
        "Write a whole number with digits alone.",
        "row 7, column name: This cell cannot be empty.",
    ]


def with_cell(write):
    return xlsx(lambda book, sheet: write(book, sheet), hurdles=HURDLES)


def a_date(book, sheet):
    sheet.write_datetime(1, 1, datetime.date(2026, 1, 2), book.add_format({"num_format": "d-mmm"}))


def a_formula(result):
    return with_cell(lambda _, sheet: sheet.write_formula(1, 1, "=1+1", None, result))


ODS_ERROR = (
    '<table:table-row><table:table-cell office:value-type="string"><text:p>Pit</text:p>'
    '</table:table-cell><table:table-cell office:value-type="string" office:string-value="" '
    'calcext:value-type="error"/></table:table-row>'
)
ODS_FLOOD = (
    '<table:table-row table:number-rows-repeated="1000000"><table:table-cell office:value="1" '
    'office:value-type="float" table:number-columns-repeated="9000"/></table:table-row>'
)
REFUSED = {
    "There is no column 'pase'. Did you mean 'pace'?": RUNNERS.replace("pace,", "pase,", 1),
    "column name: This column is missing": written(row[1:] for row in ROWS),
    "column pace: Two columns have this heading": written([*row, row[1]] for row in ROWS),
    "row 3: This row has more cells than the header": RUNNERS.replace('"', ""),
    "Row 3 opens a quotation mark": RUNNERS.replace('sure"', "sure"),
    "A race takes two runners": written(ROWS[:2]),
    "No header row of a Race sheet was found": written(ROWS[1:]),
    "The file is empty": b"",
    "not a spreadsheet, or text in a known encoding": b"GIF89a\0\0\0\0" + b"x" * 99,
    "old .xls file or has a password": b"\xd0\xcf\x11\xe0" + bytes(99),
    "The workbook is damaged": xlsx(hurdles=HURDLES)[:900],
    "not an .xlsx or .ods workbook": archive({"runners.csv": RUNNERS}),
    "sheet runners: There is no header row": xlsx(hurdles=HURDLES, runners=TYPED[1:]),
    "also holds hurdles. Keep one": xlsx(first=HURDLES, second=HURDLES),
    "row 2, column height: The spreadsheet turned this cell into a date": with_cell(a_date),
    "row 2, column height: This cell's formula ends in an error": a_formula("#REF!"),
    "row 3, column height: This cell's formula ends in an error": ods(HURDLES, ODS_ERROR),
    "formula has no saved result": edited(a_formula(7), SHEET, "<v>7</v>", "<v></v>"),
    "A pack is limited to 2 MB": b"a" * 2_000_001,
    "unpacks to 20 MB at most": archive({"xl/workbook.xml": bytes(20_000_001)}),
    "holds 500 rows at most": written([HURDLES[0], *([f"h{n}", 1] for n in range(501))]),
    "A sheet ends at row 5000": written(HURDLES) + "\n" * 5000 + "Pit,1",
    "row 1048576, column 16384": with_cell(lambda _, sheet: sheet.write("XFD1048576", 1)),
    "row 1000002, column 9000": ods(HURDLES, ODS_FLOOD),
    "far more text than a pack can": xlsx(hurdles=[["x" * 32000] * 100] * 70),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_that_cannot_be_trusted_is_refused_with_its_one_cause(cause):
    (error,) = errors(REFUSED[cause])
    assert cause in error


def test_a_formula_gives_its_saved_result():
    assert read(a_formula(2)).pack.rows(Hurdle)[0].height == 2


def test_counts_that_a_workbook_claims_for_itself_are_not_believed():
    book = edited(xlsx(hurdles=HURDLES), SHEET, 'ref="A1:B2"', 'ref="A1:XFD1048576"')
    book = edited(book, "xl/sharedStrings.xml", 'uniqueCount="3"', f'uniqueCount="{10**12}"')
    assert read(book).pack.rows(Hurdle)[0].name == "Ditch"


def test_what_was_ignored_or_assumed_is_noted():
    data = written([*row[:-1], "artist"] for row in ROWS).encode("cp1252")
    encoding, missing, extra = map(str, read(data).notes)
    assert "Western Windows text. If 'Élm' looks wrong" in encoding
    assert "column motto: This column is missing, so its cells count as empty" in missing
    assert "ignored: 'artist'" in extra


def test_a_file_of_two_encodings_quotes_a_garbled_word():
    (note,) = read(RUNNERS.encode() + b"Caf\xe9,1").notes
    assert "If 'Ã‰lm' looks wrong" in str(note)


def test_a_footnote_that_would_pass_for_a_card_is_pointed_out():
    (note,) = read(RUNNERS + "Last edited on Monday").notes
    assert "row 9: This row has one cell" in str(note)


def test_so_is_a_row_of_totals():
    (note,) = read(RUNNERS + "Total,12,9").notes
    assert "row 9: This row counts as a card" in str(note)


@pytest.mark.parametrize("row", [",Total,9", ",Total:,99", "Total,,9", ",,9"])
def test_a_row_of_totals_that_is_plainly_no_card_is_skipped(row):
    reading = read(f"change,name,pace\nadd,Yew,4\nadd,Zephyr,5\n{row}")
    assert [runner.name for runner in reading.pack.rows(Runner)[-2:]] == ["Yew", "Zephyr"]
    assert "row 4: This row adds the others up" in str(reading.notes[0])


def test_a_card_that_only_lacks_its_name_is_not_taken_for_a_total():
    (error,) = errors("change,name,pace\nadd,Yew,4\nadd,Zephyr,5\n,,8")
    assert "row 4, column name: This cell cannot be empty" in error


def test_missing_columns_are_told_together():
    (note,) = read("name,pace\nAsh,1\nYew,2\n", "runners.csv").notes
    assert "These columns are missing, and count as empty: " in str(note)


def test_the_sheet_that_bears_the_name_wins_over_an_old_copy():
    reading = read(xlsx(old=[HURDLES[0], ["Pit", 2]], Hurdles=HURDLES), "cards.xlsx")
    assert reading.pack.rows(Hurdle)[0].name == "Ditch"
    assert "sheet old: cards.xlsx, sheet Hurdles also holds hurdles" in str(reading.notes[0])


def test_a_warning_names_the_row_as_the_spreadsheet_numbers_it():
    (warning,) = read("\n\nname,height\n\nTower,9", "hurdles.csv").warnings
    assert str(warning) == "hurdles.csv, row 5, column height: Nobody can clear this."


def test_a_missing_path_and_an_empty_folder_are_named(tmp_path):
    with pytest.raises(GuildhallError, match=r"Cannot read .*nothing\.xlsx"):
        read_pack(Race, tmp_path / "nothing.xlsx")
    with pytest.raises(GuildhallError, match=r"holds no \.xlsx"):
        read_pack(Race, tmp_path)


@given(st.sampled_from(["xlsx", "ods", "UTF-16", "Windows"]), st.data())
def test_a_damaged_file_is_read_or_refused_and_never_crashes(how, data):
    whole = SAVED[how]
    cut = data.draw(st.integers(0, len(whole)))
    damaged = whole[:cut] + data.draw(st.binary(max_size=4)) + whole[cut + 2 :]
    try:
        outcome = read_files(Race, [("cards", damaged)]).supplied
    except PackError as error:
        outcome = error.problems
    assert outcome


def test_a_command_that_takes_a_pack_says_what_the_reader_ignored(cli, tmp_path):
    (tmp_path / "icons.csv").write_text(
        "name,symbol,artist\n"
        + "".join(
            f"{row['name']},{row['symbol']},me\n"
            for row in guildhall.load("gloom").pack.contents()["icons"]
        )
    )
    result = cli("simulate", "gloom", "--games", 1, "--pack", tmp_path / "icons.csv", "--json")
    assert (result.code, json.loads(result.out)["games"]) == (0, 1)
    assert "Warning: icons.csv" in result.err
    assert "artist" in result.err
