"""A Medic must cancel one whole attack on a linked friend, and is discarded."""

from mypy_extensions import i64

from guildhall.core.bits import bit, has, lowest, only_if, rest, several, without
from guildhall.core.packed.seating import places_of
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import facts
from guildhall.games.neuroshima.rules.battle_state import UNSTOPPABLE, Battle, Blow
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.geometry import around
from guildhall.games.neuroshima.rules.links import helpers
from guildhall.games.neuroshima.rules.tiles import MEDIC
from guildhall.games.neuroshima.rules.wounds import life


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
        sources |= only_if(blow.target == target and blow.part != UNSTOPPABLE, blow.source)
    return sources


def heaviest(blows: list[Blow], target: i64, source: i64) -> list[Blow]:
    """The blows of one attack. Of a source's separate attacks, the one with most wounds."""
    found: list[Blow] = []
    most: i64 = 0
    for blow in blows:
        if blow.target == target and blow.source == source and blow.part != UNSTOPPABLE:
            attack = [other for other in blows if other.joins(blow)]
            if incoming(attack, target, -1) > most:
                found, most = attack, incoming(attack, target, -1)
    return found


def able_medics(board: Board, blows: list[Blow], gone: i64) -> i64:
    """The Medics that are free, not yet spent, and not about to be killed."""
    able = medics = board.medics & ~board.netted & ~gone
    while medics:
        medic = lowest(medics)
        medics = rest(medics)
        wounds = incoming(blows, medic, -1)
        if wounds and wounds >= life(board, medic):
            able = without(able, medic)
    return able


def carers(board: Board, patient: i64, able: i64) -> i64:
    """The Medics that may be spent for a unit: those linked to it, and those linked to them."""
    able = without(able, patient)
    found: i64 = 0
    cared_for = bit(patient)
    while cared_for:
        fresh = helpers(board, lowest(cared_for), MEDIC) & able & ~found
        found |= fresh
        cared_for = rest(cared_for) | (fresh & ~board.scoped)
    return found


def patients(board: Board, blows: list[Blow], able: i64, among: i64, gone: i64) -> i64:
    """The units under attack that one of some Medics can protect."""
    found: i64 = 0
    for blow in blows:
        target = blow.target
        if able & (around(target) | board.far_givers) and not has(gone | found, target):
            curable = blow.part != UNSTOPPABLE and carers(board, target, able) & among != 0
            found |= only_if(curable, target)
    return found


def send_medics(board: Board, battle: Battle) -> bool:
    """Spend each Medic that can help. True if its side must choose first."""
    while battle.blows:
        able = able_medics(board, battle.blows, battle.spent | battle.exploded)
        if battle.patient < 0:
            options = _next_patients(board, battle, able)
            if not options:
                break
            if several(options):
                return battle.put(ask.PROTECT, battle.chooser, options, -1)
            battle.patient = lowest(options)
        if battle.attacker < 0:
            options = attackers(battle.blows, battle.patient)
            if several(options):
                return battle.put(ask.AGAINST, battle.chooser, options, battle.patient)
            battle.attacker = lowest(options)
        options = carers(board, battle.patient, able) & places_of(board.served, battle.chooser)
        if several(options):
            return battle.put(ask.SPEND, battle.chooser, options, battle.patient)
        _spend(board, battle, lowest(options))
    return False


def _next_patients(board: Board, battle: Battle, able: i64) -> i64:
    """Those of the first seat whose Medics have any. That seat becomes the chooser."""
    for place in range(i64(len(board.lineup.turns))):
        seat = battle.chooser_at(board, place)
        own = able & places_of(board.served, seat)
        if own and (
            found := patients(board, battle.blows, able, own, battle.spent | battle.sprung)
        ):
            battle.chooser = seat
            return found
    return 0


def answer(board: Board, battle: Battle, question: i64, action: i64) -> None:
    if question == ask.PROTECT:
        battle.patient = action
    elif question == ask.AGAINST:
        battle.attacker = action
    else:
        _spend(board, battle, action)


def _spend(board: Board, battle: Battle, medic: i64) -> None:
    if board.heard is not None:
        board.report(facts.Saves(medic, battle.patient, battle.attacker))
    cancelled = heaviest(battle.blows, battle.patient, battle.attacker)[0]
    battle.blows = [blow for blow in battle.blows if not blow.joins(cancelled)]
    battle.spent |= bit(medic)
    battle.patient = -1
    battle.attacker = -1
