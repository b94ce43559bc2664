"""The tables of games, servers and people. `model` explains the columns, and `rows` converts them.

A clock's times are in its shard's playable time.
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
    Table,
    Text,
    false,
    text,
)

from bot.db.ranges import one_of, real, whole
from bot.db.schema import SERIAL, key, metadata, required
from bot.db.soundness import FURTHEST, MARK, SIGNED, require_together, restrict
from bot.game.model.clock import Hold
from bot.game.model.game import Status
from bot.game.model.outbox import OutboxKind
from bot.game.model.outcome import Ending, Remedy
from bot.game.model.pace import Alarm, Pace
from bot.game.model.pad import Pad
from bot.game.model.posts import PostKind
from bot.game.model.settings import DirectAlerts, Pings, Reach
from bot.game.model.terms import QUEUE_POOL, OriginKind
from bot.game.model.turn import PingReason, RemarkKind, RequestKind
from bot.game.store.rows import HANDICAP, PRIVATE_TABLE, SEAT_KINDS
from engine import variants
from engine.search.levels import SPELLINGS
from renderers import THEMES

_ZERO_AT_FIRST = "skew", "delay", "asked_at", "set_at"  # the last: when the clock last changed
VOID = text("status = 'void'")  # a query must spell it just so, for SQLite to use its index


def game_key(of: str = "games.id") -> Column[Any]:
    parent = ForeignKey(of, ondelete="CASCADE")
    return Column("game_id", BigInteger, parent, primary_key=True, autoincrement=False)


games = Table(
    "games",
    metadata,
    Column("id", SERIAL, primary_key=True),
    required("version", Integer),
    required("step", Integer),
    required("status", Text),
    required("variant", Text),
    required("revision", Integer),
    required("circle", Text),
    required("reserve", Text),
    required("given_moves", Integer),
    required("pace", Text),
    required("rated", Boolean),
    required("suggestions", Boolean),
    required("takebacks", Boolean),
    required("theme", Text),
    required("origin", Text),
    required("origin_seat", Integer),
    required("seats_drawn", Boolean),
    required("created_at", Double),
    Column("server_id", BigInteger),
    required("shard_key", BigInteger),
    Column("pool", BigInteger),
    Column("kept_for", BigInteger),
    Column("ending", Text),
    Column("winner", Integer),
    required("ended_rated", Boolean),
    Column("ended_at", Double),
    Column("correction", Text),
    Column("correction_reason", Text),
    Column("handicap", Integer, nullable=False, server_default=text("0")),
    Column("evened", Boolean, nullable=False, server_default=false()),
    Index("games_server", "server_id", "status"),
    Index("games_kept_for", "kept_for"),
    Index("games_void", "ended_at", sqlite_where=VOID, postgresql_where=VOID),
    # An id is never used twice, because old controls carry it.
    sqlite_autoincrement=True,
    info={"noun": "game"},
)

seats = Table(
    "seats",
    metadata,
    game_key(),
    key("seat", Integer),
    required("kind", Text),
    Column("user_id", BigInteger),
    Column("level", Text),
    Index("seats_user", "user_id"),
    sqlite_with_rowid=False,
)

# The turn and the clock. Only a challenge or a live game has a row here.
turns = Table(
    "turns",
    metadata,
    game_key(),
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
    required("first_active_at", Double),
    required("second_active_at", Double),
    required("since_version", Integer),
    required("started_at", Double),
    Column("rung", Integer),
    required("holds", Integer),
    required("held_since", Double),
    required("alarm_at", Double),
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
    game_key(),
    key("number", BigInteger),
    required("kind", Text),
    Column("server_id", BigInteger),
    required("channel_id", BigInteger),
    Column("parent_id", BigInteger),
    required("language", Text),  # always "en": a post's language is decided when it is shown
    Column("message_id", BigInteger),
    Column("nonce", Text),
    required("shown_version", Integer),
    Column("held_channel", BigInteger),
    required("wants_thread", Boolean),
    Column("guest", Boolean, nullable=False, server_default=false()),
    Column("seat", Integer),
    Column("calls_role", BigInteger),
    Index("posts_held_channel", "held_channel", unique=True),
    Index("posts_channel", "channel_id", "kind", "game_id"),
    sqlite_with_rowid=False,
)

# What is yet to be delivered. The scheduler takes up any item that is still here at `due_at`.
outbox = Table(
    "events",
    metadata,
    game_key(),
    key("kind", Text),
    key("post", BigInteger),
    required("version", Integer),
    required("shard_key", BigInteger),
    required("raised_at", Double),
    required("needed_by", Double),
    required("due_at", Double),
    sqlite_with_rowid=False,
)

moves = Table(
    "moves",
    metadata,
    game_key(),
    key("number", Integer),
    required("line", Text),
    required("automatic", Boolean),
)

servers = Table(
    "servers",
    metadata,
    key("guild_id", BigInteger),
    required("settings", Text),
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
    Column("id", SERIAL, primary_key=True),
    required("guild_id", BigInteger),
    required("user_id", BigInteger),  # 0 once they are forgotten
    required("at", Double),
    required("name", Text),
    required("value", Text),
    Index("changes_guild", "guild_id", "id"),
)

players = Table(
    "players",
    metadata,
    key("user_id", BigInteger),
    required("pings", Text),
    required("auto_pass", Boolean),
    required("text_mode", Boolean),
    Column("all_reactions", Boolean, nullable=False, server_default=false()),
    Column("direct_alerts", Text),
    Column("quiet_hours", Text),  # as in "22:00 07:00 Europe/Berlin"
    Column("language", Text),  # their choice, if they made one
    Column("locale", Text),  # Discord's, unless it is English
    Column("reach", Text),
)

# `marks` explains it.
marks = Table(
    "marks",
    metadata,
    key("mark", BigInteger),
    key("why", Text),
    key("subject", BigInteger),
    Column("until", Double),
)

SEAT = whole(0, 1)
POOL = whole(QUEUE_POOL, 2**63 - 1)._replace(stand_in=QUEUE_POOL)
PACE = one_of(pace for pace in Pace if not pace.is_wait)
VARIANT = one_of(variants.NAMES)
THEME = one_of(THEMES)

restrict(games, status=one_of(Status), variant=VARIANT, pace=PACE, theme=THEME, pool=POOL)
restrict(games, origin=one_of(OriginKind), origin_seat=SEAT, handicap=HANDICAP)
restrict(games, ending=one_of(Ending), winner=SEAT, correction=one_of(Remedy))
restrict(seats, seat=SEAT, kind=one_of(SEAT_KINDS.values()), level=one_of(SPELLINGS))
restrict(turns, preview_pivot=whole(0, 128), preview_pad=one_of(Pad))
restrict(turns, request=one_of(RequestKind), remark=one_of(RemarkKind), ping=one_of(PingReason))
restrict(turns, request_seat=SEAT, remark_seat=SEAT, ping_seat=SEAT, bank_seat=SEAT)
restrict(turns, rung=whole(0, Alarm.IDLE.value), holds=whole(0, sum(Hold)))
restrict(turns, wait=one_of(pace for pace in Pace if pace.is_wait))
restrict(turns, first_bank=real(0, FURTHEST), second_bank=real(0, FURTHEST))
require_together(turns, second_bank="first_bank", preview_ghost="preview_patch")
restrict(posts, kind=one_of([*PostKind, PRIVATE_TABLE]), shown_version=SIGNED, seat=SEAT)
restrict(outbox, kind=one_of(OutboxKind))
restrict(players, pings=one_of(Pings), direct_alerts=one_of(DirectAlerts), reach=one_of(Reach))
restrict(marks, mark=MARK)
