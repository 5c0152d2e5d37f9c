"""Sentences for a battle and for the end. An event with a `board` begins a frame of playback."""

from __future__ import annotations

from typing import TYPE_CHECKING

from guildhall.core.bits import has, members
from guildhall.core.sentences import who
from guildhall.core.text import count, listed
from guildhall.games.neuroshima.rules import tiles
from guildhall.games.neuroshima.rules.geometry import around
from guildhall.games.neuroshima.text.log import in_gambles, in_wounds, say
from guildhall.games.neuroshima.text.words import COMPASS, brief, unit

if TYPE_CHECKING:
    from guildhall.games.neuroshima.rules.attacks import Blow
    from guildhall.games.neuroshima.rules.board import Board
    from guildhall.games.neuroshima.state import NeuroshimaState

# In the order of the causes in rules/flow.py.
_BATTLES = (
    "Battle",
    "Battle: the board is full",
    "Battle: the board is still full",
    "The Final Battle",
    "The tie-break battle",
    "Battle",
)


def snapshot(board: Board) -> list[list[int]]:
    """The board in few bytes, for playback: cell, owner, tile, facing, wounds, deactivated."""
    rows = []
    for cell in members(board.occupied | board.mines):
        tile = board.tiles[cell]
        covered = int(tile.deactivated)
        rows.append([cell, tile.owner, tile.index, board.facing[cell], board.wounds[cell], covered])
    return rows


def _givers(board: Board, cell: int, gift: int, serving: int) -> str:
    found = members(board.givers & serving & around(cell))
    return listed([brief(board, g) for g in found if has(board.link_reach(g, gift), cell)])


def _helpers(board: Board, cell: int, gift: int) -> str:
    spies = board.tiles[cell].powers & tiles.SPY and gift <= tiles.INITIATIVE
    return _givers(board, cell, gift, ~board.netted if spies else board.serving(board.side(cell)))


def battle_begins(board: Board, cause: int) -> None:
    say(board, _BATTLES[cause], "heading", board=snapshot(board), battle=True)


def phase(board: Board, number: int, due: int) -> None:
    acting = members(due & ~board.netted)
    say(board, f"Initiative {number}", "phase", board=snapshot(board), acting=acting, phase=number)
    for cell in members(due):
        if has(board.netted, cell):
            say(board, f"{unit(board, cell)} is netted and cannot attack.", "reason")
        elif reason := _timing(board, cell, number):
            say(board, f"{unit(board, cell)} {reason}.", "reason")


def _timing(board: Board, cell: int, number: int) -> str:
    haste = board.haste(cell)
    if number not in [max(0, printed + haste) for printed in board.tiles[cell].initiative]:
        return f"has an extra attack from {_helpers(board, cell, tiles.EXTRA_ATTACK)}"
    faster = _helpers(board, cell, tiles.INITIATIVE)
    slower = _givers(board, cell, tiles.SLOW, board.serving(1 - board.side(cell)))
    causes = [f"sped up by {faster}"] * bool(faster) + [f"slowed by {slower}"] * bool(slower)
    return f"is {' and '.join(causes)}" if causes else ""


def contract_paid(board: Board, number: int, cell: int) -> None:
    price = in_gambles(board.tiles[cell].cost)
    text = f"Before Initiative {number}, the Contract of {unit(board, cell)} is paid: {price}."
    say(board, text, "gambles", board.side(cell))


def dismissed(board: Board, number: int, cells: int) -> None:
    say(board, f"Before Initiative {number}", "phase", board=snapshot(board), acting=[])
    for cell in members(cells):
        say(board, f"{unit(board, cell)} is not paid, and is discarded.", "fall", at=cell)


def converts(board: Board, cell: int, action: int) -> None:
    change = "a shot into melee" if action >= 6 else "melee into a shot"
    text = f"{unit(board, cell)} turns {change} to the {COMPASS[action % 6]}."
    say(board, text, "reason", board.side(cell))


