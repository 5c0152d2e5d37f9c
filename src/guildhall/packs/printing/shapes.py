"""The outline of a card or a hex. All lengths are in millimetres."""

from dataclasses import dataclass

from guildhall.core.game import Card

INSET = 0.5  # A face's very edge is blurred, or has a hairline to cut along.
RADIUS = 4.2  # A face may round its corners by this much.

Point = tuple[float, float]


@dataclass(frozen=True)
class Shape:
    size: Point
    is_hex: bool

    @classmethod
    def of(cls, card: Card) -> "Shape":
        return cls((card.width, card.height), card.shape == "hex")

    def outline(self, corner: Point = (0, 0)) -> list[Point]:
        """Clockwise, from the top left."""
        (x, y), (width, height) = corner, self.size
        shares = [(0.0, 0.0), (1, 0), (1, 1), (0, 1)]
        if self.is_hex and width > height:
            shares = [(0.25, 0), (0.75, 0), (1, 0.5), (0.75, 1), (0.25, 1), (0, 0.5)]
        elif self.is_hex:
            shares = [(0, 0.25), (0.5, 0), (1, 0.25), (1, 0.75), (0.5, 1), (0, 0.75)]
        return [(x + across * width, y + down * height) for across, down in shares]
