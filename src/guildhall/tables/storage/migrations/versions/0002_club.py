"""People, mail, push retries, receipts, pictures, landmarks, ratings and times in the chat."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _people()
    _receipts()
    _landmarks()
    _nudges()
    _mail()
    _pictures()
    _lists_and_ratings()
    op.add_column("chat", sa.Column("at", sa.Double))


def _people() -> None:
    op.create_table(
        "people",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
    )
    person = sa.ForeignKey("people.id", ondelete="CASCADE")
    op.create_table(
        "devices",
        sa.Column("holder", sa.Text, primary_key=True),
        sa.Column("person", sa.Text, person, nullable=False, index=True),
        sa.Column("agent", sa.Text, nullable=False),
        sa.Column("added", sa.Double, nullable=False),
        sa.Column("seen", sa.Double, nullable=False),
    )


def _receipts() -> None:
    op.create_table(
        "receipts",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("serial", sa.Integer, nullable=False),
        sa.Column("sealed", sa.LargeBinary, nullable=False),
        sa.Column("expires", sa.Double, nullable=False, index=True),
    )


def _nudges() -> None:
    parent = sa.ForeignKey("tables.id", ondelete="CASCADE")
    op.create_table(
        "nudges",
        sa.Column("table_id", sa.Text, parent, primary_key=True),
        sa.Column("holder", sa.Text, primary_key=True),
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("made", sa.Double, nullable=False),
        sa.Column("due", sa.Double, nullable=False, index=True),
        sa.Column("tries", sa.Integer, nullable=False),
    )


def _landmarks() -> None:
    parent = sa.ForeignKey("tables.id", ondelete="CASCADE")
    op.create_table(
        "landmarks",
        sa.Column("table_id", sa.Text, parent, primary_key=True),
        sa.Column("move", sa.Integer, primary_key=True),
        sa.Column("length", sa.Integer, nullable=False),
        sa.Column("build", sa.Text, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )


def _pictures() -> None:
    op.create_table(
        "pictures",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("wanted", sa.Double, nullable=False),
        sa.Column("screen", sa.LargeBinary, nullable=False),
        sa.Column("paper", sa.LargeBinary, nullable=False),
    )


def _mail() -> None:
    def person() -> sa.ForeignKey:
        return sa.ForeignKey("people.id", ondelete="CASCADE")

    op.create_table(
        "addresses",
        sa.Column("person", sa.Text, person(), primary_key=True),
        sa.Column("address", sa.Text, nullable=False),
        sa.Column("folded", sa.Text, nullable=False, index=True, unique=True),
        sa.Column("notices", sa.Boolean, nullable=False),
    )
    op.create_table(
        "mail_links",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("purpose", sa.Text, nullable=False),
        sa.Column("person", sa.Text, person(), nullable=False, index=True),
        sa.Column("address", sa.Text, nullable=False),
        sa.Column("expires", sa.Double, nullable=False),
    )
    op.create_table(
        "outbox",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("made", sa.Double, nullable=False),
        sa.Column("due", sa.Double, index=True),
        sa.Column("tries", sa.Integer, nullable=False),
        sa.Column("table_id", sa.Text, sa.ForeignKey("tables.id", ondelete="CASCADE"), index=True),
        sa.Column("seat", sa.Integer),
        sa.Column("address", sa.Text, nullable=False),
        sa.Column("mailbox", sa.Text, index=True),
        sa.Column("person", sa.Text, person(), index=True),
    )


def _lists_and_ratings() -> None:
    op.create_index("ix_tables_secret", "tables", ["secret"])
    for column in ("listed_until", "unplayed_since"):
        op.add_column("tables", sa.Column(column, sa.Double))
        is_set = sa.text(f"{column} IS NOT NULL")
        op.create_index(
            f"tables_{column}", "tables", [column], sqlite_where=is_set, postgresql_where=is_set
        )
    op.create_table(
        "ratings",
        sa.Column(
            "person", sa.Text, sa.ForeignKey("people.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("game", sa.Text, primary_key=True),
        sa.Column("mu", sa.Double, nullable=False),
        sa.Column("sigma", sa.Double, nullable=False),
        sa.Column("games", sa.Integer, nullable=False),
    )
    op.create_table(
        "rating_changes",
        sa.Column(
            "table_id", sa.Text, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("change", sa.Integer, nullable=False),
    )
    op.create_table("barred_names", sa.Column("name", sa.Text, primary_key=True))
