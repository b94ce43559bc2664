"""What stands below a table in its channel, and may have pushed it off the screen.

Chat is there for everyone. A private message is there for one person, and Discord tells nobody
else of it, so the bot counts those that it sends. Where it has not heard the chat, it goes by the
channel's last message, and in doubt takes a table to be buried.
"""

from dataclasses import dataclass, field

import discord
from cachetools import LRUCache

from bot.front.transport.failures import Json
from bot.game.model.posts import Post, StoredGame

BURIED_UNDER = 5  # messages of chat, which take about as much room as one table or private page
_SURELY_IN_SIGHT = 30.0  # seconds after it was posted, if nothing is known of the chat


@dataclass(slots=True)
class _Below:
    chat: int = 0
    private: dict[int, int] = field(default_factory=dict)  # by person
    inherited: bool = False  # another process sent the table, and any number of panels after it


class ScrollPositions:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        # By channel and message. A table is dropped once it is buried.
        self._in_sight: LRUCache[int, dict[int, _Below]] = LRUCache(5000)
        self._newest_table: LRUCache[int, int] = LRUCache(5000)  # by channel
        self._last_message: LRUCache[int, int] = LRUCache(5000)  # by channel

    def hear(self, interaction: Json) -> None:
        channel = interaction.get("channel") or {}
        if last := channel.get("last_message_id"):
            self._last_message[int(channel["id"])] = int(last)

    def table_sent(self, channel: int, message_id: int, *, tall: bool) -> None:
        """A challenge counts too, since its message will be the table."""
        self.heard_chat(channel, BURIED_UNDER if tall else 1)
        self._in_sight.setdefault(channel, {})[message_id] = _Below()
        self._newest_table[channel] = message_id

    def heard_chat(self, channel: int, weight: int = 1) -> None:
        tables = self._in_sight.get(channel, {})
        for message_id, below in [*tables.items()]:
            below.chat += weight
            if below.chat >= BURIED_UNDER:
                del tables[message_id]

    def sent_privately(self, channel: int, user: int, *, tall: bool) -> None:
        for below in self._in_sight.get(channel, {}).values():
            below.private[user] = below.private.get(user, 0) + (BURIED_UNDER if tall else 1)

    def buries_as_guest(self, table: Post, now: float) -> bool:
        """A guest can't count the chat, so one message is enough. `now` is by Discord's clock."""
        if table.message_id is None:
            return False
        if last := self._last_message.get(table.place.channel):
            return last > table.message_id
        return now - discord.utils.snowflake_time(table.message_id).timestamp() > _SURELY_IN_SIGHT

    def buries(self, stored: StoredGame, table: Post, viewer: int | None = None) -> bool:
        """Whether the table is out of everyone's sight, or out of this viewer's."""
        channel = table.place.channel
        message_id = table.message_id
        if message_id is None:
            return False
        newest = self._newest_table.get(channel, 0)
        if message_id > newest:
            # Another process sent it. Chat wasn't counted, so any at all may have buried it.
            self._newest_table[channel] = message_id
            cached = getattr(self._client.get_channel(channel), "last_message_id", None)
            last = max(cached or 0, self._last_message.get(channel, 0))
            chat = last > max(each.message_id or 0 for each in stored.posts)
            # Discord lists no direct messages, so at first nothing is known of them.
            chat |= not (last or newest) and table.seat is not None
            if not chat:
                self._in_sight.setdefault(channel, {})[message_id] = _Below(inherited=True)
        below = self._in_sight.get(channel, {}).get(message_id)
        if below is None or viewer is None:
            return below is None
        return below.inherited or below.chat + below.private.get(viewer, 0) >= BURIED_UNDER
