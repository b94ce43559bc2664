"""Limits on how fast one person, and one server or private chat, may act."""

from cachetools import LRUCache

from bot.front.transport.allowance import Allowance
from bot.game.model.outbox import Change

_MOST_FOR_A_MOVE = 20  # the taps that placing a patch may take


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
