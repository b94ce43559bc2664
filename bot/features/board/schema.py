"""The tables of the touch board."""

from sqlalchemy import BigInteger, Boolean, Double, Index, Integer, Table, Text

from bot.db.schema import key, metadata, required
from bot.db.soundness import restrict
from bot.game.store.schema import SEAT

# The codes in private links, and the cookies for which they were traded.
keys = Table(
    "fleeting_board_keys",
    metadata,
    key("digest", Text),
    required("user_id", BigInteger),
    required("is_code", Boolean),
    required("expires_at", Double),
    Index("fleeting_board_keys_user", "user_id"),
)

# The players who have a game in front of them. With a foreign key, the one statement that renews
# all of a process's rows would wait for each of those games.
looks = Table(
    "fleeting_board_looks",
    metadata,
    key("game", BigInteger),
    key("seat", Integer),
    required("until", Double),
)

restrict(looks, seat=SEAT)
