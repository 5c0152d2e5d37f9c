"""A pack's rows by the numbers that the rules give them, and the words that they print."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from string import ascii_lowercase, digits
from typing import Protocol, cast, get_args

from guildhall.core.effects import Effect
from guildhall.core.pack import Pack
from guildhall.games.gloom.pack import effects
from guildhall.games.gloom.pack.sheets import (
    Character,
    Death,
    DeckCard,
    Event,
    Family,
    Icon,
    Layer,
    Modifier,
    Symbol,
)

MISFITS = Family(
    name="The Misfits",
    emblem="umbrella",
    colour="ochre",
    flavour="One from each family, shown the door on the same wet night. They share a cab.",
)


def deck_rows(pack: Pack) -> tuple[DeckCard, ...]:
    return (*pack.rows(Modifier), *pack.rows(Event), *pack.rows(Death))


@dataclass(frozen=True)
class Sign:
    """How a story icon is drawn: as a symbol, or else as letters in a ring."""

    symbol: str | None
    letters: str = ""


def signs(icons: Sequence[Icon]) -> dict[str, Sign]:
    """No two are alike. What the pack asks for comes first, and then what a name suggests."""
    found: dict[str, Sign] = {}
    for candidates in (_asked_for, _suggested):
        for icon in icons:
            free = (sign for sign in candidates(icon) if sign not in found.values())
            if icon.name not in found and (sign := next(free, None)):
                found[icon.name] = sign
    return found


def _asked_for(icon: Icon) -> Iterator[Sign]:
    if icon.symbol:
        yield Sign(icon.symbol)
    if icon.letters:
        yield Sign(None, icon.letters)


def _suggested(icon: Icon) -> Iterator[Sign]:
    if icon.name in get_args(Symbol):
        yield Sign(icon.name)
    initial = icon.name[0].upper()[0]
    for second in ("", *icon.name[1:], *digits, *ascii_lowercase):
        yield Sign(None, initial + second)


class Catalogue:
    never_changes = True

    def __init__(self, pack: Pack) -> None:
        self.cards = deck_rows(pack)
        self.characters = pack.rows(Character)
        self.families = (*pack.rows(Family), MISFITS)
        self.icons = pack.rows(Icon)
        self.signs = signs(self.icons)
        self.titles = [row.name for row in self.cards]
        self.card_number = {row.name: number for number, row in enumerate(self.cards)}
        self.character_number = {row.name: number for number, row in enumerate(self.characters)}

    def card(self, name: str) -> DeckCard:
        return self.cards[self.card_number[name]]

    def character(self, name: str) -> Character:
        return self.characters[self.character_number[name]]

    def family(self, name: str) -> Family:
        return next(row for row in self.families if row.name.casefold() == name.casefold())

    def born_into(self, family: Family) -> list[int]:
        name = family.name.casefold()
        return [n for n, row in enumerate(self.characters) if row.family.casefold() == name]

    def icon_number(self, name: str | None) -> int:
        """From 1, and 0 for no icon or a blank."""
        return next((n for n, icon in enumerate(self.icons, 1) if icon.name == name), 0)

    def icon_name(self, number: int) -> str | None:
        return self.icons[number - 1].name if number else None

    def family_name(self, family: int) -> str:
        """Empty for a seat that has not chosen one."""
        return self.families[family].name if family >= 0 else ""

    def title(self, card: int) -> str:
        return f"“{self.cards[card].name}”"

    def name(self, character: int) -> str:
        return self.characters[character].name


class _HasCatalogue(Protocol):
    catalogue: Catalogue


def catalogue_of(game: object) -> Catalogue:
    return cast("_HasCatalogue", game).catalogue


def kind_of(card: DeckCard) -> str:
    return card.sheet.removesuffix("s")


def with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def rules_of(card: DeckCard) -> list[tuple[str, str]]:
    """Each sentence of a card's rules, after its timing: "immediate", "response" and so on."""
    if isinstance(card, Event):
        return _rules_of_event(card)
    assert isinstance(card, Layer)
    immediate = effects.text_of(effects.IMMEDIATE, card.immediate)
    if immediate and card.trigger:
        immediate = f"On the {card.trigger}: {immediate}"
    modifier = card if isinstance(card, Modifier) else None
    where = {"dead": "Only on the dead.", "either": "Even on the dead."}
    rules = [
        ("requirement", where.get(modifier.played_on, "") if modifier else ""),
        ("requirement", f"Needs the {card.requires}." if card.requires else ""),
        ("requirement", f"Not on the {card.forbids}." if card.forbids else ""),
        ("immediate", immediate),
        ("continuous", " ".join(text for _, text in _lasting(card, "continuous"))),
        ("persistent", effects.LASTING.text(modifier.persistent) if modifier else ""),
    ]
    return [(timing, text) for timing, text in rules if text]


def _rules_of_event(event: Event) -> list[tuple[str, str]]:
    response, own_turn = (effects.text_of(effects.EVENT, cell) for cell in event.uses)
    rules = []
    if event.requires:
        rules.append(("requirement", f"One of your living must show the {event.requires}."))
    if event.answers:
        rules.append(("response", f"Answers {with_article(event.answers)}. {response}"))
    if own_turn:
        rules.append(("immediate", f"Or, in your turn: {own_turn}" if response else own_turn))
    return rules


def _lasting(card: DeckCard, timing: str) -> Iterator[tuple[Effect, str]]:
    for effect in effects.LASTING.parse(getattr(card, timing, "")):
        hides_it = effect.name == "bonus" and isinstance(card, Death) and card.icon
        yield effect, effects.bonus_beneath(*effect.values) if hides_it else effect.text()


@lru_cache(maxsize=2048)
def in_force(card: DeckCard, timing: str, icon: str | None) -> tuple[str, ...]:
    """A card's continuous or persistent effects, but for a bonus that the icon does not earn."""
    return tuple(
        text
        for effect, text in _lasting(card, timing)
        if effect.name != "bonus" or icon in (effect.values[0], *effects.icons_in(effect.values[0]))
    )


def choices_on(card: DeckCard) -> list[list[list[Effect]]]:
    """The branches of each `may` on a card, in the order printed."""
    if isinstance(card, Event):
        parsed = [effect for cell in card.uses for effect in effects.EVENT.parse(cell)]
    else:
        parsed = effects.IMMEDIATE.parse(getattr(card, "immediate", ""))
    return [effects.branches(effect.values[0]) for effect in parsed if effect.name == "may"]


def story_line(card: DeckCard, character: str | None) -> str:
    """The line of story that a card offers."""
    if card.story:
        return card.story.replace("{name}", character or "someone")
    title = card.name
    if isinstance(card, Layer):
        title = f"{character} {title[0].lower()}{title[1:]}"
    stop = "" if title[-1] in ".!?…" else "."
    return f"{title}{stop} {card.flavour}".strip()
