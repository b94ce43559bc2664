"""Add people's puzzles, and which reviews they have sent to their opponents."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def _game() -> sa.Column[int]:
    parent = sa.ForeignKey("games.id", ondelete="CASCADE")
    return sa.Column("game_id", sa.BigInteger, parent, primary_key=True, autoincrement=False)


def upgrade() -> None:
    op.create_table(
        "puzzles",
        _game(),
        sa.Column("move", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("loss", sa.Double, nullable=False),
        sa.Column("due_at", sa.Double, nullable=False),
        sa.Column("streak", sa.Integer),
    )
    op.create_index("puzzles_due", "puzzles", ["user_id", "due_at"])
    op.create_table(
        "sent_reviews",
        _game(),
        sa.Column("seat", sa.Integer, primary_key=True, autoincrement=False),
    )
