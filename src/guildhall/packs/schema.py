"""What a sheet's columns hold, worked out from its Row class."""

import inspect
import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from guildhall.core.effects import Vocabulary
from guildhall.core.pack import OwnFace, Row, prose

CHANGE = "change"  # The column that makes a sheet one of changes.
CHANGES = ("add", "change", "remove")
PICTURE_ENDINGS = (".png", ".jpg", ".jpeg", ".webp")
# The others are known only so that they can be refused by name.
IMAGE_ENDINGS = (
    *PICTURE_ENDINGS,
    ".avif",
    ".bmp",
    ".gif",
    ".heic",
    ".psd",
    ".svg",
    ".tif",
    ".tiff",
)

_STRAIGHT = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a\u02bc\u00b4`\u2032", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", "-")
)


@dataclass(frozen=True)
class Column:
    name: str
    help: str
    holds: type
    required: bool
    default: Any
    choices: tuple[Any, ...]
    vocabulary: Vocabulary | None
    least: int | None
    most: int | None
    is_prose: bool = False

    def takes(self) -> str:
        """What may be typed here, in words."""
        if self.vocabulary:
            noun, most = self.vocabulary.noun, self.vocabulary.most
            return f"One {noun}" if most == 1 else f"One {noun}, or up to {most} with ; between"
        if self.choices:
            return f"One of: {', '.join(map(str, self.choices))}"
        if self.holds is int and None not in (self.least, self.most):
            return f"A whole number from {self.least} to {self.most}"
        return {bool: "yes or no", int: "A whole number"}.get(self.holds, "Text")


@lru_cache(maxsize=4096)
def loosely(name: str) -> str:
    """A name without its case, spaces and punctuation, so that `Lead type` is `lead_type`."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).casefold())


def straightened(text: str) -> str:
    """Without the curled quotes, long dashes and wide letters that typing can bring."""
    return unicodedata.normalize("NFKC", text.translate(_STRAIGHT))


def folded(name: str) -> str:
    """The same for two typings of one name, whatever their case, spacing, quotes and dashes."""
    return " ".join(straightened(name).casefold().split())


def about(kind: type[Row]) -> str:
    return " ".join(inspect.cleandoc(kind.__doc__ or "").split())


@cache
def columns(kind: type[Row]) -> dict[str, Column]:
    return {name: _column(name, field) for name, field in kind.model_fields.items()}


@cache
def own_columns(kind: type[Row]) -> dict[str, Column]:
    """Those that every sheet takes, unless the game has its own of the same name."""
    fields = OwnFace.model_fields
    return {name: _column(name, fields[name]) for name in fields if name not in columns(kind)}


def change_column() -> Column:
    help = (
        "Write add, change or remove, and the sheet need hold only those rows. "
        "A changed row keeps the cells that you leave empty; write (empty) to clear one."
    )
    return Column(CHANGE, help, str, False, "", CHANGES, None, None, None)


def shared_columns() -> list[Column]:
    return [change_column(), *own_columns(Row).values()]


def _column(name: str, field: FieldInfo) -> Column:
    notes = list(field.metadata)
    types = _unwrap(field.annotation, notes)
    literals = [part for part in types if get_origin(part) is Literal]
    choices = [choice for part in literals for choice in get_args(part)]
    if len(literals) < len(types):
        choices = []
    bounds = {
        side: getattr(note, side) for note in notes for side in ("ge", "le") if hasattr(note, side)
    }
    return Column(
        name=name,
        help=field.description or "",
        holds=type(choices[0]) if choices else types[0] if len(types) == 1 else str,
        required=field.is_required(),
        default=None if field.is_required() else field.get_default(call_default_factory=True),
        choices=tuple(choice for choice in choices if choice not in ("", None)),
        vocabulary=next((note for note in notes if isinstance(note, Vocabulary)), None),
        least=bounds.get("ge"),
        most=bounds.get("le"),
        is_prose=any(getattr(note, "func", None) is prose for note in notes),
    )


def _unwrap(annotation: Any, notes: list[Any]) -> list[Any]:
    """The types other than None that an annotation allows. Its metadata goes to `notes`."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        for note in parts[1:]:
            notes.extend(note.metadata if isinstance(note, FieldInfo) else [note])
        return _unwrap(parts[0], notes)
    if origin in (Union, UnionType):
        return [found for part in parts if part is not NoneType for found in _unwrap(part, notes)]
    return [annotation]
