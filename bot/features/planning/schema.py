"""The table of plans."""

from sqlalchemy import Integer, Table, Text

from bot.db.schema import key, metadata, required
from bot.db.soundness import restrict
from bot.game.store.schema import SEAT, game_key

# Each player's planning board, which goes with the game's row in `turns`.
plans = Table(
    "plans",
    metadata,
    game_key("turns.game_id"),
    key("seat", Integer),
    required("patches", Text),  # in order, each as ID:SQUARES, the latter in hexadecimal
)

restrict(plans, seat=SEAT)
