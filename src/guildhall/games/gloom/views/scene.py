"""What the board and the tale page draw with, worked out from a view and the pack alone."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from guildhall.games.gloom.pack.catalogue import Catalogue
from guildhall.games.gloom.rules.tables import Box
from guildhall.games.gloom.text.offers import as_a_button
from guildhall.games.gloom.views import prompts, tale
from guildhall.games.gloom.views.gallery import Gallery
from guildhall.games.gloom.views.houses import houses
from guildhall.games.gloom.views.previews import Preview, Previews
from guildhall.games.gloom.views.view import View

_FEW_CARDS_FIT = ("responses", "free_play", "replace")  # So those that do come first.


def scene(gallery: Gallery, box: Box, view: View) -> dict[str, Any]:
    catalogue = gallery.catalogue
    previews, choosing = Previews(catalogue, box, view), is_choosing(view)
    present = [one for player in view["players"] for one in player["characters"]]
    hand = gallery.numbers(view["hand"])
    idle = gallery.numbers([title for title, targets in view["plays"].items() if not targets])
    if view["phase"] in _FEW_CARDS_FIT:
        hand.sort(key=lambda card: card in idle)
    pending = gallery.numbers([play["card"] for play in view["pending"]])
    on_table = {*pending, *gallery.numbers([title for one in present for title in one["stack"]])}
    mine = view["seat"] is not None and view["acting"] == view["seat"]
    options = _options(catalogue, previews, view) if mine else []
    return {
        "gallery": gallery,
        "houses": partial(houses, view, options),
        "choosing": choosing,
        "families": _families(catalogue, view) if choosing else [],
        "characters": list(range(len(catalogue.characters)))
        if choosing
        else [catalogue.character_number[one["name"]] for one in present],
        "on_table": sorted(on_table),
        "only_in_hand": sorted(set(hand) - on_table),
        "hand": hand,
        "idle": idle,
        "pending": pending,
        "coming": coming(previews, view) if pending else None,
        "options": options,
        "prompt": prompts.prompt(view),
        "passing": prompts.passing(view),
        "choices": list(map(as_a_button, view["offer"]["options"] if view["offer"] else ())),
        "in_store": prompts.in_store,
        "showing": previews.showing,
        "chapters": tale.chapters,
        "tales": partial(tale.tales, catalogue, view),
    }


def is_choosing(view: View) -> bool:
    """Whether someone has no family yet. A game can be given up even then."""
    return any(player["family"] is None for player in view["players"])


def coming(previews: Previews, view: View) -> Preview | None:
    """What the card at the bottom of the responses will do if it stands."""
    if view["pending"] and (character := (play := view["pending"][0])["character"]):
        return previews.of_play(play["card"], character, play["second"])
    return None


def _families(catalogue: Catalogue, view: View) -> list[dict[str, Any]]:
    taken = {player["family"]: seat for seat, player in enumerate(view["players"])}
    offered = catalogue.families if len(view["players"]) == 5 else catalogue.families[:-1]
    return [
        {
            "number": number,
            "row": family,
            "seat": taken.get(family.name),
            "members": [catalogue.name(one) for one in catalogue.born_into(family)],
        }
        for number, family in enumerate(offered)
    ]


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
