"""A pack as the rules read it. It is built once, and all of a game's positions share it."""

from typing import Any, Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.arrays import array, zeros
from guildhall.core.bits import has
from guildhall.games.gloom.rules import faces, tasks
from guildhall.games.gloom.rules.rulings import Rulings

HAND_SIZE: Final = 5
FAMILY_SIZE: Final = 5
MOST_FAMILIES: Final = 8
MOST_ROUNDS: Final = 200
MOST_PLAYS: Final = 30  # In one turn. It stops a pack's free plays or responses from looping.

# Kinds of card.
NOTHING: Final = 0
MODIFIER: Final = 1
EVENT: Final = 2
DEATH: Final = 3
# With the kinds, these are the sorts to which a free play can be limited.
NEGATIVE: Final = 4
POSITIVE: Final = 5
ANY_SORT: Final = 0  # In place of a set of sorts.

# What an event does to the characters, or to the card, that it is aimed at.
MOVE_MODIFIER: Final = 1
REMOVE_MODIFIER: Final = 2
REMOVE_ALL_MODIFIERS: Final = 3
REPLACE_MODIFIER: Final = 4
REVIVE: Final = 5
FREE_DEATH: Final = 6
SWAP_MODIFIERS: Final = 7
MOVE_DEATH: Final = 8
REMOVE_CHARACTERS: Final = 9
CANCEL: Final = 10
REDIRECT: Final = 11

# How a game ended.
FAMILY_GONE: Final = 1
NOTHING_CAN_CHANGE: Final = 2
OUT_OF_ROUNDS: Final = 3

# Actions. Those that name a character or a card follow, where `Box` says.
PASS: Final = 0
DISCARD_HAND: Final = 1
FIRST_FAMILY: Final = 2
FIRST_OPTION: Final = FIRST_FAMILY  # Once families are chosen, their numbers answer choices.
FIRST_CHARACTER: Final = FIRST_FAMILY + MOST_FAMILIES + 1


@mypyc_attr(serializable=True)
class Lasting:
    """A continuous or a persistent effect."""

    def __init__(self) -> None:
        self.hand_size: i64 = 0
        self.bonuses: vec[i64] = zeros(0)  # The points for each icon. Empty if it has none.
        self.toll: i64 = 0  # The discards that each modifier played costs the owner.
        self.cannot_die = False
        self.inconsolable = False
        self.no_events = False
        self.late_death = False

    def bonus(self, icon: i64) -> i64:
        return self.bonuses[icon] if len(self.bonuses) > 0 else i64(0)


@mypyc_attr(serializable=True)
class Card:
    """Its effects are tasks with no seat yet, in the order printed."""

    def __init__(self, kind: i64, copies: i64) -> None:
        self.kind = kind
        self.copies = copies
        self.sorts: i64 = 0
        self.requires: i64 = faces.NO_ICON
        self.immediate: vec[i64] = zeros(0)
        self.choices: list[list[list[int]]] = []  # For each `may`, the effects of each branch.
        # Of a modifier or a death.
        self.keeps: i64 = -1
        self.prints: i64 = 0
        self.on_living = True
        self.on_dead = False
        self.forbids: i64 = faces.NO_ICON
        self.trigger: i64 = faces.NO_ICON
        self.lasts = False  # Whether it has a continuous effect.
        self.continuous = Lasting()
        self.persistent = Lasting()
        # Of an event. `deed` and `immediate` are its use in its player's own turn.
        self.only_responds = False
        self.deed: i64 = NOTHING
        self.deed_icon: i64 = faces.NO_ICON
        self.answers: i64 = NOTHING
        self.retort: i64 = NOTHING  # Its deed as a response.
        self.after_retort: vec[i64] = zeros(0)

    def print_in(self, place: i64, ink: i64) -> None:
        self.keeps &= ~place
        self.prints = (self.prints & ~place) | ink

    def over(self, face: i64) -> i64:
        """What shows once this card is laid on the face."""
        showing = (face & self.keeps) | self.prints
        return showing | faces.print_bonus_icon(faces.icon(face if self.kind == DEATH else showing))

    def is_among(self, sorts: i64) -> bool:
        return sorts == ANY_SORT or self.sorts & sorts != 0

    def is_positive(self) -> bool:
        return has(self.sorts, POSITIVE)

    def minds_icons(self) -> bool:
        return self.requires != faces.NO_ICON or self.forbids != faces.NO_ICON

    def accepts(self, icon: i64) -> bool:
        """Whether it may be played on a character who shows the icon."""
        if self.requires != faces.NO_ICON:
            return icon == self.requires
        return self.forbids == faces.NO_ICON or icon != self.forbids

    def is_triggered_by(self, face: i64) -> bool:
        return self.trigger == faces.NO_ICON or self.trigger == faces.icon(face)

    def names_two(self) -> bool:
        deed = self.deed
        return deed in (SWAP_MODIFIERS, MOVE_DEATH, REMOVE_CHARACTERS)


