"""What happened, in sentences. Every one is public: none names a card in a hand, or a passer."""

from __future__ import annotations

from typing import TYPE_CHECKING

from guildhall.core.events import Event
from guildhall.core.sentences import who
from guildhall.core.text import count, listed, signed
from guildhall.games.gloom.pack.catalogue import catalogue_of, kind_of, story_line
from guildhall.games.gloom.rules import tables as cards
from guildhall.games.gloom.rules import tasks

if TYPE_CHECKING:
    from guildhall.games.gloom.state import GloomState

ENDINGS = {
    cards.FAMILY_GONE: "A family has died out.",
    cards.NOTHING_CAN_CHANGE: "No card can change anything now, so the table is scored.",
    cards.OUT_OF_ROUNDS: f"After {cards.MOST_ROUNDS} rounds, the table is scored as it stands.",
}


def title(state: GloomState, card: int) -> str:
    return f"“{catalogue_of(state).cards[card].name}”"


def name(state: GloomState, character: int) -> str:
    return catalogue_of(state).characters[character].name


def _standing(state: GloomState, character: int) -> str:
    return f"{name(state, character)} is at {signed(state.tableau.worth[character])}"


def _depth(state: GloomState) -> int:
    """How many cards wait beneath the task in hand."""
    return sum(tasks.kind(task) == tasks.PENDING for task in state.agenda)


def _arrival(state: GloomState, card: int, character: int) -> dict[str, str]:
    row = catalogue_of(state).cards[card]
    return {"title": row.name, "type": kind_of(row), "character": name(state, character)}


def chose_family(state: GloomState, seat: int) -> None:
    state.tell(Event(f"{who(seat)} takes charge of {state.side(seat)}.", "family", seat))


def set_aside(state: GloomState, seat: int, character: int) -> None:
    fate = ", who joins the misfits" if state.box.players == 5 else ""
    state.tell(Event(f"{who(seat)} sets aside {name(state, character)}{fate}.", "aside", seat))


def started_turn(state: GloomState, seat: int, *, missed: bool) -> None:
    if state.turns % state.box.players == 0:
        state.tell(Event(f"Round {state.turns // state.box.players + 1}", "heading"))
    if missed:
        state.tell(Event(f"{who(seat)} misses this turn.", "miss", seat))


def will_miss_turn(state: GloomState, seat: int) -> None:
    state.tell(Event(f"{who(seat)} will miss a turn.", "miss", seat))


def passed(state: GloomState, seat: int) -> None:
    free = tasks.kind(state.task) == tasks.FREE_PLAY
    state.tell(
        Event(f"{who(seat)} {'declines the free play' if free else 'passes'}.", "pass", seat)
    )


def drew(state: GloomState, seat: int, number: int) -> None:
    what = f"draws {count(number, 'card')}" if number else "finds no card to draw"
    state.tell(Event(f"{who(seat)} {what}.", "draw", seat))


def reshuffled(state: GloomState) -> None:
    state.tell(Event("The discards are shuffled into a new deck.", "shuffle"))


def discarded(state: GloomState, seat: int, lost: list[int], *, whole_hand: bool) -> None:
    if lost:
        titles = listed([title(state, card) for card in lost])
        what = f"their hand: {titles}" if whole_hand else titles
        state.tell(Event(f"{who(seat)} discards {what}.", "discard", seat))


def played(state: GloomState, seat: int, card: int, target: int) -> None:
    row = catalogue_of(state).cards[card]
    character = None if target == state.box.nobody else name(state, target)
    kind = tasks.kind(state.task)
    verb = "responds with" if kind == tasks.PENDING else "plays"
    where = f" on {character}" if character else ""
    free = ", for free" if kind == tasks.FREE_PLAY else ""
    data = {
        "type": kind_of(row),
        "character": character,
        "depth": _depth(state) + (kind == tasks.PENDING),
        "story": story_line(row, character),
    }
    text = f"{who(seat)} {verb} {title(state, card)}{where}{free}."
    state.tell(Event(text, "play", seat, row.name, data))


def laid(state: GloomState, card: int, character: int) -> None:
    worth = state.tableau.worth[character]
    data = {"character": name(state, character), "worth": worth}
    if state.box.cards[card].kind == cards.DEATH:
        text = f"{name(state, character)} is laid to rest at {signed(worth)}."
        state.tell(Event(text, "death", data=data))
    else:
        state.tell(Event(f"{_standing(state, character)}.", "worth", data=data))


def cancelled(state: GloomState, card: int) -> None:
    data = {"depth": _depth(state)}
    state.tell(Event(f"{title(state, card)} is cancelled.", "cancel", data=data))


def redirected(state: GloomState, card: int, character: int) -> None:
    data = _arrival(state, card, character)
    state.tell(Event(f"{title(state, card)} turns on {data['character']}.", "redirect", data=data))


def removed(state: GloomState, card: int, character: int) -> None:
    revived = state.box.cards[card].kind == cards.DEATH
    standing = _standing(state, character) + (", and alive" if revived else "")
    data = {"character": name(state, character)}
    state.tell(Event(f"{title(state, card)} is discarded. {standing}.", "remove", data=data))


def moved(state: GloomState, card: int, source: int, destination: int) -> None:
    text = (
        f"{who(state.acting)} moves {title(state, card)} to {name(state, destination)}. "
        f"{_standing(state, source)}, and {_standing(state, destination)}."
    )
    state.tell(Event(text, "move", state.acting, data=_arrival(state, card, destination)))


def ended(state: GloomState) -> None:
    seats = range(state.box.players)
    totals = listed([f"{state.side(seat)} {signed(state.tableau.score(seat))}" for seat in seats])
    state.tell(Event(f"{ENDINGS[state.ending]} The dead total: {totals}.", "end"))
