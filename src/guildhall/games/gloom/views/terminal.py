"""The board in a terminal."""

from collections.abc import Iterator

from rich.box import SIMPLE_HEAD
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from guildhall.core.sentences import who
from guildhall.core.text import listed, signed
from guildhall.games.gloom.pack.catalogue import Catalogue
from guildhall.games.gloom.rules.tables import Box
from guildhall.games.gloom.views import prompts, scene
from guildhall.games.gloom.views.gallery import card_summary
from guildhall.games.gloom.views.previews import Previews
from guildhall.games.gloom.views.view import Player, View


def board(catalogue: Catalogue, box: Box, view: View) -> Group:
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
    return Group(*parts, Text(prompts.prompt(view), "italic"))


def _points(points: int | None) -> Text:
    if points is None:
        return Text("·", "dim")
    return Text(signed(points), "magenta" if points < 0 else "yellow" if points else "")


def _family(seat: int, player: Player) -> Iterator[RenderableType]:
    facts = [
        f"the dead total {signed(player['score'])}",
        f"holds {player['cards_held']}, draws to {player['hand_size']}",
    ]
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
    for _, words in prompts.in_store(player):
        yield Text(f"  {words}", "cyan")
    for effect in player["effects"]:
        yield Text(f"  {effect['character']}, {effect['timing']}: {effect['text']}", "cyan")


def _hand(catalogue: Catalogue, view: View) -> Table:
    table = Table("Your hand", "Points", "Icon", "Rules", box=SIMPLE_HEAD, pad_edge=False)
    table.columns[1].no_wrap = True
    for title in view["hand"]:
        card = card_summary(catalogue, catalogue.card_number[title])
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


def _waiting(previews: Previews, view: View) -> Iterator[Text]:
    for play in view["pending"]:
        named = [name for name in (play["character"], play["second"]) if name]
        where = f" on {listed(named)}" if named else ""
        yield Text(f"Waiting: “{play['card']}”{where}, from {who(play['seat'])}.", "yellow")
    if coming := scene.coming(previews, view):
        for change in (coming, *coming["others"]):
            points = f"{signed(change['before'])} to {signed(change['after'])}"
            yield Text(f"{change['character']} would go from {points}. {change['sentence']}")
