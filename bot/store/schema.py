"""The tables. A change here needs a migration in `migrations/versions`; a test compares them.

Times are seconds since 1970. People are Discord ids, never names.
"""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
)

metadata = MetaData()
_Serial = BigInteger().with_variant(Integer, "sqlite")


def _required(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, nullable=False)


def _key(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def _game_key() -> Column[Any]:
    parent = ForeignKey("games.id", ondelete="CASCADE")
    return Column("game_id", BigInteger, parent, primary_key=True, autoincrement=False)


# `rows.GameRow` explains the columns.
games = Table(
    "games",
    metadata,
    Column("id", _Serial, primary_key=True),
    _required("guild_id", BigInteger),
    _required("channel_id", BigInteger),
    Column("parent_id", BigInteger),
    Column("held_channel", BigInteger),
    _required("status", Text),
    _required("variant", Text),
    _required("revision", Integer),
    _required("circle", Text),
    _required("reserve", Text),
    _required("player0", BigInteger),
    _required("player1", BigInteger),
    _required("challenger", Integer),
    _required("drawn_seats", Boolean),
    Column("level", Text),
    _required("clock", Text),
    _required("rated", Boolean),
    _required("suggestions", Boolean),
    _required("takebacks", Boolean),
    _required("theme", Text),
    _required("text_mode", Boolean),
    _required("wants_thread", Boolean),
    Column("results_channel", BigInteger),
    _required("version", Integer),
    _required("step", Integer),
    Column("preview", Text),
    Column("request", Text),
    Column("asker", Integer),
    Column("remark", Text),
    Column("notice", Text),
    _required("seen0", Double),
    _required("seen1", Double),
    _required("turn_at", Double),
    _required("stage", Integer),
    Column("wake_at", Double),
    Column("ending", Text),
    Column("winner", Integer),
    _required("created_at", Double),
    Column("ended_at", Double),
    Column("show_at", Double),
    Column("message_id", BigInteger),
    Column("ping_id", BigInteger),
    Column("pinged", Text),
    Column("litter_id", BigInteger),
    _required("wrapped_up", Boolean),
    Index("games_held_channel", "held_channel", unique=True),
    Index("games_channel", "channel_id", "id"),
    Index("games_guild", "guild_id", "status"),
    Index("games_status", "status"),
    Index("games_player0", "player0", "status"),
    Index("games_player1", "player1", "status"),
    Index("games_wake_at", "wake_at"),
    Index("games_show_at", "show_at"),
    # An id is never used twice, because old controls carry it.
    sqlite_autoincrement=True,
)

moves = Table(
    "moves",
    metadata,
    _game_key(),
    _key("number", Integer),
    _required("line", Text),
    _required("automatic", Boolean),
)

# One row for each person in each ended game: their history and their rating's course.
results = Table(
    "results",
    metadata,
    _game_key(),
    _key("seat", Integer),
    _required("guild_id", BigInteger),
    _required("user_id", BigInteger),
    _required("box", Text),
    _required("ended_at", Double),
    _required("score", Integer),
    _required("opponent_score", Integer),
    Column("rating_before", Integer),
    Column("rating_after", Integer),
    Index("results_history", "user_id", "guild_id", "ended_at"),
    Index("results_rated", "user_id", "guild_id", "box", "ended_at"),
)

# Running totals, so that stats cost the same however many games are stored. `against` is
# 'people', a level of the computer, or an opponent's id, whose `box` is empty.
tallies = Table(
    "tallies",
    metadata,
    _key("user_id", BigInteger),
    _key("guild_id", BigInteger),
    _key("against", Text),
    _key("box", Text),
    _required("games", Integer),
    _required("wins", Integer),
    _required("played_out", Integer),
    _required("score_sum", Integer),
    Column("best", Integer),
    _required("empty_sum", Integer),
    _required("tiles", Integer),
    Index("tallies_rivals", "user_id", "guild_id", "box", "games"),
)

ratings = Table(
    "ratings",
    metadata,
    _key("guild_id", BigInteger),
    _key("box", Text),
    _key("user_id", BigInteger),
    _required("mu", Double),
    _required("sigma", Double),
    _required("games", Integer),
    Index("ratings_board", "guild_id", "box", "mu", "user_id"),
)

reviews = Table("reviews", metadata, _game_key(), _required("verdicts", Text))

servers = Table(
    "servers",
    metadata,
    _key("guild_id", BigInteger),
    _required("settings", Text),
    Column("removed_at", Double),
    Index("servers_removed_at", "removed_at"),
)

changes = Table(
    "changes",
    metadata,
    Column("id", _Serial, primary_key=True),
    _required("guild_id", BigInteger),
    _required("user_id", BigInteger),
    _required("at", Double),
    _required("name", Text),
    _required("value", Text),
    Index("changes_guild", "guild_id", "id"),
)

players = Table(
    "players",
    metadata,
    _key("user_id", BigInteger),
    _required("pings", Text),
    _required("auto_pass", Boolean),
    _required("text_mode", Boolean),
)

# Which process looks after each shard, and when it was last known to be up.
shards = Table(
    "shards",
    metadata,
    _key("shard_count", Integer),
    _key("shard_id", Integer),
    Column("owner", Text),
    _required("beat_at", Double),
)

notes = Table("notes", metadata, _key("name", Text), _required("value", Text))
