"""A view as numbers from 0 to 1, for learning programs. docs/games/neuroshima.md lays them out."""

from collections.abc import Mapping

from guildhall.core.observations import one_hot, share
from guildhall.games.neuroshima.rules.actions import FIRST_QUESTIONS
from guildhall.games.neuroshima.rules.modes import WINNING_SCORE, Lineup
from guildhall.games.neuroshima.rules.rounds import full_hand
from guildhall.games.neuroshima.rules.tiles import HOLE, MINE
from guildhall.games.neuroshima.text.words import HEXES
from guildhall.games.neuroshima.views.view import QUESTIONS, ArmyView, UnitView, View

Numbers = Mapping[tuple[int, str], int]  # Of the tiles, by owner and name.
_UNIT_FACTS = 14
_MARKER_FACTS = 6


def observe(lineup: Lineup, view: View) -> list[float]:
    numbered = {(t.owner, t.name): t.number for army in lineup.armies for t in army.tiles}
    question, battle, full = view["question"], view["battle"], lineup.rulings.full_game
    numbers = _hexes(view, numbered)
    for seat, army in enumerate(view["armies"]):
        numbers += _army(lineup, army, numbered, seat)
    asked = QUESTIONS.index(question["kind"]) if question else 0
    numbers += one_hot(asked, len(QUESTIONS) if full else FIRST_QUESTIONS)
    in_play = (question["tile_owner"] or 0, question["tile"] or "") if question else (0, "")
    numbers += one_hot(numbered.get(in_play), len(numbered))
    numbers += one_hot(view["seat"], lineup.seats) + one_hot(view["mover"], lineup.seats)
    flags = battle, view["owes_discard"], view["implant_in_time"], view["final_turn"]
    numbers += [float(bool(flag)) for flag in (*flags, view["tie_break"])]
    numbers += [float(view["final_turn"] == view["turn"])]
    numbers += [share(battle["phase"] or 0 if battle else 0, 6)]
    return numbers + _further(lineup, view) if full else numbers


def _hexes(view: View, numbered: Numbers) -> list[float]:
    standing = {unit["hex"]: unit for unit in view["units"]}
    blows = view["battle"]["blows"] if view["battle"] else []
    subject = view["question"]["hex"] if view["question"] else None
    numbers: list[float] = []
    for name in HEXES:
        unit = standing.get(name)
        incoming = sum(blow["wounds"] for blow in blows if blow["target"] == name)
        numbers += one_hot(numbered[unit["owner"], unit["tile"]] if unit else None, len(numbered))
        numbers += _unit(unit, len(view["armies"])) if unit else [0.0] * _UNIT_FACTS
        numbers += [share(incoming, 5), float(subject == name)]
    return numbers


def _unit(unit: UnitView, seats: int) -> list[float]:
    return [
        *one_hot(unit["rotation"], 6),
        share(unit["wounds"], unit["toughness"] + 1),
        share(max(unit["initiative"], default=0), 6),
        share(unit["melee_bonus"] + unit["ranged_bonus"], 4),
        share(unit["side"], seats - 1),
        *map(float, (unit["paid"], unit["netted"], unit["scoped"], unit["revived"])),
    ]


def _army(lineup: Lineup, seen: ArmyView, numbered: Numbers, seat: int) -> list[float]:
    army, hand = lineup.armies[seat], seen["hand"]
    numbers = [
        share(seen["hq_points"], (army.hqs[0].toughness + 1) * army.hq_weight),
        share(seen["gambles"], army.gamble_limit),
        float(seen["terrorised"]),
    ]
    for slot in range(full_hand(lineup)):
        held = numbered[seat, hand[slot]] - army.tiles[0].number if slot < len(hand) else None
        numbers += one_hot(held, len(army.tiles))
    for pile in (seen["deck"], seen["discards"]):
        numbers += [share(pile.get(tile.name, 0), army.deck[tile.index]) for tile in army.tiles]
    return numbers


def _further(lineup: Lineup, view: View) -> list[float]:
    """What revision 2 adds: markers, foundations, pools and scores."""
    units = {unit["hex"]: unit for unit in view["units"] if not unit["foundation"]}
    floors = {unit["hex"]: unit for unit in view["units"] if unit["foundation"]}
    effects = {(t.owner, t.name): t.effect for army in lineup.armies for t in army.tiles}
    graves = {name for army in view["armies"] for name in army["graves"]}
    area = view["question"]["area"] if view["question"] else []
    numbers: list[float] = []
    for name in HEXES:
        floor = floors.get(name)
        numbers += _markers(units[name]) if name in units else [0.0] * _MARKER_FACTS
        kind = effects[floor["owner"], floor["tile"]] - MINE if floor else None
        numbers += one_hot(kind, HOLE + 1 - MINE)
        numbers += [share(floor["owner"], lineup.seats - 1) if floor else 0.0]
        numbers += [float(name in graves), float(name in area)]
    for army, seen in zip(lineup.armies, view["armies"], strict=True):
        numbers += [share(seen["score"], WINNING_SCORE), float(seen["out"])]
        numbers += [share(len(seen["on_top"]), 3)]
        pooled = army.tiles if army.has_pool else ()
        numbers += [share(seen["pool"].get(t.name, 0), army.deck[t.index]) for t in pooled]
    return [*numbers, share(view["plays"], 2)]


def _markers(unit: UnitView) -> list[float]:
    flags = unit["paralyzed"], unit["steel_net"], unit["tentacles"], unit["zombie"]
    return [share(unit["venom"], 2), *map(float, flags), float(unit["motherland"])]
