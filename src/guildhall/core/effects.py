"""Closed vocabularies of effects, typed in a cell as `adjacent_level +2; ban_perks`."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from guildhall.core.errors import suggest


def plain_minus(text: str) -> str:
    """The text with each typographic minus or dash as a hyphen."""
    return re.sub("[\u2010-\u2015\u2212\ufe63\uff0d]", "-", text)


@dataclass(frozen=True)
class Amount:
    least: int
    most: int

    def read(self, word: str) -> int:
        word = plain_minus(word)
        if re.fullmatch(r"[+-]?[0-9]{1,9}([.,]00?)?", word):
            number = int(re.split("[.,]", word)[0])
            if self.least <= number <= self.most:
                return number
        raise ValueError(f"{word[:40]!r} is not a whole number from {self.least} to {self.most}.")

    def write(self, value: Any) -> str:
        return f"{value:+d}" if self.least < 0 else str(value)

    def __str__(self) -> str:
        return f"<{self.write(self.least)} to {self.write(self.most)}>"


@dataclass(frozen=True)
class Word:
    """One of `choices`. With none, any word: the game's `check_pack` looks it up."""

    choices: tuple[str, ...] = ()
    label: str = "name"

    def read(self, word: str) -> str:
        if self.choices and word not in self.choices:
            raise ValueError(f"{word[:40]!r} is not known. {suggest(word, self.choices)}")
        if len(word) > 60 or not word.isprintable():
            raise ValueError(f"{word[:40]!r} cannot be a {self.label}.")
        return word

    def write(self, value: Any) -> str:
        return str(value)

    def __str__(self) -> str:
        return f"<{'|'.join(self.choices) or self.label}>"


@dataclass(frozen=True)
class Phrase(Word):
    """All of an effect's words, which may be none. A subclass reads them and tidies them."""


@dataclass(frozen=True)
class Term:
    """One kind of effect. `text` is its rules text: a format string, or a function."""

    name: str
    text: str | Callable[..., str]
    parameters: tuple[Amount | Word, ...] = ()

    def usage(self) -> str:
        return " ".join([self.name, *map(str, self.parameters)])


@dataclass(frozen=True)
class Effect:
    term: Term
    values: tuple[Any, ...]

    @property
    def name(self) -> str:
        return self.term.name

    def text(self) -> str:
        text = self.term.text
        return text.format(*self.values) if isinstance(text, str) else text(*self.values)

    def __str__(self) -> str:
        pairs = zip(self.term.parameters, self.values, strict=True)
        words = [self.name, *(parameter.write(value) for parameter, value in pairs)]
        return " ".join(filter(None, words))


class Vocabulary:
    """The effects that a column may hold. Use it as `Annotated[str, vocabulary]`."""

    def __init__(self, noun: str, terms: Sequence[Term], most: int = 1) -> None:
        self.noun = noun
        self.terms = {term.name: term for term in terms}
        self.most = most

    def parse(self, cell: str) -> list[Effect]:
        cell = re.sub(r"(?<!\S)([+-])\s+(?=[0-9])", r"\1", plain_minus(cell.casefold()))
        parts = [self._name_first(part.split()) for part in cell.split(";") if part.strip()]
        if len(parts) > self.most:
            raise ValueError(f"This cell holds {len(parts)} effects; the limit is {self.most}.")
        return [self._effect(words[0], words[1:]) for words in parts]

    def text(self, cell: str) -> str:
        """The rules text to print for a cell."""
        return " ".join(effect.text() for effect in self.parse(cell))

    def _name_first(self, words: list[str]) -> list[str]:
        """Accepts `adjacent level` and `adjacent-level` for `adjacent_level`."""
        term = self.terms.get(words[0])
        counted = term is not None and any(isinstance(p, Amount) for p in term.parameters[:1])
        wordy = counted and words[1:] and words[1].isalpha()  # As in `discard hand`.
        if term is None or len(term.parameters) != len(words) - 1 or wordy:
            for length in range(min(len(words), 5), 0, -1):
                if (name := "_".join(words[:length]).replace("-", "_")) in self.terms:
                    return [name, *words[length:]]
        return words

    def _effect(self, name: str, words: list[str]) -> Effect:
        term = self.terms.get(name)
        if term is None:
            raise ValueError(f"There is no {self.noun} {name[:40]!r}. {suggest(name, self.terms)}")
        if term.parameters and isinstance(term.parameters[0], Phrase):
            words = [" ".join(words)]
        if len(words) != len(term.parameters):
            raise ValueError(f"Write this {self.noun} as: {term.usage()}")
        return Effect(term, tuple(p.read(w) for p, w in zip(term.parameters, words, strict=True)))

    def _tidy(self, cell: str) -> str:
        return "; ".join(str(effect) for effect in self.parse(cell))

    def __get_pydantic_core_schema__(
        self, source: Any, handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        return core_schema.no_info_after_validator_function(self._tidy, handler(source))
