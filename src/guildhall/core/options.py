"""A game's options. Each reads Python values and the text of a command line or a form."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from guildhall.core.errors import GuildhallError, suggest


@dataclass(frozen=True)
class Choice:
    """One of a few words. `choices` maps each to its label."""

    name: str
    label: str
    help: str
    default: str
    choices: Mapping[str, str]

    def read(self, value: object) -> str:
        return _one_of(self.name, value, self.choices)


@dataclass(frozen=True)
class Number:
    name: str
    label: str
    help: str
    default: int
    least: int
    most: int

    def read(self, value: object) -> int:
        text = str(value).strip()
        if not re.fullmatch(r"-?[0-9]{1,18}", text) or not self.least <= int(text) <= self.most:
            raise GuildhallError(
                f"Option {self.name} is a whole number from {self.least} to {self.most}, "
                f"not {text[:40]!r}."
            )
        return int(text)


@dataclass(frozen=True)
class Several:
    """As many choices as the default has, such as an army for each seat. Typed as `a,b`."""

    name: str
    label: str
    help: str
    default: tuple[str, ...]
    choices: Mapping[str, str]

    def read(self, value: object) -> list[str]:
        parts = value if isinstance(value, list | tuple) else str(value).split(",")
        if len(parts) != len(self.default):
            raise GuildhallError(
                f"Option {self.name} takes {len(self.default)} names, "
                f"as in {self.name}={','.join(self.default)}."
            )
        return [_one_of(self.name, part, self.choices) for part in parts]


Option = Choice | Number | Several


def read_options(known: Sequence[Option], given: Mapping[str, object]) -> dict[str, Any]:
    """Every option's value, checked, with defaults filled in."""
    names = [option.name for option in known]
    for name in given:
        if name not in names:
            raise GuildhallError(f"There is no option {name[:40]!r}. {suggest(name, names)}")
    return {option.name: option.read(given.get(option.name, option.default)) for option in known}


def _one_of(name: str, value: object, choices: Mapping[str, str]) -> str:
    word = str(value).strip().casefold()
    for choice in choices:
        if choice.casefold() == word:
            return choice
    raise GuildhallError(f"Option {name} cannot be {word[:40]!r}. {suggest(word, choices)}")
