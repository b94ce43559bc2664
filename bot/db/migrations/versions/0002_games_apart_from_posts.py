"""Split a game's one row into the game, its seats, its turn, its posts and its events.

This file spells out every name and number that it needs, so that later changes to the model
can't change what it does.
"""

import hashlib
from collections.abc import Callable, Mapping
from typing import Any

import sqlalchemy as sa
from alembic import context, op

revision = "0002"
down_revision = "0001"

_BATCH = 2000  # games
_DROPPED = (
    "channel_id parent_id held_channel player0 player1 level text_mode wants_thread "
    "results_channel preview request asker remark notice seen0 seen1 turn_at stage wake_at "
    "show_at message_id ping_id pinged litter_id wrapped_up"
)
_RENAMED = {
    "guild_id": "server_id",
    "clock": "pace",
    "challenger": "origin_seat",
    "drawn_seats": "seats_drawn",
}
_ADDED: dict[str, Any] = {
    "given_moves": sa.Integer,
    "origin": sa.Text,
    "shard_key": sa.BigInteger,
    "pool": sa.BigInteger,
    "kept_for": sa.BigInteger,
    "ended_rated": sa.Boolean,
}

_OPEN = "status IN ('challenge', 'live')"
# Games with nothing left to show need only their table, and are converted by SQL alone.
_SETTLED = f"NOT {_OPEN} AND show_at IS NULL AND ping_id IS NULL AND litter_id IS NULL"
_FILL_GAMES = """
    UPDATE games SET given_moves = 0, shard_key = guild_id, pool = guild_id, kept_for = guild_id,
        origin = CASE WHEN level IS NULL THEN 'challenge' ELSE 'solo' END,
        ended_rated = rated AND winner IS NOT NULL
    WHERE {batch}"""
_FILL_SEATS = """
    INSERT INTO seats (game_id, seat, kind, user_id, level)
    SELECT id, {seat},
        CASE WHEN status IN ('challenge', 'void') AND challenger <> {seat} THEN 'open'
            WHEN player{seat} > 0 THEN 'person'
            WHEN player{seat} < 0 THEN 'computer'
            ELSE 'forgotten' END,
        CASE WHEN player{seat} > 0 THEN player{seat} END,
        CASE WHEN player{seat} < 0 THEN level END
    FROM games WHERE {batch}"""
_FILL_SETTLED_POSTS = f"""
    INSERT INTO posts (game_id, number, kind, server_id, channel_id, parent_id, language,
        message_id, shown_version, wants_thread)
    SELECT id, 0, 'table', guild_id, channel_id, parent_id, 'en', message_id, version, FALSE
    FROM games WHERE {{batch}} AND {_SETTLED}"""

# What `stage` counted, as the numbers of the alarms.
_RUNG_WITH_CLOCK, _RUNG_WITHOUT = (None, 2, 3, 4), (None, 4)
_WARNINGS = ("reminder", "late", "idle")
_HELD_FOR_WARNING = 2

Row = Mapping[Any, Any]


def upgrade() -> None:
    connection = op.get_bind()
    progress: Callable[[int, int], None] = context.config.attributes["progress"]
    for index in (
        "channel",
        "guild",
        "held_channel",
        "player0",
        "player1",
        "show_at",
        "status",
        "wake_at",
    ):
        op.drop_index(f"games_{index}", "games")
    for name, kind in _ADDED.items():
        op.add_column("games", sa.Column(name, kind))
    tables = _create_tables()
    last = connection.scalar(sa.text("SELECT coalesce(max(id), 0) FROM games"))
    starts = range(0, last, _BATCH)
    steps = len(starts) + len(starts) // 4 + 1  # reshaping `games` takes about a fifth of the time
    for done, start in enumerate(starts):
        progress(done, steps)
        batch = f"id > {start} AND id <= {start + _BATCH}"
        for seat in (0, 1):
            op.execute(_FILL_SEATS.format(batch=batch, seat=seat))
        op.execute(_FILL_SETTLED_POSTS.format(batch=batch))
        op.execute(_FILL_GAMES.format(batch=batch))
        _convert_unsettled(connection, tables, batch)
    progress(len(starts), steps)
    _reshape_games(connection)
    for table in ("results", "tallies", "ratings"):
        op.execute(f"ALTER TABLE {table} RENAME COLUMN guild_id TO pool")
    op.create_index("games_server", "games", ["server_id", "status"])
    op.create_index("games_kept_for", "games", ["kept_for"])
    op.create_index("seats_user", "seats", ["user_id"])
    op.create_index("turns_alarm_at", "turns", ["alarm_at"])
    op.create_index("posts_held_channel", "posts", ["held_channel"], unique=True)
    op.create_index("posts_channel", "posts", ["channel_id", "kind", "game_id"])
    progress(steps, steps)


