"""A view as numbers from 0 to 1, for learning programs. docs/games/neuroshima.md lays them out."""

from collections.abc import Mapping, Sequence
from typing import Any

from guildhall.core.observations import one_hot, share
from guildhall.games.neuroshima.rules.actions import HAND
from guildhall.games.neuroshima.rules.tiles import Army
from guildhall.games.neuroshima.text.words import HEXES
from guildhall.games.neuroshima.views.view import QUESTIONS

_UNIT_FACTS = 14


def observe(armies: Sequence[Army], view: Mapping[str, Any]) -> list[float]:
    numbered = {(tile.owner, tile.name): tile.number for army in armies for tile in army.tiles}
    kinds = len(numbered)
    question, battle = view["question"] or {}, view["battle"] or {}
    standing = {unit["hex"]: unit for unit in view["units"]}
    numbers: list[float] = []
    for name in HEXES:
        unit = standing.get(name)
        incoming = sum(b["wounds"] for b in battle.get("blows", ()) if b["target"] == name)
        numbers += one_hot(numbered[unit["owner"], unit["tile"]] if unit else None, kinds)
        numbers += _unit(unit) if unit else [0.0] * _UNIT_FACTS
        numbers += [share(incoming, 5), float(question.get("hex") == name)]
    for seat, army in enumerate(armies):
        numbers += _army(army, view["armies"][seat], numbered, seat)
    numbers += one_hot(QUESTIONS.index(question.get("kind", "")), len(QUESTIONS))
    numbers += one_hot(
        numbered.get((question.get("tile_owner", 0), question.get("tile", ""))), kinds
    )
    numbers += one_hot(view["seat"], 2) + one_hot(view["mover"], 2)
    flags = ("battle", "owes_discard", "implant_in_time", "final_turn", "tie_break")
    numbers += [float(bool(view[flag])) for flag in flags]
    last_turn = float(view["final_turn"] == view["turn"])
    return [*numbers, last_turn, share(battle.get("phase") or 0, 6)]


def _unit(unit: Mapping[str, Any]) -> list[float]:
    return [
        *one_hot(unit["rotation"], 6),
        share(unit["wounds"], unit["toughness"] + 1),
        share(max(unit["initiative"], default=0), 6),
        share(unit["melee_bonus"] + unit["ranged_bonus"], 4),
        *(float(unit[flag]) for flag in ("side", "paid", "netted", "scoped", "revived")),
    ]


def _army(
    army: Army, seen: Mapping[str, Any], numbered: Mapping[tuple[int, str], int], seat: int
) -> list[float]:
    first, hand = army.tiles[0].number, seen["hand"]
    numbers = [
        share(seen["hq_points"], (army.hqs[0].toughness + 1) * army.hq_weight),
        share(seen["gambles"], army.gamble_limit),
        float(seen["terrorised"]),
    ]
    for slot in range(HAND):
        held = numbered[seat, hand[slot]] - first if slot < len(hand) else None
        numbers += one_hot(held, len(army.tiles))
    for pile in (seen["deck"], seen["discards"]):
        numbers += [share(pile.get(tile.name, 0), army.deck[tile.index]) for tile in army.tiles]
    return numbers
