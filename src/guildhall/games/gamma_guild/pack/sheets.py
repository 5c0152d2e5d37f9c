"""The sheets of a Gamma Guild pack."""

from typing import Annotated, Literal

from pydantic import Field

from guildhall.core.pack import Copies, Name, Pack, Row, Text
from guildhall.games.gamma_guild.pack.effects import PERKS, TRAITS

Type = Literal["strength", "agility", "intelligence"]
Picture = Literal[
    "anchor", "archway", "bell", "binoculars", "bolt", "book-skull", "bridge", "bugs",
    "bullhorn", "campground", "cat", "chess-knight", "chess-rook", "cloud-bolt", "coins",
    "compass", "crosshairs", "crow", "crown", "dove", "dragon", "drum", "dungeon", "eye",
    "feather", "fire", "flag", "flask", "frog", "gem", "ghost", "hammer", "handshake",
    "hat-wizard", "horse", "hourglass", "key", "leaf", "map", "mask", "masks-theater", "moon",
    "mountain", "mug-hot", "route", "sailboat", "scale-balanced", "scroll", "shield-halved",
    "skull", "smog", "snowflake", "spider", "star", "tree", "trophy", "volcano", "wand-sparkles",
    "water", "wheat-awn", "wind",
]  # fmt: skip


class QuestRow(Row):
    """A quest card. Twelve are dealt to the grid, so a pack needs at least twelve."""

    sheet = "quests"

    name: Name = Field(description="The quest's name.")
    level: int | None = Field(
        None,
        ge=1,
        le=30,
        description="The total to reach. Empty if a trait sets the requirement.",
    )
    lead: Type | None = Field(None, description="The lead type. Empty for none.")
    trait: Annotated[str, TRAITS] = Field("", description="In force while the quest is face up.")
    picture: Picture = Field("flag", description="The picture on the card.")
    flavour: Text = Field("", description="A short line for the card. It has no effect.")


class MemberRow(Row):
    """A guild card: a member on the front, a perk on the back."""

    sheet = "members"

    name: Name = Field(description="The member's name.")
    type: Type = Field(description="The member's type.")
    level: int = Field(ge=1, le=9, description="What the member adds to a quest's total.")
    perk: Name = Field(description="The perk on the back: a name from the perks sheet.")
    copies: Copies = Field(1, description="How many of this card the deck holds.")
    picture: Picture = Field("shield-halved", description="The member's emblem.")
    flavour: Text = Field("", description="A short line for the card. It has no effect.")


class PerkRow(Row):
    """A perk, printed on the back of each guild card that names it."""

    sheet = "perks"

    name: Name = Field(description="The perk's name.")
    effect: Annotated[str, PERKS] = Field(pattern=r"\w", description="What it does, once.")
    picture: Picture = Field("star", description="The picture on the card.")
    flavour: Text = Field("", description="A short line for the card. It has no effect.")


def guild_cards(pack: Pack) -> list[tuple[str, MemberRow, PerkRow]]:
    """Each physical card, with the name that notation knows it by."""
    perks = {perk.name.casefold(): perk for perk in pack.rows(PerkRow)}
    return [
        (f"{row.name} {copy + 1}" if copy else row.name, row, perks[row.perk.casefold()])
        for row in pack.rows(MemberRow)
        for copy in range(row.copies)
    ]
