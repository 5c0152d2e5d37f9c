"""The two sheets of a pack, and what must hold across their cells."""

import re
from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from guildhall.core.effects import Effect
from guildhall.core.errors import Problem, suggest
from guildhall.core.pack import Copies, Name, Pack, Row, Text
from guildhall.drawing.icons import icon_names
from guildhall.games.neuroshima.pack.effects import (
    ABILITIES,
    GIFTS,
    IMPLANTS,
    INSTANTS,
    MARKS,
    MINE,
)

SIDES = ("north", "north_east", "south_east", "south", "south_west", "north_west")
MOST_KINDS = 50  # A draw names a tile by an action's number.
MOST_HQS = 3
DECK_SIZES = range(6, 201)


def _army_id(text: str) -> str:
    word = "-".join(text.casefold().split())
    if not re.fullmatch(r"[a-z0-9][a-z0-9-]{0,39}", word):
        raise ValueError("An army's id has up to 40 letters, digits and hyphens, as in old-guard.")
    return word


def _initiative(cell: object) -> str:
    words = re.split(r"[\s,;/+&]+", re.sub(r"\.0\b", "", str(cell)).strip())
    values = [word for word in words if word]
    if not all(re.fullmatch("[0-9]", value) for value in values):
        raise ValueError(f"Write Initiatives from 0 to 9, as in 2 or 2 1, not {str(cell)[:40]!r}.")
    if len(values) > 3 or len(set(values)) < len(values):
        raise ValueError("A tile has up to three Initiatives, all different.")
    return " ".join(sorted(values, reverse=True))


def _colour(text: str) -> str:
    if not re.fullmatch(r"#?[0-9a-fA-F]{6}", text.strip()):
        raise ValueError(f"Write a colour as #RRGGBB, as in #c8912b, not {text[:40]!r}.")
    return "#" + text.strip().lstrip("#").lower()


def _icon(text: str) -> str:
    name = text.strip().casefold()
    if name and name not in icon_names():
        raise ValueError(f"There is no icon {name[:40]!r}. {suggest(name, icon_names())}")
    return name


ArmyId = Annotated[str, AfterValidator(_army_id)]
Icon = Annotated[str, AfterValidator(_icon)]
Side = Annotated[str, MARKS]


class ArmyRow(Row):
    """An army. The first two rows are the default pairing."""

    sheet: ClassVar[str] = "armies"
    unique: ClassVar[tuple[str, ...]] = ("id",)

    id: ArmyId = Field(description="What the tiles sheet and the armies option call it.")
    name: Name = Field(description="Its name as players see it.")
    hq_points: int = Field(20, ge=1, le=99, description="The hit points of each of its HQs.")
    hq_weight: int = Field(
        1, ge=1, le=5, description="At the end, its weakest HQ's points count this many times."
    )
    gambles: int = Field(0, ge=0, le=18, description="Gambles gained after placing the HQ.")
    gamble_limit: int = Field(
        0,
        ge=0,
        le=18,
        description="The most Gambles it may hold. Above 0, its Warriors' abilities must be paid "
        "for and its discards earn Gambles.",
    )
    colour: Annotated[str, AfterValidator(_colour)] = Field(
        "#7d8590", description="Its tiles' colour, as #RRGGBB."
    )
    icon: Icon = Field("flag", description="Its emblem: a free, solid Font Awesome icon's name.")
    blurb: Text = Field("", description="A line on how it plays.")


class TileRow(Row):
    """A kind of tile. Its sides are as printed, clockwise from the top."""

    sheet: ClassVar[str] = "tiles"
    unique: ClassVar[tuple[str, ...]] = ("army", "name")

    army: ArmyId = Field(description="An id from the armies sheet.")
    name: Name = Field(description="Its name, which no other tile of the army has.")
    copies: Copies = Field(1, description="How many the army has.")
    kind: Literal["hq", "warrior", "module", "implant", "foundation", "instant"] = Field(
        description="HQs are placed at set-up. The rest make the deck."
    )
    initiative: Annotated[str, BeforeValidator(_initiative)] = Field(
        "", description="The phases in which it attacks, as in 2 or 2 1. Empty for none."
    )
    toughness: int = Field(0, ge=0, le=9, description="Wounds that it survives. Not for an HQ.")
    north: Side = Field("", description="The marks on its top side, as in melee 2; armor.")
    north_east: Side = Field("", description="The marks on its upper right side.")
    south_east: Side = Field("", description="The marks on its lower right side.")
    south: Side = Field("", description="The marks on its bottom side.")
    south_west: Side = Field("", description="The marks on its lower left side.")
    north_west: Side = Field("", description="The marks on its upper left side.")
    abilities: Annotated[str, ABILITIES] = Field(
        "", description="What it does, as in initiative_bonus 1; melee_bonus 1."
    )
    icon: Icon = Field("", description="Its picture: an icon's name. Empty for the army's emblem.")

    def initiatives(self) -> list[int]:
        return [int(value) for value in self.initiative.split()]

    def marks(self) -> list[list[Effect]]:
        return [MARKS.parse(getattr(self, side)) for side in SIDES]

    def effects(self) -> list[Effect]:
        return ABILITIES.parse(self.abilities)


