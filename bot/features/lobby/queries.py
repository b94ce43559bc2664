"""Queries on lobbies, and on the games that they list."""

from collections.abc import Collection

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Double,
    Update,
    bindparam,
    case,
    delete,
    exists,
    func,
    insert,
    select,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.db.database import Database
from bot.db.prepared import Prepared, Write
from bot.db.soundness import sound
from bot.features.lobby.rules import OpenTable, PostedLobby
from bot.features.lobby.schema import changes, lobbies
from bot.game.model.game import Status
from bot.game.model.posts import PostKind
from bot.game.model.shards import Shards
from bot.game.store.games import OPEN
from bot.game.store.outbox import on_shards
from bot.game.store.schema import games, posts, seats

_POSTED = select(lobbies).where(sound(lobbies))
_OF_SERVER = Prepared(_POSTED.where(lobbies.c.guild_id == bindparam("server")))
_NOTE_CHANGE = Prepared(
    insert(changes).from_select(
        ["guild_id", "due_at"],
        select(lobbies.c.guild_id, bindparam("due", type_=Double)).where(
            lobbies.c.guild_id == bindparam("server", type_=BigInteger)
        ),
    )
)


def note_change(server: int, due_at: float) -> Write:
    """For a game's commit. It writes nothing if the server has no lobby."""
    return Write(_NOTE_CHANGE, {"server": server, "due": due_at})


def _outdating(server: int, at: float) -> Update:
    """The lobby comes due on this date, or once it has rested, unless it is due sooner."""
    soonest = case((lobbies.c.rests_until > at, lobbies.c.rests_until), else_=at)
    own = update(lobbies).filter_by(guild_id=server)
    return own.where(lobbies.c.due_at > soonest).values(due_at=soonest)


def _this(lobby: PostedLobby) -> ColumnElement[bool]:
    return (lobbies.c.guild_id == lobby.server) & (lobbies.c.message_id == lobby.message_id)


class LobbyQueries:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, server: int) -> list[PostedLobby]:
        return [PostedLobby(*row) for row in await self._database.fetch(_OF_SERVER, server=server)]

    async def keep(self, lobby: PostedLobby, now: float) -> None:
        """Of a server's lobbies the newest stands, even if two admins post one at once."""
        row = dict(zip(lobbies.c.keys(), lobby, strict=True))
        new = self._database.insert(lobbies).values(row)
        await self._database.execute(new.on_conflict_do_nothing())
        own = lobbies.c.guild_id == lobby.server, sound(lobbies)
        newest = select(func.max(lobbies.c.message_id)).where(*own).correlate(None)
        older = update(lobbies).where(*own, lobbies.c.message_id < newest.scalar_subquery())
        await self._database.execute(older.values(replaced=True, due_at=now))

    async def drop(self, server: int, messages: Collection[int]) -> None:
        own = delete(lobbies).filter_by(guild_id=server)
        await self._database.execute(own.where(lobbies.c.message_id.in_(messages)))

    async def note_change(self, server: int, due_at: float) -> None:
        await self._database.commit([note_change(server, due_at)])

    async def pass_changes_on(self, shards: Shards, now: float, most: int) -> None:
        """Make the lobbies of so many servers due, for the changes that have been noted."""
        due = select(changes.c.guild_id).where(changes.c.due_at <= now, sound(changes))
        due = due.where(on_shards(shards, changes.c.guild_id)).distinct().limit(most)

        async def pass_on(connection: AsyncConnection) -> None:
            for server in servers:
                await connection.execute(delete(changes).filter_by(guild_id=server))
                await connection.execute(_outdating(server, now))

        if servers := sorted(await self._database.scalars(due)):
            await self._database.transact(pass_on)

    async def due(self, shards: Shards, now: float, most: int) -> list[PostedLobby]:
        query = _POSTED.where(lobbies.c.due_at <= now, on_shards(shards, lobbies.c.guild_id))
        found = await self._database.all(query.order_by(lobbies.c.due_at).limit(most))
        return [PostedLobby(*row) for row in found]

    async def claim(self, lobby: PostedLobby, rests_until: float, retry_at: float) -> bool:
        """Return whether nobody else has. Until it is settled, what it shows is not known."""
        unchanged = update(lobbies).where(_this(lobby)).filter_by(due_at=lobby.due_at)
        claim = unchanged.values(due_at=retry_at, rests_until=rests_until, shown=None)
        return bool(await self._database.execute(claim))

    async def settle(self, lobby: PostedLobby, claimed_until: float) -> None:
        """Store a claimed lobby. One that has changed again meanwhile stays due."""
        unchanged = lobbies.c.due_at == claimed_until
        due_at = case((unchanged, lobby.due_at), else_=lobbies.c.due_at)
        values = {"due_at": due_at, "rests_until": lobby.rests_until, "shown": lobby.shown}
        await self._database.execute(update(lobbies).where(_this(lobby)).values(values))

    async def rest(self, lobby: PostedLobby, until: float) -> None:
        own = update(lobbies).where(_this(lobby))
        await self._database.execute(own.values(due_at=until, rests_until=until))

    async def open_tables(self, server: int) -> list[OpenTable]:
        """The newest first."""
        live = games.c.status == Status.LIVE
        for_anyone = exists().where(
            seats.c.game_id == games.c.id, seats.c.kind == "open", seats.c.user_id.is_(None)
        )
        query = (
            select(games.c.id, live, posts.c.channel_id)
            .join_from(games, posts)
            .where(games.c.server_id == server, games.c.status.in_(OPEN), live | for_anyone)
            .where(posts.c.kind == PostKind.TABLE, sound(posts, "channel_id"))
        )
        found = await self._database.all(query.order_by(games.c.id.desc()))
        return [OpenTable(*row) for row in found]
