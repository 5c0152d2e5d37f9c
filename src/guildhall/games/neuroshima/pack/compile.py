"""Turns a pack's rows into the tiles that the rules read."""

from collections.abc import Sequence
from typing import Literal

from guildhall.core.arrays import array
from guildhall.core.bits import bit, has, set_of
from guildhall.core.effects import Effect
from guildhall.core.pack import Pack
from guildhall.games.neuroshima.pack.effects import FOUNDATIONS, GIFTS, IMPLANTS, INSTANTS, POWERS
from guildhall.games.neuroshima.pack.sheets import ArmyRow, TileRow, army_row, tiles_of
from guildhall.games.neuroshima.rules import modes, tiles
from guildhall.games.neuroshima.rules.geometry import opposite
from guildhall.games.neuroshima.rules.tiles import Army, Tile

KINDS = ("hq", "warrior", "module", "implant", "foundation", "instant")
Form = Literal["printed", "deactivated", "zombie"]
Marks = list[list[Effect]]

_EFFECTS = INSTANTS | IMPLANTS | FOUNDATIONS
_FREE_ACTIONS = {
    "pusher": tiles.PUSH_BACK,
    "pivot": tiles.SPIN,
    "turn_friend": tiles.ROTATION,
    "underground_castling": tiles.TUNNEL,
    "steel_net": tiles.CAST_NET,
} | dict.fromkeys(IMPLANTS, tiles.ACTIVATE)
# How much a mark says "this is the front", where it is not an attack with a strength.
_PROMINENCE = {"net": 1, "link": 0.5, "link_for": 0.5, "long_link": 0.5}
_PROMINENCE |= {"shotgun": 3, "rocket": 3, "demolition": 1, "out": 1, "in": 0}


def muster(pack: Pack, ids: Sequence[str], mode: int) -> list[Army]:
    armies: list[Army] = []
    for seat, name in enumerate(ids):
        row, rows = army_row(pack, name), tiles_of(pack, name)
        if mode == modes.ONE_AGAINST_TWO and seat != modes.LONER:
            row = row.model_copy(update={"hq_points": row.partner_points})
        armies.append(_army(row, rows, seat, sum(len(army.tiles) for army in armies)))
    return armies


def _army(row: ArmyRow, rows: list[TileRow], seat: int, first: int) -> Army:
    def in_form(form: Form) -> list[Tile]:
        return [_tile(row, tile, seat, index, first, form) for index, tile in enumerate(rows)]

    printed = in_form("printed")
    hqs = [
        tile for tile in printed if tile.kind == tiles.HQ for _ in range(rows[tile.index].copies)
    ]
    has_pool = any(hq.has(tiles.REVIVAL) for hq in hqs)
    deactivated = in_form("deactivated") if row.gamble_limit else printed
    army = Army(row.id, printed, deactivated, in_form("zombie") if has_pool else printed)
    army.title = row.name
    army.hqs = hqs
    army.deck = array(0 if tile.kind == "hq" else tile.copies for tile in rows)
    army.gambles = row.gambles
    army.gamble_limit = row.gamble_limit
    army.hq_weight = row.hq_weight
    army.venom_markers = row.venom_markers
    army.paralysis_markers = row.paralysis_markers
    army.has_units = any(tile.copies and tile.kind in KINDS[1:4] for tile in rows)
    army.has_objects = any(hq.has(tiles.OBJECT) for hq in hqs)
    army.has_pool = has_pool
    return army


def is_paid_for(army: ArmyRow, row: TileRow, ability: str) -> bool:
    """Whether the ability works only if Gambles are spent as the tile is placed."""
    return army.gamble_limit > 0 and row.kind == "warrior" and ability != "contract"


def initiatives(row: TileRow, zombie: bool) -> list[int]:
    more = [e.values[0] for e in row.effects() if e.name == "zombie_initiative" and zombie]
    return sorted({*row.initiatives(), *more}, reverse=True)


