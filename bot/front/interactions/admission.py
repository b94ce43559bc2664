"""The one line in which actions wait when they come faster than the process can work.

One person's actions begin in each round of the event loop, and none while the database or the
drawing thread has a backlog. So the work that has begun stays quick, and all the waiting is here,
where it can be measured. An action that would wait longer than its rank allows is shed at once,
unless it is part of a short burst, which is better served late than refused.
"""

import asyncio
import time
from collections.abc import Callable
from contextvars import ContextVar, copy_context
from dataclasses import dataclass, field

from bot.front.interactions.ranks import Rank

_LONGEST_WAIT = 1.5  # seconds, of the 3 that Discord allows for an answer
_BURST = 64  # actions that are taken on however long they must wait
_CALM_AFTER = 5.0  # seconds in which nothing waited too long, after which another burst is taken
_YIELDS_FOR = 1.0  # seconds, after which an unhurried action stops letting others go first
_BACKLOG = 8  # commits and drawings under way, at which nothing more begins
_RIGHT_OF_WAY = 0.012  # seconds for which unhurried work stands back after any other begins
_LOOK_AGAIN = 0.002
_USUAL_PACE = 0.005
_SLOWEST_PACE = 0.1  # one stall must not make the next burst look hopeless
_BEHIND_FOR = 1.0  # seconds for which a wait makes background work hold back
_SMOOTHING = 0.05

_arrived: ContextVar[float] = ContextVar("arrived")


def arrival() -> float:
    """When the gateway delivered the action that is being handled, by `time.perf_counter`."""
    return _arrived.get(None) or time.perf_counter()


@dataclass(slots=True)
class Action:
    person: int
    rank: Rank
    begin: Callable[[], None]
    shed: Callable[[], None]
    unhurried: bool = False  # no clock runs and no person waits for it
    arrived: float = field(default_factory=time.perf_counter)
    in_burst: bool = False


# A person has one place, in which their actions keep their order. So nobody can fill a lane.
_Lane = dict[int, list[Action]]


class Admission:
    def __init__(self, under_way: Callable[[], int]) -> None:
        """`under_way` counts the commits and drawings that are not yet done."""
        self._under_way = under_way
        self._waiting: _Lane = {}
        self._unhurried: _Lane = {}
        self._serving = False
        self._looking_again: asyncio.TimerHandle | None = None
        self._pace = _USUAL_PACE  # the seconds from one place in the line to the next
        self._last_served = 0.0
        self._behind_until = 0.0
        self._burst_left = _BURST
        self._calm_from = 0.0
        self._clear_from = 0.0  # for unhurried work

    def __len__(self) -> int:
        return len(self._waiting) + len(self._unhurried)

    @property
    def behind(self) -> bool:
        """Whether people are kept waiting, so that work which nobody waits for should stop."""
        return time.perf_counter() < self._behind_until

    def offer(self, action: Action) -> None:
        """Begin an action, now or in its turn, or else shed it."""
        lane = self._unhurried if action.unhurried else self._waiting
        has_room = (
            self._is_clear(action.arrived) if action.unhurried else self._under_way() < _BACKLOG
        )
        if has_room and not (self._serving or lane):
            if not action.unhurried:
                self._clear_from = action.arrived + _RIGHT_OF_WAY
            copy_context().run(_begin, action)
        elif action.person in lane and action.rank.is_timed:
            lane[action.person].append(action)
        elif self._is_worth_waiting(action):
            lane.setdefault(action.person, []).append(action)
        else:
            action.shed()
        if self._looking_again is not None and not action.unhurried:
            self._looking_again.cancel()
            self._looking_again = None
            self._serving = False
        if not self._serving:
            self._serving = True
            asyncio.get_running_loop().call_soon(self._serve)

    async def give_way(self) -> None:
        """For unhurried work that is under way: let an action that has just begun finish first."""
        if (left := self._clear_from - time.perf_counter()) > 0:
            # In a thread, because on the demo's simulated clock a timer waits for the next tick.
            await asyncio.to_thread(time.sleep, left)

    def _is_clear(self, now: float) -> bool:
        return now >= self._clear_from and not self._under_way()

    def _is_worth_waiting(self, action: Action) -> bool:
        wait = len(self._waiting) * self._pace + self._since_served(action.arrived)
        if wait > Rank.EXTRA.patience:
            self._behind_until = action.arrived + _BEHIND_FOR
        patience = action.rank.patience
        if action.rank is Rank.DAILY_DEAL and _waited(self._unhurried, action.arrived) > patience:
            return False
        return wait <= patience or self._joins_burst(action, action.arrived)

    def _joins_burst(self, action: Action, now: float) -> bool:
        """Call it for an action that must wait too long."""
        if now >= self._calm_from:
            self._burst_left = _BURST
        self._calm_from = now + _CALM_AFTER
        if self._burst_left and not action.in_burst:
            self._burst_left -= 1
            action.in_burst = True
        return action.in_burst

    def _since_served(self, now: float) -> float:
        """How long the first in line has been first."""
        return min(now - self._last_served, _waited(self._waiting, now))

    def _serve(self) -> None:
        self._looking_again = None
        if not self:
            self._serving = False
            return
        loop = asyncio.get_running_loop()
        now = time.perf_counter()
        for lane in (self._waiting, self._unhurried):
            while _waited(lane, now) > _LONGEST_WAIT:
                self._stop_waiting(_first(lane), now)
        next_lane = self._next_lane(now)
        if next_lane is None:
            self._looking_again = loop.call_later(_LOOK_AGAIN, self._serve)
            return
        # The next round is asked for first, so that the line outlives an error in an action.
        loop.call_soon(self._serve)
        if next_lane is self._waiting:
            self._pace += _SMOOTHING * (min(self._since_served(now), _SLOWEST_PACE) - self._pace)
            self._last_served = now
            self._clear_from = now + _RIGHT_OF_WAY
        for action in _first(next_lane):
            copy_context().run(_begin, action)

    def _stop_waiting(self, actions: list[Action], now: float) -> None:
        """Discord needs an answer. An action that begins gives one, even if its work is slow."""
        begins = self._joins_burst(actions[0], now)
        for action in actions:
            if begins:
                asyncio.get_running_loop().call_soon(_begin, action, context=copy_context())
            else:
                asyncio.get_running_loop().call_soon(action.shed)

    def _next_lane(self, now: float) -> _Lane | None:
        if self._under_way() >= _BACKLOG:
            return None
        if _waited(self._unhurried, now) > max(_YIELDS_FOR, _waited(self._waiting, now)):
            return self._unhurried
        if self._waiting:
            return self._waiting
        return self._unhurried if self._unhurried and self._is_clear(now) else None


def _begin(action: Action) -> None:
    _arrived.set(action.arrived)
    action.begin()


def _first(lane: _Lane) -> list[Action]:
    return lane.pop(next(iter(lane)))


def _waited(lane: _Lane, now: float) -> float:
    return now - next(iter(lane.values()))[0].arrived if lane else 0
