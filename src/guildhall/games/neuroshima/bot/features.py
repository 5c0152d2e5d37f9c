"""A glance at where a unit would stand well, far cheaper than fighting a battle."""

from mypy_extensions import i64

from guildhall.core.bits import has, lowest, size
from guildhall.core.rng import Rng
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.geometry import around, line, reach, step
from guildhall.games.neuroshima.rules.tiles import HQ, TAKEOVER, Tile


class Outlook:
    """One seat's view. Scores are about ten to an HQ point, with a little noise to break ties."""

    def __init__(self, board: Board, seat: i64, rng: Rng) -> None:
        self.board = board
        self.friends = board.units(seat)
        self.enemies = board.units(1 - seat)
        self.best_score: i64 = 0  # Of the latest `best_hex`.
        self._rng = rng
        self._netted: i64 = 0
        self._struck: i64 = 0  # Hexes that some enemy attacks...
        self._struck_twice: i64 = 0
        self._struck_early: i64 = 0  # ...at Initiative 2 or more.
        cells = self.enemies & ~board.netted
        while cells:
            self._fear(lowest(cells))
            cells &= cells - 1

    def _fear(self, cell: i64) -> None:
        tile, facing = self.board.tiles[cell], self.board.facing[cell]
        self._netted |= reach(cell, facing, tile.nets | tile.gift_sides[TAKEOVER])
        if tile.kind == HQ and not tile.exposure:
            return
        struck = reach(cell, facing, tile.armed)
        for side in range(i64(6)):
            if tile.ranged[side]:
                struck |= line(cell, (side + facing) % 6)
        self._struck_twice |= self._struck & struck
        self._struck |= struck
        if len(tile.initiative) and tile.initiative[0] >= 2:
            self._struck_early |= struck

    def harm(self, tile: Tile, cell: i64, facing: i64, victims: i64) -> i64:
        hqs = self.board.hqs
        score: i64 = 0
        sides = tile.armed
        while sides:
            side = lowest(sides)
            sides &= sides - 1
            direction = (side + facing) % 6
            if not line(cell, direction) & victims:
                continue
            target = step(cell, direction)
            strength = tile.ranged[side] + (tile.melee[side] if has(victims, target) else 0)
            while not has(victims, target):
                target = step(target, direction)
            if not has(hqs, target):
                score += 11 if strength else 0
            elif tile.kind != HQ or tile.exposure:
                score += 14 * strength
        return score

    def _reach_score(self, tile: Tile, cell: i64, facing: i64) -> i64:
        score = self.harm(tile, cell, facing, self.enemies)
        if tile.nets:
            score += 14 * size(reach(cell, facing, tile.nets) & self.enemies)
        if tile.gifts:
            gift = lowest(tile.gifts)
            linked = reach(cell, facing, tile.gift_sides[gift])
            if gift == TAKEOVER:
                score += 20 * size(linked & self.enemies & ~self.board.hqs)
            else:
                score += 7 * size(linked & self.friends) + size(linked)
        return score

    def _safety(self, tile: Tile, cell: i64) -> i64:
        score: i64 = -14 if has(self._netted, cell) else 0
        if tile.kind == HQ:
            hits = ((self._struck >> cell) & 1) + ((self._struck_twice >> cell) & 1)
            return score - 14 * hits - 2 * size(around(cell))
        if has(self._struck_early, cell):
            score -= 9
        return score + 3 if around(cell) & self.board.hqs & self.friends else score

    def score(self, tile: Tile, cell: i64, facing: i64) -> i64:
        return self._safety(tile, cell) + self._reach_score(tile, cell, facing)

    def best_hex(self, tile: Tile, cells: i64) -> i64:
        best = lowest(cells)
        self.best_score = -1000
        while cells:
            cell = lowest(cells)
            cells &= cells - 1
            safety = self._safety(tile, cell) + (self._rng.bits() & 3)
            for facing in range(tile.facings):
                score = safety + self._reach_score(tile, cell, facing)
                if score > self.best_score:
                    best, self.best_score = cell, score
        return best

    def best_facing(self, cell: i64, facings: i64) -> i64:
        """For a friend the facing that does most, and for an enemy the one that does least."""
        tile = self.board.tiles[cell]
        best = lowest(facings)
        highest: i64 = -1000
        while facings:
            facing = lowest(facings)
            facings &= facings - 1
            if has(self.friends, cell):
                score = self._reach_score(tile, cell, facing)
            else:
                score = -self.harm(tile, cell, facing, self.friends)
            score = 2 * score + (self._rng.bits() & 1)
            if score > highest:
                best, highest = facing, score
        return best
