"""A frame is the table page's changing parts, as one viewer may see them now."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from markupsafe import Markup

from guildhall.core.state import State
from guildhall.drawing.canvas import Canvas, Sheet, drawing_on
from guildhall.drawing.output import SHOWN
from guildhall.drawing.pieces import Shown
from guildhall.tables import log
from guildhall.tables.commands import absence, takebacks
from guildhall.tables.model.history import Stored
from guildhall.tables.model.table import Table
from guildhall.tables.replay import Position, Replay
from guildhall.web import guide, plugins
from guildhall.web.live import sheets
from guildhall.web.log_lines import LogItems
from guildhall.web.rendering import drawn_fragments, fragments, named

_REPLAY_STEPS = 100
_LOG_LINES = 30  # Beside the board, unless more are recent.


class Viewer(NamedTuple):
    held: list[int]
    seat: int | None  # Whose view is shown.
    curtain: tuple[int, ...] = ()  # Who may lift the curtain, while it is down.


def viewer_at(table: Table, key: str | None, lifted: int | None) -> Viewer:
    """Where seats with secrets share a screen, a hand is shown only to a seat that asks."""
    held = table.seats_of(key)
    if len(held) < 2 or not table.game.has_secrets or not table.playing:
        acting = table.progress.waiting
        return Viewer(
            held, table.seat_for(key, lifted if lifted in held and acting not in held else None)
        )
    due = [seat for seat in held if table.must_act(seat)] or held
    return Viewer(held, lifted) if lifted in due else Viewer(held, None, tuple(due))


@dataclass(frozen=True)
class PageUrl:
    """`page_url` in a template. Not a closure, so that a macro which is given it is remembered."""

    table: str
    seat: int | None
    at: int | None

    def __call__(self, name: str, **asked: int) -> str:
        query = {"seat": self.seat, "at": self.at} | asked
        written = "&".join([f"{name}={int(n)}" for name, n in query.items() if n is not None])
        return f"/tables/{self.table}/pages/{name}?{written}".rstrip("?")


@dataclass
class Memory:
    """What is kept from one frame of a page to the next, so that it is not worked out again."""

    page_url: PageUrl | None = None
    listener: log.Listener | None = None
    log_items: LogItems = field(default_factory=LogItems)
    pieces: bytes = b""
    drawn_from: dict[str, object] = field(default_factory=dict)

    def hear(self, steps: Sequence[Stored], seat: int | None) -> log.Latest:
        if self.listener is None or self.listener.seat != seat:
            self.listener = log.Listener(seat, _LOG_LINES)
        return self.listener.hear(steps)


def board_context(
    table: Table,
    state: State,
    steps: Sequence[Stored],
    seat: int | None,
    *,
    at: int | None = None,
    memory: Memory | None = None,
) -> dict[str, Any]:
    """The names that docs/adding-a-game.md promises to a board, and the log's last `lines`.

    `steps` are the latest. `at` is the move that a replay shows.
    """
    heard = (memory or Memory()).hear(steps, seat)
    return {
        "view": state.view(seat),
        "seat": seat,
        "names": table.room.names(),
        "notes": table.room.notes,
        "my_turn": at is None and table.must_act(seat),
        "over": state.is_over(),
        "returns": state.returns(),
        "recent": heard.recent,
        "lines": heard.lines,
        "news": heard.news,
        "page_url": PageUrl(table.id, seat, at),
    }


def replay_context(replay: Replay, position: Position, seat: int | None) -> dict[str, Any]:
    """In a replay, what is recent is the last move, whoever made it."""
    first = max(0, min(position.start, position.end - _REPLAY_STEPS))
    steps = replay.steps(first, position.end)
    context = board_context(replay.table, position.state, steps, seat, at=position.move)
    return context | {"recent": log.lines_of(steps[position.start - first :], seat)}


def frame(
    table: Table, key: str | None, lifted: int | None, sheet: Sheet | None = None
) -> dict[str, Any]:
    """With a sheet, its faces and all icons are named in the regions, and not drawn."""
    shown = next_frame(table, key, lifted, sheet, Memory())
    regions = {name: Markup("".join(parts)) for name, parts in shown["regions"].items()}
    return shown | {"regions": regions}


def next_frame(
    table: Table, key: str | None, lifted: int | None, sheet: Sheet | None, memory: Memory
) -> dict[str, Any]:
    """Each region is a list of fragments, and one that the last frame had may be only its mark.

    Some regions that are as they were are left out.
    """
    viewer, state, game = viewer_at(table, key, lifted), table.state, table.game
    seat = viewer.seat
    context = board_context(table, state, table.tail, seat, memory=memory)
    if len(viewer.held) < 2:  # The key tells the seat, so all seats can share what has a link.
        context["page_url"] = memory.page_url = memory.page_url or PageUrl(table.id, None, None)
    names, my_turn = context["names"], context["my_turn"]
    memory.log_items.show(context["lines"], game, names)
    due = any(map(table.must_act, viewer.held))
    moves = [_move(state, action, names) for action in state.legal_actions()] if my_turn else []
    misses = [_miss(state, action, names) for action in state.near_misses()] if my_turn else []
    guided = table.room.origin == "guided" and seat is not None and game.first_game is not None
    # Where a curtain hangs between seats, only the seat in view may take a move back.
    in_view = [one for one in viewer.held if one == seat or not game.has_secrets]
    can_undo, takeback = any(map(table.can_undo, in_view)), takebacks.pending(table)
    chat = table.chat if table.shows_chat(key) else ()
    shared: dict[str, Any] = context | {
        "table": table,
        "viewer": viewer,
        "log_items": memory.log_items,
        "shows_chat": table.shows_chat(key),
        "is_host": table.is_host(key),
        "moves": moves,
        "mid_move": my_turn and state.mid_move(),
        "can_undo": can_undo,
        "can_ask": not can_undo and any(takebacks.can_ask(table, one) for one in in_view),
        "takeback": takeback,
        "to_grant": takebacks.awaited(table, takeback) if takeback else [],
        "votes": absence.open_votes(table),
        "tools": plugins.tools(table, seat),
    }
    pieces = Shown(memory.pieces)
    with drawing_on(Canvas(sheet=sheet)):
        wanted = ["status", "log", *_changed(table, viewer, shared["tools"], memory.drawn_from)]
        drawn = fragments([f"site/table/{name}.html" for name in wanted], game, shared)
        regions = dict(zip(wanted, drawn, strict=True))
        regions["board"] = drawn_fragments(game, "board", context | {SHOWN: pieces})
    memory.pieces = pieces.packed()
    return {
        "guided": guided,
        "stamp": table.stamp(key),
        "version": table.version_for(table.seat_for(key)),
        "seat": seat,
        "title": ("● Your turn · " if due else "") + f"{game.title} · Guildhall",
        "regions": regions,
        "art": sheets.address(table, sheet),
        "curtain": bool(viewer.curtain),
        "moves": moves,
        "misses": misses,
        "midMove": shared["mid_move"],
        "lessons": guide.lessons(game, context) if guided else [],
        "said": ": ".join(filter(None, chat[-1][:2])) if chat else "",
    }


def _changed(table: Table, viewer: Viewer, tools: object, before: dict[str, object]) -> list[str]:
    """Of the regions that most moves leave alone. A test compares them with fresh ones."""
    state, progress = table.state, table.progress
    room = table.room.news, table.over, viewer
    absent = list(map(state.is_away, range(table.game.players))), progress.resigned
    acting = None if progress.in_secret else progress.waiting
    now = {"seats": (room, acting, absent), "tools": (room, tools), "chat": room}
    changed = [name for name, given in now.items() if before.get(name) != given]
    before.update(now)
    return changed


def _move(state: State, action: int, names: Sequence[str]) -> dict[str, Any]:
    move: dict[str, Any] = {
        "move": state.to_text(action),
        "label": named(state.describe(action), state.game, names),
        "picks": state.picks(action),
    }
    if prompt := state.note_prompt(action):
        move["note"] = {"label": prompt.label, "prefill": named(prompt.prefill, state.game, names)}
    return move


def _miss(state: State, action: int, names: Sequence[str]) -> dict[str, Any]:
    return {"picks": state.picks(action), "why": named(state.why_not(action), state.game, names)}
