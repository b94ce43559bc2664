"""One gesture is one action, whether it is made on a control or on a reaction.

A screen can change faster than a finger taps twice, and the second tap would then land on a valid
control that nobody has looked at. So such a screen waits until a double tap is over. The second tap
finds the old control, which names a turn that has been played.
"""

import asyncio
import time
from collections.abc import Callable
from typing import NamedTuple

from cachetools import LRUCache

from bot.front.pages.control import Gesture
from bot.game.model.game import Game
from bot.game.model.intent import Intent


class _Tap(NamedTuple):
    gesture: Gesture
    intent: Intent
    control: object


class Gestures:
    double_tap = 0.5  # seconds

    def __init__(self, round_trip: Callable[[], float]) -> None:
        self._round_trip = round_trip
        self._latest: LRUCache[tuple[int, int], _Tap] = LRUCache(10_000)  # by person and channel

    def note(self, intent: Intent, gesture: Gesture, control: object = None) -> bool:
        """Note any action. Returns False for the second half of a double tap that starts a game."""
        key = intent.user, intent.channel
        last = self._latest.get(key)
        if last and gesture is Gesture.NEW_GAME and last.control == control:
            # One tap that is delivered twice is known by its id, and answered only once.
            is_another = last.intent.action != intent.action
            if is_another and (intent.sent_at or 0) - (last.intent.sent_at or 0) < self.double_tap:
                return False
        self._latest[key] = _Tap(gesture, intent, control)
        return True

    async def before_table(self, game: Game, channel: int) -> None:
        """Wait, if this table has a control that acts at once where a player has just tapped."""
        for user in filter(None, game.users):
            await self._rest(user, channel, _lands_on(game, user))

    async def before_panel(self, user: int, channel: int) -> None:
        await self._rest(user, channel, Gesture.PANEL)

    async def _rest(self, user: int, channel: int, after: Gesture) -> None:
        """The way to Discord and back takes up part of the wait."""
        last = self._latest.get((user, channel))
        if last and last.gesture & after:
            over_at = last.intent.arrived + self.double_tap - self._round_trip()
            if (left := over_at - time.perf_counter()) > 0:
                await asyncio.sleep(left)


def _lands_on(game: Game, user: int) -> Gesture:
    """The gestures whose second tap would sew leather, pass, undo or ask for a rematch."""
    undo = Gesture.UNDO if game.level else Gesture.NONE
    if game.outcome or (game.mover == user and game.position.leather_owed):
        return Gesture.SEW | Gesture.PASS | undo
    return Gesture.PASS | undo if game.mover == user else undo
