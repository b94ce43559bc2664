"""The tables of results, running totals and ratings."""

from sqlalchemy import BigInteger, Column, Double, Index, Integer, Table, Text, TextClause, text

from bot.db.ranges import real
from bot.db.schema import key, metadata, required
from bot.db.soundness import POSITIVE, SIGNED, require_together, restrict
from bot.game.store.schema import POOL, SEAT, game_key

_REVIEWED = text("decisions IS NOT NULL")
_RATED = text("rating_before IS NOT NULL")
# A query must spell it just so, for SQLite to use its index.
RANKED = text("games >= 10")


def _index_where(condition: TextClause, name: str, *columns: str) -> Index:
    return Index(name, *columns, sqlite_where=condition, postgresql_where=condition)


# One row for each person in each ended game: their history and their rating's course.
results = Table(
    "results",
    metadata,
    game_key(),
    key("seat", Integer),
    required("pool", BigInteger),
    required("user_id", BigInteger),
    required("box", Text),
    required("ended_at", Double),
    required("score", Integer),
    required("opponent_score", Integer),
    Column("rating_before", Integer),
    Column("rating_after", Integer),
    # Once the game is reviewed: the player's decisions, and the points that they lost.
    Column("decisions", Integer),
    Column("lost_choosing", Double),
    Column("lost_placing", Double),
    Index("results_history", "user_id", "pool", "ended_at"),
    Index("results_rated", "user_id", "pool", "box", "ended_at"),
    _index_where(_REVIEWED, "results_reviewed", "user_id", "pool", "box", "ended_at"),
    _index_where(_RATED, "results_in_order", "pool", "box", "ended_at", "game_id"),
)

# Running totals, so that stats cost the same however many games are stored. `against` is
# 'people', a level of the computer, or an opponent's id, whose `box` is empty.
tallies = Table(
    "tallies",
    metadata,
    key("user_id", BigInteger),
    key("pool", BigInteger),
    key("against", Text),
    key("box", Text),
    required("games", Integer),
    required("wins", Integer),
    required("played_out", Integer),
    required("score_sum", Integer),
    Column("best", Integer),
    required("empty_sum", Integer),
    required("tiles", Integer),
    Index("tallies_rivals", "user_id", "pool", "box", "games"),
)

ratings = Table(
    "ratings",
    metadata,
    key("pool", BigInteger),
    key("box", Text),
    key("user_id", BigInteger),
    required("mu", Double),
    required("sigma", Double),
    required("games", Integer),
    Index("ratings_board", "pool", "box", "mu", "user_id"),
    _index_where(RANKED, "ratings_ranked", "pool", "box", "mu", "user_id"),
)

# Corrected games after which the ratings are yet to be counted again.
recounts = Table(
    "recounts",
    metadata,
    game_key(),
    required("pool", BigInteger),
    required("box", Text),
    required("version", Integer),  # the game's
    required("due_at", Double),
)

restrict(results, seat=SEAT, pool=POOL, score=SIGNED, opponent_score=SIGNED, decisions=POSITIVE)
restrict(results, rating_before=SIGNED, rating_after=SIGNED)
require_together(
    results, rating_after="rating_before", lost_choosing="decisions", lost_placing="decisions"
)
restrict(tallies, pool=POOL, score_sum=SIGNED, best=SIGNED)
restrict(ratings, pool=POOL, mu=real(-1000, 1000), sigma=real(0.001, 1000), games=POSITIVE)
restrict(recounts, pool=POOL)
