"""The board, for a terminal."""

from collections.abc import Mapping, Sequence
from typing import Any

from rich.console import Group
from rich.table import Table
from rich.text import Text

from guildhall.core.bits import has
from guildhall.core.hexes import DIRECTION_NAMES
from guildhall.core.sentences import who
from guildhall.core.text import count
from guildhall.games.neuroshima.pack.sheets import tiles_of
from guildhall.games.neuroshima.pack.wording import rules_text
from guildhall.games.neuroshima.rules import tiles
from guildhall.games.neuroshima.rules.geometry import PLACES
from guildhall.games.neuroshima.text.words import HEXES, titled
from guildhall.games.neuroshima.views.scene import Scene
from guildhall.games.neuroshima.views.view import UnitView, View

_STYLES = ("yellow", "cyan", "magenta", "green")
_OUTLINE = (
    r"   _________   ",
    r"  /         \  ",
    r" /           \ ",
    r" \           / ",
    r"  \_________/  ",
)
# For each direction: the row, the column and whether the marks are centred, start or end there.
_MARK_PLACES = ((1, 7, 1), (1, 11, 2), (3, 12, 2), (4, 7, 1), (3, 2, 0), (1, 3, 0))
_LEGEND = {
    **{"m": "melee", "r": "ranged", "a": "armor", "#": "net", "+": "link", "*": "explosive"},
    **{"%": "reflection", "=": "long link", "s": "shotgun", "k": "rocket", "d": "demolition"},
    **{"~": "tentacles", "t": "trap", "i": "in", "o": "out"},
}


def _marks(tile: tiles.Tile, side: int) -> str:
    links = 0
    for sides in tile.gift_sides:
        links |= sides
    flags = {"s": tile.shotguns, "k": tile.rockets, "d": tile.demolition, "o": tile.outs}
    flags |= {"a": tile.armor, "#": tile.nets, "+": links & ~tile.long_links, "=": tile.long_links}
    flags |= {"*": tile.explosive, "%": tile.reflection, "~": tile.tentacles, "t": tile.traps}
    flags |= {"i": tile.ins}
    attacks = (("m", tile.melee[side]), ("r", tile.ranged[side]))
    text = "".join(f"{letter}{n if n > 1 else ''}" for letter, n in attacks if n)
    return text + "".join(letter for letter, sides in flags.items() if has(sides, side))


def _legend(scene: Scene) -> str:
    """Of the marks that these armies have."""
    kinds = [tile for army in scene.lineup.armies for tile in army.tiles]
    used = "".join(_marks(tile, side) for tile in kinds for side in range(6))
    return ", ".join(f"{letter} {name}" for letter, name in _LEGEND.items() if letter in used)


def _tile(scene: Scene, unit: UnitView) -> tiles.Tile:
    tile = scene.tile(unit["owner"], unit["tile"])
    return scene.lineup.armies[tile.owner].zombies[tile.index] if unit["zombie"] else tile


def _map(scene: Scene, units: Sequence[UnitView]) -> Text:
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
        style, tile = _STYLES[unit["side"]], _tile(scene, unit)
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
    return text + Text(_legend(scene), "dim")


def _sides(tile: tiles.Tile, rotation: int) -> str:
    marked = ((DIRECTION_NAMES[way], _marks(tile, (way - rotation) % 6)) for way in range(6))
    return " ".join(f"{name}:{marks}" for name, marks in marked if marks)


def _condition(tile: tiles.Tile, unit: UnitView) -> str:
    left = unit["toughness"] + 1 - unit["wounds"]
    notes = [
        (tile.kind == tiles.HQ or unit["toughness"], count(left, "hit point")),
        (unit["zombie"], "zombie"),
        (unit["netted"], "netted"),
        (unit["steel_net"], "Steel Net"),
        (unit["tentacles"], "tentacles"),
        (unit["paralyzed"], "paralyzed"),
        (unit["venom"], f"venom {unit['venom']}"),
        (unit["motherland"], "Motherland"),
        (unit["side"] != unit["owner"], "taken over"),
        (unit["scoped"], "scoped"),
        (not unit["paid"], "deactivated"),
        (unit["melee_bonus"], f"+{unit['melee_bonus']} melee"),
        (unit["ranged_bonus"], f"+{unit['ranged_bonus']} ranged"),
        (unit["extra_attacks"], count(unit["extra_attacks"], "extra attack")),
    ]
    return ", ".join(note for shown, note in notes if shown)


