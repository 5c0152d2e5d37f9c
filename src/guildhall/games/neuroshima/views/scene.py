"""Boards and battles as the templates draw them."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from guildhall.core import hexes
from guildhall.core.bits import has, members
from guildhall.core.memo import MEGABYTE, Memo
from guildhall.core.pack import Pack
from guildhall.core.sentences import who, with_names
from guildhall.core.text import count
from guildhall.drawing.fingerprints import fingerprint
from guildhall.games.neuroshima.pack.sheets import ArmyRow, army_row, tiles_of
from guildhall.games.neuroshima.rules import modes, tiles
from guildhall.games.neuroshima.rules.board import Board, empty_board
from guildhall.games.neuroshima.rules.geometry import OFF_BOARD, PLACES, around, step
from guildhall.games.neuroshima.rules.holds import find_holds
from guildhall.games.neuroshima.rules.links import helpers, hinderers, linked
from guildhall.games.neuroshima.rules.markers import Marker
from guildhall.games.neuroshima.rules.modes import Lineup
from guildhall.games.neuroshima.rules.nets import net_reach
from guildhall.games.neuroshima.text.battles import DEACTIVATED, PRINTED, ZOMBIE
from guildhall.games.neuroshima.text.words import (
    COMPASS,
    HEXES,
    MARKERS,
    OUTRIGHT,
    pointing,
    titled,
)
from guildhall.games.neuroshima.views.cards import Art, art
from guildhall.games.neuroshima.views.view import MarkerView, UnitView, View, units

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


@dataclass(frozen=True)
class Spot:
    """A hex of the live board. Frozen, so that its drawing is found again at little cost."""

    hex: Data
    unit: Data | None
    beside: list[str]
    piece: str  # Names the unit across moves.


_fields: Memo[bytes, Data] = Memo(16 * MEGABYTE)


class Scene:
    never_changes = True

    def __init__(self, pack: Pack, lineup: Lineup) -> None:
        self.pack = pack
        self.lineup = lineup
        self.rows = [army_row(pack, army.name) for army in lineup.armies]
        self.arts = [self._arts(seat, zombie=False) for seat in range(lineup.seats)]
        self.zombies = [self._arts(seat, army.has_pool) for seat, army in enumerate(lineup.armies)]
        # With three or four, two seats may have the same army in the same tone.
        self._look_alike = [self.arts.count(arts) > 1 for arts in self.arts]
        self.scored = lineup.mode == modes.SCORE
        self.pointing = pointing
        self.hex_picks = {f"hex:{name}" for name in HEXES}
        self.hexes = [
            {"name": name, "x": x, "y": y} for name, (x, y) in zip(HEXES, CENTRES, strict=True)
        ]

    def _arts(self, seat: int, zombie: bool) -> dict[str, Art]:
        """Opponents' tiles are dark and light by turns, so that colour is never needed."""
        lineup, army = self.lineup, self.rows[seat]
        light = seat != modes.LONER if lineup.mode == modes.ONE_AGAINST_TWO else seat % 2 == 1
        army = army.model_copy(update={"hq_points": lineup.armies[seat].hqs[0].toughness + 1})
        return {
            row.name: art(army, row, light, lineup.rulings.full_game, zombie)
            for row in tiles_of(self.pack, army.id)
        }

    def roster(self) -> list[tuple[ArmyRow, list[tuple[Art, int]]]]:
        """Every army of the pack, with each tile and its copies."""
        full_game = self.lineup.rulings.full_game
        return [
            (
                army,
                [(art(army, r, False, full_game), r.copies) for r in tiles_of(self.pack, army.id)],
            )
            for army in self.pack.rows(ArmyRow)
        ]

    def beside(self, name: str, standing: Mapping[str, Data]) -> list[str]:
        """The units around a hex, for someone who cannot see the board."""
        cell = HEXES.index(name)
        around = ((way, step(cell, number)) for number, way in enumerate(COMPASS))
        return [
            standing[HEXES[near]]["title"] + f" to the {way}"
            for way, near in around
            if near != OFF_BOARD and HEXES[near] in standing
        ]

    def index(self, seat: int, name: str) -> int:
        return list(self.arts[seat]).index(name)

    def tile(self, seat: int, name: str) -> tiles.Tile:
        return self.lineup.armies[seat].tiles[self.index(seat, name)]

    def title(self, seat: int, name: str) -> str:
        return titled(self.lineup, self.tile(seat, name))

    def with_armies(self, text: str) -> str:
        """The text with the armies' names for its seats, where they tell the seats apart."""
        names = [row.name for row in self.rows]
        return with_names(text, names) if len(set(names)) == len(names) else text

    def refund(self, seat: int, name: str) -> int:
        return self.tile(seat, name).refund if self.rows[seat].gamble_limit else 0

    def points(self, view: View, seat: int) -> int:
        """The score in a score match, or else the HQ's points, even before it is placed."""
        seen, army = view["armies"][seat], self.lineup.armies[seat]
        if self.scored:
            return seen["score"]
        whole = (army.hqs[0].toughness + 1) * army.hq_weight
        return seen["hq_points"] if view["turn"] else whole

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
        kinds = self.lineup.armies[seat].tiles
        return sum(deck.get(tile.name, 0) for tile in kinds if tile.effect == tiles.BATTLE)

    def board_of(self, seen: Iterable[UnitView], markers: Iterable[MarkerView]) -> Board:
        rows = (
            [
                *(HEXES.index(u["hex"]), u["owner"], self.index(u["owner"], u["tile"])),
                *(u["rotation"], u["wounds"]),
                ZOMBIE if u["zombie"] else PRINTED if u["paid"] else DEACTIVATED,
            ]
            for u in seen
        )
        marked = ([MARKERS.index(m["kind"]), m["owner"], HEXES.index(m["hex"])] for m in markers)
        return self._restore(rows, marked)

    def _restore(self, rows: Iterable[Sequence[int]], markers: Iterable[Sequence[int]]) -> Board:
        board = empty_board(self.lineup)
        for cell, owner, index, facing, wounds, form in rows:
            army = self.lineup.armies[owner]
            tile = (army.tiles, army.deactivated, army.zombies)[form][index]
            if tile.kind == tiles.FOUNDATION:
                board.lay(cell, tile)
            else:
                board.put(cell, tile, facing)
                board.wound(cell, wounds)
        board.markers = [Marker(kind, owner, cell) for kind, owner, cell in markers]
        find_holds(board)
        board.greeted = board.taken
        return board

    def field(self, board: Board) -> Data:
        """The units by hex, and a joint wherever a net or a link is at work."""
        standing: dict[str, Data] = {}
        for unit in units(board):
            standing[unit["hex"]] = self._unit(board, unit, standing.get(unit["hex"]))
        return {"units": standing, "joints": _joints(board)}

    def field_of(self, seen: list[UnitView], markers: list[MarkerView]) -> Data:
        """With its `spots`. It is the same for every seat, and most steps leave it alone."""
        key = fingerprint(self) + fingerprint([seen, markers])
        if known := _fields.get(key):
            return known
        drawn, kinds = self.field(self.board_of(seen, markers)), [unit["tile"] for unit in seen]
        spots = []
        for place in self.hexes:
            name, piece = str(place["name"]), ""
            if unit := drawn["units"].get(name):
                twin = kinds.count(unit["tile"]) > 1
                piece = f"{unit['owner']} {unit['tile']} {name if twin else ''}"
            spots.append(Spot(place, unit, self.beside(name, drawn["units"]), piece))
        return _fields.keep(key, {**drawn, "spots": spots}, 12_000 + 2000 * len(seen))

    def by_home(self, board: Board, homes: Sequence[int]) -> Data:
        """The units after a battle, by the hexes on which they began it."""
        standing = self.field(board)["units"]
        return {HEXES[homes[cell]]: standing[HEXES[cell]] for cell in members(board.occupied)}

    def _unit(self, board: Board, unit: UnitView, under: Data | None) -> Data:
        look = (self.zombies if unit["zombie"] else self.arts)[unit["owner"]][unit["tile"]]
        tile = self.tile(unit["owner"], unit["tile"])
        left = unit["toughness"] + 1 - unit["wounds"]
        immortal = self.scored and tile.kind == tiles.HQ
        unpowered = unit["netted"] and tile.has(tiles.NEEDS_POWER)
        unpowered = unpowered and not helpers(board, HEXES.index(unit["hex"]), tiles.POWER)
        facts = [
            (unit["zombie"], "zombie"),
            (unit["initiative"], f"Initiative {' and '.join(map(str, unit['initiative']))}"),
            (
                not immortal and (look.hq_points or unit["toughness"]),
                f"{count(left, 'hit point')} left",
            ),
            (tile.facings > 1, f"pointing {pointing(tile, unit['rotation'])}"),
            (unit["netted"], "without power" if unpowered else "netted"),
            (unit["steel_net"], "in the Steel Net"),
            (unit["tentacles"], "in the tentacles"),
            (unit["paralyzed"], "paralyzed"),
            (unit["venom"], count(unit["venom"], "venom marker")),
            (unit["motherland"], "in the Motherland"),
            (unit["side"] != unit["owner"], "fights for " + who(unit["side"])),
            (unit["scoped"], "serves " + who(unit["serves"])),
            (not unit["paid"], "ability deactivated"),
            (unit["melee_bonus"], f"+{unit['melee_bonus']} melee"),
            (unit["ranged_bonus"], f"+{unit['ranged_bonus']} ranged"),
            (unit["extra_attacks"], count(unit["extra_attacks"], "extra attack")),
            (under, "on " + under["title"] if under else ""),
        ]
        return {
            **unit,
            "art": look,
            "left": "∞" if immortal else left,
            "title": titled(self.lineup, tile),
            "facts": [fact for holds, fact in facts if holds],
            "front": tile.front,
            "unpowered": unpowered,
            "under": under["art"] if under else None,
            "seat": unit["owner"] + 1 if self._look_alike[unit["owner"]] else 0,
            "mined": tile.effect == tiles.MINE,
            "deadly": tile.effect in (tiles.MINE, tiles.HOLE),
        }

    def frames(self, events: Iterable[Data]) -> list[Frame]:
        """The battles among some events, step by step."""
        frames: list[Frame] = []
        fighting = False
        for number, event in enumerate(events):
            data = event["data"]
            if "board" in data:
                fighting = event["kind"] != "battle-over"
                drawn = self.field(self._restore(data["board"], data.get("markers", ())))
                place = event.get("number", number)
                frames.append(Frame(event["text"], place, drawn, data.get("acting", ())))
            elif fighting:
                _add(frames[-1], event)
        return frames

    def battles_in(self, events: Sequence[Data]) -> Sequence[Data]:
        """Without what came after the last of them."""
        last = max(place for place, event in enumerate(events) if "board" in event["data"])
        return events[: last + 1] if events[last]["kind"] == "battle-over" else events

    def last_battle(self, events: Sequence[Data]) -> list[Frame]:
        """Read from the end, so that a long game costs no more than a short one."""
        since: list[Data] = []
        for event in reversed(events):
            since.append(event)
            if event["data"].get("battle"):
                return self.frames(reversed(since))
        return []

    def pending(self, view: View) -> list[Data]:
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
        "label": str(wounds) if wounds < OUTRIGHT else "×",
    }


