"""The Jinja environment in which a game's cards and board are drawn."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import cast

from markupsafe import Markup

from guildhall.core import hexes
from guildhall.core.game import Face, Game
from guildhall.core.sentences import joined
from guildhall.core.text import signed
from guildhall.drawing import art
from guildhall.drawing.canvas import Canvas, Sheet, current, drawing_on
from guildhall.drawing.engine import Engine
from guildhall.drawing.icons import glyph, icon
from guildhall.drawing.own import own_art, own_text
from guildhall.drawing.pieces import Piece, faces
from guildhall.drawing.text import text_box

_SHARED = Path(__file__).parent / "shared" / "templates"
_homes: dict[type[Game], Path] = {}


def environment(game: type[Game] | None, *shared: Path) -> Engine:
    """Looks in the game's `templates/` folder first, then in the shared folders."""
    jinja = _environment(_home(game), *shared)
    jinja.follow_edits()
    return jinja


def _home(game: type[Game] | None) -> Path | None:
    if game and game not in _homes:
        _homes[game] = game.folder() / "templates"
    return _homes[game] if game else None


@cache
def _environment(home: Path | None, *shared: Path) -> Engine:
    jinja = Engine(home, *shared, _SHARED)

    @partial(Piece, kept=faces)
    def drawn_face(template: str, card: object) -> Markup:
        canvas = current.get()
        if canvas.sheet is None:
            return Markup(jinja.get_template(template).render(card=card))
        whole = Canvas(canvas.game, canvas.names)
        with drawing_on(whole):
            svg = drawn_face(template, card)
        canvas.namings += whole.namings
        return art.shortened(svg, canvas.sheet)

    def face(template: str | Face, card: object = None) -> Markup:
        if isinstance(template, Face):
            return drawn_face(template.template, template.data)
        return drawn_face(template, card)

    jinja.filters["signed"] = signed
    jinja.filters["joined"] = lambda texts, separator: joined(separator, texts)
    jinja.filters["named"] = lambda text: text  # Away from a table, seats have no names.
    jinja.globals.update(face=face, glyph=glyph, hexes=hexes, icon=icon, text_box=Piece(text_box))
    jinja.globals.update(own_art=own_art, own_text=own_text)
    return jinja


def draw_face(game: type[Game], face: Face) -> Markup:
    return Markup(environment(game).get_template(face.template).render(card=face.data))


def draw_sheet(game: Game, jinja: Engine | None = None) -> Sheet:
    """Boards that are drawn by the same `jinja` then find the faces ready."""
    draw = cast(Callable[..., Markup], (jinja or environment(type(game))).globals["face"])
    shown = (face for card in game.cards() for face in (card.front, card.back) if face)
    with drawing_on(Canvas()):
        return art.sheet_of(draw(face.template, face.data) for face in shown)
