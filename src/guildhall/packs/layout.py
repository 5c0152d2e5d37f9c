"""Where cards and crop marks go on a page. All lengths are in millimetres."""

import math
from dataclasses import dataclass
from itertools import product

from guildhall.core.errors import GuildhallError
from guildhall.core.game import Card

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}

_MARGIN = 7.5  # Lets nine poker cards onto Letter.
_HEX_GAP = 5.0

Point = tuple[float, float]
Stroke = tuple[Point, Point]


@dataclass(frozen=True)
class Layout:
    """A centred grid. Cards touch, so that one cut serves two; hexes stand apart."""

    page: Point
    size: Point
    is_hex: bool
    columns: int
    rows: int

    @classmethod
    def of(cls, card: Card, paper: str) -> "Layout":
        page, size, is_hex = PAPERS[paper], (card.width, card.height), card.shape == "hex"
        gap = _HEX_GAP if is_hex else 0
        margin = _MARGIN + gap
        columns, rows = (int((page[i] - 2 * margin + gap) // (size[i] + gap)) for i in (0, 1))
        if min(columns, rows) < 1:
            raise GuildhallError(f"{card.name} is too large for {paper.title()} paper.")
        return cls(page, size, is_hex, columns, rows)

    def corner(self, place: int, *, turned: bool = False) -> Point:
        """A card's top left. `turned` is the same card with the page turned on its long edge."""
        row, column = divmod(place, self.columns)
        if turned:
            column = self.columns - 1 - column
        return self._start(0, column, self.columns), self._start(1, row, self.rows)

    def outline(self, corner: Point) -> list[Point]:
        (x, y), (width, height) = corner, self.size
        shares = [(0.0, 0.0), (1, 0), (1, 1), (0, 1)]
        if self.is_hex:
            shares = [(0.25, 0), (0.75, 0), (1, 0.5), (0.75, 1), (0.25, 1), (0, 0.5)]
            shares = shares if width > height else [(down, across) for across, down in shares]
        return [(x + across * width, y + down * height) for across, down in shares]

    def crop_marks(self, corners: list[Point]) -> list[Stroke]:
        if self.is_hex:
            return [
                _beyond(start, end, 0.6, 2.4)
                for points in map(self.outline, corners)
                for one, other in zip(points, [*points[1:], points[0]], strict=True)
                for start, end in ((one, other), (other, one))
            ]
        xs, ys = (
            sorted({round(corner[axis] + edge, 3) for corner, edge in product(corners, (0, size))})
            for axis, size in enumerate(self.size)
        )
        cuts = [((x, ys[0]), (x, ys[-1])) for x in xs] + [((xs[0], y), (xs[-1], y)) for y in ys]
        return [_beyond(*ends, 1, 4.5) for a, b in cuts for ends in ((a, b), (b, a))]

    def _start(self, axis: int, index: int, count: int) -> float:
        gap = _HEX_GAP if self.is_hex else 0
        step = self.size[axis] + gap
        return (self.page[axis] - count * step + gap) / 2 + index * step


def _beyond(start: Point, end: Point, near: float, far: float) -> Stroke:
    """A mark that continues a cut past its end."""
    dx, dy = ((b - a) / math.dist(start, end) for a, b in zip(start, end, strict=True))
    return (end[0] + dx * near, end[1] + dy * near), (end[0] + dx * far, end[1] + dy * far)
