"""A glance at who threatens what, far cheaper than fighting a battle."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.arrays import zeros
from guildhall.core.bits import bit, has, lowest, rest, several, size
from guildhall.games.neuroshima.bot.dials import Dials
from guildhall.games.neuroshima.rules.attacks import demolished
from guildhall.games.neuroshima.rules.blows import side_hit
from guildhall.games.neuroshima.rules.board import Board
from guildhall.games.neuroshima.rules.geometry import (
    CELLS,
    line,
    nearest,
    neighbours,
    reach,
    step,
    two_away,
)
from guildhall.games.neuroshima.rules.links import reached
from guildhall.games.neuroshima.rules.tiles import (
    EXPLOSIVES,
    EXTRA_ATTACK,
    GIFTS,
    HQ,
    INITIATIVE,
    MELEE,
    MODULE,
    MORTAR,
    OBJECT,
    RANGED,
    RELAY,
    SLOW,
    TAKEOVER,
    Tile,
)

# Whose links are meant.
OWN: Final = 0
HOSTILE: Final = GIFTS

_BEFORE_ANY: Final = 11  # The speed of Explosives, above any Initiative.
_NO_COUNTS: Final[vec[i64]] = zeros(CELLS)
_NO_LINKS: Final[vec[i64]] = zeros(2 * GIFTS)
_NO_THREATS: Final[vec[float]] = vec[float]([0.0] * CELLS)


@mypyc_attr(acyclic=True)
class Survey:
    """From one seat's side. Values are in HQ points."""

    def __init__(self, board: Board, seat: i64, dials: Dials) -> None:
        self.board = board
        self.dials = dials
        self.friends = board.friends(seat)
        self.enemies = board.enemies(seat)
        self.links = _NO_LINKS[:]  # The hexes that each gift reaches, from OWN and from HOSTILE.
        self.threats = _NO_THREATS[:]  # By unit: what it would do if it were free.
        self.attackers = _NO_COUNTS[:]  # By hex: the enemies that strike it.
        self.fire = _NO_COUNTS[:]  # By hex: their wounds.
        self.as_fast = _NO_COUNTS[:]  # By speed: the enemies that strike no later.
        self.served: i64 = 0  # The hexes that any own link reaches.
        self.snares: i64 = 0  # The hexes in enemy nets and takeovers.
        self.screens: i64 = 0  # Those where one unit would keep a shot from an own HQ.
        self.own_fire: i64 = 0  # Those on a friend's line of fire.
        self.doomed: i64 = 0  # The enemies that a friend would kill.
        self.killers = _NO_COUNTS[:]  # By such an enemy: one of those friends.
        self.slain: i64 = 0  # By the latest `harm`.
        self.relays = board.having(RELAY) & ~board.netted
        cells = board.givers & ~board.netted
        while cells:
            self._note_links(lowest(cells))
            cells = rest(cells)
        self.snares = self.links[HOSTILE + TAKEOVER]
        cells = board.occupied
        while cells:
            self._study(lowest(cells))
            cells = rest(cells)

    def _note_links(self, cell: i64) -> None:
        whose = i64(HOSTILE) if has(self.enemies, cell) else i64(OWN)
        gifts = self.board.tiles[cell].gifts
        while gifts:
            cells = would_reach(self.board, cell, lowest(gifts))
            self.links[whose + lowest(gifts)] |= cells
            self.served |= cells if whose == OWN else i64(0)
            gifts = rest(gifts)

    def _study(self, cell: i64) -> None:
        board = self.board
        tile, facing = board.tiles[cell], board.facing[cell]
        if not has(self.enemies, cell):
            self.threats[cell] = self.harm(tile, cell, facing, OWN, tile.armed)
            fresh = i64(0) if has(board.netted, cell) else self.slain & ~self.doomed
            self.doomed |= fresh
            while fresh:
                self.killers[lowest(fresh)] = cell
                fresh = rest(fresh)
            sides = tile.shots
            while sides:
                self.own_fire |= line(cell, (lowest(sides) + facing) % 6)
                sides = rest(sides)
            return
        threat = self.harm(tile, cell, facing, HOSTILE, tile.armed)
        if tile.gifts:
            served = reach(cell, facing, tile.gift_sides[lowest(tile.gifts)]) & self.enemies
            threat += self.dials.link * float(size(served))
        if not has(board.netted, cell):
            if has(board.holders, cell):
                nets = reach(cell, facing, tile.nets | tile.tentacles)
                captives = reach(cell, facing, tile.gift_sides[TAKEOVER]) & board.taken
                self.snares |= nets
                threat += self.dials.holding * worth_of(board, nets & self.friends | captives)
            self._fear(tile, cell, facing)
        self.threats[cell] = threat

    def _fear(self, tile: Tile, cell: i64, facing: i64) -> None:
        for speed in range(self.speed(tile, cell, HOSTILE) + 1):
            self.as_fast[speed] |= bit(cell)
        if tile.has(EXPLOSIVES):
            self._strike(cell, reach(cell, facing, tile.explosive) & ~self.board.hqs, 3)
            return
        wounds_hqs = tile.kind != HQ or has(self.board.lineup.powers, OBJECT)
        sides = tile.armed
        while sides:
            side = lowest(sides)
            sides = rest(sides)
            if tile.melee[side]:
                self._strike(cell, reach(cell, facing, bit(side)), tile.melee[side] * wounds_hqs)
            if has(tile.shots, side):
                self._fear_shot(tile, cell, (side + facing) % 6, tile.ranged[side])

    def _fear_shot(self, tile: Tile, cell: i64, direction: i64, strength: i64) -> None:
        ahead, hqs = line(cell, direction), self.friends & self.board.hqs
        if tile.has(MORTAR):
            self._strike(cell, two_away(cell, direction), strength)
            return
        if ahead & hqs:
            hq = nearest(cell, direction, hqs)
            before = ahead & ~line(hq, direction) & ~bit(hq)
            if not several(before & self.friends):
                self.screens |= before & self.friends or before
        if blockers := ahead & self.friends & ~hqs:
            ahead &= ~line(nearest(cell, direction, blockers), direction)
        self._strike(cell, ahead, strength)

    def _strike(self, attacker: i64, cells: i64, wounds: i64) -> None:
        while cells:
            cell = lowest(cells)
            cells = rest(cells)
            self.attackers[cell] |= bit(attacker)
            self.fire[cell] += wounds

    def has_link(self, whose: i64, gift: i64, cell: i64) -> i64:
        return i64(has(self.links[whose + gift], cell))

    def links_at(self, cell: i64, gifts: i64) -> i64:
        """How many of some gifts reach a hex from friends."""
        found: i64 = 0
        gifts &= self.board.lineup.gifts
        while gifts:
            found += self.has_link(OWN, lowest(gifts), cell)
            gifts = rest(gifts)
        return found

    def speed(self, tile: Tile, cell: i64, whose: i64) -> i64:
        """When a tile would first strike from a hex. One that never does is as slow as any."""
        if tile.has(EXPLOSIVES):
            return _BEFORE_ANY
        if not len(tile.initiative):
            return 0
        change = self.has_link(whose, INITIATIVE, cell) - self.has_link(HOSTILE - whose, SLOW, cell)
        return max(i64(0), tile.initiative[0] + change)

    def harm(self, tile: Tile, cell: i64, facing: i64, whose: i64, sides: i64) -> float:
        """What some sides of a tile would do from a hex, if nothing stopped it."""
        victims = self.enemies if whose == OWN else self.friends
        self.slain = 0
        if tile.has(EXPLOSIVES):
            self.slain = reach(cell, facing, tile.explosive) & victims & ~self.board.hqs
            return self.dials.kill * worth_of(self.board, self.slain)
        odd = tile.rockets | tile.demolition
        total = self._odd_weapons(tile, cell, facing, victims) if odd else 0.0
        while sides:
            side = lowest(sides)
            sides = rest(sides)
            direction = (side + facing) % 6
            if not line(cell, direction) & (victims | self.relays):
                continue
            times = i64(len(tile.initiative)) + self.has_link(whose, EXTRA_ATTACK, cell)
            beside = has(victims, step(cell, direction))
            if beside and tile.melee[side]:
                strength = tile.melee[side] + self.has_link(whose, MELEE, cell)
                total += self._blow(tile, step(cell, direction), strength * times)
            if has(tile.shots, side):
                strength = tile.ranged[side] + self.has_link(whose, RANGED, cell)
                if has(tile.shotguns, side):
                    strength = 2 + i64(beside)
                relay = self._catcher(cell, direction, victims) if self.relays else i64(-1)
                if relay < 0:
                    total += self.shot(tile, cell, direction, victims, strength, times)
                else:
                    sender, way = self.board.tiles[relay], self.board.facing[relay]
                    total += self.passed_on(sender, relay, way, victims, strength * times)
        return total

    def _catcher(self, cell: i64, direction: i64, victims: i64) -> i64:
        """The friend that would take a shot in, or -1."""
        if not line(cell, direction) & self.relays & ~victims:
            return -1
        first = nearest(cell, direction, victims | self.relays)
        takes = has(self.board.tiles[first].ins, side_hit(self.board, first, direction))
        return first if takes and not has(victims, first) else i64(-1)

    def passed_on(self, relay: Tile, cell: i64, facing: i64, victims: i64, wounds: i64) -> float:
        """What a shot does beyond a relay. One that meets a second is taken for a wound."""
        total, sides = 0.0, relay.outs
        while sides:
            direction = (lowest(sides) + facing) % 6
            sides = rest(sides)
            if self._catcher(cell, direction, victims) >= 0:
                total += self.dials.graze * float(wounds)
            else:
                total += self.shot(relay, cell, direction, victims, wounds, 1)
        return total

    def _odd_weapons(self, tile: Tile, cell: i64, facing: i64, victims: i64) -> float:
        total = 0.0
        if tile.rockets:
            faced = reach(cell, facing, tile.rockets)
            ahead = victims & (faced if faced & victims else neighbours(neighbours(faced)))
            if ahead:
                total += self._blow(tile, lowest(ahead & self.board.hqs or ahead), 3)
        if tile.demolition:
            area = demolished(cell, facing, tile.demolition) & self.board.occupied
            total += self.dials.hq_wound * float(size(area & victims) - size(area & ~victims))
        return total

    def shot(
        self, tile: Tile, cell: i64, direction: i64, victims: i64, strength: i64, times: i64
    ) -> float:
        ahead = victims & (two_away(cell, direction) if tile.has(MORTAR) else line(cell, direction))
        if not ahead:
            return 0.0
        victim = nearest(cell, direction, ahead)
        if armor := self.board.tiles[victim].armor:
            strength -= i64(has(armor, side_hit(self.board, victim, direction)))
        value = self._blow(tile, victim, strength * times)
        return value + self.dials.behind if ahead & self.board.hqs & ~bit(victim) else value

    def _blow(self, tile: Tile, cell: i64, wounds: i64) -> float:
        victim = self.board.tiles[cell]
        if wounds <= 0:
            return 0.0
        if victim.kind == HQ:
            spared = tile.kind == HQ and not (tile.exposure or victim.exposure)
            each = self.dials.object_wound if victim.exposure else self.dials.hq_wound
            return 0.0 if spared else each * float(wounds)
        if self.board.wounds[cell] + wounds <= victim.toughness:
            return self.dials.graze
        self.slain |= bit(cell)
        return self.dials.kill * victim.worth

    def threat_of(self, cells: i64) -> float:
        total = 0.0
        while cells:
            total += self.threats[lowest(cells)]
            cells = rest(cells)
        return total


def would_reach(board: Board, cell: i64, gift: i64) -> i64:
    """Where a new unit would get a gift. Beside the Motherland, it joins it."""
    cells = reached(board, cell, gift)
    if cells & board.motherland and board.tiles[cell].kind == MODULE:
        members = board.motherland & board.units(board.side(cell))
        if cells & members:
            return cells | (neighbours(members) & board.empty())
    return cells


def worth_of(board: Board, cells: i64) -> float:
    worth = 0.0
    while cells:
        worth += board.tiles[lowest(cells)].worth
        cells = rest(cells)
    return worth
