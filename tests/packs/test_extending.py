"""Packs that add to, change and remove the cards of another."""

import json

import pytest

import guildhall
from guildhall.packs.changes import changes
from guildhall.packs.reading import read_files, read_pack, read_path, sources_of
from guildhall.registry import game_type
from tests.packs.support import RUNNERS, archive, errors, folder, read, refusal, xlsx
from tests.race import Hurdle, Race, Runner
from tests.support import GAMES

STANDARD = read_pack(Race)
FIRST, SECOND = (row.name for row in STANDARD.rows(Runner)[:2])
BASE = {"runners.csv": "change,name,pace\nadd,Zephyr,9\n"}
MORE = {"pack.csv": "extends\n../base\n", "runners.csv": "change,name,pace\nchange,Zephyr,3\n"}


def told(reading):
    return [str(change) for change in changes(STANDARD, reading.pack)]


def zephyr(pack):
    return next(row.pace for row in pack.rows(Runner) if row.name == "Zephyr")


def test_a_sheet_of_changes_touches_only_its_rows_and_keeps_their_order():
    reading = read(f"Name,Change,Pace\nZephyr,Add,9\n{FIRST.upper()},change,-7\n{SECOND},remove,\n")
    first, _, *rest = STANDARD.rows(Runner)
    wanted = (first.model_copy(update={"pace": -7}), *rest, Runner(name="Zephyr", pace=9))
    assert reading.pack.rows(Runner) == wanted
    assert (reading.notes, reading.pack.rows(Hurdle)) == ([], STANDARD.rows(Hurdle))
    assert reading.supplied == {"runners": "the standard pack and cards.csv"}


def test_an_empty_cell_keeps_a_value_and_a_word_clears_it():
    row = read(f"change,name,pace,copies\nchange,{FIRST},(Empty),\n").pack.rows(Runner)[0]
    assert (row.pace, row.copies) == (None, STANDARD.rows(Runner)[0].copies)


def test_a_row_with_no_word_is_changed_if_it_is_there_and_added_if_not():
    pack = read(f"change,name,pace\nremove,{SECOND},\n,{FIRST},11\n,Zephyr,9\n").pack
    assert (pack.rows(Runner)[0].pace, zephyr(pack)) == (11, 9)


def test_a_star_changes_every_row_and_a_later_row_can_differ():
    pack = read(f"change,name,copies\nchange,*,4\nchange,{FIRST},2\n").pack
    assert [row.copies for row in pack.rows(Runner)] == [2] + [4] * (len(pack.rows(Runner)) - 1)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (f"change,{FIRST}x,1", f"row 2, column name: There is no '{FIRST}x' to change. Did you"),
        ("remove,Nobody,", "row 2, column name: There is no 'Nobody' to remove."),
        (f"add,{FIRST},1", f"row 2, column change: '{FIRST}' is already in the pack."),
        ("remvoe,Zephyr,1", "column change: 'remvoe' is not known. Did you mean 'remove'?"),
        ("add,Zephyr,1\n,Zephyr,2", "row 3, column name: 'Zephyr' is listed twice."),
        ("add,,1", "row 2, column name: This cell cannot be empty."),
        (f"\nchange,{SECOND},99", "row 3, column pace: 99 is too large"),
        (f"change,{SECOND},x", "row 2, column pace: 'x' is not a whole number."),
    ],
)
def test_a_mistake_in_a_change_is_told_once_at_its_cell(rows, cause):
    (error,) = errors(f"change,name,pace\n{rows}\n")
    assert cause in error


def test_changes_that_fit_two_sheets_need_the_name_of_one():
    sheet = f"change,name\nremove,{FIRST}\n"
    assert "could be runners or hurdles" in errors(sheet)[0]
    assert told(read(sheet, "runners.csv")) == [f"runners/{FIRST}: removed"]


def test_notes_under_the_new_headings_leave_a_whole_sheet_as_it_was():
    head, *rows = RUNNERS.splitlines()
    noted = "\n".join([f"{head},change,art", *(f"{row},was slower,a grey horse" for row in rows)])
    reading = read(noted)
    assert reading.pack == STANDARD
    assert "ignored: 'change' and 'art'" in str(reading.notes[0])


def test_a_few_cards_with_no_column_of_changes_are_told_of_it():
    assert "give it a column called change" in errors("name,pace,copies\nZephyr,1,1\n")[0]


