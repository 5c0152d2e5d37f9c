import runpy
import shutil

from guildhall import _build


def test_an_edit_to_the_rules_makes_a_build_stale(tmp_path):
    rules = tmp_path / "games/toy/rules/state.py"
    rules.parent.mkdir(parents=True)
    rules.write_text("LIMIT = 1")
    build = runpy.run_path(shutil.copy(_build.__file__, tmp_path))
    build["STAMP"].write_text(build["fingerprint"]())
    assert not build["is_stale"]()
    rules.write_text("LIMIT = 2")
    assert build["is_stale"]()
