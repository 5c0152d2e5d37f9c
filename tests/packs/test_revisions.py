"""The standard pack of each revision, and packs that take some of its sheets."""

import shutil

import pytest

import guildhall
from guildhall.core.errors import PackError, Problem
from guildhall.packs.reading import read_files
from tests.race import Hurdle, Race, Runner


@pytest.fixture
def later(tmp_path):
    """Revision 3 of a race. Revision 2 changed the hurdles, and each hurdle needs a runner."""
    standard = shutil.copytree(Race.folder() / "standard", tmp_path / "standard")
    (standard / "r1").mkdir()
    (standard / "r1/hurdles.csv").write_text("name,height\nDitch,1\n")
    (standard / "hurdles.csv").write_text("name,height\nDitch,1\nWall,2\nGate,1\n")

    class Later(Race):
        latest_revision = 3
        folder = classmethod(lambda cls: tmp_path)

        @classmethod
        def check_pack(cls, pack):
            too_few = len(pack.rows(Runner)) < len(pack.rows(Hurdle))
            return [Problem("Each hurdle needs a runner.", "runners")] * too_few

    return Later


def test_each_revision_has_its_own_standard_pack(later):
    games = [guildhall.load(later, revision=revision) for revision in (1, 2, 3, None)]
    assert [(g.revision, len(g.pack.rows(Hurdle))) for g in games] == [
        (1, 1),
        (2, 3),
        (3, 3),
        (3, 3),
    ]
    assert "revision=1" in repr(games[0])


@pytest.mark.parametrize(("runners", "hurdles"), [(2, 1), (3, 3)])
def test_gaps_are_filled_from_the_latest_standard_pack_that_fits(later, runners, hurdles):
    lines = (Race.folder() / "standard/runners.csv").read_bytes().splitlines()[: runners + 1]
    reading = read_files(later, [("runners.csv", b"\n".join(lines))])
    assert len(reading.pack.rows(Hurdle)) == hurdles
    assert any("of revision 1" in str(note) for note in reading.notes) == (hurdles == 1)


def test_a_mistake_is_not_blamed_on_a_standard_pack_that_does_not_fit(later):
    with pytest.raises(PackError) as refusal:
        read_files(later, [("hurdles.csv", b"name,height\nDitch,tall\n")])
    assert [problem.column for problem in refusal.value.problems] == ["height"]


@pytest.mark.parametrize(
    ("revision", "words"), [(0, "from 1, not 0"), ("1", "not '1'"), (4, "up to revision 3")]
)
def test_a_revision_that_does_not_exist_is_refused(later, revision, words):
    with pytest.raises(guildhall.GuildhallError, match=words):
        guildhall.load(later, revision=revision)
