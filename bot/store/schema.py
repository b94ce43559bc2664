"""The tables. A change here needs a migration in `migrations/versions`; a test compares them.

Dates are seconds since 1970. A clock's times are in its shard's playable time.
People are Discord ids, never names.
"""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    false,
    text,
    true,
)

metadata = MetaData()
_Serial = BigInteger().with_variant(Integer, "sqlite")
_REVIEWED = text("decisions IS NOT NULL")
_ZERO_AT_FIRST = "skew", "delay", "asked_at", "set_at"  # the last: when the clock last changed
_RATED = text("rating_before IS NOT NULL")
# A query must spell these just so, for SQLite to use their indexes.
RANKED, OPEN_MATCH = text("games >= 10"), text("state = 'open'")
VOID = text("status = 'void'")


def _required(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, nullable=False)


def _key(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def _tournament_id(*, key: bool = True) -> Column[Any]:
    parent = ForeignKey("tournaments.id", ondelete="CASCADE")
    return Column("tournament_id", BigInteger, parent, primary_key=key, nullable=False)


def _game_key(of: str = "games.id") -> Column[Any]:
    parent = ForeignKey(of, ondelete="CASCADE")
    return Column("game_id", BigInteger, parent, primary_key=True, autoincrement=False)


# `bot.model` explains the columns of the next five tables, and `rows` converts them.
games = Table(
    "games",
    metadata,
    Column("id", _Serial, primary_key=True),
    _required("version", Integer),
    _required("step", Integer),
    _required("status", Text),
    _required("variant", Text),
    _required("revision", Integer),
    _required("circle", Text),
    _required("reserve", Text),
    _required("given_moves", Integer),
    _required("pace", Text),
    _required("rated", Boolean),
    _required("suggestions", Boolean),
    _required("takebacks", Boolean),
    _required("theme", Text),
    _required("origin", Text),
    _required("origin_seat", Integer),
    _required("seats_drawn", Boolean),
    _required("created_at", Double),
    Column("server_id", BigInteger),
    _required("shard_key", BigInteger),
    Column("pool", BigInteger),
    Column("kept_for", BigInteger),
    Column("ending", Text),
    Column("winner", Integer),
    _required("ended_rated", Boolean),
    Column("ended_at", Double),
    Column("correction", Text),
    Column("correction_reason", Text),
    Index("games_server", "server_id", "status"),
    Index("games_kept_for", "kept_for"),
    Index("games_void", "ended_at", sqlite_where=VOID, postgresql_where=VOID),
    # An id is never used twice, because old controls carry it.
    sqlite_autoincrement=True,
)

seats = Table(
    "seats",
    metadata,
    _game_key(),
    _key("seat", Integer),
    _required("kind", Text),
    Column("user_id", BigInteger),
    Column("level", Text),
    Index("seats_user", "user_id"),
    sqlite_with_rowid=False,
)

# The turn and the clock. Only a challenge or a live game has a row here.
turns = Table(
    "turns",
    metadata,
    _game_key(),
    Column("preview_patch", Integer),
    Column("preview_ghost", Text),  # hexadecimal, because it has up to 89 bits
    Column("preview_pivot", Integer),  # the bit length of its mask
    Column("preview_pad", Text),
    Column("request", Text),
    Column("request_seat", Integer),
    Column("remark", Text),
    Column("remark_seat", Integer),
    Column("ping", Text),
    Column("ping_seat", Integer),
    _required("first_active_at", Double),
    _required("second_active_at", Double),
    _required("since_version", Integer),
    _required("started_at", Double),
    Column("rung", Integer),
    _required("holds", Integer),
    _required("held_since", Double),
    _required("alarm_at", Double),
    Column("wait", Text),  # the clock's pace, if it times a wait and not a turn
    Column("first_bank", Double),
    Column("second_bank", Double),
    Column("bank_seat", Integer),
    *(Column(name, Double, nullable=False, server_default="0") for name in _ZERO_AT_FIRST),
    Column("offer_key", Text),  # by which a record of this position is known
    Column("first_quiet_hours", Text),
    Column("second_quiet_hours", Text),
    Index("turns_alarm_at", "alarm_at"),
    sqlite_with_rowid=False,
)

posts = Table(
    "posts",
    metadata,
    _game_key(),
    _key("number", BigInteger),
    _required("kind", Text),
    Column("server_id", BigInteger),
    _required("channel_id", BigInteger),
    Column("parent_id", BigInteger),
    _required("language", Text),  # always "en": a post's language is decided when it is shown
    Column("message_id", BigInteger),
    Column("nonce", Text),
    _required("shown_version", Integer),
    Column("held_channel", BigInteger),
    _required("wants_thread", Boolean),
    Column("guest", Boolean, nullable=False, server_default=false()),
    Column("seat", Integer),
    Column("calls_role", BigInteger),
    Index("posts_held_channel", "held_channel", unique=True),
    Index("posts_channel", "channel_id", "kind", "game_id"),
    sqlite_with_rowid=False,
)

# Events that are yet to be delivered. The scheduler takes up any that is still here at `due_at`.
events = Table(
    "events",
    metadata,
    _game_key(),
    _key("kind", Text),
    _key("post", BigInteger),
    _required("version", Integer),
    _required("shard_key", BigInteger),
    _required("raised_at", Double),
    _required("needed_by", Double),
    _required("due_at", Double),
    sqlite_with_rowid=False,
)

# Each player's planning board, which goes with the game's row in `turns`.
plans = Table(
    "plans",
    metadata,
    _game_key("turns.game_id"),
    _key("seat", Integer),
    _required("patches", Text),  # in order, each as ID:SQUARES, the latter in hexadecimal
)

# The actions of the last minutes, so that none is made twice.
actions = Table(
    "actions", metadata, _key("id", Text), _required("at", Double), sqlite_with_rowid=False
)

moves = Table(
    "moves",
    metadata,
    _game_key(),
    _key("number", Integer),
    _required("line", Text),
    _required("automatic", Boolean),
)

# One row for each person in each ended game: their history and their rating's course.
results = Table(
    "results",
    metadata,
    _game_key(),
    _key("seat", Integer),
    _required("pool", BigInteger),
    _required("user_id", BigInteger),
    _required("box", Text),
    _required("ended_at", Double),
    _required("score", Integer),
    _required("opponent_score", Integer),
    Column("rating_before", Integer),
    Column("rating_after", Integer),
    # Once the game is reviewed: the player's decisions, and the points that they lost.
    Column("decisions", Integer),
    Column("lost_choosing", Double),
    Column("lost_placing", Double),
    Index("results_history", "user_id", "pool", "ended_at"),
    Index("results_rated", "user_id", "pool", "box", "ended_at"),
    Index(
        "results_reviewed",
        *("user_id", "pool", "box", "ended_at"),
        sqlite_where=_REVIEWED,
        postgresql_where=_REVIEWED,
    ),
    Index(
        "results_in_order",
        *("pool", "box", "ended_at", "game_id"),
        sqlite_where=_RATED,
        postgresql_where=_RATED,
    ),
)

# Running totals, so that stats cost the same however many games are stored. `against` is
# 'people', a level of the computer, or an opponent's id, whose `box` is empty.
tallies = Table(
    "tallies",
    metadata,
    _key("user_id", BigInteger),
    _key("pool", BigInteger),
    _key("against", Text),
    _key("box", Text),
    _required("games", Integer),
    _required("wins", Integer),
    _required("played_out", Integer),
    _required("score_sum", Integer),
    Column("best", Integer),
    _required("empty_sum", Integer),
    _required("tiles", Integer),
    Index("tallies_rivals", "user_id", "pool", "box", "games"),
)

ratings = Table(
    "ratings",
    metadata,
    _key("pool", BigInteger),
    _key("box", Text),
    _key("user_id", BigInteger),
    _required("mu", Double),
    _required("sigma", Double),
    _required("games", Integer),
    Index("ratings_board", "pool", "box", "mu", "user_id"),
    Index(
        "ratings_ranked",
        *("pool", "box", "mu", "user_id"),
        sqlite_where=RANKED,
        postgresql_where=RANKED,
    ),
)

# Corrected games after which the ratings are yet to be counted again.
recounts = Table(
    "recounts",
    metadata,
    _game_key(),
    _required("pool", BigInteger),
    _required("box", Text),
    _required("version", Integer),  # the game's
    _required("due_at", Double),
)

reviews = Table("reviews", metadata, _game_key(), _required("verdicts", Text))

# The last few records that each person attached for a review.
uploads = Table(
    "uploads",
    metadata,
    Column("id", _Serial, primary_key=True),
    _required("user_id", BigInteger),
    Column("seat", Integer),  # theirs, if the record names them
    _required("record", Text),
    Column("verdicts", Text),
    Index("uploads_user", "user_id", "id"),
    sqlite_autoincrement=True,
)

daily_deals = Table(
    "daily_deals",
    metadata,
    _key("day", Integer),
    _required("record", Text),
    _required("par", Integer),
)

daily_attempts = Table(
    "daily_attempts",
    metadata,
    _game_key(),
    _required("day", Integer),
    _required("user_id", BigInteger),
    Column("margin", Integer),  # once it is played out
    Column("ranked_at", Double),  # when, if that was before the day closed
    Index("daily_attempts_user", "user_id", "day", unique=True),
    Index("daily_attempts_day", "day", "margin", "ranked_at"),
)

# The computer's move in each position that someone has reached, for the last two days.
daily_answers = Table(
    "daily_answers", metadata, _key("day", Integer), _key("position", Text), _required("line", Text)
)

# An attempt is ranked in each server in which it was opened on its day.
daily_entries = Table(
    "daily_entries",
    metadata,
    _game_key("daily_attempts.game_id"),
    _key("guild_id", BigInteger),
    _required("day", Integer),
    Index("daily_entries_guild", "guild_id", "day"),
)

# Each server's posted ranking of a day. It is due while it names someone who has been forgotten.
rankings = Table(
    "rankings",
    metadata,
    _key("guild_id", BigInteger),
    _key("day", Integer),
    *(_required(name, BigInteger) for name in ("channel_id", "message_id")),
    Column("due_at", Double),
    Index("rankings_due_at", "due_at"),
)

# `bot.model.tournaments` explains the next five tables, and `tournament_rows` converts them.
tournaments = Table(
    "tournaments",
    metadata,
    Column("id", _Serial, primary_key=True),
    *(_required(name, BigInteger) for name in ("guild_id", "channel_id")),
    *(Column(name, BigInteger) for name in ("role_id", "organiser_id", "message_id")),
    *(_required(name, Text) for name in ("name", "format", "variant", "pace", "theme", "zone")),
    _required("stage", Text),
    Column("repeats", Text),
    *(_required(name, Boolean) for name in ("rated", "suggestions", "crown_owed")),
    *(_required(name, Integer) for name in ("version", "legs", "edition", "misses", "round")),
    *(_required(name, Integer) for name in ("rounds", "notices_made", "serial", "news", "shown")),
    *(Column(name, Integer) for name in ("swiss_rounds", "champion")),
    _required("created_at", Double),
    *(Column(name, Double) for name in ("starts_at", "anchor", "ended_at")),
    Column("due_at", Double),  # when the scheduler next looks at it
    Index("tournaments_guild", "guild_id", "id"),
    Index("tournaments_due_at", "due_at"),
    sqlite_autoincrement=True,
)

entrants = Table(
    "entrants",
    metadata,
    _tournament_id(),
    _key("player", Integer),
    Column("user_id", BigInteger),
    _required("checked_in", Boolean),
    Column("gone", Text),
    Index("entrants_user", "user_id"),
)

matches = Table(
    "matches",
    metadata,
    _tournament_id(),
    _key("number", Integer),
    _required("round", Integer),
    _required("slot", Integer),
    _required("changed_in", Integer),  # a version of the tournament
    *(Column(name, Integer) for name in ("first_player", "second_player", "awarded")),
    _required("state", Text),
    Column("flat", Boolean, nullable=False, server_default=false()),
    Index("matches_changed", "tournament_id", "changed_in"),
    Index(
        "matches_open",
        *("tournament_id", "number"),
        sqlite_where=OPEN_MATCH,
        postgresql_where=OPEN_MATCH,
    ),
)

legs = Table(
    "legs",
    metadata,
    _game_key(),
    _tournament_id(key=False),
    *(_required(name, Integer) for name in ("match_number", "number", "margin", "changed_in")),
    Column("thread_id", BigInteger),
    Column("ending", Text),
    Column("winner", Integer),
    Index("legs_match", "tournament_id", "match_number", "number", unique=True),
    Index("legs_changed", "tournament_id", "changed_in"),
)

notices = Table(
    "notices",
    metadata,
    _tournament_id(),
    _key("number", Integer),
    _required("kind", Text),
    _required("subject", Integer),
    Column("owed", Boolean, nullable=False, server_default=true()),
    Column("message_id", BigInteger),  # so that a forgotten person's name can be taken out
)

# Whom the bot last gave each champion's role, and when their tournament ended.
crowns = Table(
    "crowns",
    metadata,
    _key("role_id", BigInteger),
    _required("guild_id", BigInteger),
    _required("user_id", BigInteger),
    _required("since", Double),
)

servers = Table(
    "servers",
    metadata,
    _key("guild_id", BigInteger),
    _required("settings", Text),
    Column("removed_at", Double),
    Column("role_called_at", Double),
    Column("ranking_due_at", Double),  # the daily deal's
    Column("ranking_posted", Integer),  # the last day whose ranking is dealt with
    Column("locale", Text),  # Discord's, unless it is English
    Index("servers_ranking_due_at", "ranking_due_at"),
    Index("servers_removed_at", "removed_at"),
)

changes = Table(
    "changes",
    metadata,
    Column("id", _Serial, primary_key=True),
    _required("guild_id", BigInteger),
    _required("user_id", BigInteger),  # 0 once they are forgotten
    _required("at", Double),
    _required("name", Text),
    _required("value", Text),
    Index("changes_guild", "guild_id", "id"),
)

players = Table(
    "players",
    metadata,
    _key("user_id", BigInteger),
    _required("pings", Text),
    _required("auto_pass", Boolean),
    _required("text_mode", Boolean),
    Column("all_reactions", Boolean, nullable=False, server_default=false()),
    Column("direct_alerts", Text),
    Column("quiet_hours", Text),  # as in "22:00 07:00 Europe/Berlin"
    Column("language", Text),  # their choice, if they made one
    Column("locale", Text),  # Discord's, unless it is English
)

# The queue across servers. The scheduler looks at a row again at its `due_at`.
seekers = Table(
    "seekers",
    metadata,
    _key("user_id", BigInteger),
    _required("variant", Text),
    _required("pace", Text),
    _required("rating", Integer),
    _required("channel_id", BigInteger),
    _required("message_id", BigInteger),
    _required("joined_at", Double),
    _required("due_at", Double),
    Index("seekers_rating", "variant", "pace", "rating", "joined_at"),
    Index("seekers_due_at", "due_at"),
)

# Whom a person never wants to meet in the queue: an id, or a forgotten person's mark.
avoided = Table(
    "avoided",
    metadata,
    _key("user_id", BigInteger),
    _key("other_id", BigInteger),
    Index("avoided_other", "other_id"),
)

# `marks` explains it.
marks = Table(
    "marks",
    metadata,
    _key("mark", BigInteger),
    _key("why", Text),
    _key("subject", BigInteger),
    Column("until", Double),
)

# Which process looks after each shard, and when it was last known to be up.
shards = Table(
    "shards",
    metadata,
    _key("shard_count", Integer),
    _key("shard_id", Integer),
    Column("owner", Text),
    _required("beat_at", Double),
    Column("played", Double, nullable=False, server_default="0"),  # its playable time by then
)

notes = Table("notes", metadata, _key("name", Text), _required("value", Text))
