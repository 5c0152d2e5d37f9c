"""The board in a terminal."""

from collections.abc import Iterator, Mapping
from typing import Any

from rich.box import SIMPLE_HEAD
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from guildhall.core.sentences import who
from guildhall.core.text import count, signed
from guildhall.games.gloom.pack.catalogue import Catalogue
from guildhall.games.gloom.rules.tables import Box
from guildhall.games.gloom.views import scene
from guildhall.games.gloom.views.previews import Previews

Data = Mapping[str, Any]


def board(catalogue: Catalogue, box: Box, view: Data) -> Group:
    heading = f"Round {view['round']} · deck {view['deck']} · discards {len(view['discards'])}"
    parts: list[RenderableType] = [Text(heading, "bold")]
    if scene.is_choosing(view):
        taken = [player["family"] for player in view["players"]]
        offered = catalogue.families if box.players == 5 else catalogue.families[:-1]
        parts += [
            Text.assemble((family.name, "bold"), f": {family.flavour}")
            for family in offered
            if family.name not in taken
        ]
    else:
        for seat, player in enumerate(view["players"]):
            parts += _family(seat, player)
    if view["hand"]:
        parts.append(_hand(catalogue, view))
    parts += _waiting(Previews(catalogue, box, view), view)
    return Group(*parts, Text(scene.prompt(view), "italic"))


def _points(points: int | None) -> Text:
    if points is None:
        return Text("·", "dim")
    return Text(signed(points), "magenta" if points < 0 else "yellow" if points else "")


def _family(seat: int, player: Data) -> Iterator[RenderableType]:
    facts = [
        f"the dead total {signed(player['score'])}",
        f"holds {player['cards_held']}, draws to {player['hand_size']}",
    ]
    if player["turns_to_miss"]:
        facts.append(f"misses {count(player['turns_to_miss'], 'turn')}")
    yield Text.assemble("\n", (f"{who(seat)}, {player['family']}", "bold"), ": " + "; ".join(facts))
    rows = Table.grid(padding=(0, 1))
    rows.add_column(width=1)
    rows.add_column(min_width=16)
    for _ in range(4):
        rows.add_column(justify="right", min_width=3, no_wrap=True)
    rows.add_column(min_width=6)
    rows.add_column(style="dim")
    for character in player["characters"]:
        rows.add_row(
            "†" if character["dead"] else "",
            Text(character["name"]),
            *(_points(points or None) for points in character["points"]),
            Text(f"= {signed(character['worth']):>3}", "bold"),
            Text(character["icon"] or ""),
            Text(character["stack"][-1] if character["stack"] else ""),
        )
    yield rows
    for effect in player["effects"]:
        yield Text(f"  {effect['character']}, {effect['timing']}: {effect['text']}", "cyan")


def _hand(catalogue: Catalogue, view: Data) -> Table:
    table = Table("Your hand", "Points", "Icon", "Rules", box=SIMPLE_HEAD, pad_edge=False)
    table.columns[1].no_wrap = True
    for title in view["hand"]:
        card = scene.card_summary(catalogue, catalogue.card_number[title])
        rules = [
            f"{timing.capitalize()}: {text}" if timing in ("continuous", "persistent") else text
            for timing, text in card["rules"]
        ]
        kind = [] if card["kind"] == "modifier" else [f"{card['kind'].capitalize()}."]
        table.add_row(
            Text(title, "bold"),
            Text(" ").join(map(_points, card["points"])),
            Text(card["icon"] or ""),
            Text(" ".join(kind + rules)),
        )
    return table


def _waiting(previews: Previews, view: Data) -> Iterator[Text]:
    for play in view["pending"]:
        where = f" on {play['character']}" if play["character"] else ""
        yield Text(f"Waiting: “{play['card']}”{where}, from {who(play['seat'])}.", "yellow")
    if coming := scene.coming(previews, view):
        change = f"{signed(coming['before'])} to {signed(coming['after'])}"
        yield Text(f"{coming['character']} would go from {change}. {coming['sentence']}")
