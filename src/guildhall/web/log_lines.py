"""The log's lines as HTML. Every frame has dozens, so this is not left to a template."""

from collections.abc import Sequence

from markupsafe import Markup, escape

from guildhall.core.memo import MEGABYTE, Memo
from guildhall.core.sentences import Part, Sentence, guess_seats, with_names
from guildhall.drawing.canvas import current
from guildhall.tables.log import Line

_DIVIDER = '<li class="log-divider">Since your last move</li>'
_STAND_IN = '<span class="stand-in">Stand-in bot:</span> '

_items: Memo[tuple[object, ...], str] = Memo(12 * MEGABYTE)


def log_items(lines: Sequence[Line], fresh_from: int | None) -> Markup:
    canvas, items = current.get(), []
    names, guesses = tuple(canvas.names), canvas.game and not canvas.game.marks_seats
    for line in lines:
        text, number = guess_seats(line["text"]) if guesses else line["text"], line["number"]
        parts = text.parts if type(text) is Sentence else (text,)
        key = parts, names, line["kind"], line["note"], "stand_in" in line
        if (rest := _items.get(key)) is None:
            rest = _item(*key)
            _items.keep(key, rest, 500 + 3 * len(rest))
        if number == fresh_from:
            items.append(_DIVIDER)
        items.append(f'<li class="log-line" data-number="{number}" {rest}')
    return Markup("\n".join(items))


def _item(
    parts: tuple[Part, ...], names: tuple[str, ...], kind: str, note: str | None, stand_in: bool
) -> str:
    words, quoted = escape(with_names(Sentence(*parts), names)), escape(note)
    return (
        f'data-kind="{escape(kind)}">{_STAND_IN if stand_in else ""}{words}'
        f"{f' <q>{quoted}</q>' if note else ''}</li>"
    )
