"""`guildhall hide` and `unhide`: the operator's say over names and the list of open tables."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from guildhall.cli.serve import DatabaseUrl
from guildhall.core.errors import GuildhallError
from guildhall.core.text import count, printable

if TYPE_CHECKING:
    from guildhall.tables.service import Tables

Name = Annotated[str, typer.Argument(help="The name, in any case.")]
TableId = Annotated[str, typer.Argument(metavar="TABLE", help="The table's id or address.")]


def hide_name(name: Name, database: DatabaseUrl = None) -> None:
    """Take a name, and any like it, from everyone who has it, and let nobody take it again."""
    from guildhall.tables.club import erasing

    with _tables(database) as tables:
        people, touched = erasing.hide_name(tables, name)
    had = f"{count(people, 'person', 'people')} and {count(touched, 'table')}"
    print(f"Took “{printable(name)}” from {had}. Nobody can take it again.")


def unhide_name(name: Name, database: DatabaseUrl = None) -> None:
    """Let people take a hidden name again."""
    from guildhall.tables.club import erasing

    with _tables(database) as tables:
        if not erasing.allow_name(tables, name):
            raise GuildhallError(f"“{name}” is not hidden.")
    print(f"“{printable(name)}” can be taken again.")


def hide_table(table: TableId, database: DatabaseUrl = None) -> None:
    """Keep a table off the list of open tables. Its players keep their game."""
    _set_hidden(table, database, True)
    print("The table is off the list of open tables, and its host cannot put it back.")


def unhide_table(table: TableId, database: DatabaseUrl = None) -> None:
    """Let a hidden table be listed again."""
    _set_hidden(table, database, False)
    print("The table can be listed again.")


def _set_hidden(table: str, database: str | None, hidden: bool) -> None:
    from guildhall.tables.club import access

    if not (found := re.search(r"(?:^|/tables/)([0-9a-f]{20})\b", table.strip().lower())):
        raise GuildhallError(f"{table[:80]!r} is neither a table's id nor its address.")
    with _tables(database) as tables:
        tables.change(found[1], lambda draft: access.hide(draft, hidden))


@contextmanager
def _tables(place: str | None) -> Iterator["Tables"]:
    from guildhall.tables.service import Tables
    from guildhall.tables.storage.database import Database, read_url

    url = read_url(place)
    if url.get_backend_name() == "sqlite" and not Path(url.database or "").is_file():
        raise GuildhallError(f"There is no database at {url.database}.")
    with closing(Database(place)) as database:
        yield Tables(database)


def register(app: typer.Typer) -> None:
    for verb, about, commands in (
        ("hide", "Hide a name or a listed table.", (hide_name, hide_table)),
        ("unhide", "Allow a hidden name or table again.", (unhide_name, unhide_table)),
    ):
        group = typer.Typer(help=about, no_args_is_help=True)
        for noun, command in zip(("name", "table"), commands, strict=True):
            group.command(noun)(command)
        app.add_typer(group, name=verb)
