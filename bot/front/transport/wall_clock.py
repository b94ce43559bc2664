"""The date and time, which a jump of the host's clock doesn't change."""

import time
from collections.abc import Callable
from email.utils import parsedate_to_datetime

import aiohttp
import discord

_JUMP = 2.0  # seconds


class WallClock:
    """It follows the host's clock, but a jump only if that brings it closer to Discord's.

    So it catches up after a suspension, or when a wrong clock is put right. Until Discord has
    named a date there is nothing to judge by, and it takes the host's word.
    """

    def __init__(
        self,
        # Both are looked up late, and through discord.py, for simcord's simulated clock.
        host: Callable[[], float] = lambda: discord.utils.utcnow().timestamp(),
        steady: Callable[[], float] = lambda: time.monotonic(),
    ) -> None:
        self._host = host
        self._steady = steady
        self._offset: float | None = None
        self._header: str | None = None  # the Date of Discord's last answer
        self._heard_at = 0.0  # by the host's clock

    def __call__(self) -> float:
        host = self._host()
        if self._offset is None:
            return host
        steady = self._steady()
        if abs(host - steady - self._offset) < _JUMP:
            self._offset = host - steady
        return steady + self._offset

    def hear(self, discords_date: float) -> None:
        host = self._host()
        if self._offset is None or abs(host - discords_date) <= abs(self() - discords_date):
            self._offset = host - self._steady()

    async def answered(self, _: object, __: object, end: aiohttp.TraceRequestEndParams) -> None:
        """Hear the Date header of an answer, as one of discord.py's `http_trace` listeners."""
        self._header = end.response.headers.get("Date")
        self._heard_at = self._host()
        in_doubt = self._offset is None or abs(self() - self._heard_at) >= _JUMP
        if in_doubt and self._header:
            self.hear(parsedate_to_datetime(self._header).timestamp())

    def last_answer(self) -> float:
        """Return the date of Discord's last answer, by the clock that dates its messages."""
        if self._header is None:
            return self._host()  # a simulated Discord has the host's clock
        second = parsedate_to_datetime(self._header).timestamp()
        # The header has whole seconds. A host's clock that agrees with it supplies the fraction.
        return self._heard_at if 0 <= self._heard_at - second < 1 else second
