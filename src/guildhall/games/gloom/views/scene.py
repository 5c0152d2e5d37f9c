"""What the board and the tale page draw with, worked out from a view and the pack alone."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from guildhall.games.gloom.pack.catalogue import Catalogue, kind_of, rules_of
from guildhall.games.gloom.pack.sheets import Layer
from guildhall.games.gloom.rules.tables import Box
from guildhall.games.gloom.text.offers import as_a_button
from guildhall.games.gloom.views import cards, prompts, tale
from guildhall.games.gloom.views.previews import Preview, Previews
from guildhall.games.gloom.views.view import View


def scene(catalogue: Catalogue, box: Box, view: View) -> dict[str, Any]:
    previews = Previews(catalogue, box, view)
    seats = len(view["players"])
    hand = [catalogue.card_number[title] for title in view["hand"]]
    if view["phase"] in (
        "responses",
        "free_play",
        "replace",
    ):  # On a phone, the rest is off to the side.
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
        "prompt": prompts.prompt(view),
        "passing": prompts.passing(view),
        "choices": [as_a_button(option) for option in view["offer"]["options"]]
        if view["offer"]
        else [],
        "in_store": [prompts.in_store(player) for player in view["players"]],
        "marked": _marked(view),
        "signs": catalogue.signs,
        "tales": partial(tale.tales, catalogue, view),
        "mood": cards.mood,
    }


def is_choosing(view: View) -> bool:
    """Whether someone has no family yet. A game can be given up even then."""
    return any(player["family"] is None for player in view["players"])


def _marked(view: View) -> set[str | None]:
    """The characters whom the play that is under way has named."""
    named = [(play["character"], play["second"]) for play in view["pending"][:1]]
    begun = [part["character"] for part in (view["begun"], view["offer"]) if part]
    return {view["moving_from"], *begun, *(name for names in named for name in names)}


def coming(previews: Previews, view: View) -> Preview | None:
    """What the card at the bottom of the responses will do if it stands."""
    if view["pending"] and (character := (play := view["pending"][0])["character"]):
        return previews.of_play(play["card"], character, play["second"])
    return None


def card_summary(catalogue: Catalogue, number: int) -> dict[str, Any]:
    row = catalogue.cards[number]
    return {
        "name": row.name,
        "kind": kind_of(row),
        "flavour": row.flavour,
        "rules": rules_of(row),
        "points": row.points if isinstance(row, Layer) else (),
        "icon": row.icon if isinstance(row, Layer) else None,
        "face": cards.card_face(catalogue, row),
    }


def _families(catalogue: Catalogue, view: View) -> dict[str, Any]:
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
        "face": cards.character_face(catalogue, row),
        "stack": stack,
        "showing": [previews.showing(stack, place) for place in range(len(stack))],
    }


def _options(catalogue: Catalogue, previews: Previews, view: View) -> list[dict[str, Any]]:
    """A preview of each move on a character, with the picks that bring it into sight."""
    found = [
        (f"card-{catalogue.card_number[title]}", target, previews.of_own_play(title, target))
        for title, targets in view["plays"].items()
        for target in targets
        if target
    ]
    if begun := view["begun"]:
        card, first = begun["card"], begun["character"]
        found = [("", one, previews.of_play(card, first, one)) for one in begun["seconds"]]
    elif (source := view["moving_from"]) and view["acting"] == view["seat"]:
        card = catalogue.cards[previews.stacks[source][-1]].name
        living = [c["name"] for p in view["players"] for c in p["characters"] if not c["dead"]]
        found = [("", one, previews.of_play(card, one)) for one in living if one != source]
    return [
        {
            **_led_by(target, preview),
            "card": pick,
            "when": f"{pick} who-{catalogue.character_number[target]}".strip(),
        }
        for pick, target, preview in found
        if preview["whole"]
    ]


def _led_by(character: str, preview: Preview) -> Mapping[str, Any]:
    """The preview, with the character who is picked last at its head."""
    if preview["character"] == character:
        return preview
    return {**preview["others"][0], "others": [preview]}
