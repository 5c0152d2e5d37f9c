"""Moves that are made on the event loop are as safe as any, and never make it wait."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa

import guildhall
from guildhall.core.errors import IllegalAction
from guildhall.tables.commands import playing
from guildhall.tables.errors import Conflict, Unavailable
from guildhall.tables.service import Tables
from guildhall.tables.storage.database import Database
from guildhall.tables.tokens import new_token
from guildhall.tables.workers.clerk import Clerk

KEY = new_token()


class Desk:
    def __init__(self, file):
        self.file, self.tables = file, Tables(Database(file))
        game = guildhall.load("march", mode="endless")
        self.ids = [self.tables.create(game, ["me"], KEY, secret="a deal").id for _ in range(3)]
        self.clerk, self.commits, self.told = Clerk(self.tables), [], []
        self.engine = self.tables.database.engine
        sa.event.listen(self.engine, "commit", self.commits.append)
        self.tables.listeners.append(lambda table_id, *_: self.told.append(self.stored(table_id)))

    def stored(self, table_id):
        """The table's version, as another process would find it."""
        with closing(sqlite3.connect(self.file)) as other:
            query = "SELECT json_extract(progress, '$.version') FROM tables WHERE id = ?"
            return other.execute(query, [table_id]).fetchone()[0]

    def move(self, table_id, action="roll"):
        return self.clerk.change(table_id, lambda draft: playing.move(draft, KEY, 0, [action]))

    def together(self, *moves):
        """Each move's new version, or the kind of its refusal."""

        async def make():
            return await asyncio.gather(*moves, return_exceptions=True)

        outcomes = asyncio.run(make())
        return [
            type(one) if isinstance(one, Exception) else one.progress.version for one in outcomes
        ]


@pytest.fixture
def desk(toys, tmp_path):
    desk = Desk(tmp_path / "tables.sqlite3")
    yield desk
    desk.tables.database.close()


def test_moves_that_come_together_share_a_commit_and_are_told_after_it(desk):
    assert desk.together(*map(desk.move, desk.ids)) == [1, 1, 1]
    assert (len(desk.commits), desk.told) == (1, [1, 1, 1])


def test_a_refusal_and_a_second_tap_leave_the_other_moves_alone(desk):
    first, second, third = desk.ids
    moves = desk.move(first), desk.move(first), desk.move(second, "fly"), desk.move(third)

    assert desk.together(*moves) == [1, Conflict, IllegalAction, 1]
    assert list(map(desk.stored, desk.ids)) == [1, 0, 1]


@pytest.mark.parametrize("failing", range(3))
def test_a_write_that_fails_undoes_only_its_own(desk, failing):
    @sa.event.listens_for(desk.engine, "before_cursor_execute")
    def fail(_connection, _cursor, statement, values, *_):
        if statement.startswith("INSERT INTO entries") and desk.ids[failing] in str(values):
            raise sa.exc.OperationalError(statement, (), OSError("I/O error"))

    outcomes = desk.together(*map(desk.move, desk.ids))

    assert outcomes == [Unavailable if n == failing else 1 for n in range(3)]
    assert list(map(desk.stored, desk.ids)) == [int(n != failing) for n in range(3)]


def test_a_commit_that_fails_is_told_to_nobody_and_leaves_the_dice_as_they_were(desk):
    def no_disk(_):
        raise sa.exc.OperationalError("COMMIT", (), OSError("I/O error"))

    sa.event.listen(desk.engine, "commit", no_disk)
    assert desk.together(*map(desk.move, desk.ids[:2])) == [Unavailable] * 2
    sa.event.remove(desk.engine, "commit", no_disk)

    assert (desk.told, desk.tables.in_memory(desk.ids[0])) == ([], None)
    assert desk.together(*map(desk.move, desk.ids)) == [1, 1, 1]
    assert len({desk.tables.get(one).tail for one in desk.ids}) == 1


def test_the_loop_goes_on_while_another_process_writes(desk):
    async def wait_for_the_other():
        with closing(sqlite3.connect(desk.file)) as other:
            other.execute("BEGIN IMMEDIATE")
            move = asyncio.create_task(desk.move(desk.ids[0]))
            for _ in range(10):
                await asyncio.sleep(0)
            assert not move.done()
        return await move

    assert desk.together(wait_for_the_other()) == [1]


def test_a_loop_that_is_torn_down_leaves_no_turn_taken(desk):
    async def give_up():
        moving = asyncio.create_task(desk.move(desk.ids[0]))
        for _ in range(3):
            await asyncio.sleep(0)
        assert not moving.done()

    with closing(sqlite3.connect(desk.file)) as other:
        other.execute("BEGIN IMMEDIATE")
        asyncio.run(give_up())
    desk.clerk._thread.shutdown()

    turn = desk.tables.database.turn_if_free()
    assert turn
    turn.end()
