"""Limits on how fast one person, and one server or private chat, may act."""

import time
from collections.abc import Callable

from cachetools import LRUCache

from bot.model.events import Change

_MOST_FOR_A_MOVE = 20  # the taps that placing a patch may take


class Allowance:
    """A token bucket for each key: `burst` at once, then `rate` a second."""

    def __init__(self, burst: float, rate: float, clock: Callable[[], float] | None = None) -> None:
        self._burst = burst
        self._rate = rate
        self._clock = clock or (lambda: time.monotonic())  # looked up late, for simulated clocks
        self._levels: LRUCache[int, tuple[float, float]] = LRUCache(10_000)

    def level(self, key: int = 0) -> float:
        level, then = self._levels.get(key) or (self._burst, 0)
        return min(self._burst, level + max(0, self._clock() - then) * self._rate)

    def take(self, key: int = 0, cost: float = 1) -> bool:
        level = self.level(key)
        if level < cost:
            return False
        self._levels[key] = level - cost, self._clock()
        return True


class Floods:
    def __init__(self) -> None:
        self._people = Allowance(burst=100, rate=5)
        self._places = Allowance(burst=400, rate=40)
        self._previews: LRUCache[int, int] = LRUCache(10_000)  # by game, since its last move
        self._furthest: LRUCache[int, int] = LRUCache(10_000)  # by game, in moves

    def admit(self, user: int, place: int, cost: float = 1) -> bool:
        # One person's refused flood costs their place nothing.
        return self._people.take(user, cost) and self._places.take(place, cost)

    def refund(self, user: int, place: int, change: Change) -> None:
        """Call it with each action's change. A move earns back its own taps, and nothing else.

        So play itself is never held up. A move that replaces one taken back earns nothing.
        """
        old = change.old
        game = change.game
        if old is None or not old.started:
            return
        if change.played:
            taps = min(1 + self._previews.pop(game.id, 0), _MOST_FOR_A_MOVE)
            moves = len(game.history.effects)
            if moves > self._furthest.get(game.id, 0):
                self._furthest[game.id] = moves
                self._people.take(user, -taps)
                self._places.take(place, -taps)
        elif change.only_previews:
            self._previews[game.id] = self._previews.get(game.id, 0) + 1
        elif old.turn.step != game.turn.step:
            self._previews.pop(game.id, None)
