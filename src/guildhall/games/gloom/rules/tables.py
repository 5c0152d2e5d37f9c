"""A pack as the rules read it. It is built once, and all of a game's states share it."""

from typing import Any, Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.arrays import array, zeros
from guildhall.games.gloom.rules import faces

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

# What an event does to the character, or to the card, that it is aimed at.
MOVE_MODIFIER: Final = 1
REMOVE_MODIFIER: Final = 2
REMOVE_ALL_MODIFIERS: Final = 3
REVIVE: Final = 4
CANCEL: Final = 5
REDIRECT: Final = 6

# How a game ended.
FAMILY_GONE: Final = 1
NOTHING_CAN_CHANGE: Final = 2
OUT_OF_ROUNDS: Final = 3

# Actions. Those that name a character or a card follow, where `Box` says.
PASS: Final = 0
DISCARD_HAND: Final = 1
FIRST_FAMILY: Final = 2
FIRST_CHARACTER: Final = FIRST_FAMILY + MOST_FAMILIES + 1


@mypyc_attr(serializable=True)
class Lasting:
    """A continuous or a persistent effect."""

    def __init__(self) -> None:
        self.hand_size: i64 = 0
        self.bonus: i64 = 0
        self.bonus_icon: i64 = faces.NO_ICON
        self.cannot_die = False
        self.inconsolable = False
        self.no_events = False
        self.late_death = False


@mypyc_attr(serializable=True)
class Card:
    def __init__(self, kind: i64, copies: i64) -> None:
        self.kind = kind
        self.copies = copies
        self.keeps: i64 = -1
        self.prints: i64 = 0
        self.on_living = True
        self.on_dead = False
        self.requires: i64 = faces.NO_ICON
        self.trigger: i64 = faces.NO_ICON
        self.answers: i64 = NOTHING
        self.deed: i64 = NOTHING
        self.immediate: vec[i64] = zeros(0)  # Tasks with no seat yet, in the order printed.
        self.continuous = Lasting()
        self.persistent = Lasting()

    def print_in(self, place: i64, ink: i64) -> None:
        self.keeps &= ~place
        self.prints = (self.prints & ~place) | ink

    def over(self, face: i64) -> i64:
        """What shows once this card is laid on the face."""
        return (face & self.keeps) | self.prints


@mypyc_attr(serializable=True)
class Box:
    """The cards and characters, and the numbering of the actions that name them."""

    def __init__(self, cards: list[Card], families: list[int], players: i64, first: i64) -> None:
        self.cards = cards
        self.copies = array([card.copies for card in cards])
        self.answers = array([card.answers for card in cards])
        self.families = array(families)  # Each is one bit for every member.
        self.misfits: i64 = len(families)  # The family made of those set aside.
        self.characters: i64 = FAMILY_SIZE * len(families)
        self.nobody: i64 = self.characters  # The target of a card that needs none.
        self.players = players
        self.first = first  # The seat that the host chose to start, or CHANCE.
        self.first_card: i64 = FIRST_CHARACTER + self.characters
        self.first_play: i64 = self.first_card + len(cards)
        self.action_count: i64 = self.first_play + len(cards) * (self.nobody + 1)
        self.actions: list[Any] = list(range(self.action_count))  # As objects, to be shared.
        self._no_effect = Lasting()

    def play_action(self, card: i64, target: i64) -> i64:
        return self.first_play + card * (self.nobody + 1) + target

    def card_of(self, action: i64) -> i64:
        return (action - self.first_play) // (self.nobody + 1)

    def target_of(self, action: i64) -> i64:
        return (action - self.first_play) % (self.nobody + 1)

    def continuous(self, face: i64) -> Lasting:
        card = faces.text_card(face)
        return self._no_effect if card == faces.NO_CARD else self.cards[card].continuous

    def persistent(self, face: i64) -> Lasting:
        card = faces.persistent_card(face)
        return self._no_effect if card == faces.NO_CARD else self.cards[card].persistent

    def worth(self, face: i64) -> i64:
        """A character's self-worth: the points that show, and any bonus for the icon."""
        icon = faces.icon(face)
        return (
            faces.points(face)
            + _bonus(self.continuous(face), icon)
            + _bonus(self.persistent(face), icon)
        )

    def hand_change(self, face: i64) -> i64:
        return self.continuous(face).hand_size + self.persistent(face).hand_size


def _bonus(effect: Lasting, icon: i64) -> i64:
    return effect.bonus if effect.bonus_icon == icon else 0
