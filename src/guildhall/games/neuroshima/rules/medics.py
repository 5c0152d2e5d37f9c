"""Which Medics can cancel which blows."""

from mypy_extensions import i64

from guildhall.core.bits import has, lowest
from guildhall.games.neuroshima.rules.attacks import Blow
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.geometry import around
from guildhall.games.neuroshima.rules.tiles import MEDIC


def incoming(blows: list[Blow], target: i64, sources: i64) -> i64:
    """The wounds on their way to a unit from some hexes."""
    wounds: i64 = 0
    for blow in blows:
        if blow.target == target and has(sources, blow.source):
            wounds += blow.wounds
    return wounds


def attackers(blows: list[Blow], target: i64) -> i64:
    sources: i64 = 0
    for blow in blows:
        if blow.target == target:
            sources |= 1 << blow.source
    return sources


def able_medics(board: Board, blows: list[Blow], gone: i64) -> i64:
    """The Medics that are free, not yet spent, and not about to be killed."""
    able = board.medics & ~board.netted & ~gone
    medics = able
    while medics:
        medic = lowest(medics)
        medics &= medics - 1
        wounds = incoming(blows, medic, -1)
        if wounds and board.wounds[medic] + wounds > board.toughness(medic):
            able &= ~(1 << medic)
    return able


def carers(board: Board, patient: i64, able: i64) -> i64:
    """The Medics that may be spent for a unit: those linked to it, and those linked to them."""
    side = board.side(patient)
    able &= board.serving(side) & ~(1 << patient)
    found: i64 = 0
    patients: i64 = 1 << patient
    while patients:
        cell = lowest(patients)
        patients &= patients - 1
        medics = able & ~found & around(cell)
        while medics:
            medic = lowest(medics)
            medics &= medics - 1
            if has(board.link_reach(medic, MEDIC), cell):
                found |= 1 << medic
                patients |= (1 << medic) & board.units(side)
    return found


def patients(board: Board, blows: list[Blow], able: i64, spent: i64) -> i64:
    """The units under attack that a Medic can protect."""
    found: i64 = 0
    for blow in blows:
        target = blow.target
        if able & around(target) and not has(spent, target) and carers(board, target, able):
            found |= 1 << target
    return found
