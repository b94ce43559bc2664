"""Run the clocks on playable time, and add what keeps results and forgetting fair.

Each shard's playable time goes on from the date of its last beat, so a clock's times stay as they
are.
"""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_WAITS_FOR_A_WARNING = "holds IN (2, 10)"
_IDLE_WARNING, _LATE_WARNING = 4, 3
_OWN_GAME = "FROM games WHERE games.id = turns.game_id"


def upgrade() -> None:
    _add_playable_time()
    _keep_quiet_hours()
    _warn_idle_players_again()
    _keep_results()
    _add_guards()
    void = sa.text("status = 'void'")
    op.create_index("games_void", "games", ["ended_at"], sqlite_where=void, postgresql_where=void)


def _add_playable_time() -> None:
    op.add_column("shards", sa.Column("played", sa.Double, nullable=False, server_default="0"))
    for name in ("skew", "delay", "set_at", "asked_at"):
        op.add_column("turns", sa.Column(name, sa.Double, nullable=False, server_default="0"))
    connection = op.get_bind()
    query = sa.text("SELECT shard_count, beat_at FROM shards ORDER BY beat_at DESC")
    if (latest := connection.execute(query).first()) is None:
        return
    count, beat_at = latest
    # From here on the table has a row for each shard of one count.
    op.execute(f"DELETE FROM shards WHERE shard_count != {count}")
    new = sa.text(
        "INSERT INTO shards (shard_count, shard_id, beat_at) VALUES (:count, :shard, :at) "
        "ON CONFLICT DO NOTHING"
    )
    connection.execute(new, [{"count": count, "shard": n, "at": beat_at} for n in range(count)])
    op.execute("UPDATE shards SET played = beat_at")
    # A bank stood still while a warning was owed, and now runs.
    shard = f"(SELECT shard_key / 4194304 % {count} {_OWN_GAME})"
    played = f"(SELECT played FROM shards WHERE shard_id = {shard})"
    connection.execute(
        sa.text(
            f"UPDATE turns SET started_at = started_at + {played} - held_since, "
            f"alarm_at = alarm_at + {played} - held_since, held_since = {played} "
            f"WHERE {_WAITS_FOR_A_WARNING} AND held_since < {played}"
        )
    )


def _keep_quiet_hours() -> None:
    for seat, name in enumerate(("first_quiet_hours", "second_quiet_hours")):
        op.add_column("turns", sa.Column(name, sa.Text))
        op.execute(
            f"UPDATE turns SET {name} = (SELECT quiet_hours FROM players JOIN seats USING (user_id)"
            f" WHERE seats.game_id = turns.game_id AND seat = {seat})"
        )


def _warn_idle_players_again() -> None:
    """They were told that the game would merely end. A rated one is now lost instead."""
    op.execute(
        f"UPDATE turns SET alarm_at = 0, rung = (SELECT CASE WHEN pace != 'none' THEN "
        f"{_LATE_WARNING} END {_OWN_GAME}) WHERE rung = {_IDLE_WARNING} AND holds = 0 "
        f"AND (SELECT rated AND origin != 'tournament' {_OWN_GAME})"
    )


def _keep_results() -> None:
    """Standings are counted afresh from the matches, so an ended event's say how to count them."""
    op.add_column(
        "matches", sa.Column("flat", sa.Boolean, nullable=False, server_default=sa.false())
    )
    ended = "SELECT id FROM tournaments WHERE ended_at IS NOT NULL"
    op.execute(f"UPDATE matches SET flat = true WHERE tournament_id IN ({ended})")


def _add_guards() -> None:
    op.add_column("turns", sa.Column("offer_key", sa.Text))
    op.add_column(
        "notices", sa.Column("owed", sa.Boolean, nullable=False, server_default=sa.true())
    )
    op.add_column("notices", sa.Column("message_id", sa.BigInteger))
    op.create_table(
        "daily_answers",
        sa.Column("day", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("position", sa.Text, primary_key=True),
        sa.Column("line", sa.Text, nullable=False),
    )
    op.create_table(
        "rankings",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("day", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("message_id", sa.BigInteger, nullable=False),
        sa.Column("due_at", sa.Double),
    )
    op.create_index("rankings_due_at", "rankings", ["due_at"])
    op.create_table(
        "marks",
        sa.Column("mark", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("why", sa.Text, primary_key=True),
        sa.Column("subject", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("until", sa.Double),
    )
