"""The bot's direct messages with a person: finding the channel, and notices there."""

from collections.abc import Callable
from contextlib import suppress

from cachetools import LRUCache

from bot.front.pages.page import Body
from bot.front.transport.api import Api
from bot.front.transport.failures import unless_refused
from bot.game.runtime.platform import Undelivered


class DirectMessages:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._channels: LRUCache[int, int] = LRUCache(20_000)  # by person

    async def channel_of(self, user: int) -> int:
        """Discord opens a channel even with someone who takes no messages."""
        if (channel := self._channels.get(user)) is None:
            channel = self._channels[user] = int((await self._api.open_direct_messages(user))["id"])
        return channel

    def forget(self, is_forgotten: Callable[[int], bool]) -> None:
        for user in [*filter(is_forgotten, self._channels)]:
            del self._channels[user]

    async def tell(self, user: int, body: Body, nonce: str) -> None:
        """If they take direct messages. Raises `Undelivered` only if it is worth trying again."""
        with unless_refused():
            await self._api.send(await self.channel_of(user), body.once(nonce))

    async def remove(self, channel: int, message_id: int) -> None:
        with suppress(Undelivered):
            await self._api.delete(channel, message_id)
