"""What is being waited for, in the same words on a page and in a terminal."""

from guildhall.core.sentences import who
from guildhall.core.text import count, listed
from guildhall.games.gloom.views.view import Player, View

_PASSES = {
    "first_action": "Pass",
    "second_action": "Pass",
    "responses": "Let it happen",
    "free_play": "Decline",
    "choice": "Decline",
    "neighbour": "Spare them",
    "discard_any": "Done",
}


def prompt(view: View) -> str:
    """During responses, it never says for whom."""
    phase, acting, offer, begun = view["phase"], view["acting"], view["offer"], view["begun"]
    if phase == "over":
        return "The tale is told."
    if acting is None:
        return "Responses are open." if phase == "responses" else "Shuffling."
    if begun:
        return f"“{begun['card']}” on {begun['character']}, and who else?"
    due = count(view["to_discard"], "card")
    allows, card, options = (
        (offer["allows"], offer["card"], offer["options"]) if offer else ("", "", [])
    )
    choices = listed(options, "or")
    if phase == "first_action" and view["actions_left"] == 1:  # A short first turn.
        phase = "only_action"
    mine, theirs = {
        "family": ("Choose your family.", "is choosing a family"),
        "set_aside": ("Set one of your family aside.", "is setting someone aside"),
        "first_action": ("First action: play a card, even a death.", "has two actions left"),
        "only_action": ("Your one action: play a card.", "has one action"),
        "second_action": ("Second action: play a card.", "has one action left"),
        "free_play": (f"Free play: {allows}.", "has a free play"),
        "replace": (f"Play {allows}, and take the top one.", "is replacing a modifier"),
        "responses": ("Will you respond?", ""),
        "discard": (f"Discard {due}.", f"must discard {due}"),
        "discard_any": ("Discard as many cards as you like.", "may discard cards"),
        "move": ("Choose who gets the modifier.", "is moving a modifier"),
        "choice": (f"“{card}” gives you a choice.", f"has a choice from “{card}”"),
        "neighbour": ("You may " + choices + ".", "may " + choices),
    }[phase]
    return mine if acting == view["seat"] else who(acting) + (" " + theirs + ".")


def passing(view: View) -> str:
    """The words on the button that passes, or nothing where the viewer may not."""
    if view["phase"] == "replace" and not any(view["plays"].values()):
        return "Nothing fits"
    return _PASSES.get(view["phase"], "")


def in_store(player: Player) -> list[tuple[str, str]]:
    """What awaits a player, and what the viewer knows of their hand, each after its kind."""
    misses, skips, known = player["turns_to_miss"], player["draws_to_skip"], player["known_cards"]
    if not (misses or skips or known or player["saved_plays"]):
        return []
    return [
        *([("miss", f"Misses {count(misses, 'turn')}.")] if misses else []),
        *([("skip", f"Skips {count(skips, 'draw')}.")] if skips else []),
        *(("saved", f"Saved free play: {allows}.") for allows in player["saved_plays"]),
        *([("known", f"Holds {listed([f'“{title}”' for title in known])}.")] if known else []),
    ]
