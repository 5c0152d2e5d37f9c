"""What a seat has yet to play, and what its next hand is likely to hold."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.bits import has, size
from guildhall.games.neuroshima.bot import roles
from guildhall.games.neuroshima.bot.timing import Timing
from guildhall.games.neuroshima.rules.position import Position
from guildhall.games.neuroshima.rules.tiles import NEEDS_POWER, Tile

_NONE: Final[vec[float]] = vec[float]([0.0] * roles.COUNT)


@mypyc_attr(acyclic=True)
class Supply:
    def __init__(self, position: Position, timing: Timing, seat: i64) -> None:
        player = position.players[seat]
        self.tiles = _NONE[:]  # How many of each role its next hand will hold.
        self.needy = 0.0  # And how many that need power.
        self.melee = 0.0  # The wounds that such an attacker deals, on average.
        self.ranged = 0.0
        self.stock = 0.0  # The deck counts as the hand does, so a draw alone changes nothing.
        draws = timing.draws(position, seat)
        share = float(draws) / float(max(player.left, i64(1)))
        battles: i64 = 0
        for tile in player.army.tiles:
            if copies := player.deck[tile.index]:
                self.stock += tile.worth * float(copies)
                self._count(tile, share * float(copies))
                battles += copies * i64(tile.role == roles.BATTLE)
        self.battle = _chance_of_any(battles, player.left, draws)
        for tile in player.hand:
            self.stock += tile.worth
            self._count(tile, 1.0)
            if tile.role == roles.BATTLE:
                self.battle = 1.0
        for tile in position.board.reserves.returned:
            self.stock += tile.worth if tile.owner == seat else 0.0
        self.shooters = self.among(roles.RANGED, roles.NET)
        self.melee /= max(self.among(roles.MELEE, roles.RANGED), 1e-9)
        self.ranged /= max(self.shooters, 1e-9)
        if has(position.terrorised, seat):
            for role in range(i64(roles.WEAPON)):
                self.tiles[role] = 0.0
        self.units = min(self.among(roles.MELEE, roles.WEAPON), 2.0)
        self.instants = min(self.among(roles.WEAPON, roles.BATTLE), 2.0)
        if position.ending.final_turn or draws == player.left:
            self.battle = 0.0
        empty = size(position.board.empty())
        if empty <= 2:  # Filling the board starts a battle too.
            self.battle = max(self.battle, min(1.0, self.units - float(empty - 1)))

    def among(self, first: i64, limit: i64) -> float:
        found = 0.0
        for role in range(first, limit):
            found += self.tiles[role]
        return found

    def _count(self, tile: Tile, copies: float) -> None:
        self.tiles[tile.role] += copies
        if tile.role < roles.RANGED:
            self.melee += copies * tile.punch
        elif tile.role < roles.NET:
            self.ranged += copies * tile.punch
        if tile.has(NEEDS_POWER):
            self.needy += copies


def _chance_of_any(copies: i64, tiles: i64, draws: i64) -> float:
    none = 1.0
    for drawn in range(draws):
        none *= max(0.0, 1.0 - float(copies) / float(tiles - drawn))
    return 1.0 - none
