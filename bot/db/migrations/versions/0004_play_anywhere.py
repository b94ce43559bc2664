"""Add time banks, posts outside servers, alert settings and the queue."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_OPTIONAL: dict[str, dict[str, Any]] = {
    "turns": {
        "wait": sa.Text,
        "first_bank": sa.Double,
        "second_bank": sa.Double,
        "bank_seat": sa.Integer,
    },
    "posts": {"seat": sa.Integer, "calls_role": sa.BigInteger},
    "servers": {"role_called_at": sa.Double},
    "players": {"direct_alerts": sa.Text, "quiet_hours": sa.Text},
}
_CHALLENGES = "game_id IN (SELECT id FROM games WHERE status = 'challenge')"


def upgrade() -> None:
    op.add_column(
        "posts", sa.Column("guest", sa.Boolean, nullable=False, server_default=sa.false())
    )
    for table, columns in _OPTIONAL.items():
        for name, kind in columns.items():
            op.add_column(table, sa.Column(name, kind))
    # An open challenge keeps the half hour that its message names, but frees its channel.
    op.execute(f"UPDATE turns SET wait = 'challenge' WHERE {_CHALLENGES}")
    op.execute(f"UPDATE posts SET held_channel = NULL WHERE {_CHALLENGES}")
    op.create_table(
        "seekers",
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("variant", sa.Text, nullable=False),
        sa.Column("pace", sa.Text, nullable=False),
        sa.Column("rating", sa.Integer, nullable=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("message_id", sa.BigInteger, nullable=False),
        sa.Column("joined_at", sa.Double, nullable=False),
        sa.Column("due_at", sa.Double, nullable=False),
    )
    op.create_index("seekers_rating", "seekers", ["variant", "pace", "rating", "joined_at"])
    op.create_index("seekers_due_at", "seekers", ["due_at"])
    op.create_table(
        "avoided",
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("other_id", sa.BigInteger, primary_key=True, autoincrement=False),
    )
    op.create_index("avoided_other", "avoided", ["other_id"])
