"""The guided first game: how it is set up, and the lessons that fit a position."""

from collections.abc import Callable, Mapping
from typing import Any

from guildhall.core.game import FirstGame, Game
from guildhall.core.pack import build_pack
from guildhall.packs import read_pack
from guildhall.web.rendering import render


def set_up(kind: type[Game], first: FirstGame) -> Game:
    contents = read_pack(kind).contents()
    for place, cells in first.cells.items():
        sheet, _, name = place.partition("/")
        for row in contents[sheet]:
            if name in ("", row.get("name")):
                row.update(cells)
    return kind(build_pack(kind, contents), options=first.options)


def lessons(game: Game, context: Mapping[str, Any]) -> list[dict[str, object]]:
    """Those in the game's `guide.html` whose moment it is, in the order written."""
    due = []

    def lesson(
        title: str, when: object, point: str = "", *, stay: bool = False, caller: Callable[[], str]
    ) -> str:
        if when:
            html = " ".join(caller().split())
            due.append({"title": title, "html": html, "point": point, "stay": stay})
        return ""

    render("guide.html", game, lesson=lesson, **context)
    return due
