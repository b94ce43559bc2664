"""A network between a browser and the bot, which can be slow, can drop, and can go silent."""

import asyncio
from contextlib import suppress
from typing import Self


class Network:
    def __init__(self, to_port: int, delay: float = 0) -> None:
        """`delay` is in seconds, for each direction."""
        self.to_port = to_port
        self.delay = delay
        self.down = False  # it takes no new connection
        self.received = 0  # bytes that went towards the browser
        self._open: set[asyncio.StreamWriter] = set()
        self._deaf: set[asyncio.StreamWriter] = set()
        self._to_browser: set[asyncio.StreamWriter] = set()

    async def __aenter__(self) -> Self:
        self._server = await asyncio.start_server(self._join, "127.0.0.1", 0)
        self.port: int = self._server.sockets[0].getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    async def __aexit__(self, *_: object) -> None:
        self._server.close()
        self.cut()

    def cut(self) -> None:
        """End every connection, so that both sides know."""
        for writer in self._open:
            writer.transport.abort()

    def silence(self, *, answers_only: bool = False) -> None:
        """The present connections stay open and carry nothing, as when a phone changes network."""
        self._deaf |= self._to_browser if answers_only else self._open

    async def _join(self, asked: asyncio.StreamReader, browser: asyncio.StreamWriter) -> None:
        ends = [browser]
        with suppress(OSError, asyncio.CancelledError):
            if not self.down:
                answers, bot = await asyncio.open_connection("127.0.0.1", self.to_port)
                ends.append(bot)
                self._open |= {*ends}
                self._to_browser.add(browser)
                await asyncio.gather(self._carry(asked, bot), self._carry(answers, browser))
        for end in ends:
            end.transport.abort()
        for kept in (self._open, self._deaf, self._to_browser):
            kept.difference_update(ends)

    async def _carry(self, source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        def arrive(data: bytes) -> None:
            if sink in self._deaf or sink.is_closing():
                return
            self.received += len(data) * (sink in self._to_browser)
            sink.write(data) if data else sink.close()

        loop = asyncio.get_running_loop()
        # Timers that are due at the same moment keep no order, so each takes the oldest.
        on_the_way: list[bytes] = []
        data = b"first"
        while data:
            data = b""
            with suppress(OSError):
                data = await source.read(65536)
            on_the_way.append(data)
            loop.call_later(self.delay, lambda: arrive(on_the_way.pop(0)))
        await asyncio.sleep(self.delay + 0.05)
