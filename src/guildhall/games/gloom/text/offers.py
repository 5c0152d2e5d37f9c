"""Free plays and choices in words, as the log, the prompts and the refusals all put them."""

from guildhall.core.bits import has
from guildhall.core.effects import Effect
from guildhall.core.sentences import Sentence, parts_of, sentence, who
from guildhall.core.text import count
from guildhall.games.gloom.pack import effects
from guildhall.games.gloom.pack.catalogue import Catalogue, choices_on
from guildhall.games.gloom.pack.compile import SORTS
from guildhall.games.gloom.rules import tasks
from guildhall.games.gloom.rules.tables import ANY_SORT

_DECLINES = {
    tasks.PENDING: "Let it happen",
    tasks.PLAY_TAKEN: "Keep the rest",
    tasks.REPLACE: "Leave the modifier there",
    tasks.DISCARD_ANY: "Stop discarding",
    tasks.CHOOSE: "Decline",
    tasks.NEIGHBOUR_DISCARDS: "Spare them",
    tasks.NEIGHBOUR_TAKES: "Spare them",
}


def free_play(catalogue: Catalogue, offer: int) -> str:
    """What it allows, as in "a death on Minnow"."""
    kind, sorts = tasks.kind(offer), tasks.number(offer)
    if kind == tasks.PLAY_TAKEN:
        return "any of the cards taken"
    if kind != tasks.FREE_PLAY:
        card = "a modifier" if kind == tasks.REPLACE else "a death"
        return f"{card} on {catalogue.name(tasks.target(offer))}"
    if sorts == ANY_SORT:
        return "any card, even a death"
    return effects.sorts_text(name for name, sort in SORTS.items() if has(sorts, sort))


def branches(catalogue: Catalogue, choice: int) -> list[list[Effect]]:
    return choices_on(catalogue.cards[tasks.number(choice)])[tasks.detail(choice)]


def options(catalogue: Catalogue, task: int) -> list[str]:
    """What the seat that is asked may do, as in "draw 2 cards"."""
    kind, number = tasks.kind(task), tasks.number(task)
    if kind == tasks.CHOOSE:
        return [effects.branch_text(branch) for branch in branches(catalogue, task)]
    if not tasks.asks_a_neighbour(kind):
        return []
    verb = "take" if kind == tasks.NEIGHBOUR_TAKES else "discard"
    return [sentence("{} {} at random from {}", verb, count(number, "card"), who(tasks.seat(task)))]


def as_a_button(option: str) -> str:
    first, *others = parts_of(option)
    return Sentence(f"{str(first)[0].upper()}{str(first)[1:]}", *others)


def declining(kind: int) -> str:
    """What a pass means."""
    usual = "Decline the free play" if tasks.is_free_play(kind) else "Pass this action"
    return _DECLINES.get(kind, usual)
