"""What every table is made with, and the tables in which the bot keeps its own books.

A change to any table needs a migration in `migrations/versions`; a test compares them.
Dates are seconds since 1970. People are Discord ids, never names.

Two names of columns carry a promise. A row goes when the person in its `user_id` is forgotten,
and some time after the bot has left the server in its `guild_id`. A table whose name begins with
`fleeting_` is empty in every backup.
"""

from typing import Any

from sqlalchemy import BigInteger, Column, Double, Integer, MetaData, Table, Text

metadata = MetaData()
SERIAL = BigInteger().with_variant(Integer, "sqlite")


def holds_a_person(column: Column[Any]) -> bool:
    """Any column but `user_id` has to say so, with `info={"person": True}`."""
    return column.name == "user_id" or "person" in column.info


def required(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, nullable=False)


def key(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


# The actions of the last minutes, so that none is made twice.
actions = Table(
    "actions", metadata, key("id", Text), required("at", Double), sqlite_with_rowid=False
)

# Which process looks after each shard, and when it was last known to be up.
shards = Table(
    "shards",
    metadata,
    key("shard_count", Integer),
    key("shard_id", Integer),
    Column("owner", Text),
    required("beat_at", Double),
    Column("played", Double, nullable=False, server_default="0"),  # its playable time by then
)

notes = Table("notes", metadata, key("name", Text), required("value", Text))
