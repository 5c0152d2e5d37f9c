"""Boards and battles as the templates draw them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from guildhall.core import hexes
from guildhall.core.bits import members
from guildhall.core.events import heard_by
from guildhall.core.sentences import who
from guildhall.core.text import count
from guildhall.games.neuroshima.calculator.fight import Result, fight
from guildhall.games.neuroshima.calculator.reading import Position
from guildhall.games.neuroshima.pack.compile import army_row
from guildhall.games.neuroshima.pack.sheets import ArmyRow, tiles_of
from guildhall.games.neuroshima.rules import tiles
from guildhall.games.neuroshima.rules.board import Board, empty_board
from guildhall.games.neuroshima.rules.geometry import OFF_BOARD, PLACES, step
from guildhall.games.neuroshima.text.words import COMPASS, HEXES, pointing
from guildhall.games.neuroshima.views import view as views
from guildhall.games.neuroshima.views.cards import Art, art

if TYPE_CHECKING:
    from guildhall.games.neuroshima.game import Neuroshima

CENTRES = tuple(hexes.centre(place, 104) for place in PLACES)
Data = Mapping[str, Any]


@dataclass
class Frame:
    """One step of a battle: the board as it began, and what then happened."""

    title: str
    number: int
    board: Data
    acting: Sequence[int]
    lines: list[Data] = field(default_factory=list)
    arrows: list[Data] = field(default_factory=list)
    fates: dict[int, str] = field(default_factory=dict)


class Scene:
    def __init__(self, game: Neuroshima) -> None:
        self.game = game
        self.rows = [army_row(game.pack, army.name) for army in game.armies]
        self.arts: list[dict[str, Art]] = [
            {row.name: art(army, row, seat) for row in tiles_of(game.pack, army.id)}
            for seat, army in enumerate(self.rows)
        ]
        self.pointing = pointing
        self.hex_picks = {f"hex:{name}" for name in HEXES}
        self.hexes = [
            {"name": name, "x": x, "y": y} for name, (x, y) in zip(HEXES, CENTRES, strict=True)
        ]

    def roster(self) -> list[tuple[ArmyRow, list[tuple[Art, int]]]]:
        """Every army of the pack, with each tile and its copies."""
        pack = self.game.pack
        return [
            (army, [(art(army, row, 0), row.copies) for row in tiles_of(pack, army.id)])
            for army in pack.rows(ArmyRow)
        ]

    def beside(self, name: str, units: Mapping[str, Data]) -> list[str]:
        """The units around a hex, for someone who cannot see the board."""
        cell = HEXES.index(name)
        around = ((way, step(cell, number)) for number, way in enumerate(COMPASS))
        return [
            f"{units[HEXES[near]]['title']} to the {way}"
            for way, near in around
            if near != OFF_BOARD and HEXES[near] in units
        ]

    def index(self, seat: int, name: str) -> int:
        return list(self.arts[seat]).index(name)

    def refund(self, seat: int, name: str) -> int:
        army = self.game.armies[seat]
        return army.tiles[self.index(seat, name)].refund if army.gamble_limit else 0

    def forfeited(self, view: Data) -> list[str]:
        """The Black Market and the Implants that the mover may use now, but not after a discard."""
        answers, hand = view["question"]["answers"], self.arts[view["mover"]].values()
        looks = [look for index, look in enumerate(hand) if f"play:{index}" in answers]
        looks = [look for look in looks if look.kind == "Instant"]
        used = (unit for unit in view["units"] if f"use:{unit['hex']}" in answers)
        looks += [self.arts[unit["owner"]][unit["tile"]] for unit in used]
        discards = any(pick.startswith("discard:") for pick in answers)
        return [look.name for look in looks if look.opens_turn and discards]

    def battles_left(self, seat: int, deck: Mapping[str, int]) -> int:
        kinds = self.game.armies[seat].tiles
        return sum(deck.get(tile.name, 0) for tile in kinds if tile.effect == tiles.BATTLE)

    def board_of(self, units: Iterable[Data]) -> Board:
        return self._restore(
            [
                *(HEXES.index(u["hex"]), u["owner"], self.index(u["owner"], u["tile"])),
                *(u["rotation"], u["wounds"], not u["paid"]),
            ]
            for u in units
        )

    def _restore(self, snapshot: Iterable[Sequence[int]]) -> Board:
        board = empty_board(self.game.armies)
        for cell, owner, index, facing, wounds, covered in snapshot:
            army = self.game.armies[owner]
            board.put(cell, (army.deactivated if covered else army.tiles)[index], facing)
            board.wound(cell, wounds)
        board.find_holds()
        board.greeted = board.taken
        return board

    def field(self, board: Board) -> Data:
        """The units by hex, and a joint wherever a net or a link is at work."""
        units = {unit["hex"]: self._unit(board, unit) for unit in views.units(board)}
        return {"units": units, "joints": _joints(board)}

    def _unit(self, board: Board, unit: Data) -> Data:
        look = self.arts[unit["owner"]][unit["tile"]]
        tile = board.tiles[HEXES.index(unit["hex"])]
        left = unit["toughness"] + 1 - unit["wounds"]
        facts = [
            (unit["initiative"], f"Initiative {' and '.join(map(str, unit['initiative']))}"),
            (look.hq_points or unit["toughness"], f"{count(left, 'hit point')} left"),
            (tile.facings > 1, f"pointing {pointing(tile, unit['rotation'])}"),
            (unit["netted"], "netted"),
            (unit["side"] != unit["owner"], f"fights for {who(unit['side'])}"),
            (unit["scoped"], f"serves {who(1 - unit['side'])}"),
            (not unit["paid"], "ability deactivated"),
            (unit["melee_bonus"], f"+{unit['melee_bonus']} melee"),
            (unit["ranged_bonus"], f"+{unit['ranged_bonus']} ranged"),
            (unit["extra_attacks"], count(unit["extra_attacks"], "extra attack")),
        ]
        title = f"{board.armies[unit['owner']].label} {unit['tile']}"
        shown = [fact for holds, fact in facts if holds]
        return {
            **unit,
            "art": look,
            "left": left,
            "title": title,
            "facts": shown,
            "front": tile.front,
        }

    def frames(self, events: Iterable[Data]) -> list[Frame]:
        """The battles among some events, step by step."""
        frames: list[Frame] = []
        fighting = False
        for number, event in enumerate(events):
            data = event["data"]
            if "board" in data:
                fighting = event["kind"] != "battle-over"
                drawn = self.field(self._restore(data["board"]))
                place = event.get("number", number)
                frames.append(Frame(event["text"], place, drawn, data.get("acting", ())))
            elif fighting:
                _add(frames[-1], event)
        return frames

    def last_battle(self, events: Sequence[Data]) -> list[Frame]:
        starts = [index for index, event in enumerate(events) if event["data"].get("battle")]
        return self.frames(events[starts[-1] :]) if starts else []

    def what_if(self, view: Data) -> Result:
        board = self.board_of(view["units"])
        for seat, army in enumerate(view["armies"]):
            board.gambles[seat] = army["gambles"]
        return fight(self.game, Position(board, ()))

    def playback(self, result: Result) -> list[Frame]:
        return self.frames(heard_by(result.events, None))

    def pending(self, view: Data) -> list[Data]:
        """Arrows for the blows that wait on a choice."""
        blows = view["battle"]["blows"] if view["battle"] else []
        return [
            _arrow(HEXES.index(blow["source"]), HEXES.index(blow["target"]), blow["wounds"])
            for blow in blows
        ]


def _add(frame: Frame, event: Data) -> None:
    data = event["data"]
    frame.lines.append(event)
    if event["kind"] == "blow" and "source" in data:
        frame.arrows.append(_arrow(data["source"], data["at"], data["wounds"]))
    elif event["kind"] == "fall":
        frame.fates[data["at"]] = "xmark"
    elif event["kind"] == "medic":
        frame.fates[data["medic"]] = "kit-medical"
    elif event["kind"] == "heal":
        frame.fates.setdefault(data["at"], "heart")


def _arrow(source: int, target: int, wounds: int) -> Data:
    (x, y), (to_x, to_y) = CENTRES[source], CENTRES[target]
    return {
        "x": x,
        "y": y,
        "angle": round(math.degrees(math.atan2(to_y - y, to_x - x))),
        "length": round(math.hypot(to_x - x, to_y - y)),
        "label": str(wounds) if wounds < 100 else "×",
    }


def _joints(board: Board) -> list[Data]:
    found = {}
    for cell in members(board.occupied & ~board.netted):
        serves = board.side(cell) ^ (board.scoped >> cell & 1)
        friends, enemies = board.units(serves), board.units(1 - serves)
        spies = sum(1 << c for c in members(enemies) if board.tiles[c].powers & tiles.SPY)
        reached = {tiles.SLOW: enemies, tiles.SCOPER: board.scoped, tiles.TAKEOVER: board.taken}
        for gift in members(board.tiles[cell].gifts):
            takers = reached.get(gift, friends | spies if gift <= tiles.INITIATIVE else friends)
            for other in members(board.link_reach(cell, gift) & takers):
                found[min(cell, other), max(cell, other)] = "link"
        for other in members(board.net_reach(cell) & board.netted & enemies):
            found[min(cell, other), max(cell, other)] = "net"
    return [
        {
            "kind": kind,
            "x": round((CENTRES[a][0] + CENTRES[b][0]) / 2, 1),
            "y": round((CENTRES[a][1] + CENTRES[b][1]) / 2, 1),
        }
        for (a, b), kind in found.items()
    ]
