"""What the card templates are given, for the screen and for print alike."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import Any, get_args

from guildhall.core.game import Card, Face
from guildhall.core.text import signed
from guildhall.games.gloom.pack import effects, sheets
from guildhall.games.gloom.pack.catalogue import Catalogue, Sign, kind_of, rules_of
from guildhall.games.gloom.pack.sheets import Character, DeckCard, Event, Layer, Modifier

# A nameplate, a portrait's trimmings, and the card behind them.
_COLOURS = {
    "plum": ("#4b2a55", "#9a62ab", "#d9c9dd"),
    "teal": ("#17494f", "#3f9aa0", "#bfd8d6"),
    "moss": ("#38481f", "#7d9442", "#d0d7b8"),
    "crimson": ("#6b1c28", "#c2434f", "#e6c6c2"),
    "ochre": ("#634510", "#c9962b", "#e8d8ae"),
    "indigo": ("#262f63", "#6674c4", "#c8cde6"),
    "rust": ("#6e3012", "#c96a35", "#e9cdb8"),
    "slate": ("#333b45", "#7d8b9b", "#cfd4da"),
}
_MOURNING = ("#241b2d", "#b89a5a", "#e9dfc8")
_ANIMALS = ("hound", "goose", "cat", "horse")


def portrait_parts(character: Character) -> dict[str, str]:
    """The parts that the pack names. The name picks the others, the same way every time."""

    def part(column: str, choices: Any, *unless_asked: str) -> str:
        given: str | None = getattr(character, column)
        usual = [choice for choice in get_args(choices) if choice not in unless_asked]
        digest = blake2b(f"{column} {character.name}".encode(), digest_size=4).digest()
        return given or usual[int.from_bytes(digest, "big") % len(usual)]

    profile = part("profile", sheets.Profile, *_ANIMALS)
    plain = profile in _ANIMALS  # Hair and props are cut to fit a human head.
    return {
        "profile": profile,
        "hair": character.hair or "none" if plain else part("hair", sheets.Hair),
        "hat": part("hat", sheets.Hat, "diving-helmet"),
        "whiskers": character.whiskers or "none",
        "collar": part("collar", sheets.Collar),
        "prop": character.prop or "none" if plain else part("prop", sheets.Prop),
    }


def character_face(catalogue: Catalogue, character: Character) -> Face:
    family = catalogue.family(character.family)
    data = {
        "name": character.name,
        "flavour": character.flavour,
        "emblem": family.emblem,
        "colour": dict(zip(("deep", "bright", "wash"), _COLOURS[family.colour], strict=True)),
        "parts": portrait_parts(character),
        **character.own_face.cells(),
    }
    return Face("character.svg", data)


def card_face(catalogue: Catalogue, card: DeckCard) -> Face:
    rules = rules_of(card)
    timings = [timing for timing, _ in rules]
    data: dict[str, Any] = {
        "name": card.name,
        "kind": kind_of(card),
        "flavour": card.flavour,
        "rules": card.own_face.text(" ".join(text for _, text in rules)),
        "timings": [timing for timing in timings if timing != "requirement"] or timings[:1],
        **card.own_face.cells(),
    }
    if isinstance(card, Event):
        return Face("event.svg", data | {"picture": card.picture})
    assert isinstance(card, Layer)
    data["points"] = [None if points is None else _slot(points) for points in card.points]
    sign = catalogue.signs.get(card.icon or "", Sign(None))
    data |= {"covers_icon": card.covers_icon, "symbol": sign.symbol, "letters": sign.letters}
    data |= {"picture": None, "reminder": ""}
    if isinstance(card, Modifier):
        data["picture"] = card.picture
        data["reminder"] = effects.reminder(card.persistent)
    return Face("layer.svg", data)


def mood(points: int) -> str:
    return "woe" if points < 0 else "joy" if points else "zero"


def _slot(points: int) -> dict[str, str]:
    return {"text": signed(points), "mood": mood(points)}


def back_face(row: Character | DeckCard, title: str, emblem: str, colours: Sequence[str]) -> Face:
    colour = dict(zip(("deep", "bright", "wash"), colours, strict=True))
    return Face(
        "back.svg", {"title": title, "emblem": emblem, "colour": colour, **row.own_face.back()}
    )


def cards(catalogue: Catalogue) -> list[Card]:
    """The deck has one back, which hides a card's kind. It is left off where light must pass."""
    made = []
    for character in catalogue.characters:
        family = catalogue.family(character.family)
        back = back_face(character, family.name, family.emblem, _COLOURS[family.colour])
        made.append(Card(character.name, 1, character_face(catalogue, character), back))
    for row in catalogue.cards:
        back = back_face(row, "Misfortunes", "crow", _MOURNING)
        made.append(Card(row.name, row.copies, card_face(catalogue, row), back, transparent=True))
    return made
