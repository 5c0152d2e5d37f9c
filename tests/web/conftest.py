from tests.tables.fixtures import clock, postgres, toys  # noqa: F401
from tests.tables.halls import _shared_hall, database, hall, new_database, open_hall  # noqa: F401
