"""Making each day's deal, and posting each server's ranking of the day before."""

import asyncio
import logging
from typing import Protocol

from bot.features.daily import rules
from bot.features.daily.rules import DailyDeal, PostedRanking, Ranking
from bot.features.daily.service import Daily, OutdatedRanking
from bot.game.model.days import day_of
from bot.game.model.shards import Shards
from bot.game.runtime import Runtime
from bot.game.runtime.platform import Undelivered
from engine import variants
from engine.position import Deal
from engine.search.levels import EXPERT, NAMED, number_of, seed_of

log = logging.getLogger(__name__)

_PAR_TIME = 0.25  # of the expert's usual, since someone is waiting
_SKILL_PAYS = 5  # points by which par must beat play by rules of thumb
_MOST_TRIES = 6
_RANKINGS_A_TICK = 5


class RankingPosting(Protocol):
    async def post(self, ranking: Ranking) -> int:
        """Return its message, the same if it is repeated within minutes. Raises `Undelivered`."""

    async def edit(self, posted: PostedRanking, ranking: Ranking | None) -> None:
        """Without a ranking, delete it. Raises `Undelivered`, unless Discord refuses."""


class DailyChores:
    def __init__(self, runtime: Runtime, posting: RankingPosting) -> None:
        self._posting = posting
        self._daily = runtime.services.of(Daily)
        self._now = runtime.services.now
        self._random = runtime.services.random
        self._platform = runtime.platform
        self._computer = runtime.computer
        self._tasks = runtime.tasks
        self._dealing = asyncio.Lock()
        self._latest: DailyDeal | None = None

    async def ready(self) -> DailyDeal | None:
        """Today's deal, if it has been made."""
        day = day_of(self._now())
        if self._latest is None or self._latest.day != day:
            self._latest = await self._daily.deal(day)
        return self._latest

    async def today(self) -> DailyDeal:
        """A deal is shuffled when it is first asked for, so nothing can foretell it."""
        async with self._dealing:
            while (dealt := await self.ready()) is None:
                day = day_of(self._now())
                await self._daily.offer(DailyDeal(day, *await self._worth_playing()))
            return dealt

    async def _worth_playing(self) -> tuple[Deal, int]:
        """A deal that opens with a choice, can be won, and rewards thought; and its par."""
        tried: list[tuple[int, Deal, int]] = []
        while len(tried) < _MOST_TRIES:
            deal = Deal.shuffled(variants.load(rules.VARIANT), self._random)
            if deal.start().must_pass:
                continue
            par = await self._margin(deal, EXPERT)
            plain = await self._margin(deal, NAMED["casual"])
            spare = min(par - 1, par - plain - _SKILL_PAYS)
            if spare >= 0:
                return deal, par
            tried.append((spare, deal, par))
        return max(tried, key=lambda each: each[0])[1:]

    async def _margin(self, deal: Deal, level: int) -> int:
        """That a level makes in the player's seat."""
        position = deal.start()
        while not position.finished:
            mover = level if position.mover == rules.SEAT else number_of(rules.LEVEL)
            seed = seed_of(position)
            move = await self._computer.choose(None, position, mover, seed, _PAR_TIME)
            position = position.play(move)
        return rules.margin_of(position)

    async def serve_due(self, shards: Shards) -> None:
        most = min(_RANKINGS_A_TICK, self._platform.room())
        for ranking in await self._daily.take_due(shards, most):
            self._tasks.spawn(f"server {ranking.server}", self._post(ranking))
        for outdated in await self._daily.take_outdated(shards, most):
            self._tasks.spawn(f"server {outdated.posted.server}", self._edit(outdated))

    async def _post(self, ranking: Ranking) -> None:
        try:
            await self._daily.posted(ranking, await self._posting.post(ranking))
        except Undelivered as failure:
            if not failure.refused:
                raise
            log.warning("server %d: its daily ranking is given up: %s", ranking.server, failure)
        await self._daily.done(ranking.server, ranking.day)

    async def _edit(self, outdated: OutdatedRanking) -> None:
        await self._posting.edit(outdated.posted, outdated.ranking)
        await self._daily.edited(outdated)
