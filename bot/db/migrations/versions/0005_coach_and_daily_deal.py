"""Add points lost, attached records and the daily deal."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_OPTIONAL: dict[str, dict[str, Any]] = {
    "results": {"decisions": sa.Integer, "lost_choosing": sa.Double, "lost_placing": sa.Double},
    "servers": {"ranking_due_at": sa.Double, "ranking_posted": sa.Integer},
}


def _game_key(of: str) -> sa.Column[Any]:
    parent = sa.ForeignKey(of, ondelete="CASCADE")
    return sa.Column("game_id", sa.BigInteger, parent, primary_key=True, autoincrement=False)


def upgrade() -> None:
    for table, columns in _OPTIONAL.items():
        for name, kind in columns.items():
            op.add_column(table, sa.Column(name, kind))
    reviewed = sa.text("decisions IS NOT NULL")
    op.create_index(
        "results_reviewed",
        "results",
        ["user_id", "pool", "box", "ended_at"],
        sqlite_where=reviewed,
        postgresql_where=reviewed,
    )
    op.create_index("servers_ranking_due_at", "servers", ["ranking_due_at"])
    op.create_table(
        "uploads",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("seat", sa.Integer),
        sa.Column("record", sa.Text, nullable=False),
        sa.Column("verdicts", sa.Text),
        sqlite_autoincrement=True,
    )
    op.create_index("uploads_user", "uploads", ["user_id", "id"])
    op.create_table(
        "daily_deals",
        sa.Column("day", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("record", sa.Text, nullable=False),
        sa.Column("par", sa.Integer, nullable=False),
    )
    op.create_table(
        "daily_attempts",
        _game_key("games.id"),
        sa.Column("day", sa.Integer, nullable=False),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("margin", sa.Integer),
        sa.Column("ranked_at", sa.Double),
    )
    op.create_index("daily_attempts_user", "daily_attempts", ["user_id", "day"], unique=True)
    op.create_index("daily_attempts_day", "daily_attempts", ["day", "margin", "ranked_at"])
    op.create_table(
        "daily_entries",
        _game_key("daily_attempts.game_id"),
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("day", sa.Integer, nullable=False),
    )
    op.create_index("daily_entries_guild", "daily_entries", ["guild_id", "day"])
