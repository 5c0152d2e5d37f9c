"""The rule that forbids a move."""

from __future__ import annotations

from typing import TYPE_CHECKING

from guildhall.core.bits import members
from guildhall.core.text import count
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import tiles
from guildhall.games.neuroshima.rules.geometry import CELLS
from guildhall.games.neuroshima.text.notation import HEX_ANSWERS, in_hand, prompt
from guildhall.games.neuroshima.text.words import HEXES, unit

if TYPE_CHECKING:
    from guildhall.games.neuroshima.state import NeuroshimaState

_DISCARD_FIRST = "With three tiles in hand, discard one before anything else."
_FACINGS = (ask.FACE_PLACED, ask.FACE_MOVED, ask.TURN_TAKEN)
_NEEDS = {
    tiles.MOVE: "an un-netted unit of yours that can step or turn",
    tiles.PUSH_BACK: "an un-netted unit of yours next to an un-netted enemy with room behind it",
    tiles.SNIPER: "an enemy other than an HQ",
    tiles.PAID_SNIPER: "a Gamble, and an enemy other than an HQ",
    tiles.GRENADE: "an enemy other than an HQ next to your un-netted HQ",
    tiles.AIR_STRIKE: "one of the seven inner hexes, so that all of it falls on the board",
    tiles.ROTATION: "a unit with a facing, other than the enemy HQ",
    tiles.ROTATE_ENEMY: "an enemy with a facing, other than an HQ",
    tiles.CASTLING: "two adjacent, un-netted units of yours",
    tiles.ACTION: "an un-netted Object of yours",
}
_HEX_RULES = {
    ask.GIVE_WAY: "A pushed unit goes to an empty hex next to it, away from whatever pushed it.",
    ask.MOVER: f"A move needs {_NEEDS[tiles.MOVE]}.",
    ask.DESTINATION: "A move is one step to an empty hex, or two with a Recon Center.",
    ask.PUSHING: f"A push needs {_NEEDS[tiles.PUSH_BACK]}.",
    ask.PUSHED: "Only an adjacent, un-netted enemy with an empty hex behind it can be pushed.",
    ask.SWAP_WITH: f"A swap needs {_NEEDS[tiles.CASTLING]}.",
    ask.CONTRACTS: "Only a Contract that is due now, and that you can afford, can be paid.",
    ask.AIM: "A Sharpshooter picks among the enemies in its line of fire.",
    ask.PROTECT: "A Medic protects only a linked friend that is under attack.",
    ask.AGAINST: "No attack on that unit comes from there.",
    ask.SPEND: "Spend a Medic that is linked to the unit, or to another such Medic.",
}


def near_misses(state: NeuroshimaState) -> list[int]:
    tried: list[int] = []
    if state.question == ask.TURN:
        hand = state.player(state.mover).hand
        slots = [s for s, tile in enumerate(hand) if s == 0 or hand[s - 1].index != tile.index]
        own = members(state.board.units(state.mover))
        tried = [*own, *(ask.USE + c for c in own), *(ask.PLAY + s for s in slots)]
        tried += [ask.REDRAW, ask.END]
    elif state.question in HEX_ANSWERS:
        tried = list(range(CELLS))
    elif state.question in _FACINGS:
        tried = list(range(ask.FACE, ask.FACE + 6))
    return [action for action in tried if not state.offered >> action & 1]


def why_not(state: NeuroshimaState, action: int) -> str:
    if action not in near_misses(state):
        return f"That is not an answer here. {prompt(state)}"
    if state.question in _FACINGS:
        return "A unit that stays where it is must turn to a facing that differs."
    if state.question != ask.TURN:
        return _hex(state, action)
    if action == ask.END:
        return _DISCARD_FIRST
    if action == ask.REDRAW:
        return _redraw(state)
    if action >= ask.PLAY:
        return _play(state, in_hand(state, action))
    return _use(state, action - ask.USE) if action >= ask.USE else _free_move(state, action)


def _redraw(state: NeuroshimaState) -> str:
    player = state.player(state.mover)
    if not player.army.has_units:
        return "An army with no units in its deck has no Unlucky Draw."
    if not player.left:
        return "The deck is empty, so there is nothing to draw."
    return "The Unlucky Draw is for a hand of only instants, before anything else is done."


def _play(state: NeuroshimaState, tile: tiles.Tile) -> str:
    if tile.effect == tiles.BLACK_MARKET and not state.owes_discard:
        return f"{tile.name} is played at the start of a turn, before an Implant or a discard."
    if state.owes_discard:
        return _DISCARD_FIRST
    if tile.kind == tiles.FOUNDATION:
        return "Every empty hex already has a Mine."
    if tile.kind != tiles.INSTANT:
        return "Terror: you may place no unit this turn."
    if tile.effect == tiles.BATTLE:
        return "No Battle tile may be played once a player has drawn a last tile."
    return f"{tile.name} needs {_NEEDS[tile.effect]}."


def _netted(state: NeuroshimaState, cell: int) -> str:
    return f"{unit(state.board, cell)} is netted." if state.board.netted >> cell & 1 else ""


def _use(state: NeuroshimaState, cell: int) -> str:
    board, tile = state.board, state.board.tiles[cell]
    if tile.deactivated:
        return f"{tile.name} was not paid for, so its ability is deactivated."
    if tile.kind != tiles.IMPLANT and not tile.powers & tiles.PUSHER:
        return f"{tile.name} has no ability to use in a turn."
    if netted := _netted(state, cell):
        return netted
    if tile.kind != tiles.IMPLANT:
        if board.pushed >> cell & 1:
            return f"{tile.name} has already pushed this turn."
        return _DISCARD_FIRST if state.owes_discard else _HEX_RULES[ask.PUSHED]
    if not state.implant_in_time():
        return "One Implant may be activated each turn, before the discard and any tile."
    if tile.cost > board.gambles[state.mover] and not board.taken >> cell & 1:
        return f"{tile.name} costs {count(tile.cost, 'Gamble')}."
    return f"{tile.name} needs {_NEEDS[tile.effect]}."


def _free_move(state: NeuroshimaState, cell: int) -> str:
    if state.owes_discard:
        return _DISCARD_FIRST
    return _netted(state, cell) or (
        "Mobility and a Transport each give one free move a turn, and "
        f"{state.board.tiles[cell].name} has none to make."
    )


def _hex(state: NeuroshimaState, cell: int) -> str:
    question, tile = state.question, state.tile
    if question in (ask.MOVER, ask.PUSHING, ask.PUSHED, ask.SWAP_WITH) and _netted(state, cell):
        return _netted(state, cell)
    if question in _HEX_RULES or tile is None:
        return _HEX_RULES[question]
    if question == ask.TARGET:
        return f"{tile.name} needs {_NEEDS[tile.effect]}."
    if question == ask.PLACE and tile.powers & tiles.BOARDING:
        return (
            f"{HEXES[cell]} is taken. Boarding costs {count(tile.cost, 'Gamble')}, and needs an "
            "un-netted enemy other than an HQ, with an empty hex beside it."
        )
    return f"{HEXES[cell]} is taken. A tile goes on an empty hex."
