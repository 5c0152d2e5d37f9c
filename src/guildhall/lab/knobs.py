"""The numbers that `lab tune` may move, typed as `quests/Bounty Hunt/level=5..10`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from typing import Any

from guildhall.core.effects import Amount, plain_minus
from guildhall.core.errors import GuildhallError, suggest
from guildhall.core.game import Game
from guildhall.core.options import Number
from guildhall.core.pack import Row, build_pack
from guildhall.core.text import some_of
from guildhall.packs.changes import by_identity
from guildhall.packs.schema import Column, columns, loosely

_FORM = "Write SHEET/ROW/COLUMN=LOW..HIGH, SHEET/*/COLUMN=LOW..HIGH or OPTION=LOW..HIGH."
_DIGITS = re.compile(r"[0-9]{1,3}")
_LISTED = re.compile(r"[0-9]{1,3}([ ,;/]+[0-9]{1,3})*")  # Text of numbers, such as Initiatives.


@dataclass(frozen=True)
class Knob:
    name: str
    low: int
    high: int
    start: int  # The value that changes nothing.
    sheet: str = ""  # Empty for an option.
    rows: tuple[int, ...] = ()
    column: Column | None = None
    which: int = 0  # Among the numbers in a cell.


def read_knob(game: Game, text: str) -> Knob:
    name, _, span = (part.strip() for part in text.rpartition("="))
    match = re.fullmatch(r"([+-]?[0-9]{1,6}) *\.\. *([+-]?[0-9]{1,6})", plain_minus(span))
    try:
        if not (name and match):
            raise GuildhallError(_FORM)
        knob = Knob(name, int(match[1]), int(match[2]), 0)
        if knob.low >= knob.high:
            raise GuildhallError("The range must run from a lower number to a higher.")
        return _cell_knob(game, knob) if "/" in name else _option_knob(game, knob)
    except GuildhallError as error:
        raise GuildhallError(f"Cannot vary {text[:100]!r}. {error}") from None


def turned(game: Game, knobs: Sequence[Knob], values: Sequence[int]) -> Game:
    """The game with these values. Raises GuildhallError if it could not be played."""
    contents, options = game.pack.contents(), dict(game.options)
    for knob, value in zip(knobs, values, strict=True):
        if knob.column is None:
            options[knob.name] = value
            continue
        for row in knob.rows:
            cells, name = contents[knob.sheet][row], knob.column.name
            cells[name] = _moved(knob.column, cells[name], knob.which, value - knob.start)
    kind = type(game)
    pack = replace(build_pack(kind, contents), pictures=game.pack.pictures)
    return kind(pack, game.players, options, game.revision)


def _option_knob(game: Game, knob: Knob) -> Knob:
    numbers = {o.name: o for o in game.options_for(game.pack) if isinstance(o, Number)}
    option = numbers[_named(knob.name, list(numbers), "numeric option")]
    option.read(knob.low)
    option.read(knob.high)
    return replace(knob, name=option.name, start=game.options[option.name])


def _cell_knob(game: Game, knob: Knob) -> Knob:
    sheet, _, rest = knob.name.partition("/")
    row_name, _, heading = rest.rpartition("/")
    heading, _, which = heading.partition("#")
    if not row_name or not re.fullmatch(r"[1-9]?", which):
        raise GuildhallError(_FORM)
    kinds = {kind.sheet: kind for kind in game.sheets}
    kind = kinds[_named(sheet, list(kinds), "sheet")]
    column = columns(kind)[_named(heading, list(columns(kind)), "column")]
    rows, index = game.pack.rows(kind), int(which or 1) - 1
    found = {
        row: numbers[index]
        for row in _rows(rows, row_name.strip())
        if len(numbers := _numbers(column, getattr(rows[row], column.name))) > index
    }
    if not found:
        raise GuildhallError("There is no number there.")
    knob = replace(knob, sheet=kind.sheet, rows=tuple(found), column=column, which=index)
    if "*" in row_name:
        return knob
    ((value, bounds),) = found.values()
    if knob.low < bounds.least or knob.high > bounds.most:
        raise GuildhallError(f"That number runs from {bounds.least} to {bounds.most}.")
    return replace(knob, start=value)


def _rows(rows: tuple[Row, ...], name: str) -> list[int]:
    """By a row's whole name, as in `moloch/Medic`, or its last part alone, or a pattern."""
    names = ["/".join(identity) for identity in by_identity(rows)]
    if "*" in name:
        return [row for row, full in enumerate(names) if _fits(full, name)]
    lasts = [loosely(identity[-1]) for identity in by_identity(rows)]
    found = [row for row, last in enumerate(lasts) if last == loosely(name)]
    if not found or loosely(name) in map(loosely, names):
        return [names.index(_named(name, names, "row"))]
    if found[1:]:
        choices = some_of([names[row] for row in found], 3, "or")
        raise GuildhallError(f"Several rows have that name. Write {choices}, or */{name} for all.")
    return found


def _fits(name: str, pattern: str) -> bool:
    """A slash in the pattern counts, so `*/Medic` is no Combat Medic."""
    marks = "([*/])" if "/" in pattern else r"(\*)"

    def loose(text: str) -> str:
        return "".join(p if p in ("*", "/") else loosely(p) for p in re.split(marks, text))

    return fnmatchcase(loose(name), loose(pattern))


def _named(word: str, names: list[str], noun: str) -> str:
    for same in (str.casefold, loosely):
        for name in names:
            if same(name) == same(word):
                return name
    raise GuildhallError(f"There is no {noun} {word[:60]!r}. {suggest(word, names)}")


def _numbers(column: Column, cell: Any) -> list[tuple[int, Amount]]:
    """The numbers in a cell, each with its bounds."""
    if column.vocabulary:
        return [
            (value, parameter)
            for effect in column.vocabulary.parse(cell or "")
            for parameter, value in zip(effect.term.parameters, effect.values, strict=True)
            if isinstance(parameter, Amount)
        ]
    if isinstance(cell, str) and _LISTED.fullmatch(cell):
        return [(int(number), Amount(0, 999)) for number in _DIGITS.findall(cell)]
    least = -(10**9) if column.least is None else column.least
    most = 10**9 if column.most is None else column.most
    return [(cell, Amount(least, most))] if type(cell) is int else []


def _moved(column: Column, cell: Any, which: int, by: int) -> Any:
    value, bounds = _numbers(column, cell)[which]
    value = min(max(value + by, bounds.least), bounds.most)
    if isinstance(cell, str) and not column.vocabulary:
        start, end = [*_DIGITS.finditer(cell)][which].span()
        return f"{cell[:start]}{value}{cell[end:]}"
    if not column.vocabulary:
        return value
    effects = column.vocabulary.parse(cell)
    places = [
        (number, place)
        for number, effect in enumerate(effects)
        for place, parameter in enumerate(effect.term.parameters)
        if isinstance(parameter, Amount)
    ]
    number, place = places[which]
    old = effects[number].values
    effects[number] = replace(effects[number], values=(*old[:place], value, *old[place + 1 :]))
    return "; ".join(map(str, effects))
