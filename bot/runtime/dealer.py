"""Making each day's deal, and posting each server's ranking of the day before."""

import asyncio
import logging
from random import Random

from bot.model import daily
from bot.model.daily import DailyDeal, Ranking
from bot.model.shards import Shards
from bot.runtime.computer import Computer
from bot.runtime.platform import Platform, Undelivered
from bot.runtime.tasks import Tasks
from bot.services import Services
from bot.services.daily import Outdated
from engine import variants
from engine.position import Deal
from engine.search.levels import EXPERT, NAMED, number_of, seed_of

log = logging.getLogger(__name__)

_PAR_TIME = 0.25  # of the expert's usual, since someone is waiting
_SKILL_PAYS = 5  # points by which par must beat play by rules of thumb
_MOST_TRIES = 6
_RANKINGS_A_TICK = 5


class Dealer:
    def __init__(
        self,
        services: Services,
        platform: Platform,
        computer: Computer,
        tasks: Tasks,
        random: Random,
    ) -> None:
        self._services = services
        self._platform = platform
        self._computer = computer
        self._tasks = tasks
        self._random = random
        self._dealing = asyncio.Lock()
        self._latest: DailyDeal | None = None

    async def ready(self) -> DailyDeal | None:
        """Today's deal, if it has been made."""
        day = daily.day_of(self._services.now())
        if self._latest is None or self._latest.day != day:
            self._latest = await self._services.daily.deal(day)
        return self._latest

    async def today(self) -> DailyDeal:
        """A deal is shuffled when it is first asked for, so nothing can foretell it."""
        async with self._dealing:
            while (dealt := await self.ready()) is None:
                day = daily.day_of(self._services.now())
                await self._services.daily.offer(DailyDeal(day, *await self._worth_playing()))
            return dealt

    async def _worth_playing(self) -> tuple[Deal, int]:
        """A deal that opens with a choice, can be won, and rewards thought; and its par."""
        tried: list[tuple[int, Deal, int]] = []
        while len(tried) < _MOST_TRIES:
            deal = Deal.shuffled(variants.load(daily.VARIANT), self._random)
            if deal.start().must_pass:
                continue
            par, plain = await self._margin(deal, EXPERT), await self._margin(deal, NAMED["casual"])
            spare = min(par - 1, par - plain - _SKILL_PAYS)
            if spare >= 0:
                return deal, par
            tried.append((spare, deal, par))
        return max(tried, key=lambda each: each[0])[1:]

    async def _margin(self, deal: Deal, level: int) -> int:
        """That a level makes in the player's seat."""
        position = deal.start()
        while not position.finished:
            mover = level if position.mover == daily.SEAT else number_of(daily.LEVEL)
            seed = seed_of(position)
            move = await self._computer.choose(None, position, mover, seed, _PAR_TIME)
            position = position.play(move)
        return daily.margin_of(position)

    async def post_due(self, shards: Shards) -> None:
        most = min(_RANKINGS_A_TICK, self._platform.room())
        for ranking in await self._services.daily.take_due(shards, most):
            self._tasks.spawn(f"server {ranking.server}", self._post(ranking))
        for outdated in await self._services.daily.take_outdated(shards, most):
            self._tasks.spawn(f"server {outdated.posted.server}", self._edit(outdated))

    async def _post(self, ranking: Ranking) -> None:
        try:
            await self._services.daily.posted(ranking, await self._platform.post_ranking(ranking))
        except Undelivered as failure:
            if not failure.refused:
                raise
            log.warning("server %d: its daily ranking is given up: %s", ranking.server, failure)
        await self._services.daily.done(ranking.server, ranking.day)

    async def _edit(self, outdated: Outdated) -> None:
        await self._platform.edit_ranking(outdated.posted, outdated.ranking)
        await self._services.daily.edited(outdated)
