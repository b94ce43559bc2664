"""Rating a pool's games again, in the order of their ends, after a result has been corrected.

It goes a page at a time, so that live games wait only briefly for the database. Until its last
commit it is still owed, and after a crash it starts again.
"""

import asyncio
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import bindparam, delete, literal, select, tuple_, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.db.database import Database
from bot.db.errors import Conflict
from bot.db.soundness import sound
from bot.features.ratings.rules import skill
from bot.features.ratings.schema import ratings, recounts, results
from bot.game.model.shards import Shards
from bot.game.store.outbox import on_shards
from bot.game.store.schema import games

_PAGE = 400  # rows, of which a game has two
_SETTLED_AFTER = 30.0  # seconds. A game that ended later than this may be committed out of order
_RATED = "game_id", "ended_at", "seat", "user_id", "rating_before", "rating_after"
_REWRITE = update(results).filter_by(game_id=bindparam("game"), seat=bindparam("at"))


class Moment(NamedTuple):
    ended_at: float
    game_id: int


class Recount:
    """Each player's skill so far. Only those whom a correction has reached are written."""

    def __init__(self, corrected: Iterable[tuple[Moment, int]]) -> None:
        self._ahead = sorted(corrected, reverse=True)
        self.reached: set[int] = set()
        self.skills: dict[int, tuple[skill.Skill, int]] = {}  # with the games played
        self.at = Moment(0, 0)

    def pass_corrections(self, up_to: Moment | None = None) -> None:
        while self._ahead and (up_to is None or self._ahead[-1][0] <= up_to):
            self.reached.add(self._ahead.pop()[1])

    async def rate(self, rows: Sequence[Any]) -> list[dict[str, int]]:
        """Returns the values for `_REWRITE`."""
        changed = []
        for self.at, game in groupby(rows, lambda row: Moment(row.ended_at, row.game_id)):
            changed += self._rate(sorted(game, key=lambda row: row.seat != row.winner))
            await asyncio.sleep(0)
        return changed

    def _rate(self, rows: list[Any]) -> list[dict[str, int]]:
        self.pass_corrections(self.at)
        reached = any(row.user_id in self.reached for row in rows)
        known = [self.skills.get(row.user_id, (skill.NEW, 0)) for row in rows]
        if len(rows) == 2:
            after = [*skill.rate(known[0][0], known[1][0])]
        else:
            # The opponent's skill was forgotten with them, so the game keeps its recorded worth.
            [row] = rows
            was, _ = known[0]
            sign = 1 if row.seat == row.winner else -1
            worth = sign * abs(row.rating_after - row.rating_before)
            after = [skill.moved(skill.Skill(was.mu, skill.rate(was, was)[0].sigma), worth)]
        changed = []
        for row, (was, played), now in zip(rows, known, after, strict=True):
            shown = {"rating_before": skill.shown(was.mu), "rating_after": skill.shown(now.mu)}
            if not reached:
                now = skill.moved(now, row.rating_after - shown["rating_after"])
            elif (*shown.values(),) != (row.rating_before, row.rating_after):
                changed.append({"game": row.game_id, "at": row.seat, **shown})
            self.skills[row.user_id] = now, played + 1
        self.reached.update(row.user_id for row in rows if reached)
        return changed


class RecountQueries:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def take_due(self, shards: Shards, now: float, until: float) -> set[tuple[int, str]]:
        """Pools and boxes. Each comes due again at `until`, unless its recount has ended."""
        due = recounts.c.due_at <= now, on_shards(shards, recounts.c.pool), sound(recounts)
        found = await self._database.all(select(*recounts.c["pool", "box"]).where(*due))
        owed = {(pool, box) for pool, box in found}
        if owed:
            await self._database.execute(update(recounts).where(*due).values(due_at=until))
        return owed

    async def run(self, pool: int, box: str, now: float) -> list[int]:
        """Returns the corrected games. Raises `Conflict` after a further correction, or a reset."""
        key = {"pool": pool, "box": box}
        async with self._database.reading() as connection:
            owed = await _owed(connection, key)
            query = select(*results.c["ended_at", "game_id", "user_id"])
            query = query.where(results.c.game_id.in_(owed), sound(results, *_RATED))
            found = await connection.execute(query)
            replay = Recount((Moment(at, game), user) for at, game, user in found)
        while owed and (rows := await self._page(key, replay.at, now - _SETTLED_AFTER)):
            if changed := await replay.rate(rows):
                async with self._database.writing() as connection:
                    await _rewrite(connection, key, owed, changed)
        async with self._database.writing(slow=True) as connection:
            # A game that ends from here on waits, and is then decided again on the new ratings.
            everyone = select(ratings.c.user_id).filter_by(**key).order_by(ratings.c.user_id)
            await connection.execute(everyone.with_for_update())
            rest = (await connection.execute(_after(key, replay.at))).all() if owed else []
            await _rewrite(connection, key, owed, await replay.rate(rest))
            await _write_ratings(connection, key, replay)
            await connection.execute(delete(recounts).where(recounts.c.game_id.in_(owed)))
        return [*owed]

    async def _page(self, key: dict[str, Any], start: Moment, end: float) -> Sequence[Any]:
        query = _after(key, start).where(results.c.ended_at < end).limit(_PAGE)
        async with self._database.reading() as connection:
            rows = (await connection.execute(query)).all()
        # A full page may have cut its last game in half.
        return [row for row in rows if len(rows) < _PAGE or row.game_id != rows[-1].game_id]


def _after(key: dict[str, Any], start: Moment) -> Any:
    order = results.c.ended_at, results.c.game_id
    moment = tuple_(*(literal(value, by.type) for value, by in zip(start, order, strict=True)))
    return (
        select(*order, *results.c["seat", "user_id", "rating_before", "rating_after"])
        .filter_by(**key)
        .add_columns(games.c.winner)
        .join_from(results, games)
        .where(results.c.rating_before.is_not(None), tuple_(*order) > moment)
        .where(sound(results, *_RATED), results.c.rating_after.is_not(None))
        .order_by(*order)
    )


async def _owed(connection: AsyncConnection, key: dict[str, Any]) -> dict[int, int]:
    """The corrected games, each with its version."""
    query = select(*recounts.c["game_id", "version"]).filter_by(**key).where(sound(recounts))
    return {row.game_id: row.version for row in await connection.execute(query.with_for_update())}


async def _rewrite(
    connection: AsyncConnection,
    key: dict[str, Any],
    owed: dict[int, int],
    changed: list[dict[str, int]],
) -> None:
    if await _owed(connection, key) != owed:
        raise Conflict
    if changed:
        await connection.execute(_REWRITE.where(results.c.rating_before.is_not(None)), changed)


async def _write_ratings(connection: AsyncConnection, key: dict[str, Any], replay: Recount) -> None:
    replay.pass_corrections()
    values = [
        {"user": user, "games": played, **now._asdict()}
        for user, (now, played) in replay.skills.items()
        if user in replay.reached
    ]
    if values:
        own = update(ratings).filter_by(**key, user_id=bindparam("user"))
        await connection.execute(own, values)
    unrated = ratings.c.user_id.in_(replay.reached - replay.skills.keys())
    await connection.execute(delete(ratings).filter_by(**key).where(unrated))
