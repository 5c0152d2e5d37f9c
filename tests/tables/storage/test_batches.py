"""Writers who queue share a commit, and each is still all or nothing."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa

from guildhall.tables.storage.batches import Batches


@pytest.fixture
def together(tmp_path):
    """Runs each work in a transaction, in order, all queued before the first ends."""
    engine = sa.create_engine(f"sqlite:///{tmp_path / 'file'}")
    with engine.begin() as connection:
        connection.exec_driver_sql("CREATE TABLE names (name TEXT PRIMARY KEY)")
    batches, commits, begun = Batches(engine), [], threading.Event()
    sa.event.listen(engine, "commit", commits.append)

    def stored():
        with engine.connect() as connection:
            return sorted(connection.exec_driver_sql("SELECT name FROM names").scalars())

    def write(work, company):
        with batches.transaction() as connection:
            begun.set()
            while len(batches._queued) < company:
                time.sleep(0.001)
            work(connection)
        return stored()

    def run(first, *others):
        with ThreadPoolExecutor(8) as pool:
            done = [pool.submit(write, first, len(others))]
            begun.wait()
            done += [pool.submit(write, work, 0) for work in others]
        return [one.exception() or one.result() for one in done], stored(), len(commits)

    run.engine = engine
    yield run
    engine.dispose()


def adds(*names):
    return lambda connection: [
        connection.exec_driver_sql("INSERT INTO names VALUES (?)", (name,)) for name in names
    ]


def test_nobody_returns_before_the_one_commit(together):
    assert together(adds("a"), adds("b"), adds("c")) == ([["a", "b", "c"]] * 3, ["a", "b", "c"], 1)


@pytest.mark.parametrize("place", range(3))
def test_a_failure_undoes_only_its_own(together, place):
    works = [adds("a"), adds("b")]
    works.insert(place, adds("twice", "twice"))

    outcomes, stored, _ = together(*works)

    assert isinstance(outcomes.pop(place), sa.exc.IntegrityError)
    assert (outcomes, stored) == ([["a", "b"]] * 2, ["a", "b"])


def test_all_fail_if_sqlite_undoes_the_whole_transaction(together):
    def undoes_all(connection):
        connection.exec_driver_sql("INSERT OR ROLLBACK INTO names VALUES ('a')")

    outcomes, stored, _ = together(adds("a"), undoes_all)

    assert all(isinstance(outcome, sa.exc.DBAPIError) for outcome in outcomes)
    assert stored == []


def test_all_fail_if_the_commit_does(together):
    @sa.event.listens_for(together.engine, "commit")
    def no_disk(_):
        raise OSError

    outcomes, stored, _ = together(adds("a"), adds("b"))

    assert ([type(outcome) for outcome in outcomes], stored) == ([OSError] * 2, [])
