"""Each question in plain words."""

from guildhall.core.bits import bit, has
from guildhall.core.sentences import sentence
from guildhall.core.text import count
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import markers, tiles
from guildhall.games.neuroshima.rules.free_actions import net_is_free
from guildhall.games.neuroshima.rules.position import Position
from guildhall.games.neuroshima.rules.turn import has_played_enough
from guildhall.games.neuroshima.text.words import HEXES, in_gambles, unit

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
    ask.WHICH_ACTION: "Choose what {unit} does.",
    ask.AREA: "Choose the next hex for {tile}.",
    ask.ACT: "Action: choose the one side that {unit} uses.",
    ask.DANCE_TO: "The Dance: choose the hex for {unit}.",
    ask.FACE_DANCED: "The Dance: choose which way {unit} points.",
    ask.REAPPEAR: "Choose a unit from the pool.",
    ask.RAISE: "Revival: choose a unit from the pool, or stop.",
    ask.SABOTAGE_WHOM: "Sabotage: choose the opponent who loses a tile.",
    ask.TRANSFORM: "Gauss Transformer: {unit} may make one shot a Gauss shot.",
    ask.ROCKET: "Choose where the rocket of {unit} hits.",
    ask.ROCKET_SIDE: "Choose the side by which the rocket enters {unit}.",
    ask.CHARGE: "Charge: {unit} may move onto the hex of its kill.",
    ask.FACE_CHARGED: "Charge: choose which way {unit} points.",
}
_TARGET_PROMPTS = {
    tiles.SMALL_BOMB: "Choose the first of three hexes for {tile}.",
    tiles.RAY: "Choose a hex for {tile}, and then a neighbour along the line.",
    tiles.HOLE: "Choose the enemy that {unit} drags in.",
    tiles.GRIP: "Choose the enemy for the tentacles of {unit}.",
    tiles.CAST_NET: "Choose the enemy for the Steel Net. It costs {toll}.",
}


def toll(position: Position) -> str:
    """What the Steel Net costs now."""
    return "nothing" if net_is_free(position.board, position.turn.mover) else "1 HQ point"


def fill(template: str, position: Position, cell: int, name: str = "") -> str:
    board, tile = position.board, position.tile
    there = cell >= 0 and has(board.occupied | board.founded, cell)
    return sentence(
        template,
        hex=HEXES[cell],
        unit=unit(board, cell) if there else HEXES[cell],
        wage=in_gambles(board.tiles[cell].cost),
        tile=tile.name if tile else "",
        price=in_gambles(tile.cost) if tile else "",
        toll=toll(position),
        name=name,
    )


def prompt(position: Position) -> str:
    question, battle = position.question, position.battle
    if question == ask.TURN:
        return _turn(position)
    if question == ask.SHED:
        purpose = "Dance" if position.shed_for == ask.DANCE else "Unlucky Draw"
        return f"Discard {count(position.owed, 'more tile')} for the {purpose}."
    if question == ask.SCORE:
        gives = position.board.reserves.unassigned[0][1] > 0
        return f"Choose the opponent who {'scores' if gives else 'loses'} a point."
    if question == ask.MARK and battle is not None:
        kind = "venom" if battle.markings[0].kind == markers.VENOM else "paralysis"
        return f"There are too few {kind} markers. Choose a unit that gets one."
    template = _PROMPTS.get(question, "")
    if question == ask.TARGET:
        usual = template if position.tile else "Choose a unit to turn."
        template = _TARGET_PROMPTS.get(position.effect, usual)
    return fill(template, position, position.cell)


def _turn(position: Position) -> str:
    if position.turn.owes_discard:
        return f"Discard one tile{', or Dance' * has(position.offered, ask.DANCE)}."
    if position.hand() and not has_played_enough(position):
        if position.board.lineup.reinforcements:
            more = "one more tile" if position.turn.plays else "up to two tiles"
            return f"Play {more}, or end the turn."
        return "Play, discard or keep each tile."
    alone = position.offered == bit(ask.END)
    return "End the turn." if alone else "Use a free action, or end the turn."
