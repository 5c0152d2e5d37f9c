"""The sheets of a Gamma Guild pack, and the checks that span them."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from guildhall.core.errors import Problem, suggest
from guildhall.core.pack import Copies, Name, Pack, Row
from guildhall.games.gamma_guild.pack.effects import PERKS, TRAITS
from guildhall.games.gamma_guild.pack.feasibility import can_complete
from guildhall.games.gamma_guild.rules import terms as t

FEWEST_GUILD_CARDS = 5  # The starting perk, and one day's members.
MOST_GUILD_CARDS = 60  # A pile is a native int with a bit for each card.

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

_SETS_REQUIREMENT = ("min_members", "one_of_each", "same_level", "level_per_face_up")


class QuestRow(Row):
    """A quest card. Twelve are dealt to the grid, so a pack needs at least twelve."""

    sheet = "quests"

    name: Name = Field(description="The quest's name.")
    level: int | None = Field(
        None,
        ge=1,
        le=30,
        description="The total to reach. Empty if the trait sets the requirement.",
    )
    lead: Type | None = Field(None, description="The lead type. Empty for none.")
    trait: Annotated[str, TRAITS] = Field("", description="In force while the quest is face up.")
    picture: Picture = Field("flag", description="The picture on the card.")


class MemberRow(Row):
    """A guild card: a member on the front, a perk on the back."""

    sheet = "members"

    name: Name = Field(description="The member's name.")
    type: Type = Field(description="The member's type.")
    level: int = Field(ge=1, le=9, description="What the member adds to a quest's total.")
    perk: Name = Field(description="The perk on the back: a name from the perks sheet.")
    copies: Copies = Field(1, description="How many of this card the deck holds.")
    picture: Picture = Field("shield-halved", description="The member's emblem.")


class PerkRow(Row):
    """A perk, printed on the back of each guild card that names it."""

    sheet = "perks"

    name: Name = Field(description="The perk's name.")
    effect: Annotated[str, PERKS] = Field(pattern=r"\w", description="What it does, once.")
    picture: Picture = Field("star", description="The picture on the card.")


def guild_cards(pack: Pack) -> list[tuple[str, MemberRow, PerkRow]]:
    """Each physical card, with the name that notation knows it by."""
    perks = {perk.name.casefold(): perk for perk in pack.rows(PerkRow)}
    return [
        (f"{row.name} {copy + 1}" if copy else row.name, row, perks[row.perk.casefold()])
        for row in pack.rows(MemberRow)
        for copy in range(row.copies)
    ]


def problems(pack: Pack) -> Iterator[Problem]:
    quests, members = pack.rows(QuestRow), pack.rows(MemberRow)
    if len(quests) < t.COLUMNS * t.ROWS:
        yield Problem(f"The grid takes 12 quests, and there are {len(quests)}.", "quests")
    size = sum(member.copies for member in members)
    if not FEWEST_GUILD_CARDS <= size <= MOST_GUILD_CARDS:
        limits = f"{FEWEST_GUILD_CARDS} to {MOST_GUILD_CARDS}"
        yield Problem(f"The guild deck takes {limits} cards, and there are {size}.", "members")
    yield from _member_problems(pack)
    deck = [member for member in members for _ in range(member.copies)]
    for row, quest in enumerate(quests):
        if quest.level is None and not quest.trait.startswith(_SETS_REQUIREMENT):
            traits = ", ".join(_SETS_REQUIREMENT)
            message = f"A quest with no level needs one of these traits: {traits}."
            yield Problem(message, "quests", row, "level")
        elif size <= MOST_GUILD_CARDS and not can_complete(quest, deck):
            message = f"No group of members can complete {quest.name} without a perk."
            yield Problem(message, "quests", row, warning=True)


def _member_problems(pack: Pack) -> Iterator[Problem]:
    perks = [perk.name.casefold() for perk in pack.rows(PerkRow)]
    names = {member.name.casefold() for member in pack.rows(MemberRow)}
    for row, member in enumerate(pack.rows(MemberRow)):
        if member.perk.casefold() not in perks:
            message = f"There is no perk {member.perk!r}. {suggest(member.perk, perks)}"
            yield Problem(message, "members", row, "perk")
        for copy in range(2, member.copies + 1):
            if f"{member.name} {copy}".casefold() in names:
                message = f"Copy {copy} is called '{member.name} {copy}', as another member is."
                yield Problem(message, "members", row, "name")
