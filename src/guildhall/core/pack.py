"""A pack: a game's cards as checked rows of plain cells."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self, TypeVar, cast

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    model_serializer,
    model_validator,
)

from guildhall.core.errors import PackError, Problem, suggest
from guildhall.core.text import single_spaced

if TYPE_CHECKING:
    from guildhall.core.game import Game

MOST_ROWS = 500
PICTURE_NAME = r"[0-9a-f]{32}\.(?:jpg|png)"  # The hash of its bytes.

Cells = Mapping[str, Any]
R = TypeVar("R", bound="Row")

_OUT_OF_BOUNDS = {
    "greater_than_equal": "{0} is too small; the least is {ge}.",
    "less_than_equal": "{0} is too large; the most is {le}.",
    "string_too_long": "This text has {1} characters; the limit is {max_length}.",
}


def _one_line(text: str) -> str:
    return prose(" ".join(text.split()))


def prose(text: str) -> str:
    """Unlike a name, which must match wherever it is typed, it keeps its no-break spaces."""
    text = single_spaced(text)
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
        raise ValueError("Control characters are not allowed.")
    return text


Name = Annotated[str, Field(min_length=1, max_length=60), AfterValidator(_one_line)]
Text = Annotated[str, Field(max_length=400), AfterValidator(prose)]
Copies = Annotated[int, Field(ge=0, le=50)]
_Picture = Annotated[str, Field(pattern=rf"^({PICTURE_NAME})?$")]


class OwnFace(BaseModel):
    """Every sheet also takes these columns, which change how a card looks and not how it plays."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    art: _Picture = Field(
        default="", description="A PNG, JPEG or WebP in the pack, as in art/fox.png."
    )
    back_art: _Picture = Field(default="", description="A picture that fills the card's back.")
    wording: Text = Field(
        default="", description="Your own words, printed and marked as not enforced."
    )
    wording_only: bool = Field(
        default=False, description="Yes to print them without the generated text."
    )

    def cells(self) -> dict[str, Any]:
        """Those that are set, to add to the data of a card's front."""
        return {column: value for column, value in vars(self).items() if value}

    def back(self) -> dict[str, Any]:
        """The same for its back."""
        return {"art": self.back_art} if self.back_art else {}

    def text(self, generated: str = "") -> str:
        """What the card prints where its rules go."""
        if not self.wording:
            return generated
        own = f"Not enforced: {self.wording}"
        return f"{generated} ({own})" if generated and not self.wording_only else own


PICTURE_COLUMNS = ("art", "back_art")
_OWN_COLUMNS = frozenset(OwnFace.model_fields)
_PLAIN = OwnFace()


class Row(BaseModel):
    """One row of a sheet. Fields are its columns: text, whole numbers, yes/no or a Literal.

    An empty cell takes the field's default, so `int | None = None` keeps it apart from 0.
    The class's docstring and each field's `description` are the designer's help.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    sheet: ClassVar[str]
    unique: ClassVar[tuple[str, ...]] = ("name",)  # No two rows agree in all of these.

    # Apart from the fields, so that a game's own column of the same name keeps its meaning.
    _own_face: OwnFace | None = None

    @property
    def own_face(self) -> OwnFace:
        return self._own_face or _PLAIN

    @model_validator(mode="wrap")
    @classmethod
    def _read_own_face(cls, cells: Any, validate: Callable[[Any], Self]) -> Self:
        if not isinstance(cells, Mapping) or _OWN_COLUMNS.isdisjoint(cells):
            return validate(cells)
        own = {c: cells[c] for c in _OWN_COLUMNS if c in cells and c not in cls.model_fields}
        row = validate({column: cell for column, cell in cells.items() if column not in own})
        face = OwnFace.model_validate(own)
        row._own_face = face if face.cells() else None
        return row

    @model_serializer(mode="wrap")
    def _write_own_face(self, dump: Callable[[Self], dict[str, Any]]) -> Any:
        return dump(self) | self._own_face.cells() if self._own_face else dump(self)

    def identity(self) -> tuple[str, ...]:
        """The cells that tell this row from the others. The last is its name."""
        return tuple(str(getattr(self, column)) for column in self.unique)


@dataclass(frozen=True)
class Pack:
    sheets: Mapping[str, tuple[Row, ...]]
    # By name. A pack from a record or a table has the names in its rows, but not the bytes.
    pictures: Mapping[str, bytes] = field(default_factory=dict, compare=False, repr=False)

    def rows(self, kind: type[R]) -> tuple[R, ...]:
        return cast("tuple[R, ...]", self.sheets[kind.sheet])

    def contents(self) -> dict[str, list[dict[str, Any]]]:
        """The pack as JSON-ready data, which `build_pack` reads back."""
        return {name: [row.model_dump() for row in rows] for name, rows in self.sheets.items()}

    def picture_names(self) -> list[str]:
        faces = [row.own_face for rows in self.sheets.values() for row in rows]
        return sorted({name for face in faces for name in (face.art, face.back_art) if name})

    def showing(self, names: Container[str]) -> Pack:
        """The same cards, naming only these of their pictures, and holding none."""

        def kept(row: Row) -> Row:
            lost = {c: "" for c in PICTURE_COLUMNS if getattr(row.own_face, c) not in names}
            face, copy = row.own_face.model_copy(update=lost), row.model_copy()
            copy._own_face = face if face.cells() else None
            return copy

        return Pack({name: tuple(map(kept, rows)) for name, rows in self.sheets.items()})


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
