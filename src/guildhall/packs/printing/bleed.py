"""Carries the colours at a card's edge outward, so that a cut a little off shows no white.

It works on the drawn face, so a game's templates need know nothing of it.
"""

import math
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy.ndimage import distance_transform_edt

from guildhall.packs.printing.shapes import INSET, RADIUS, Shape

_OVERLAP = 0.5  # Millimetres of the border that lie under the face, so that no seam shows.

Places = NDArray[np.intp]


def extended(face: Image.Image, shape: Shape, bleed: float, *, whole: bool = False) -> Image.Image:
    """A face that was drawn with room for the bleed, with that filled.

    A hex's follows its outline, since its neighbours are near, unless it is to be `whole`.
    """
    return _copied(face, shape, bleed, whole, np.array(face))


def border(face: Image.Image, shape: Shape, bleed: float) -> Image.Image:
    """The bleed alone, to go beneath a face that stays as lines."""
    return _copied(face, shape, bleed, False, np.zeros((face.height, face.width, 4), np.uint8))


def _copied(
    face: Image.Image, shape: Shape, bleed: float, whole: bool, onto: NDArray[np.uint8]
) -> Image.Image:
    reach = bleed + INSET if shape.is_hex and not whole else math.inf
    places, sources = _copying(face.size, shape, bleed, reach)
    onto.reshape(-1, 4)[places] = np.asarray(face).reshape(-1, 4)[sources]
    return Image.fromarray(onto)


@lru_cache(maxsize=4)
def _copying(
    size: tuple[int, int], shape: Shape, bleed: float, reach: float
) -> tuple[Places, Places]:
    """The dots of the border, and for each the nearest that is safely on the card."""
    (width, height), step = shape.size, (shape.size[0] + 2 * bleed) / size[0]
    x = ((np.arange(size[0]) + 0.5) * step - bleed)[None, :]
    y = ((np.arange(size[1]) + 0.5) * (height + 2 * bleed) / size[1] - bleed)[:, None]
    if shape.is_hex:
        depth, points = np.full((size[1], size[0]), np.inf), shape.outline()
        for (ax, ay), (bx, by) in pairwise([*points, points[0]]):
            inward = ((bx - ax) * (y - ay) - (by - ay) * (x - ax)) / math.hypot(bx - ax, by - ay)
            depth = np.minimum(depth, inward)
    else:
        radius = min(RADIUS, width / 2, height / 2)
        across = np.maximum(abs(x - width / 2) - width / 2 + radius, 0)
        down = np.maximum(abs(y - height / 2) - height / 2 + radius, 0)
        depth = radius - np.hypot(across, down)
    rows, columns = distance_transform_edt(
        depth < INSET, return_distances=False, return_indices=True
    )
    places = np.flatnonzero((depth < INSET + _OVERLAP) & (depth > -reach))
    return places, (rows * size[0] + columns).ravel()[places]
