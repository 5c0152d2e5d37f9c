"""A pack: a game's cards as checked rows of plain cells."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, TypeVar, cast

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from guildhall.core.errors import PackError, Problem, suggest

if TYPE_CHECKING:
    from guildhall.core.game import Game

MOST_ROWS = 500

Cells = Mapping[str, Any]
R = TypeVar("R", bound="Row")

_OUT_OF_BOUNDS = {
    "greater_than_equal": "{0} is too small; the least is {ge}.",
    "less_than_equal": "{0} is too large; the most is {le}.",
    "string_too_long": "This text has {1} characters; the limit is {max_length}.",
}


def _one_line(text: str) -> str:
    text = " ".join(text.split())
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
        raise ValueError("Control characters are not allowed.")
    return text


Name = Annotated[str, Field(min_length=1, max_length=60), AfterValidator(_one_line)]
Text = Annotated[str, Field(max_length=400), AfterValidator(_one_line)]
Copies = Annotated[int, Field(ge=0, le=50)]


class Row(BaseModel):
    """One row of a sheet. Fields are its columns: text, whole numbers, yes/no or a Literal.

    An empty cell takes the field's default, so `int | None = None` keeps it apart from 0.
    The class's docstring and each field's `description` are the designer's help.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    sheet: ClassVar[str]
    unique: ClassVar[tuple[str, ...]] = ("name",)  # No two rows agree in all of these.

    def identity(self) -> tuple[str, ...]:
        """The cells that tell this row from the others. The last is its name."""
        return tuple(str(getattr(self, column)) for column in self.unique)


@dataclass(frozen=True)
class Pack:
    sheets: Mapping[str, tuple[Row, ...]]

    def rows(self, kind: type[R]) -> tuple[R, ...]:
        return cast("tuple[R, ...]", self.sheets[kind.sheet])

    def contents(self) -> dict[str, list[dict[str, Any]]]:
        """The pack as JSON-ready data, which `build_pack` reads back."""
        return {name: [row.model_dump() for row in rows] for name, rows in self.sheets.items()}


def build_pack(game: type[Game], contents: Mapping[str, Sequence[Cells]]) -> Pack:
    """Check every cell and then the whole, and raise one PackError with all the errors."""
    names = [kind.sheet for kind in game.sheets]
    problems = [
        Problem(f"{game.title} has no sheet {name[:40]!r}. {suggest(name, names)}")
        for name in contents
        if name not in names
    ]
    pack = Pack({k.sheet: _rows(k, contents.get(k.sheet, ()), problems) for k in game.sheets})
    problems = problems or [problem for problem in game.check_pack(pack) if not problem.warning]
    if problems:
        raise PackError(problems)
    return pack


def _rows(kind: type[Row], lines: Sequence[Cells], problems: list[Problem]) -> tuple[Row, ...]:
    if len(lines) > MOST_ROWS:
        problems.append(Problem(f"A sheet holds {MOST_ROWS} rows at most.", kind.sheet))
        return ()
    rows, seen = [], set()
    for index, cells in enumerate(lines):
        try:
            rows.append(kind.model_validate(cells))
            known: Cells = vars(rows[-1])
        except ValidationError as error:
            problems.extend(_cell_problems(kind, index, error))
            known = cells  # A faulty row can still repeat a name, and that is told at once.
        if not (kind.unique and isinstance(known, Mapping) and set(kind.unique) <= set(known)):
            continue
        key = " ".join(str(known[column]) for column in kind.unique)
        if key.casefold() in seen:
            problems.append(
                Problem(f"{key[:80]!r} is listed twice.", kind.sheet, index, kind.unique[-1])
            )
        seen.add(key.casefold())
    return tuple(rows)


def _cell_problems(kind: type[Row], index: int, error: ValidationError) -> Iterator[Problem]:
    for fault in error.errors():
        if fault["type"] == "missing":
            message = "This cell cannot be empty."
        elif fault["type"] == "value_error":
            message = str(fault["ctx"]["error"])
        elif fault["type"] in _OUT_OF_BOUNDS:
            found = str(fault["input"])
            message = _OUT_OF_BOUNDS[fault["type"]].format(found[:40], len(found), **fault["ctx"])
        else:
            message = f"{fault['msg']}; found {str(fault['input'])[:40]!r}."
        yield Problem(message, kind.sheet, index, str(fault["loc"][0]) if fault["loc"] else "")
