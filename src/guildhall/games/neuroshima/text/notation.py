"""Each answer in notation, in plain words, and as things to click."""

from typing import NamedTuple

from guildhall.core.bits import has, lowest, size
from guildhall.core.hexes import DIRECTION_NAMES
from guildhall.core.sentences import who
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import tiles
from guildhall.games.neuroshima.rules.free_actions import abilities
from guildhall.games.neuroshima.rules.geometry import opposite
from guildhall.games.neuroshima.rules.placement import displacing_power
from guildhall.games.neuroshima.rules.position import Position
from guildhall.games.neuroshima.rules.tiles import Tile
from guildhall.games.neuroshima.text.prompts import fill
from guildhall.games.neuroshima.text.words import COMPASS, HEXES, brief, in_gambles, pointing


class Answer(NamedTuple):
    text: str
    pick: str
    words: str  # A template for `prompts.fill`, which is given the other two.
    cell: int = -1
    name: str = ""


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
    ask.AREA: ("target", "Add {hex}"),
    ask.ACT: ("heal", "Heal {unit}"),
    ask.DANCE_TO: ("to", "Dance to {hex}"),
    ask.ROCKET: ("target", "Hit {unit}"),
    ask.MARK: ("mark", "Mark {unit}"),
    ask.CHARGE: ("to", "Charge onto {hex}"),
}
_WORD_ANSWERS = {
    (ask.TURN, ask.END): ("end", "End the turn"),
    (ask.TURN, ask.REDRAW): ("redraw", "Unlucky Draw: discard the hand and draw again"),
    (ask.TURN, ask.DANCE): ("dance", "Dance"),
    (ask.PAY, ask.YES): ("pay", "Pay {price}"),
    (ask.PAY, ask.NO): ("decline", "Do not pay"),
    (ask.REVIVE, ask.NO): ("decline", "Do not revive it"),
    (ask.RAISE, ask.NO): ("decline", "Revive no more"),
    (ask.TURN_TAKEN, ask.NO): ("keep", "Leave it as it is"),
    (ask.CONTRACTS, ask.NO): ("decline", "Do not pay"),
    (ask.EXPLODE, ask.YES): ("explode", "Explode"),
    (ask.EXPLODE, ask.NO): ("attack", "Attack as usual"),
    (ask.CONVERT, ask.NO): ("keep", "Attack as printed"),
    (ask.TRANSFORM, ask.NO): ("keep", "Shoot as printed"),
    (ask.ROCKET, ask.NO): ("miss", "Steer it wide"),
    (ask.CHARGE, ask.NO): ("stay", "Stay"),
}
_TILE_ANSWERS = {
    ask.DRAW: ("draw", "Draw {name}"),
    ask.SABOTAGED: ("lose", "Lose {name}"),
    ask.RETURN_TILE: ("return", "Shuffle {name} back"),
    ask.REAPPEAR: ("revive", "Revive {name}"),
    ask.RAISE: ("revive", "Revive {name}"),
}
_FREE_ACTIONS = {
    tiles.ACTIVATE: ("activate", "Activate {name}"),
    tiles.PUSH_BACK: ("push", "Push with {name}"),
    tiles.SPIN: ("pivot", "Turn {name}"),
    tiles.ROTATION: ("turn", "Turn a friend with {name}"),
    tiles.TUNNEL: ("swap", "Swap {name} with an underground unit"),
    tiles.CAST_NET: ("net", "Cast the Steel Net of {name}, for {toll}"),
    tiles.GRIP: ("grip", "Grip with the tentacles of {name}"),
    tiles.HOLE: ("drag", "Drag an enemy into {name}"),
}
_TARGETS = {
    tiles.AIR_STRIKE: "Centre {tile} on {hex}",
    tiles.SMALL_BOMB: "Begin with {hex}",
    tiles.RAY: "Begin with {hex}",
    tiles.CAST_NET: "Net {unit}",
    tiles.GRIP: "Grip {unit}",
    tiles.HOLE: "Drag in {unit}",
}
_DISPLACINGS = {
    tiles.BOARDING: "Board {unit} for {price}",
    tiles.EXECUTION: "Execute {unit} for 1 HQ point",
    tiles.REPLACEABLE: "Replace {unit}",
}
_AT_ONCE = (tiles.BATTLE, tiles.BLACK_MARKET, tiles.TERROR)


def in_hand(position: Position, action: int) -> Tile:
    return position.hand()[ask.slot_of(action)]


