"""The board and a battle's report, for a terminal."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from rich.console import Group
from rich.table import Table
from rich.text import Text

from guildhall.core.hexes import DIRECTION_NAMES
from guildhall.core.sentences import who
from guildhall.core.text import count
from guildhall.games.neuroshima.rules import tiles
from guildhall.games.neuroshima.rules.geometry import PLACES
from guildhall.games.neuroshima.text.words import HEXES
from guildhall.games.neuroshima.views import view as views

if TYPE_CHECKING:
    from guildhall.games.neuroshima.calculator.fight import Result

Unit = Mapping[str, Any]
_STYLES = ("yellow", "cyan")
_OUTLINE = (
    r"   _________   ",
    r"  /         \  ",
    r" /           \ ",
    r" \           / ",
    r"  \_________/  ",
)
# For each direction: the row, the column and whether the marks are centred, start or end there.
_MARK_PLACES = ((1, 7, 1), (1, 11, 2), (3, 12, 2), (4, 7, 1), (3, 2, 0), (1, 3, 0))
LEGEND = "m melee, r ranged, a armor, # net, + link, * explosive, % reflection"


def _marks(tile: tiles.Tile, side: int) -> str:
    links = 0
    for sides in tile.gift_sides:
        links |= sides
    flags = {"a": tile.armor, "#": tile.nets, "+": links, "*": tile.explosive, "%": tile.reflection}
    attacks = (("m", tile.melee[side]), ("r", tile.ranged[side]))
    text = "".join(f"{letter}{n if n > 1 else ''}" for letter, n in attacks if n)
    return text + "".join(letter for letter, sides in flags.items() if sides >> side & 1)


def _tile(armies: Sequence[tiles.Army], owner: int, name: str) -> tiles.Tile:
    return next(tile for tile in armies[owner].tiles if tile.name == name)


def _map(armies: Sequence[tiles.Army], units: Sequence[Unit]) -> Text:
    canvas = [[(" ", "")] * 64 for _ in range(21)]

    def write(row: int, column: int, text: str, style: str) -> None:
        for offset, letter in enumerate(text):
            if letter != " ":
                canvas[row][column + offset] = (letter, style)

    corners = {HEXES[cell]: (4 * r + 2 * q + 8, 11 * (q + 2)) for cell, (q, r) in enumerate(PLACES)}
    for top, left in corners.values():
        for row, edge in enumerate(_OUTLINE):
            write(top + row, left, edge, "dim")
    standing = {unit["hex"]: unit for unit in units}
    for name, (top, left) in corners.items():
        unit = standing.get(name)
        if unit is None:
            write(top + 2, left + 6, name, "dim")
            continue
        style, tile = _STYLES[unit["side"]], _tile(armies, unit["owner"], unit["tile"])
        label = f"{unit['side'] + 1}:{unit['tile']}".encode("ascii", "replace").decode()
        write(top + 2, left + 2, f"{label[:11]:^11}", f"bold {style}")
        write(top + 3, left + 6, name, "dim")
        for direction, (row, column, anchor) in enumerate(_MARK_PLACES):
            marks = _marks(tile, (direction - unit["rotation"]) % 6)[:3]
            write(top + row, left + column - (len(marks) - 1) * anchor // 2, marks, style)
    text = Text(no_wrap=True)
    for line in canvas:
        for letter, style in line:
            text.append(letter, style)
        text.rstrip()
        text.append("\n")
    return text + Text(LEGEND, "dim")


def _sides(tile: tiles.Tile, rotation: int) -> str:
    marked = ((DIRECTION_NAMES[way], _marks(tile, (way - rotation) % 6)) for way in range(6))
    return " ".join(f"{name}:{marks}" for name, marks in marked if marks)


def _condition(tile: tiles.Tile, unit: Unit) -> str:
    left = unit["toughness"] + 1 - unit["wounds"]
    notes = [
        (tile.kind == tiles.HQ or unit["toughness"], count(left, "hit point")),
        (unit["netted"], "netted"),
        (unit["side"] != unit["owner"], "taken over"),
        (unit["scoped"], "scoped"),
        (not unit["paid"], "deactivated"),
        (unit["melee_bonus"], f"+{unit['melee_bonus']} melee"),
        (unit["ranged_bonus"], f"+{unit['ranged_bonus']} ranged"),
        (unit["extra_attacks"], count(unit["extra_attacks"], "extra attack")),
    ]
    return ", ".join(note for shown, note in notes if shown)


def _roster(armies: Sequence[tiles.Army], units: Sequence[Unit]) -> Table:
    table = Table("Hex", "Unit", "Initiative", "Now", box=None, header_style="dim")
    for unit in sorted(units, key=lambda unit: unit["side"]):
        tile = _tile(armies, unit["owner"], unit["tile"])
        name = Text(f"{armies[unit['owner']].label} {tile.name}", _STYLES[unit["side"]])
        initiative = " ".join(map(str, unit["initiative"]))
        table.add_row(unit["hex"], name, initiative, Text(_condition(tile, unit)))
    return table


def _counted(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{name} ×{n}" if n > 1 else name for name, n in counts.items()) or "none"


def board(
    armies: Sequence[tiles.Army], view: Mapping[str, Any], texts: Sequence[Mapping[str, str]]
) -> Group:
    """`texts` has each seat's rules text by tile."""
    parts: list[Any] = [_map(armies, view["units"])]
    parts += [_roster(armies, view["units"])] if view["units"] else []
    for seat, army in enumerate(view["armies"]):
        gambles = f", {count(army['gambles'], 'Gamble')}" if armies[seat].gamble_limit else ""
        terror = ", under Terror" if army["terrorised"] else ""
        title = f"\n{who(seat)}, {army['id']}: HQ {army['hq_points']}{gambles}{terror}"
        parts.append(Text(title, f"bold {_STYLES[seat]}"))
        for name in army["hand"]:
            tile = _tile(armies, seat, name)
            initiative = " ".join(map(str, tile.initiative))
            facts = [initiative and f"Initiative {initiative}", _sides(tile, 0), texts[seat][name]]
            parts.append(Text.assemble((f"  {name}", "bold"), "  ", "; ".join(filter(None, facts))))
        deck = f"  Deck ({sum(army['deck'].values())}): {_counted(army['deck'])}"
        parts.append(Text(f"{deck}\n  Discards: {_counted(army['discards'])}", "dim"))
    if view["final_turn"] and not view["verdict"]:
        battle = "tie-break battle" if view["tie_break"] else "Final Battle"
        parts.append(Text(f"\nThe {battle} follows turn {view['final_turn']}."))
    last = (
        view["verdict"]
        or f"Turn {view['turn']}. " * bool(view["turn"]) + view["question"]["prompt"]
    )
    return Group(*parts, Text(f"\n{last}", "bold"))


def battle_report(result: Result, title: str) -> Group:
    lines = [Text(title, "bold reverse")] if title else []
    for event in result.events:
        heading = "board" in event.data
        lines.append(Text(event.text, "bold") if heading else Text(f"  {event.text}"))
    lines += [Text(decision.sentence(), "italic") for decision in result.decisions]
    lines += [Text(f"Choice {number} never came up.", "italic") for number in result.unused]
    survivors = [unit for unit in views.units(result.board) if _is_unit(result, unit)]
    lines.append(Text("Survivors" if survivors else "Nothing survives.", "bold"))
    for unit in survivors:
        label = result.board.armies[unit["owner"]].label
        place = f"{unit['hex']} ({unit['q']}, {unit['r']})"
        lines.append(Text(f"  {place:12}{label} {unit['tile']}, {count(unit['wounds'], 'wound')}"))
    return Group(*lines, Text())


def _is_unit(result: Result, unit: Unit) -> bool:
    return bool(result.board.occupied >> HEXES.index(unit["hex"]) & 1)
