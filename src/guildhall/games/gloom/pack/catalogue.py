"""A pack's rows by the numbers that the rules give them, and the words that they print."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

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
)

if TYPE_CHECKING:
    from guildhall.games.gloom.game import Gloom
    from guildhall.games.gloom.state import GloomState

MISFITS = Family(
    name="The Misfits",
    emblem="umbrella",
    colour="ochre",
    flavour="One from each family, shown the door on the same wet night. They share a cab.",
)


def deck_rows(pack: Pack) -> tuple[DeckCard, ...]:
    return (*pack.rows(Modifier), *pack.rows(Event), *pack.rows(Death))


class Catalogue:
    def __init__(self, pack: Pack) -> None:
        self.cards = deck_rows(pack)
        self.characters = pack.rows(Character)
        self.families = (*pack.rows(Family), MISFITS)
        self.icons = pack.rows(Icon)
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

    def symbol(self, icon: str | None) -> str | None:
        return next((row.symbol for row in self.icons if row.name == icon), None)


def catalogue_of(state: GloomState) -> Catalogue:
    return cast("Gloom", state.game).catalogue


def kind_of(card: DeckCard) -> str:
    return card.sheet.removesuffix("s")


def with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def rules_of(card: DeckCard) -> list[tuple[str, str]]:
    """Each sentence of a card's rules, after its timing: "immediate", "response" and so on."""
    if isinstance(card, Event):
        text = effects.text_of(effects.EVENT, card.effect)
        if card.answers:
            return [("response", f"Answers {with_article(card.answers)}. {text}")]
        return [("immediate", text)]
    assert isinstance(card, Layer)
    immediate = effects.text_of(effects.IMMEDIATE, card.immediate)
    if immediate and card.trigger:
        immediate = f"On the {card.trigger}: {immediate}"
    modifier = card if isinstance(card, Modifier) else None
    where = {"dead": "Only on the dead.", "either": "Even on the dead."}
    rules = [
        ("requirement", where.get(modifier.played_on, "") if modifier else ""),
        ("requirement", f"Needs the {card.requires}." if card.requires else ""),
        ("immediate", immediate),
        ("continuous", effects.LASTING.text(card.continuous)),
        ("persistent", effects.LASTING.text(modifier.persistent) if modifier else ""),
    ]
    return [(timing, text) for timing, text in rules if text]


def in_force(card: DeckCard, timing: str, icon: str | None) -> list[str]:
    """A card's continuous or persistent effects, but for a bonus whose icon does not show."""
    return [
        effect.text()
        for effect in effects.LASTING.parse(getattr(card, timing, ""))
        if effect.name != "bonus" or effect.values[0] == icon
    ]


def story_line(card: DeckCard, character: str | None) -> str:
    """The line of story that a card offers."""
    if card.story:
        return card.story.replace("{name}", character or "someone")
    title = card.name
    if isinstance(card, Layer):
        title = f"{character} {title[0].lower()}{title[1:]}"
    stop = "" if title[-1] in ".!?…" else "."
    return f"{title}{stop} {card.flavour}".strip()
