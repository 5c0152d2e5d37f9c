import json
import zipfile
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest
from PIL import Image

ONE = "pack", "print", "gamma-guild", "--dpi", 72, "--card", "Brann"


def written(folder):
    return sorted(str(file.relative_to(folder)) for file in folder.rglob("*") if file.is_file())


@pytest.mark.parametrize(
    ("out", "more", "files", "start"),
    [
        ("x.PDF", [], ["x.PDF"], b"%PDF"),
        ("x", [], ["x"], b"%PDF"),
        ("x.png", [], ["x-back.png", "x.png"], b"\x89PNG"),
        ("x.svg", ["--no-backs"], ["x.svg"], b"<!--"),
        ("x.svg", ["--no-backs", "--card", "Sable"], ["x-001-brann.svg", "x-002-sable.svg"], b"<"),
        ("x", ["--format", "PNG", "--no-backs"], ["x/001-brann.png"], b"\x89PNG"),
        ("x.zip", ["--format", "svg"], ["x.zip"], b"PK"),
    ],
)
def test_the_ending_picks_the_format_and_a_second_run_replaces_the_first(
    cli, tmp_path, out, more, files, start
):
    for _ in range(2):
        assert cli(*ONE, *more, "--out", tmp_path / out).code == 0
    assert written(tmp_path) == files
    assert (tmp_path / files[0]).read_bytes().startswith(start)


def test_a_saved_object_finds_its_sheets_where_they_were_written(cli, tmp_path):
    for _ in range(2):
        assert cli(*ONE, "--out", tmp_path / "my cards" / "a b.json").code == 0
    (card,) = json.loads((tmp_path / "my cards" / "a b.json").read_text())["ObjectStates"]
    for side in "FaceURL", "BackURL":
        assert Path(url2pathname(urlparse(card["CustomDeck"]["1"][side]).path)).is_file()


def test_a_zip_says_how_to_use_it(cli, tmp_path):
    cli(*ONE, "--format", "tts", "--url", "https://example.org/a", "--out", tmp_path / "x.zip")
    with zipfile.ZipFile(tmp_path / "x.zip") as archive:
        assert b"Put the sheets at https://example.org/a" in archive.read(archive.namelist()[0])
        assert archive.namelist()[1] == "gamma-guild.json"


def test_a_zip_that_a_designer_has_added_to_is_never_replaced(cli, tmp_path):
    export = *ONE, "--format", "svg", "--out", tmp_path / "x.zip"
    cli(*export)
    with zipfile.ZipFile(tmp_path / "x.zip", "a") as archive:
        archive.writestr("rules.txt", "Shuffle well.")
    assert "was changed after its export" in cli(*export).err
    with zipfile.ZipFile(tmp_path / "x.zip") as archive:
        assert archive.read("rules.txt") == b"Shuffle well."


def test_a_designers_own_picture_is_never_replaced(cli, tmp_path):
    Image.new("RGB", (9, 9)).save(tmp_path / "x-back.png")
    run = cli(*ONE, "--out", tmp_path / "x.png")
    assert (run.code, "x-back.png holds something else" in run.err) == (2, True)
    assert written(tmp_path) == ["x-back.png"]


@pytest.mark.parametrize(
    ("out", "more", "cause"),
    [
        ("x.jpg", [], "not written as .jpg"),
        ("x.zip", [], "Add --format"),
        ("x.pdf", ["--format", "png"], "ends in .png"),
        ("x.pdf", ["--bleed", "nan"], "from 0 to 10 mm"),
        ("x.pdf", ["--bleed", "-1"], "from 0 to 10 mm"),
        ("x.png", ["--dpi", "0"], "from 72 to 1200"),
        ("x.json", ["--bleed", "3"], "no bleed"),
        ("x.json", ["--url", "cards"], "whole path"),
        ("x.png", ["--url", "https://example.org"], "Only Tabletop"),
        ("x.png", ["--changed"], "no changed cards to print among those chosen"),
    ],
)
def test_a_mistake_is_refused_with_its_cause_and_writes_nothing(cli, tmp_path, out, more, cause):
    run = cli(*ONE, *more, "--out", tmp_path / out)
    assert (run.code, cause in run.err, written(tmp_path)) == (2, True, [])
