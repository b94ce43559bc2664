"""Queries on the board's keys, and on who is looking."""

import secrets
from collections.abc import Collection

from sqlalchemy import Double, bindparam, delete, insert, literal, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.db.database import Database
from bot.db.prepared import Prepared
from bot.db.schema import notes
from bot.db.soundness import sound
from bot.features.board.rules import CODE_LASTS, COOKIE_LASTS, MOST_KEYS
from bot.features.board.schema import keys, looks
from bot.game.store.schema import seats

Look = tuple[int, int]  # a game and a seat

_SECRET = "board secret"
_COOKIES = ~keys.c.is_code, keys.c.expires_at > bindparam("now"), sound(keys)
_OWNER = Prepared(select(keys.c.user_id).where(keys.c.digest == bindparam("key"), *_COOKIES))
_ANY = Prepared(select(keys.c.user_id).where(keys.c.user_id == bindparam("user"), *_COOKIES))
_LOOK = Prepared(
    select(looks.c.until)
    .where(looks.c.game == bindparam("which"), looks.c.seat == bindparam("whose"), sound(looks))
    .where(looks.c.until > bindparam("now"), looks.c.until < bindparam("latest"))
)


class KeyQueries:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def secret(self) -> str:
        """Return what games' addresses are made with. The first process to ask chooses it."""
        new = self._database.insert(notes).values(name=_SECRET, value=secrets.token_hex(32))
        await self._database.execute(new.on_conflict_do_nothing())
        return str(await self._database.scalar(select(notes.c.value).filter_by(name=_SECRET)))

    async def add_code(self, code: str, user: int, now: float) -> None:
        await self._database.transact(lambda c: _add(c, code, user, True, now + CODE_LASTS))

    async def trade(self, code: str, cookie: str, replaced: str, now: float) -> int | None:
        """Return whose the code was, unless it was spent or has expired."""
        unspent = keys.c.digest == code, keys.c.is_code, keys.c.expires_at > now, sound(keys)
        # A wrong code must not make a move wait for a write.
        if await self._database.scalar(select(keys.c.user_id).where(*unspent)) is None:
            return None

        async def spend(connection: AsyncConnection) -> int | None:
            spending = delete(keys).where(*unspent).returning(keys.c.user_id)
            user: int | None = await connection.scalar(spending)
            if user is not None:
                await connection.execute(delete(keys).filter_by(digest=replaced))
                await _add(connection, cookie, user, False, now + COOKIE_LASTS)
            return user

        return await self._database.transact(spend)

    async def owner(self, cookie: str, now: float) -> int | None:
        found = await self._database.fetch(_OWNER, key=cookie, now=now)
        return found[0][0] if found else None

    async def still_valid(self, cookies: Collection[str], now: float) -> set[str]:
        query = select(keys.c.digest).where(keys.c.digest.in_(cookies), *_COOKIES)
        return {*await self._database.scalars(query.params(now=now))}

    async def has_cookie(self, user: int, now: float) -> bool:
        return bool(await self._database.fetch(_ANY, user=user, now=now))

    async def drop(self, **which: object) -> None:
        await self._database.execute(delete(keys).filter_by(**which))

    async def prune(self, now: float) -> None:
        await self._database.execute(delete(keys).where(keys.c.expires_at < now))


async def _add(
    connection: AsyncConnection, key: str, user: int, is_code: bool, expires_at: float
) -> None:
    own = {"user_id": user, "is_code": is_code}
    await connection.execute(insert(keys).values(digest=key, expires_at=expires_at, **own))
    newest = select(keys.c.digest).filter_by(**own).order_by(keys.c.expires_at.desc())
    older = keys.c.digest.not_in(newest.limit(MOST_KEYS).scalar_subquery())
    await connection.execute(delete(keys).filter_by(**own).where(older, keys.c.digest != key))


class LookQueries:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def renew(self, which: Collection[Look], until: float) -> None:
        for seat, games in _by_seat(which).items():
            rows = select(seats.c.game_id, seats.c.seat, literal(until, Double))
            rows = rows.where(seats.c.seat == seat, seats.c.game_id.in_(games))
            # In one order, so that two processes can't deadlock.
            new = self._database.insert(looks).from_select(looks.c.keys(), rows.order_by("game_id"))
            await self._database.execute(
                new.on_conflict_do_update(index_elements=["game", "seat"], set_={"until": until})
            )

    async def end(self, which: Collection[Look]) -> None:
        for seat, games in _by_seat(which).items():
            ended = delete(looks).where(looks.c.seat == seat, looks.c.game.in_(games))
            await self._database.execute(ended)

    async def until(self, look: Look, now: float, latest: float) -> float | None:
        """A date after the `latest` is from a clock that was wrong, and holds no ping back."""
        found = await self._database.fetch(
            _LOOK, which=look[0], whose=look[1], now=now, latest=latest
        )
        return found[0][0] if found else None

    async def prune(self, now: float) -> None:
        await self._database.execute(delete(looks).where(looks.c.until < now))


def _by_seat(which: Collection[Look]) -> dict[int, list[int]]:
    found: dict[int, list[int]] = {}
    for game, seat in which:
        found.setdefault(seat, []).append(game)
    return found
