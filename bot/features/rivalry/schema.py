"""The tables of agreements to keep dealing, and of the deals that are owed."""

from sqlalchemy import BigInteger, Column, Double, Index, Table

from bot.db.schema import key, metadata, required
from bot.game.store.schema import game_key

# A row is one person's consent. It takes two, one each way.
rivalries = Table(
    "rivalries",
    metadata,
    key("user_id", BigInteger),
    Column("rival_id", BigInteger, primary_key=True, autoincrement=False, info={"person": True}),
    Index("rivalries_rival", "rival_id"),
)

# Ended games after which the next is yet to be dealt.
next_deals = Table(
    "next_deals",
    metadata,
    game_key(),
    required("shard_key", BigInteger),
    required("due_at", Double),
)
