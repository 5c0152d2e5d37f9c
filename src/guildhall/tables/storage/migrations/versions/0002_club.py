"""What a club needs: people and their devices, receipts for requests, times in the chat."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _people()
    _receipts()
    _landmarks()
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
