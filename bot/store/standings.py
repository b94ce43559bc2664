"""Reading leaderboards, stats and history. Each query walks an index, never the games."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import Executable, select

from bot.store import skill
from bot.store.database import Database
from bot.store.results import ANY_BOX
from bot.store.schema import games, ratings, results, tallies


class Rating(NamedTuple):
    user_id: int
    rating: int
    games: int

    @property
    def provisional(self) -> bool:
        return self.games < skill.PROVISIONAL_BELOW


@dataclass(frozen=True)
class Tally:
    against: str
    box: str
    games: int
    wins: int
    played_out: int
    score_sum: int
    best: int | None
    empty_sum: int
    tiles: int


class PastGame(NamedTuple):
    game_id: int
    seat: int
    ended_at: float
    score: int
    opponent_score: int
    variant: str
    player0: int
    player1: int
    level: str | None
    ending: str
    winner: int | None


class Standings:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def _all(self, query: Executable) -> list[Any]:
        async with self._database.reading() as connection:
            return list(await connection.execute(query))

    async def leaderboard(self, guild_id: int, box: str, start: int, count: int) -> list[Rating]:
        return await self._ratings(start, count, guild_id=guild_id, box=box)

    async def rating(self, guild_id: int, box: str, user_id: int) -> Rating | None:
        found = await self._ratings(0, 1, guild_id=guild_id, box=box, user_id=user_id)
        return next(iter(found), None)

    async def _ratings(self, start: int, count: int, **key: object) -> list[Rating]:
        query = select(*ratings.c["user_id", "mu", "games"]).filter_by(**key)
        query = query.order_by(ratings.c.mu.desc(), ratings.c.user_id.desc())
        found = await self._all(query.offset(start).limit(count))
        return [Rating(user, skill.shown(mu), played) for user, mu, played in found]

    async def course(self, guild_id: int, box: str, user_id: int, count: int) -> list[int]:
        """A rating over a person's last `count` games, oldest first."""
        query = select(*results.c["rating_before", "rating_after"])
        query = query.filter_by(user_id=user_id, guild_id=guild_id, box=box)
        query = query.order_by(results.c.ended_at.desc(), results.c.game_id.desc()).limit(count)
        rated = [pair for pair in reversed(await self._all(query)) if pair[0] is not None]
        return [rated[0][0], *(after for _, after in rated)] if rated else []

    async def tallies(self, guild_id: int, user_id: int, against: list[str]) -> list[Tally]:
        query = select(*tallies.c[tuple(Tally.__annotations__)])
        query = query.filter_by(user_id=user_id, guild_id=guild_id)
        return [Tally(*row) for row in await self._all(query.where(tallies.c.against.in_(against)))]

    async def rivals(self, guild_id: int, user_id: int, count: int) -> list[tuple[int, int, int]]:
        """The people someone has played most: their id, the wins against them, and the games."""
        query = select(*tallies.c["against", "wins", "games"])
        query = query.filter_by(user_id=user_id, guild_id=guild_id, box=ANY_BOX)
        found = await self._all(query.order_by(tallies.c.games.desc()).limit(count))
        return [(int(who), wins, played) for who, wins, played in found]

    async def history(self, guild_id: int, user_id: int, start: int, count: int) -> list[PastGame]:
        query = (
            select(*results.c[PastGame._fields[:5]], *games.c[PastGame._fields[5:]])
            .join_from(results, games)
            .where(results.c.user_id == user_id, results.c.guild_id == guild_id)
            .order_by(results.c.ended_at.desc(), results.c.game_id.desc())
        )
        return [PastGame(*row) for row in await self._all(query.offset(start).limit(count))]

    async def rating_changes(self, game_id: int) -> dict[int, tuple[int, int]]:
        """Each seat's rating before and after a rated game."""
        query = select(*results.c["seat", "rating_before", "rating_after"]).filter_by(
            game_id=game_id
        )
        found = await self._all(query)
        return {seat: (before, after) for seat, before, after in found if before is not None}
