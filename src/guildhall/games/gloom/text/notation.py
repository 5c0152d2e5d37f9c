"""Moves as text, as plain words, and as things to pick on the board."""

from __future__ import annotations

from typing import TYPE_CHECKING

from guildhall.core.events import NotePrompt
from guildhall.core.record import LONGEST_NOTE
from guildhall.core.text import signed
from guildhall.games.gloom.pack.catalogue import catalogue_of, story_line
from guildhall.games.gloom.rules import tables as cards
from guildhall.games.gloom.rules import tasks
from guildhall.games.gloom.rules.tables import DISCARD_HAND, FIRST_CHARACTER, FIRST_FAMILY, PASS
from guildhall.games.gloom.text.log import name, title

if TYPE_CHECKING:
    from guildhall.games.gloom.state import GloomState


def to_text(state: GloomState, action: int) -> str:
    catalogue, box, kind = catalogue_of(state), state.box, tasks.kind(state.task)
    if kind == tasks.FIRST_PLAYER:
        return f"first {action + 1}"
    if action >= box.first_play:
        target = box.target_of(action)
        where = "" if target == box.nobody else f" on {name(state, target)}"
        return f"play {catalogue.cards[box.card_of(action)].name}{where}"
    if action >= box.first_card:
        verb = "draw" if kind == tasks.DEAL else "discard"
        return f"{verb} {catalogue.cards[action - box.first_card].name}"
    if action >= FIRST_CHARACTER:
        verb = "set aside" if kind == tasks.SET_ASIDE else "move to"
        return f"{verb} {name(state, action - FIRST_CHARACTER)}"
    if action >= FIRST_FAMILY:
        return f"family {catalogue.families[action - FIRST_FAMILY].name}"
    return "pass" if action == PASS else "discard hand"


def describe(state: GloomState, action: int) -> str:
    box, kind = state.box, tasks.kind(state.task)
    if action >= box.first_play:
        card, target = box.card_of(action), box.target_of(action)
        text = f"{'Respond with' if kind == tasks.PENDING else 'Play'} {title(state, card)}"
        if target == box.nobody:
            return text
        text += f" on {name(state, target)}"
        return text if box.cards[card].kind == cards.EVENT else text + _change(state, card, target)
    if action >= box.first_card:
        return f"Discard {title(state, action - box.first_card)}"
    if action >= FIRST_CHARACTER:
        character = action - FIRST_CHARACTER
        if kind == tasks.SET_ASIDE:
            return f"Set aside {name(state, character)}"
        card = state.tableau.top_card(tasks.target(state.task))
        change = _change(state, card, character)
        return f"Move {title(state, card)} to {name(state, character)}{change}"
    if action >= FIRST_FAMILY:
        return f"Choose {catalogue_of(state).families[action - FIRST_FAMILY].name}"
    if action == DISCARD_HAND:
        return "Discard your whole hand"
    return {tasks.PENDING: "Let it happen", tasks.FREE_PLAY: "Decline the free play"}.get(
        kind, "Pass this action"
    )


def _change(state: GloomState, card: int, character: int) -> str:
    after = state.box.worth(state.box.cards[card].over(state.tableau.faces[character]))
    return f" ({signed(state.tableau.worth[character])} to {signed(after)})"


def picks(state: GloomState, action: int) -> list[str]:
    box = state.box
    if action >= box.first_play:
        target = box.target_of(action)
        path = [f"card-{box.card_of(action)}", *([] if target == box.nobody else [f"who-{target}"])]
    elif action >= box.first_card:
        path = [f"card-{action - box.first_card}"]
    elif action >= FIRST_CHARACTER:
        path = [f"who-{action - FIRST_CHARACTER}"]
    elif action >= FIRST_FAMILY:
        return [f"family-{action - FIRST_FAMILY}"]
    elif action == PASS:
        return ["pass"]
    else:
        path = ["discard-hand"]
    # A near miss stops short of confirming, so that its reason shows at once.
    return [*path, "confirm"] if state.allows(action) else path


def note_prompt(state: GloomState, action: int) -> NotePrompt | None:
    box = state.box
    if action < box.first_play:
        return None
    target = box.target_of(action)
    character = None if target == box.nobody else name(state, target)
    line = story_line(catalogue_of(state).cards[box.card_of(action)], character)
    if len(line) > LONGEST_NOTE:
        line = line[: LONGEST_NOTE - 1] + "…"
    return NotePrompt("Tell the story", line)
