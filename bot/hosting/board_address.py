"""The touch board's port, and testing that its public address leads there."""

import errno
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

import aiohttp
from aiohttp import web
from yarl import URL

from bot.front.app import Site
from bot.front.transport import greeting
from bot.hosting.settings import BadSettings, Settings, is_loopback

_PATIENCE = 15.0
_BACKLOG = 1024


class _PortInUse(BadSettings):
    pass


def site(settings: Settings, *, one_browser: bool = False) -> Site | None:
    if settings.board_url is None:
        return None
    return Site(
        url=settings.board_url,
        listen=partial(_listen, settings),
        proxies=settings.board_proxies,
        one_browser=one_browser,
    )


def _listen(settings: Settings) -> socket.socket:
    """Raises `BadSettings`."""
    public = URL(settings.board_url or "").host or ""
    host = settings.board_host or (public if is_loopback(public) else "")
    port = settings.board_port
    both = not host and socket.has_dualstack_ipv6()
    family = socket.AF_INET6 if both or ":" in host else socket.AF_INET
    try:
        return socket.create_server(
            (host, port), family=family, backlog=_BACKLOG, dualstack_ipv6=both
        )
    except (OSError, TypeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise _PortInUse(
                f"BOARD_PORT {port} is in use; give each process a free one."
            ) from None
        raise BadSettings(
            f"The board can't listen on port {port} ({error}); change BOARD_HOST or BOARD_PORT."
        ) from None


async def trouble(settings: Settings, application: int) -> str | None:
    """Return what is wrong with the way from the public address to this bot, if anything."""
    url = settings.board_url
    mend = f"see that it is passed on to port {settings.board_port}, WebSockets included"
    try:
        async with _answering(settings, application):
            found = await greeting.ask(url or "", _PATIENCE)
    except BadSettings as error:
        return str(error)
    except aiohttp.WSServerHandshakeError as error:
        return f"{url} answers with status {error.status}, and not as the board; {mend}."
    except (aiohttp.ClientError, TimeoutError) as error:
        return f"{url} can't be reached from here ({error or 'no answer'}); {mend}."
    return None if found == application else f"{url} leads to another bot or program; {mend}."


@asynccontextmanager
async def _answering(settings: Settings, application: int) -> AsyncIterator[None]:
    """Stand in for the bot on its port, unless it is running."""
    try:
        listener = _listen(settings)
    except _PortInUse:
        yield
        return
    app = web.Application()
    app.router.add_get(greeting.PATH, partial(greeting.answer, application))
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        yield
    finally:
        await runner.cleanup()
