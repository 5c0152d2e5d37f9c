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

from guildhall.packs.printing.shapes import Shape

_INSET = 0.5  # Millimetres. The edge itself is blurred, or has a hairline to cut along.
_RADIUS = 4.2  # A face may round its corners by this much.
_OVERLAP = 0.5  # How far the border lies under the face, so that no seam shows.

Places = NDArray[np.intp]


def border(face: Image.Image, shape: Shape, bleed: float, *, whole: bool = False) -> Image.Image:
    """What goes beneath a face that is drawn with room for the bleed.

    A hex's follows its outline, since its neighbours are near, unless it is to be `whole`.
    """
    reach = bleed + _INSET if shape.is_hex and not whole else math.inf
    places, sources = _copying(face.size, shape, bleed, reach)
    dots = np.frombuffer(face.tobytes(), np.uint32)
    made = np.zeros_like(dots)
    made[places] = dots[sources]
    return Image.frombytes("RGBA", face.size, made.tobytes())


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
        radius = min(_RADIUS, width / 2, height / 2)
        across = np.maximum(abs(x - width / 2) - width / 2 + radius, 0)
        down = np.maximum(abs(y - height / 2) - height / 2 + radius, 0)
        depth = radius - np.hypot(across, down)
    rows, columns = distance_transform_edt(
        depth < _INSET, return_distances=False, return_indices=True
    )
    places = np.flatnonzero((depth < _INSET + _OVERLAP) & (depth > -reach))
    return places, (rows * size[0] + columns).ravel()[places]
