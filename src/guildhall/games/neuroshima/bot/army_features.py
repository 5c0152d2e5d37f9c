"""The features of one seat's army: its attacks, its HQ, its units and its reserves."""

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from guildhall.core.bits import bit, has, lowest, rest, size
from guildhall.games.neuroshima.bot import features as f
from guildhall.games.neuroshima.bot.forecast import Forecast, greatest, total
from guildhall.games.neuroshima.bot.placing import HINDRANCES
from guildhall.games.neuroshima.bot.prospects import Prospects
from guildhall.games.neuroshima.bot.supply import Supply
from guildhall.games.neuroshima.bot.survey import worth_of
from guildhall.games.neuroshima.bot.threats import (
    answerable,
    free_movers_next_turn,
    lanes,
)
from guildhall.games.neuroshima.bot.timing import Timing
from guildhall.games.neuroshima.rules import markers
from guildhall.games.neuroshima.rules.geometry import around, line, neighbours, reach
from guildhall.games.neuroshima.rules.links import linked, reached
from guildhall.games.neuroshima.rules.modes import SCORE
from guildhall.games.neuroshima.rules.position import Position
from guildhall.games.neuroshima.rules.revival import graves
from guildhall.games.neuroshima.rules.tiles import BATTLE, HEALING, POWER, TAKEOVER
from guildhall.games.neuroshima.rules.wounds import hq_points


