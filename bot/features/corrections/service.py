"""Voiding or reversing a result. The front checks the admin's right, which only Discord knows."""

from dataclasses import replace

from cachetools import TTLCache

from bot.features.corrections.refusals import CorrectionLapsed, NoResult, StillLive
from bot.game.model.game import Game, Status
from bot.game.model.intent import Intent
from bot.game.model.outbox import Change
from bot.game.model.outcome import Correction
from bot.game.model.pace import MINUTE
from bot.game.model.playable_time import Now
from bot.game.model.posts import StoredGame
from bot.game.model.settings import AdminChange
from bot.game.services import Services
from bot.game.services.games import readable
from bot.game.services.refusals import GameGone

_CONFIRM_WITHIN = 15 * MINUTE


class Corrections:
    def __init__(self, services: Services) -> None:
        self._games = services.games
        self._writer = services.writer
        self._now = services.now
        # A control can't carry a reason. By admin and action: the game as seen, and the correction.
        self._asked: TTLCache[tuple[int, str | None], tuple[Game, Correction]] = TTLCache(
            500, _CONFIRM_WITHIN, services.now
        )

    async def propose(self, intent: Intent, correction: Correction) -> Game:
        """Returns the game as it is. The intent's action names the proposal for `confirm`."""
        game = _correctable(await self._games.find(intent))
        self._asked[intent.user, intent.action] = game, correction
        return game

    async def confirm(self, intent: Intent, proposal: int) -> Change:
        if (asked := self._asked.get((intent.user, str(proposal)))) is None:
            raise CorrectionLapsed
        seen, correction = asked

        def edit(stored: StoredGame, _: Now) -> StoredGame:
            if stored.game.outcome != seen.outcome:
                raise CorrectionLapsed
            game = _correctable(stored.game).corrected(correction)
            return stored.with_game(game).with_posts(stored.tables[0].correction())

        intent = replace(intent, game=seen.id)
        details = [seen.id, correction.reason]
        entry = AdminChange(intent.user, self._now(), correction.remedy, details)
        change = await self._writer.change_with_posts(intent, edit, entry=entry)
        self._asked.pop((intent.user, str(proposal)), None)
        if seen.in_tournament:
            self._games.outdate()  # a second leg knows the score of the first
        return change


def _correctable(game: Game) -> Game:
    if game.scope.server is None:
        raise GameGone  # an admin's own game elsewhere is not the server's
    if game.status in (Status.LIVE, Status.CHALLENGE):
        raise StillLive(game=game.id)
    if game.winner is None:
        raise NoResult(game=game.id)
    return readable(game)
