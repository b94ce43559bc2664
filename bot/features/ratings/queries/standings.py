"""Reading leaderboards, stats and history. Each query walks an index, never the games."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.db.database import Database
from bot.db.soundness import salvaged, sound
from bot.features.ratings.queries.results import ANY_BOX
from bot.features.ratings.rules import skill
from bot.features.ratings.rules.standings import (
    PROVISIONAL_BELOW,
    Losses,
    PastGame,
    Rating,
    Rival,
    Tally,
)
from bot.features.ratings.schema import RANKED, ratings, recounts, results, tallies
from bot.game.model.outcome import Ending
from bot.game.store import rows
from bot.game.store.schema import games, seats


class StandingQueries:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def leaderboard(self, pool: int, box: str, start: int, count: int) -> list[Rating]:
        """Provisional players come after the ranked ones."""
        ranked = await self._ratings(start, count, RANKED, pool=pool, box=box)
        if len(ranked) == count:
            return ranked
        skipped = 0
        if not ranked:
            in_all = select(func.count()).select_from(ratings).filter_by(pool=pool, box=box)
            skipped = start - await self._database.scalar(in_all.where(RANKED, sound(ratings)))
        provisional = ratings.c.games < PROVISIONAL_BELOW
        rest = count - len(ranked)
        return ranked + await self._ratings(max(0, skipped), rest, provisional, pool=pool, box=box)

    async def has_ratings(self, pool: int, box: str) -> bool:
        query = select(ratings.c.user_id).filter_by(pool=pool, box=box).limit(1)
        return bool(await self._database.all(query))

    async def skills(self, pool: int, box: str, users: Sequence[int]) -> dict[int, float]:
        """For seeding. Someone with no rating has a newcomer's."""
        query = select(*ratings.c["user_id", "mu"]).filter_by(pool=pool, box=box)
        query = query.where(ratings.c.user_id.in_(users), sound(ratings))
        known = dict(await self._database.all(query))
        return {user: known.get(user, skill.NEW.mu) for user in users}

    async def rating(self, pool: int, box: str, user_id: int) -> Rating | None:
        found = await self._ratings(0, 1, pool=pool, box=box, user_id=user_id)
        return next(iter(found), None)

    async def _ratings(self, start: int, count: int, *only: Any, **key: object) -> list[Rating]:
        query = select(*ratings.c["user_id", "mu", "games"]).filter_by(**key).where(*only)
        query = query.where(sound(ratings)).order_by(ratings.c.mu.desc(), ratings.c.user_id.desc())
        found = await self._database.all(query.offset(start).limit(count))
        return [Rating(user, skill.shown(mu), played) for user, mu, played in found]

    async def course(self, pool: int, box: str, user_id: int, count: int) -> list[int]:
        """A rating over a person's last `count` rated games, oldest first."""
        query = select(*results.c["rating_before", "rating_after"])
        query = query.filter_by(user_id=user_id, pool=pool, box=box)
        query = query.where(results.c.rating_before.is_not(None), sound(results))
        query = query.order_by(results.c.ended_at.desc(), results.c.game_id.desc()).limit(count)
        rated = (await self._database.all(query))[::-1]
        return [rated[0][0], *(after for _, after in rated)] if rated else []

    async def losses(self, pool: int, box: str, user_id: int, count: int) -> list[Losses]:
        """In a person's latest reviewed games, the newest first."""
        query = select(*results.c["decisions", "lost_choosing", "lost_placing"])
        query = query.filter_by(user_id=user_id, pool=pool, box=box).where(sound(results))
        query = query.where(results.c.decisions.is_not(None)).order_by(results.c.ended_at.desc())
        return [*map(Losses._make, await self._database.all(query.limit(count)))]

    async def tallies(self, pool: int, user_id: int, against: list[str]) -> list[Tally]:
        query = select(*tallies.c[tuple(Tally.__annotations__)])
        query = query.filter_by(user_id=user_id, pool=pool).where(sound(tallies))
        query = query.where(tallies.c.against.in_(against))
        return [Tally(*row) for row in await self._database.all(query)]

    async def rivals(self, pool: int, user_id: int, count: int) -> list[Rival]:
        """The people someone has played most."""
        query = select(*tallies.c["against", "wins", "games"])
        query = query.filter_by(user_id=user_id, pool=pool, box=ANY_BOX).where(sound(tallies))
        return _rivals(
            await self._database.all(query.order_by(tallies.c.games.desc()).limit(count))
        )

    async def running_scores(self, user_id: int, other_id: int | None, count: int) -> list[Rival]:
        """Over all pools: against one person, or against those whom someone has played most."""
        played = func.sum(tallies.c.games)
        query = select(tallies.c.against, func.sum(tallies.c.wins), played)
        query = query.filter_by(user_id=user_id, box=ANY_BOX).where(sound(tallies))
        query = query.group_by(tallies.c.against).order_by(played.desc(), tallies.c.against)
        if other_id is not None:
            query = query.filter_by(against=str(other_id))
        return _rivals(await self._database.all(query.limit(count)))

    async def history(
        self, pools: Sequence[int], user_id: int, against: int | None, start: int, count: int
    ) -> list[PastGame]:
        query = (
            select(*results.c[PastGame._fields[:5]], *games.c[PastGame._fields[5:8]])
            .add_columns(games.c.ended_rated, *results.c[PastGame._fields[9:11]])
            .add_columns(*seats.c["kind", "user_id", "level"], games.c.correction.is_not(None))
            .join_from(results, games)
            .join(seats, (seats.c.game_id == games.c.id) & (seats.c.seat != results.c.seat))
            .where(results.c.user_id == user_id, results.c.pool.in_(pools), sound(results))
            .order_by(results.c.ended_at.desc(), results.c.game_id.desc())
        )
        if against is not None:
            query = query.where(seats.c.user_id == against)
        return [*map(_past_game, await self._database.all(query.offset(start).limit(count)))]

    async def rating_changes(self, game_id: int) -> dict[int, tuple[int, int]]:
        """Each seat's rating before and after a rated game."""
        query = select(*results.c["seat", "rating_before", "rating_after"])
        found = await self._database.all(query.filter_by(game_id=game_id).where(sound(results)))
        return {seat: (before, after) for seat, before, after in found if before is not None}


def _rivals(found: list[Any]) -> list[Rival]:
    return [Rival(int(who), wins, played) for who, wins, played in found if who.isdecimal()]


def _past_game(row: Sequence[Any]) -> PastGame:
    """A damaged game is still listed."""
    game = {"id": row[0], "variant": row[5], "winner": row[6], "ending": row[7]}
    _, variant, winner, ending = salvaged(games, game, variant="").values()
    other = {"game_id": row[0], "kind": row[11], "user_id": row[12], "level": row[13]}
    _, kind, user, level = salvaged(seats, other).values()
    ended = variant, winner, Ending(ending or Ending.ABORTED)
    opponent = rows.seat_from(kind, user, level)
    return PastGame._make([*row[:5], *ended, *row[8:11], opponent, row[14]])


async def clear_ratings(connection: AsyncConnection, pool: int) -> None:
    await connection.execute(delete(ratings).filter_by(pool=pool))
    await connection.execute(delete(recounts).filter_by(pool=pool))
    cleared = update(results).values(rating_before=None, rating_after=None)
    await connection.execute(cleared.filter_by(pool=pool))
