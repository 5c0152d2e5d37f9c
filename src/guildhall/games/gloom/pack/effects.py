"""The closed vocabularies of effects, and the rules text that each prints."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import groupby

from guildhall.core.effects import Amount, Effect, Phrase, Term, Vocabulary, Word
from guildhall.core.text import count, listed, signed

MOST_EFFECTS = 5  # In one cell.
MOST_CARDS = 5  # Drawn, discarded or taken by one effect.
SORTS = {
    "death": "a death",
    "event": "an event",
    "modifier": "a modifier",
    "negative": "a negative modifier",
    "positive": "a positive modifier",
}
_FREE_PLAY = "You may play a card for free."


@dataclass(frozen=True)
class _Sorts(Phrase):
    """The sorts of card that a free play allows, as in `death/event`. None allows any."""

    def read(self, word: str) -> str:
        plain = re.sub(r"\b(negative|positive)[ _-]modifiers?\b", r"\1", word)
        named = [w for w in re.findall(r"[^\s,/|]+", plain) if w not in ("a", "an", "or")]
        sorts = {Word(tuple(SORTS)).read(one.removesuffix("s")) for one in named}
        return "/".join(sort for sort in SORTS if sort in sorts)

    def __str__(self) -> str:
        return f"<nothing for any card, or some of {'/'.join(SORTS)}>"


@dataclass(frozen=True)
class _Branches(Phrase):
    def read(self, word: str) -> str:
        options = [" and ".join(map(str, branch)) for branch in branches(word)]
        if len(set(options)) < len(options):
            raise ValueError("The two branches of this choice are the same.")
        return " or ".join(options)

    def __str__(self) -> str:
        return "<effect> [and <effect>] [or <effect> [and <effect>]]"


def branches(phrase: str) -> list[list[Effect]]:
    """The effects of each branch of a `may`."""
    between = rf" or (?!(?:an? )?(?:{'|'.join(SORTS)}))"  # Not the one in `death or event`.
    parts = [branch.split(" and ") for branch in re.split(between, f" {phrase} ")]
    if len(parts) > 2 or any(len(b) > 2 or not all(map(str.strip, b)) for b in parts):
        raise ValueError(f"Write this as: may {_Branches()}")
    return [[_BRANCH.parse(part)[0] for part in branch] for branch in parts]


def runs(parsed: list[Effect]) -> list[list[Effect]]:
    """A cell's effects, and then those of each of its branches."""
    return [parsed, *(run for e in parsed if e.name == "may" for run in branches(e.values[0]))]


def icons_in(word: str, known: Collection[str] = ()) -> list[str]:
    """The icons of a bonus, as in `raven/coin`. An icon's own name may hold a slash."""
    return [word] if word in known else [icon for icon in word.split("/") if icon] or [word]


def sorts_text(sorts: Iterable[str]) -> str:
    return listed([SORTS[sort] for sort in sorts if sort], "or") or "a card"


def branch_text(branch: list[Effect]) -> str:
    """As in "draw 2 cards and discard 1 card", to follow "You may"."""
    return " and ".join(map(_clause, branch))


def _clause(effect: Effect) -> str:
    text = effect.text().removesuffix(".").removeprefix("You may ")
    text = re.sub(r"^Each rival (\w+)s ", r"have each rival \1 ", text)
    text = re.sub(r"^Your (\w+ neighbour) may ", r"let your \1 ", text)
    return text[0].lower() + text[1:]


def _may(phrase: str) -> str:
    options = branches(phrase)
    between = ", or " if any(len(branch) > 1 for branch in options) else " or "
    return f"You may {between.join(map(branch_text, options))}."


def _bonus(icons: str, points: int) -> str:
    return f"{signed(points)} while the {listed(icons_in(icons), 'or')} shows."


def bonus_beneath(icons: str, points: int) -> str:
    """The text of a bonus on a death whose own icon hides the one that earns it."""
    return f"{signed(points)} if laid on the {listed(icons_in(icons), 'or')}."


def _cards(name: str, sentence: str) -> Term:
    return Term(name, lambda n: sentence.format(count(n, "card")), (Amount(1, MOST_CARDS),))


def _neighbour(name: str, verb: str) -> Term:
    return Term(
        name,
        lambda side, n: f"Your {side} neighbour may {verb} {n} of your cards at random.",
        (Word(("left", "right")), Amount(1, MOST_CARDS)),
    )