def test_rows_with_no_name_are_removed_by_their_cells():
    kind = game_type("hexcrawl")
    trades = read_pack(kind).contents()["trades"]
    gone = ",".join(map(str, trades[3].values()))
    sheet = f"change,{','.join(trades[3])}\nremove,{gone}\nadd,{gone}\n".encode()
    after = read_files(kind, [("trades.csv", sheet)]).pack.contents()["trades"]
    assert after == [*trades[:3], *trades[4:], trades[3]]


@pytest.mark.parametrize("game", GAMES)
def test_every_named_row_of_every_game_can_be_changed_by_its_name_alone(game):
    kind = game_type(game)
    standard = read_pack(kind)
    sheets = {
        sheet.sheet: [
            ["change", *sheet.unique],
            *(["change", *row.identity()] for row in standard.rows(sheet)),
        ]
        for sheet in kind.sheets
        if sheet.unique and standard.rows(sheet)
    }
    assert read_files(kind, [("cards.xlsx", xlsx(**sheets))]).pack == standard


def test_packs_stack_from_python_and_from_a_command(tmp_path, cli):
    base = folder(tmp_path / "base", {"quests.csv": "change,name,level\nadd,Moon Hunt,9\n"})
    more = folder(tmp_path / "more", {"quests.csv": "change,name,level\nchange,Moon Hunt,4\n"})
    contents = guildhall.load("gamma-guild", pack=[base, str(more)]).pack.contents()
    assert (contents["quests"][-1]["name"], contents["quests"][-1]["level"]) == ("Moon Hunt", 4)
    checked = cli("pack", "check", "gamma-guild", more, "--pack", base, "--json")
    assert json.loads(checked.out)["sheets"] == contents
    flat = tmp_path / "flat"
    assert cli("pack", "export", "gamma-guild", flat, "--pack", base, "--pack", more).code == 0
    assert guildhall.load("gamma-guild", pack=flat).pack.contents() == contents
    backwards = cli("pack", "check", "gamma-guild", base, "--pack", more)
    assert "more/quests.csv, row 2, column name: There is no 'Moon Hunt'" in backwards.err


def test_a_later_pack_of_whole_sheets_takes_the_place_of_an_earlier(tmp_path, cli):
    """As it did before packs could stack."""
    cli("pack", "export", "gamma-guild", tmp_path)
    quests, perks = tmp_path / "quests.csv", tmp_path / "perks.csv"
    quests.write_bytes(quests.read_bytes().replace(b"Bounty Hunt", b"Moon Hunt"))
    flat = tmp_path / "flat"
    done = cli("pack", "export", "gamma-guild", flat, "--pack", quests, "--pack", perks)
    assert guildhall.load("gamma-guild", pack=flat).pack == guildhall.load("gamma-guild").pack
    assert f"{quests}: It is left out, since {perks} takes its place" in done.err


def test_a_mistake_in_a_new_sheet_does_not_bring_back_an_old_standard_pack():
    files = [("items.csv", b"name,gold,effect\nLamp,3,combat 1\n")]
    assert "This sheet replaces the standard" in refusal(read_files, game_type("hexcrawl"), files)


def test_nor_does_one_in_an_expansion():
    sheet = b"change,id,name\nadd,smart,Smart\n"  # Revision 1 had no such army.
    tiles = b"change,army,name,kind,copies,abilities\nadd,smart,HQ,hq,1,\n"
    tiles += b"add,smart,Battle,instant,6,battle\n"
    files = [("armies.csv", sheet), ("tiles.csv", tiles)]
    assert "'smart' is already in the pack" in refusal(read_files, game_type("neuroshima"), files)
    assert read_files(game_type("neuroshima"), files, revision=1).supplied


def test_errors_that_one_mistake_causes_in_a_standard_sheet_are_cut_short():
    files = [("armies.csv", b"change,id\nremove,moloch\n")]
    first, _, rest = refusal(read_files, game_type("neuroshima"), files).splitlines()
    assert "There is no army 'moloch'" in first
    assert "more errors. Change or remove those rows too." in rest


def test_a_pack_names_those_that_it_extends_and_each_is_laid_once(tmp_path):
    folder(tmp_path / "base", BASE)
    folder(tmp_path / "more", MORE)
    both = folder(tmp_path / "both", {"pack.csv": "Extends\nstandard\n..\\more\n../base/\n"})
    reading = read_path(Race, both)
    assert zephyr(reading.pack) == 3
    assert {both, both / "pack.csv", tmp_path / "base" / "runners.csv"} <= set(reading.sources)