@mypyc_attr(serializable=True)
class Box:
    """The cards and characters, and the numbering of the actions that name them."""

    def __init__(
        self, cards: list[Card], families: list[int], players: i64, rulings: Rulings
    ) -> None:
        self.cards = cards
        self.copies = array([card.copies for card in cards])
        self.answers = array([card.answers for card in cards])
        self.deaths = array([number for number, card in enumerate(cards) if card.kind == DEATH])
        self.families = array(families)  # Each is a set of characters.
        self.misfits: i64 = len(families)  # The family made of those set aside.
        self.characters: i64 = FAMILY_SIZE * len(families)
        self.nobody: i64 = self.characters  # The target of a card that needs none.
        self.players = players
        self.rulings = rulings
        self._no_effect = Lasting()
        self.first_card: i64 = FIRST_CHARACTER + self.characters
        self.first_play: i64 = self.first_card + len(cards)
        self.action_count: i64 = self.first_play + len(cards) * (self.nobody + 1)
        self.actions: list[Any] = list(range(self.action_count))  # As objects, to be shared.

    def play_action(self, card: i64, target: i64) -> i64:
        return self.first_play + card * (self.nobody + 1) + target

    def card_of(self, action: i64) -> i64:
        return (action - self.first_play) // (self.nobody + 1)

    def target_of(self, action: i64) -> i64:
        return (action - self.first_play) % (self.nobody + 1)

    def neighbour(self, seat: i64, side: i64) -> i64:
        """Left is the next seat in turn order, and right the one before."""
        return (seat + (i64(1) if side == tasks.LEFT else self.players - 1)) % self.players

    def branches(self, choice: i64) -> list[list[int]]:
        return self.cards[tasks.number(choice)].choices[tasks.detail(choice)]

    def face_of(self, stack: list[int]) -> i64:
        face: i64 = faces.BARE
        for card in stack:
            face = self.cards[card].over(face)
        return face

    def clear_through(self, stack: list[int]) -> i64:
        """The places where none of these cards prints."""
        clear: i64 = -1
        for card in stack:
            clear &= self.cards[card].keeps
        return clear

    def continuous(self, face: i64) -> Lasting:
        card = faces.text_card(face)
        return self._no_effect if card == faces.NO_CARD else self.cards[card].continuous

    def persistent(self, face: i64) -> Lasting:
        card = faces.persistent_card(face)
        return self._no_effect if card == faces.NO_CARD else self.cards[card].persistent

    def is_plain(self, face: i64) -> bool:
        """Whether no lasting effect is active, as on most characters. It spares looking."""
        if faces.persistent_card(face) != faces.NO_CARD:
            return False
        return face == faces.BARE or not self.cards[faces.text_card(face)].lasts

    def worth(self, face: i64) -> i64:
        return worth_with(face, self.continuous(face), self.persistent(face))


def worth_with(face: i64, continuous: Lasting, persistent: Lasting) -> i64:
    """A character's self-worth: the points that show, and any bonuses for the icon."""
    bonuses = continuous.bonus(faces.bonus_icon(face)) + persistent.bonus(faces.icon(face))
    return faces.points(face) + bonuses