def _is_at_work(board: Board, giver: int, gift: int, cell: int) -> bool:
    if gift in (tiles.SCOPER, tiles.TAKEOVER):
        return has(board.scoped if gift == tiles.SCOPER else board.taken, cell)
    givers = hinderers if gift in (tiles.SLOW, tiles.WASTES) else helpers
    return has(givers(board, cell, gift), giver)


def _joints(board: Board) -> list[Data]:
    found = {}
    for cell in members(board.occupied & ~board.netted):
        for gift in members(board.tiles[cell].gifts):
            for other in members(linked(board, cell, gift) & board.occupied):
                if _is_at_work(board, cell, gift, other):
                    found[_edge(cell, other)] = "link"
        netted = board.netted & board.enemies(board.side(cell))
        for other in members(net_reach(board, cell) & netted):
            found[_edge(cell, other)] = "net"
    return [{"kind": kind, "x": x, "y": y} for (x, y), kind in found.items()]


def _edge(cell: int, other: int) -> tuple[float, float]:
    """The middle of the side of `other` that faces a hex one or two away."""
    share = 0.5 if has(around(cell), other) else 0.75
    (x, y), (to_x, to_y) = CENTRES[cell], CENTRES[other]
    return round(x + (to_x - x) * share), round(y + (to_y - y) * share)
