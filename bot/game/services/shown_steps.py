"""Which position each game's table showed, and when.

A control names the position that its player saw. A typed command or a reaction does not, so it
is taken to mean the one that was on show when it was sent.
"""

import time
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from typing import NamedTuple

from cachetools import LRUCache

from bot.fair_locks import FairLocks
from bot.game.model.game import Game
from bot.game.model.intent import Intent
from bot.game.model.posts import Post
from bot.game.services.refusals import AlreadyPlayed, NotSeen

_KEPT = 3  # for each table
_UNKNOWN = -1  # as a step

_Table = tuple[int, int]  # a game, and a channel in which it is shown

# Asks which step a table's message shows. It gives None if that can't be found out at once.
StepOn = Callable[[Post], Awaitable[int | None]]


class _Showing(NamedTuple):
    step: int
    message_id: int | None
    since: float  # by Discord's clock
    heard: float  # by `time.perf_counter`, like `Intent.arrived`


class ShownSteps:
    def __init__(self, step_on: StepOn) -> None:
        self._step_on = step_on
        self._of: LRUCache[_Table, tuple[_Showing, ...]] = LRUCache(5000)
        self._asking = FairLocks(longest=100)

    def shown(
        self, table: _Table, step: int, message_id: int, since: float, heard: float | None = None
    ) -> None:
        known = self._of.get(table, ())
        if not known or (step, message_id) > (known[-1].step, known[-1].message_id or 0):
            showing = _Showing(step, message_id, since, heard or time.perf_counter())
            self._of[table] = (*known[1 - _KEPT :], showing)

    def assume(self, table: _Table, step: int) -> None:
        """Unless more is known, a table is taken to have shown this step all along."""
        if table not in self._of:
            self._of[table] = (_Showing(step, None, 0, 0),)

    def awaited(self, table: _Table) -> AbstractAsyncContextManager[None]:
        """For a request whose answer alone will tell what is shown. Typed commands wait for it."""
        return self._asking.turn(table)

    async def recall(self, game: Game, post: Post, intent: Intent | None = None) -> None:
        """With nothing known, as after a restart, find out what one of a game's tables shows.

        After a crash between a commit and the note that it was shown, only the message itself can
        tell, or a control on it.
        """
        table = (game.id, post.place.channel)
        seen = intent.step if intent else None
        typed = intent is not None and intent.game is None
        if table in self._of and not (typed and self._asking.length(table)):
            return
        if game.live and post.shown_version < game.turn.since_version and seen != game.turn.step:
            async with self._asking.turn(table):
                step = None if table in self._of else await self._step_on(post)
                self.assume(table, _UNKNOWN if step is None else step)
        else:
            self.assume(table, game.turn.step)

    def step_of(self, table: _Table) -> int | None:
        known = self._of.get(table)
        return known[-1].step if known else None

    def message_of(self, table: _Table) -> int | None:
        known = self._of.get(table)
        return known[-1].message_id if known else None

    def check(self, intent: Intent, game: Game) -> None:
        """Refuse an action unless its player saw the position that the game is in."""
        if intent.step is not None:
            if intent.step != game.turn.step:
                raise AlreadyPlayed(game=game.id)
            return
        for showing in self._of.get((game.id, intent.channel), ()):
            in_time = intent.sent_at is None or showing.since <= intent.sent_at
            if showing.step == game.turn.step and showing.heard <= intent.arrived and in_time:
                return
        raise NotSeen(game=game.id)


async def no_tables(_table: Post) -> None:
    """A `StepOn` for services that show nothing."""
