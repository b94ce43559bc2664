"""The tables of the lobby."""

from sqlalchemy import BigInteger, Boolean, Column, Double, Index, Table, Text

from bot.db.schema import SERIAL, key, metadata, required

lobbies = Table(
    "lobbies",
    metadata,
    key("guild_id", BigInteger),
    key("message_id", BigInteger),
    required("channel_id", BigInteger),
    required("replaced", Boolean),  # by a newer one, so that it is yet to be deleted
    required("due_at", Double),  # the end of the day, unless it is behind
    required("rests_until", Double),  # it is not edited before then
    Column("shown", Text),  # a digest of the message, if it is known what that shows
    Index("lobbies_due_at", "due_at"),
)

# A game's commit adds a row here, and the scheduler passes it on to the lobby's own row. If games
# wrote to that, they would wait for each other on PostgreSQL, and could deadlock with a tournament.
changes = Table(
    "lobby_changes",
    metadata,
    Column("id", SERIAL, primary_key=True),
    required("guild_id", BigInteger),
    required("due_at", Double),
)
