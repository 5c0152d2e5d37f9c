"""A review, a slice at a time. It goes on only while a page keeps asking for the next."""

import asyncio
import time
from functools import lru_cache

from guildhall.bots import review
from guildhall.bots.review import Point, Review, TurningPoint
from guildhall.core.memo import MEGABYTE, Memo
from guildhall.tables.model.table import Table
from guildhall.tables.replay import STRIDE, Replay
from guildhall.tables.workers.errands import Place, tables_at
from guildhall.tables.workers.thinkers import Thinkers, Wanted

_SECONDS = 3.0  # Of search. A game whose playouts are slow takes longer.
_SLICE = 0.3
_BYTES_A_POINT = 600

Weighed = tuple[list[float], int]  # Each seat's chances, and who is to move.


class Reviewing:
    def __init__(self, table: Table, last: int) -> None:
        self._id, self._cooperative = table.id, table.game.cooperative
        self.moves = review.sampled(last + 1)
        self._weighed: list[Weighed] = []
        self._points: list[Point] = []
        self._swings: list[int] = []
        self._turns: list[TurningPoint] = []
        self._lock = asyncio.Lock()

    @property
    def result(self) -> Review | None:
        done = self._points and len(self._turns) == len(self._swings)
        return Review(self._points, self._turns) if done else None

    @property
    def share_done(self) -> float:
        explained = len(self._turns) / len(self._swings) if self._swings else 0
        return 0.8 * len(self._weighed) / len(self.moves) + 0.2 * explained

    async def advance(self, thinkers: Thinkers, place: Place, client: str, wanted: Wanted) -> None:
        async with self._lock:
            if not self._points:
                each = review.seconds_a_point(_SECONDS, len(self.moves))
                left = self.moves[len(self._weighed) :]
                self._weighed += await thinkers.run(
                    client, _weigh, place, self._id, left, each, wanted=wanted
                )
                if len(self._weighed) == len(self.moves):
                    self._points = review.points_of(self.moves, self._weighed, self._cooperative)
                    self._swings = review.greatest_swings(self._points)
            elif self.result is None:
                at = self._swings[len(self._turns)]
                pair = self._points[at : at + 2]
                turn = await thinkers.run(client, _explain, place, self._id, *pair, wanted=wanted)
                self._turns.append(turn)


class Reviews:
    def __init__(self) -> None:
        self._kept: Memo[str, Reviewing] = Memo(16 * MEGABYTE)

    def begun(self, table_id: str) -> Reviewing | None:
        return self._kept.get(table_id)

    def begin(self, replay: Replay) -> Reviewing:
        made = self.begun(replay.table.id) or Reviewing(replay.table, replay.last)
        return self._kept.keep(replay.table.id, made, 5000 + _BYTES_A_POINT * len(made.moves))


@lru_cache(maxsize=2)
def _replay(place: Place, table_id: str) -> Replay:
    """The game is over, so one slice can use what the last has loaded."""
    tables = tables_at(place)
    return Replay(tables.database, tables.store.load(table_id))


def _weigh(place: Place, table_id: str, moves: list[int], each: float) -> list[Weighed]:
    """As many of the positions as a slice has time for."""
    replay, weighed = _replay(place, table_id), list[Weighed]()
    stop, onward = time.monotonic() + _SLICE, replay.onward(moves[0])
    position = next(onward)
    for move in moves:
        if move - position.move > STRIDE:
            onward = replay.onward(move)
        while position.move < move:
            position = next(onward)
        weighed.append((review.chances(position.state, each), position.state.actor()))
        if time.monotonic() > stop:
            break
    return weighed


def _explain(place: Place, table_id: str, before: Point, after: Point) -> TurningPoint:
    replay = _replay(place, table_id)
    start, end = replay.at(before.move), replay.at(after.move).end
    steps = [stored.open()[0] for stored in replay.steps(start.end, end)]
    return review.turning_point(start.state, steps, before, after, _SECONDS)
