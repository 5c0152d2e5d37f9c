"""The calculator's routes."""

from dataclasses import replace
from functools import cache

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse

from guildhall.core.errors import GuildhallError
from guildhall.games.neuroshima.calculator.fight import Calculator, fight
from guildhall.games.neuroshima.calculator.reading import AlreadyDead, read_position
from guildhall.games.neuroshima.game import Neuroshima
from guildhall.games.neuroshima.pack.sheets import ArmyRow
from guildhall.games.neuroshima.views.scene import Scene
from guildhall.packs import read_pack
from guildhall.web.pages.calculator.links import Piece, Setup, read_setup
from guildhall.web.site import address_of, page, site_of

router = APIRouter(include_in_schema=False)


@cache
def _calculator() -> Calculator:
    return Calculator(Neuroshima, read_pack(Neuroshima))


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


@router.get("/calculator")
def calculator(request: Request) -> Response:
    setup = _setup(request)
    game = _calculator().game(setup.armies)
    sides = [(str(seat), army) for seat, army in enumerate(setup.armies)]
    try:
        position = read_position(setup.position(), game.pack, game.armies, sides)
    except AlreadyDead as error:
        board, result, given, fault = error.board, None, [], str(error)
    else:
        board, given, fault = position.board, list(position.choices), ""
        result = fight(game, position) if board.occupied else None
    draw = Scene(game)
    return page(
        request,
        "calculator/page.html",
        game,
        draw=draw,
        field=draw.field(board),
        setup=setup,
        given=given,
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
    if table.game.pack.contents() != read_pack(Neuroshima).contents():
        raise GuildhallError("The calculator has the standard tiles, and this table has its own.")
    view = table.state.view(None)
    pieces = {
        u["hex"]: Piece(u["owner"], u["tile"], u["rotation"], u["wounds"], u["paid"])
        for u in view["units"]
    }
    limits = [army.gamble_limit for army in table.game.armies]
    gambles = [army["gambles"] if limits[s] else None for s, army in enumerate(view["armies"])]
    return RedirectResponse(Setup(table.game.options["armies"], pieces, gambles).url(), 303)
