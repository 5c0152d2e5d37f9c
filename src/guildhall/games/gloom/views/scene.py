"""What the board and the tale page draw with, worked out from a view and the pack alone."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from guildhall.core.sentences import who
from guildhall.core.text import count
from guildhall.games.gloom.pack.catalogue import Catalogue, kind_of, rules_of
from guildhall.games.gloom.pack.sheets import Layer, Modifier
from guildhall.games.gloom.rules.tables import Box
from guildhall.games.gloom.views import cards as art
from guildhall.games.gloom.views import tale
from guildhall.games.gloom.views.previews import Previews

Data = Mapping[str, Any]


def scene(catalogue: Catalogue, box: Box, view: Data) -> dict[str, Any]:
    previews = Previews(catalogue, box, view)
    seats = len(view["players"])
    hand = [catalogue.card_number[title] for title in view["hand"]]
    if view["phase"] == "responses":  # On a phone, the rest of the hand is off to the side.
        hand.sort(key=lambda card: not view["plays"].get(catalogue.cards[card].name))
    pending = [catalogue.card_number[play["card"]] for play in view["pending"]]
    drawn = {*hand, *pending, *(card for stack in previews.stacks.values() for card in stack)}
    choosing = is_choosing(view)
    return {
        "seats": [((view["seat"] or 0) + later) % seats for later in range(seats)],
        "choosing": choosing,
        "families": _families(catalogue, view),
        "characters": {
            row.name: _character(catalogue, previews, row.name)
            for row in catalogue.characters
            if choosing or row.name in previews.stacks
        },
        "cards": {number: card_summary(catalogue, number) for number in sorted(drawn)},
        "hand": hand,
        "pending": pending,
        "coming": coming(previews, view),
        "options": _options(catalogue, previews, view),
        "prompt": prompt(view),
        "symbols": {icon.name: icon.symbol for icon in catalogue.icons},
        "tales": partial(tale.tales, catalogue, view),
        "mood": art.mood,
        "count": count,
    }


def is_choosing(view: Data) -> bool:
    """Whether someone has no family yet. A game can be given up even then."""
    return any(player["family"] is None for player in view["players"])


def prompt(view: Data) -> str:
    """What is being waited for. During responses, it never says for whom."""
    phase, acting = view["phase"], view["acting"]
    if phase == "over":
        return "The tale is told."
    if acting is None:
        return "Responses are open." if phase == "responses" else "Shuffling."
    due = count(view["to_discard"], "card")
    mine, theirs = {
        "family": ("Choose your family.", "is choosing a family"),
        "set_aside": ("Set one of your family aside.", "is setting someone aside"),
        "first_action": ("First action: play a card, even a death.", "has two actions left"),
        "second_action": ("Second action: play a card.", "has one action left"),
        "free_play": ("Free play: any card, even a death.", "has a free play"),
        "responses": ("Will you respond?", ""),
        "discard": (f"Discard {due}.", f"must discard {due}"),
        "move": ("Choose who gets the modifier.", "is moving a modifier"),
    }[phase]
    return mine if acting == view["seat"] else f"{who(acting)} {theirs}."


def coming(previews: Previews, view: Data) -> dict[str, Any] | None:
    """What the card at the bottom of the responses will do if it stands."""
    if view["pending"] and (play := view["pending"][0])["character"]:
        return previews.of_play(play["card"], play["character"])
    return None


def card_summary(catalogue: Catalogue, number: int) -> dict[str, Any]:
    row = catalogue.cards[number]
    return {
        "name": row.name,
        "kind": kind_of(row),
        "flavour": row.flavour,
        "rules": rules_of(row),
        "points": row.points if isinstance(row, Layer) else (),
        "icon": row.icon if isinstance(row, Modifier) else None,
        "face": art.card_face(catalogue, row),
    }


def _families(catalogue: Catalogue, view: Data) -> dict[str, Any]:
    taken = {player["family"]: seat for seat, player in enumerate(view["players"])}
    offered = catalogue.families if len(view["players"]) == 5 else catalogue.families[:-1]
    return {
        family.name: {
            "number": number,
            "row": family,
            "seat": taken.get(family.name),
            "members": [catalogue.characters[n].name for n in catalogue.born_into(family)],
        }
        for number, family in enumerate(offered)
    }


def _character(catalogue: Catalogue, previews: Previews, name: str) -> dict[str, Any]:
    row, stack = catalogue.character(name), previews.stacks.get(name, [])
    return {
        "number": catalogue.character_number[name],
        "flavour": row.flavour,
        "face": art.character_face(catalogue, row),
        "stack": stack,
        "showing": [previews.showing(stack, place) for place in range(len(stack))],
    }


def _options(catalogue: Catalogue, previews: Previews, view: Data) -> list[dict[str, Any]]:
    """A preview of each move on a character, with the picks that bring it into sight."""
    plays = [
        (title, target, f"card-{catalogue.card_number[title]}")
        for title, targets in view["plays"].items()
        for target in targets
        if target
    ]
    if view["phase"] == "move" and view["acting"] == view["seat"]:
        source = view["moving_from"]
        plays = [
            (catalogue.cards[previews.stacks[source][-1]].name, character["name"], "")
            for player in view["players"]
            for character in player["characters"]
            if character["name"] != source and not character["dead"]
        ]
    return [
        previews.of_play(title, target)
        | {"card": pick, "when": f"{pick} who-{catalogue.character_number[target]}".strip()}
        for title, target, pick in plays
    ]
