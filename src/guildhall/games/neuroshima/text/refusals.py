"""The rule that forbids a move."""

from guildhall.core.bits import bit, has, lowest, members
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import free_actions, tiles, turn
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.gambles import gambles
from guildhall.games.neuroshima.rules.geometry import CELLS
from guildhall.games.neuroshima.rules.links import helpers
from guildhall.games.neuroshima.rules.position import FOUGHT, Position
from guildhall.games.neuroshima.text.notation import HEX_ANSWERS, in_hand
from guildhall.games.neuroshima.text.prompts import prompt
from guildhall.games.neuroshima.text.words import HEXES, in_gambles, on_hex, unit

_NEEDS = {
    tiles.MOVE: "an un-netted unit of yours that can step or turn",
    tiles.PUSH_BACK: "an un-netted unit of yours next to an un-netted enemy with room behind it",
    tiles.SNIPER: "an enemy other than an HQ",
    tiles.PAID_SNIPER: "a Gamble, and an enemy other than an HQ",
    tiles.GRENADE: "an enemy other than an HQ next to your un-netted HQ",
    tiles.AIR_STRIKE: "one of the seven inner hexes, so that all of it falls on the board",
    tiles.ROTATION: "an un-netted unit of yours that has a facing",
    tiles.ROTATE_ENEMY: "an un-netted enemy with a facing, other than an HQ",
    tiles.CASTLING: "two adjacent, un-netted units of yours",
    tiles.ACTION: "an un-netted Object of yours",
    tiles.REAPPEARANCE: "a unit in your pool",
    tiles.ENEMY_CASTLING: "an un-netted unit of yours next to an un-netted enemy",
    tiles.PARALYSIS: "a spare marker, and an enemy that is not yet paralyzed",
}
_FIRST_NEEDS = {
    tiles.ROTATION: "a unit with a facing, other than the enemy HQ",
    tiles.ROTATE_ENEMY: "an enemy with a facing, other than an HQ",
}
_PUSHED = "Only an adjacent, un-netted enemy with an empty hex behind it can be pushed."
_FREE_ACTION_RULES = {
    tiles.PUSH_BACK: _PUSHED,
    tiles.SPIN: "Only a unit with a facing can Pivot.",
    tiles.ROTATION: f"It turns only {_NEEDS[tiles.ROTATION]}.",
    tiles.TUNNEL: "It swaps only with an adjacent, un-netted underground unit of yours.",
    tiles.CAST_NET: "The Steel Net needs its one marker, an enemy other than an HQ, and a "
    "launcher or an HQ point that is not the last.",
    tiles.GRIP: "Tentacles put their own army's marker on an enemy that they face.",
    tiles.HOLE: "A Hole drags in only an adjacent, un-netted enemy.",
}
_HEX_RULES = {
    ask.GIVE_WAY: "A pushed unit goes to an empty hex next to it, away from whatever pushed it.",
    ask.MOVER: f"A move needs {_NEEDS[tiles.MOVE]}.",
    ask.DESTINATION: "A move is one step to an empty hex, or two with a Recon Center.",
    ask.PUSHING: f"A push needs {_NEEDS[tiles.PUSH_BACK]}.",
    ask.PUSHED: _PUSHED,
    ask.CONTRACTS: "Only a Contract that is due now, and that you can afford, can be paid.",
    ask.AIM: "A Sharpshooter picks among the enemies in its line of fire.",
    ask.PROTECT: "A Medic protects only a linked friend that is under attack.",
    ask.AGAINST: "No attack on that unit comes from there.",
    ask.SPEND: "Spend a Medic that is linked to the unit, or to another such Medic.",
    ask.AREA: "The next hex must touch each of those already chosen.",
    ask.ACT: "Healing is for its own Object or the friend linked to it, and a Scoper blocks it.",
    ask.DANCE_TO: "In the Dance, the Objects swap among their own hexes.",
    ask.ROCKET: "A rocket hits the first enemy on a path of up to three hexes.",
    ask.MARK: "A marker goes on a unit that such an attack has just wounded.",
    ask.CHARGE: "A Charge goes to the hex of an enemy that the unit has just helped to kill.",
}


