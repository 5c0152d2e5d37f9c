"""The board in a terminal."""

from collections.abc import Sequence

from rich.console import Group
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from guildhall.core.text import signed
from guildhall.games.gamma_guild.rules import terms as t
from guildhall.games.gamma_guild.text.prompts import TIE_NOTE
from guildhall.games.gamma_guild.views.view import ColumnView, MemberView, View

_COLOURS = {"strength": "red", "agility": "green", "intelligence": "bright_blue"}


def board(view: View) -> Group:
    grid = Table.grid(expand=True)
    for _ in view["columns"]:
        grid.add_column(ratio=1)
    grid.add_row(*(_column(column) for column in view["columns"]))
    mission = view["mission"]
    rest = Table.grid(padding=(0, 2))
    rest.add_column(style="bold", no_wrap=True)
    rest.add_row(
        f"Mission {len(mission['members'])}/{mission['size']}", _perks(mission["members"], True)
    )
    rest.add_row("Perks", _perks(view["perks"], False))
    rest.add_row(f"Deck {len(view['deck'])}", _levels(view["deck"]))
    rest.add_row(f"Exhausted {len(view['exhausted'])}", _levels(view["exhausted"]))
    rest.add_row("Hand", Text(", ").join(map(_member, view["hand"])))
    title = f"Day {view['day']} of {view['days']} · {view['completed']} of 12 quests complete"
    return Group(Text(title, "bold"), grid, rest, Text(view["prompt"], "italic"))


def _column(column: ColumnView) -> Panel:
    quest = column["quest"]
    if quest is None:
        return Panel(Text("Cleared", "dim"), title=column["name"], border_style="dim")
    lead = None if quest["lead_waived"] else quest["lead"]
    lines = [
        Text(quest["name"], "bold"),
        Text(f"Level {quest['total']}/{quest['level']}" if quest["level"] else "No level"),
        *(Text(f"{signed(c['by'])} from {c['from']}", "yellow") for c in quest["level_changes"]),
        Text(f"Lead: {lead}", _COLOURS[lead]) if lead else Text("No lead type"),
        Text("Silenced today." if quest["silenced"] else quest["text"], "italic"),
        *map(_member, quest["members"]),
        Text("Needs " + "; ".join(quest["lacks"]), "cyan"),
    ]
    if quest["held_by_tie"]:
        lines.append(Text(TIE_NOTE, "yellow"))
    return Panel(Group(*lines), title=f"{column['name']} · row {column['row'] + 1}/{t.ROWS}")


def _member(card: MemberView) -> Text:
    return Text(f"{card['name']} ({card['type']} {card['worth']})", _COLOURS[card["type"]])


def _perks(cards: Sequence[MemberView], as_members: bool) -> Text:
    return Text("\n").join(
        Text.assemble(
            _member(card) + " · " if as_members else "",
            f"{card['perk']['name']}: {card['perk']['text']}",
        )
        for card in cards
    )


def _levels(cards: Sequence[MemberView]) -> Text:
    levels = {name: sorted(c["level"] for c in cards if c["type"] == name) for name in _COLOURS}
    return Text("  ").join(
        Text(f"{name} {' '.join(map(str, found))}", _COLOURS[name])
        for name, found in levels.items()
        if found
    )
