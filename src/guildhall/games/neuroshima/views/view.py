"""What the players see, which is everything but the order of the decks."""

from collections import Counter
from typing import TypedDict

from guildhall.core.bits import bit, has, members, size
from guildhall.core.sentences import who
from guildhall.core.state import GAME_OVER
from guildhall.games.neuroshima.pack.options import MODES
from guildhall.games.neuroshima.rules import actions as ask
from guildhall.games.neuroshima.rules import ending, markers, tiles
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.geometry import PLACES
from guildhall.games.neuroshima.rules.initiative import hastened
from guildhall.games.neuroshima.rules.links import bonus, haste, toughness
from guildhall.games.neuroshima.rules.position import Position
from guildhall.games.neuroshima.rules.reserves import owned_by
from guildhall.games.neuroshima.rules.wounds import hq_points
from guildhall.games.neuroshima.text import notation
from guildhall.games.neuroshima.text.ending import resignations, verdict
from guildhall.games.neuroshima.text.prompts import prompt
from guildhall.games.neuroshima.text.words import HEXES, MARKERS

# In the order of the questions in rules/actions.py.
QUESTIONS = (
    *("", "draw", "sabotaged", "turn", "place-hq", "revive", "give-way", "turn-taken", "place"),
    *("face-placed", "pay", "return-tile", "mover", "destination", "face-moved", "pushing"),
    *("pushed", "target", "amount", "swap-with", "contracts", "explode", "convert", "aim"),
    *("protect", "against", "spend", "which-action", "area", "act", "shed", "dance-to"),
    *("face-danced", "reappear", "raise", "score", "sabotage-whom", "transform", "rocket"),
    *("rocket-side", "mark", "charge", "face-charged"),
)


class UnitView(TypedDict):
    """A unit or a foundation, with the keys of a position for the battle calculator, and more."""

    hex: str
    q: int
    r: int
    army: str
    owner: int
    tile: str
    foundation: bool
    rotation: int
    wounds: int
    paid: bool
    zombie: bool
    venom: int
    paralyzed: bool
    steel_net: bool
    tentacles: bool
    side: int
    serves: int
    netted: bool
    scoped: bool
    revived: bool
    motherland: bool
    initiative: list[int]
    extra_attacks: int
    toughness: int
    melee_bonus: int
    ranged_bonus: int


class ArmyView(TypedDict):
    id: str
    hq_points: int
    score: int
    gambles: int
    hand: list[str]
    deck: dict[str, int]
    on_top: list[str]  # Those of the deck that are known to come next.
    discards: dict[str, int]
    pool: dict[str, int]
    graves: list[str]  # The hexes marked for Revival.
    terrorised: bool
    partner: int | None
    out: bool


class MarkerView(TypedDict):
    kind: str
    owner: int
    hex: str


class BlowView(TypedDict):
    source: str
    target: str
    wounds: int


class BattleView(TypedDict):
    phase: int | None
    blows: list[BlowView]


class QuestionView(TypedDict):
    kind: str
    seat: int | None
    prompt: str
    tile: str | None
    tile_owner: int | None
    hex: str | None
    area: list[str]  # The hexes chosen so far for a Small Bomb or a Ray.
    mid_move: bool
    answers: dict[str, str]


class View(TypedDict):
    seat: int | None
    mode: str
    armies: list[ArmyView]
    units: list[UnitView]
    markers: list[MarkerView]
    turn: int
    mover: int
    owes_discard: bool
    plays: int
    implant_in_time: bool
    final_turn: int | None
    tie_break: bool
    battles: int
    battle: BattleView | None
    question: QuestionView | None
    verdict: str


def view(position: Position, seat: int | None) -> View:
    board, turn, over = position.board, position.turn, position.acting == GAME_OVER
    return {
        "seat": seat,
        "mode": MODES[board.lineup.mode],
        "armies": [_army(position, each) for each in range(board.lineup.seats)],
        "units": units(board),
        "markers": [
            {"kind": MARKERS[marker.kind], "owner": marker.owner, "hex": HEXES[marker.cell]}
            for marker in board.markers
            if marker.kind < markers.GRAVE
        ],
        "turn": turn.number,
        "mover": turn.mover,
        "owes_discard": turn.owes_discard,
        "plays": turn.plays,
        "implant_in_time": turn.implant_in_time(),
        "final_turn": position.ending.final_turn or None,
        "tie_break": position.ending.tie_break,
        "battles": position.battles,
        "battle": _battle(position),
        "question": None if over else _question(position),
        "verdict": _verdict(position) if over else "",
    }


def _verdict(position: Position) -> str:
    contenders, resigned = ending.contenders(position), position.ending.resigned
    if ending.one_side(position.board, contenders):
        return resignations(resigned & ~contenders)
    return verdict(position.board, ending.leaders(position), contenders, resigned)