def _roster(scene: Scene, units: Sequence[UnitView]) -> Table:
    table = Table("Hex", "Unit", "Initiative", "Now", box=None, header_style="dim")
    for unit in sorted(units, key=lambda unit: unit["side"]):
        tile = _tile(scene, unit)
        name = Text(titled(scene.lineup, tile), _STYLES[unit["side"]])
        initiative = " ".join(map(str, unit["initiative"]))
        table.add_row(unit["hex"], name, initiative, Text(_condition(tile, unit)))
    return table


def _counted(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{name} ×{n}" if n > 1 else name for name, n in counts.items()) or "none"


def _heading(scene: Scene, view: View, seat: int) -> str:
    army, partner = view["armies"][seat], view["armies"][seat]["partner"]
    notes = [
        (True, f"{'score' if scene.scored else 'HQ'} {scene.points(view, seat)}"),
        (scene.rows[seat].gamble_limit, count(army["gambles"], "Gamble")),
        (army["terrorised"], "under Terror"),
        (partner is not None, f"with {who(partner or 0)}"),
    ]
    now = "out" if army["out"] else ", ".join(note for shown, note in notes if shown)
    return f"{who(seat)}, {army['id']}: {now}"


def _army(scene: Scene, view: View, seat: int) -> list[Text]:
    army, full_game = view["armies"][seat], scene.lineup.rulings.full_game
    rows = {row.name: row for row in tiles_of(scene.pack, army["id"])}
    parts = [Text(_heading(scene, view, seat), f"bold {_STYLES[seat]}")]
    for name in army["hand"]:
        tile, row = scene.tile(seat, name), rows[name]
        initiative = " ".join(map(str, tile.initiative))
        text = " ".join(rules_text(effect, row.kind, full_game) for effect in row.effects())
        facts = [initiative and f"Initiative {initiative}", _sides(tile, 0), text]
        parts.append(Text.assemble((f"  {name}", "bold"), "  ", "; ".join(filter(None, facts))))
    return parts


def _piles(view: View, seat: int) -> list[Text]:
    army = view["armies"][seat]
    piles = [
        (True, f"Deck ({sum(army['deck'].values())}): {_counted(army['deck'])}"),
        (army["on_top"], f"On top: {', '.join(army['on_top'])}"),
        (True, f"Discards: {_counted(army['discards'])}"),
        (army["pool"], f"Pool: {_counted(army['pool'])}"),
        (army["graves"], f"Marked for Revival: {', '.join(army['graves'])}"),
    ]
    lines = [Text(f"  {pile}", "dim") for shown, pile in piles if shown]
    return [] if army["out"] else [Text(f"{who(seat)}’s tiles", _STYLES[seat]), *lines]


def board(scene: Scene, view: View) -> Group:
    """The piles come first, so that the field and the hands are on the screen with the prompt."""
    seats = range(len(view["armies"]))
    parts: list[Any] = [line for seat in seats for line in _piles(view, seat)]
    parts += [_map(scene, view["units"])]
    parts += [_roster(scene, view["units"])] if view["units"] else []
    parts += [Text(), *(line for seat in seats for line in _army(scene, view, seat))]
    question = view["question"]
    if question is None:
        return Group(*parts, Text("\n" + view["verdict"], "bold"))
    if view["final_turn"]:
        battle = "tie-break battle" if view["tie_break"] else "Final Battle"
        parts.append(Text(f"\nThe {battle} follows turn {view['final_turn']}."))
    turn = f"Turn {view['turn']}. " * bool(view["turn"])
    return Group(*parts, Text("\n" + turn + question["prompt"], "bold"))
