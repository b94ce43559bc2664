"""The tables of tournaments. `rules` explains the columns, and `queries.rows` converts them."""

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
    true,
)

from bot.db.ranges import one_of, whole
from bot.db.schema import SERIAL, key, metadata, required
from bot.db.soundness import POSITIVE, SIGNED, restrict
from bot.features.tournaments.rules.entrant import Came, Exit
from bot.features.tournaments.rules.format import MOST_ENTRANTS, Format, Repeat
from bot.features.tournaments.rules.match import LegEnd, State
from bot.features.tournaments.rules.notices import NoticeKind
from bot.features.tournaments.rules.tournament import Stage
from bot.game.store.schema import PACE, SEAT, THEME, VARIANT, game_key

OPEN_MATCH = text("state = 'open'")  # spelt just so, for SQLite to use its index


def _tournament_id(*, is_key: bool = True) -> Column[Any]:
    parent = ForeignKey("tournaments.id", ondelete="CASCADE")
    return Column("tournament_id", BigInteger, parent, primary_key=is_key, nullable=False)


tournaments = Table(
    "tournaments",
    metadata,
    Column("id", SERIAL, primary_key=True),
    *(required(name, BigInteger) for name in ("guild_id", "channel_id")),
    Column("role_id", BigInteger),
    Column("organiser_id", BigInteger, info={"person": True}),
    Column("message_id", BigInteger),
    *(required(name, Text) for name in ("name", "format", "variant", "pace", "theme", "zone")),
    required("stage", Text),
    Column("repeats", Text),
    *(required(name, Boolean) for name in ("rated", "suggestions", "crown_owed")),
    *(required(name, Integer) for name in ("version", "legs", "edition", "misses", "round")),
    *(required(name, Integer) for name in ("rounds", "notices_made", "serial", "news", "shown")),
    *(Column(name, Integer) for name in ("swiss_rounds", "champion")),
    required("created_at", Double),
    *(Column(name, Double) for name in ("starts_at", "ends_at", "anchor", "ended_at")),
    Column("due_at", Double),  # when the scheduler next looks at it
    Index("tournaments_guild", "guild_id", "id"),
    Index("tournaments_due_at", "due_at"),
    sqlite_autoincrement=True,
    info={"noun": "event"},
)

entrants = Table(
    "entrants",
    metadata,
    _tournament_id(),
    key("player", Integer),
    Column("user_id", BigInteger),
    required("checked_in", Boolean),
    Column("gone", Text),
    Column("division", Integer, nullable=False, server_default=text("0")),
    Column("came", Text),
    Index("entrants_user", "user_id"),
)

matches = Table(
    "matches",
    metadata,
    _tournament_id(),
    key("number", Integer),
    required("round", Integer),
    required("slot", Integer),
    required("changed_in", Integer),  # a version of the tournament
    *(Column(name, Integer) for name in ("first_player", "second_player", "awarded")),
    required("state", Text),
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
    game_key(),
    _tournament_id(is_key=False),
    *(required(name, Integer) for name in ("match_number", "number", "margin", "changed_in")),
    Column("thread_id", BigInteger),
    Column("ending", Text),
    Column("winner", Integer),
    # The seconds by which seat 0 had more time left at the end.
    Column("time_lead", Integer, nullable=False, server_default=text("0")),
    Index("legs_match", "tournament_id", "match_number", "number", unique=True),
    Index("legs_changed", "tournament_id", "changed_in"),
)

notices = Table(
    "notices",
    metadata,
    _tournament_id(),
    key("number", Integer),
    required("kind", Text),
    required("subject", Integer),
    Column("owed", Boolean, nullable=False, server_default=true()),
    Column("message_id", BigInteger),  # so that a forgotten person's name can be taken out
)

# Whom the bot last gave each champion's role, and when their tournament ended.
crowns = Table(
    "crowns",
    metadata,
    key("role_id", BigInteger),
    required("guild_id", BigInteger),
    required("user_id", BigInteger),
    required("since", Double),
)

restrict(tournaments, format=one_of(Format), stage=one_of(Stage), repeats=one_of(Repeat))
restrict(tournaments, variant=VARIANT, pace=PACE, theme=THEME, legs=whole(1, 2), edition=POSITIVE)
restrict(entrants, gone=one_of(Exit), came=one_of(Came), division=whole(0, MOST_ENTRANTS))
restrict(matches, state=one_of(State), awarded=SEAT)
restrict(legs, number=whole(1, 2), margin=SIGNED, ending=one_of(LegEnd), winner=SEAT)
restrict(legs, time_lead=SIGNED)
restrict(notices, kind=one_of(NoticeKind))
