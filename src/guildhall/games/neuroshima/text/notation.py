"""Each question and answer in notation, in plain words, and as things to click."""

from __future__ import annotations

from typing import TYPE_CHECKING

from guildhall.core.hexes import DIRECTION_NAMES
from guildhall.core.text import count
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import tiles
from guildhall.games.neuroshima.text.words import COMPASS, HEXES, brief, pointing, unit

if TYPE_CHECKING:
    from guildhall.games.neuroshima.rules.tiles import Tile
    from guildhall.games.neuroshima.state import NeuroshimaState

# For the questions that a hex answers: the notation's verb, and the answer in plain words.
HEX_ANSWERS = {
    ask.TURN: ("move", "Move {unit} for free"),
    ask.PLACE_HQ: ("at", "Place {tile} on {hex}"),
    ask.PLACE: ("at", "Place {tile} on {hex}"),
    ask.REVIVE: ("at", "Revive {tile} on {hex}"),
    ask.GIVE_WAY: ("to", "Retreat to {hex}"),
    ask.MOVER: ("unit", "Move {unit}"),
    ask.DESTINATION: ("to", "Go to {hex}"),
    ask.PUSHING: ("unit", "Push with {unit}"),
    ask.PUSHED: ("push", "Push {unit}"),
    ask.TARGET: ("target", "Use {tile} on {unit}"),
    ask.SWAP_WITH: ("swap", "Swap with {unit}"),
    ask.CONTRACTS: ("pay", "Pay {wage} for {unit}"),
    ask.AIM: ("target", "Shoot {unit}"),
    ask.PROTECT: ("protect", "Protect {unit}"),
    ask.AGAINST: ("against", "Cancel the attack of {unit}"),
    ask.SPEND: ("spend", "Spend {unit}"),
}
_WORD_ANSWERS = {
    (ask.TURN, ask.END): ("end", "End the turn"),
    (ask.TURN, ask.REDRAW): ("redraw", "Unlucky Draw: discard the hand and draw again"),
    (ask.PAY, ask.YES): ("pay", "Pay {price}"),
    (ask.PAY, ask.NO): ("decline", "Do not pay"),
    (ask.REVIVE, ask.NO): ("decline", "Do not revive it"),
    (ask.TURN_TAKEN, ask.NO): ("keep", "Leave it as it is"),
    (ask.CONTRACTS, ask.NO): ("decline", "Do not pay"),
    (ask.EXPLODE, ask.YES): ("explode", "Explode"),
    (ask.EXPLODE, ask.NO): ("attack", "Attack as usual"),
    (ask.CONVERT, ask.NO): ("keep", "Attack as printed"),
}
_TILE_ANSWERS = {
    ask.DRAW: ("draw", "Draw {}"),
    ask.SABOTAGED: ("lose", "Lose {}"),
    ask.RETURN_TILE: ("return", "Shuffle {} back"),
}
_AT_ONCE = (tiles.BATTLE, tiles.BLACK_MARKET, tiles.TERROR)
_PROMPTS = {
    ask.DRAW: "A tile is drawn.",
    ask.SABOTAGED: "A tile is lost to Sabotage.",
    ask.PLACE_HQ: "Choose a hex for the {tile}.",
    ask.PLACE: "Choose a hex for {tile}.",
    ask.REVIVE: "Revival: choose a hex for {tile}, or let it go.",
    ask.GIVE_WAY: "{unit} is pushed. Choose where it goes.",
    ask.TURN_TAKEN: "{unit} has been taken over, and may be turned.",
    ask.FACE_PLACED: "Choose which way {tile} points.",
    ask.PAY: "Pay {price} for the ability of {tile}?",
    ask.RETURN_TILE: "Reconnaissance: choose a discarded tile to shuffle back.",
    ask.MOVER: "Choose a unit to move.",
    ask.DESTINATION: "Choose where {unit} goes. Its own hex turns it in place.",
    ask.FACE_MOVED: "Choose which way {unit} points.",
    ask.PUSHING: "Choose the unit that pushes.",
    ask.PUSHED: "Choose the enemy that {unit} pushes.",
    ask.TARGET: "Choose a target for {tile}.",
    ask.AMOUNT: "How many Gambles for the shot at {unit}?",
    ask.SWAP_WITH: "Choose the unit that swaps with {unit}.",
    ask.CONTRACTS: "A Contract is due. An unpaid Warrior is discarded.",
    ask.EXPLODE: "Does {unit} explode, in place of attacking?",
    ask.CONVERT: "Quartermaster: {unit} may turn one attack from melee to ranged or back.",
    ask.AIM: "Sharpshooter: choose the target of {unit}.",
    ask.PROTECT: "Medic: choose the unit to protect.",
    ask.AGAINST: "Medic: choose which attack on {unit} to cancel.",
    ask.SPEND: "Choose the Medic to spend for {unit}.",
}


