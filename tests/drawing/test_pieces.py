"""A game's imported macros are remembered, and never to the point of drawing something stale."""

import os
from dataclasses import dataclass
from types import SimpleNamespace

import pytest
from markupsafe import Markup

from guildhall.core.memo import Memo
from guildhall.core.pack import OwnFace
from guildhall.core.sentences import who, with_names
from guildhall.drawing import engine
from guildhall.drawing.canvas import Canvas, current, drawing_on
from guildhall.drawing.fingerprints import Changeable, fingerprint, fingerprint_all
from guildhall.drawing.output import SHOWN
from guildhall.drawing.pieces import Shown, mark_of


@dataclass(frozen=True)
class Card:
    name: str


@pytest.fixture
def board(tmp_path):
    """Makes a function that draws `parts.show(x)`. Its `runs` has an item for each real run."""

    def named(text):
        current.get().namings += 1
        return with_names(text, current.get().names)

    def make(body):
        macros = "{% macro inner(x) %}{{ x | named }}{% endmacro %}"
        macros += "{% macro show(x) %}{{ ran() }}" + body + "{% endmacro %}"
        (tmp_path / "parts.html").write_text(macros)
        (tmp_path / "board.html").write_text('{% import "parts.html" as p %}{{ p.show(x) }}')
        jinja = engine.Engine(tmp_path)
        jinja.filters["named"] = named
        jinja.globals["ran"] = lambda: draw.runs.append(1) or ""

        def draw(x, names=()):
            jinja.follow_edits()
            with drawing_on(Canvas(names=names)):
                return jinja.get_template("board.html").render(x=x)

        draw.runs = []
        return draw

    return make


def test_a_macro_runs_once_for_equal_arguments(board):
    draw = board("{{ x.card.name }} {{ x.worth }}")

    drawn = [draw({"card": Card("<b>"), "worth": worth}) for worth in (1, 1, 2, 1)]

    assert drawn == ["&lt;b&gt; 1", "&lt;b&gt; 1", "&lt;b&gt; 2", "&lt;b&gt; 1"]
    assert len(draw.runs) == 2


def test_names_reach_a_macro_through_one_that_was_remembered(board):
    draw = board("{{ inner(x[0]) }}")

    drawn = [draw([who(0), n], [name]) for n, name in [(0, "A"), (1, "A"), (1, "B"), (1, "A")]]

    assert (drawn, len(draw.runs)) == (["A", "A", "B", "A"], 3)


def test_an_object_that_may_change_is_drawn_every_time(board):
    draw, scene = board("{{ x.hand }}"), SimpleNamespace(hand="ace")
    assert draw(scene) == "ace"
    scene.hand = "two"
    assert draw(scene) == "two"


def test_a_macro_that_changes_its_argument_always_does(board):
    draw, first, second = board("{{ x.append(1) }}"), [], []
    draw(first), draw(second)
    assert first == second == [1]


def test_an_edited_template_is_drawn_anew(board, tmp_path, monkeypatch):
    monkeypatch.setattr(engine, "_LOOK_EVERY", -1)
    draw = board("old")
    assert draw(1) == "old"
    (tmp_path / "parts.html").write_text("{% macro show(x) %}new{% endmacro %}")
    os.utime(tmp_path / "parts.html", (1, 1))
    assert draw(1) == "new"


@pytest.mark.parametrize(
    ("use", "by_mark"),
    [
        ("{{ p.show(1) }}", True),
        ('{% for _ in [1] %}{% include "inner.html" %}{% endfor %}', True),
        ("{{ p.show(1) | trim }}", False),
        ('{% filter trim %}{% include "inner.html" %}{% endfilter %}', False),
        ('{% macro m() %}{% include "inner.html" %}{% endmacro %}{{ m() }}', False),
        ('{% import "inner.html" as inner with context %}{{ inner }}', False),
        (
            "{% if false %}{% block b %}{{ p.show(1) }}{% endblock %}{% endif %}{{ self.b() }}",
            False,
        ),
    ],
)
def test_a_piece_that_the_page_has_is_its_mark_unless_the_text_is_needed(tmp_path, use, by_mark):
    (tmp_path / "parts.html").write_text("{% macro show(x) %}<b>{{ x }}</b>{% endmacro %}")
    (tmp_path / "inner.html").write_text("{{ p.show(1) }}")
    (tmp_path / "board.html").write_text('{% import "parts.html" as p %}' + use)
    jinja, shown = engine.Engine(tmp_path), Shown()
    assert jinja.fragments("board.html", {SHOWN: shown}) == ["<b>1</b>"]

    again = jinja.fragments("board.html", {SHOWN: Shown(shown.packed())})

    assert again == [mark_of("<b>1</b>") if by_mark else "<b>1</b>"]


def test_values_that_are_equal_but_draw_differently_have_different_fingerprints():
    alike = [1, 1.0, True, "Player 1", who(0), Markup("Player 1"), [1], (1,), Card("a"), Card("b")]
    alike += [OwnFace(), OwnFace(wording="a"), vars(OwnFace())]
    alike += [[who(0)], (who(0),), ["a", who(0)], {"a": who(0)}, [[who(0)]], [(who(0),)]]
    for wrap in (lambda value: value, lambda value: {"in": [value]}):
        assert len({fingerprint(wrap(value)) for value in alike}) == len(alike)
        assert len({fingerprint_all((wrap(value), 1)) for value in alike}) == len(alike)
    with pytest.raises(Changeable):
        fingerprint({"closure": lambda: alike})


def test_a_memo_keeps_what_is_used_within_its_bytes():
    memo = Memo(100)
    memo.keep("used", "kept", 10)
    for number in range(50):
        memo.keep(number, "once", 10)
        assert memo.get("used") == "kept"

    assert memo.keep("huge", "value", 101) == "value"
    assert (memo.get("huge"), memo.get(49), memo.get(39)) == (None, "once", None)