_PLAYS = [
    Term(
        "free_play",
        lambda sorts: f"You may play {sorts_text(sorts.split('/'))} for free.",
        (_Sorts(("death/event",)),),
    ),
    Term("play_taken", "You may play any of the cards taken for free."),
    Term("free_death_here", "You may play a death here for free."),
]
_PLAIN = [
    _cards("draw", "Draw {}."),
    Term("draw_up", "Draw up to your hand size."),
    _cards("discard", "Discard {}."),
    Term("discard_hand", "Discard your hand."),
    Term("discard_any", "Discard any number of cards."),
    Term("discard_down", "Discard down to your hand size."),
    Term("skip_draw", "Skip your next end-of-turn draw."),
    Term("miss_turn", "Miss your next turn."),
    _cards("rivals_draw", "Each rival draws {}."),
    _cards("rivals_discard", "Each rival discards {}."),
    _cards("take_from_rivals", "Take {} at random from each rival."),
    _neighbour("neighbour_discards", "discard"),
    _neighbour("neighbour_takes", "take"),
    *_PLAYS,
]
_IMMEDIATE = [*_PLAIN, Term("may", _may, (_Branches(("draw 2 and discard 1 or free_play",)),))]
_AIMED = [
    Term("move_modifier", "Move a living character’s top modifier to another."),
    Term("remove_modifier", "Discard a living character’s top modifier."),
    Term("remove_all_modifiers", "Discard all of a living character’s modifiers."),
    Term("swap_modifiers", "Swap the top modifiers of two living characters."),
    Term("replace_modifier", "Take a living character’s top modifier, and play yours there."),
    Term("revive", "Discard a character’s death: they live again."),
    Term("move_death", "Move a death to another who could take it: the first lives again."),
    Term(
        "free_death",
        "Play a death on anyone who shows the {}, even at 0 or above.",
        (Word(label="icon"),),
    ),
    Term("remove_characters", "One of your living and any one of the dead leave the game."),
]
_ANSWERS = [
    Term("cancel", "Cancel it."),
    Term("redirect", "Turn it on another character."),
]
_LASTING = [
    Term("hand_size", lambda n: f"Hand size {signed(n)}.", (Amount(-4, 4),)),
    Term("bonus", _bonus, (Word(label="icon/icon"), Amount(-99, 99))),
    Term("cannot_die", "This character cannot die."),
    Term("inconsolable", "Takes no positive modifiers."),
    Term("no_events", "You cannot play events."),
    Term("late_death", "You may play a death as your second action."),
    _cards("discard_on_modifier", "Discard {} for this, and for each modifier you play."),
]

_BRANCH = Vocabulary("effect to choose", _PLAIN)
IMMEDIATE = Vocabulary("immediate effect", _IMMEDIATE, MOST_EFFECTS)
EVENT = Vocabulary(
    "event effect",
    [*_AIMED, *_ANSWERS, *(term for term in _IMMEDIATE if term.name != "free_death_here")],
    MOST_EFFECTS,
)
LASTING = Vocabulary("lasting effect", _LASTING, MOST_EFFECTS)

AIMED = frozenset(term.name for term in _AIMED)
ANSWERS = frozenset(term.name for term in _ANSWERS)
PLAYS = frozenset(term.name for term in _PLAYS)


def text_of(vocabulary: Vocabulary, cell: str) -> str:
    """A cell's rules text. Free plays in a row read as one sentence."""
    sentences = []
    for sentence, run in groupby(effect.text() for effect in vocabulary.parse(cell)):
        times = len(list(run))
        if times > 1 and sentence == _FREE_PLAY:
            sentences.append(f"You may play {times} cards for free.")
        elif times > 1 and sentence.endswith(" for free."):
            sentences.append(f"{sentence[:-1]}, {'twice' if times == 2 else f'{times} times'}.")
        else:
            sentences += [sentence] * times
    return " ".join(sentences)


_REMINDERS = {
    "cannot_die": "Cannot die.",
    "inconsolable": "Inconsolable.",
    "no_events": "No events.",
    "late_death": "Death as 2nd action.",
    "discard_on_modifier": "Modifiers cost {}.",
}


def reminder(cell: str) -> str:
    """A persistent effect, short enough for the ribbon across a portrait."""
    return " ".join(
        _REMINDERS.get(effect.name, "").format(*effect.values) or effect.text()
        for effect in LASTING.parse(cell)
    )
