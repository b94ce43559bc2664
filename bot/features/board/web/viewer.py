"""One open board: its socket, and who sits in front of it."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass, field

import orjson
from aiohttp import WSMsgType, web

from bot.features.board.rules import LOOK_LASTS
from locales import Voice

# Below the size at which aiohttp would wait for a reader, and so hold up all other boards.
_MOST_UNSENT = 32_000


@dataclass(slots=True, eq=False, kw_only=True)
class Viewer:
    socket: web.WebSocketResponse
    transport: asyncio.Transport
    address: int
    game: int  # 0 for a study, which follows no game
    user: int | None  # None if the browser is not signed in
    key: str  # its cookie's digest
    voice: Voice
    seat: int | None = None  # as of the latest state
    face: object = None  # what that state was made from
    visible: bool = False
    heard_at: float = field(default_factory=time.perf_counter)
    sent_at: float = field(default_factory=time.perf_counter)

    def is_looking(self, now: float) -> bool:
        return self.visible and now - self.heard_at < LOOK_LASTS

    async def tell(self, **message: object) -> None:
        await self.send(orjson.dumps(message))

    async def send(self, message: bytes) -> None:
        """It never waits. A page that has fallen behind is cut off, and comes back by itself."""
        self.sent_at = time.perf_counter()
        if self.transport.is_closing():
            return
        if self.transport.get_write_buffer_size() > _MOST_UNSENT:
            self.cut_off()
            return
        with suppress(ConnectionError):
            await self.socket.send_frame(message, WSMsgType.TEXT)

    def cut_off(self) -> None:
        self.transport.abort()