def tiles_of(pack: Pack, army: str) -> list[TileRow]:
    return [row for row in pack.rows(TileRow) if row.army == army]


def problems(pack: Pack) -> Iterator[Problem]:
    ids = [army.id for army in pack.rows(ArmyRow)]
    if not ids:
        yield Problem("A pack needs at least one army.", ArmyRow.sheet)
    for index, army in enumerate(pack.rows(ArmyRow)):
        for column, message, warning in _army_faults(army, tiles_of(pack, army.id)):
            yield Problem(message, ArmyRow.sheet, index, column, warning)
    for index, tile in enumerate(pack.rows(TileRow)):
        if tile.army not in ids:
            message = f"There is no army {tile.army!r}. {suggest(tile.army, ids)}"
            yield Problem(message, TileRow.sheet, index, "army")
        for column, message in _tile_errors(tile):
            yield Problem(message, TileRow.sheet, index, column)
        for column, message in _tile_doubts(tile):
            yield Problem(message, TileRow.sheet, index, column, warning=True)


def _army_faults(army: ArmyRow, tiles: list[TileRow]) -> Iterator[tuple[str, str, bool]]:
    hqs = sum(tile.copies for tile in tiles if tile.kind == "hq")
    deck = sum(tile.copies for tile in tiles) - hqs
    used = {effect.name for tile in tiles if tile.copies for effect in tile.effects()}
    if not 1 <= hqs <= MOST_HQS:
        yield "id", f"{army.name} has {hqs} HQ tiles; it needs 1 to {MOST_HQS}.", False
    if deck not in DECK_SIZES:
        span = f"{DECK_SIZES[0]} to {DECK_SIZES[-1]}"
        yield "id", f"{army.name} has a deck of {deck} tiles; it needs {span}.", False
    if len(tiles) > MOST_KINDS:
        yield "id", f"{army.name} has {len(tiles)} kinds of tile; the limit is {MOST_KINDS}.", False
    if army.gambles > army.gamble_limit:
        yield "gambles", f"This is above the limit of {army.gamble_limit} Gambles.", False
    needy = sorted(used & {"contract", "paid_sniper", "black_market", "capital"})
    if needy and not army.gamble_limit:
        yield "gamble_limit", f"{army.name} can hold no Gambles, but uses {needy[0]}.", True
    if "battle" not in used:
        yield "id", f"{army.name} has no tile that starts a battle.", True


def _tile_errors(tile: TileRow) -> Iterator[tuple[str, str]]:
    names = [effect.name for effect in tile.effects()]
    own = {"instant": set(INSTANTS), "implant": set(IMPLANTS), "foundation": {MINE.name}}
    for kind, words in own.items():
        found = [name for name in names if name in words]
        if tile.kind == kind and len(found) != 1:
            yield "abilities", f"Every {kind} has exactly one of: {', '.join(sorted(words))}."
        elif tile.kind != kind and found:
            hint = " On a unit, write pusher." if found[0] == "push_back" else ""
            yield "abilities", f"Only a tile of the kind {kind} can have {found[0]}.{hint}"
    if len(set(names)) < len(names):
        yield "abilities", "An ability is listed twice."
    for side, marks in zip(SIDES, tile.marks(), strict=True):
        words_here = [str(mark) if mark.name == "link_for" else mark.name for mark in marks]
        if len(set(words_here)) < len(words_here):
            yield side, "A mark is listed twice."
    if tile.kind in ("instant", "foundation"):
        if len(names) > 1:
            yield "abilities", f"A tile of the kind {tile.kind} has one ability only."
        for column in ("initiative", "toughness", *SIDES):
            if getattr(tile, column):
                yield column, f"A tile of the kind {tile.kind} is not a unit. Leave this empty."
    if tile.kind == "hq" and tile.toughness:
        yield "toughness", "An HQ's hit points are hq_points in the armies sheet."
    if "object" in names and tile.kind != "hq":
        yield "abilities", "Only a tile of the kind hq can have object."
    for name in ("contract", "explosives", "boarding", "reconnaissance", "sabotage", "revival"):
        if name in names and tile.kind == "hq":
            yield "abilities", f"An HQ cannot have {name}."
    if "pusher" in names and tile.kind == "implant":
        yield "abilities", "An Implant cannot have pusher."


def _tile_doubts(tile: TileRow) -> Iterator[tuple[str, str]]:
    names = {effect.name for effect in tile.effects()}
    marks = [mark for side in tile.marks() for mark in side]
    kinds = {mark.name for mark in marks}
    linked = {mark.values[0] for mark in marks if mark.name == "link_for"}
    if kinds & {"melee", "ranged"} and not tile.initiative:
        yield "initiative", "It has an attack but no Initiative, so it never strikes."
    if "link" not in kinds and (idle := sorted(names & set(GIFTS) - linked)):
        yield "abilities", f"No side has a link, so {idle[0]} reaches nobody."
    if ("link" in kinds and not names & set(GIFTS)) or linked - names:
        yield "abilities", "It has a link with no ability to pass through it."
    if ("explosive" in kinds) != ("explosives" in names):
        yield "abilities", "Explosives need both the ability and a side marked explosive."
