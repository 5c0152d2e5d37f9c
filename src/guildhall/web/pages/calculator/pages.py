"""The calculator's routes."""

from dataclasses import fields, replace
from functools import cache, lru_cache

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse

from guildhall.core.bits import has, members
from guildhall.core.errors import GuildhallError
from guildhall.games.neuroshima.calculator.choices import whole
from guildhall.games.neuroshima.calculator.fight import Calculator, fight
from guildhall.games.neuroshima.calculator.reading import AlreadyDead, read_position
from guildhall.games.neuroshima.game import Neuroshima
from guildhall.games.neuroshima.pack.sheets import ArmyRow
from guildhall.games.neuroshima.rules import tiles
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.text.words import HEXES
from guildhall.games.neuroshima.views.scene import Scene
from guildhall.packs import read_pack
from guildhall.web.callers import address_of
from guildhall.web.pages.calculator.links import UNDER, Piece, Setup, read_setup
from guildhall.web.responses import page
from guildhall.web.site import site_of

router = APIRouter(include_in_schema=False)


@cache
def _calculator() -> Calculator:
    return Calculator(read_pack(Neuroshima), Neuroshima.latest_revision)


@lru_cache(maxsize=32)
def _game(*armies: str) -> Neuroshima:
    return Neuroshima(read_pack(Neuroshima), None, {"armies": armies})


def _setup(request: Request) -> Setup:
    ids = [army.id for army in read_pack(Neuroshima).rows(ArmyRow)]
    setup = read_setup(request.query_params, ids)
    armies = [army.strip().casefold() for army in setup.armies]
    for army in set(armies) - set(ids):
        raise GuildhallError(f"This link names an army that is not known: {army[:40]!r}.")
    # The form says which armies the pieces were chosen for. Those of a replaced army go.
    before = request.query_params.getlist("was") or armies
    changed = [seat for seat in (0, 1) if before[seat : seat + 1] != [armies[seat]]]
    return replace(
        setup,
        armies=armies,
        pieces={name: p for name, p in setup.pieces.items() if p.owner not in changed},
        gambles=[None if seat in changed else setup.gambles[seat] for seat in (0, 1)],
        choices=() if changed else setup.choices,
    )


def _second_hq(board: Board) -> str:
    """A file may hold any tiles, but on this page a second HQ is a slip of the finger."""
    for seat, army in enumerate(board.lineup.armies):
        placed = [board.tiles[cell].name for cell in members(board.hqs & board.owned(seat))]
        for name in placed:
            if placed.count(name) > sum(hq.name == name for hq in army.hqs):
                return f"{army.title} has only one {name}. Remove the other."
    return ""


def _with_points(setup: Setup, scene: Scene, points: str | None) -> Setup:
    """The form gives the chosen HQ's points, and a position holds its wounds."""
    piece = setup.pieces.get(setup.selected)
    if not points or piece is None:
        return setup
    most = scene.rows[piece.owner].hq_points
    return setup.changing(wounds=most - whole(points, "An HQ's points", 1, most))


def _markers(scene: Scene, board: Board, name: str) -> list[str]:
    """Those that the unit on a hex could have, given the two armies."""
    if not name or not has(board.occupied, cell := HEXES.index(name)):
        return []
    tile = board.tiles[cell]
    army, enemies = scene.lineup.armies[tile.owner], scene.lineup.armies[1 - tile.owner].tiles
    is_hq = tile.kind == tiles.HQ
    possible = {
        "zombie": army.has_pool and not is_hq,
        "venom": any(enemy.has(tiles.VENOM) for enemy in enemies),
        "paralyzed": any(enemy.effect == tiles.PARALYSIS for enemy in enemies),
        "steel_net": any(enemy.has(tiles.STEEL_NET) for enemy in enemies)
        and (not is_hq or tile.has(tiles.OBJECT)),
        "tentacles": any(enemy.tentacles for enemy in enemies),
    }
    return [marker for marker, can in possible.items() if can]


@router.get("/calculator")
def calculator(request: Request) -> Response:
    setup = _setup(request)
    game = _game(*setup.armies)
    draw: Scene = game.scene({}, "calculator")["draw"]
    setup = _with_points(setup, draw, request.query_params.get("points"))
    sides = [(str(seat), army) for seat, army in enumerate(setup.armies)]
    try:
        layout = read_position(setup.position(), game.pack, game.lineup, sides)
    except AlreadyDead as error:
        board, result, given, fault = error.board, None, [], str(error)
    else:
        board, given, fault = layout.board, list(layout.choices), _second_hq(layout.board)
        result = fight(layout) if board.occupied and not fault else None
    return page(
        request,
        "calculator/page.html",
        game,
        draw=draw,
        field=draw.field(board),
        setup=setup,
        given=given,
        markers=_markers(draw, board, setup.selected),
        result=result,
        fault=fault,
        armies=game.pack.rows(ArmyRow),
        link=address_of(request) + setup.selecting("").url(),
    )


@router.get("/calculator/position.json")
def position_file(request: Request) -> Response:
    position = _setup(request).position()
    _calculator().resolve(position)
    saved = {"Content-Disposition": 'attachment; filename="position.json"'}
    return JSONResponse(position, headers=saved)


@router.get("/tables/{id}/calculator")
def from_table(request: Request, id: str) -> Response:
    table = site_of(request).tables.get(id)
    if not isinstance(table.game, Neuroshima):
        raise GuildhallError(f"The calculator is for {Neuroshima.title}.")
    if table.game.players > 2:
        raise GuildhallError("The calculator sets up battles between two armies.")
    if table.game.pack.contents() != read_pack(Neuroshima, None, table.game.revision).contents():
        raise GuildhallError("The calculator has the standard tiles, and this table has its own.")
    view = table.state.view(None)
    pieces: dict[str, Piece] = {}
    for unit in view["units"]:
        if unit["hex"] in pieces:
            pieces[unit["hex"] + UNDER] = pieces[unit["hex"]]
        pieces[unit["hex"]] = Piece(**{each.name: unit[each.name] for each in fields(Piece)})
    limits = [army.gamble_limit for army in table.game.lineup.armies]
    gambles = [army["gambles"] if limits[s] else None for s, army in enumerate(view["armies"])]
    return RedirectResponse(Setup(table.game.options["armies"], pieces, gambles).url(), 303)
