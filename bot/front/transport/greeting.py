"""How a bot's own site says whose it is: on a WebSocket, which a proxy may fail to carry."""

import aiohttp
from aiohttp import web

PATH = "/hello"
_LONGEST = 64


async def answer(application: int, request: web.Request) -> web.WebSocketResponse:
    socket = web.WebSocketResponse(timeout=1, compress=False, max_msg_size=_LONGEST)
    await socket.prepare(request)
    await socket.send_str(str(application))
    await socket.close()
    return socket


async def ask(url: str, patience: float) -> int | None:
    """Return the id of the application that answers there. Raises aiohttp's errors."""
    async with (
        aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(patience)) as session,
        session.ws_connect(url + PATH, max_msg_size=_LONGEST) as socket,
    ):
        said = str((await socket.receive(patience)).data)
    return int(said) if said.isdecimal() else None
