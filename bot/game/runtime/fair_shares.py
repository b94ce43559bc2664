"""Who gets the next free search worker, so that nobody can keep it from the others."""

import asyncio
from dataclasses import dataclass
from enum import IntEnum
from typing import Generic, TypeVar

from bot.game.services.refusals import LineFull, TooFast

T = TypeVar("T")

_MOST_WAITING = 200  # for one purpose
_MOST_WAITING_EACH = 10  # for one purpose and one person
_REVIEW_WEIGHT = 4  # the seconds of reviews and study count so much more, so that games get more


class Purpose(IntEnum):
    """Between people whose shares are equal, the earlier purpose goes first.

    Study waits for all live games. It has a share of its own, so it costs a person's games nothing.
    """

    MOVE = 0
    HINT = 1
    REVIEW = 2
    STUDY = 3


@dataclass(frozen=True, slots=True)
class Claim:
    person: int | None  # None is the bot itself, which makes the daily deal
    purpose: Purpose

    @property
    def is_live(self) -> bool:
        """Whether someone waits for it in the middle of a game."""
        return self.purpose <= Purpose.HINT

    @property
    def account(self) -> tuple[int | None, bool]:
        return self.person, self.purpose is Purpose.STUDY


class FairShares(Generic[T]):
    """The next turn goes to whoever has used the fewest seconds while others were waiting.

    This is start-time fair queueing. A newcomer starts level with whoever was served last, so
    nobody saves up a share by staying away.
    """

    def __init__(self) -> None:
        self._waiting: list[tuple[Claim, asyncio.Future[T]]] = []
        self._ahead: dict[tuple[int | None, bool], float] = {}  # seconds, by account

    def __len__(self) -> int:
        return len(self._waiting)

    def any_is_live(self) -> bool:
        return any(claim.is_live and not turn.done() for claim, turn in self._waiting)

    def join(self, claim: Claim) -> asyncio.Future[T]:
        alike = [other for other, _ in self._waiting if other.purpose is claim.purpose]
        if len(alike) >= _MOST_WAITING:
            raise LineFull
        if alike.count(claim) >= _MOST_WAITING_EACH:
            raise TooFast
        turn: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((claim, turn))
        return turn

    def charge(self, claim: Claim, seconds: float) -> None:
        weight = _REVIEW_WEIGHT if claim.purpose >= Purpose.REVIEW else 1
        self._ahead[claim.account] = self._ahead.get(claim.account, 0) + weight * seconds

    def next_turn(self) -> asyncio.Future[T] | None:
        self._waiting = [(claim, turn) for claim, turn in self._waiting if not turn.cancelled()]
        if not self._waiting:
            self._ahead.clear()
            return None
        may_go = self._waiting
        if self.any_is_live():
            may_go = [waiter for waiter in may_go if waiter[0].purpose is not Purpose.STUDY]
        first = min(may_go, key=lambda waiter: self._order(waiter[0]))
        self._waiting.remove(first)
        level, _ = self._order(first[0])
        self._ahead = {who: used - level for who, used in self._ahead.items() if used > level}
        return first[1]

    def _order(self, claim: Claim) -> tuple[float, Purpose]:
        return self._ahead.get(claim.account, 0), claim.purpose
