"""One cell's text to its value, and back."""

import re
import unicodedata
from decimal import Decimal
from typing import Any

from guildhall.core.effects import plain_minus
from guildhall.core.errors import suggest
from guildhall.core.text import single_spaced
from guildhall.packs.schema import Column, loosely

_YES = ("yes", "y", "true", "1", "x", "✓", "✔")
_NO = ("no", "n", "false", "0")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_LIKE_A_FORMULA = re.compile(r"'*[=+\-@]")


def tidy(text: str) -> str:
    """The text as a person sees it: one line, single spaces, nothing invisible."""
    return single_spaced(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)))


def read_cell(column: Column, text: str) -> Any:
    """The value of a tidy cell that is not empty. Raises ValueError with the cause."""
    if not column.is_prose:
        text = " ".join(text.split())
    if text.startswith("'") and _LIKE_A_FORMULA.match(text):
        text = text[1:]
    if column.holds is bool:
        return _yes_or_no(text)
    if column.holds is int:
        return _whole_number(text)
    return _choice(text, [str(choice) for choice in column.choices]) if column.choices else text


def write_cell(value: object) -> str:
    """A value as text. An apostrophe keeps a spreadsheet from running it as a formula."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str) and _LIKE_A_FORMULA.match(value):
        return f"'{value}"
    return "" if value is None else str(value)


def _whole_number(text: str) -> int:
    digits = re.sub(r"^'|(?<=^[+-]) ", "", plain_minus(unicodedata.normalize("NFKC", text)))
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}", digits):
        raise ValueError(
            f"{text!r} could mean thousands or decimals. Write a whole number with digits alone."
        )
    if re.fullmatch(r"[+-]?[0-9]{1,12}([.,][0-9]{0,20})?([eE][+-]?0?[0-9])?", digits):
        number = Decimal(digits.replace(",", "."))
        if number == int(number):
            return int(number)
    raise ValueError(f"{text[:40]!r} is not a whole number.")


def _yes_or_no(text: str) -> bool:
    word = re.sub(r"[.,]0+$", "", text.casefold())
    if word not in _YES + _NO:
        raise ValueError(f"Write yes or no, not {text[:40]!r}.")
    return word in _YES


def _choice(text: str, choices: list[str]) -> str:
    for same in (str, str.casefold, loosely):
        found = [choice for choice in choices if same(choice) == same(text)]
        if len(found) == 1 and same(text):
            return found[0]
    raise ValueError(f"{text[:40]!r} is not known. {suggest(text, choices)}")
