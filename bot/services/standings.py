"""Leaderboards, stats and history. A pool is a set of games that count together."""

from bot.model.standings import PEOPLE, PastGame, Rating, RatingChanges, Rival, Stats
from bot.model.terms import PRIVATE_POOL, QUEUE_POOL
from bot.store import Store
from engine.search.levels import SPELLINGS

_BOXES = ("classic", "express")
_PLOTTED = 60  # rated games
_REVIEWED = 100  # games
_LARGEST_ID = 2**63 - 1


class Standings:
    def __init__(self, store: Store) -> None:
        self._standings = store.standings
        self._daily = store.daily
        self._reviews = store.reviews
        self._tournaments = store.tournaments

    async def leaderboard(self, pool: int, box: str, start: int, count: int) -> list[Rating]:
        return await self._standings.leaderboard(pool, box, start, count)

    async def rated_boxes(self, pool: int) -> list[str]:
        """Return the boxes in which anyone has a rating."""
        return [box for box in _BOXES if await self._standings.has_ratings(pool, box)]

    async def stats(self, pool: int, user: int, asker: int) -> Stats:
        """People see their own chief rivals, and of anyone else the record between the two."""
        read = self._standings
        ratings = {box: found for box in _BOXES if (found := await read.rating(pool, box, user))}
        return Stats(
            await read.tallies(pool, user, [PEOPLE, str(asker), *SPELLINGS]),
            await read.rivals(pool, user, 3) if user == asker else [],
            ratings,
            {box: await read.course(pool, box, user, _PLOTTED) for box in ratings},
            {box: await self._reviews.losses(pool, box, user, _REVIEWED) for box in _BOXES},
            await self._tournaments.won_by(pool, user),
        )

    async def running_scores(self, user: int, other: int | None = None) -> list[Rival]:
        """Wherever they met: against one person, or against the chief rivals."""
        return await self._standings.running_scores(user, other, 5)

    async def history(self, server: int, user: int, start: int, count: int) -> list[PastGame]:
        if user > _LARGEST_ID:
            return []
        return await self._standings.history([server], user, None, start, count)

    async def private_history(
        self, asker: int, user: int, start: int, count: int
    ) -> list[PastGame]:
        """The asker's games outside servers. Of another user's, only those between the two."""
        if user > _LARGEST_ID:
            return []
        pools, against = [PRIVATE_POOL, QUEUE_POOL], None if user == asker else user
        return await self._standings.history(pools, asker, against, start, count)

    async def daily_attempt(self, user: int, day: int) -> int | None:
        """Return the id of a person's game on a day's deal, if they have begun one."""
        return await self._daily.attempt(user, day)

    async def rating_changes(self, game_id: int) -> RatingChanges:
        return await self._standings.rating_changes(game_id)
