"""Tells from its headings which game a pack is for."""

from collections.abc import Sequence
from pathlib import Path

from guildhall.core.errors import GuildhallError, PackError, Problem
from guildhall.core.game import Game
from guildhall.core.text import listed
from guildhall.packs.files import OnDisk
from guildhall.packs.grid import Grid
from guildhall.packs.recognising import grids_in, recognise
from guildhall.packs.stacks import Layer, Stack
from guildhall.registry import game_types


def game_for(paths: Sequence[Path]) -> type[Game]:
    """The game that knows the most of a pack's headings."""
    fits, problems = {}, list[Problem]()
    for game in (game for game in game_types() if game.sheets):
        stack = Stack(game, problems := [])
        stack.add_entries([OnDisk(path, {}) for path in paths])
        fits[game] = sum(_headings_known(game, layer.grids)[0] for layer in stack.layers)
    best = [game for game in fits if fits[game] == max(fits.values()) > 0]
    if len(best) == 1:
        return best[0]
    if errors := [problem for problem in problems if not problem.warning]:
        raise PackError(errors)
    raise GuildhallError("The pack's columns do not show which game it is for. Add --game ID.")


def other_owner(game: type[Game], layer: Layer) -> Problem | None:
    """Says whose sheets these are, if another game knows clearly more of their headings."""
    files = layer.files
    known, unknown = _headings_known(game, layer.grids)
    if not unknown:
        return None
    fits = {
        other: _headings_known(other, [g for file in files for g in grids_in(other, *file, [])])
        for other in game_types()
        if other.sheets and other is not game
    }
    owner = max(fits, key=lambda other: fits[other][0], default=None)
    if owner is None or fits[owner][0] < known + 2 or fits[owner][0] < 3 * fits[owner][1]:
        return None
    message = f"This pack is for {owner.title} ({owner.id}), not for {game.title}."
    return Problem(message, place=listed([name for name, _ in files]) if len(files) < 4 else "")


def _headings_known(game: type[Game], grids: Sequence[Grid]) -> tuple[int, int]:
    """How many headings the game has, and how many it does not."""
    known = unknown = 0
    for grid in grids:
        if fitting := recognise(grid, game.sheets):
            known += fitting[0].matches()
            unknown += len(fitting[0].ignored())
        else:
            unknown += bool(grid.lines)
    return known, unknown
