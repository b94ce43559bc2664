"""The tables of the queue."""

from sqlalchemy import BigInteger, Column, Double, Index, Integer, Table, Text

from bot.db.ranges import one_of
from bot.db.schema import key, metadata, required
from bot.db.soundness import MARK, SIGNED, restrict
from bot.features.queue.rules import PACES, VARIANTS

# The queue across servers. The scheduler looks at a row again at its `due_at`.
queue_entries = Table(
    "seekers",
    metadata,
    key("user_id", BigInteger),
    required("variant", Text),
    required("pace", Text),
    required("rating", Integer),
    required("channel_id", BigInteger),
    required("message_id", BigInteger),
    required("joined_at", Double),
    required("due_at", Double),
    Index("seekers_rating", "variant", "pace", "rating", "joined_at"),
    Index("seekers_due_at", "due_at"),
)

# Whom a person never wants to meet in the queue: an id, or a forgotten person's mark.
avoided = Table(
    "avoided",
    metadata,
    key("user_id", BigInteger),
    Column("other_id", BigInteger, primary_key=True, autoincrement=False, info={"person": True}),
    Index("avoided_other", "other_id"),
)

restrict(queue_entries, variant=one_of(VARIANTS), pace=one_of(PACES), rating=SIGNED)
restrict(avoided, other_id=MARK)
