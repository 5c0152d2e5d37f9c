"""The names that the operator has hidden. Nobody can take one again, nor one like it."""

from collections.abc import Set

import sqlalchemy as sa

from guildhall.core.errors import GuildhallError
from guildhall.tables.model.names import look_alike
from guildhall.tables.model.table import Table
from guildhall.tables.storage.schema import barred_names


def require_allowed(connection: sa.Connection, names: Set[str]) -> None:
    if names := names - {""}:
        for barred in connection.scalars(sa.select(barred_names.c.name)):
            if any(look_alike(name, barred) for name in names):
                raise GuildhallError("That name cannot be used on this server. Choose another.")


def check(connection: sa.Connection, before: Table, after: Table) -> None:
    if after.room is not before.room:
        known = {seat.name for seat in before.room.seats if before.serial}
        require_allowed(connection, {seat.name for seat in after.room.seats} - known)
