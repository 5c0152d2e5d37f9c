"""A released revision of the rules stays as it was. Never edit `revisions/`."""

import json
import re
import shutil

import pytest

import guildhall
from guildhall.registry import game_type
from tests.promises import pinning
from tests.promises.freezing import STORED
from tests.support import GAMES

PINNED = sorted(pinning.PINS.glob("*.json"))


@pytest.mark.parametrize("path", PINNED, ids=lambda path: path.stem)
def test_random_games_keep_their_actions_deals_and_observations(path):
    game_id, _, revision = path.stem.rpartition("-r")
    pins = json.loads(path.read_bytes())["games"]
    now = [[s, pinning.digest(pinning.load(game_id, int(revision), s))] for s, _ in pins]
    assert now == pins


@pytest.mark.parametrize("path", PINNED, ids=lambda path: path.stem)
def test_the_standard_pack_keeps_its_cards(path):
    game_id, _, revision = path.stem.rpartition("-r")
    now = guildhall.load(game_id, revision=int(revision)).pack.contents()
    for sheet, columns, digest in json.loads(path.read_bytes())["pack"]:
        assert pinning.sheet_digest(now[sheet], columns) == digest, sheet


@pytest.mark.parametrize(
    "sheet", sorted(STORED.glob("*/*-csv/*.csv")), ids=lambda path: "/".join(path.parts[-3:])
)
def test_one_released_sheet_alone_loads_and_plays(sheet, tmp_path):
    game_id = sheet.parent.name.removesuffix("-csv")
    known = json.loads((sheet.parents[1] / "known.json").read_bytes())
    released = known["packs"][game_id][sheet.stem]
    game = guildhall.load(game_id, pack=shutil.copy(sheet, tmp_path))
    rows = game.pack.contents()[sheet.stem]
    assert [{column: row[column] for column in released[0]} for row in rows] == released
    state = game.new_state()
    guildhall.playout(state, guildhall.Rng(1))
    assert state.is_over()


@pytest.mark.parametrize("game_id", GAMES)
def test_only_the_rulings_compare_a_revision(game_id):
    folder = game_type(game_id).folder()
    compares = re.compile(r"revision\s*(?:[<>]|[=!]=)|(?:[<>]=?|[=!]=)\s*[\w.]*revision")
    sources = [*folder.rglob("*.py"), *folder.rglob("*.html")]
    found = {p.name for p in sources if compares.search(p.read_text(encoding="utf-8"))}
    assert found <= {"rulings.py"}
