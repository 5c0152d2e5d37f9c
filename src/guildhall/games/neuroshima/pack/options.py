"""The options of a game, and the lineup that they give."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any

from guildhall.core.errors import GuildhallError
from guildhall.core.options import Choice, Option, Several
from guildhall.core.pack import Pack
from guildhall.games.neuroshima.pack.checks import later_word
from guildhall.games.neuroshima.pack.compile import muster
from guildhall.games.neuroshima.pack.sheets import ArmyRow, tiles_of
from guildhall.games.neuroshima.rules import modes
from guildhall.games.neuroshima.rules.modes import Lineup
from guildhall.games.neuroshima.rules.rulings import Rulings

# In the order of the modes' numbers: the label, and the numbers of players that it is for.
_MODES = {
    "duel": ("Duel", (2,)),
    "deathmatch": ("Deathmatch", (3, 4)),
    "score": ("Score match", (3, 4)),
    "teams": ("Teams: seats 1 and 3 against 2 and 4", (4,)),
    "one-against-two": ("Seat 1 against the other two", (3,)),
}
MODES = tuple(_MODES)
_MOST_USUAL_GAMES = 400


def options_for(pack: Pack) -> list[Option]:
    names = {army.id: army.name for army in pack.rows(ArmyRow)}
    usual = tuple((list(names) * 4)[:4])
    return [
        Several(
            "armies",
            "Armies",
            "An army for each seat, in order. They may repeat.",
            usual[:2],
            names,
            usual[2:],
        ),
        Choice(
            "mode",
            "Mode",
            "A deathmatch goes to the last HQ standing, and a score match to 20 wounds dealt.",
            "duel",
            {name: label for name, (label, _) in _MODES.items()},
            {name: players for name, (_, players) in _MODES.items()},
        ),
        Choice(
            "reinforcements",
            "Reinforcements",
            "Hold six tiles: discard one, play up to two and keep the rest.",
            "no",
            {"no": "No", "yes": "Yes"},
        ),
    ]


def usual_games(pack: Pack) -> list[dict[str, object]]:
    """For training: each army against each other, with a larger table now and then."""
    ids = [army.id for army in pack.rows(ArmyRow)]
    tables = cycle([(mode, n) for mode, (_, counts) in _MODES.items() for n in counts if n > 2])
    games: list[dict[str, object]] = []
    for gap in range(1, max(len(ids), 2)):
        games += [{"armies": (ids[n], ids[(n + gap) % len(ids)])} for n in range(len(ids))]
        mode, players = next(tables)
        armies = [ids[(gap + 4 * seat) % len(ids)] for seat in range(players)]
        games.append({"players": players, "mode": mode, "armies": armies})
    return games[:_MOST_USUAL_GAMES]


def line_up(pack: Pack, options: Mapping[str, Any], rulings: Rulings) -> Lineup:
    mode, reinforced = MODES.index(options["mode"]), options["reinforcements"] == "yes"
    if not rulings.full_game:
        _require_the_first_game(pack, options)
    armies = muster(pack, options["armies"], mode)
    for army in armies[1:] if mode == modes.ONE_AGAINST_TWO else ():
        if army.has_objects:
            raise GuildhallError(
                f"{army.title} cannot be a partner in one-against-two. Put it in the first seat, "
                "which plays alone."
            )
    return Lineup(armies, mode, reinforced, rulings)


def _require_the_first_game(pack: Pack, options: Mapping[str, Any]) -> None:
    if options["mode"] != "duel" or options["reinforcements"] != "no":
        raise GuildhallError("Revision 1 is a duel without Reinforcements. Use revision 2.")
    for army in options["armies"]:
        for tile in tiles_of(pack, army):
            if word := later_word(tile):
                raise GuildhallError(
                    f"Revision 1 has no {word}, which {tile.name} of {army} uses. Use revision 2."
                )
