"""Add a person's choice of language, and the locale that Discord gave for a person or a server."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("players", sa.Column("language", sa.Text))
    op.add_column("players", sa.Column("locale", sa.Text))
    op.add_column("servers", sa.Column("locale", sa.Text))
