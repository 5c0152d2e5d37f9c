"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _key(name: str) -> sa.Column[str]:
    return sa.Column(name, sa.Text, primary_key=True)


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False) for name in names]


def _table_id() -> sa.Column[str]:
    parent = sa.ForeignKey("tables.id", ondelete="CASCADE")
    return sa.Column("table_id", sa.Text, parent, primary_key=True)


def _counter(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, primary_key=True)


def upgrade() -> None:
    op.create_table("packs", _key("digest"), *_texts("contents"))
    op.create_table(
        "tables",
        _key("id"),
        *_texts("setup", "secret"),
        sa.Column("serial", sa.BigInteger, nullable=False),
        *_texts("room", "progress"),
        sa.Column("bot_due", sa.Double),
    )
    due = sa.text("bot_due IS NOT NULL")
    op.create_index("tables_bot_due", "tables", ["bot_due"], sqlite_where=due, postgresql_where=due)
    op.create_table(
        "entries",
        _table_id(),
        _counter("number"),
        *_texts("entry", "told"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "snapshots",
        _table_id(),
        _counter("length"),
        *_texts("build"),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    op.create_table("chat", _table_id(), _counter("number"), *_texts("speaker", "text"))
    op.create_table("holders", _table_id(), _key("holder"))
    op.create_index("ix_holders_holder", "holders", ["holder"])
    op.create_table(
        "links", _key("digest"), *_texts("kind", "data"), sa.Column("expires", sa.Double)
    )
    op.create_table(
        "presence",
        _table_id(),
        _key("holder"),
        _key("worker"),
        sa.Column("until", sa.Double, nullable=False),
    )
    op.create_table("subscriptions", _key("holder"), *_texts("subscription"))
    op.create_table("settings", _key("name"), *_texts("value"))
