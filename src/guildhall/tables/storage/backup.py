"""Copies a whole database at one moment. A backup is a SQLite file, whatever it came from."""

import os
import shutil
import tempfile
from pathlib import Path

import sqlalchemy as sa

from guildhall.core.errors import GuildhallError
from guildhall.tables.errors import Unavailable
from guildhall.tables.storage import schema
from guildhall.tables.storage.database import Database, read_url

_KEPT = schema.metadata.tables.keys() - {schema.landmarks.name, schema.presence.name}
_PRECIOUS = (schema.tables.name, schema.people.name)


def back_up(source: str | None, file: Path) -> int:
    """Write the backup whole or not at all, and return how many tables it holds."""
    url = read_url(source)
    if url.get_backend_name() == "sqlite" and not Path(url.database or "").is_file():
        raise GuildhallError(f"There is no database at {url.database}.")
    if file.exists():
        raise GuildhallError(f"{file} already exists. Choose a new name for the backup.")
    try:
        with tempfile.TemporaryDirectory(dir=file.parent, prefix=".backup-") as folder:
            partial = Path(folder, "partial")
            count = copy_rows(Database(source, revision=None), str(partial))
            os.replace(partial, file)
    except OSError as error:
        raise GuildhallError(f"Cannot write {file}: {error.strerror}.") from None
    return count


def restore(file: Path, target: str | None) -> int:
    """Fill a database that has no tables yet. The backup itself is only read."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, file.name or "backup")  # An older backup is upgraded here.
        try:
            shutil.copyfile(file, copy)
        except OSError as error:
            raise GuildhallError(f"Cannot read {file}: {error.strerror}.") from None
        if not _is_backup(copy):
            raise GuildhallError(f"{file} is not a Guildhall backup, or is damaged.")
        return copy_rows(Database(copy), target)


def _is_backup(file: Path) -> bool:
    engine = sa.create_engine(read_url(file), poolclass=sa.NullPool)
    try:
        return sa.inspect(engine).has_table(schema.entries.name)
    except sa.exc.DBAPIError:
        return False


def copy_rows(source: Database, destination: str | None) -> int:
    """The copy has the source's schema, so a database can be saved before it is upgraded."""
    if source.revision is None:
        source.close()
        raise GuildhallError(f"{source.name} is not a Guildhall database.")
    target, layout = Database(destination, source.revision), sa.MetaData()
    counting = sa.select(sa.func.count()).select_from(schema.tables)
    try:
        with source.reading() as reader, target.writing() as writer:
            layout.reflect(writer, only=lambda name, _: name in _KEPT)
            precious = (layout.tables[name] for name in _PRECIOUS if name in layout.tables)
            if any(writer.execute(table.select().limit(1)).first() for table in precious):
                raise GuildhallError(
                    f"{target.name} already has tables or people. Restore into a new one."
                )
            for table in layout.sorted_tables:
                writer.execute(table.delete())
                at_once = 10 if table.name == schema.pictures.name else 1000
                rows = reader.execute(table.select().execution_options(yield_per=at_once))
                for batch in rows.mappings().partitions():
                    writer.execute(table.insert(), [dict(row) for row in batch])
            return writer.scalar(counting) or 0
    except Unavailable as error:
        cause = getattr(error.__cause__, "orig", error)
        raise GuildhallError(f"Cannot copy {source.name} to {target.name}: {cause}") from None
    finally:
        source.close()
        target.close()
