"""The reactions under a preview: what each means, and putting them there."""

import asyncio
import logging

from cachetools import LRUCache

from bot.front.api import Api, RequestFailed
from bot.front.floods import Allowance
from bot.front.layouts.placing import EMOJI
from bot.runtime.tasks import Tasks

log = logging.getLogger(__name__)

REACTIONS = {how.word: emoji for how, emoji in EMOJI.items()} | {"confirm": "✅", "cancel": "❌"}
_SELECTOR = "\ufe0f"
_MEANINGS = {emoji.replace(_SELECTOR, ""): how for how, emoji in REACTIONS.items()}


def meaning(emoji: str) -> str | None:
    return _MEANINGS.get(emoji.replace(_SELECTOR, ""))


class ReactionBar:
    """Adds the reactions once to a game's message, where they stay for its later previews."""

    def __init__(self, api: Api, tasks: Tasks) -> None:
        self._api = api
        self._tasks = tasks
        self.added: LRUCache[int, bool] = LRUCache(5000)  # by message
        self._allowance = Allowance(burst=3 * len(REACTIONS), rate=16)

    def add_once(self, game_id: int, channel: int, message_id: int) -> None:
        # Moves come first. A preview that goes without has its buttons, and tries at its next tap.
        if self.added.get(message_id) or self._api.budget.spare <= 0:
            return
        if self._allowance.take(cost=len(REACTIONS)):
            self.added[message_id] = True
            self._tasks.spawn(f"game {game_id}", self._add(game_id, channel, message_id))

    async def _add(self, game_id: int, channel: int, message_id: int) -> None:
        try:
            for emoji in REACTIONS.values():
                await self._api.react(channel, message_id, emoji)
                # uvloop's timers can fire a millisecond early, which would earn a 429.
                await asyncio.sleep(0.003)
        except RequestFailed as failure:
            if failure.status == 403:
                log.warning("game %d: needs Add Reactions and Read Message History", game_id)
            elif failure.status != 404:
                self.added.pop(message_id, None)
                raise
