"""What a seat knows: the table, the discards, its own hand, and whether it is being asked."""

from collections import Counter
from functools import lru_cache
from itertools import chain, repeat
from typing import TypedDict

from guildhall.core.bits import members
from guildhall.games.gloom.pack.catalogue import Catalogue, in_force
from guildhall.games.gloom.rules import actions, chance, faces, tasks, turns
from guildhall.games.gloom.rules.position import Position
from guildhall.games.gloom.rules.tableau import Tableau
from guildhall.games.gloom.rules.tables import FAMILY_GONE, NOTHING_CAN_CHANGE, OUT_OF_ROUNDS
from guildhall.games.gloom.text import offers

PHASES = {
    tasks.FIRST_PLAYER: "first_player",
    tasks.CHOOSE_FAMILY: "family",
    tasks.SET_ASIDE: "set_aside",
    tasks.DEAL: "draw",
    tasks.FIRST_ACTION: "first_action",
    tasks.SECOND_ACTION: "second_action",
    tasks.FREE_PLAY: "free_play",
    tasks.PLAY_TAKEN: "free_play",
    tasks.DEATH_HERE: "free_play",
    tasks.DEATH_REGARDLESS: "free_play",
    tasks.PENDING: "responses",
    tasks.DISCARD: "discard",
    tasks.MOVE: "move",
    tasks.REPLACE: "replace",
    tasks.DISCARD_ANY: "discard_any",
    tasks.CHOOSE: "choice",
    tasks.NEIGHBOUR_DISCARDS: "neighbour",
    tasks.NEIGHBOUR_TAKES: "neighbour",
    tasks.DISCARD_AT_RANDOM: "random_card",
    tasks.GIVE_AT_RANDOM: "random_card",
}
_ENDINGS = {FAMILY_GONE: "family", NOTHING_CAN_CHANGE: "stalemate", OUT_OF_ROUNDS: "rounds"}


class Character(TypedDict):
    name: str
    stack: list[str]  # Lowest first.
    points: list[int]
    icon: str | None
    worth: int
    dead: bool


class ActiveEffect(TypedDict):
    character: str
    card: str
    timing: str
    text: str


class Player(TypedDict):
    family: str | None
    score: int
    cards_held: int
    known_cards: list[str]  # Those that the viewer saw go into this rival's hand.
    hand_size: int
    turns_to_miss: int
    draws_to_skip: int
    saved_plays: list[str]  # What each allows, in words.
    characters: list[Character]
    effects: list[ActiveEffect]


class Pending(TypedDict):
    seat: int
    card: str
    character: str | None
    second: str | None


class Offer(TypedDict):
    """A free play or a choice that is being decided."""

    allows: str  # Of a free play, in words.
    character: str | None  # The only one on whom it may be made.
    card: str | None  # That gives the choice.
    options: list[str]


class Begun(TypedDict):
    """The viewer's own play, which has named the first of its two characters."""

    card: str
    character: str
    seconds: list[str]


class View(TypedDict):
    seat: int | None
    phase: str
    ending: str | None
    round: int
    turn: int
    acting: int | None
    actions_left: int
    to_discard: int
    moving_from: str | None
    offer: Offer | None
    begun: Begun | None
    pending: list[Pending]
    players: list[Player]
    deck: int
    discards: list[str]
    hand: list[str]
    plays: dict[str, list[str | None]]  # Each card's legal targets. None stands for no target.


def view(catalogue: Catalogue, position: Position, seat: int | None, over: bool) -> View:
    piles, task, kind = position.piles, position.task, tasks.kind(position.task)
    acting = None if over or position.acting < 0 else position.acting
    mine = seat is not None and acting == seat
    begun = _begun(catalogue, position) if mine and position.begun else None
    return {
        "seat": seat,
        "phase": "over" if over else "second_character" if begun else PHASES[kind],
        "ending": _ENDINGS.get(position.ending),
        "round": turns.round_number(position),
        "turn": position.turn,
        "acting": acting if mine or not chance.asks_in_secret(position) else None,
        "actions_left": len(
            position.to_do(tasks.FIRST_ACTION) + position.to_do(tasks.SECOND_ACTION)
        ),
        "to_discard": tasks.number(task) if kind == tasks.DISCARD else 0,
        "moving_from": catalogue.name(tasks.target(task)) if kind == tasks.MOVE else None,
        "offer": _offer(catalogue, task),
        "begun": begun,
        "pending": [_pending(catalogue, play) for play in position.to_do(tasks.PENDING)],
        "players": [_player(catalogue, position, at, seat) for at in range(position.box.players)],
        "deck": piles.deck_size,
        "discards": list(chain.from_iterable(map(repeat, catalogue.titles, piles.discards))),
        "hand": [] if seat is None else _titles(catalogue, piles.hands[seat]),
        "plays": _plays(catalogue, position) if mine and actions.picks_a_play(position) else {},
    }


