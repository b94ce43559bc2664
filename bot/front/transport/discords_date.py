"""The date by Discord's clock, to compare with the dates of its messages."""

from email.utils import parsedate_to_datetime

import aiohttp
import discord


class DiscordsDate:
    """It hears the Date header of each answer, as one of discord.py's `http_trace` listeners."""

    def __init__(self) -> None:
        self._header: str | None = None
        self._hosts_date = 0.0  # when that header came

    async def hear(self, _: object, __: object, end: aiohttp.TraceRequestEndParams) -> None:
        self._header = end.response.headers.get("Date")
        self._hosts_date = discord.utils.utcnow().timestamp()

    def latest(self) -> float:
        """Return the date of Discord's last answer."""
        if self._header is None:
            return discord.utils.utcnow().timestamp()  # a simulated Discord has the host's clock
        second = parsedate_to_datetime(self._header).timestamp()
        # The header has whole seconds. A host's clock that agrees with it supplies the fraction.
        return self._hosts_date if 0 <= self._hosts_date - second < 1 else second