def _create_tables() -> dict[str, sa.Table]:
    def of_game(name: str, keys: dict[str, Any], needed: dict[str, Any], **others: Any) -> sa.Table:
        parent = sa.ForeignKey("games.id", ondelete="CASCADE")
        return op.create_table(
            name,
            sa.Column("game_id", sa.BigInteger, parent, primary_key=True, autoincrement=False),
            *(
                sa.Column(n, kind, primary_key=True, autoincrement=False)
                for n, kind in keys.items()
            ),
            *(sa.Column(n, kind, nullable=False) for n, kind in needed.items()),
            *(sa.Column(n, kind) for n, kind in others.items()),
            sqlite_with_rowid=False,
        )

    big, number, text, time = sa.BigInteger, sa.Integer, sa.Text, sa.Double
    op.create_table(
        "actions",
        sa.Column("id", text, primary_key=True),
        sa.Column("at", time, nullable=False),
        sqlite_with_rowid=False,
    )
    of_game("seats", {"seat": number}, {"kind": text}, user_id=big, level=text)
    times = ("first_active_at", "second_active_at", "started_at", "held_since", "alarm_at")
    turns = of_game(
        "turns",
        {},
        {**dict.fromkeys(times, time), "holds": number, "since_version": number},
        **dict.fromkeys(("preview_ghost", "request", "remark", "ping"), text),
        **dict.fromkeys(("preview_patch", "request_seat", "remark_seat", "ping_seat"), number),
        rung=number,
    )
    posts = of_game(
        "posts",
        {"number": big},
        {
            "kind": text,
            "channel_id": big,
            "language": text,
            "shown_version": number,
            "wants_thread": sa.Boolean,
        },
        **dict.fromkeys(("server_id", "parent_id", "message_id", "held_channel"), big),
        nonce=text,
    )
    events = of_game(
        "events",
        {"kind": text, "post": big},
        {"version": number, "shard_key": big, "raised_at": time, "needed_by": time, "due_at": time},
    )
    return {"turns": turns, "posts": posts, "events": events}


def _convert_unsettled(connection: sa.Connection, tables: dict[str, sa.Table], batch: str) -> None:
    new: dict[str, list[Row]] = {name: [] for name in tables}
    query = sa.text(f"SELECT * FROM games WHERE {batch} AND NOT ({_SETTLED})")
    for game in connection.execute(query).mappings().all():
        new["posts"] += (posts := _posts(game))
        behind = [(post["kind"], post["number"]) for post in posts if post["shown_version"] < 0]
        if game["status"] in ("challenge", "live"):
            new["turns"].append(_turn(game))
        if game["status"] == "live" and game["level"]:
            behind.append(("computer", 0))  # delivered as nothing if it is the person's turn
        at = game["ended_at"] or game["turn_at"]
        new["events"] += [
            {"game_id": game["id"], "kind": kind, "post": number, "version": game["version"]}
            | {"shard_key": game["guild_id"], "raised_at": at, "due_at": 0}
            # The latest moves first, since their players are the likeliest to be waiting.
            | {"needed_by": -at if kind != "computer" else 2**32 - at}
            for kind, number in behind
        ]
    for name, rows in new.items():
        if rows:
            connection.execute(tables[name].insert(), rows)


def _notice(text: str | None) -> tuple[str | None, int | None]:
    """The kind and the first seat of a 'KIND VERSION SEATS'."""
    kind, _, seats, *_ = *(text or "").split(), "", "", ""
    known = kind in (*_WARNINGS, "turn", "undo", "abort") and seats[:1] in ("0", "1")
    return (kind, int(seats[0])) if known else (None, None)


def _rung(game: Row) -> int | None:
    alarms = _RUNG_WITHOUT if game["clock"] == "none" else _RUNG_WITH_CLOCK
    return alarms[max(0, min(game["stage"], len(alarms) - 1))] if game["status"] == "live" else None


def _warning_owed(game: Row) -> bool:
    unposted = game["notice"] != game["pinged"]
    return bool(_rung(game)) and unposted and _notice(game["notice"])[0] in _WARNINGS


