"""A glance at where a unit would stand well, far cheaper than fighting a battle."""

from mypy_extensions import i64

from guildhall.core.bits import has, lowest, rest, size
from guildhall.core.rng import Rng
from guildhall.games.neuroshima.rules.attacks import demolished
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.geometry import (
    around,
    line,
    nearest,
    neighbours,
    reach,
    step,
    two_away,
)
from guildhall.games.neuroshima.rules.links import linked
from guildhall.games.neuroshima.rules.tiles import (
    EXPLOSIVES,
    HQ,
    MORTAR,
    NEEDS_POWER,
    POWER,
    TAKEOVER,
    Tile,
)


class Outlook:
    """One seat's view. Scores are about ten to an HQ point, with a little noise to break ties."""

    def __init__(self, board: Board, seat: i64, rng: Rng) -> None:
        self.board = board
        self.seat = seat
        self.friends = board.friends(seat)
        self.enemies = board.enemies(seat)
        self.best_score: i64 = 0  # Of the latest `best_hex`.
        self._rng = rng
        self._netted: i64 = 0
        self._struck: i64 = 0  # Hexes that some enemy attacks...
        self._struck_twice: i64 = 0
        self._struck_early: i64 = 0  # ...at Initiative 2 or more.
        self._powered: i64 = 0
        cells = self.enemies & ~board.netted
        while cells:
            self._fear(lowest(cells))
            cells = rest(cells)
        cells = board.giving(POWER) & board.serving(seat)
        while cells:
            self._powered |= linked(board, lowest(cells), POWER)
            cells = rest(cells)
        self._needy = board.having(NEEDS_POWER) & self.friends & ~self._powered
        self._homeland = neighbours(board.motherland & board.units(seat))

    def _fear(self, cell: i64) -> None:
        tile, facing = self.board.tiles[cell], self.board.facing[cell]
        self._netted |= reach(cell, facing, tile.nets | tile.tentacles | tile.gift_sides[TAKEOVER])
        if tile.kind == HQ and not tile.exposure:
            return
        struck = reach(cell, facing, tile.armed | tile.demolition)
        for side in range(i64(6)):
            if tile.ranged[side] or has(tile.shotguns | tile.rockets, side):
                struck |= line(cell, (side + facing) % 6)
        self._struck_twice |= self._struck & struck
        self._struck |= struck
        if len(tile.initiative) and tile.initiative[0] >= 2:
            self._struck_early |= struck
        elif tile.has(EXPLOSIVES):
            self._struck_early |= reach(cell, facing, tile.explosive)

    def harm(self, tile: Tile, cell: i64, facing: i64, victims: i64) -> i64:
        score: i64 = 0
        sides = tile.armed
        while sides:
            side = lowest(sides)
            sides = rest(sides)
            if line(cell, (side + facing) % 6) & victims:
                score += self.harm_by(tile, cell, facing, side, victims)
        if tile.rockets:
            faced = reach(cell, facing, tile.rockets)
            ahead = faced if faced & victims else neighbours(neighbours(faced))
            score += 42 if ahead & victims & self.board.hqs else 11 if ahead & victims else 0
        if tile.demolition:
            area = demolished(cell, facing, tile.demolition) & self.board.occupied
            score += 11 * (size(area & victims) - size(area & ~victims))
        if tile.explosive and not tile.armed:
            score += 16 * size(reach(cell, facing, tile.explosive) & victims & ~self.board.hqs)
        return score

    def harm_by(self, tile: Tile, cell: i64, facing: i64, side: i64, victims: i64) -> i64:
        direction = (side + facing) % 6
        if tile.has(MORTAR):
            victims &= two_away(cell, direction)
        if not line(cell, direction) & victims:
            return 0
        adjacent = has(victims, step(cell, direction))
        strength = tile.ranged[side] + (tile.melee[side] if adjacent else 0)
        if has(tile.shotguns, side):
            strength += 3 if adjacent else 1
        if not has(self.board.hqs, nearest(cell, direction, victims)):
            return 11 if strength else 0
        return 14 * strength if tile.kind != HQ or tile.exposure else 0

    def _reach_score(self, tile: Tile, cell: i64, facing: i64) -> i64:
        score = self.harm(tile, cell, facing, self.enemies)
        if tile.nets or tile.tentacles:
            score += 14 * size(reach(cell, facing, tile.nets | tile.tentacles) & self.enemies)
        if tile.gifts:
            gift = lowest(tile.gifts)
            links = reach(cell, facing, tile.gift_sides[gift])
            if gift == TAKEOVER:
                score += 20 * size(links & self.enemies & ~self.board.hqs)
            else:
                score += 7 * size(links & self.friends) + size(links)
            if self._needy:
                score += 16 * size(reach(cell, facing, tile.gift_sides[POWER]) & self._needy)
        return score

    def _safety(self, tile: Tile, cell: i64) -> i64:
        score: i64 = -14 if has(self._netted, cell) else 0
        if tile.kind == HQ:
            hits = i64(has(self._struck, cell)) + i64(has(self._struck_twice, cell))
            return score - 14 * hits - 2 * size(around(cell))
        if has(self._struck_early, cell):
            score -= 9
        if has(self._homeland, cell):
            score += 6
        if tile.has(NEEDS_POWER) and not has(self._powered, cell):
            score -= 25
        return score + 3 if around(cell) & self.board.hqs & self.friends else score

    def score(self, tile: Tile, cell: i64, facing: i64) -> i64:
        return self._safety(tile, cell) + self._reach_score(tile, cell, facing)

    def best_hex(self, tile: Tile, cells: i64) -> i64:
        best = lowest(cells)
        self.best_score = -1000
        while cells:
            cell = lowest(cells)
            cells = rest(cells)
            safety = self._safety(tile, cell) + (self._rng.bits() & 3)
            for facing in range(tile.facings):
                score = safety + self._reach_score(tile, cell, facing)
                if score > self.best_score:
                    best, self.best_score = cell, score
        return best

    def best_facing(self, cell: i64, facings: i64) -> i64:
        """For a friend the facing that does most, and for an enemy the one that does least."""
        return self.best_facing_on(cell, cell, facings)

    def best_facing_on(self, origin: i64, cell: i64, facings: i64) -> i64:
        tile = self.board.tiles[origin]
        best = lowest(facings)
        highest: i64 = -1000
        while facings:
            facing = lowest(facings)
            facings = rest(facings)
            if has(self.friends, origin):
                score = self._reach_score(tile, cell, facing)
            else:
                score = -self.harm(tile, cell, facing, self.friends)
            score = 2 * score + (self._rng.bits() & 1)
            if score > highest:
                best, highest = facing, score
        return best
