"""The closed vocabularies of effects, and the rules text that each prints."""

from itertools import groupby

from guildhall.core.effects import Amount, Term, Vocabulary, Word
from guildhall.core.text import count, signed

MOST_EFFECTS = 3  # In one cell.
MOST_CARDS = 5  # Drawn or discarded by one effect.
_FREE_PLAY = "You may play a card for free."


def _cards(name: str, sentence: str) -> Term:
    return Term(name, lambda n: sentence.format(count(n, "card")), (Amount(1, MOST_CARDS),))


_IMMEDIATE = [
    _cards("draw", "Draw {}."),
    _cards("discard", "Discard {}."),
    Term("discard_hand", "Discard your hand."),
    Term("free_play", _FREE_PLAY),
    Term("miss_turn", "Miss your next turn."),
    _cards("rivals_draw", "Each rival draws {}."),
    _cards("rivals_discard", "Each rival discards {}."),
]
_AIMED = [
    Term("move_modifier", "Move a living character’s top modifier to another."),
    Term("remove_modifier", "Discard a living character’s top modifier."),
    Term("remove_all_modifiers", "Discard all of a living character’s modifiers."),
    Term("revive", "Discard a character’s death: they live again."),
]
_ANSWERS = [
    Term("cancel", "Cancel it."),
    Term("redirect", "Turn it on another character."),
]
_LASTING = [
    Term("hand_size", lambda n: f"Hand size {signed(n)}.", (Amount(-4, 4),)),
    Term(
        "bonus",
        lambda icon, n: f"{signed(n)} while the {icon} shows.",
        (Word(label="icon"), Amount(-99, 99)),
    ),
    Term("cannot_die", "This character cannot die."),
    Term("inconsolable", "Takes no positive modifiers."),
    Term("no_events", "You cannot play events."),
    Term("late_death", "You may play a death as your second action."),
]

IMMEDIATE = Vocabulary("immediate effect", _IMMEDIATE, MOST_EFFECTS)
EVENT = Vocabulary("event effect", [*_AIMED, *_ANSWERS, *_IMMEDIATE], MOST_EFFECTS)
LASTING = Vocabulary("lasting effect", _LASTING, MOST_EFFECTS)

AIMED = frozenset(term.name for term in _AIMED)
ANSWERS = frozenset(term.name for term in _ANSWERS)


def text_of(vocabulary: Vocabulary, cell: str) -> str:
    """A cell's rules text. Free plays in a row read as one sentence."""
    sentences = []
    for sentence, run in groupby(effect.text() for effect in vocabulary.parse(cell)):
        times = len(list(run))
        several = f"You may play {times} cards for free."
        sentences += [several] if sentence == _FREE_PLAY and times > 1 else [sentence] * times
    return " ".join(sentences)


_REMINDERS = {
    "cannot_die": "Cannot die.",
    "inconsolable": "Inconsolable.",
    "no_events": "No events.",
    "late_death": "Death as 2nd action.",
}


def reminder(cell: str) -> str:
    """A persistent effect, short enough for the ribbon across a portrait."""
    return " ".join(_REMINDERS.get(effect.name) or effect.text() for effect in LASTING.parse(cell))
