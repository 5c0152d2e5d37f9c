"""A view as numbers from 0 to 1, for learning agents. Seats count on from the viewer's."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from guildhall.games.gloom.pack.catalogue import Catalogue, in_force
from guildhall.games.gloom.rules.rulings import Rulings
from guildhall.games.gloom.rules.tables import MOST_ROUNDS
from guildhall.games.gloom.views.observer import Layout
from guildhall.games.gloom.views.view import PHASES, View

_PHASES = (
    "first_player", "family", "set_aside", "draw", "first_action", "second_action", "free_play",
    "responses", "discard", "move", "over",
)  # fmt: skip
_CHOICES = ("replace", "discard_any", "choice", "neighbour", "random_card", "second_character")


def observe(catalogue: Catalogue, rulings: Rulings, view: View) -> list[float]:
    seats = len(view["players"])
    order = [((view["seat"] or 0) + later) % seats for later in range(seats)]
    numbers = [
        *(view["phase"] == phase for phase in _PHASES),
        view["round"] / MOST_ROUNDS,
        view["actions_left"] / 2,
        view["to_discard"] / 5,
        view["deck"] / sum(card.copies for card in catalogue.cards),
        *_seats(view, order),
        *_characters(catalogue, view, order),
        *_cards(catalogue, view),
        *(_choices(catalogue, view, order) if rulings.observes_choices else ()),
    ]
    return [min(1.0, max(0.0, float(number))) for number in numbers]


def layout(catalogue: Catalogue) -> Layout:
    order, icons = (*_PHASES, *_CHOICES), [None, *(icon.name for icon in catalogue.icons)]
    effects = [
        len(in_force(card, timing, icon))
        for card in catalogue.cards
        for timing in ("continuous", "persistent")
        for icon in icons
    ]
    phases = [order.index(PHASES[kind]) for kind in range(len(PHASES))]
    return Layout(len(catalogue.icons), phases, effects)


def _centred(points: int, reach: int) -> float:
    return 0.5 + points / (2 * reach)


def _seats(view: View, order: list[int]) -> Iterator[float]:
    waiting = view["pending"][-1]["seat"] if view["pending"] else None
    for seat in order:
        player = view["players"][seat]
        yield from (seat == view["turn"], seat == view["acting"], seat == waiting)
        yield from (player["cards_held"] / 15, player["hand_size"] / 15)
        yield from (player["turns_to_miss"] / 3, _centred(player["score"], 400))


def _characters(catalogue: Catalogue, view: View, order: list[int]) -> Iterator[float]:
    found = {
        character["name"]: (seat, character)
        for seat, player in enumerate(view["players"])
        for character in player["characters"]
    }
    aimed_at = {play["character"] for play in view["pending"]} | {view["moving_from"]}
    active = {(e["character"], e["timing"]) for p in view["players"] for e in p["effects"]}
    absent: Any = {"dead": False, "worth": 0, "points": [0, 0, 0], "icon": None, "stack": []}
    for row in catalogue.characters:
        owner, character = found.get(row.name, (None, absent))
        yield from (owner == seat for seat in order)
        yield from (character["dead"], row.name in aimed_at, len(character["stack"]) / 15)
        yield _centred(character["worth"], 100)
        yield from (_centred(points, 50) for points in character["points"])
        yield from (character["icon"] == icon.name for icon in catalogue.icons)
        yield from ((row.name, timing) in active for timing in ("continuous", "persistent"))


def _cards(catalogue: Catalogue, view: View) -> Iterator[float]:
    stacks = [c["stack"] for player in view["players"] for c in player["characters"]]
    places = (
        view["hand"],
        view["discards"],
        [card for stack in stacks for card in stack],
        [effect["card"] for player in view["players"] for effect in player["effects"]],
        [play["card"] for play in view["pending"]],
        [play["card"] for play in view["pending"][-1:]],
    )
    return _copies(catalogue, places)


def _choices(catalogue: Catalogue, view: View, order: list[int]) -> Iterator[float]:
    yield from (view["phase"] == phase for phase in _CHOICES)
    players = [view["players"][seat] for seat in order]
    for player in players:
        yield from (player["draws_to_skip"] / 3, len(player["saved_plays"]) / 3)
    under_way = [part for part in (view["offer"], view["begun"]) if part]
    named = {part["character"] for part in under_way} | {play["second"] for play in view["pending"]}
    yield from (row.name in named for row in catalogue.characters)
    deciding = [title for part in under_way if (title := part["card"])]
    yield from _copies(catalogue, (deciding, *(player["known_cards"] for player in players[1:])))


def _copies(catalogue: Catalogue, places: Iterable[list[str]]) -> Iterator[float]:
    for copies in map(Counter, places):
        yield from (copies[card.name] / max(card.copies, 1) for card in catalogue.cards)
