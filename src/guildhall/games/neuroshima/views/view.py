"""What the players see, which is everything but the order of the decks."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any

from guildhall.core.bits import has, members
from guildhall.core.sentences import who
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import tiles
from guildhall.games.neuroshima.rules.geometry import PLACES
from guildhall.games.neuroshima.text import battles as story
from guildhall.games.neuroshima.text import notation
from guildhall.games.neuroshima.text.words import HEXES

if TYPE_CHECKING:
    from guildhall.games.neuroshima.rules.board import Board
    from guildhall.games.neuroshima.state import NeuroshimaState

# In the order of the questions in rules/actions.py.
QUESTIONS = (
    *("", "draw", "sabotaged", "turn", "place-hq", "revive", "give-way", "turn-taken", "place"),
    *("face-placed", "pay", "return-tile", "mover", "destination", "face-moved", "pushing"),
    *("pushed", "target", "amount", "swap-with", "contracts", "explode", "convert", "aim"),
    *("protect", "against", "spend"),
)


def view(state: NeuroshimaState, seat: int | None) -> dict[str, Any]:
    board, over = state.board, state.is_over()
    return {
        "seat": seat,
        "armies": [_army(state, each) for each in (0, 1)],
        "units": units(board),
        "turn": state.turn,
        "mover": state.mover,
        "owes_discard": state.owes_discard,
        "implant_in_time": state.implant_in_time(),
        "final_turn": state.final_turn or None,
        "tie_break": state.tie_break,
        "battles": state.battles,
        "battle": _battle(state),
        "question": None if over else _question(state),
        "verdict": _verdict(state) if over else "",
    }


def _verdict(state: NeuroshimaState) -> str:
    if state.conceded:
        return f"{who(int(state.has_resigned(1)))} has resigned."
    return story.verdict(state.board)


def _army(state: NeuroshimaState, seat: int) -> dict[str, Any]:
    player, board = state.player(seat), state.board
    kinds = player.army.tiles
    return {
        "id": player.army.name,
        "hq_points": board.hq_points(seat),
        "gambles": board.gambles[seat],
        "hand": [tile.name for tile in player.hand],
        "deck": {t.name: player.deck[t.index] for t in kinds if player.deck[t.index]},
        "discards": {t.name: board.discards[t.number] for t in kinds if board.discards[t.number]},
        "terrorised": has(state.terrorised, seat),
    }


def units(board: Board) -> list[dict[str, Any]]:
    """The units and Mines, with the keys of a position for the battle calculator, and more."""
    return [_unit(board, cell) for cell in members(board.occupied | board.mines)]


def _unit(board: Board, cell: int) -> dict[str, Any]:
    tile, is_unit = board.tiles[cell], has(board.occupied, cell)
    haste = board.haste(cell)
    return {
        "hex": HEXES[cell],
        "q": PLACES[cell][0],
        "r": PLACES[cell][1],
        "army": board.armies[tile.owner].name,
        "owner": tile.owner,
        "tile": tile.name,
        "rotation": board.facing[cell],
        "wounds": board.wounds[cell],
        "paid": not tile.deactivated,
        "side": board.side(cell) if is_unit else tile.owner,
        "netted": has(board.netted, cell),
        "scoped": has(board.scoped, cell),
        "revived": has(board.revived, cell),
        "initiative": [max(0, printed + haste) for printed in tile.initiative],
        "extra_attacks": board.bonus(cell, tiles.EXTRA_ATTACK) if len(tile.initiative) else 0,
        "toughness": board.toughness(cell) if is_unit else 0,
        "melee_bonus": board.bonus(cell, tiles.MELEE) if any(tile.melee) else 0,
        "ranged_bonus": board.bonus(cell, tiles.RANGED) if any(tile.ranged) else 0,
    }


def _battle(state: NeuroshimaState) -> dict[str, Any] | None:
    battle = state.battle
    if battle is None:
        return None
    return {
        "phase": battle.phase if battle.phase >= 0 else None,
        "blows": [
            {"source": HEXES[blow.source], "target": HEXES[blow.target], "wounds": blow.wounds}
            for blow in battle.blows
        ],
    }


def _question(state: NeuroshimaState) -> dict[str, Any]:
    seat = state.acting if state.acting >= 0 else None
    answers = [] if seat is None else state.moves()
    return {
        "kind": QUESTIONS[state.question],
        "seat": seat,
        "prompt": notation.prompt(state),
        "tile": state.tile.name if state.tile else None,
        "tile_owner": state.tile.owner if state.tile else None,
        "hex": HEXES[state.cell] if state.cell >= 0 else None,
        "mid_move": state.mid_move(),
        "answers": {state.picks(action)[0]: state.describe(action) for action in answers},
    }


def pieces(state: NeuroshimaState) -> dict[str, int]:
    board = state.board
    found = [board.tiles[cell] for cell in members(board.occupied | board.mines)]
    boarding = state.question == ask.GIVE_WAY and state.tile and state.tile.kind != tiles.INSTANT
    if state.tile and (state.question == ask.PLACE or boarding):
        found.append(state.tile)
    for seat in (0, 1):
        player = state.player(seat)
        found += player.hand
        if state.turn == 0:
            found += player.army.hqs[len(members(board.hqs & board.units(seat))) :]
        for tile in player.army.tiles:
            found += [tile] * (player.deck[tile.index] + board.discards[tile.number])
    return dict(Counter(f"{who(tile.owner)} {tile.name}" for tile in found))
