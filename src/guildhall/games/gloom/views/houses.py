"""Each family as the board draws it. Plain tuples, so that a drawing is quickly found again."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from guildhall.games.gloom.views import prompts
from guildhall.games.gloom.views.view import Player, View

Data = Mapping[str, Any]
# By character: "named" in the play under way, the "latest" card to fall on them with the seat that
# played it, and "options", each a pick with the self-worth that it would leave.
Marks = dict[str, dict[str, Any]]

_FALLS_ON_SOMEONE = ("play", "redirect", "move")


def houses(
    view: View, options: Sequence[Data], recent: Sequence[Data]
) -> Iterator[tuple[int, tuple[Any, ...], Marks]]:
    """Each seat with its house and marks, from the viewer's own onward."""
    players, marks = view["players"], _marks(view, options, recent)
    for later in range(len(players)):
        player = players[at := ((view["seat"] or 0) + later) % len(players)]
        names = [one["name"] for one in player["characters"]]
        yield at, _house(player), {name: marks[name] for name in names if name in marks}


def _house(player: Player) -> tuple[Any, ...]:
    return (
        player["family"],
        player["score"],
        player["cards_held"],
        player["hand_size"],
        prompts.in_store(player),
        player["effects"],
        [(c["name"], c["stack"], c["worth"], c["icon"], c["dead"]) for c in player["characters"]],
    )


def _marks(view: View, options: Sequence[Data], recent: Sequence[Data]) -> Marks:
    marks: Marks = defaultdict(dict)
    for name in filter(None, _named(view)):
        marks[name]["named"] = True
    for event in reversed(recent):
        if event["kind"] in _FALLS_ON_SOMEONE and (name := event["data"]["character"]):
            marks[name]["latest"] = event["seat"], event["card"]
            break
    for option in options:
        mine = marks[option["character"]].setdefault("options", [])
        mine.append((option["card"], option["after"]))
    return marks


def _named(view: View) -> list[str | None]:
    named = [name for play in view["pending"][:1] for name in (play["character"], play["second"])]
    begun = [part["character"] for part in (view["begun"], view["offer"]) if part]
    return [view["moving_from"], *begun, *named]