def near_misses(position: Position) -> list[int]:
    tried: list[int] = []
    if position.question == ask.TURN:
        tried = _turn_attempts(position)
    elif position.question in HEX_ANSWERS:
        tried = list(range(CELLS))
    if ask.asks_for_a_facing(position.question) or position.question == ask.ACT:
        tried += range(ask.FACE, ask.FACE + 6)
    return [action for action in tried if not has(position.offered, action)]


def _turn_attempts(position: Position) -> list[int]:
    board, seat, hand = position.board, position.turn.mover, position.hand()
    slots = [s for s, tile in enumerate(hand) if s == 0 or hand[s - 1].index != tile.index]
    own = board.units(seat)
    holes = board.holes & board.empty() & board.foundations_of(bit(seat))
    dances = board.lineup.rulings.dance and position.players[seat].army.has_objects
    return [
        *members(own),
        *(ask.USE + cell for cell in members(own | holes)),
        *map(ask.to_play, slots),
        *map(ask.to_discard, slots),
        *(ask.REDRAW, ask.END),
        *[ask.DANCE] * dances,
    ]


def why_not(position: Position, action: int) -> str:
    if action not in near_misses(position):
        return "That is not an answer here. " + prompt(position)
    if position.question == ask.TURN:
        return _in_a_turn(position, action)
    if action < ask.FACE:
        return _hex(position, action)
    if position.question == ask.ACT:
        return "An Action attacks by a side that has an attack, unless the Object is paralyzed."
    return "A unit that stays where it is must turn to a facing that differs."


def _in_a_turn(position: Position, action: int) -> str:
    if action == ask.END:
        return _discard_first(position)
    if action == ask.REDRAW:
        return _redraw(position)
    if action == ask.DANCE:
        if has(position.terrorised, position.turn.mover):
            return "Terror: you may not Dance this turn."
        return "The Dance takes the place of the whole turn, so it comes before anything else."
    if ask.is_discard(action):
        return "With Reinforcements, only a hand of six discards a tile. The rest are kept."
    if ask.is_play(action):
        return _play(position, in_hand(position, action))
    return _use(position, action - ask.USE) if action >= ask.USE else _free_move(position, action)


def _discard_first(position: Position) -> str:
    full = "six" if position.board.lineup.reinforcements else "three"
    return f"With {full} tiles in hand, discard one before anything else."


def _needs(board: Board, tile: tiles.Tile) -> str:
    needs = _NEEDS if board.lineup.rulings.rotation_turns_own_units else _NEEDS | _FIRST_NEEDS
    return f"{tile.name} needs {needs[tile.effect]}."


def _redraw(position: Position) -> str:
    seat = position.turn.mover
    if not position.players[seat].army.has_units:
        return "An army with no units in its deck has no Unlucky Draw."
    if not position.tiles_left(seat):
        return "The deck is empty, so there is nothing to draw."
    return "The Unlucky Draw is for a hand of only instants, before anything else is done."


def _play(position: Position, tile: tiles.Tile) -> str:
    if turn.has_played_enough(position):
        return "With Reinforcements, at most two tiles are played in a turn."
    if tile.effect == tiles.BLACK_MARKET and not position.turn.owes_discard:
        return f"{tile.name} is played at the start of a turn, before an Implant or a discard."
    if position.turn.owes_discard:
        return _discard_first(position)
    if tile.kind == tiles.FOUNDATION:
        if position.board.empty() & ~position.board.founded:
            return "Terror: you may place no foundation this turn."
        return "Every empty hex already has a foundation."
    if tile.kind != tiles.INSTANT:
        return "Terror: you may place no unit this turn."
    if tile.effect == tiles.BATTLE:
        return "No Battle tile may be played once a player has drawn a last tile."
    if turn.terror_bars(position, tile):
        return f"Terror: you may not play {tile.name} this turn."
    return _needs(position.board, tile)


