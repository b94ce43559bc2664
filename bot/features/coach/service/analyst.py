"""The computer beside someone who studies a game. All of its searches give way to live games."""

import asyncio
from collections.abc import Awaitable, Callable

from cachetools import LRUCache

from bot.features.coach.rules import Review, ReviewedGame
from bot.features.coach.service.coach import Coach
from bot.features.coach.service.reviews import Reviews
from bot.game.runtime.workers import Workers
from bot.game.services import Services
from engine.moves import Move
from engine.position import Position
from engine.search import jobs
from engine.search.answers import Assessment, Ranking

# The work of each look at a position, in first looks of a review.
STAGES = 0.4, 4.0, 16.0
_GLANCE = 0.1  # the same, for the first verdict on a move


class Analyst:
    """Its callers see to it that a position may be analysed. It remembers its latest answers."""

    def __init__(self, services: Services, pool: Workers, coach: Coach) -> None:
        self._reviews = services.of(Reviews)
        self._pool = pool
        self._coach = coach
        self._rankings: LRUCache[Position, tuple[int, Ranking]] = LRUCache(500)
        self._verdicts: LRUCache[tuple[Position, Move], Assessment] = LRUCache(1000)

    def get_ready(self) -> None:
        self._pool.keep_ready()

    def known(self, position: Position, tried: Move | None) -> tuple[int, Ranking | None]:
        """Return how many of the `STAGES` have ranked these moves, and the latest one's answer."""
        stages, ranking = self._rankings.get(position.as_seen(), (0, None))
        return (stages, ranking) if not tried or (ranking and ranking.option(tried)) else (0, None)

    async def deepen(
        self, person: int, position: Position, tried: Move | None, stages: int
    ) -> None:
        """Bring what is `known` up to so many stages."""
        seen = position.as_seen()
        seconds = STAGES[stages - 1] * self._coach.seconds
        ranking = await self._pool.study(person, jobs.rank, seen, seconds, tried)
        if self.known(position, tried)[0] < stages:
            self._rankings[seen] = len(STAGES) if ranking.solved else stages, ranking

    async def assess(self, person: int, position: Position, move: Move) -> Assessment:
        """Judge a move just as a review does."""
        key = position.as_seen(), move
        if (found := self._verdicts.get(key)) is None:
            found = await self._pool.study(person, jobs.assess, *key, self._coach.seconds)
            self._verdicts[key] = found
        return found

    async def weigh(
        self, person: int, position: Position, move: Move, *, quickly: bool
    ) -> Assessment:
        """Judge a move by the figures that were on show, if it was among the best."""
        seen = position.as_seen()
        seconds = self._coach.seconds * (_GLANCE if quickly else 1)
        if ranking := self.known(position, move)[1]:
            listed = ranking.option(move), ranking, seconds
            return await self._pool.study(person, jobs.assess_listed, seen, *listed)
        if quickly and (seen, move) not in self._verdicts:
            return await self._pool.study(person, jobs.assess, seen, move, seconds)
        return await self.assess(person, position, move)

    async def review(
        self, person: int, reviewed: ReviewedGame, progress: Callable[[int], Awaitable[None]]
    ) -> Review:
        """It stands in no line, and if it is cancelled, the next call goes on where it stopped."""
        if review := await asyncio.shield(self._reviews.explained(reviewed)):
            return review
        found: list[Assessment] = []
        for position, move in zip(reviewed.positions, reviewed.record.moves, strict=False):
            if (position.as_seen(), move) not in self._verdicts:
                await progress(len(found))
            found.append(await self.assess(person, position, move))
        review = Review(reviewed, found)
        await asyncio.shield(self._reviews.save(review))
        return review
