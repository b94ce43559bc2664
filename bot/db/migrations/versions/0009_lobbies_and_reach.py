"""Add each server's lobby, and whether the bot's latest direct message reached a person."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "lobbies",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("message_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("replaced", sa.Boolean, nullable=False),
        sa.Column("due_at", sa.Double, nullable=False),
        sa.Column("rests_until", sa.Double, nullable=False),
        sa.Column("shown", sa.Text),
    )
    op.create_index("lobbies_due_at", "lobbies", ["due_at"])
    op.create_table(
        "lobby_changes",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("due_at", sa.Double, nullable=False),
    )
    op.add_column("players", sa.Column("reach", sa.Text))
