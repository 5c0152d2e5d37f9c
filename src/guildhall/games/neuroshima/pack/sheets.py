"""The two sheets of a pack."""

import re
from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from guildhall.core.effects import Effect
from guildhall.core.errors import suggest
from guildhall.core.pack import Copies, Name, Pack, Row, Text
from guildhall.drawing.icons import icon_names
from guildhall.games.neuroshima.pack.effects import (
    ABILITIES,
    MARKS,
)

SIDES = ("north", "north_east", "south_east", "south", "south_west", "north_west")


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
    """An army. The first rows are the seats' defaults."""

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
    blurb: Text = Field("", description="A few lines on how it plays.")
    partner_points: int = Field(
        13, ge=1, le=99, description="Its HQ's hit points as one of the two against one."
    )
    venom_markers: int = Field(2, ge=0, le=18, description="How many it has, if it uses venom.")
    paralysis_markers: int = Field(
        6, ge=0, le=18, description="How many it has, if it uses paralysis."
    )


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


def army_row(pack: Pack, army: str) -> ArmyRow:
    return next(row for row in pack.rows(ArmyRow) if row.id == army)