def test_a_workbook_extends_the_one_beside_it_on_a_disk_and_in_an_upload(tmp_path):
    files = {
        "a.xlsx": xlsx(
            pack=[["extends", "z.csv"]],
            runners=[["change", "name", "pace"], ["change", "Zephyr", 3]],
        ),
        "z.csv": BASE["runners.csv"].encode(),
    }
    folder(tmp_path, files)
    assert zephyr(read_pack(Race, tmp_path / "a.xlsx")) == zephyr(read_pack(Race, tmp_path)) == 3
    assert zephyr(read_files(Race, list(files.items())).pack) == 3


@pytest.mark.parametrize(
    "files",
    [
        {"a.zip": archive(MORE), "base.zip": archive({f"base/{n}": d for n, d in BASE.items()})},
        {"base.zip": archive(BASE), **{name: text.encode() for name, text in MORE.items()}},
        {
            "all.zip": archive(
                {f"{p}/{n}": d for p, fs in (("a", MORE), ("base", BASE)) for n, d in fs.items()}
            )
        },
        {"2.zip": archive({"runners.csv": MORE["runners.csv"]}), "1.zip": archive(BASE)},
    ],
)
def test_uploaded_packs_stack(files):
    assert zephyr(read_files(Race, list(files.items())).pack) == 3


def test_an_upload_cannot_extend_a_file_of_the_servers(tmp_path, monkeypatch):
    base = folder(tmp_path / "base", BASE)
    monkeypatch.chdir(folder(tmp_path / "more", MORE))
    for path in (base, base / "runners.csv", "../base", "runners.csv"):
        sheet = f"extends\n{path}\n".encode()
        for file in (("pack.csv", sheet), ("a.zip", archive({"pack.csv": sheet}))):
            assert "row 2, column extends: There is no pack" in refusal(read_files, Race, [file])


def test_a_circle_a_missing_pack_and_a_tall_stack_are_refused(tmp_path):
    for n in range(11):
        folder(tmp_path / str(n), {"pack.csv": f"extends\n../{n + 1}\n"})
    assert "10 packs at most" in refusal(read_pack, Race, tmp_path / "0")
    assert "There is no pack '../11'" in refusal(read_pack, Race, tmp_path / "9")
    assert tmp_path / "10" / "pack.csv" in sources_of(Race, tmp_path / "9")
    folder(tmp_path / "11", {"pack.csv": "extends\n../9\n"})
    assert "'../9' leads back to this pack" in refusal(read_pack, Race, tmp_path / "9")


def test_a_whole_sheet_over_changes_says_that_it_undoes_them(tmp_path):
    stack = [folder(tmp_path / "base", BASE), folder(tmp_path / "whole", {"runners.csv": RUNNERS})]
    reading = read_path(Race, stack)
    assert reading.pack == STANDARD
    assert "undoes the changes of base/runners.csv" in str(reading.notes[0])


@pytest.mark.parametrize(("perk", "member"), ["'\u2019", "\u2019'"])
def test_a_name_is_found_whichever_way_its_apostrophe_curls(perk, member):
    files = {
        "perks.csv": f"change,name,effect\nadd,Fool{perk}s Gold,lower_all 1\n",
        "members.csv": f"change,name,perk,flavour\nchange,Tam,Fool{member}s Gold,It{member}s.\n",
    }
    pack = read_files(game_type("gamma-guild"), [(n, t.encode()) for n, t in files.items()]).pack
    tam = pack.contents()["members"][0]
    assert (tam["perk"], tam["flavour"]) == (f"Fool{perk}s Gold", f"It{member}s.")


def test_a_sheet_of_changes_with_no_rows_changes_nothing():
    assert read("change,name,pace\n").pack == STANDARD


def test_the_sheet_that_extends_is_found_under_a_title_and_beside_notes():
    sheet = b"My expansion,\n\nExtends,why\nbase.zip,for Zephyr\n"
    assert zephyr(read_files(Race, [("a.csv", sheet), ("base.zip", archive(BASE))]).pack) == 9


def test_an_icon_typed_in_wide_letters_is_the_same_icon():
    sheet = "change,name,icon\nadd,Fell off a chair,\uff52\uff41\uff56\uff45\uff4e\n".encode()
    pack = read_files(game_type("gloom"), [("deaths.csv", sheet)]).pack
    assert pack.contents()["deaths"][-1]["icon"] == "raven"


def test_too_many_changes_are_refused():
    assert "2,000 rows together" in errors("change,name,pace\n" + "change,*,1\n" * 2001)[0]