@mypyc_attr(acyclic=True)
class ArmyFeatures:
    """A survivor is a unit that would stand after the next battle."""

    def __init__(
        self,
        values: vec[float],
        position: Position,
        timing: Timing,
        forecast: Forecast,
        prospects: Prospects,
        mean_stake: float,
    ) -> None:
        self._values = values
        self._position = position
        self._board = position.board
        self._timing = timing
        self._forecast = forecast
        self._prospects = prospects
        self._after = forecast.after
        self._left = values[f.LEFT]
        self._mean_stake = mean_stake
        self._seat: i64 = 0
        self._waiting: i64 = 0
        self._stake = 0.0  # In the seat's fortunes.
        self._lasting = 0.0  # The same, for what pays only in later battles.

    def add(self, seat: i64, stake: float, supply: Supply, rivals: Supply) -> None:
        self._seat = seat
        self._waiting = i64(not self._board.lineup.allied(seat, self._timing.next))
        self._stake = stake
        self._lasting = self._stake * self._timing.future
        self._attacks()
        self._holds(supply)
        self._hqs(rivals)
        self._survivors()
        self._reserves()
        self._tiles(supply)

    def _now(self, feature: i64, amount: float) -> None:
        """For a feature that tells the side to move from those that wait."""
        self._values[feature + self._waiting] += self._stake * amount

    def _later(self, feature: i64, amount: float) -> None:
        self._values[feature] += self._lasting * amount

    def _each(self, first: i64, members: i64, amount: float) -> None:
        while members:
            self._values[first + lowest(members)] += amount
            members = rest(members)

    def _attacks(self) -> None:
        board, forecast, seat = self._board, self._forecast, self._seat
        units, future = board.units(seat), self._timing.future
        self._now(f.HQ_HARM, total(forecast.to_hqs, units))
        self._now(f.LASTING_HARM, future * total(forecast.to_hqs, units & self._after.occupied))
        prospects, harm = self._prospects, total(forecast.to_hqs, units)
        self._now(f.NEXT_HARM, future * total(prospects.again, units))
        self._now(f.THWARTED_HARM, total(prospects.aimed, units) - harm)
        self._now(f.DEEDS, total(prospects.deeds, units) - harm)
        self._now(f.TOP_HARM, greatest(forecast.dealt, units))
        if board.lineup.armies[seat].has_objects:
            self._now(f.OBJECT_HARM, total(forecast.to_hqs, units & board.hqs))
        if board.agents | board.holes:
            self._now(f.ANSWERED_HARM, greatest(forecast.dealt, answerable(board, seat)))
            movers = free_movers_next_turn(board, seat)
            self._now(f.DODGED_HARM, total(forecast.suffered, movers))
            self._now(f.MOVERS, float(size(movers)))
        self._later(f.CAPTURED + self._waiting, worth_of(board, board.owned(seat) & board.taken))

    def _holds(self, supply: Supply) -> None:
        """The hexes that its units watch."""
        board = self._board
        cells, empty = board.free_units(self._seat), board.empty()
        struck = snares = lures = sockets = i64(0)
        while cells:
            cell = lowest(cells)
            cells = rest(cells)
            tile, facing = board.tiles[cell], board.facing[cell]
            if not has(board.hqs, cell):
                struck |= reach(cell, facing, tile.armed | tile.explosive)
            snares |= reach(cell, facing, tile.nets | tile.tentacles)
            if tile.gives(TAKEOVER):
                lures |= linked(board, cell, TAKEOVER)
            if tile.gives(POWER):
                sockets |= linked(board, cell, POWER)
        self._now(f.COVER, float(size(struck & empty)))
        self._now(f.SNARES, float(size(snares & empty)))
        self._now(f.LURES, float(size(lures & empty)))
        sockets &= empty
        self._now(f.SOCKETS, supply.needy * float(size(sockets)) / float(size(sockets) + 1))

    def _hqs(self, rivals: Supply) -> None:
        board, after, seat, values = self._board, self._after, self._seat, self._values
        hqs, army = board.hqs & board.owned(seat), board.lineup.armies[seat]
        # Each army is measured against the table's mean, or the weights could all drift together.
        whole_game = (self._stake - self._mean_stake) * self._left
        self._each(f.HQ_WITH_GIFT, army.hqs[0].gifts, whole_game)
        self._each(f.HQ_WITH_POWER, army.hqs[0].powers, whole_game)
        if not hqs:
            return
        doorstep = neighbours(hqs) & ~hqs
        doors = float(size(doorstep & board.empty() & ~board.mines))
        self._now(f.OBJECT_DOORS if army.has_objects else f.DOORS, doors * rivals.units)
        self._now(f.LANES, float(size(lanes(board, seat) & ~doorstep)) * rivals.shooters)
        values[f.HQ_SIDES] += whole_game * float(size(doorstep))
        self._later(f.HQ_NETTED, float(size(hqs & after.netted)))
        self._later(f.GARRISON, float(size(doorstep & after.friends(seat))))
        self._later(f.SIEGE, -float(size(doorstep & after.enemies(seat))))
        if army.has_objects:
            self._objects(hqs)
        if after.markers:
            self._later(f.VENOM, float(markers.how_many(after.markers, markers.VENOM, -1, hqs)))
        if board.lineup.mode != SCORE:
            values[f.PERIL] += self._stake * max(0.0, 8.0 - float(hq_points(after, seat)))

    def _objects(self, objects: i64) -> None:
        board = self._board
        self._now(f.OBJECTS_HIT, total(self._forecast.suffered, objects))
        tended: i64 = 0
        healers = objects & board.giving(HEALING) & ~board.netted
        while healers:
            tended |= bit(lowest(healers)) | linked(board, lowest(healers), HEALING)
            healers = rest(healers)
        most = wounds = healable = i64(0)
        while objects:
            own = board.wounds[lowest(objects)]
            healable += own if has(tended, lowest(objects)) else i64(0)
            objects = rest(objects)
            most, wounds = max(most, own), wounds + own
        self._later(f.OBJECT_WOUNDS, float(most))
        self._later(f.SPREAD_WOUNDS, float(wounds - most))
        self._later(f.HEALABLE, float(healable))

    def _survivors(self) -> None:
        after, seat = self._after, self._seat
        own = after.owned(seat)
        self._later(f.STAYS_CAPTURED, worth_of(after, own & after.taken))
        cells, targets = after.free_units(seat), after.hqs & after.enemies(seat)
        aims: i64 = 0
        while cells:
            cell = lowest(cells)
            cells = rest(cells)
            tile = after.tiles[cell]
            if not has(after.hqs, cell):
                self._each(f.WITH_TRAIT, tile.traits, self._lasting)
                self._each(f.WITH_GIFT, tile.gifts, self._lasting)
                self._each(f.WITH_POWER, tile.powers, self._lasting)
            sides = tile.shots
            while sides:
                aims += i64(line(cell, (lowest(sides) + after.facing[cell]) % 6) & targets != 0)
                sides = rest(sides)
            if tile.gifts & ~HINDRANCES & ~bit(TAKEOVER):
                self._links(cell, lowest(tile.gifts))
        self._later(f.AIMS, float(aims))

    def _links(self, giver: i64, gift: i64) -> None:
        after = self._after
        cells = reached(after, giver, gift)
        self._later(f.SPARE_LINKS, float(size(cells & around(giver) & after.empty())))
        cells &= after.friends(self._seat)
        while cells:
            if has(after.tiles[lowest(cells)].wants, gift):
                self._later(f.LINKS, 1.0)
            cells = rest(cells)

    def _reserves(self) -> None:
        board, seat = self._board, self._seat
        self._later(f.GAMBLES, float(board.reserves.gambles[seat]))
        if board.founded:
            own = board.foundations_of(bit(seat))
            self._later(f.MINES, float(size(own & board.mines)))
            self._later(f.HOLES, float(size(own & board.holes)))
        if board.lineup.armies[seat].has_pool:
            pooled: i64 = 0
            for tile in self._after.reserves.pool:
                pooled += i64(tile.owner == seat)
            self._later(f.POOL, float(min(pooled, i64(4))))
            self._later(f.GRAVES, float(min(pooled, size(graves(self._after, seat)))))

    def _tiles(self, supply: Supply) -> None:
        position, seat, values = self._position, self._seat, self._values
        self._later(f.STOCK, supply.stock)
        self._now(f.UNITS_TO_COME, supply.units)
        self._now(f.BATTLE_TO_COME, supply.battle)
        if has(position.terrorised, seat) and (self._timing.fresh or seat != position.turn.mover):
            values[f.TERROR] += self._stake
        for tile in position.players[seat].hand:
            if seat != position.turn.mover:
                self._later(f.KEPT, 1.0)
            elif not self._timing.fresh and tile.effect != BATTLE:
                values[f.TO_PLAY] += self._stake * tile.worth
