"""Moves as text, as plain words, and as things to pick on the board."""

from guildhall.core.events import NotePrompt
from guildhall.core.record import LONGEST_NOTE
from guildhall.core.text import listed, signed
from guildhall.games.gloom.pack.catalogue import Catalogue, story_line
from guildhall.games.gloom.rules import actions, resolving, tasks
from guildhall.games.gloom.rules.position import Position
from guildhall.games.gloom.rules.tables import (
    DISCARD_HAND,
    EVENT,
    FIRST_CHARACTER,
    FIRST_FAMILY,
    FIRST_OPTION,
    PASS,
)
from guildhall.games.gloom.text import offers

_VERBS = {
    tasks.DEAL: "draw",
    tasks.DISCARD_AT_RANDOM: "lose",
    tasks.GIVE_AT_RANDOM: "give",
    tasks.NEIGHBOUR_DISCARDS: "discard at random",
    tasks.NEIGHBOUR_TAKES: "take at random",
}


def to_text(catalogue: Catalogue, position: Position, action: int) -> str:
    box, kind = position.box, tasks.kind(position.task)
    if kind == tasks.FIRST_PLAYER:
        return f"first {action + 1}"
    if action >= box.first_play:
        target = box.target_of(action)
        where = "" if target == box.nobody else f" on {catalogue.name(target)}"
        return f"play {catalogue.cards[box.card_of(action)].name}{where}"
    if action >= box.first_card:
        return f"{_VERBS.get(kind, 'discard')} {catalogue.cards[action - box.first_card].name}"
    if action >= FIRST_CHARACTER:
        verb = "and" if position.begun else "set aside" if kind == tasks.SET_ASIDE else "move to"
        return f"{verb} {catalogue.name(action - FIRST_CHARACTER)}"
    if action < FIRST_OPTION:
        return "pass" if action == PASS else "discard hand"
    if kind == tasks.CHOOSE_FAMILY:
        return f"family {catalogue.family_name(action - FIRST_FAMILY)}"
    if kind == tasks.CHOOSE:
        branch = offers.branches(catalogue, position.task)[action - FIRST_OPTION]
        return f"choose {' and '.join(map(str, branch)).replace('_', ' ')}"
    return _VERBS[kind]


def describe(catalogue: Catalogue, position: Position, action: int) -> str:
    box, kind = position.box, tasks.kind(position.task)
    if action >= box.first_play:
        return _describe_play(catalogue, position, box.card_of(action), box.target_of(action))
    if action >= box.first_card:
        return f"Discard {catalogue.title(action - box.first_card)}"
    if action >= FIRST_CHARACTER:
        character = action - FIRST_CHARACTER
        name = catalogue.name(character)
        if position.begun:
            return f"Name {name} as the second"
        if kind == tasks.SET_ASIDE:
            return f"Set aside {name}"
        card = position.tableau.top_card(tasks.target(position.task))
        return f"Move {catalogue.title(card)} to {name}{_change(position, card, character)}"
    if action < FIRST_OPTION:
        return "Discard your whole hand" if action == DISCARD_HAND else offers.declining(kind)
    if kind == tasks.CHOOSE_FAMILY:
        return f"Choose {catalogue.family_name(action - FIRST_FAMILY)}"
    return offers.as_a_button(offers.options(catalogue, position.task)[action - FIRST_OPTION])


def _describe_play(catalogue: Catalogue, position: Position, card: int, target: int) -> str:
    box, responding = position.box, tasks.kind(position.task) == tasks.PENDING
    text = f"{'Respond with' if responding else 'Play'} {catalogue.title(card)}"
    if target == box.nobody:
        return text
    if resolving.has_a_second_step(position, card, target):
        return f"{text} on {catalogue.name(target)} and another"
    named = (target, resolving.only_second(position, card, target))
    text += f" on {listed([catalogue.name(one) for one in named if one != box.nobody])}"
    return text if box.cards[card].kind == EVENT else text + _change(position, card, target)


def _change(position: Position, card: int, character: int) -> str:
    tableau, replacing = position.tableau, tasks.kind(position.task) == tasks.REPLACE
    face = tableau.face_uncovered(character) if replacing else tableau.faces[character]
    after = position.box.worth(position.box.cards[card].over(face))
    return f" ({signed(tableau.worth[character])} to {signed(after)})"


def picks(position: Position, action: int) -> list[str]:
    box = position.box
    if action >= box.first_play:
        target = box.target_of(action)
        path = [f"card-{box.card_of(action)}", *([] if target == box.nobody else [f"who-{target}"])]
    elif action >= box.first_card:
        path = [f"card-{action - box.first_card}"]
    elif action >= FIRST_CHARACTER:
        path = [f"who-{action - FIRST_CHARACTER}"]
    elif action >= FIRST_OPTION:
        noun = "family" if tasks.kind(position.task) == tasks.CHOOSE_FAMILY else "option"
        return [f"{noun}-{action - FIRST_OPTION}"]
    elif action == PASS:
        return ["pass"]
    else:
        path = ["discard-hand"]
    # A near miss stops short of confirming, so that its reason shows at once.
    whole = actions.allows(position, action) and not _is_a_first_step(position, action)
    return [*path, "confirm"] if whole else path


def _is_a_first_step(position: Position, action: int) -> bool:
    box = position.box
    if action < box.first_play or not actions.allows(position, action):
        return False
    return resolving.has_a_second_step(position, box.card_of(action), box.target_of(action))


def note_prompt(catalogue: Catalogue, position: Position, action: int) -> NotePrompt | None:
    """A line of story goes with the step that completes a play."""
    box, play = position.box, position.begun or action
    if play < box.first_play or _is_a_first_step(position, action):
        return None
    target = box.target_of(play)
    character = None if target == box.nobody else catalogue.name(target)
    line = story_line(catalogue.cards[box.card_of(play)], character)
    if len(line) > LONGEST_NOTE:
        line = line[: LONGEST_NOTE - 1] + "…"
    return NotePrompt("Tell the story", line)
