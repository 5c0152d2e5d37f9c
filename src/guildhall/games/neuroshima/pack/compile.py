"""Turns a pack's rows into the tiles that the rules read."""

from guildhall.core.arrays import array
from guildhall.core.effects import Effect
from guildhall.core.pack import Pack
from guildhall.core.sentences import who
from guildhall.games.neuroshima.bot.evaluate import appraise
from guildhall.games.neuroshima.pack.effects import GIFTS, IMPLANTS, INSTANTS, POWERS
from guildhall.games.neuroshima.pack.sheets import ArmyRow, TileRow, tiles_of
from guildhall.games.neuroshima.rules import tiles
from guildhall.games.neuroshima.rules.tiles import Army, Tile

KINDS = ("hq", "warrior", "module", "implant", "foundation", "instant")


def army_row(pack: Pack, army: str) -> ArmyRow:
    return next(row for row in pack.rows(ArmyRow) if row.id == army)


def muster(pack: Pack, ids: list[str]) -> list[Army]:
    armies: list[Army] = []
    for seat, name in enumerate(ids):
        row, rows = army_row(pack, name), tiles_of(pack, name)
        first = len(armies[0].tiles) if armies else 0
        active, covered = (
            [_tile(row, tile, seat, index, first, paid) for index, tile in enumerate(rows)]
            for paid in (True, False)
        )
        army = Army(name, active, covered)
        army.label = f"{who(seat)}'s" if ids[0] == ids[1] else row.name
        army.hqs = [t for t in active if t.kind == tiles.HQ for _ in range(rows[t.index].copies)]
        army.deck = array(0 if tile.kind == "hq" else tile.copies for tile in rows)
        army.gambles = row.gambles
        army.gamble_limit = row.gamble_limit
        army.hq_weight = row.hq_weight
        army.has_units = any(tile.copies and tile.kind in KINDS[1:4] for tile in rows)
        armies.append(army)
    return armies


def is_paid_for(army: ArmyRow, row: TileRow, ability: str) -> bool:
    """Whether the ability works only if Gambles are spent as the tile is placed."""
    return army.gamble_limit > 0 and row.kind == "warrior" and ability != "contract"


def _tile(army: ArmyRow, row: TileRow, seat: int, index: int, first: int, paid: bool) -> Tile:
    tile = Tile(row.name, seat, index, first + index, KINDS.index(row.kind))
    tile.initiative = array(row.initiatives())
    tile.toughness = army.hq_points - 1 if row.kind == "hq" else row.toughness
    marks = row.marks()
    _add_marks(tile, marks)
    for effect in row.effects():
        costs = is_paid_for(army, row, effect.name)
        if costs and not POWERS.get(effect.name, 0) & tiles.ON_PLACEMENT:
            tile.lasting = True
            tile.deactivated = not paid
        if paid or not costs:
            _add_ability(tile, effect, marks)
    if row.kind == "warrior":
        tile.refund = sum(row.initiatives())
    elif row.kind == "module":
        tile.refund = tile.gift_amount[tiles.INITIATIVE]
    if row.kind == "implant":
        tile.cost = tile.refund = tile.amount
    elif tile.powers & tiles.CONTRACT or is_paid_for(army, row, ""):
        tile.cost = sum(row.initiatives())
    tile.worth = appraise(tile)
    return tile


def _add_marks(tile: Tile, marks: list[list[Effect]]) -> None:
    def sides(*names: str) -> int:
        return sum(1 << side for side in range(6) if any(m.name in names for m in marks[side]))

    def strengths(name: str) -> list[int]:
        return [sum(mark.values[0] for mark in side if mark.name == name) for side in marks]

    tile.melee = array(strengths("melee"))
    tile.ranged = array(strengths("ranged"))
    tile.armed = sides("melee", "ranged")
    tile.armor = sides("armor")
    tile.nets = sides("net")
    tile.explosive = sides("explosive")
    tile.reflection = sides("reflection")
    looks = [sorted(map(str, side)) for side in marks]
    tile.facings = next(n for n in (1, 2, 3, 6) if looks[n:] + looks[:n] == looks)
    tile.front = _front(marks, looks)


def _front(marks: list[list[Effect]], looks: list[list[str]]) -> int:
    """The one side that is unlike the other five, or else the strongest."""
    if odd := [
        side for side in range(6) if looks.count(looks[side - 1]) == 5 > looks.count(looks[side])
    ]:
        return odd[0]
    minor = {"net": 1, "link": 0.5, "link_for": 0.5}
    weights = [
        sum(m.values[0] if m.name in ("melee", "ranged") else minor.get(m.name, 0.25) for m in side)
        for side in marks
    ]
    return max(range(6), key=lambda s: (weights[s], weights[s - 1] + weights[(s + 1) % 6]))


def _add_ability(tile: Tile, effect: Effect, marks: list[list[Effect]]) -> None:
    name, amount = effect.name, effect.values[0] if effect.values else 1
    if name in GIFTS:
        gift = GIFTS[name]
        tile.gifts |= 1 << gift
        tile.gift_amount[gift] = amount
        tile.gift_sides[gift] = sum(
            1 << side
            for side in range(6)
            if any(mark.name == "link" or mark.values == (name,) for mark in marks[side])
        )
    elif name in POWERS:
        tile.powers |= POWERS[name]
        if name == "capital":
            tile.capital = amount
        elif name == "sabotage":
            tile.sabotage = amount
        elif name == "object":
            tile.exposure = amount
    else:
        tile.effect = (INSTANTS | IMPLANTS).get(name, tiles.NO_EFFECT)
        tile.amount = amount
