"""A battle, phase by phase, from the highest Initiative down to 0."""

from mypy_extensions import i64

from guildhall.core.bits import bit, has, lowest, only_if, rest, without
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import (
    aftermath,
    casualties,
    contracts,
    facts,
    markers,
    medics,
    orders,
)
from guildhall.games.neuroshima.rules.attacks import strike
from guildhall.games.neuroshima.rules.battle_state import (
    AFTERMATH,
    BEFORE_PHASES,
    CALLING,
    HOLE,
    OPENING,
    OVER,
    STRIKING,
    TENDING,
    UNSTOPPABLE,
    VENOM,
    Battle,
    Blow,
)
from guildhall.games.neuroshima.rules.blows import (
    afflict,
    cannot_attack,
    detonate,
    explode,
    separate,
)
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.initiative import first_phase, is_due
from guildhall.games.neuroshima.rules.tiles import CONTRACT, EXPLOSIVES
from guildhall.games.neuroshima.rules.wounds import DESTROYS, unless_hq


def advance(board: Board, battle: Battle) -> None:
    """Go on until a question comes up, units leave the board, or it is over."""
    gather_blows(board, battle)
    land_blows(board, battle)


def gather_blows(board: Board, battle: Battle) -> None:
    if battle.stage == OPENING:
        _open(board, battle)
    while battle.stage == CALLING:
        if battle.contracts and contracts.collect(board, battle):
            return
        _call_strikers(board, battle)
    if battle.stage == STRIKING:
        _strike(board, battle)


def land_blows(board: Board, battle: Battle) -> None:
    if battle.stage == TENDING and not (board.medics and medics.send_medics(board, battle)):
        if battle.blows or battle.exploded or battle.spent:
            casualties.land(board, battle)
        battle.stage = AFTERMATH
    if battle.stage == AFTERMATH and not _aftermath_waits(board, battle):
        _next_phase(board, battle)


def answer(board: Board, battle: Battle, action: i64) -> None:
    question = battle.question
    battle.question = ask.NOTHING
    if battle.stage == CALLING:
        contracts.answer(board, battle, action)
    elif battle.stage == STRIKING:
        orders.answer(board, battle, question, action)
    elif battle.stage == TENDING:
        medics.answer(board, battle, question, action)
    else:
        aftermath.answer(board, battle, question, action)


def close(board: Board) -> None:
    """Paralysis lasts until a battle ends."""
    if board.fighting and board.markers:
        board.unmark(markers.PARALYSIS, -1)
    board.fighting = False


def _open(board: Board, battle: Battle) -> None:
    """Explosives and venom strike before the first phase."""
    cells = board.occupied
    while cells:
        cell = lowest(cells)
        cells = rest(cells)
        tile = board.tiles[cell]
        if tile.has(EXPLOSIVES):  # Paid Explosives never attack.
            detonate(board, battle, cell)
        elif len(tile.initiative):
            battle.fighters |= bit(cell)
            battle.contracts |= only_if(tile.has(CONTRACT), cell)
    for marker in board.markers:
        if marker.kind == markers.VENOM:
            cell = marker.cell
            afflict(board, battle, Blow(cell, cell, 1, VENOM, marker.owner, separate(battle)))
    if battle.exploded or battle.blows:
        battle.stage = TENDING
    else:
        _next_phase(board, battle)


def _next_phase(board: Board, battle: Battle) -> None:
    battle.paid = 0
    battle.fighters &= board.occupied
    battle.contracts &= board.occupied
    battle.stage = CALLING
    if not board.fighting:
        battle.stage = OVER
    elif battle.phase == BEFORE_PHASES:
        battle.phase = first_phase(board, battle.fighters)
    elif battle.phase > 0:
        battle.phase -= 1
    else:
        _sink(board, battle)
        battle.stage = TENDING if battle.blows else OVER


def _sink(board: Board, battle: Battle) -> None:
    """After phase 0 an enemy on a Hole is destroyed, and no Medic helps."""
    cells = i64(0) if battle.holes_done else board.holes & board.occupied
    battle.holes_done = True
    while cells:
        cell = lowest(cells)
        cells = rest(cells)
        owner, wounds = board.foundations[cell].owner, unless_hq(board.tiles[cell], DESTROYS)
        if wounds and has(board.enemies(owner), cell):
            afflict(board, battle, Blow(cell, cell, wounds, HOLE, owner, UNSTOPPABLE))


def _call_strikers(board: Board, battle: Battle) -> None:
    due: i64 = 0
    cells = battle.fighters & board.occupied
    while cells:
        cell = lowest(cells)
        cells = rest(cells)
        due |= only_if(is_due(board, battle, cell, True), cell)
    if board.heard is not None and due:
        board.report(facts.Phase(battle.phase, due))
    battle.strikers = due & ~cannot_attack(board)
    if battle.strikers:
        battle.stage = STRIKING
    else:
        _next_phase(board, battle)


def _next_striker(board: Board, battle: Battle) -> i64:
    """The order matters only for who chooses first, and in a duel it is that of the hexes."""
    if board.lineup.seats > 2:
        for place in range(i64(len(board.lineup.turns))):
            if own := battle.strikers & board.units(battle.chooser_at(board, place)):
                return lowest(own)
    return lowest(battle.strikers)


def _strike(board: Board, battle: Battle) -> None:
    while battle.strikers:
        cell = battle.striker = _next_striker(board, battle)
        if orders.ask_for_orders(board, battle):
            return
        if has(battle.exploded & ~battle.sprung, cell):
            explode(board, battle, cell)
        else:
            strike(board, battle)
        battle.strikers = without(battle.strikers, cell)
        orders.forget(battle)
    battle.stage = TENDING


def _aftermath_waits(board: Board, battle: Battle) -> bool:
    if battle.markings and aftermath.place_markers(board, battle):
        return True
    return len(battle.charges) > 0 and aftermath.offer_charges(board, battle)
