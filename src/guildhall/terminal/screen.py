"""What the terminal shows: the board, the log, the moves, the rules and the result."""

import html
import re
from collections.abc import Iterable, Sequence

from jinja2 import TemplateNotFound
from rich.columns import Columns
from rich.console import Console
from rich.text import Text

from guildhall.core.events import heard_by
from guildhall.core.game import Game
from guildhall.core.match import Step
from guildhall.core.sentences import who, with_names
from guildhall.core.state import State
from guildhall.core.text import listed, printable
from guildhall.drawing import environment

_STYLES = {"heading": "bold underline", "good": "green", "bad": "red"}


def show_board(console: Console, state: State, seat: int | None) -> None:
    console.print()
    console.print(state.game.terminal_board(state.view(seat)))


def show_names(console: Console, names: Iterable[str]) -> None:
    for seat, name in enumerate(names):
        if name not in ("", who(seat)):
            console.print(Text(f"{who(seat)} is {printable(name[:60])}."))


def _named(text: str, names: Sequence[str]) -> str:
    """Seats that share a name, as two bots may, keep their numbers."""
    own = [x[:60] if x and names.count(x) == 1 else who(seat) for seat, x in enumerate(names)]
    return printable(with_names(text, own))


def show_log(
    console: Console, steps: Iterable[Step], seat: int | None, names: Sequence[str] = ()
) -> None:
    for step in steps:
        heard = heard_by(step.events, seat)
        if heard and step.entry.stand_in:
            console.print(Text("A stand-in bot moves.", "dim"))
        for event in heard:
            console.print(Text(_named(event["text"], names), _STYLES.get(event["kind"], "")))
        if step.entry.note:
            console.print(Text(f"  “{printable(step.entry.note)}”", "italic"))


def show_moves(console: Console, state: State) -> None:
    moves = (
        Text.assemble((f"{number:>2} ", "bold cyan"), state.to_text(action))
        for number, action in enumerate(state.legal_actions(), 1)
    )
    console.print(Columns(moves, padding=(0, 3), column_first=True))


def show_result(console: Console, state: State, names: Sequence[str] = ()) -> None:
    winners = [who(seat) for seat, result in enumerate(state.returns()) if result == 1]
    if not state.is_over():
        text = "The game is not finished."
    elif state.game.cooperative:
        text = f"The game is {'won' if winners else 'over' if 0 in state.returns() else 'lost'}."
    elif winners:
        text = listed(winners) + (" wins." if len(winners) == 1 else " win.")
    else:
        text = "The game is drawn." if 0 in state.returns() else "Nobody wins."
    console.print(Text(_named(text, names), "bold"))


def show_rules(console: Console, game: Game) -> None:
    try:
        page = environment(type(game)).get_template("rules.html").render(game=game)
    except TemplateNotFound:
        page = html.escape(f"{game.title} has no rules page.")
    for tag, block in re.findall(r"<(h[2-4]|p|li|tr|dt|dd)\b[^>]*>(.*?)</\1>", page, re.S) or [
        ("p", page)
    ]:
        words = " ".join(
            html.unescape(re.sub(r"<[^>]+>", "", block.replace("</t", " </t"))).split()
        )
        if tag.startswith("h"):
            console.print(Text(f"\n{words}", "bold"))
        else:
            console.print(f"• {words}" if tag == "li" else words)
