"""A line for work that takes many seconds, in which each person has one place."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from bot.fair_locks import FairLocks, TooManyWaiting
from bot.game.model.pace import MINUTE
from bot.game.services.refusals import LineFull, TooFast

_MOST_EACH = 20
_BEHIND_ONESELF = 7 * MINUTE  # with the line itself, that ends within an interaction's life


class WaitingLine:
    """Take `own_turn`, and within it `turn`."""

    def __init__(self, longest: int, width: int = 1) -> None:
        self._line = FairLocks(longest, width=width)
        self._people = FairLocks(_MOST_EACH, _BEHIND_ONESELF)

    def __len__(self) -> int:
        return self._line.length()

    @asynccontextmanager
    async def own_turn(self, person: int) -> AsyncIterator[None]:
        """Wait outside the line until this person's earlier requests are done."""
        try:
            await self._people.join(person)
        except (TooManyWaiting, TimeoutError):
            raise TooFast from None
        try:
            yield
        finally:
            self._people.leave(person)

    @asynccontextmanager
    async def turn(self, in_line: Callable[[int], object]) -> AsyncIterator[None]:
        """`in_line` is told the place in line, if there is a wait."""
        try:
            await self._line.join(None, in_line)
        except TooManyWaiting:
            raise LineFull from None
        try:
            yield
        finally:
            self._line.leave(None)
