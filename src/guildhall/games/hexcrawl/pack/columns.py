"""The kinds of column that the sheets share."""

from typing import Annotated, Any

from pydantic import AfterValidator, Field

from guildhall.core.errors import suggest
from guildhall.core.pack import Name
from guildhall.drawing.icons import icon_names


def _known_icon(name: str) -> str:
    name, names = name.casefold(), icon_names()
    if name not in names:
        raise ValueError(f"Font Awesome has no free icon {name!r}. {suggest(name, names)}")
    return name


def _colour(text: str) -> str:
    if len(text) != 7 or text[0] != "#" or set(text[1:].lower()) - set("0123456789abcdef"):
        raise ValueError(f"Write a colour as # and six hex digits, as in #a8c686, not {text!r}.")
    return text.lower()


def number(least: int, most: int, description: str, default: Any = ...) -> Any:
    return Field(default, ge=least, le=most, description=description)


def column(description: str, default: Any = ...) -> Any:
    return Field(default, description=description)


Icon = Annotated[Name, AfterValidator(_known_icon)]
Colour = Annotated[Name, AfterValidator(_colour)]
ICON = "A free Font Awesome icon, such as tree."
PROSE = "A line of story."
