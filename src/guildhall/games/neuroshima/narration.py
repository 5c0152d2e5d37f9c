"""A sentence for everything that happens. The rules call these only while someone listens."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from guildhall.core.events import Event, who
from guildhall.core.text import count, listed
from guildhall.games.neuroshima.rules import tiles
from guildhall.games.neuroshima.rules.geometry import around, members
from guildhall.games.neuroshima.words import COMPASS, HEXES, brief, pointing, unit

if TYPE_CHECKING:
    from guildhall.games.neuroshima.rules.attacks import Blow
    from guildhall.games.neuroshima.rules.board import Board
    from guildhall.games.neuroshima.rules.state import NeuroshimaState
    from guildhall.games.neuroshima.rules.tiles import Tile

# In the order of the causes in rules/flow.py.
_BATTLES = (
    "Battle",
    "Battle: the board is full",
    "Battle: the board is still full",
    "The Final Battle",
    "The tie-break battle",
    "Battle",
)
_OUTRIGHT = 100  # More wounds than any attack deals.


def snapshot(board: Board) -> list[list[int]]:
    """The board in few bytes, for playback: cell, owner, tile, facing, wounds, deactivated."""
    rows = []
    for cell in members(board.occupied | board.mines):
        tile = board.tiles[cell]
        covered = int(tile.deactivated)
        rows.append([cell, tile.owner, tile.index, board.facing[cell], board.wounds[cell], covered])
    return rows


def _say(
    board: Board, text: str, kind: str = "", seat: int | None = None, card: str = "", /, **data: Any
) -> None:
    if board.log is not None:
        board.log.append(Event(text, kind, seat, card, data))


def _gambles(number: int) -> str:
    return count(number, "Gamble")


def _harm(wounds: int) -> str:
    return "a deadly blow" if wounds >= _OUTRIGHT else count(wounds, "wound")


def _givers(board: Board, cell: int, gift: int, serving: int) -> str:
    found = members(board.givers & serving & around(cell))
    return listed([brief(board, g) for g in found if board.link_reach(g, gift) >> cell & 1])


def _helpers(board: Board, cell: int, gift: int) -> str:
    spies = board.tiles[cell].powers & tiles.SPY and gift <= tiles.INITIATIVE
    return _givers(board, cell, gift, ~board.netted if spies else board.serving(board.side(cell)))


# A turn.


def turn_begins(state: NeuroshimaState) -> None:
    _say(state.board, f"Turn {state.turn}: {who(state.mover)}", "heading", state.mover)


def stake(board: Board, seat: int, gained: int) -> None:
    _say(board, f"{who(seat)} gains {_gambles(gained)}.", "gambles", seat)


def draws(board: Board, tile: Tile, last: bool) -> None:
    _say(board, f"{who(tile.owner)} draws {tile.name}.", "draw", tile.owner)
    if last:
        text = "That was the last tile. The Final Battle follows the opponent's next turn."
        _say(board, text, "last-tile")


def redraws(board: Board, hand: list[Tile]) -> None:
    seat, names = hand[0].owner, listed([tile.name for tile in hand])
    _say(board, f"Unlucky Draw: {who(seat)} discards {names} and draws again.", "redraw", seat)


def discards(board: Board, tile: Tile, gained: int) -> None:
    gain = f" and gains {_gambles(gained)}" if gained else ""
    _say(board, f"{who(tile.owner)} discards {tile.name}{gain}.", "discard", tile.owner)


def plays(board: Board, tile: Tile) -> None:
    _say(board, f"{who(tile.owner)} plays {tile.name}.", "play", tile.owner, tile.name)


def places(board: Board, cell: int) -> None:
    tile = board.tiles[cell]
    facing = f", pointing {pointing(tile, board.facing[cell])}" if tile.facings > 1 else ""
    text = f"{who(tile.owner)} places {tile.name} on {HEXES[cell]}{facing}."
    _say(board, text, "place", tile.owner, tile.name, at=cell)


def placed_on_mine(board: Board, tile: Tile, cell: int) -> None:
    text = f"{who(tile.owner)} places {tile.name} on the Mine at {HEXES[cell]}. Both are destroyed."
    _say(board, text, "place", tile.owner, tile.name, at=cell)


def pays(board: Board, cell: int, paid: bool) -> None:
    tile = board.tiles[cell]
    if paid:
        text = f"{who(tile.owner)} pays {_gambles(tile.cost)} for the ability of {tile.name}."
    elif tile.lasting:
        text = f"{tile.name} is not paid for, and gets a Deactivation marker."
    else:
        text = f"The ability of {tile.name} is not used."
    _say(board, text, "gambles", tile.owner)


def boards(board: Board, tile: Tile, cell: int) -> None:
    text = f"{who(tile.owner)} pays {_gambles(tile.cost)}: {tile.name} boards {unit(board, cell)}."
    _say(board, text, "gambles", tile.owner)


def returns(board: Board, tile: Tile) -> None:
    text = f"Reconnaissance: {who(tile.owner)} shuffles {tile.name} back into the deck."
    _say(board, text, "return", tile.owner)


def sabotaged(board: Board, tile: Tile) -> None:
    _say(board, f"Sabotage: {who(tile.owner)} loses {tile.name} from the deck.", "sabotage")


def activates(board: Board, cell: int, cost: int) -> None:
    seat = board.side(cell)
    price = f" for {_gambles(cost)}" if cost else ""
    _say(board, f"{who(seat)} activates {brief(board, cell)}{price}.", "implant", seat)


def moves(board: Board, origin: int, cell: int) -> None:
    _say(board, f"{unit(board, origin)} goes to {HEXES[cell]}.", "move", at=cell)


def turns(board: Board, seat: int, cell: int, facing: int) -> None:
    text = f"{unit(board, cell)} turns to point {pointing(board.tiles[cell], facing)}."
    _say(board, text, "move", seat, at=cell)


def pushes(board: Board, pusher: int, victim: int) -> None:
    _say(board, f"{unit(board, pusher)} pushes {unit(board, victim)}.", "push", board.side(pusher))


def swaps(board: Board, first: int, second: int) -> None:
    text = f"{unit(board, first)} and {brief(board, second)} swap places."
    _say(board, text, "move", board.side(first), at=second)


def trips_mine(board: Board, cell: int, killed: bool) -> None:
    wounds = board.tiles[cell].exposure
    fate = "is destroyed" if killed else f"takes {_harm(wounds)}" if wounds else "is unharmed"
    _say(board, f"{unit(board, cell)} sets off the Mine and {fate}.", "mine", at=cell)


def clears_mine(board: Board, cell: int) -> None:
    _say(board, f"The Mine on {HEXES[cell]} is removed.", "mine")


def taken_over(board: Board, cell: int) -> None:
    _say(board, f"{unit(board, cell)} now fights for {who(board.side(cell))}.", "takeover")


def instant_hits(board: Board, tile: Tile, cell: int, wounds: int) -> None:
    _say(board, f"{tile.name} deals {_harm(wounds)} to {unit(board, cell)}.", "blow", at=cell)


# A battle. An event with a `board` begins a frame of the playback.


def battle_begins(board: Board, cause: int) -> None:
    _say(board, _BATTLES[cause], "heading", board=snapshot(board), battle=True)


def phase(board: Board, number: int, due: int) -> None:
    acting = members(due & ~board.netted)
    _say(board, f"Initiative {number}", "phase", board=snapshot(board), acting=acting, phase=number)
    for cell in members(due):
        if board.netted >> cell & 1:
            _say(board, f"{unit(board, cell)} is netted and cannot attack.", "reason")
        elif reason := _timing(board, cell, number):
            _say(board, f"{unit(board, cell)} {reason}.", "reason")


def _timing(board: Board, cell: int, number: int) -> str:
    haste = board.haste(cell)
    if number not in [max(0, printed + haste) for printed in board.tiles[cell].initiative]:
        return f"has an extra attack from {_helpers(board, cell, tiles.EXTRA_ATTACK)}"
    faster = _helpers(board, cell, tiles.INITIATIVE)
    slower = _givers(board, cell, tiles.SLOW, board.serving(1 - board.side(cell)))
    causes = [f"sped up by {faster}"] * bool(faster) + [f"slowed by {slower}"] * bool(slower)
    return f"is {' and '.join(causes)}" if causes else ""


def contract_paid(board: Board, number: int, cell: int) -> None:
    price = _gambles(board.tiles[cell].cost)
    text = f"Before Initiative {number}, the Contract of {unit(board, cell)} is paid: {price}."
    _say(board, text, "gambles", board.side(cell))


def dismissed(board: Board, number: int, cells: int) -> None:
    _say(board, f"Before Initiative {number}", "phase", board=snapshot(board), acting=[])
    for cell in members(cells):
        _say(board, f"{unit(board, cell)} is not paid, and is discarded.", "fall", at=cell)


def converts(board: Board, cell: int, action: int) -> None:
    change = "a shot into melee" if action >= 6 else "melee into a shot"
    text = f"{unit(board, cell)} turns {change} to the {COMPASS[action % 6]}."
    _say(board, text, "reason", board.side(cell))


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
        _say(board, f"{unit(board, cell)} cannot wound another HQ.", "reason")
        return
    bonus = board.bonus(cell, kind)
    sums = f" + {bonus} from {_helpers(board, cell, kind)}" if bonus else ""
    sums += " − 1 for armor" if armored else ""
    harm = _harm(wounds) if wounds else "no wound"
    result = f", but Reflection turns it back: {harm}" if reflected else f": {harm}"
    why = f" ({printed}{sums})" if sums and not spared else ""
    verb = "shoots" if kind == tiles.RANGED else "strikes"
    source, victim = (target, cell) if reflected else (cell, target)
    text = f"{unit(board, cell)} {verb} {unit(board, target)}{result}{why}."
    _say(board, text, "blow", source=source, at=victim, wounds=wounds)


def heals(board: Board, cell: int, friend: int, wounds: int) -> None:
    text = f"{unit(board, cell)} removes {_harm(wounds)} from {brief(board, friend)}."
    _say(board, text, "heal", at=friend)


def explodes(board: Board, cell: int, targets: int) -> None:
    _say(board, f"{unit(board, cell)} explodes.", "reason", board.side(cell))
    for target in members(targets):
        text = f"The blast deals 1 wound to {unit(board, target)}."
        _say(board, text, "blow", source=cell, at=target, wounds=1)


def fuse(board: Board, cell: int, targets: int) -> None:
    if targets:
        text = f"{unit(board, cell)} sets off its Explosives."
    else:
        cause = "is netted" if board.netted >> cell & 1 else "touches no enemy"
        text = f"{unit(board, cell)} {cause}, so it neither explodes nor attacks in this battle."
    _say(board, text, "reason")


def blasts(board: Board, cell: int, target: int, wounds: int, reflected: bool) -> None:
    if wounds:
        text = f"The Explosives deal {_harm(wounds)} to {unit(board, target)}."
    else:
        text = f"{unit(board, target)} {'reflects' if reflected else 'is unharmed by'} the blast."
    _say(board, text, "blow", source=cell, at=target, wounds=wounds)


def saves(board: Board, medic: int, patient: int, attacker: int) -> None:
    attack = "the attack" if attacker == patient else f"the attack of {brief(board, attacker)}"
    text = f"{unit(board, medic)} cancels {attack} on {brief(board, patient)}, and is discarded."
    _say(board, text, "medic", board.side(patient), medic=medic, at=patient, source=attacker)


def casualties(board: Board, dead: int, blows: list[Blow]) -> None:
    for cell in members(dead):
        _say(board, f"{unit(board, cell)} is destroyed.", "fall", at=cell)
    for cell in sorted({blow.target for blow in blows} - set(members(dead))):
        if board.hqs >> cell & 1:
            left = count(board.tiles[cell].toughness + 1 - board.wounds[cell], "hit point")
            _say(board, f"{unit(board, cell)} has {left} left.", "reason")
        else:
            _say(board, f"{unit(board, cell)} survives by its Toughness.", "reason")


def succumbs(board: Board, cell: int) -> None:
    text = f"{unit(board, cell)} loses its borrowed Toughness and dies of its wounds."
    _say(board, text, "fall", at=cell)


def capital(board: Board, cell: int, gained: int) -> None:
    seat = board.side(cell)
    if board.gambles[seat] > board.armies[seat].gamble_limit:  # The calculator is not counting.
        gained = board.tiles[cell].capital
    gain = f"gains {_gambles(gained)}" if gained else "is at the limit of Gambles"
    _say(board, f"Capital: {unit(board, cell)} destroyed an enemy and {gain}.", "gambles", seat)


def battle_ends(board: Board) -> None:
    _say(board, "The battle is over.", "battle-over", board=snapshot(board))


def tied(board: Board) -> None:
    _say(board, "The HQs are tied. Each player has one more turn, and then one more battle.", "end")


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
        _say(state.board, "The full board is deadlocked, so the game ends.", "end")
    _say(state.board, verdict(state.board), "end")
