"""Each pack's faces as one immutable file. All pages load the same, so it tells no secret."""

import logging
import threading

from guildhall.core.game import Game
from guildhall.core.memo import MEGABYTE, Memo
from guildhall.drawing import art
from guildhall.drawing.canvas import Sheet
from guildhall.drawing.templates import draw_sheet
from guildhall.tables.model.table import Table
from guildhall.web.rendering import engine_for

_sheets: Memo[tuple[type[Game], int, str], Sheet] = Memo(16 * MEGABYTE)
_drawing = [threading.Lock() for _ in range(64)]


def sheet_for(game: Game, pack: str) -> Sheet:
    """Drawn for the usual players and options, so that all the pack's tables share it."""
    key = type(game), game.revision, pack
    if sheet := _sheets.get(key):
        return sheet
    with _drawing[hash(key) % len(_drawing)]:  # After a restart, every page asks at once.
        return _sheets.get(key) or _kept(key, _drawn(game))


def _drawn(game: Game) -> Sheet:
    try:
        return draw_sheet(type(game)(game.pack, revision=game.revision), engine_for(game))
    except Exception as error:  # A game that cannot be printed so can still be played.
        logging.getLogger(__name__).warning("%s has no sheet of art: %r", game.title, error)
        return art.sheet_of(())


def _kept(key: tuple[type[Game], int, str], sheet: Sheet) -> Sheet:
    return _sheets.keep(key, sheet, len(sheet.gzipped) + 120 * len(sheet.faces) + 500)


def sheet_at(table: Table) -> Sheet:
    return sheet_for(table.game, table.setup.pack)


def address(table: Table, sheet: Sheet | None) -> str | None:
    """None if there is nothing to load."""
    if sheet is None or not sheet.faces:
        return None
    return f"/art/{table.game.id}/{table.game.revision}/{table.setup.pack}/{sheet.name}.json"
