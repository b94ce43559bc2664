"""Queries on people: their preferences, and forgetting them."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from sqlalchemy import Executable, bindparam, case, delete, exists, literal, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.db.database import Database
from bot.db.errors import Conflict
from bot.db.prepared import Prepared
from bot.db.schema import metadata
from bot.db.soundness import as_stored, one_more, salvaged, sound
from bot.game.model.outbox import OutboxKind
from bot.game.model.pace import DAY
from bot.game.model.posts import UNOPENED, PostKind
from bot.game.model.settings import DirectAlerts, Pings, Preferences, Reach
from bot.game.store.hooks import Hooks
from bot.game.store.marks import Marks
from bot.game.store.rows import quiet_hours_from, quiet_hours_text
from bot.game.store.schema import changes, games, outbox, players, posts, seats, turns

_NAMES = tuple(asdict(Preferences()))
_OF_ONE = Prepared(
    select(*as_stored(players.c[_NAMES])).where(players.c.user_id == bindparam("user"))
)
# With a bad value, the bot neither passes for a person nor sends them messages unasked.
_STAND_INS = {"auto_pass": False, "direct_alerts": DirectAlerts.NEVER}


class People:
    def __init__(self, database: Database, marks: Marks, hooks: Sequence[Hooks]) -> None:
        self._hooks = hooks
        self._database = database
        self._marks = marks

    async def preferences(self, user_id: int) -> Preferences:
        for values in await self._database.fetch(_OF_ONE, user=user_id):
            row = salvaged(players, dict(zip(_NAMES, values, strict=True)), **_STAND_INS)
            return Preferences(
                Pings(row["pings"]),
                bool(row["auto_pass"]),
                bool(row["text_mode"]),
                bool(row["all_reactions"]),
                DirectAlerts(row["direct_alerts"] or DirectAlerts.NEEDED),
                quiet_hours_from(row["quiet_hours"]),
                row["language"],
                row["locale"],
                Reach(row["reach"]) if row["reach"] else None,
            )
        return Preferences()

    async def save(self, user_id: int, **values: Any) -> None:
        """Change some preferences, and leave the others."""
        if quiet := values.get("quiet_hours"):
            values["quiet_hours"] = quiet_hours_text(quiet)
        new = self._database.insert(players).values(
            {**asdict(Preferences()), **values, "user_id": user_id}
        )
        await self._database.execute(
            new.on_conflict_do_update(index_elements=["user_id"], set_=values)
        )

    async def drop_turns_without_a_game(self) -> None:
        """A game that the host has deleted by hand would seem open for ever."""
        await self._database.execute(
            delete(turns).where(~exists().where(games.c.id == turns.c.game_id))
        )

    async def forget(self, user_id: int, now: float) -> None:
        """Remove a person's id from everything. Their opponents keep their games and totals.

        Raises `Conflict` if they have an open game, which must be ended first.
        """
        theirs = select(seats.c.game_id).filter_by(user_id=user_id)
        is_open = seats.c.game_id.in_(select(turns.c.game_id))

        async def remove(connection: AsyncConnection) -> None:
            # First, so that a rematch is either seen below or decided again.
            bump = update(games).values(version=one_more(games.c.version))
            await connection.execute(bump.where(games.c.id.in_(theirs)))
            mark = await self._marks.leave(connection, user_id, now)
            for hooks in self._hooks:
                await hooks.forget(connection, user_id, mark, now)
            await _forget_direct_messages(connection, user_id)
            await connection.execute(self._name_removals(user_id, now))
            # An invitation stays an open seat, which is how a challenge is told from a game.
            kind = case((seats.c.kind == "open", "open"), else_="forgotten")
            blank = update(seats).filter_by(user_id=user_id).values(kind=kind, user_id=None)
            await connection.execute(blank.where(~is_open))
            if await connection.scalar(theirs.limit(1)) is not None:
                raise Conflict
            for table in metadata.sorted_tables:
                if "user_id" in table.c and table not in (seats, changes):
                    await connection.execute(delete(table).filter_by(user_id=user_id))

            await connection.execute(update(changes).filter_by(user_id=user_id).values(user_id=0))

        await self._database.transact(remove, slow=True)

    def _name_removals(self, user_id: int, now: float) -> Executable:
        """An item for each of a person's games, whose messages name them. These go last of all."""
        values: dict[str, object] = {"kind": OutboxKind.NAME_FORGOTTEN.value, "post": 0}
        values |= {"raised_at": now, "due_at": now, "needed_by": now + 30 * DAY}
        # An item with a bad value would be set aside, and the name would stay.
        version = case((sound(games, "version"), games.c.version), else_=0)
        shard_key = case((sound(games, "shard_key"), games.c.shard_key), else_=0)
        own = select(games.c.id, version, shard_key, *map(literal, values.values())).distinct()
        own = own.join_from(games, seats).where(seats.c.user_id == user_id)
        new = self._database.insert(outbox)
        new = new.from_select(["game_id", "version", "shard_key", *values], own)
        again = {"version": new.excluded.version}
        return new.on_conflict_do_update(index_elements=["game_id", "kind", "post"], set_=again)


async def _forget_direct_messages(connection: AsyncConnection, user_id: int) -> None:
    """Drop the ids of a person's direct messages, and the ended games that only they could see."""
    theirs = select(seats.c.game_id).filter_by(user_id=user_id)
    shared = exists().where(seats.c.game_id == games.c.id, seats.c.user_id != user_id)
    unseen = games.c.server_id.is_(None), games.c.ended_at.is_not(None), ~shared
    await connection.execute(delete(games).where(games.c.id.in_(theirs), *unseen))
    own_seat = select(seats.c.seat).filter_by(user_id=user_id, game_id=posts.c.game_id)
    personal = posts.c.game_id.in_(theirs), posts.c.seat.in_(own_seat)
    await connection.execute(delete(posts).where(*personal, posts.c.kind != PostKind.TABLE))
    blank = update(posts).values(channel_id=UNOPENED, message_id=None, nonce=None)
    await connection.execute(blank.where(*personal))
