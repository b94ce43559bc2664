"""What stands below a table in its channel, and may have pushed it off the screen.

Chat is there for everyone. A private message is there for one person, and Discord tells nobody
else of it, so the bot counts those that it sends.
"""

import math

import discord
from cachetools import LRUCache

from bot.model.posts import Post, StoredGame

BURIED_UNDER = 5  # messages of chat, which take about as much room as one private page


class Clutter:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._chat: LRUCache[int, int] = LRUCache(5000)  # by channel
        self._tables: LRUCache[int, int] = LRUCache(5000)  # channel: the last that was sent there
        self._private: LRUCache[tuple[int, int], int] = LRUCache(10_000)  # by table and person

    def table_sent(self, channel: int, message_id: int) -> None:
        self._chat[channel] = 0
        self._tables[channel] = message_id

    def heard_chat(self, channel: int) -> None:
        if channel in self._chat:
            self._chat[channel] += 1

    def sent_privately(self, channel: int, user: int, *, tall: bool) -> None:
        if table := self._tables.get(channel):
            weight = BURIED_UNDER if tall else 1
            self._private[table, user] = self._private.get((table, user), 0) + weight

    def buries(self, stored: StoredGame, table: Post, viewer: int | None = None) -> bool:
        """Whether the table is out of everyone's sight, or out of this viewer's."""
        channel = table.place.channel
        if self._tables.get(channel, 0) > (table.message_id or math.inf):
            return True  # by another game's, as in direct messages
        if channel not in self._chat:
            # Chat wasn't counted before a restart, so any at all may have buried the table.
            last = getattr(self._client.get_channel(channel), "last_message_id", None)
            chat = (last or 0) > max(each.message_id or 0 for each in stored.posts)
            self._chat[channel] = BURIED_UNDER * chat
        below = self._chat[channel]
        if viewer is not None and table.message_id is not None:
            if self._tables.get(channel) != table.message_id:
                return True  # an earlier process sent it, and any number of panels after it
            below += self._private.get((table.message_id, viewer), 0)
        return below >= BURIED_UNDER