def _titles(catalogue: Catalogue, cards: list[int]) -> list[str]:
    return list(map(catalogue.titles.__getitem__, cards))


def _target(catalogue: Catalogue, target: int) -> str | None:
    return catalogue.name(target) if target < len(catalogue.characters) else None


def _offer(catalogue: Catalogue, task: int) -> Offer | None:
    kind, options = tasks.kind(task), offers.options(catalogue, task)
    if not (options or tasks.is_free_play(kind)):
        return None
    placed = kind in (tasks.DEATH_HERE, tasks.DEATH_REGARDLESS, tasks.REPLACE)
    return {
        "allows": "" if options else offers.free_play(catalogue, task),
        "character": catalogue.name(tasks.target(task)) if placed else None,
        "card": catalogue.cards[tasks.number(task)].name if kind == tasks.CHOOSE else None,
        "options": options,
    }


def _begun(catalogue: Catalogue, position: Position) -> Begun:
    return {
        "card": catalogue.cards[position.box.card_of(position.begun)].name,
        "character": catalogue.name(position.box.target_of(position.begun)),
        "seconds": [catalogue.name(one) for one in members(actions.choosable(position))],
    }


def _pending(catalogue: Catalogue, play: int) -> Pending:
    return {
        "seat": tasks.seat(play),
        "card": catalogue.cards[tasks.number(play)].name,
        "character": _target(catalogue, tasks.target(play)),
        "second": _target(catalogue, tasks.detail(play)),
    }


def _plays(catalogue: Catalogue, position: Position) -> dict[str, list[str | None]]:
    return {
        catalogue.cards[card].name: [
            _target(catalogue, target) for target in members(actions.targets_now(position, card))
        ]
        for card in position.piles.hands[position.acting]
    }


def _player(catalogue: Catalogue, position: Position, seat: int, viewer: int | None) -> Player:
    tableau, piles = position.tableau, position.piles
    family = members(tableau.members[seat])
    stacked, faces_of = members(tableau.members[seat] & tableau.stacked), tableau.faces
    return {
        "family": catalogue.family_name(position.families[seat]) or None,
        "score": tableau.score(seat),
        "cards_held": piles.held(seat),
        "known_cards": [] if viewer is None else _titles(catalogue, piles.known_to(viewer, seat)),
        "hand_size": tableau.hand_size(seat),
        "turns_to_miss": position.in_store(tasks.MISS_TURN, seat),
        "draws_to_skip": position.in_store(tasks.SKIP_DRAW, seat),
        "saved_plays": [offers.free_play(catalogue, play) for play in position.saved_plays(seat)],
        "characters": [_character(catalogue, tableau, one) for one in family],
        "effects": [
            effect.copy() for one in stacked for effect in _active(catalogue, one, faces_of[one])
        ],
    }


def _character(catalogue: Catalogue, tableau: Tableau, character: int) -> Character:
    points, icon, dead = _read(tableau.faces[character])
    stack = tableau.stack(character)
    return {
        "name": catalogue.characters[character].name,
        "stack": _titles(catalogue, stack) if stack else [],
        "points": list(points),
        "icon": catalogue.icon_name(icon) if icon else None,
        "worth": tableau.worth[character],
        "dead": dead,
    }


@lru_cache(maxsize=2048)
def _read(face: int) -> tuple[tuple[int, ...], int, bool]:
    points = tuple(faces.points_in(face, slot) for slot in range(faces.SLOTS))
    return points, faces.icon(face), faces.is_dead(face)


@lru_cache(maxsize=1024)  # Each seat's view asks the same.
def _active(catalogue: Catalogue, character: int, face: int) -> list[ActiveEffect]:
    showing = (
        ("continuous", faces.text_card(face), faces.bonus_icon(face)),
        ("persistent", faces.persistent_card(face), faces.icon(face)),
    )
    return [
        {
            "character": catalogue.name(character),
            "card": catalogue.cards[card].name,
            "timing": timing,
            "text": text,
        }
        for timing, card, icon in showing
        if card != faces.NO_CARD
        for text in in_force(catalogue.cards[card], timing, catalogue.icon_name(icon))
    ]


def pieces(catalogue: Catalogue, position: Position) -> dict[str, int]:
    piles = position.piles
    found = Counter(dict(enumerate(piles.deck))) + Counter(dict(enumerate(piles.discards)))
    found.update(card for hand in piles.hands for card in hand)
    found.update(map(tasks.number, position.to_do(tasks.PENDING) + position.to_do(tasks.SPEND)))
    for character in members(position.tableau.stacked):
        found.update(position.tableau.stack(character))
    return {row.name: found[card] for card, row in enumerate(catalogue.cards)}
