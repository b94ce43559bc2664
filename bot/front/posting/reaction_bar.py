"""The reactions under a live table: what each means, and keeping the bot's own in place."""

import asyncio
import logging
from dataclasses import dataclass, field

from cachetools import LRUCache

from bot.front.pages.placing import EMOJI
from bot.front.transport.allowance import Allowance
from bot.front.transport.api import Api
from bot.front.transport.failures import Code, RequestFailed
from bot.game.model.posts import Post
from bot.game.runtime.tasks import Tasks

log = logging.getLogger(__name__)

REACTIONS = {how.word: emoji for how, emoji in EMOJI.items()} | {"confirm": "✅", "cancel": "❌"}
_USUAL = ("rotate",)
_ALL = ("rotate", *(how for how in REACTIONS if how != "rotate"))
_SELECTOR = "\ufe0f"
_MEANINGS = {emoji.replace(_SELECTOR, ""): how for how, emoji in REACTIONS.items()}
_RETURNS = 3  # between two showings of a table, since another bot may remove every reaction


def meaning(emoji: str) -> str | None:
    return _MEANINGS.get(emoji.replace(_SELECTOR, ""))


@dataclass(slots=True)
class _Bar:
    """One message's reactions, by their meanings."""

    game_id: int
    channel: int
    message_id: int
    wanted: tuple[str, ...] = _USUAL
    laid: set[str] = field(default_factory=set)
    removals: int = 0  # by others, since the table was last shown
    working: bool = False
    refused: bool = False

    @property
    def to_mend(self) -> list[str]:
        if self.removals > _RETURNS:
            return []
        return [how for how in _ALL if (how in self.wanted) != (how in self.laid)]


class ReactionBar:
    """Lays reactions when a table is first shown, so that no row appears under a tapping finger."""

    def __init__(self, api: Api, tasks: Tasks) -> None:
        self._api = api
        self._tasks = tasks
        self.added: LRUCache[int, _Bar] = LRUCache(5000)  # by message
        self._allowance = Allowance(burst=3 * len(REACTIONS), rate=16)

    def lay(
        self, game_id: int, channel: int, message_id: int, *, all_eight: bool, in_use: bool
    ) -> None:
        """A table is on show. One that is not `in_use` is merely being brought up to date."""
        # Catching up needs the requests, and after a restart most tables have theirs already.
        if not (in_use or self._api.budget.idle):
            return
        if (bar := self.added.get(message_id)) is None:
            bar = self.added[message_id] = _Bar(game_id, channel, message_id)
        bar.wanted = _ALL if all_eight else _USUAL
        bar.removals = 0
        self._start(bar)

    def assume_all_laid(self, game_id: int, table: Post) -> None:
        """Lets those that were laid before a restart be taken away."""
        if (message_id := table.message_id) and message_id not in self.added:
            self.added[message_id] = _Bar(game_id, table.place.channel, message_id, _ALL, {*_ALL})

    def drop(self, message_id: int) -> None:
        """The message no longer shows a live game."""
        self.added.pop(message_id, None)

    def removed(self, message_id: int, emoji: str | None = None) -> None:
        """The bot's reaction with this emoji is gone, if it had one. With None, all are."""
        if (bar := self.added.get(message_id)) is None:
            return
        gone = bar.laid & ({*_ALL} if emoji is None else {meaning(emoji)})
        bar.laid -= gone
        if (gone or bar.refused) and bar.removals <= _RETURNS:
            bar.removals += 1
            bar.refused = False  # a full bar may have room now
            self._start(bar)

    def _start(self, bar: _Bar) -> None:
        if bar.working or bar.refused or not (wrong := bar.to_mend):
            return
        # Moves come first. A table that goes without has its buttons, and tries at its next tap.
        if self._api.budget.spare > 0 and self._allowance.take(cost=len(wrong)):
            bar.working = True
            self._tasks.spawn(f"game {bar.game_id}", self._mend(bar))

    async def _mend(self, bar: _Bar) -> None:
        try:
            while wrong := bar.to_mend:
                await self._toggle(bar, wrong[0])
        except RequestFailed as failure:
            if not failure.refused or failure.code == Code.ARCHIVED:
                raise
            bar.refused = True
            if failure.status != 404:
                log.warning("game %d: %s", bar.game_id, _cause(failure))
        finally:
            bar.working = False

    async def _toggle(self, bar: _Bar, how: str) -> None:
        request = self._api.unreact if how in bar.laid else self._api.react
        # Noted first, because word of its removal can come before the request's own answer.
        before = bar.laid
        bar.laid = bar.laid ^ {how}
        try:
            await request(bar.channel, bar.message_id, REACTIONS[how])
        except BaseException:
            bar.laid = bar.laid - {how} | before & {how}
            raise
        # uvloop's timers can fire a millisecond early, which would earn a 429.
        await asyncio.sleep(0.003)


def _cause(failure: RequestFailed) -> str:
    if failure.code == Code.TOO_MANY_REACTIONS:
        return "its table's reaction bar is full: Discord allows 20 different emoji (30010)"
    if failure.code in (Code.MISSING_ACCESS, Code.MISSING_PERMISSIONS):
        return "needs Add Reactions and Read Message History"
    return f"a reaction was refused: {failure}"
