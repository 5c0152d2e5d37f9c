import importlib
import sys

import pytest

from guildhall.tables.storage import snapshots

GAME = "import guildhall\nclass Odd(guildhall.Game): pass\n"


@pytest.mark.parametrize(
    ("module", "sibling"),
    [
        ("odd_lone", "odd_rules.py"),
        ("odd_flat.main", "odd_flat/rules.py"),
        ("odd_deep.inner.game", "odd_deep/rules/moves.py"),
        ("odd_data.game", "odd_data/board.json"),
    ],
)
def test_an_edit_beside_a_plug_in_makes_its_snapshots_stale(tmp_path, monkeypatch, module, sibling):
    for name, text in {f"{module.replace('.', '/')}.py": GAME, sibling: "1"}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    game = object.__new__(importlib.import_module(module).Odd)

    def stamp_after_a_restart():
        snapshots._build_of.cache_clear()
        return snapshots.build_of(game)

    before = stamp_after_a_restart()
    assert stamp_after_a_restart() == before
    (tmp_path / sibling).write_text("2")
    assert stamp_after_a_restart() != before
