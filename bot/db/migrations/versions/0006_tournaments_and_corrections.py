"""Add tournaments, and corrected results."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def _required(kind: Any, names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names.split()]


def _optional(kind: Any, names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind) for name in names.split()]


def _key(name: str, kind: Any = sa.Integer, of: str | None = None) -> sa.Column[Any]:
    parent = [sa.ForeignKey(of, ondelete="CASCADE")] if of else []
    return sa.Column(name, kind, *parent, primary_key=True, autoincrement=False)


def _tournament_key() -> sa.Column[Any]:
    return _key("tournament_id", sa.BigInteger, "tournaments.id")


def _partial_index(name: str, table: str, columns: str, where: str) -> None:
    only = sa.text(where)
    op.create_index(name, table, columns.split(), sqlite_where=only, postgresql_where=only)


def upgrade() -> None:
    _corrections()
    _tournaments()
    _their_parts()


def _corrections() -> None:
    for column in _optional(sa.Text, "correction correction_reason"):
        op.add_column("games", column)
    rated = "rating_before IS NOT NULL"
    _partial_index("results_in_order", "results", "pool box ended_at game_id", rated)
    _partial_index("ratings_ranked", "ratings", "pool box mu user_id", "games >= 10")
    op.create_table(
        "recounts",
        _key("game_id", sa.BigInteger, "games.id"),
        *_required(sa.BigInteger, "pool"),
        *_required(sa.Text, "box"),
        *_required(sa.Integer, "version"),
        *_required(sa.Double, "due_at"),
    )


def _tournaments() -> None:
    op.create_table(
        "tournaments",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        *_required(sa.BigInteger, "guild_id channel_id"),
        *_optional(sa.BigInteger, "role_id organiser_id message_id"),
        *_required(sa.Text, "name format variant pace theme zone stage"),
        *_optional(sa.Text, "repeats"),
        *_required(sa.Boolean, "rated suggestions crown_owed"),
        *_required(sa.Integer, "version legs edition misses round rounds"),
        *_required(sa.Integer, "notices_made serial news shown"),
        *_optional(sa.Integer, "swiss_rounds champion"),
        *_required(sa.Double, "created_at"),
        *_optional(sa.Double, "starts_at anchor ended_at due_at"),
        sqlite_autoincrement=True,
    )
    op.create_index("tournaments_guild", "tournaments", ["guild_id", "id"])
    op.create_index("tournaments_due_at", "tournaments", ["due_at"])
    op.create_table(
        "crowns",
        _key("role_id", sa.BigInteger),
        *_required(sa.BigInteger, "guild_id user_id"),
        *_required(sa.Double, "since"),
    )


def _their_parts() -> None:
    op.create_table(
        "entrants",
        _tournament_key(),
        _key("player"),
        *_optional(sa.BigInteger, "user_id"),
        *_required(sa.Boolean, "checked_in"),
        *_optional(sa.Text, "gone"),
    )
    op.create_index("entrants_user", "entrants", ["user_id"])
    op.create_table(
        "matches",
        _tournament_key(),
        _key("number"),
        *_required(sa.Integer, "round slot changed_in"),
        *_optional(sa.Integer, "first_player second_player awarded"),
        *_required(sa.Text, "state"),
    )
    op.create_index("matches_changed", "matches", ["tournament_id", "changed_in"])
    _partial_index("matches_open", "matches", "tournament_id number", "state = 'open'")
    parent = sa.ForeignKey("tournaments.id", ondelete="CASCADE")
    op.create_table(
        "legs",
        _key("game_id", sa.BigInteger, "games.id"),
        sa.Column("tournament_id", sa.BigInteger, parent, nullable=False),
        *_required(sa.Integer, "match_number number margin changed_in"),
        *_optional(sa.BigInteger, "thread_id"),
        *_optional(sa.Text, "ending"),
        *_optional(sa.Integer, "winner"),
    )
    op.create_index("legs_match", "legs", ["tournament_id", "match_number", "number"], unique=True)
    op.create_index("legs_changed", "legs", ["tournament_id", "changed_in"])
    op.create_table(
        "notices",
        _tournament_key(),
        _key("number"),
        *_required(sa.Text, "kind"),
        *_required(sa.Integer, "subject"),
    )
