"""The choices that a position gives for its battle, and the ones assumed where it gives none."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from guildhall.core.bits import members
from guildhall.core.errors import GuildhallError
from guildhall.core.hexes import DIRECTION_NAMES, distance
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules.battle import Battle
from guildhall.games.neuroshima.rules.geometry import CELLS, PLACES
from guildhall.games.neuroshima.rules.medics import able_medics, carers, incoming, patients
from guildhall.games.neuroshima.state import NeuroshimaState
from guildhall.games.neuroshima.text.words import HEXES

CONVERSIONS = ("melee_to_ranged", "ranged_to_melee")
MOST_CHOICES = 200
_HEX_KEYS = ("unit", "target", "protect", "against", "medic_spent")
_FOR_A_UNIT = ("pay", "explode", "convert", "target", "face")
_KEYS = {
    ask.EXPLODE: "explode",
    ask.CONVERT: "convert",
    ask.AIM: "target",
    ask.TURN_TAKEN: "face",
    ask.AGAINST: "against",
    ask.SPEND: "medic_spent",
}


@dataclass(frozen=True)
class Choice:
    """A standing order, for one phase or for all. Units are named by their cells."""

    phase: int | None = None
    unit: int | None = None
    pay: bool | None = None
    explode: bool | None = None
    convert: str | None = None  # One of CONVERSIONS, or "none".
    direction: int | None = None
    target: int | None = None
    face: int | None = None
    protect: int | None = None
    against: int | None = None
    medic_spent: int | None = None

    def as_data(self) -> dict[str, Any]:
        given = {f.name: getattr(self, f.name) for f in fields(self)}
        return {k: HEXES[v] if k in _HEX_KEYS else v for k, v in given.items() if v is not None}

    def topic(self) -> tuple[object, ...]:
        """Two choices with the same topic answer the same question."""
        return self.phase, self.unit, self.protect, *sorted(set(self.as_data()) - {"direction"})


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
    if "protect" not in data and not ("unit" in data and set(data) & set(_FOR_A_UNIT)):
        raise GuildhallError(f"It needs protect, or unit with one of: {', '.join(_FOR_A_UNIT)}.")
    read: dict[str, Any] = {k: _cell(data[k], ids, occupied) for k in _HEX_KEYS if k in data}
    if "phase" in data:
        read["phase"] = whole(data["phase"], "phase", 0)
    for key in {"direction", "face"} & set(data):
        named = data[key] in DIRECTION_NAMES
        read[key] = DIRECTION_NAMES.index(data[key]) if named else whole(data[key], key, 0, 5)
    for key in {"pay", "explode"} & set(data):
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
    if cell < 0 or not occupied >> cell & 1:
        raise GuildhallError(f"{str(name)[:40]!r} is not a unit's id, hex or [q, r].")
    return cell


def choices_for(state: NeuroshimaState, battle: Battle, action: int) -> list[Choice]:
    """The choices that would give an answer to the open question."""
    phase, question, cell = battle.phase if battle.phase >= 0 else None, state.question, state.cell
    if question == ask.CONTRACTS:
        cells = members(state.offered & ~(1 << ask.NO)) if action == ask.NO else [action]
        return [Choice(phase, each, pay=action != ask.NO) for each in cells]
    if question == ask.EXPLODE:
        return [Choice(phase, cell, explode=action == ask.YES)]
    if question == ask.CONVERT and action == ask.NO:
        return [Choice(phase, cell, convert="none")]
    if question == ask.CONVERT:
        return [Choice(phase, cell, convert=CONVERSIONS[action // 6], direction=action % 6)]
    if question == ask.TURN_TAKEN:
        facing = state.board.facing[cell] if action == ask.NO else action - ask.FACE
        return [Choice(None, cell, face=facing)]
    if question == ask.AIM:
        return [Choice(phase, cell, target=action)]
    if question == ask.PROTECT:
        return [Choice(phase, protect=action)]
    if question == ask.AGAINST:
        return [Choice(phase, protect=cell, against=action)]
    return [Choice(phase, protect=cell, medic_spent=action)]


def ordered(
    state: NeuroshimaState, battle: Battle, choices: Sequence[Choice]
) -> tuple[int, list[Choice]] | None:
    """The answer that the first fitting choice gives, and the choices that gave it."""
    now = [c for c in choices if c.phase in (None, battle.phase) or c.face is not None]
    if state.question == ask.CONTRACTS:
        due = [c for c in now if c.pay is not None and c.unit in state.moves()]
        firsts = list({c.unit: c for c in reversed(due)}.values())[::-1]
        for choice in firsts:
            if choice.pay and choice.unit is not None:
                return choice.unit, [choice]
        return (ask.NO, firsts) if len(firsts) == len(state.moves()) - 1 else None
    for choice in now:
        for action in state.moves():
            if _gives(choice, choices_for(state, battle, action)[0], state.question):
                return action, [choice]
    return None


def _gives(choice: Choice, wanted: Choice, question: int) -> bool:
    subject = "unit" if wanted.protect is None else "protect"
    keys = {subject, _KEYS.get(question, subject)}
    if question == ask.CONVERT and choice.direction is not None and choice.convert != "none":
        keys.add("direction")
    return all(getattr(choice, key) == getattr(wanted, key) for key in keys)


def assumed(
    state: NeuroshimaState, battle: Battle, choices: Sequence[Choice], rank: Sequence[int]
) -> int:
    """Contracts are paid, options go unused, and a Medic takes the heaviest attack.

    Ties go by `rank`, which is the same however the board is turned.
    """
    question, board, blows = state.question, state.board, battle.blows
    cells = sorted((a for a in state.moves() if a < CELLS), key=lambda cell: rank[cell])
    if question == ask.CONTRACTS:
        refused = [c.unit for c in choices if c.pay is False and c.phase in (None, battle.phase)]
        willing = [cell for cell in cells if cell not in refused]
        return min(willing, key=lambda cell: board.tiles[cell].index, default=ask.NO)
    if question == ask.AIM:
        return min(cells, key=lambda cell: distance(PLACES[state.cell], PLACES[cell]))
    if question == ask.PROTECT:

        def heaviest(cell: int) -> tuple[int, int]:
            sources = [blow.source for blow in blows if blow.target == cell]
            return max(incoming(blows, cell, 1 << s) for s in sources), board.hqs >> cell & 1

        return max(cells, key=heaviest)
    if question == ask.AGAINST:
        return max(cells, key=lambda source: incoming(blows, state.cell, 1 << source))
    if question == ask.SPEND:
        able = able_medics(board, blows, battle.spent)
        others = [b for b in blows if (b.target, b.source) != (state.cell, battle.attacker)]

        def still_needed(medic: int) -> tuple[bool, bool]:
            direct = carers(board, state.cell, 1 << medic) != 0
            return patients(board, others, able & 1 << medic, battle.spent) != 0, not direct

        return min(cells, key=still_needed)
    return ask.NO
