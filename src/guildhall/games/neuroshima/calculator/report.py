"""A battle's report, for a terminal."""

from rich.console import Group
from rich.text import Text

from guildhall.core.bits import members
from guildhall.core.text import count
from guildhall.games.neuroshima.calculator.fight import Result
from guildhall.games.neuroshima.rules.geometry import PLACES
from guildhall.games.neuroshima.text.words import HEXES, titled


def battle_report(result: Result, title: str) -> Group:
    board = result.board
    lines = [Text(title, "bold reverse")] if title else []
    for event in result.events:
        heading = "board" in event.data
        lines.append(Text(event.text, "bold") if heading else Text(f"  {event.text}"))
    lines += [Text(decision.sentence(), "italic") for decision in result.decisions]
    lines += [Text(f"Choice {number} never came up.", "italic") for number in result.unused]
    lines.append(Text("Survivors" if board.occupied else "Nothing survives.", "bold"))
    for cell in members(board.occupied):
        place, name = f"{HEXES[cell]} {PLACES[cell]}", titled(board.lineup, board.tiles[cell])
        lines.append(Text(f"  {place:12}{name}, {count(board.wounds[cell], 'wound')}"))
    return Group(*lines, Text())