def hits(
    board: Board,
    cell: int,
    target: int,
    kind: int,
    printed: int,
    wounds: int,
    armored: bool,
    reflected: bool,
    spared: bool,
) -> None:
    if spared and not reflected:
        say(board, f"{unit(board, cell)} cannot wound another HQ.", "reason")
        return
    bonus = board.bonus(cell, kind)
    sums = f" + {bonus} from {_helpers(board, cell, kind)}" if bonus else ""
    sums += " − 1 for armor" if armored else ""
    harm = in_wounds(wounds) if wounds else "no wound"
    result = f", but Reflection turns it back: {harm}" if reflected else f": {harm}"
    why = f" ({printed}{sums})" if sums and not spared else ""
    verb = "shoots" if kind == tiles.RANGED else "strikes"
    source, victim = (target, cell) if reflected else (cell, target)
    text = f"{unit(board, cell)} {verb} {unit(board, target)}{result}{why}."
    say(board, text, "blow", source=source, at=victim, wounds=wounds)


def heals(board: Board, cell: int, friend: int, wounds: int) -> None:
    text = f"{unit(board, cell)} removes {in_wounds(wounds)} from {brief(board, friend)}."
    say(board, text, "heal", at=friend)


def explodes(board: Board, cell: int, targets: int) -> None:
    say(board, f"{unit(board, cell)} explodes.", "reason", board.side(cell))
    for target in members(targets):
        text = f"The blast deals 1 wound to {unit(board, target)}."
        say(board, text, "blow", source=cell, at=target, wounds=1)


def fuse(board: Board, cell: int, targets: int) -> None:
    if targets:
        text = f"{unit(board, cell)} sets off its Explosives."
    else:
        cause = "is netted" if has(board.netted, cell) else "touches no enemy"
        text = f"{unit(board, cell)} {cause}, so it neither explodes nor attacks in this battle."
    say(board, text, "reason")


def blasts(board: Board, cell: int, target: int, wounds: int, reflected: bool) -> None:
    if wounds:
        text = f"The Explosives deal {in_wounds(wounds)} to {unit(board, target)}."
    else:
        text = f"{unit(board, target)} {'reflects' if reflected else 'is unharmed by'} the blast."
    say(board, text, "blow", source=cell, at=target, wounds=wounds)


def saves(board: Board, medic: int, patient: int, attacker: int) -> None:
    attack = "the attack" if attacker == patient else f"the attack of {brief(board, attacker)}"
    text = f"{unit(board, medic)} cancels {attack} on {brief(board, patient)}, and is discarded."
    say(board, text, "medic", board.side(patient), medic=medic, at=patient, source=attacker)


def casualties(board: Board, dead: int, blows: list[Blow]) -> None:
    for cell in members(dead):
        say(board, f"{unit(board, cell)} is destroyed.", "fall", at=cell)
    for cell in sorted({blow.target for blow in blows} - set(members(dead))):
        if has(board.hqs, cell):
            left = count(board.tiles[cell].toughness + 1 - board.wounds[cell], "hit point")
            say(board, f"{unit(board, cell)} has {left} left.", "reason")
        else:
            say(board, f"{unit(board, cell)} survives by its Toughness.", "reason")


def succumbs(board: Board, cell: int) -> None:
    text = f"{unit(board, cell)} loses its borrowed Toughness and dies of its wounds."
    say(board, text, "fall", at=cell)


def capital(board: Board, cell: int, gained: int) -> None:
    seat = board.side(cell)
    if board.gambles[seat] > board.armies[seat].gamble_limit:  # The calculator is not counting.
        gained = board.tiles[cell].capital
    gain = f"gains {in_gambles(gained)}" if gained else "is at the limit of Gambles"
    say(board, f"Capital: {unit(board, cell)} destroyed an enemy and {gain}.", "gambles", seat)


def battle_ends(board: Board) -> None:
    say(board, "The battle is over.", "battle-over", board=snapshot(board))


def tied(board: Board) -> None:
    say(board, "The HQs are tied. Each player has one more turn, and then one more battle.", "end")


def verdict(board: Board) -> str:
    points = [board.hq_points(seat) for seat in (0, 1)]
    if board.fallen_hqs == 3:
        return "Both HQs are destroyed: a draw."
    if points[0] == points[1]:
        return f"Both HQs stand at {points[0]}: a draw."
    winner = int(points[1] > points[0])
    if board.fallen_hqs:
        return f"{who(winner)} wins by destroying the enemy HQ."
    return f"{who(winner)} wins on HQ points, {max(points)} to {min(points)}."


def game_ends(state: NeuroshimaState) -> None:
    if state.before is not None and not state.board.fallen_hqs:
        say(state.board, "The full board is deadlocked, so the game ends.", "end")
    say(state.board, verdict(state.board), "end")