def answer(position: Position, action: int) -> Answer:
    question = position.question
    if (question, action) in _WORD_ANSWERS:
        text, words = _WORD_ANSWERS[question, action]
        return Answer(text, text, words, position.cell)
    if question in _TILE_ANSWERS:
        seat = position.acting if position.acting >= 0 else position.drawing()
        verb, words = _TILE_ANSWERS[question]
        name = position.players[seat].army.tiles[action].name
        return Answer(f"{verb} {name}", f"return:{action}", words, name=name)
    if question == ask.WHICH_ACTION:
        verb, words = _FREE_ACTIONS[action]
        return Answer(verb, verb, words, name=brief(position.board, position.cell))
    if question in (ask.SCORE, ask.SABOTAGE_WHOM):
        return Answer(f"player {action + 1}", f"player:{action}", "{name}", name=who(action))
    if question == ask.AMOUNT:
        return Answer(f"pay {action}", f"pay:{action}", f"Pay {in_gambles(action)}")
    if question in (ask.CONVERT, ask.TRANSFORM):
        return _conversion(question, action)
    if action >= ask.PLAY:
        tile, verb = in_hand(position, action), "play" if ask.is_play(action) else "discard"
        words = verb.capitalize() + " {name}"
        return Answer(f"{verb} {tile.name}", f"{verb}:{tile.index}", words, name=tile.name)
    if action >= ask.FACE:
        return _direction(position, action - ask.FACE)
    return _use(position, action - ask.USE) if action >= ask.USE else _hex(position, action)


def _conversion(question: int, action: int) -> Answer:
    way = action % 6
    if question == ask.TRANSFORM:
        words = f"Gauss shot to the {COMPASS[way]}"
        return Answer(f"gauss {DIRECTION_NAMES[way]}", f"gauss:{way}", words)
    verb = "strike" if action >= ask.SHOT else "shoot"
    words = f"{verb.capitalize()} to the {COMPASS[way]} instead"
    return Answer(f"{verb} {DIRECTION_NAMES[way]}", f"convert:{action}", words)


def _direction(position: Position, way: int) -> Answer:
    if position.question == ask.ACT:
        words = f"Attack to the {COMPASS[way]}"
        return Answer(f"attack {DIRECTION_NAMES[way]}", f"attack:{way}", words)
    if position.question == ask.ROCKET_SIDE:
        side = opposite(way)
        return Answer(f"from {DIRECTION_NAMES[side]}", f"from:{side}", f"From the {COMPASS[side]}")
    words = f"Point it {pointing(position.board.tiles[position.cell], way)}"
    return Answer(f"face {DIRECTION_NAMES[way]}", f"face:{way}", words)


def _use(position: Position, cell: int) -> Answer:
    board, name = position.board, HEXES[cell]
    if position.question == ask.TARGET:
        words = "Use {tile} on the {name} under {hex}"
        return Answer(f"under {name}", f"under:{name}", words, cell, board.foundations[cell].name)
    effects = abilities(board, cell)
    words = _FREE_ACTIONS[lowest(effects)][1] if size(effects) == 1 else "Use {name}"
    return Answer(f"use {name}", f"use:{name}", words, name=brief(board, cell))


def _hex(position: Position, cell: int) -> Answer:
    question, board, tile = position.question, position.board, position.tile
    verb, words = HEX_ANSWERS[question]
    if question == ask.DESTINATION and cell == position.cell:
        words = "Stay on {hex} and turn"
    elif question == ask.PLACE and tile is not None and has(board.occupied, cell):
        words = _DISPLACINGS[displacing_power(board, tile, cell)]
    elif question == ask.TARGET:
        words = _TARGETS.get(position.effect, words if tile else "Turn {unit}")
    elif question == ask.AGAINST and cell == position.cell:
        words = "Cancel a wound from venom"
    pick = "move" if question == ask.TURN else "hex"
    return Answer(f"{verb} {HEXES[cell]}", f"{pick}:{HEXES[cell]}", words, cell)


def describe(position: Position, action: int) -> str:
    found = answer(position, action)
    return fill(found.words, position, found.cell, found.name)


def picks(position: Position, action: int) -> list[str]:
    """A facing is previewed before it is confirmed, and so is a tile that acts at once."""
    pick = answer(position, action).pick
    plays = position.question == ask.TURN and ask.is_play(action)
    at_once = plays and in_hand(position, action).effect in _AT_ONCE
    faces = ask.asks_for_a_facing(position.question) and action != ask.NO
    return [pick, "confirm"] if at_once or faces else [pick]
