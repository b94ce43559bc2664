"""Writing a change: the game, its posts, its events, its results and its action, all or none."""

from collections.abc import Sequence

from sqlalchemy import bindparam, delete, insert
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.events import Change
from bot.model.game import Game
from bot.model.playable_time import Now
from bot.model.posts import StoredGame
from bot.model.queue import Seeker
from bot.model.settings import AdminChange
from bot.model.tournaments.tournament import Tournament
from bot.store import corrections, daily, legs, queue, results, rows, tournaments
from bot.store.actions import Actions
from bot.store.database import Database
from bot.store.differences import differing, row_writes, updating
from bot.store.errors import Conflict
from bot.store.events import Events
from bot.store.prepared import Prepared, Write, write_each
from bot.store.schema import games, moves, posts, seats, servers, turns
from bot.store.servers import log_entry

_PLAY = Prepared(insert(moves))
_TAKE_BACK = Prepared(
    delete(moves).where(moves.c.game_id == bindparam("game"), moves.c.number > bindparam("kept"))
)


class Commits:
    def __init__(self, database: Database, actions: Actions, events: Events) -> None:
        self._database = database
        self._actions = actions
        self._events = events

    async def save(
        self,
        change: Change,
        now: Now,
        due_at: float,
        action: str | None,
        entry: AdminChange | None,
    ) -> None:
        """Raises `Repeated`, `ChannelTaken`, or `Conflict` if the game has changed meanwhile."""
        assert change.before is not None
        old, game = change.before.game, change.game
        values = differing(rows.changing_columns(old), rows.changing_columns(game))
        writes = [
            *self._actions.writes(action, now.wall),
            updating(games, {"id": old.id, "version": old.version}, values)._replace(
                or_else=Conflict
            ),
            *await self._parts(game.id, change, now, due_at),
            *([log_entry(game.scope.server or 0, entry)] if entry else []),
        ]
        # Most taps only move a preview, which is not worth a wait for the disk.
        await self._database.commit(writes, durable=not change.only_previews)

    async def create(
        self,
        change: Change,
        now: Now,
        due_at: float,
        action: str | None,
        after: Game | None,
        paired: Sequence[Seeker],
        tournament: Tournament | None,
    ) -> int:
        """Store a new game, and return its id. Raises as `save` does.

        `after` is a game on which this one was decided, and which must not have changed since.
        Nor must its `tournament`. The `paired` must still be in the queue, and leave it.
        """
        game, first = change.game, self._actions.writes(action, now.wall) + queue.takings(paired)
        if after is not None:
            key = {"id": after.id, "version": after.version}
            bump = updating(games, key, {"version": after.version + 1})
            first.append(bump._replace(or_else=Conflict))
        if tournament is not None:
            first.append(tournaments.unchanged(tournament))

        async def store(connection: AsyncConnection) -> int:
            await write_each(connection, first)
            if game.scope.kept_for is not None:
                server = self._database.insert(servers).on_conflict_do_nothing()
                await connection.execute(
                    server, {"guild_id": game.scope.kept_for, "settings": "{}"}
                )
            values = {**rows.fixed_columns(game), **rows.changing_columns(game)}
            made = await connection.execute(insert(games).returning(games.c.id), values)
            game_id: int = made.scalar_one()
            # A new game has no rated result, so working out its parts reads nothing.
            await write_each(connection, await self._parts(game_id, change, now, due_at))
            return game_id

        return await self._database.transact(store)

    async def _parts(self, game_id: int, change: Change, now: Now, due_at: float) -> list[Write]:
        old, game = change.old, change.game
        key = {"game_id": game_id}
        is_set = old is None or old.clock != game.clock
        writes = row_writes(
            turns, key, _turn(old, None), _turn(game, now.played if is_set else None)
        )
        if old is None or old.seats != game.seats:
            for seat in (0, 1):
                was = rows.seat_columns(old.seats[seat]) if old else None
                writes += row_writes(
                    seats, key | {"seat": seat}, was, rows.seat_columns(game.seats[seat])
                )
        writes += _moves(game_id, old, game)
        writes += _posts(game_id, change.before, change.after)
        writes += [self._events.write(game_id, event, due_at) for event in change.events]
        if game.is_daily and old is None:
            writes.append(daily.beginning(self._database, game_id, game))
        if game.outcome and not (old and old.outcome):
            writes += await results.writes(self._database, game_id, game)
            if game.is_daily and game.position.finished:
                writes.append(daily.finishing(game))
        elif old and old.outcome != game.outcome:
            writes += corrections.writes(self._database, old, game, now.wall)
        return writes + legs.writes(self._database, game_id, change, now.wall)


def _turn(game: Game | None, set_at: float | None) -> rows.Row | None:
    return {**rows.turn_columns(game), "set_at": set_at} if game and not game.outcome else None


def _moves(game_id: int, old: Game | None, game: Game) -> list[Write]:
    stored, wanted = len(old.history.effects) if old else 0, len(game.history.effects)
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
        was, post = old.get(number), new.get(number)
        if was is not post:
            columns = (rows.post_columns(each) if each else None for each in (was, post))
            writes += row_writes(posts, {"game_id": game_id, "number": number}, *columns)
    return writes
