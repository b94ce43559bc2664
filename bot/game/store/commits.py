"""A change is written all or nothing: the game, its posts, its outbox and the features' rows."""

from collections.abc import Awaitable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from sqlalchemy import bindparam, delete, insert
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.db.database import Database
from bot.db.differences import differing, row_writes, updating
from bot.db.errors import Conflict
from bot.db.prepared import Prepared, Write, write_each
from bot.db.soundness import Row
from bot.game.model.game import Game
from bot.game.model.outbox import Change
from bot.game.model.playable_time import Now
from bot.game.model.posts import StoredGame
from bot.game.model.settings import AdminChange
from bot.game.store import rows
from bot.game.store.actions import Actions
from bot.game.store.games import FREE_CHANNELS
from bot.game.store.hooks import Hooks
from bot.game.store.outbox import OutboxQueries
from bot.game.store.schema import games, moves, posts, seats, servers, turns
from bot.game.store.servers import log_entry

T = TypeVar("T")

_PLAY = Prepared(insert(moves))
_TAKE_BACK = Prepared(
    delete(moves).where(moves.c.game_id == bindparam("game"), moves.c.number > bindparam("kept"))
)


@dataclass
class Commits:
    _database: Database
    _actions: Actions
    _outbox: OutboxQueries
    _hooks: Sequence[Hooks]
    under_way: int = 0  # how many are waiting for the database

    async def save(
        self, change: Change, now: Now, due_at: float, action: str | None, entry: AdminChange | None
    ) -> None:
        """Write a change to a stored game. The scheduler takes up its outbox at `due_at`.

        Raise `Repeated` if the action was made already, `ChannelTaken` if another game holds the
        channel, or `Conflict` if the game has changed since it was read.
        """
        assert change.before is not None
        old = change.before.game
        game = change.game
        values = differing(rows.changing_columns(old), rows.changing_columns(game))
        writes = [
            *self._actions.writes(action, now.wall),
            _unless_changed(old, values),
            *await self._parts(game.id, change, now, due_at),
        ]
        if entry is not None:
            assert game.scope.server is not None  # only a server has admins
            writes.append(log_entry(game.scope.server, entry))
        # Most taps only move a preview, which is not worth a wait for the disk.
        await self._counted(self._database.commit(writes, durable=not change.only_previews))

    async def create(
        self,
        change: Change,
        now: Now,
        due_at: float,
        action: str | None,
        after: Game | None,
        conditions: Sequence[Write],
    ) -> int:
        """Store a new game, and return its id. This fails in the same ways as `save`.

        `after` is a game on which this one was decided, and which must not have changed since.
        The `conditions` are written first, so that any of them can end the transaction.
        """
        game = change.game
        first = [*self._actions.writes(action, now.wall), *conditions]
        if after is not None:
            first.append(_unless_changed(after, {"version": after.version + 1}))

        async def store(connection: AsyncConnection) -> int:
            await write_each(connection, first)
            if game.scope.kept_for is not None:
                new = self._database.insert(servers).on_conflict_do_nothing()
                await connection.execute(new, {"guild_id": game.scope.kept_for, "settings": "{}"})
            values = {**rows.fixed_columns(game), **rows.changing_columns(game)}
            made = await connection.execute(insert(games).returning(games.c.id), values)
            game_id: int = made.scalar_one()
            await write_each(connection, await self._parts(game_id, change, now, due_at))
            return game_id

        return await self._counted(self._database.transact(store))

    async def _counted(self, commit: Awaitable[T]) -> T:
        self.under_way += 1
        try:
            return await commit
        finally:
            self.under_way -= 1

    async def _parts(self, game_id: int, change: Change, now: Now, due_at: float) -> list[Write]:
        old = change.old
        game = change.game
        key = {"game_id": game_id}
        set_at = now.played if old is None or old.clock != game.clock else None
        writes = row_writes(turns, key, _turn(old, None), _turn(game, set_at))
        if old is None or old.seats != game.seats:
            for seat in (0, 1):
                was = rows.seat_columns(old.seats[seat]) if old else None
                seated = rows.seat_columns(game.seats[seat])
                writes += row_writes(seats, key | {"seat": seat}, was, seated)
        writes += _moves(game_id, old, game)
        writes += _posts(game_id, change.before, change.after)
        writes += [self._outbox.write(game_id, item, due_at) for item in change.outbox]
        if game.history.damaged and change.ends_game:
            # The post that holds its channel may be the row that is bad.
            writes.append(Write(FREE_CHANNELS))
        for hooks in self._hooks:
            writes += await hooks.writes(game_id, change, now.wall)
        return writes


def _unless_changed(game: Game, values: Row) -> Write:
    """Update a game's row, or end the transaction if its version is no longer this one."""
    update = updating(games, {"id": game.id, "version": game.version}, values)
    return update._replace(or_else=Conflict)


def _turn(game: Game | None, set_at: float | None) -> Row | None:
    return {**rows.turn_columns(game), "set_at": set_at} if game and not game.outcome else None


def _moves(game_id: int, old: Game | None, game: Game) -> list[Write]:
    stored = len(old.history.effects) if old else 0
    wanted = len(game.history.effects)
    if wanted < stored:
        return [Write(_TAKE_BACK, {"game": game_id, "kept": wanted})]
    return [
        Write(_PLAY, {"game_id": game_id, "number": number, **line._asdict()})
        for number, line in enumerate(game.history.lines(stored), stored + 1)
    ]


def _posts(game_id: int, before: StoredGame | None, after: StoredGame) -> list[Write]:
    old = {post.number: post for post in before.posts} if before else {}
    new = {post.number: post for post in after.posts}
    writes = []
    for number in old | new:
        was = old.get(number)
        post = new.get(number)
        if was is not post:
            columns = (rows.post_columns(each) if each else None for each in (was, post))
            writes += row_writes(posts, {"game_id": game_id, "number": number}, *columns)
    return writes
