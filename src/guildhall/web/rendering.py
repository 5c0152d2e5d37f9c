"""The site's templates, and a game's own drawn from a view."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import TemplateError
from markupsafe import Markup, escape

from guildhall import COMPILED, _build
from guildhall.core.game import Game
from guildhall.core.options import Choice, Number
from guildhall.core.sentences import guess_seats, with_names
from guildhall.core.text import count, listed, signed
from guildhall.drawing import environment
from guildhall.drawing.canvas import Canvas, current
from guildhall.drawing.engine import Engine
from guildhall.drawing.own import CLIP_PATHS
from guildhall.tables import clock
from guildhall.tables.commands.seating import STAND_IN
from guildhall.tables.model import pace
from guildhall.tables.model.edits import edits_of
from guildhall.web import plugins
from guildhall.web.log_lines import log_items

FOLDER = Path(__file__).parent
_TEMPLATES = FOLDER / "templates"


def named(text: object, game: Game | None, names: Sequence[str]) -> str:
    """The game's text with the players' names for its seats."""
    if game is None or game.marks_seats:
        if type(text) is str or isinstance(text, Markup):
            return text
        return with_names(_as_text(text), names)
    if isinstance(text, Markup):
        return Markup(with_names(guess_seats(text), [escape(name) for name in names]))
    return with_names(guess_seats(_as_text(text)), names)


def _as_text(thing: object) -> str:
    return thing if isinstance(thing, str) else str(thing)


def _named_here(text: object) -> str:
    canvas = current.get()
    canvas.namings += 1
    return named(text, canvas.game, canvas.names)


@cache
def _furnished(jinja: Engine) -> Engine:
    jinja.filters["named"] = _named_here
    site = {
        "links": plugins.links,
        "slow_notice": "" if COMPILED else _build.slow_notice(),
        "usual_level": STAND_IN,
        "clip_paths": CLIP_PATHS,
        "count": count,
        "log_items": log_items,
        "listed": listed,
        "signed": signed,
        "pace": pace,
        "now": clock.now,
        "edits_of": edits_of,
        "is_choice": lambda option: isinstance(option, Choice),
        "is_number": lambda option: isinstance(option, Number),
        "widgets_of": _widgets_of,
        "has_style": lambda game: (game.folder() / "static" / "board.css").is_file(),
    }
    jinja.globals["site"] = site
    return jinja


def engine_for(game: Game | None) -> Engine:
    return _furnished(environment(type(game) if game else None, _TEMPLATES))


def render(template: str, game: Game | None = None, /, **context: Any) -> Markup:
    """Templates of the game's own come before the site's, which has a plain one of each."""
    return Markup("".join(fragments([template], game, context)[0]))


def fragments(
    templates: Sequence[str], game: Game | None, context: Mapping[str, Any]
) -> list[list[str]]:
    """Each template's output, not yet joined. What was remembered is the same string as before."""
    jinja = engine_for(game)
    token = current.set(Canvas(game, context.get("names", ()), current.get().sheet))
    names = {**jinja.globals, "game": game, **context}
    try:
        return [jinja.fragments(template, names) for template in templates]
    finally:
        current.reset(token)


def draw(game: Game, page: str, context: Mapping[str, Any]) -> Markup:
    """A game's board, or one of its `pages/`."""
    return Markup("".join(drawn_fragments(game, page, context)))


def drawn_fragments(game: Game, page: str, context: Mapping[str, Any]) -> list[str]:
    template = "board.html" if page == "board" else f"pages/{page}.html"
    return fragments([template], game, {"scene": game.scene(context["view"], page), **context})[0]


def compile_board(game: Game) -> None:
    """Ahead of need, or a game's first fight would stall every table for its template."""
    _compile_board(engine_for(game))


@cache
def _compile_board(jinja: Engine) -> None:
    assert jinja.home
    for path in jinja.home.rglob("*.html"):
        name = path.relative_to(jinja.home).as_posix()
        if not name.startswith(("pages/", "rules.", "guide.")):
            with suppress(TemplateError, UnicodeError):  # It is reported where it is used.
                jinja.get_template(name)


def pages_of(game: Game) -> list[str]:
    return sorted(path.stem for path in (game.folder() / "templates" / "pages").glob("*.html"))


def _widgets_of(game: Game) -> str:
    return " ".join(path.stem for path in (game.folder() / "static" / "widgets").glob("*.js"))
