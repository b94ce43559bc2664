"""The tables of the daily deal."""

from sqlalchemy import BigInteger, Column, Double, Index, Integer, Table, Text

from bot.db.ranges import whole
from bot.db.schema import key, metadata, required
from bot.db.soundness import SIGNED, require_together, restrict
from bot.game.store.schema import game_key

deals = Table(
    "daily_deals", metadata, key("day", Integer), required("record", Text), required("par", Integer)
)

attempts = Table(
    "daily_attempts",
    metadata,
    game_key(),
    required("day", Integer),
    required("user_id", BigInteger),
    Column("margin", Integer),  # once it is played out
    Column("ranked_at", Double),  # when, if that was before the day closed
    Index("daily_attempts_user", "user_id", "day", unique=True),
    Index("daily_attempts_day", "day", "margin", "ranked_at"),
)

# The computer's move in each position that someone has reached, for the last two days.
answers = Table(
    "daily_answers", metadata, key("day", Integer), key("position", Text), required("line", Text)
)

# An attempt is ranked in each server in which it was opened on its day.
entries = Table(
    "daily_entries",
    metadata,
    game_key("daily_attempts.game_id"),
    key("guild_id", BigInteger),
    required("day", Integer),
    Index("daily_entries_guild", "guild_id", "day"),
)

# Each server's posted ranking of a day. It is due while it names someone who has been forgotten.
rankings = Table(
    "rankings",
    metadata,
    key("guild_id", BigInteger),
    key("day", Integer),
    *(required(name, BigInteger) for name in ("channel_id", "message_id")),
    Column("due_at", Double),
    Index("rankings_due_at", "due_at"),
)

for _table in (deals, attempts, answers, entries, rankings):
    restrict(_table, day=whole(0, 200_000))
restrict(deals, par=SIGNED)
restrict(attempts, margin=SIGNED)
require_together(attempts, margin="ranked_at")
