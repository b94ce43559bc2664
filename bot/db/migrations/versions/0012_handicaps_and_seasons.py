"""Add handicaps, agreements to keep dealing, and a league's divisions and end date.

A league that exists is one division, and has no end date.
"""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

_ZERO = sa.text("0")


def upgrade() -> None:
    op.add_column("games", sa.Column("handicap", sa.Integer, nullable=False, server_default=_ZERO))
    op.add_column(
        "games", sa.Column("evened", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.create_table(
        "rivalries",
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("rival_id", sa.BigInteger, primary_key=True, autoincrement=False),
    )
    op.create_index("rivalries_rival", "rivalries", ["rival_id"])
    game = sa.ForeignKey("games.id", ondelete="CASCADE")
    op.create_table(
        "next_deals",
        sa.Column("game_id", sa.BigInteger, game, primary_key=True, autoincrement=False),
        sa.Column("shard_key", sa.BigInteger, nullable=False),
        sa.Column("due_at", sa.Double, nullable=False),
    )
    op.add_column("tournaments", sa.Column("ends_at", sa.Double))
    op.add_column(
        "entrants", sa.Column("division", sa.Integer, nullable=False, server_default=_ZERO)
    )
    op.add_column("entrants", sa.Column("came", sa.Text))
    op.add_column("legs", sa.Column("time_lead", sa.Integer, nullable=False, server_default=_ZERO))
