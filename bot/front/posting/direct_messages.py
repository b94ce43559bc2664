"""The bot's direct messages with a person: finding the channel, and whether they arrive."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from cachetools import LRUCache

from bot.db.errors import Unavailable
from bot.front.pages.page import Body
from bot.front.transport.api import Api
from bot.front.transport.failures import Code, RequestFailed, unless_refused
from bot.game.model.settings import Reach
from bot.game.runtime.platform import Undelivered
from bot.game.services.members import Members
from bot.game.services.refusals import TooFast


def reach_after(failure: RequestFailed) -> Reach | None:
    """None if the failure says nothing about the person."""
    if not failure.unwanted:
        return None
    return Reach.NO_SERVER if failure.code == Code.NO_SHARED_SERVER else Reach.CLOSED


class DirectMessages:
    def __init__(self, api: Api, members: Members) -> None:
        self._api = api
        self._members = members
        self._channels: LRUCache[int, int] = LRUCache(20_000)  # by person
        # People who have been found out of reach, and are yet to hear of it.
        self.newly_shut: LRUCache[int, bool] = LRUCache(5000)

    async def channel_of(self, user: int) -> int:
        """Discord opens a channel even with someone who takes no messages."""
        if (channel := self._channels.get(user)) is None:
            channel = self._channels[user] = int((await self._api.open_direct_messages(user))["id"])
        return channel

    def forget(self, is_forgotten: Callable[[int], bool]) -> None:
        for held in (self._channels, self.newly_shut):
            for user in [*filter(is_forgotten, held)]:
                del held[user]

    @asynccontextmanager
    async def watched(self, user: int | None) -> AsyncIterator[None]:
        """Learn from the message that is sent within whether this person can be reached."""
        try:
            yield
        except RequestFailed as failure:
            await self._note(user, reach_after(failure))
            raise
        await self._note(user, Reach.OPEN)

    async def _note(self, user: int | None, reach: Reach | None) -> None:
        with suppress(Unavailable, TooFast):
            if user and reach and await self._members.note_reach(user, reach):
                self.newly_shut[user] = reach is not Reach.OPEN

    async def send(self, user: int, body: Body, nonce: str) -> None:
        """Raises `Undelivered`."""
        async with self.watched(user):
            await self._api.send(await self.channel_of(user), body.once(nonce))

    async def tell(self, user: int, body: Body, nonce: str) -> None:
        """If they take direct messages. Raises `Undelivered` only if it is worth trying again."""
        with unless_refused():
            await self.send(user, body, nonce)

    async def remove(self, channel: int, message_id: int) -> None:
        with suppress(Undelivered):
            await self._api.delete(channel, message_id)
