"""What a seat has yet to play, and what its next hand is likely to hold."""

from mypy_extensions import i64

from guildhall.core.bits import has, size
from guildhall.games.neuroshima.bot.timing import Timing
from guildhall.games.neuroshima.rules.position import Position
from guildhall.games.neuroshima.rules.tiles import BATTLE, INSTANT, NEEDS_POWER


class Supply:
    def __init__(self, position: Position, timing: Timing, seat: i64) -> None:
        player = position.players[seat]
        stock = 0.0
        battles: i64 = 0
        units: i64 = 0
        shooters: i64 = 0
        needy: i64 = 0
        for tile in player.army.tiles:
            if copies := player.deck[tile.index]:
                stock += tile.worth * float(copies)
                battles += copies * i64(tile.effect == BATTLE)
                units += copies * i64(tile.kind != INSTANT)
                shooters += copies * i64(tile.shots != 0)
                needy += copies * i64(tile.has(NEEDS_POWER))
        draws = timing.draws(position, seat)
        share = float(draws) / float(max(player.left, i64(1)))
        # How many of each its next hand will hold, and for a Battle the chance of any.
        self.units = share * float(units)
        self.instants = share * float(player.left - units - battles)
        self.shooters = share * float(shooters)
        self.needy = share * float(needy)
        self.battle = _chance_of_any(battles, player.left, draws)
        for tile in player.hand:
            stock += tile.worth
            if tile.effect == BATTLE:
                self.battle = 1.0
            elif tile.kind == INSTANT:
                self.instants += 1.0
            else:
                self.units += 1.0
                self.shooters += 1.0 if tile.shots else 0.0
                self.needy += 1.0 if tile.has(NEEDS_POWER) else 0.0
        for tile in position.board.reserves.returned:
            stock += tile.worth if tile.owner == seat else 0.0
        self.stock = stock  # The deck counts as the hand does, so a draw alone changes nothing.
        self.units = 0.0 if has(position.terrorised, seat) else min(self.units, 2.0)
        self.instants = min(self.instants, 2.0)
        if position.ending.final_turn or draws == player.left:
            self.battle = 0.0
        empty = size(position.board.empty())
        if empty <= 2:  # Filling the board starts a battle too.
            self.battle = max(self.battle, min(1.0, self.units - float(empty - 1)))


def _chance_of_any(copies: i64, tiles: i64, draws: i64) -> float:
    none = 1.0
    for drawn in range(draws):
        none *= max(0.0, 1.0 - float(copies) / float(tiles - drawn))
    return 1.0 - none
