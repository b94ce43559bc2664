"""The wire to a local PostgreSQL server, which counts round trips and can freeze or be cut."""

import asyncio
from contextlib import suppress

from sqlalchemy import make_url


class Relay:
    def __init__(self, url):
        self.trips = 0
        self.flowing = asyncio.Event()
        self.flowing.set()
        self._target = make_url(url)
        self._ends = []

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._join, "127.0.0.1", 0)
        port = self._server.sockets[0].getsockname()[1]
        self.url = self._target.set(host="127.0.0.1", port=port).render_as_string(False)
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()
        self.flowing.set()

    def cut(self):
        while self._ends:
            self._ends.pop().transport.abort()

    async def _join(self, from_client, to_client):
        target = self._target
        from_server, to_server = await asyncio.open_connection(target.host, target.port or 5432)
        self._ends += [to_client, to_server]
        asked = False

        async def carry(reader, writer, is_question):
            nonlocal asked
            with suppress(OSError):
                while data := await reader.read(65536):
                    await self.flowing.wait()
                    self.trips += is_question and not asked
                    asked = is_question
                    writer.write(data)
            writer.close()

        await asyncio.gather(
            carry(from_client, to_server, True), carry(from_server, to_client, False)
        )
