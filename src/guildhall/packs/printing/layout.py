"""Where cards and crop marks go on a page. All lengths are in millimetres."""

import math
from dataclasses import dataclass
from itertools import product

from guildhall.core.errors import GuildhallError
from guildhall.core.game import Card
from guildhall.packs.printing.options import ONE_A_PAGE, PAPERS
from guildhall.packs.printing.shapes import Point, Shape

_MARGIN = 7.5  # Lets nine poker cards onto Letter.
_HEX_GAP = 5.0

Stroke = tuple[Point, Point]


@dataclass(frozen=True)
class Layout:
    """A centred grid. Cards touch, or their bleeds do; hexes stand apart."""

    page: Point
    shape: Shape
    bleed: float
    columns: int = 1
    rows: int = 1

    @classmethod
    def of(cls, card: Card, paper: str, bleed: float) -> "Layout":
        shape = Shape.of(card)
        if paper == ONE_A_PAGE:
            return cls(shape.size, shape, bleed)
        page, gap = PAPERS[paper], _gap(shape, bleed)
        margin = _MARGIN + (_HEX_GAP if shape.is_hex else bleed)
        columns, rows = (int((page[i] - 2 * margin + gap) // (shape.size[i] + gap)) for i in (0, 1))
        if min(columns, rows) < 1:
            raise GuildhallError(f"{card.name} is too large for {paper.title()} paper.")
        return cls(page, shape, bleed, columns, rows)

    def corner(self, place: int, *, turned: bool = False) -> Point:
        """A card's top left. `turned` is the same card with the page turned on its long edge."""
        row, column = divmod(place, self.columns)
        if turned:
            column = self.columns - 1 - column
        return self._start(0, column, self.columns), self._start(1, row, self.rows)

    def crop_marks(self, corners: list[Point]) -> list[Stroke]:
        if self.shape.is_hex:
            return [
                _beyond(start, end, 0.6, 2.4 + self.bleed)
                for points in map(self.shape.outline, corners)
                for one, other in zip(points, [*points[1:], points[0]], strict=True)
                for start, end in ((one, other), (other, one))
            ]
        xs, ys = (
            sorted({round(corner[axis] + edge, 3) for corner, edge in product(corners, (0, size))})
            for axis, size in enumerate(self.shape.size)
        )
        cuts = [((x, ys[0]), (x, ys[-1])) for x in xs] + [((xs[0], y), (xs[-1], y)) for y in ys]
        near, far = self.bleed + 1, self.bleed + 4.5
        return [_beyond(*ends, near, far) for a, b in cuts for ends in ((a, b), (b, a))]

    def _start(self, axis: int, index: int, count: int) -> float:
        gap = _gap(self.shape, self.bleed)
        step = self.shape.size[axis] + gap
        return (self.page[axis] - count * step + gap) / 2 + index * step


def _gap(shape: Shape, bleed: float) -> float:
    return max(_HEX_GAP, 2 * bleed + 2) if shape.is_hex else 2 * bleed


def _beyond(start: Point, end: Point, near: float, far: float) -> Stroke:
    """A mark that continues a cut past its end."""
    dx, dy = ((b - a) / math.dist(start, end) for a, b in zip(start, end, strict=True))
    return (end[0] + dx * near, end[1] + dy * near), (end[0] + dx * far, end[1] + dy * far)
