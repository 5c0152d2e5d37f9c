"""Servers in this process, as fixtures for the tests of tables and of the site."""

from contextlib import ExitStack

import pytest

from guildhall.tables.limits import Limits
from guildhall.web.app import create_app
from guildhall.web.settings import Settings
from tests.tables.clients import Hall


@pytest.fixture(scope="session", params=["sqlite", "postgres"])
def new_database(request, tmp_path_factory):
    """Makes empty databases, first on SQLite and then on PostgreSQL."""
    if request.param == "postgres":
        return request.getfixturevalue("postgres").new_database
    return lambda: str(tmp_path_factory.mktemp("database") / "tables.sqlite3")


@pytest.fixture(scope="session")
def database(new_database):
    return new_database()


def _hall(database, limits=None, **settings):
    settings |= {"limits": Limits(**limits or {}), "bot_pause": 0, "bot_processes": 1}
    return Hall(create_app(Settings(database=str(database), **settings)))


@pytest.fixture
def open_hall(toys, tmp_path):
    """Starts another worker in this process."""
    with ExitStack() as running:
        yield lambda database=None, **settings: running.enter_context(
            _hall(database or tmp_path / "tables.sqlite3", **settings)
        )


@pytest.fixture(scope="module")
def _shared_hall(database):
    # Or its housekeeping might clear a table away just after a test has moved the clock.
    with _hall(database, {"unplayed_days": 10_000}) as running:
        yield running


@pytest.fixture
def hall(_shared_hall, toys):
    _shared_hall.cookies.clear()
    return _shared_hall