def _army(position: Position, seat: int) -> ArmyView:
    player, board = position.players[seat], position.board
    kinds, reserves, partner = player.army.tiles, board.reserves, board.lineup.partners[seat]
    on_top = [tile.name for tile in owned_by(reserves.returned, seat)]
    deck = ((tile.name, player.deck[tile.index] + on_top.count(tile.name)) for tile in kinds)
    discards = ((tile.name, reserves.discards[tile.number]) for tile in kinds)
    graves = markers.cells_with(reserves.graves, markers.GRAVE, bit(seat))
    return {
        "id": player.army.name,
        "hq_points": hq_points(board, seat),
        "score": reserves.scores[seat],
        "gambles": reserves.gambles[seat],
        "hand": [tile.name for tile in player.hand],
        "deck": {name: copies for name, copies in deck if copies},
        "on_top": on_top,
        "discards": {name: copies for name, copies in discards if copies},
        "pool": dict(Counter(tile.name for tile in owned_by(reserves.pool, seat))),
        "graves": [HEXES[cell] for cell in members(graves)],
        "terrorised": has(position.terrorised, seat),
        "partner": None if partner == seat else partner,
        "out": has(position.ending.out, seat),
    }


def units(board: Board) -> list[UnitView]:
    """By hex, a foundation before the unit on it."""
    found = []
    for cell in members(board.occupied | board.founded):
        if has(board.founded, cell):
            found.append(_at_rest(board, board.foundations[cell], cell))
        if has(board.occupied, cell):
            found.append(_unit(board, cell))
    return found


def _at_rest(board: Board, tile: tiles.Tile, cell: int) -> UnitView:
    """A tile to which nothing has happened."""
    return {
        "hex": HEXES[cell],
        "q": PLACES[cell][0],
        "r": PLACES[cell][1],
        "army": board.lineup.armies[tile.owner].name,
        "owner": tile.owner,
        "tile": tile.name,
        "foundation": tile.kind == tiles.FOUNDATION,
        "rotation": 0,
        "wounds": 0,
        "paid": not tile.deactivated,
        "zombie": tile.zombie,
        "venom": 0,
        "paralyzed": False,
        "steel_net": False,
        "tentacles": False,
        "side": tile.owner,
        "serves": tile.owner,
        "netted": False,
        "scoped": False,
        "revived": False,
        "motherland": False,
        "initiative": [],
        "extra_attacks": 0,
        "toughness": 0,
        "melee_bonus": 0,
        "ranged_bonus": 0,
    }


def _unit(board: Board, cell: int) -> UnitView:
    tile, change = board.tiles[cell], haste(board, cell)
    raisable = not (tile.has(tiles.GAUSS) and board.lineup.rulings.nothing_raises_gauss)
    return _at_rest(board, tile, cell) | {
        "rotation": board.facing[cell],
        "wounds": board.wounds[cell],
        "venom": markers.how_many(board.markers, markers.VENOM, -1, bit(cell)),
        "paralyzed": has(board.marked(markers.PARALYSIS), cell),
        "steel_net": has(board.marked(markers.STEEL_NET), cell),
        "tentacles": has(board.marked(markers.TENTACLES), cell),
        "side": board.side(cell),
        "serves": board.serves(cell),
        "netted": has(board.netted, cell),
        "scoped": has(board.scoped, cell),
        "revived": has(board.revived, cell),
        "motherland": has(board.motherland, cell),
        "initiative": [hastened(printed, change) for printed in tile.initiative],
        "extra_attacks": bonus(board, cell, tiles.EXTRA_ATTACK) if len(tile.initiative) else 0,
        "toughness": toughness(board, cell),
        "melee_bonus": bonus(board, cell, tiles.MELEE) if any(tile.melee) else 0,
        "ranged_bonus": bonus(board, cell, tiles.RANGED) if any(tile.ranged) and raisable else 0,
    }


def _battle(position: Position) -> BattleView | None:
    battle = position.battle
    if battle is None:
        return None
    return {
        "phase": battle.phase if battle.phase >= 0 else None,
        "blows": [
            {"source": HEXES[blow.source], "target": HEXES[blow.target], "wounds": blow.wounds}
            for blow in battle.blows
        ],
    }


def _question(position: Position) -> QuestionView:
    seat, tile = position.acting if position.acting >= 0 else None, position.tile
    answers = [] if seat is None else members(position.offered)
    return {
        "kind": QUESTIONS[position.question],
        "seat": seat,
        "prompt": prompt(position),
        "tile": tile.name if tile else None,
        "tile_owner": tile.owner if tile else None,
        "hex": HEXES[position.cell] if position.cell >= 0 else None,
        "area": [HEXES[cell] for cell in members(position.cells) if position.question == ask.AREA],
        "mid_move": seat is not None and ask.continues_a_move(position.question),
        "answers": {
            notation.answer(position, action).pick: notation.describe(position, action)
            for action in answers
        },
    }


def pieces(position: Position) -> dict[str, int]:
    board, reserves = position.board, position.board.reserves
    found = [board.tiles[cell] for cell in members(board.occupied)]
    found += [board.foundations[cell] for cell in members(board.founded)]
    found += reserves.pool + reserves.returned
    if position.tile and (position.question == ask.PLACE or position.is_boarding()):
        found.append(position.tile)
    for seat, player in enumerate(position.players):
        found += player.hand
        if position.turn.number == 0:
            found += player.army.hqs[size(board.hqs & board.owned(seat)) :]
        for tile in player.army.tiles:
            found += [tile] * (player.deck[tile.index] + reserves.discards[tile.number])
    return dict(Counter(f"{who(tile.owner)} {tile.name}" for tile in found))
