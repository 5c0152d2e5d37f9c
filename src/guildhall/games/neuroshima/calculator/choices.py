"""The choices that a position gives for its battle, and the ones assumed where it gives none."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from guildhall.core.bits import bit, has, lowest, members, without
from guildhall.core.errors import GuildhallError
from guildhall.core.hexes import DIRECTION_NAMES, distance
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import rockets
from guildhall.games.neuroshima.rules.battle_state import Battle
from guildhall.games.neuroshima.rules.geometry import CELLS, PLACES, line, nearest, opposite
from guildhall.games.neuroshima.rules.medics import (
    able_medics,
    carers,
    heaviest,
    incoming,
    patients,
)
from guildhall.games.neuroshima.rules.position import Position
from guildhall.games.neuroshima.text.words import HEXES

CONVERSIONS = ("melee_to_ranged", "ranged_to_melee")
MOST_CHOICES = 200
HEX_KEYS = ("unit", "target", "charge", "mark", "protect", "against", "medic_spent")
_FOR_A_UNIT = (
    "pay",
    "explode",
    "convert",
    "gauss",
    "target",
    "miss",
    "enter",
    "charge",
    "stay",
    "face",
)
_FLAGS = {"pay", "explode", "gauss", "miss", "stay"}


@dataclass(frozen=True)
class Choice:
    """A standing order, for one phase or for all. Units are named by their first cells."""

    phase: int | None = None
    unit: int | None = None
    pay: bool | None = None
    explode: bool | None = None
    convert: str | None = None  # One of CONVERSIONS, or "none".
    gauss: bool | None = None
    direction: int | None = None
    target: int | None = None
    miss: bool | None = None
    enter: int | None = None  # The side, as a direction, by which a rocket enters its target.
    charge: int | None = None
    stay: bool | None = None
    mark: int | None = None
    face: int | None = None
    protect: int | None = None
    against: int | None = None
    medic_spent: int | None = None

    def as_data(self) -> dict[str, Any]:
        given = {f.name: getattr(self, f.name) for f in fields(self)}
        return {k: HEXES[v] if k in HEX_KEYS else v for k, v in given.items() if v is not None}

    def topic(self) -> tuple[object, ...]:
        """Two choices with the same topic answer the same question."""
        keys = {{"miss": "target", "stay": "charge"}.get(key, key) for key in self.as_data()}
        return self.phase, self.unit, self.protect, *sorted(keys - {"direction"})


def whole(value: object, name: str, least: int = -99, most: int = 99) -> int:
    if isinstance(value, str) and len(value) < 9 and value.strip().removeprefix("-").isdecimal():
        value = int(value)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, int):
        raise GuildhallError(f"{name} must be a whole number, not {str(value)[:40]!r}.")
    if not least <= value <= most:
        raise GuildhallError(f"{name} runs from {least} to {most}, not {str(value)[:40]}.")
    return value


def read_choices(given: object, ids: Mapping[str, int], occupied: int) -> list[Choice]:
    if given is None:
        return []
    if not isinstance(given, list) or len(given) > MOST_CHOICES:
        raise GuildhallError(f"choices must be a list of up to {MOST_CHOICES} objects.")
    choices = []
    for number, each in enumerate(given, 1):
        try:
            choices.append(_read_choice(each, ids, occupied))
        except GuildhallError as error:
            raise GuildhallError(f"Choice {number}: {error}") from None
    return choices


def _read_choice(given: object, ids: Mapping[str, int], occupied: int) -> Choice:
    data = {k: v for k, v in given.items() if v is not None} if isinstance(given, dict) else {}
    if not ({"protect", "mark"} & set(data) or ("unit" in data and set(data) & set(_FOR_A_UNIT))):
        orders = ", ".join(_FOR_A_UNIT)
        raise GuildhallError(f"It needs protect, mark, or unit with one of: {orders}.")
    read: dict[str, Any] = {k: _cell(data[k], ids, occupied) for k in HEX_KEYS if k in data}
    if "phase" in data:
        read["phase"] = whole(data["phase"], "phase", 0)
    for key in {"direction", "face", "enter"} & set(data):
        named = data[key] in DIRECTION_NAMES
        read[key] = DIRECTION_NAMES.index(data[key]) if named else whole(data[key], key, 0, 5)
    for key in _FLAGS & set(data):
        if not isinstance(data[key], bool):
            raise GuildhallError(f"{key} is true or false.")
        read[key] = data[key]
    if "convert" in data:
        read["convert"] = data["convert"] or "none"
        if read["convert"] not in (*CONVERSIONS, "none"):
            raise GuildhallError(f"convert is {', '.join(CONVERSIONS)} or none.")
    return Choice(**read)


def _cell(name: object, ids: Mapping[str, int], occupied: int) -> int:
    cell = ids.get(str(name), -1)
    if cell < 0 and isinstance(name, list) and tuple(name) in PLACES:
        cell = PLACES.index((name[0], name[1]))
    elif cell < 0 and str(name).casefold() in HEXES:
        cell = HEXES.index(str(name).casefold())
    if cell < 0 or not has(occupied, cell):
        raise GuildhallError(f"{str(name)[:40]!r} is not a unit's id, hex or [q, r].")
    return cell


def choices_for(
    position: Position, battle: Battle, action: int, homes: Sequence[int]
) -> list[Choice]:
    """The choices that would give an answer to the open question."""
    phase, question = battle.phase if battle.phase >= 0 else None, position.question
    unit, declined = homes[position.cell], action == ask.NO
    named = homes[action] if action < CELLS else None
    if question == ask.CONTRACTS:
        cells = members(without(position.offered, ask.NO)) if declined else [action]
        return [Choice(phase, homes[each], pay=not declined) for each in cells]
    if question in (ask.TURN_TAKEN, ask.FACE_CHARGED):
        facing = position.board.facing[position.cell] if declined else action - ask.FACE
        return [Choice(phase if question == ask.FACE_CHARGED else None, unit, face=facing)]
    if declined and question != ask.EXPLODE:
        refusals: dict[int, dict[str, Any]] = {
            ask.CONVERT: {"convert": "none"},
            ask.TRANSFORM: {"gauss": False},
            ask.ROCKET: {"miss": True},
            ask.CHARGE: {"stay": True},
        }
        return [Choice(phase, unit, **refusals[question])]
    conversion, side = CONVERSIONS[action >= ask.SHOT], opposite(action - ask.FACE)
    orders = {
        ask.EXPLODE: Choice(phase, unit, explode=not declined),
        ask.CONVERT: Choice(phase, unit, convert=conversion, direction=action % 6),
        ask.TRANSFORM: Choice(phase, unit, gauss=True, direction=action),
        ask.AIM: Choice(phase, unit, target=named),
        ask.ROCKET: Choice(phase, unit, target=named),
        ask.ROCKET_SIDE: Choice(phase, homes[battle.striker], enter=side),
        ask.CHARGE: Choice(phase, unit, charge=named),
        ask.MARK: Choice(phase, mark=named),
        ask.PROTECT: Choice(phase, protect=named),
        ask.AGAINST: Choice(phase, protect=unit, against=named),
        ask.SPEND: Choice(phase, protect=unit, medic_spent=named),
    }
    return [orders[question]] if question in orders else []


def ordered(
    position: Position, battle: Battle, choices: Sequence[Choice], homes: Sequence[int]
) -> tuple[int, list[Choice]] | None:
    """The answer that the first fitting choice gives, and the choices that gave it."""
    any_phase = position.question == ask.TURN_TAKEN
    now = [c for c in choices if c.phase in (None, battle.phase) or any_phase]
    offered = members(position.offered)
    if position.question == ask.CONTRACTS:
        owing: dict[int | None, int] = {homes[cell]: cell for cell in offered if cell != ask.NO}
        due = [c for c in now if c.pay is not None and c.unit in owing]
        firsts = list({c.unit: c for c in reversed(due)}.values())[::-1]
        for choice in firsts:
            if choice.pay:
                return owing[choice.unit], [choice]
        return (ask.NO, firsts) if len(firsts) == len(owing) else None
    for choice in now:
        for action in offered:
            if any(
                _gives(choice, wanted) for wanted in choices_for(position, battle, action, homes)
            ):
                return action, [choice]
    return None


def _gives(choice: Choice, wanted: Choice) -> bool:
    """A choice that names no direction fits the first attack that it can."""
    keys = (
        set(wanted.as_data()) - {"phase"} - ({"direction"} if choice.direction is None else set())
    )
    return all(getattr(choice, key) == getattr(wanted, key) for key in keys)


def assumed(
    position: Position,
    battle: Battle,
    choices: Sequence[Choice],
    rank: Sequence[int],
    homes: Sequence[int],
) -> int:
    """Contracts are paid, a rocket flies straight, and other options go unused.

    Ties go by `rank`, which is the same however the board is turned.
    """
    question, board, cell = position.question, position.board, position.cell
    cells = sorted((a for a in members(position.offered) if a < CELLS), key=lambda a: rank[a])
    if question == ask.CONTRACTS:
        refused = [c.unit for c in choices if c.pay is False and c.phase in (None, battle.phase)]
        willing = [each for each in cells if homes[each] not in refused]
        return min(willing, key=lambda each: board.tiles[each].index, default=ask.NO)
    if question == ask.AIM:
        return min(cells, key=lambda each: distance(PLACES[cell], PLACES[each]))
    if question in (ask.ROCKET, ask.ROCKET_SIDE):
        return _straight(position, battle)
    if question == ask.MARK:
        return max(cells, key=lambda each: has(board.hqs, each))
    if question == ask.FACE_CHARGED:
        return ask.FACE + board.facing[cell]
    if question in (ask.PROTECT, ask.AGAINST, ask.SPEND):
        return _medic(position, battle, cells)
    return ask.NO if has(position.offered, ask.NO) else lowest(position.offered)


def _straight(position: Position, battle: Battle) -> int:
    heading = rockets.heading(position.board, battle)
    if position.question == ask.ROCKET_SIDE:
        turned = (ask.FACE + (heading + turn) % 6 for turn in (0, 1, -1, 2, -2, 3))
        return next(action for action in turned if has(position.offered, action))
    ahead = line(position.cell, heading) & position.offered
    return nearest(position.cell, heading, ahead) if ahead else ask.NO


def _medic(position: Position, battle: Battle, cells: list[int]) -> int:
    """It takes the heaviest attack, and the Medic spent is one that nobody else needs."""
    board, blows, patient = position.board, battle.blows, position.cell

    def weight(target: int, source: int) -> int:
        return incoming(heaviest(blows, target, source), target, -1)

    def need(target: int) -> tuple[int, bool]:
        return max(weight(target, blow.source) for blow in blows), has(board.hqs, target)

    def still_needed(medic: int) -> tuple[bool, bool]:
        able = able_medics(board, blows, battle.spent) & bit(medic)
        others = [b for b in blows if (b.target, b.source) != (patient, battle.attacker)]
        direct = carers(board, patient, bit(medic)) != 0
        return patients(board, others, able, able, battle.spent) != 0, not direct

    if position.question == ask.PROTECT:
        return max(cells, key=need)
    if position.question == ask.AGAINST:
        return max(cells, key=lambda source: weight(patient, source))
    return min(cells, key=still_needed)
