"""The log's lines as HTML. Every frame has dozens, so this is not left to a template."""

from collections.abc import Sequence

from markupsafe import Markup, escape

from guildhall.core.game import Game
from guildhall.core.memo import MEGABYTE, Memo
from guildhall.core.sentences import guess_seats, with_names
from guildhall.drawing.canvas import current
from guildhall.tables.log import Line

_DIVIDER = Markup('<li class="log-divider">Since your last move</li>\n')
_NOTHING = Markup('<li class="muted">Nothing has happened yet.</li>\n')
_STAND_IN = '<span class="stand-in">Stand-in bot:</span> '

# For the other seats of the table, who are told of the same line next.
_latest: Memo[tuple[int, tuple[str, ...]], tuple[Line, Markup]] = Memo(MEGABYTE)


class LogItems:
    """One page's lines. Each is written once, for as long as it is shown."""

    def __init__(self) -> None:
        self._names: tuple[str, ...] = ()
        self._lines: Sequence[Line] = ()
        self._items: list[Markup] = []

    def show(self, lines: Sequence[Line], game: Game | None, names: Sequence[str]) -> None:
        called = tuple(names)
        same = zip(map(id, self._lines), self._items, strict=True) if called == self._names else ()
        written = dict(same)
        self._items = [written.get(id(line)) or _shared_item(line, game, called) for line in lines]
        self._lines, self._names = lines, called

    def last(self, count: int, fresh_from: int | None) -> list[Markup]:
        """With a divider before the line whose number is `fresh_from`."""
        if not count:
            return [_NOTHING]
        items = self._items[-count:]
        if (
            fresh_from is not None
            and 0 <= (at := fresh_from - self._lines[-count]["number"]) < count
        ):
            items.insert(at, _DIVIDER)
        return items


def log_items(lines: Sequence[Line], fresh_from: int | None) -> Markup:
    canvas, items = current.get(), LogItems()
    items.show(lines, canvas.game, canvas.names)
    return Markup("".join(items.last(len(lines), fresh_from)))


def _shared_item(line: Line, game: Game | None, names: tuple[str, ...]) -> Markup:
    """The entry holds its line, so no other can have that `id`."""
    key = id(line), names
    return (_latest.get(key) or _latest.keep(key, (line, _item(line, game, names)), 2000))[1]


def _item(line: Line, game: Game | None, names: Sequence[str]) -> Markup:
    text = guess_seats(line["text"]) if game and not game.marks_seats else line["text"]
    note = f" <q>{escape(line['note'])}</q>" if line["note"] else ""
    return Markup(
        f'<li class="log-line" data-number="{line["number"]}" data-kind="{escape(line["kind"])}">'
        f"{_STAND_IN if 'stand_in' in line else ''}{escape(with_names(text, names))}{note}</li>\n"
    )
