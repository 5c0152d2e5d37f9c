"""A position that someone typed or set up for the battle calculator, checked."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from guildhall.core.bits import has, members
from guildhall.core.errors import GuildhallError, suggest
from guildhall.core.pack import Pack
from guildhall.core.text import count
from guildhall.games.neuroshima.calculator.choices import Choice, read_choices, whole
from guildhall.games.neuroshima.pack.sheets import ArmyRow
from guildhall.games.neuroshima.rules import markers, tiles
from guildhall.games.neuroshima.rules.board import Board, empty_board
from guildhall.games.neuroshima.rules.geometry import PLACES
from guildhall.games.neuroshima.rules.holds import drop_loose_tentacles, find_holds
from guildhall.games.neuroshima.rules.markers import Marker
from guildhall.games.neuroshima.rules.modes import Lineup
from guildhall.games.neuroshima.rules.wounds import dying
from guildhall.games.neuroshima.text.words import HEXES, MARKERS

Side = tuple[str, str]  # The owner as written, and the army.
_NEXT_LETTER = re.compile(r"[^\s\ufeff]")
PLENTY = 1000  # Gambles enough for any Contract, when a position does not say.


class AlreadyDead(GuildhallError):
    """The board can be drawn, and so mended, but not fought on."""

    def __init__(self, message: str, board: Board) -> None:
        super().__init__(message)
        self.board = board


@dataclass(frozen=True)
class Layout:
    board: Board
    choices: Sequence[Choice]


def documents(text: str) -> Iterator[tuple[int, object]]:
    """Each position in a text with its line: one, a list of them, or one after another."""
    decoder, start, line, counted = json.JSONDecoder(), 0, 1, 0
    while letter := _NEXT_LETTER.search(text, start):
        start = letter.start()
        line, counted = line + text.count("\n", counted, start), start
        try:
            found, start = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            place = f"Line {error.lineno}, column {error.colno}"
            raise GuildhallError(f"{place}: this is not JSON. {error.msg}.") from None
        except (RecursionError, ValueError):
            raise GuildhallError(f"Line {line}: this is too large to be a position.") from None
        yield from ((line, each) for each in (found if isinstance(found, list) else [found]))


def read_position(data: Any, pack: Pack, lineup: Lineup, sides: list[Side]) -> Layout:
    units, board = _units(data), empty_board(lineup)
    labels: dict[tuple[int, bool], str] = {}  # By hex, and whether it is the foundation there.
    ids: dict[str, int] = {}
    for number, unit in enumerate(units, 1):
        label = _label(number, unit)
        try:
            cell, is_foundation = _put(board, unit, _seat(unit, sides, pack), labels)
        except GuildhallError as error:
            raise GuildhallError(f"{label}: {error}") from None
        labels[cell, is_foundation] = label
        if isinstance(unit.get("id"), str | int):
            ids[str(unit["id"])] = cell
    find_holds(board)
    drop_loose_tentacles(board)
    for cell in members(dying(board)):
        wounds = count(board.wounds[cell], "wound")
        raise AlreadyDead(f"{labels[cell, False]}: with {wounds} it would be dead already.", board)
    board.greeted = board.taken
    _set_gambles(board, data.get("gambles"), sides, [_seat(unit, sides, pack) for unit in units])
    return Layout(board, read_choices(data.get("choices"), ids, board.occupied))


def _units(data: object) -> list[Mapping[str, Any]]:
    units = data.get("units") if isinstance(data, dict) else None
    if not isinstance(units, list):
        raise GuildhallError('A position is an object with a list of units: {"units": [...]}.')
    for number, unit in enumerate(units, 1):
        if not isinstance(unit, dict):
            raise GuildhallError(f"Unit {number} must be an object with army, tile, q and r.")
    return units


def _label(number: int, unit: Mapping[str, Any]) -> str:
    name = " ".join(str(unit[key])[:60] for key in ("army", "tile") if key in unit)
    known = f", id {str(unit['id'])[:40]!r}" if "id" in unit else ""
    place = f" at {str(unit['q'])[:9]}, {str(unit['r'])[:9]}" if {"q", "r"} <= set(unit) else ""
    return f"Unit {number} ({name or 'unnamed'}{place}{known})"


def _plain(name: object) -> str:
    return "-".join(str(name).casefold().replace("_", " ").split())


def _army(name: object, pack: Pack) -> str:
    rows = pack.rows(ArmyRow)
    for row in rows:
        if _plain(name) in (row.id, _plain(row.name)):
            return row.id
    hint = suggest(str(name)[:40], [row.id for row in rows])
    raise GuildhallError(f"There is no army {str(name)[:40]!r}. {hint}")


def _side(unit: Mapping[str, Any], pack: Pack) -> Side:
    if "army" not in unit:
        raise GuildhallError("It needs an army.")
    owner = unit.get("owner")
    return "" if owner is None else str(owner), _army(unit["army"], pack)


def sides_in(data: object, pack: Pack) -> list[Side]:
    """Sorted, so that the seats do not depend on the order in which units are listed."""
    named: list[Side] = []
    for number, unit in enumerate(_units(data), 1):
        try:
            named.append(_side(unit, pack))
            sides = _distinct(named)
            if len(sides) > 2:
                raise GuildhallError("It would make a third side, and a battle has two.")
        except GuildhallError as error:
            raise GuildhallError(f"{_label(number, unit)}: {error}") from None
    sides = _distinct(named)
    others = [("~", row.id) for row in pack.rows(ArmyRow)]
    absent = [side for side in others if side[1] not in [army for _, army in sides]] + others * 2
    return (sides + absent)[:2]


def _distinct(named: list[Side]) -> list[Side]:
    sides = set(named)
    mirror = len({army for _, army in sides}) == 1
    # A unit with no owner joins its army's side; where one army plays itself, owner 0's.
    owned = {army for owner, army in sides if owner and (owner == "0" or not mirror)}
    return sorted(side for side in sides if side[0] or side[1] not in owned)


def _seat(unit: Mapping[str, Any], sides: list[Side], pack: Pack) -> int:
    owner, army = _side(unit, pack)
    if (owner, army) in sides:
        return sides.index((owner, army))
    return [each for _, each in sides].index(army)


def _put(
    board: Board, unit: Mapping[str, Any], seat: int, labels: Mapping[tuple[int, bool], str]
) -> tuple[int, bool]:
    army, full_game = board.lineup.armies[seat], board.lineup.rulings.full_game
    tile, cell = _tile(unit, army), _cell(unit)
    is_foundation = tile.kind == tiles.FOUNDATION
    shares = tile.effect != tiles.MINE and not has(board.mines, cell)
    if other := labels.get((cell, is_foundation)) or (
        not shares and labels.get((cell, not is_foundation))
    ):
        raise GuildhallError(f"Hex {HEXES[cell]} already holds {other}.")
    if not _flag(unit, "paid", True) and tile.lasting:
        tile = army.deactivated[tile.index]
    if full_game and _flag(unit, "zombie", False):
        tile = army.zombies[tile.index]
        if not tile.zombie:
            raise GuildhallError("Only a unit from the pool of an HQ with Revival is a zombie.")
    rotation = whole(unit.get("rotation") or 0, "rotation", 0, 5)
    wounds = whole(unit.get("wounds") or 0, "wounds", 0, 0 if is_foundation else 99)
    if is_foundation:
        board.lay(cell, tile)
    else:
        board.put(cell, tile, rotation)
        board.wound(cell, wounds)
    if full_game:
        _mark(board, unit, tile, cell)
    return cell, is_foundation


def _cell(unit: Mapping[str, Any]) -> int:
    for key in ("q", "r"):
        if key not in unit:
            raise GuildhallError(f"It needs {key}.")
    place = whole(unit["q"], "q"), whole(unit["r"], "r")
    if place not in PLACES:
        raise GuildhallError("It is off the board: q, r and q + r each run from -2 to 2.")
    return PLACES.index(place)


def _flag(unit: Mapping[str, Any], key: str, usual: bool) -> bool:
    given = unit.get(key)
    if given not in (True, False, None):
        raise GuildhallError(f"{key} is true or false, not {str(given)[:40]!r}.")
    return usual if given is None else bool(given)


def _mark(board: Board, unit: Mapping[str, Any], tile: tiles.Tile, cell: int) -> None:
    """A unit's markers are the other side's."""
    for kind, key in enumerate(MARKERS):
        if kind == markers.VENOM:
            number = whole(unit.get(key) or 0, key, 0, 18)
        else:
            number = _flag(unit, key, False)
        if number and tile.kind == tiles.FOUNDATION:
            raise GuildhallError(f"A foundation is not a unit, so it cannot have {key}.")
        if number and kind == markers.STEEL_NET and tile.kind == tiles.HQ and not tile.exposure:
            raise GuildhallError("The Steel Net cannot be on an HQ.")
        for _ in range(number):
            board.mark(Marker(kind, 1 - tile.owner, cell))


def _tile(unit: Mapping[str, Any], army: tiles.Army) -> tiles.Tile:
    if "tile" not in unit:
        raise GuildhallError("It needs a tile.")
    name = str(unit["tile"])
    exact = [tile for tile in army.tiles if tile.name == name]
    for tile in exact or [tile for tile in army.tiles if _plain(tile.name) == _plain(name)]:
        if tile.kind == tiles.INSTANT:
            raise GuildhallError(f"{tile.name} is an instant, which never stands on the board.")
        return tile
    hint = suggest(name[:40], [tile.name for tile in army.tiles if tile.kind != tiles.INSTANT])
    raise GuildhallError(f"The army {army.name} has no tile {name[:40]!r}. {hint}")


def _set_gambles(board: Board, given: object, sides: list[Side], seats: list[int]) -> None:
    limits = [army.gamble_limit for army in board.lineup.armies]
    amounts: dict[int, object] = {}
    if isinstance(given, dict):
        for key, amount in given.items():
            named = [s for s in (0, 1) if key == sides[s][0] or _plain(key) == sides[s][1]]
            if not named:
                raise GuildhallError(f"gambles: {key[:40]!r} is no army or owner on this board.")
            amounts |= dict.fromkeys(named, amount)
    elif isinstance(given, list):
        by_owner = all(owner for owner, _ in sides)
        order = [0, 1] if by_owner or not seats or seats[0] == 0 else [1, 0]
        if len(given) != 2:
            raise GuildhallError("gambles: a list has one number for each of the two sides.")
        amounts = dict(zip(order, given, strict=True))
    elif given is not None:
        whole(given, "gambles", 0, 18)
        amounts = {seat: given for seat in (0, 1) if limits[seat]}
    for seat in (0, 1):
        if seat in amounts:
            name = f"gambles for {sides[seat][1]}"
            board.reserves.gambles[seat] = whole(amounts[seat], name, 0, limits[seat])
        elif limits[seat]:
            board.reserves.gambles[seat] = PLENTY
