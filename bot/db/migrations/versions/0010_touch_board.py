"""Add the touch board's signed-in browsers, and who has a game in front of them."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "fleeting_board_keys",
        sa.Column("digest", sa.Text, primary_key=True, autoincrement=False),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("is_code", sa.Boolean, nullable=False),
        sa.Column("expires_at", sa.Double, nullable=False),
    )
    op.create_index("fleeting_board_keys_user", "fleeting_board_keys", ["user_id"])
    op.create_table(
        "fleeting_board_looks",
        sa.Column("game", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("seat", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("until", sa.Double, nullable=False),
    )
