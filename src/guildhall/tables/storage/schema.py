"""The database's tables. A change here needs a migration, and a test checks that it has one."""

import sqlalchemy as sa

metadata = sa.MetaData()


def _table_id() -> sa.Column[str]:
    parent = sa.ForeignKey("tables.id", ondelete="CASCADE")
    return sa.Column("table_id", sa.Text, parent, primary_key=True)


def _where_set(column: str) -> sa.Index:
    is_set = sa.text(f"{column} IS NOT NULL")
    return sa.Index(f"tables_{column}", column, sqlite_where=is_set, postgresql_where=is_set)


packs = sa.Table(
    "packs",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("contents", sa.Text, nullable=False),
)

pictures = sa.Table(
    "pictures",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("wanted", sa.Double, nullable=False),  # When it was last known to be in use.
    sa.Column("screen", sa.LargeBinary, nullable=False),
    sa.Column("paper", sa.LargeBinary, nullable=False),
)

tables = sa.Table(
    "tables",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("setup", sa.Text, nullable=False),
    sa.Column("secret", sa.Text, nullable=False, index=True),
    # Every write raises it and names the value it expects, so of two racing writes one fails.
    sa.Column("serial", sa.BigInteger, nullable=False),
    sa.Column("room", sa.Text, nullable=False),
    sa.Column("progress", sa.Text, nullable=False),
    sa.Column("bot_due", sa.Double),
    sa.Column("listed_until", sa.Double),
    sa.Column("unplayed_since", sa.Double),
    *map(_where_set, ("bot_due", "listed_until", "unplayed_since")),
)

entries = sa.Table(
    "entries",
    metadata,
    _table_id(),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("entry", sa.Text, nullable=False),
    sa.Column("told", sa.Text, nullable=False),
    sqlite_with_rowid=False,
)

snapshots = sa.Table(
    "snapshots",
    metadata,
    _table_id(),
    sa.Column("length", sa.Integer, primary_key=True),
    sa.Column("build", sa.Text, nullable=False),
    sa.Column("data", sa.LargeBinary, nullable=False),
)

landmarks = sa.Table(
    "landmarks",
    metadata,
    _table_id(),
    sa.Column("move", sa.Integer, primary_key=True),
    sa.Column("length", sa.Integer, nullable=False),
    sa.Column("build", sa.Text, nullable=False),
    sa.Column("data", sa.LargeBinary, nullable=False),
)

chat = sa.Table(
    "chat",
    metadata,
    _table_id(),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("speaker", sa.Text, nullable=False),
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("at", sa.Double),  # Version 0.1.0 kept no time.
)

holders = sa.Table(
    "holders",
    metadata,
    _table_id(),
    sa.Column("holder", sa.Text, primary_key=True, index=True),
)

people = sa.Table(
    "people",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
)

devices = sa.Table(
    "devices",
    metadata,
    sa.Column("holder", sa.Text, primary_key=True),
    sa.Column("person", sa.ForeignKey("people.id", ondelete="CASCADE"), nullable=False, index=True),
    sa.Column("agent", sa.Text, nullable=False),
    sa.Column("added", sa.Double, nullable=False),
    sa.Column("seen", sa.Double, nullable=False),
)

ratings = sa.Table(
    "ratings",
    metadata,
    sa.Column("person", sa.ForeignKey("people.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("game", sa.Text, primary_key=True),
    sa.Column("mu", sa.Double, nullable=False),
    sa.Column("sigma", sa.Double, nullable=False),
    sa.Column("games", sa.Integer, nullable=False),
)

rating_changes = sa.Table(
    "rating_changes",
    metadata,
    _table_id(),
    sa.Column("seat", sa.Integer, primary_key=True),
    sa.Column("change", sa.Integer, nullable=False),
)

barred_names = sa.Table("barred_names", metadata, sa.Column("name", sa.Text, primary_key=True))

addresses = sa.Table(
    "addresses",
    metadata,
    sa.Column("person", sa.ForeignKey("people.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("address", sa.Text, nullable=False),
    sa.Column("folded", sa.Text, nullable=False, index=True, unique=True),
    sa.Column("notices", sa.Boolean, nullable=False),
)

mail_links = sa.Table(
    "mail_links",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("purpose", sa.Text, nullable=False),
    sa.Column("person", sa.ForeignKey("people.id", ondelete="CASCADE"), nullable=False, index=True),
    sa.Column("address", sa.Text, nullable=False),
    sa.Column("expires", sa.Double, nullable=False),
)

outbox = sa.Table(
    "outbox",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("made", sa.Double, nullable=False),
    sa.Column("due", sa.Double, index=True),  # None once it is sent or given up.
    sa.Column("tries", sa.Integer, nullable=False, default=0),
    # A "turn" or a "warning" is for whoever then sits in a seat.
    sa.Column("table_id", sa.ForeignKey("tables.id", ondelete="CASCADE"), index=True),
    sa.Column("seat", sa.Integer),
    # A "link" is for an address, and is counted against the digest of its mailbox.
    sa.Column("address", sa.Text, nullable=False, default=""),
    sa.Column("mailbox", sa.Text, index=True),
    sa.Column("person", sa.ForeignKey("people.id", ondelete="CASCADE"), index=True),
)

receipts = sa.Table(
    "receipts",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("serial", sa.Integer, nullable=False),
    sa.Column("sealed", sa.LargeBinary, nullable=False),
    sa.Column("expires", sa.Double, nullable=False, index=True),
)

links = sa.Table(
    "links",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("data", sa.Text, nullable=False),
    sa.Column("expires", sa.Double),
)

presence = sa.Table(
    "presence",
    metadata,
    _table_id(),
    sa.Column("holder", sa.Text, primary_key=True),
    sa.Column("worker", sa.Text, primary_key=True),
    sa.Column("until", sa.Double, nullable=False),
)

subscriptions = sa.Table(
    "subscriptions",
    metadata,
    sa.Column("holder", sa.Text, primary_key=True),
    sa.Column("subscription", sa.Text, nullable=False),
)

nudges = sa.Table(
    "nudges",
    metadata,
    _table_id(),
    sa.Column("holder", sa.Text, primary_key=True),
    sa.Column("seat", sa.Integer, nullable=False),
    sa.Column("made", sa.Double, nullable=False),
    sa.Column("due", sa.Double, nullable=False, index=True),
    sa.Column("tries", sa.Integer, nullable=False),
)

settings = sa.Table(
    "settings",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)
