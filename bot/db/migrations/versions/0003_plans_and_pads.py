"""Add planning boards, the state of a preview's controls, and the choice of all reactions."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("turns", sa.Column("preview_pivot", sa.Integer))
    op.add_column("turns", sa.Column("preview_pad", sa.Text))
    op.add_column(
        "players",
        sa.Column("all_reactions", sa.Boolean, nullable=False, server_default=sa.false()),
    )
    parent = sa.ForeignKey("turns.game_id", ondelete="CASCADE")
    op.create_table(
        "plans",
        sa.Column("game_id", sa.BigInteger, parent, primary_key=True, autoincrement=False),
        sa.Column("seat", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("patches", sa.Text, nullable=False),
    )
