"""The tables of reviews and of attached records."""

from sqlalchemy import BigInteger, Column, Index, Integer, Table, Text

from bot.db.schema import SERIAL, metadata, required
from bot.db.soundness import restrict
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

restrict(uploads, seat=SEAT)
