"""Voiding or reversing a result. The front checks the admin's right, which only Discord knows."""

import logging
from collections.abc import Callable
from dataclasses import replace

from cachetools import TTLCache

from bot.model.events import Change
from bot.model.game import Game, Status
from bot.model.intent import Intent
from bot.model.outcome import Correction
from bot.model.pace import MINUTE
from bot.model.playable_time import Now
from bot.model.posts import StoredGame
from bot.model.refusals import Refusal, Why
from bot.model.settings import AdminChange
from bot.model.shards import Shards
from bot.services.games import Games, readable
from bot.services.writer import Writer
from bot.store import Store
from bot.store.errors import Conflict

log = logging.getLogger(__name__)

_CONFIRM_WITHIN = 15 * MINUTE
_RECOUNT_AGAIN = 20.0  # seconds after which a recount that a crash has cut short begins again


class Corrections:
    def __init__(
        self, store: Store, games: Games, writer: Writer, now: Callable[[], float]
    ) -> None:
        self._store = store
        self._games = games
        self._writer = writer
        self._now = now
        # A control can't carry a reason. By admin and action: the game as seen, and the correction.
        self._asked: TTLCache[tuple[int, int], tuple[Game, Correction]] = TTLCache(
            500, _CONFIRM_WITHIN, now
        )

    async def propose(self, intent: Intent, correction: Correction) -> Game:
        """Returns the game as it is. The intent's action names the proposal for `confirm`."""
        game = _correctable(await self._games.find(intent))
        self._asked[intent.user, int(intent.action or 0)] = game, correction
        return game

    async def confirm(self, intent: Intent, proposal: int) -> Change:
        if (asked := self._asked.get((intent.user, proposal))) is None:
            raise Refusal(Why.CORRECTION_LAPSED)
        seen, correction = asked

        def edit(stored: StoredGame, _: Now) -> StoredGame:
            if stored.game.outcome != seen.outcome:
                raise Refusal(Why.CORRECTION_LAPSED)
            game = _correctable(stored.game).corrected(correction)
            return stored.with_game(game).with_posts(stored.tables[0].correction())

        entry = AdminChange(
            intent.user, self._now(), correction.remedy, [seen.id, correction.reason]
        )
        change = await self._writer.change_with_posts(
            replace(intent, game=seen.id), edit, entry=entry
        )
        self._asked.pop((intent.user, proposal), None)
        if seen.in_tournament:
            self._games.outdate()  # a second leg knows the score of the first
        return change

    async def take_due(self, shards: Shards) -> set[tuple[int, str]]:
        """The pools and boxes whose ratings are to be counted again."""
        return await self._store.recounts.take_due(
            shards, self._now(), self._now() + _RECOUNT_AGAIN
        )

    async def recount(self, pool: int, box: str) -> list[int]:
        """Returns the games that had been corrected."""
        while True:
            try:
                games = await self._store.recounts.run(pool, box, self._now())
            except Conflict:
                continue
            log.info("server %d: its %s ratings are counted again", pool, box)
            return games


def _correctable(game: Game) -> Game:
    if game.scope.server is None:
        raise Refusal(Why.GONE)  # an admin's own game elsewhere is not the server's
    if game.status in (Status.LIVE, Status.CHALLENGE):
        raise Refusal(Why.STILL_LIVE, number=game.id)
    if game.winner is None:
        raise Refusal(Why.NO_RESULT, number=game.id)
    return readable(game)
