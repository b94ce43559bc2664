"""Queries on games and their moves."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, fields, replace
from functools import lru_cache
from typing import Any

from sqlalchemy import ColumnElement, Executable, bindparam, delete, insert, or_, select, update

from bot.store import results
from bot.store.database import Database
from bot.store.prepared import Prepared, Write, write_each
from bot.store.rows import OPEN, GameRow, MoveRow, Result, Status
from bot.store.schema import games, moves, reviews, servers

_FIELDS = tuple(field.name for field in fields(GameRow))

_BY_ID = Prepared(select(games).where(games.c.id == bindparam("game")))
_BY_CHANNEL = Prepared(select(games).where(games.c.held_channel == bindparam("channel")))
_MOVES = Prepared(
    select(moves.c.line, moves.c.automatic)
    .where(moves.c.game_id == bindparam("game"))
    .order_by(moves.c.number)
)
_APPEND = Prepared(insert(moves))
_TAKE_BACK = Prepared(
    delete(moves).where(moves.c.game_id == bindparam("game"), moves.c.number > bindparam("kept"))
)


@lru_cache(maxsize=256)
def _updating(names: tuple[str, ...], if_current: bool) -> Prepared:
    change = update(games).where(games.c.id == bindparam("game"))
    if if_current:
        change = change.where(games.c.version == bindparam("read"))
    return Prepared(change.values({name: bindparam(name, None) for name in names}))


def _update(game_id: int, version: int | None, values: dict[str, Any]) -> Write:
    """Change some columns; given a version, only while the game is still at it."""
    statement = _updating(tuple(values), version is not None)
    return Write(
        statement, values | {"game": game_id} | ({} if version is None else {"read": version})
    )


def _appended(game_id: int, kept: int, played: Sequence[MoveRow]) -> list[Write]:
    return [
        Write(_APPEND, {"game_id": game_id, "number": number, **move._asdict()})
        for number, move in enumerate(played, kept + 1)
    ]


def _game_row(values: Sequence[Any]) -> GameRow:
    return GameRow(**dict(zip(_FIELDS, values, strict=True)))


class Games:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def _all(self, query: Executable) -> list[GameRow]:
        async with self._database.reading() as connection:
            return [_game_row(row) for row in await connection.execute(query)]

    async def _one(self, query: Prepared, **values: object) -> GameRow | None:
        return next(map(_game_row, await self._database.fetch(query, **values)), None)

    async def get(self, game_id: int) -> GameRow | None:
        return await self._one(_BY_ID, game=game_id)

    async def holding(self, channel_id: int) -> GameRow | None:
        """The game or challenge that holds a channel."""
        return await self._one(_BY_CHANNEL, channel=channel_id)

    async def latest(self, channel_id: int, *statuses: Status) -> GameRow | None:
        query = select(games).where(games.c.channel_id == channel_id, games.c.status.in_(statuses))
        return next(iter(await self._all(query.order_by(games.c.id.desc()).limit(1))), None)

    async def open_in(self, guild_id: int, **having: int) -> list[GameRow]:
        query = select(games).where(games.c.guild_id == guild_id, games.c.status.in_(OPEN))
        return sorted(await self._all(query.filter_by(**having)), key=lambda row: row.id)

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
        return [MoveRow(*row) for row in await self._database.fetch(_MOVES, game=game_id)]

    async def create(self, row: GameRow, played: Sequence[MoveRow] = ()) -> GameRow:
        """Raises `Conflict` when the channel is held."""
        values = {name: value for name, value in asdict(row).items() if name != "id"}
        server = self._database.insert(servers).values(guild_id=row.guild_id, settings="{}")
        async with self._database.writing() as connection:
            await connection.execute(server.on_conflict_do_nothing())
            made = await connection.execute(insert(games).returning(games.c.id), values)
            row = replace(row, id=made.scalar_one())
            await write_each(connection, _appended(row.id, 0, played))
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
        writes = [_update(before.id, before.version, values)._replace(guard=True)]
        if take_back:
            writes.append(Write(_TAKE_BACK, {"game": before.id, "kept": kept}))
        writes += _appended(before.id, kept, played)
        if ended:
            writes += await results.writes(self._database, after, *ended)
        await self._database.commit(writes)

    async def note_display(self, game_id: int, **values: object) -> None:
        """Record what stands in Discord."""
        await self._database.commit([_update(game_id, None, values)])

    async def mark_shown(self, versions: Collection[tuple[int, int]]) -> None:
        """Note that these (game, version) pairs are on screen, unless a game has moved on."""
        await self._database.commit([_update(*pair, {"show_at": None}) for pair in versions])

    async def review(self, game_id: int) -> str | None:
        async with self._database.reading() as connection:
            query = select(reviews.c.verdicts).where(reviews.c.game_id == game_id)
            return (await connection.execute(query)).scalar()

    async def save_review(self, game_id: int, verdicts: str) -> None:
        new = self._database.insert(reviews).values(game_id=game_id, verdicts=verdicts)
        async with self._database.writing() as connection:
            await connection.execute(new.on_conflict_do_nothing())