def _netted(board: Board, cell: int) -> str:
    if not has(board.netted, cell):
        return ""
    if board.tiles[cell].has(tiles.NEEDS_POWER) and not helpers(board, cell, tiles.POWER):
        return unit(board, cell) + " has no power, so it counts as netted."
    return unit(board, cell) + " is netted."


def _use(position: Position, cell: int) -> str:
    board, tile = position.board, on_hex(position.board, cell)
    effects = free_actions.abilities(board, cell)
    if tile.deactivated:
        return f"{tile.name} was not paid for, so its ability is deactivated."
    if not effects:
        return f"{tile.name} has no ability to use in a turn."
    if netted := _netted(board, cell):
        return netted
    if has(effects, tiles.ACTIVATE):
        return _implant(position, cell)
    effect = lowest(effects)
    if not free_actions.is_spent(position, cell, effect):
        owes = position.turn.owes_discard
        return _discard_first(position) if owes else _FREE_ACTION_RULES[effect]
    if effect == tiles.GRIP:
        return "The tentacles marker is placed or shifted once a turn."
    return (
        f"{tile.name} has already {'pushed' if effect == tiles.PUSH_BACK else 'acted'} this turn."
    )


def _implant(position: Position, cell: int) -> str:
    board, tile = position.board, position.board.tiles[cell]
    if not position.turn.implant_in_time():
        return "One Implant may be activated each turn, before the discard and any tile."
    if free_actions.implant_cost(board, cell) > gambles(board, position.turn.mover):
        return f"{tile.name} costs {in_gambles(tile.cost)}."
    return _needs(board, tile)


def _free_move(position: Position, cell: int) -> str:
    if position.turn.owes_discard:
        return _discard_first(position)
    return _netted(position.board, cell) or (
        "Mobility and a Transport each give one free move a turn, and "
        f"{position.board.tiles[cell].name} has none to make."
    )


def _hex(position: Position, cell: int) -> str:
    board, question, tile = position.board, position.question, position.tile
    if question in (ask.MOVER, ask.PUSHING, ask.PUSHED, ask.SWAP_WITH) and _netted(board, cell):
        return _netted(board, cell)
    if question == ask.DESTINATION and board.lineup.rulings.two_steps_stop_at_a_net:
        stops = " The second step is lost if the first ends in a net, a takeover or death."
        recon = board.having(tiles.RECON_CENTER) & board.serving(position.turn.mover)
        return _HEX_RULES[question] + stops * bool(recon)
    if question in _HEX_RULES:
        return _HEX_RULES[question]
    if tile is None:
        return _FREE_ACTION_RULES[position.effect]
    if question == ask.SWAP_WITH:
        return f"A swap needs {_NEEDS[position.effect]}."
    return _needs(board, tile) if question == ask.TARGET else _place(position, tile, cell)


def _place(position: Position, tile: tiles.Tile, cell: int) -> str:
    board, taken = position.board, f"{HEXES[cell]} is taken."
    from_hand = position.question == ask.PLACE and not tile.zombie
    if tile.zombie and position.turn.stage == FOUGHT:
        return "Revival places a zombie on an empty hex where its army's attack has just killed."
    if from_hand and tile.kind != tiles.FOUNDATION and has(position.terrorised, tile.owner):
        return "Terror: this turn a unit can only take the place of a Replaceable one."
    if has(board.having(tiles.REPLACEABLE) & board.units(tile.owner), cell) and _netted(
        board, cell
    ):
        return _netted(board, cell)
    if from_hand and tile.has(tiles.BOARDING):
        return (
            f"{taken} Boarding costs {in_gambles(tile.cost)}, and needs an un-netted enemy other "
            "than an HQ, with an empty hex beside it."
        )
    if from_hand and tile.has(tiles.EXECUTION):
        return (
            f"{taken} An Execution costs an HQ point that is not the last, and needs an enemy "
            "other than an HQ or Object."
        )
    return f"{taken} A tile goes on an empty hex."