def _tile(army: ArmyRow, row: TileRow, seat: int, index: int, first: int, form: Form) -> Tile:
    tile = Tile(row.name, seat, index, first + index, KINDS.index(row.kind))
    tile.zombie = form == "zombie" and row.kind in KINDS[1:4]
    tile.initiative = array(initiatives(row, tile.zombie))
    tile.toughness = army.hq_points - 1 if row.kind == "hq" else row.toughness
    marks = row.marks()
    _add_marks(tile, marks)
    for effect in row.effects():
        costs = is_paid_for(army, row, effect.name)
        on_placement = effect.name in POWERS and has(tiles.ON_PLACEMENT, POWERS[effect.name])
        if costs and not on_placement:
            tile.lasting = True
            tile.deactivated = form == "deactivated"
        if form != "deactivated" or not costs:
            _add_ability(tile, effect, marks)
    if row.kind == "warrior":
        tile.refund = sum(row.initiatives())
    elif row.kind == "module":
        tile.refund = tile.gift_amount[tiles.INITIATIVE]
    if row.kind == "implant":
        tile.cost = tile.refund = tile.amount
    elif tile.has(tiles.CONTRACT) or is_paid_for(army, row, ""):
        tile.cost = sum(row.initiatives())
    return tile


def _add_marks(tile: Tile, marks: Marks) -> None:
    def sides(*names: str) -> int:
        return set_of(side for side in range(6) if any(m.name in names for m in marks[side]))

    def strengths(*names: str) -> list[int]:
        return [sum(mark.values[0] for mark in side if mark.name in names) for side in marks]

    melee = ("melee", "zombie_melee") if tile.zombie else ("melee",)
    tile.melee = array(strengths(*melee))
    tile.ranged = array(strengths("ranged"))
    tile.armed = sides(*melee, "ranged", "shotgun")
    tile.shots = sides("ranged", "shotgun")
    tile.shotguns = sides("shotgun")
    tile.rockets = sides("rocket")
    tile.demolition = sides("demolition")
    tile.armor = sides("armor")
    tile.nets = sides("net")
    tile.tentacles = sides("tentacles")
    tile.explosive = sides("explosive")
    tile.reflection = sides("reflection")
    tile.traps = sides("trap")
    tile.ins = sides("in")
    tile.outs = sides("out")
    tile.long_links = sides("long_link")
    tile.powers |= bit(tiles.RELAY) if tile.ins else 0
    tile.powers |= bit(tiles.LONG_LINK) if tile.long_links else 0
    tile.free_actions |= bit(tiles.GRIP) if tile.tentacles else 0
    looks = [sorted(map(str, side)) for side in marks]
    tile.facings = next(n for n in (1, 2, 3, 6) if looks[n:] + looks[:n] == looks)
    tile.front = _front(marks, looks)


def _front(marks: Marks, looks: list[list[str]]) -> int:
    """The one side that is unlike the other five, unless it is bare, or else the strongest."""
    if odd := [
        side for side in range(6) if looks.count(looks[side - 1]) == 5 > looks.count(looks[side])
    ]:
        return odd[0] if marks[odd[0]] else opposite(odd[0])
    weights = [
        sum(
            m.values[0] if m.name in ("melee", "ranged") else _PROMINENCE.get(m.name, 0.25)
            for m in side
        )
        for side in marks
    ]
    return max(range(6), key=lambda s: (weights[s], weights[s - 1] + weights[(s + 1) % 6]))


def _add_ability(tile: Tile, effect: Effect, marks: Marks) -> None:
    name, amount = effect.name, effect.values[0] if effect.values else 1
    if name in _FREE_ACTIONS:
        tile.free_actions |= bit(_FREE_ACTIONS[name])
    if name in GIFTS:
        gift = GIFTS[name]
        tile.gifts |= bit(gift)
        tile.gift_amount[gift] = amount
        tile.gift_sides[gift] = set_of(
            side
            for side in range(6)
            if any(m.name in ("link", "long_link") or m.values == (name,) for m in marks[side])
        )
    elif name in POWERS:
        tile.powers |= bit(POWERS[name])
        if name == "capital":
            tile.capital = amount
        elif name == "sabotage":
            tile.sabotage = amount
        elif name == "object":
            tile.exposure = amount
    elif name in _EFFECTS:
        tile.effect = _EFFECTS[name]
        tile.amount = amount
