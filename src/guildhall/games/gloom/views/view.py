"""What a seat knows: the table, the discards, its own hand, and whether it is being asked."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any

from guildhall.core.bits import members
from guildhall.games.gloom.pack.catalogue import catalogue_of, in_force
from guildhall.games.gloom.rules import actions as legality
from guildhall.games.gloom.rules import faces, tasks
from guildhall.games.gloom.rules.tables import FAMILY_GONE, NOTHING_CAN_CHANGE, OUT_OF_ROUNDS

if TYPE_CHECKING:
    from guildhall.games.gloom.state import GloomState

PHASES = {
    tasks.FIRST_PLAYER: "first_player",
    tasks.CHOOSE_FAMILY: "family",
    tasks.SET_ASIDE: "set_aside",
    tasks.DEAL: "draw",
    tasks.FIRST_ACTION: "first_action",
    tasks.SECOND_ACTION: "second_action",
    tasks.FREE_PLAY: "free_play",
    tasks.PENDING: "responses",
    tasks.DISCARD: "discard",
    tasks.MOVE: "move",
}
PLAYING = (tasks.FIRST_ACTION, tasks.SECOND_ACTION, tasks.FREE_PLAY, tasks.PENDING)
ENDINGS = {FAMILY_GONE: "family", NOTHING_CAN_CHANGE: "stalemate", OUT_OF_ROUNDS: "rounds"}


def family_name(state: GloomState, seat: int) -> str:
    family = state.families[seat]
    return catalogue_of(state).families[family].name if family >= 0 else ""


def view(state: GloomState, seat: int | None) -> dict[str, Any]:
    catalogue, piles, kind = catalogue_of(state), state.piles, tasks.kind(state.task)
    over = state.is_over()
    known = state.acting >= 0 and (state.acting == seat or not state.actor_is_secret())
    source = catalogue.characters[tasks.target(state.task)] if kind == tasks.MOVE else None
    return {
        "seat": seat,
        "phase": "over" if over else PHASES[kind],
        "ending": ENDINGS.get(state.ending),
        "round": state.turns // state.box.players + 1,
        "turn": state.turn,
        "acting": state.acting if known else None,
        "actions_left": _actions_left(state),
        "to_discard": tasks.number(state.task) if kind == tasks.DISCARD else 0,
        "moving_from": source.name if source else None,
        "pending": [_pending(state, task) for task in _tasks(state, tasks.PENDING)],
        "players": [_player(state, other) for other in range(state.box.players)],
        "deck": piles.deck_size,
        "discards": [
            card.name
            for card, copies in zip(catalogue.cards, piles.discards, strict=True)
            for _ in range(copies)
        ],
        "hand": [] if seat is None else [catalogue.cards[card].name for card in piles.hands[seat]],
        "plays": _plays(state) if state.acting == seat and kind in PLAYING else {},
    }


def _tasks(state: GloomState, *kinds: int) -> list[int]:
    return [task for task in (*state.agenda, state.task) if tasks.kind(task) in kinds]


def _actions_left(state: GloomState) -> int:
    return len(_tasks(state, tasks.FIRST_ACTION, tasks.SECOND_ACTION))


def _target(state: GloomState, target: int) -> str | None:
    return None if target == state.box.nobody else catalogue_of(state).characters[target].name


def _pending(state: GloomState, task: int) -> dict[str, Any]:
    return {
        "seat": tasks.seat(task),
        "card": catalogue_of(state).cards[tasks.number(task)].name,
        "character": _target(state, tasks.target(task)),
    }


def _plays(state: GloomState) -> dict[str, list[str | None]]:
    """The legal targets of each card in the acting seat's hand. None stands for no target."""
    return {
        catalogue_of(state).cards[card].name: [
            _target(state, target)
            for target in members(legality.targets_now(state, state.box.cards[card]))
        ]
        for card in state.piles.hands[state.acting]
    }


def _player(state: GloomState, seat: int) -> dict[str, Any]:
    tableau = state.tableau
    family = members(tableau.members[seat])
    return {
        "family": family_name(state, seat) or None,
        "score": tableau.score(seat),
        "cards_held": len(state.piles.hands[seat]),
        "hand_size": tableau.hand_size(seat),
        "turns_to_miss": state.misses[seat],
        "characters": [_character(state, character) for character in family],
        "effects": [effect for character in family for effect in _effects(state, character)],
    }


def _character(state: GloomState, character: int) -> dict[str, Any]:
    catalogue, face = catalogue_of(state), state.tableau.faces[character]
    return {
        "name": catalogue.characters[character].name,
        "stack": [catalogue.cards[card].name for card in state.tableau.stack(character)],
        "points": [faces.points_in(face, slot) for slot in range(faces.SLOTS)],
        "icon": catalogue.icon_name(faces.icon(face)),
        "worth": state.tableau.worth[character],
        "dead": face & faces.DEAD != 0,
    }


def _effects(state: GloomState, character: int) -> list[dict[str, str]]:
    catalogue, face = catalogue_of(state), state.tableau.faces[character]
    active = {"continuous": faces.text_card(face), "persistent": faces.persistent_card(face)}
    return [
        {
            "character": catalogue.characters[character].name,
            "card": catalogue.cards[card].name,
            "timing": timing,
            "text": text,
        }
        for timing, card in active.items()
        if card != faces.NO_CARD
        for text in in_force(catalogue.cards[card], timing, catalogue.icon_name(faces.icon(face)))
    ]


def pieces(state: GloomState) -> dict[str, int]:
    piles = state.piles
    found = Counter(dict(enumerate(piles.deck))) + Counter(dict(enumerate(piles.discards)))
    found.update(card for hand in piles.hands for card in hand)
    found.update(tasks.number(task) for task in _tasks(state, tasks.PENDING, tasks.SPEND))
    for character in members(state.tableau.stacked):
        found.update(state.tableau.stack(character))
    return {row.name: found[card] for card, row in enumerate(catalogue_of(state).cards)}