def _turn(game: Row) -> Row:
    patch, _, ghost = (game["preview"] or "").partition(" ")
    ping, seat = _notice(game["notice"])
    ping = None if ping in _WARNINGS else ping
    held_since = game["show_at"] or game["turn_at"]
    return {
        "game_id": game["id"],
        # A spoilt preview stays spoilt, and marks its game alone as damaged.
        "preview_patch": (int(patch) if patch.isdecimal() and len(patch) < 9 else -1)
        if patch
        else None,
        "preview_ghost": ghost or None,
        "request": game["request"],
        "request_seat": game["asker"] if game["request"] else None,
        "remark": game["remark"],
        "remark_seat": game["asker"] if game["remark"] else None,
        "ping": ping,
        "ping_seat": seat if ping else None,
        "first_active_at": game["seen0"],
        "second_active_at": game["seen1"],
        "since_version": 0,  # only a table that is behind has a lower shown_version
        "started_at": game["turn_at"],
        "rung": _rung(game),
        "holds": _HELD_FOR_WARNING if _warning_owed(game) else 0,
        "held_since": held_since if _warning_owed(game) else 0,
        "alarm_at": game["wake_at"] or game["turn_at"],
    }


def _nonce(game: Row, kind: str, key: object) -> str:
    """The one with which the first release may have sent a message just before it stopped."""
    text = f"{game['id']} {game['created_at']} {game['channel_id']} {kind} {key}"
    return hashlib.sha256(text.encode()).hexdigest()[:25]


def _post(game: Row, number: int, kind: str, *, behind: bool, **values: Any) -> Row:
    return {
        "game_id": game["id"],
        "number": number,
        "kind": kind,
        "server_id": game["guild_id"],
        "channel_id": game["channel_id"],
        "parent_id": game["parent_id"],
        "language": "en",
        "message_id": None,
        "nonce": None,
        "shown_version": -1 if behind else game["version"],
        "held_channel": None,
        "wants_thread": False,
        **values,
    }


def _posts(game: Row) -> list[Row]:
    is_open, unshown = game["status"] in ("challenge", "live"), game["show_at"] is not None
    unannounced = game["status"] == "over" and not game["wrapped_up"] and unshown
    table = game["message_id"] or game["litter_id"]
    owed = unannounced or game["message_id"] is None
    posts = [
        _post(
            game,
            0,
            "table",
            behind=unshown or (owed and table is not None),
            message_id=table,
            nonce=_nonce(game, "table", table) if owed else None,
            held_channel=game["held_channel"],
            wants_thread=bool(game["wants_thread"]) and is_open,
        )
    ]
    stale = [game["litter_id"]] if game["message_id"] else []

    # The one ping of the old schema is now a ping or a warning.
    wanted, posted = _notice(game["notice"])[0], game["notice"] == game["pinged"]
    if not (is_open and wanted and posted):
        stale.append(game["ping_id"])
    for number, kind in ((1, "ping"), (2, "warning")) if is_open else ():
        if wanted is None or (wanted in _WARNINGS) != (kind == "warning"):
            posts.append(_post(game, number, kind, behind=False))
        elif posted:
            posts.append(_post(game, number, kind, behind=False, message_id=game["ping_id"]))
        else:
            nonce = _nonce(game, "ping", game["notice"])
            posts.append(_post(game, number, kind, behind=True, nonce=nonce))

    if game["results_channel"] is not None and (is_open or unannounced):
        owed = unannounced and game["winner"] is not None
        place = {"channel_id": game["results_channel"], "parent_id": None}
        result = _nonce(game, "result", None) if owed else None
        posts.append(_post(game, 3, "result", behind=owed, nonce=result, **place))
    return posts + [_post(game, m, "stale", behind=True, message_id=m) for m in stale if m]


def _reshape_games(connection: sa.Connection) -> None:
    on_sqlite = connection.dialect.name == "sqlite"
    # SQLite replaces the table, and would forget the ids of games that have been deleted.
    counter = "SELECT seq FROM sqlite_sequence WHERE name = 'games'"
    last_id = connection.scalar(sa.text(counter)) if on_sqlite else None
    with op.batch_alter_table("games", table_kwargs={"sqlite_autoincrement": True}) as games:
        for name in _DROPPED.split():
            games.drop_column(name)
        for name in ("given_moves", "origin", "shard_key", "ended_rated"):
            games.alter_column(name, nullable=False)
        games.alter_column("guild_id", nullable=True)
    for old, new in _RENAMED.items():
        op.execute(f"ALTER TABLE games RENAME COLUMN {old} TO {new}")
    if last_id is not None:
        op.execute("DELETE FROM sqlite_sequence WHERE name = 'games'")
        op.execute(f"INSERT INTO sqlite_sequence VALUES ('games', {int(last_id)})")
