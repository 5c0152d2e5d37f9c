"""A game's options. Each reads Python values and the text of a command line or a form."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from guildhall.core.errors import GuildhallError, suggest
from guildhall.core.text import listed

_TRUTHS = {"true": "yes", "on": "yes", "1": "yes", "false": "no", "off": "no", "0": "no"}


@dataclass(frozen=True)
class Choice:
    """One of a few words. `choices` maps each to its label.

    `players` gives the numbers of players for any word that does not fit them all.
    """

    name: str
    label: str
    help: str
    default: str
    choices: Mapping[str, str]
    players: Mapping[str, Sequence[int]] = field(default_factory=dict)

    def read(self, value: object) -> str:
        if set(self.choices) == {"yes", "no"}:
            value = _TRUTHS.get(str(value).strip().casefold(), value)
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
    """As many choices as the default has, such as an army for each seat. Typed as `a,b`.

    `further` has the defaults of the seats that a larger table adds.
    """

    name: str
    label: str
    help: str
    default: tuple[str, ...]
    choices: Mapping[str, str]
    further: tuple[str, ...] = ()

    def read(self, value: object) -> list[str]:
        parts = value if isinstance(value, list | tuple) else str(value).split(",")
        if len(parts) != len(self.default):
            each = f" for {len(self.default)} players" if self.further else ""
            raise GuildhallError(
                f"Option {self.name} takes {len(self.default)} names{each}, "
                f"as in {self.name}={','.join(self.default)}."
            )
        return [_one_of(self.name, part, self.choices) for part in parts]


Option = Choice | Number | Several


def fitting(option: Choice, players: int) -> list[str]:
    return [word for word in option.choices if players in option.players.get(word, (players,))]


def for_players(option: Option, players: int) -> Option:
    """The option with the default that it has at a table of this size."""
    if isinstance(option, Several) and option.further:
        return replace(option, default=(option.default + option.further)[:players])
    if isinstance(option, Choice) and option.default not in (words := fitting(option, players)):
        return replace(option, default=words[0])
    return option


def read_options(
    known: Sequence[Option], given: Mapping[str, object], players: int
) -> dict[str, Any]:
    """Every option's value, checked, with defaults filled in."""
    names = [option.name for option in known]
    for name in given:
        if name not in names:
            raise GuildhallError(f"There is no option {name[:40]!r}. {suggest(name, names)}")
    sized = [for_players(option, players) for option in known]
    for option in sized:  # First, since a wrong table size is the cause of what else is wrong.
        if isinstance(option, Choice) and option.name in given:
            _require_fit(option, option.read(given[option.name]), players)
    return {option.name: option.read(given.get(option.name, option.default)) for option in sized}


def _require_fit(option: Choice, word: str, players: int) -> None:
    if word not in (words := fitting(option, players)):
        needed = listed([str(number) for number in option.players[word]], "or")
        raise GuildhallError(
            f"Option {option.name}={word} is for {needed} players; "
            f"with {players}, it can be {listed(words, 'or')}."
        )


def _one_of(name: str, value: object, choices: Mapping[str, str]) -> str:
    word = str(value).strip().casefold()
    for choice in choices:
        if choice.casefold() == word:
            return choice
    raise GuildhallError(f"Option {name} cannot be {word[:40]!r}. {suggest(word, choices)}")
