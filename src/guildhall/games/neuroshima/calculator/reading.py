"""A position that someone typed or set up for the battle calculator, checked."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from guildhall.core.bits import members
from guildhall.core.errors import GuildhallError, suggest
from guildhall.core.pack import Pack
from guildhall.core.text import count
from guildhall.games.neuroshima.calculator.choices import Choice, read_choices, whole
from guildhall.games.neuroshima.pack.sheets import ArmyRow
from guildhall.games.neuroshima.rules import tiles
from guildhall.games.neuroshima.rules.board import Board, empty_board
from guildhall.games.neuroshima.rules.geometry import PLACES
from guildhall.games.neuroshima.text.words import HEXES

Side = tuple[str, str]  # The owner as written, and the army.
_NEXT_LETTER = re.compile(r"[^\s\ufeff]")
PLENTY = 1000  # Gambles enough for any Contract, when a position does not say.


class AlreadyDead(GuildhallError):
    """The board can be drawn, and so mended, but not fought on."""

    def __init__(self, message: str, board: Board) -> None:
        super().__init__(message)
        self.board = board


@dataclass(frozen=True)
class Position:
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


def read_position(data: Any, pack: Pack, armies: list[tiles.Army], sides: list[Side]) -> Position:
    units, board = _units(data), empty_board(armies)
    labels: dict[int, str] = {}
    ids: dict[str, int] = {}
    for number, unit in enumerate(units, 1):
        label = _label(number, unit)
        try:
            cell = _put(board, unit, _seat(unit, sides, pack), labels)
        except GuildhallError as error:
            raise GuildhallError(f"{label}: {error}") from None
        labels[cell] = label
        if isinstance(unit.get("id"), str | int):
            ids[str(unit["id"])] = cell
    board.find_holds()
    for cell in members(board.dying()):
        wounds = count(board.wounds[cell], "wound")
        raise AlreadyDead(f"{labels[cell]}: with {wounds} it would be dead already.", board)
    board.greeted = board.taken
    _set_gambles(board, data.get("gambles"), sides, [_seat(unit, sides, pack) for unit in units])
    return Position(board, read_choices(data.get("choices"), ids, board.occupied))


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


def _put(board: Board, unit: Mapping[str, Any], seat: int, labels: Mapping[int, str]) -> int:
    army = board.armies[seat]
    tile = _tile(unit, army)
    for key in ("q", "r"):
        if key not in unit:
            raise GuildhallError(f"It needs {key}.")
    place = whole(unit["q"], "q"), whole(unit["r"], "r")
    if place not in PLACES:
        raise GuildhallError("It is off the board: q, r and q + r each run from -2 to 2.")
    cell = PLACES.index(place)
    if cell in labels:
        raise GuildhallError(f"Hex {HEXES[cell]} already holds {labels[cell]}.")
    paid = unit.get("paid")
    if paid not in (True, False, None):
        raise GuildhallError(f"paid is true or false, not {str(paid)[:40]!r}.")
    if paid is not None and not paid and tile.lasting:
        tile = army.deactivated[tile.index]
    board.put(cell, tile, whole(unit.get("rotation") or 0, "rotation", 0, 5))
    most = 0 if tile.kind == tiles.FOUNDATION else 99
    board.wound(cell, whole(unit.get("wounds") or 0, "wounds", 0, most))
    return cell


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
    limits = [army.gamble_limit for army in board.armies]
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
            board.gambles[seat] = whole(amounts[seat], name, 0, limits[seat])
        elif limits[seat]:
            board.gambles[seat] = PLENTY
