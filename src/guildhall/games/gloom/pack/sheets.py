"""The sheets of a Gloom pack."""

import unicodedata
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from guildhall.core.pack import Copies, Name, Row, Text
from guildhall.games.gloom.pack import effects

BLANK = "blank"

# fmt: off
Symbol = Literal[
    "anchor", "award", "bat", "bell", "bolt", "bone", "book", "brain", "bug", "cat", "chair",
    "chess-rook", "cloud-bolt", "coins", "comment-slash", "crow", "crown", "dog", "dove", "droplet",
    "duck", "envelope", "eye", "feather-pointed", "fire", "fish", "flask", "frog", "gavel", "gem",
    "ghost", "goblet", "hat-wizard", "heart", "heart-crack", "horse", "hourglass-half", "key",
    "leaf", "life-ring", "masks-theater", "moon", "music", "paw", "ring", "ruler", "scroll",
    "shirt", "skull", "snowflake", "spider", "star", "sun", "tree", "umbrella", "user-secret",
    "wine-bottle", "wine-glass",
]
Colour = Literal["plum", "teal", "moss", "crimson", "ochre", "indigo", "rust", "slate"]
Profile = Literal[
    "hawk", "crone", "fine", "child", "bulbous", "long", "snub", "singing",
    "hound", "goose", "cat", "horse",
]
Hair = Literal[
    "none", "fringe", "bun", "ringlets", "tuft", "streaming", "plaits", "lank", "wild", "peruke",
]
Hat = Literal[
    "none", "coronet", "plume", "bonnet", "nightcap", "peaked-cap", "diving-helmet", "souwester",
    "bicorne", "top-hat", "veil", "bowler", "horns", "fez", "ribbon",
]
Whiskers = Literal["none", "moustache", "handlebar", "beard", "goatee"]
Collar = Literal["plain", "high", "pearls", "lace", "studded", "scarf", "bow", "ruff"]
Prop = Literal[
    "none", "monocle", "spectacles", "ear-trumpet", "candle", "pipe", "spyglass", "lily", "raven",
]
# fmt: on


def _one_word(text: str) -> str:
    if " " in text or ";" in text:
        raise ValueError("An icon's name is one word, such as raven.")
    return text.casefold()


def _two_at_most(text: str) -> str:
    letters = unicodedata.normalize("NFC", text)
    if len(letters) > 2:
        raise ValueError("A ring has room for two letters at most.")
    return letters


IconName = Annotated[Name, AfterValidator(_one_word)]
Points = Annotated[int, Field(ge=-99, le=99)]
Immediate = Annotated[str, effects.IMMEDIATE]
Lasting = Annotated[str, effects.LASTING]


def _part(what: str) -> Any:
    return Field(None, description=f"The portrait's {what}. Empty: chosen from the name.")


def _slot(which: str) -> Any:
    return Field(None, description=f"The {which} points. 0 covers; empty shows through.")


class Family(Row):
    """A family that a player can choose. A pack has four to eight."""

    sheet = "families"

    name: Name = Field(description="As in The Sallowbys.")
    emblem: Symbol = Field("key", description="The symbol on its members' nameplates.")
    colour: Colour = Field("slate", description="The colour of its members' cards.")
    flavour: Text = Field("", description="A line to introduce it.")


class Character(Row):
    """A member of a family, which has five. The portrait is a silhouette made of parts."""

    sheet = "characters"

    name: Name = Field(description="Short names suit a phone best.")
    family: Name = Field(description="A name from the families sheet.")
    profile: Profile | None = _part("face, or animal")
    hair: Hair | None = _part("hair")
    hat: Hat | None = _part("hat")
    whiskers: Whiskers | None = Field(None, description="The portrait's whiskers. Empty: none.")
    collar: Collar | None = _part("collar")
    prop: Prop | None = _part("belonging")
    flavour: Text = Field("", description="A line to introduce the character.")


class Icon(Row):
    """A story icon. A pack has up to fifteen."""

    sheet = "icons"

    name: IconName = Field(description="One word, which the cards use.")
    symbol: Symbol | None = Field(
        None, description="How it is drawn. Empty: the symbol of the same name, or else letters."
    )
    letters: Annotated[Text, AfterValidator(_two_at_most)] = Field(
        "", description="One or two, in a ring, for an icon with no symbol. Empty: from the name."
    )


class DeckCard(Row):
    name: Name = Field(description="The title. On a character, it should follow their name.")
    copies: Copies = Field(1, description="How many are in the deck.")
    flavour: Text = Field("", description="A line to read aloud.")
    story: Text = Field(
        "",
        description="The line of story offered; {name} is the character. "
        "Empty: the name, the title and the flavour.",
    )


class Layer(DeckCard):
    """A card that stays on a character."""

    top: Points | None = _slot("top")
    middle: Points | None = _slot("middle")
    bottom: Points | None = _slot("bottom")
    requires: IconName | None = Field(
        None, description="It can be played only on a character who shows this icon."
    )
    forbids: IconName | None = Field(
        None, description="It cannot be played on a character who shows this icon."
    )
    trigger: IconName | None = Field(
        None, description="The immediate effect fires only if this icon showed before the play."
    )
    immediate: Immediate = Field("", description="Fires once, for the character's owner.")
    continuous: Lasting = Field(
        "", description="Active while this card's text shows. A card may hold three bonuses."
    )
    icon: IconName | None = Field(
        None,
        description="A story icon, or blank to cover one. Empty shows through. "
        "A death's bonus looks at the icon beneath its own.",
    )

    @property
    def points(self) -> tuple[int | None, int | None, int | None]:
        return self.top, self.middle, self.bottom

    @property
    def covers_icon(self) -> bool:
        return self.icon is not None


class Modifier(Layer):
    """A transparent card that changes a character's self-worth."""

    sheet = "modifiers"

    picture: Symbol | None = Field(
        None, description="Printed in the portrait area, where it covers a reminder."
    )
    played_on: Literal["living", "dead", "either"] = Field(
        "living", description="Which characters can take it."
    )
    persistent: Lasting = Field(
        "", description="Active until both its mark and its reminder are covered."
    )

    @property
    def covers_icon(self) -> bool:
        return bool(self.icon or self.persistent)


class Event(DeckCard):
    """A card that has its effect and is discarded."""

    sheet = "events"

    answers: Literal["event", "death", "modifier"] | None = Field(
        None, description="Makes its effect a response to a rival who plays such a card."
    )
    effect: Annotated[str, effects.EVENT] = Field(description="What it does, in order.")
    own_turn: Annotated[str, effects.EVENT] = Field(
        "", description="A second use for a response: what it does if played in your own turn."
    )
    requires: IconName | None = Field(
        None, description="One of the player's own living characters must show this icon."
    )
    picture: Symbol = Field("star", description="The picture on the card.")

    @property
    def uses(self) -> tuple[str, str]:
        """Its effect as a response, and in its player's own turn. Either may be empty."""
        return (self.effect, self.own_turn) if self.answers else ("", self.effect)


class Death(Layer):
    """A transparent card that ends a character whose self-worth is below 0."""

    sheet = "deaths"
