"""Where a unit would stand well, and which way it should face."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from guildhall.core.bits import bit, has, lowest, rest, set_of, size
from guildhall.core.rng import Rng
from guildhall.games.neuroshima.bot.dials import Dials
from guildhall.games.neuroshima.bot.facings import lively_facings, sight, useful_facings
from guildhall.games.neuroshima.bot.survey import HOSTILE, OWN, Survey, worth_of
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.geometry import around, in_line_with, neighbours, reach
from guildhall.games.neuroshima.rules.links import links_from
from guildhall.games.neuroshima.rules.tiles import (
    FOUNDATION,
    HOLE,
    HQ,
    MEDIC,
    MODULE,
    NEEDS_POWER,
    POWER,
    SCOPER,
    SLOW,
    TAKEOVER,
    TOUGHNESS,
    WASTES,
    Tile,
)

HINDRANCES: Final[i64] = set_of([SLOW, SCOPER, WASTES])
_WHIM: Final = 0.25 / 256  # Times a random byte, so that playouts differ.


@mypyc_attr(acyclic=True)
class Outlook:
    """One seat's view. Scores are in HQ points."""

    def __init__(self, board: Board, seat: i64, dials: Dials, rng: Rng) -> None:
        self.board = board
        self.seat = seat
        self.dials = dials
        self.survey = survey = Survey(board, seat, dials)
        self.friends = survey.friends
        self.enemies = survey.enemies
        self.best_score = 0.0  # Of the latest `best_hex`.
        self._rng = rng
        self._empty = board.empty()
        self._doorstep = neighbours(board.hqs & self.friends)
        self._lanes = in_line_with(board.hqs & self.friends)
        self._needy = board.having(NEEDS_POWER) & self.friends
        self._homeland = board.motherland & board.units(seat)

    def score(self, tile: Tile, cell: i64, facing: i64) -> float:
        return self._site(tile, cell) + self._stance(tile, cell, facing)

    def score_now(self, cell: i64) -> float:
        return self.score(self.board.tiles[cell], cell, self.board.facing[cell])

    def best_hex(self, tile: Tile, cells: i64) -> i64:
        best = lowest(cells)
        highest = self.best_score = -1000.0
        odd = tile.rockets | tile.demolition != 0
        units = self.board.occupied if tile.gifts else self.enemies | self.survey.relays
        while cells:
            cell = lowest(cells)
            cells = rest(cells)
            site, whim = self._site(tile, cell), self._whim()
            facings = useful_facings(tile, cell) if odd else lively_facings(tile, cell, units)
            while facings:
                score = site + self._stance(tile, cell, lowest(facings))
                facings = rest(facings)
                if score + whim > highest:
                    best, highest, self.best_score = cell, score + whim, score
        return best

    def best_unturned(self, origin: i64, cells: i64) -> i64:
        tile, facing = self.board.tiles[origin], self.board.facing[origin]
        best, highest = lowest(cells), -1000.0
        while cells:
            score = self.score(tile, lowest(cells), facing) + self._whim()
            if score > highest:
                best, highest = lowest(cells), score
            cells = rest(cells)
        return best

    def best_facing(self, cell: i64, facings: i64) -> i64:
        """For a friend the facing that does most, and for an enemy the one that does least."""
        tile = self.board.tiles[cell]
        best, highest = lowest(facings), -1000.0
        while facings:
            facing = lowest(facings)
            facings = rest(facings)
            if has(self.friends, cell):
                score = self._stance(tile, cell, facing)
            else:
                score = -self.survey.harm(tile, cell, facing, HOSTILE, tile.armed)
                score -= self.dials.facing_empty * float(size(reach(cell, facing, tile.marked)))
            score += 0.2 * self._whim()
            if score > highest:
                best, highest = facing, score
        return best

    def _whim(self) -> float:
        return _WHIM * float(self._rng.bits() & 255)

    def _site(self, tile: Tile, cell: i64) -> float:
        """What a hex brings, whichever way the tile faces."""
        dials, survey = self.dials, self.survey
        if tile.kind == HQ:
            sides, fire = float(size(around(cell) & ~self.friends)), float(survey.fire[cell])
            if tile.exposure:
                return -dials.open_object * sides - dials.object_fire * fire
            return -dials.open_hq * sides - dials.fire * fire
        score = dials.beside_hq if has(self._doorstep, cell) else 0.0
        if around(cell) & self._homeland:
            score += dials.motherland
        if tile.kind == FOUNDATION:
            prey = around(cell) & self.enemies & ~self.board.hqs
            return score + dials.kill * worth_of(self.board, prey) if tile.effect == HOLE else score
        score += dials.lane if has(self._lanes, cell) else 0.0
        if has(survey.served, cell):
            score += dials.linked * float(survey.links_at(cell, tile.wants))
        if has(survey.screens, cell):
            score += dials.screening
        if has(self.enemies, cell):  # It boards or executes the unit there.
            score += dials.push * survey.threats[cell] - dials.idle
        elif has(self.friends, cell) and self.board.tiles[cell] is not tile:
            score -= dials.dying * self.board.tiles[cell].worth
        return score - dials.open_side * float(size(around(cell) & self._empty))

    def _stance(self, tile: Tile, cell: i64, facing: i64) -> float:
        dials, survey, board = self.dials, self.survey, self.board
        speed = survey.speed(tile, cell, OWN)
        gain = survey.harm(tile, cell, facing, OWN, tile.armed)
        silenced = survey.slain & ~survey.as_fast[speed] & ~board.netted
        if survey.slain:
            gain += dials.first * survey.threat_of(silenced) + self._riddance(tile, survey.slain)
        if tile.nets | tile.tentacles:
            held = reach(cell, facing, tile.nets | tile.tentacles) & self.enemies
            if not has(board.occupied, cell):  # Where it stands, the net may be its own.
                held &= ~board.netted
            gain += dials.net * (survey.threat_of(held) + worth_of(board, held))
            silenced |= held
        if tile.gifts:
            gain += self._links(tile, cell, facing)
        if tile.outs and has(survey.own_fire, cell):
            gain += survey.passed_on(tile, cell, facing, self.enemies, 1)
        if watched := reach(cell, facing, tile.armed | tile.nets | tile.explosive) & self._empty:
            gain += dials.facing_empty * float(size(watched))
            gain += dials.guarding * float(size(watched & self._doorstep))
        if self._is_idle(tile, cell):
            gain, silenced = dials.dying_first * gain - dials.idle, 0
        attackers = survey.attackers[cell] & ~silenced
        if attackers and tile.armor | tile.reflection:
            shields = sight(cell, facing, tile.armor) & ~around(cell)
            if attackers & (shields | sight(cell, facing, tile.reflection)):
                gain += dials.shielding
        if attackers and tile.kind != HQ and not self._survives(tile, cell):
            first = attackers & survey.as_fast[speed + 1]
            gain *= dials.dying_first if first else dials.dying_later
            gain -= dials.dying * tile.worth
        return gain

    def _riddance(self, tile: Tile, slain: i64) -> float:
        """A dead enemy strikes in no later battle. One that a friend kills anyway is less gain."""
        dials, survey, board, gain = self.dials, self.survey, self.board, 0.0
        while slain:
            cell = lowest(slain)
            slain = rest(slain)
            if has(survey.doomed, cell) and board.tiles[survey.killers[cell]] is not tile:
                gain -= (1.0 - dials.overkill) * dials.kill * board.tiles[cell].worth
            else:
                gain += dials.later * survey.threats[cell]
        return gain

    def _is_idle(self, tile: Tile, cell: i64) -> bool:
        if has(self.survey.snares, cell):
            return True
        return tile.has(NEEDS_POWER) and not self.survey.has_link(OWN, POWER, cell)

    def _survives(self, tile: Tile, cell: i64) -> bool:
        survey = self.survey
        spare = survey.has_link(OWN, TOUGHNESS, cell) + survey.has_link(OWN, MEDIC, cell)
        return max(survey.fire[cell], i64(1)) <= tile.toughness + spare

    def _links(self, tile: Tile, cell: i64, facing: i64) -> float:
        dials, survey, board = self.dials, self.survey, self.board
        gain, gifts = 0.0, tile.gifts
        while gifts:
            gift = lowest(gifts)
            gifts = rest(gifts)
            cells = links_from(tile, cell, facing, gift)
            gain += dials.spare_link * float(size(cells & self._empty))
            if gift == TAKEOVER:
                cells &= (self.enemies | board.taken) & ~board.hqs
                gain += dials.takeover * (survey.threat_of(cells) + worth_of(board, cells))
            elif gift == POWER:
                own = has(board.occupied, cell)  # Where it stands, the power may be its own.
                needy = self._needy if own else self._needy & board.netted
                gain += dials.power * float(size(cells & needy))
            elif has(HINDRANCES, gift):
                gain += dials.hindrance * float(size(cells & self.enemies))
            else:
                if tile.kind == MODULE and cells & self._homeland:
                    cells |= self._homeland
                gain += self._help(cells & self.friends & ~bit(cell), gift)
        return gain

    def _help(self, friends: i64, gift: i64) -> float:
        gain = 0.0
        while friends:
            cell = lowest(friends)
            friends = rest(friends)
            if has(self.board.tiles[cell].wants, gift):
                gain += self.dials.link + self.dials.link_in_use * self.survey.threats[cell]
        return gain
