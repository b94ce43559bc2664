"""Accepting connections no faster than they are allowed. A flood waits in the kernel, for free."""

import asyncio
import socket
import sys
import time
from contextlib import suppress

from aiohttp import web

from bot.features.board.web.limits import MOST_CONNECTIONS, Limits
from bot.front.transport.allowance import Allowance

_A_SECOND = 100
_LOOK_AGAIN = 0.01
_FILES_FOR_THE_REST = 512  # the database, the workers and the connections to Discord


def _most_connections() -> int:
    """Each takes a file, and a bot that has none left can't reach Discord."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    allowed, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MOST_CONNECTIONS + _FILES_FOR_THE_REST
    if allowed != resource.RLIM_INFINITY and allowed < wanted:
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
        return max(allowed - _FILES_FOR_THE_REST, allowed // 4)
    return MOST_CONNECTIONS


async def let_in(listener: socket.socket, server: web.Server, limits: Limits) -> None:
    loop = asyncio.get_running_loop()
    listener.setblocking(False)
    most = _most_connections()
    pace = Allowance(burst=_A_SECOND, rate=_A_SECOND, clock=time.perf_counter)
    while True:
        if not pace.take():
            await asyncio.sleep(_LOOK_AGAIN)
            continue
        with suppress(OSError):  # the other side has gone already
            connection, (peer, *_) = await loop.sock_accept(listener)
            if len(server.connections) < most and limits.admits_peer(peer):
                await loop.connect_accepted_socket(server, connection)
            else:
                connection.close()
