from typing import Literal

from pydantic import Field

from guildhall.kit import Copies, Name, Row


class Fruit(Row):
    """A card in the orchard."""

    sheet = "fruit"
    name: Name
    worth: int = Field(ge=0, le=20, description="Its points, once it is carried home.")
    noise: int = Field(ge=0, le=9, description="The farmer wakes at 6.")
    copies: Copies = 1
    picture: Literal["apple-whole", "carrot", "lemon", "pepper-hot"] = "apple-whole"
