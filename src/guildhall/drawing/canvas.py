"""What a drawing depends on besides its template's own names: who sits where, and the art."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from guildhall.core.game import Game


@dataclass(frozen=True, eq=False)
class Sheet:
    """The faces of a pack, which a page loads once."""

    name: str  # The hash of its contents.
    faces: frozenset[str]
    gzipped: bytes  # A JSON object from each face's name to its markup.


@dataclass(slots=True)
class Canvas:
    game: Game | None = None
    names: Sequence[str] = ()
    sheet: Sheet | None = None  # With one, art is named and not drawn.
    namings: int = 0  # Counts the uses of `names`, so that a piece can tell if it needs them.


# A variable, because imported macros do not see the page's context.
current: ContextVar[Canvas] = ContextVar("canvas", default=Canvas())  # noqa: B039


@contextmanager
def drawing_on(canvas: Canvas) -> Iterator[None]:
    token = current.set(canvas)
    try:
        yield
    finally:
        current.reset(token)
