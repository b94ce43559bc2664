"""The bot's direct messages with a person: finding the channel, and notices there."""

from collections.abc import Callable
from contextlib import suppress

from cachetools import LRUCache

from bot.front.api import Api, unless_refused
from bot.front.layouts import finding
from bot.front.page import Body, Page
from bot.model.queue import Seeker
from bot.model.refusals import Refusal, Why
from bot.runtime.platform import Undelivered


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

    async def send_or_refuse(self, user: int, page: Page, nonce: str) -> tuple[int, int]:
        """Only a message shows that they are open. Returns its channel and its id."""
        body = page.body().silent().once(nonce)
        try:
            channel = await self.channel_of(user)
            return channel, int((await self._api.send(channel, body))["id"])
        except Undelivered as failure:
            why = Why.DIRECT_MESSAGES_CLOSED if failure.refused else Why.DIRECT_MESSAGES_DOWN
            raise Refusal(why) from None

    async def tell(self, user: int, body: Body, nonce: str) -> None:
        """If they take direct messages. Raises `Undelivered` only if it is worth trying again."""
        with unless_refused():
            await self._api.send(await self.channel_of(user), body.once(nonce))

    async def remove(self, channel: int, message_id: int) -> None:
        with suppress(Undelivered):
            await self._api.delete(channel, message_id)

    async def tell_lapsed(self, seeker: Seeker) -> None:
        with suppress(Undelivered):
            await self._api.edit(
                seeker.channel_id, seeker.message_id, finding.lapsed(seeker).body()
            )