def _fill(template: str, state: NeuroshimaState, cell: int) -> str:
    tile, there = state.tile, cell >= 0 and state.board.occupied >> cell & 1
    return template.format(
        hex=HEXES[cell],
        unit=unit(state.board, cell) if there else HEXES[cell],
        wage=count(state.board.tiles[cell].cost, "Gamble"),
        tile=tile.name if tile else "",
        price=count(tile.cost, "Gamble") if tile else "",
    )


def prompt(state: NeuroshimaState) -> str:
    if state.question != ask.TURN:
        return _fill(_PROMPTS.get(state.question, ""), state, state.cell)
    if state.owes_discard:
        return "Discard one tile."
    if state.player(state.mover).hand:
        return "Play, discard or keep each tile."
    return (
        "Use a free action, or end the turn." if state.offered != 1 << ask.END else "End the turn."
    )


def in_hand(state: NeuroshimaState, action: int) -> Tile:
    return state.player(state.mover).hand[(action - ask.PLAY) % ask.HAND]


def _answer(state: NeuroshimaState, action: int) -> tuple[str, str, str]:
    """The notation, the plain words and the pick."""
    question, board = state.question, state.board
    if question in _TILE_ANSWERS:
        seat = 1 - state.mover if question == ask.SABOTAGED else state.mover
        verb, words = _TILE_ANSWERS[question]
        name = board.armies[seat].tiles[action].name
        return f"{verb} {name}", words.format(name), f"return:{action}"
    if (question, action) in _WORD_ANSWERS:
        text, words = _WORD_ANSWERS[question, action]
        return text, _fill(words, state, state.cell), text
    if question == ask.AMOUNT:
        return f"pay {action}", f"Pay {count(action, 'Gamble')}", f"pay:{action}"
    if question == ask.CONVERT:
        verb, way = "strike" if action >= 6 else "shoot", action % 6
        words = f"{verb.capitalize()} to the {COMPASS[way]} instead"
        return f"{verb} {DIRECTION_NAMES[way]}", words, f"convert:{action}"
    if action >= ask.PLAY:
        tile, verb = in_hand(state, action), "discard" if action >= ask.DISCARD else "play"
        return f"{verb} {tile.name}", f"{verb.capitalize()} {tile.name}", f"{verb}:{tile.index}"
    if action >= ask.FACE:
        way = action - ask.FACE
        words = f"Point it {pointing(board.tiles[state.cell], way)}"
        return f"face {DIRECTION_NAMES[way]}", words, f"face:{way}"
    if action >= ask.USE:
        cell = action - ask.USE
        verb = "Activate" if board.tiles[cell].kind == tiles.IMPLANT else "Push with"
        return f"use {HEXES[cell]}", f"{verb} {brief(board, cell)}", f"use:{HEXES[cell]}"
    verb, words = HEX_ANSWERS[question]
    if question == ask.DESTINATION and action == state.cell:
        words = "Stay on {hex} and turn"
    elif question == ask.PLACE and board.occupied >> action & 1:
        words = "Board {unit} for {price}"
    elif question == ask.TARGET and state.tile and state.tile.effect == tiles.AIR_STRIKE:
        words = "Centre {tile} on {hex}"
    pick = "move" if question == ask.TURN else "hex"
    return f"{verb} {HEXES[action]}", _fill(words, state, action), f"{pick}:{HEXES[action]}"


def to_text(state: NeuroshimaState, action: int) -> str:
    return _answer(state, action)[0]


def describe(state: NeuroshimaState, action: int) -> str:
    return _answer(state, action)[1]


def picks(state: NeuroshimaState, action: int) -> list[str]:
    """A facing is previewed before it is confirmed, and so is a tile that acts at once."""
    pick = _answer(state, action)[2]
    at_once = pick.startswith("play:") and in_hand(state, action).effect in _AT_ONCE
    return [pick, "confirm"] if at_once or pick.startswith("face:") else [pick]
