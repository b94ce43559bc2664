"""Queries on games and their moves."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, fields, replace
from typing import Any

from sqlalchemy import ColumnElement, Executable, bindparam, delete, insert, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import results
from bot.store.database import Database
from bot.store.errors import Conflict
from bot.store.rows import OPEN, GameRow, MoveRow, Result, Status
from bot.store.schema import games, moves, reviews, servers

_FIELDS = tuple(field.name for field in fields(GameRow))

# The statements of every move are built once.
_BY_ID = select(games).where(games.c.id == bindparam("game"))
_BY_CHANNEL = select(games).where(games.c.held_channel == bindparam("channel"))
_MOVES = (
    select(moves.c.line, moves.c.automatic)
    .where(moves.c.game_id == bindparam("game"))
    .order_by(moves.c.number)
)
_UPDATE = update(games).where(games.c.id == bindparam("game"))
_UPDATE_IF_CURRENT = _UPDATE.where(games.c.version == bindparam("read"))
_APPEND = insert(moves)


async def rows(connection: AsyncConnection, query: Executable, **values: object) -> list[GameRow]:
    found = await connection.execute(query, values)
    return [GameRow(**dict(zip(_FIELDS, row, strict=True))) for row in found]


class Games:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def _all(self, query: Executable, **values: object) -> list[GameRow]:
        async with self._database.reading() as connection:
            return await rows(connection, query, **values)

    async def _one(self, query: Executable, **values: object) -> GameRow | None:
        return next(iter(await self._all(query, **values)), None)

    async def get(self, game_id: int) -> GameRow | None:
        return await self._one(_BY_ID, game=game_id)

    async def holding(self, channel_id: int) -> GameRow | None:
        """The game or challenge that holds a channel."""
        return await self._one(_BY_CHANNEL, channel=channel_id)

    async def latest(self, channel_id: int, *statuses: Status) -> GameRow | None:
        query = select(games).where(games.c.channel_id == channel_id, games.c.status.in_(statuses))
        return await self._one(query.order_by(games.c.id.desc()).limit(1))

    async def open_in(self, guild_id: int) -> list[GameRow]:
        query = select(games).where(games.c.guild_id == guild_id, games.c.status.in_(OPEN))
        return sorted(await self._all(query), key=lambda row: row.id)

    async def open_for(self, user_id: int) -> list[GameRow]:
        """A person's games and challenges, in every server."""
        seats: list[ColumnElement[bool]] = [
            (seat == user_id) & games.c.status.in_(OPEN)
            for seat in (games.c.player0, games.c.player1)
        ]
        return sorted(await self._all(select(games).where(or_(*seats))), key=lambda row: row.id)

    async def places(self) -> list[tuple[int, int, int]]:
        """The id, server and channel of every open game."""
        query = select(games.c.id, games.c.guild_id, games.c.channel_id)
        async with self._database.reading() as connection:
            found = await connection.execute(query.where(games.c.status.in_(OPEN)))
            return [(game, guild, channel) for game, guild, channel in found]

    async def moves(self, game_id: int) -> list[MoveRow]:
        async with self._database.reading() as connection:
            return [MoveRow(*row) for row in await connection.execute(_MOVES, {"game": game_id})]

    async def create(self, row: GameRow, played: Sequence[MoveRow] = ()) -> GameRow:
        """Raises `Conflict` when the channel is held."""
        values = {name: value for name, value in asdict(row).items() if name != "id"}
        server = self._database.insert(servers).values(guild_id=row.guild_id, settings="{}")
        async with self._database.writing() as connection:
            await connection.execute(server.on_conflict_do_nothing())
            made = await connection.execute(insert(games).returning(games.c.id), values)
            row = replace(row, id=made.scalar_one())
            await _append(connection, row.id, 0, played)
        return row

    async def save(
        self,
        before: GameRow,
        after: GameRow,
        *,
        kept: int = 0,
        played: Sequence[MoveRow] = (),
        take_back: bool = False,
        ended: tuple[str, Sequence[Result]] | None = None,
    ) -> None:
        """Write a change in one transaction, or raise `Conflict` if `before` is out of date.

        `played` follows the first `kept` moves; `take_back` drops the others first. `ended`
        gives the box and the results of a game that ends with this change.
        """
        values: dict[str, Any] = {
            name: value
            for name in _FIELDS
            if (value := getattr(after, name)) != getattr(before, name)
        }
        values["show_at"] = after.show_at
        alone = not (played or take_back or ended)
        async with self._database.writing(one_statement=alone) as connection:
            values |= {"game": before.id, "read": before.version}
            if not (await connection.execute(_UPDATE_IF_CURRENT, values)).rowcount:
                raise Conflict
            if take_back:
                await connection.execute(
                    delete(moves).where(moves.c.game_id == before.id, moves.c.number > kept)
                )
            await _append(connection, before.id, kept, played)
            if ended:
                await results.record(self._database, connection, after, *ended)

    async def note_display(self, game_id: int, **values: object) -> None:
        """Record what stands in Discord."""
        async with self._database.writing(one_statement=True) as connection:
            await connection.execute(_UPDATE, {"game": game_id, **values})

    async def mark_shown(self, versions: Collection[tuple[int, int]]) -> None:
        """Note that these (game, version) pairs are on screen, unless a game has moved on."""
        async with self._database.writing() as connection:
            await connection.execute(
                _UPDATE_IF_CURRENT,
                [{"game": game, "read": version, "show_at": None} for game, version in versions],
            )

    async def review(self, game_id: int) -> str | None:
        async with self._database.reading() as connection:
            query = select(reviews.c.verdicts).where(reviews.c.game_id == game_id)
            return (await connection.execute(query)).scalar()

    async def save_review(self, game_id: int, verdicts: str) -> None:
        new = self._database.insert(reviews).values(game_id=game_id, verdicts=verdicts)
        async with self._database.writing() as connection:
            await connection.execute(new.on_conflict_do_nothing())


async def _append(
    connection: AsyncConnection, game_id: int, kept: int, played: Sequence[MoveRow]
) -> None:
    if played:
        await connection.execute(
            _APPEND,
            [
                {"game_id": game_id, "number": number, **move._asdict()}
                for number, move in enumerate(played, kept + 1)
            ],
        )
