"""The tables of reviews, of attached records and of people's puzzles."""

from sqlalchemy import BigInteger, Column, Double, Index, Integer, Table, Text

from bot.db.schema import SERIAL, key, metadata, required
from bot.db.soundness import POSITIVE, restrict
from bot.game.store.schema import SEAT, game_key

reviews = Table("reviews", metadata, game_key(), required("verdicts", Text))

# The last few records that each person attached for a review.
uploads = Table(
    "uploads",
    metadata,
    Column("id", SERIAL, primary_key=True),
    required("user_id", BigInteger),
    Column("seat", Integer),  # theirs, if the record names them
    required("record", Text),
    Column("verdicts", Text),
    Index("uploads_user", "user_id", "id"),
    sqlite_autoincrement=True,
)

# A person's own mistakes, each with the date from which it is to be practised again.
puzzles = Table(
    "puzzles",
    metadata,
    game_key(),
    key("move", Integer),
    required("user_id", BigInteger),
    required("loss", Double),
    required("due_at", Double),
    Column("streak", Integer),
    Index("puzzles_due", "user_id", "due_at"),
)

# The players who have sent their opponent a game's review, which each may do once.
sent_reviews = Table("sent_reviews", metadata, game_key(), key("seat", Integer))

restrict(uploads, seat=SEAT)
restrict(puzzles, move=POSITIVE)
restrict(sent_reviews, seat=SEAT)
