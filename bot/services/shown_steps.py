"""Which position each game's table showed, and when.

A control names the position that its player saw. A typed command or a reaction does not, so it
is taken to mean the one that was on show when it was sent.
"""

import time
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from cachetools import LRUCache

from bot.model.game import Game
from bot.model.intent import Intent
from bot.model.posts import Post, StoredGame
from bot.model.refusals import Refusal, Why
from bot.queues import Queues

_KEPT = 3  # for each game
_UNKNOWN = -1  # as a step


class _Showing(NamedTuple):
    step: int
    message_id: int | None
    since: float  # by Discord's clock
    heard: float  # by `time.perf_counter`, like `Intent.arrived`


class ShownSteps:
    def __init__(self) -> None:
        self._of: LRUCache[int, tuple[_Showing, ...]] = LRUCache(5000)
        self._asking = Queues(longest=100)
        self.ask: Callable[[Post], Awaitable[int | None]] | None = None  # a `Platform.step_on`

    def shown(self, game_id: int, step: int, message_id: int, since: float) -> None:
        known = self._of.get(game_id, ())
        if not known or (step, message_id) > (known[-1].step, known[-1].message_id or 0):
            showing = _Showing(step, message_id, since, time.perf_counter())
            self._of[game_id] = (*known[1 - _KEPT :], showing)

    def assume(self, game_id: int, step: int) -> None:
        """Unless more is known, a table is taken to have shown this step all along."""
        if game_id not in self._of:
            self._of[game_id] = (_Showing(step, None, 0, 0),)

    async def recall(self, stored: StoredGame, seen: int | None = None) -> None:
        """With nothing known, as after a restart, find out what a game's table shows.

        `seen` is a step that a player's control has named. After a crash between a commit and
        the note that it was shown, only the message itself can tell.
        """
        game = stored.game
        if game.id in self._of:
            return
        unsure = [post for post in stored.tables if post.shown_version < game.turn.since_version]
        if game.live and unsure and seen != game.turn.step:
            async with self._asking.turn(game.id):
                step = await self.ask(unsure[0]) if self.ask and game.id not in self._of else None
                self.assume(game.id, _UNKNOWN if step is None else step)
        else:
            self.assume(game.id, game.turn.step)

    def step_of(self, game_id: int) -> int | None:
        known = self._of.get(game_id)
        return known[-1].step if known else None

    def message_of(self, game_id: int) -> int | None:
        known = self._of.get(game_id)
        return known[-1].message_id if known else None

    def check(self, intent: Intent, game: Game) -> None:
        """Refuse an action unless its player saw the position that the game is in."""
        if intent.step is not None:
            if intent.step != game.turn.step:
                raise Refusal(Why.ALREADY_PLAYED, number=game.id)
            return
        for showing in self._of.get(game.id, ()):
            in_time = intent.sent_at is None or showing.since <= intent.sent_at
            if showing.step == game.turn.step and showing.heard <= intent.arrived and in_time:
                return
        raise Refusal(Why.NOT_SEEN, number=game.id)
