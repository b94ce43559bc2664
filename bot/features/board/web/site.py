"""The board's addresses, and the headers and checks that they all share."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from itertools import count
from socket import socket

from aiohttp import web

from bot.db.errors import Unavailable
from bot.features.board.rules import COOKIE_LASTS, digest
from bot.features.board.service import SignIns
from bot.features.board.web import gate, limits, panels
from bot.features.board.web.audience import Audience, turn_away
from bot.features.board.web.conversation import Conversations
from bot.features.board.web.files import Files
from bot.features.board.web.limits import Limits
from bot.features.board.web.scope import Scope
from bot.features.board.web.sights import Sights
from bot.features.board.web.study.session import Study
from bot.features.board.web.viewer import Viewer
from bot.front.app import App, Site
from bot.front.transport import greeting
from bot.game.services.refusals import LineFull
from locales import Voice, speaking, tr
from locales.languages import near, nearest

log = logging.getLogger(__name__)
# aiohttp would log each malformed request, with its headers.
_UNHEARD = logging.Logger("aiohttp", logging.CRITICAL + 1)

_IDLE_FOR = 95.0  # seconds; a proxy must be the first to close a connection that it keeps
_BODY_WITHIN = 5.0
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "connect-src 'self' {socket}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


class BoardSite:
    def __init__(self, app: App, site: Site) -> None:
        self._app = app
        self._site = site
        self._sign_ins = app.services.of(SignIns)
        self._limits = Limits(site.proxies)
        self._files = Files()
        sights = Sights(app, self._files)
        self._scope = Scope(app.tasks)
        self.audience = Audience(app, sights, self._scope)
        self._conversations = Conversations(app, self.audience, sights, self._limits, self._scope)
        self._numbers = count()
        self._one_a_round = asyncio.Lock()
        self._secure = site.url.startswith("https:")
        # With this prefix, no other host of the domain can set the cookie.
        self._cookie = "__Host-seat" if self._secure else "seat"
        self._headers = {
            "Content-Security-Policy": _POLICY.format(socket=site.url.replace("http", "ws", 1)),
            "Cross-Origin-Resource-Policy": "same-origin",
            "Referrer-Policy": "same-origin",
            "X-Content-Type-Options": "nosniff",
            "X-Robots-Tag": "noindex",
        }
        self._running: tuple[socket, web.AppRunner, list[asyncio.Task[None]]] | None = None

    async def open(self) -> None:
        self._scope.enter()
        listener = self._site.listen()
        runner = web.AppRunner(
            self._routes(),
            access_log=None,
            logger=_UNHEARD,
            shutdown_timeout=0.5,
            keepalive_timeout=_IDLE_FOR,
            lingering_time=0,
            auto_decompress=False,
        )
        await runner.setup()
        assert runner.server is not None
        jobs = (
            gate.let_in(listener, runner.server, self._limits),
            self.audience.run(),
            self._conversations.trail.run(),
        )
        self._running = listener, runner, [*map(self._scope.apart, jobs)]
        log.info("Serving the board for %s on port %d", self._site.url, listener.getsockname()[1])

    async def close(self) -> None:
        if self._running is None:
            return
        listener, runner, tasks = self._running
        self._running = None
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        listener.close()
        for viewer in self.audience.everyone():
            viewer.transport.close()
        await runner.cleanup()

    def _routes(self) -> web.Application:
        routes = web.Application(
            middlewares=[self._guarded], client_max_size=limits.LONGEST_MESSAGE
        )
        routes.router.add_get("/", self._page)
        routes.router.add_get("/{view:game|study}/{address}", self._page)
        routes.router.add_get("/{view:game|study}/{address}/socket", self._socket)
        routes.router.add_get("/files/{folder}/{name}", self._file)
        routes.router.add_post("/sign-in", self._sign_in)
        routes.router.add_get(greeting.PATH, self._greet)
        return routes

    @web.middleware
    async def _guarded(self, request: web.Request, handler: _Handler) -> web.StreamResponse:
        # One begins in each round of the event loop, so a tap never waits behind a whole crowd.
        async with self._one_a_round:
            await asyncio.sleep(0)
        try:
            self._spend(request, limits.FILE)
            response = await handler(request)
        except web.HTTPException as refusal:
            response = web.Response(status=refusal.status, text=refusal.reason)
        except (Unavailable, LineFull, TimeoutError, ConnectionError):
            response = web.Response(status=503, text="Service Unavailable")
        except Exception:
            log.exception("the board failed to answer a request")
            response = web.Response(status=500, text="Internal Server Error")
        if not response.prepared:
            response.headers.update(self._headers)
            response.headers.setdefault("Cache-Control", "no-store")
        if response.status >= 400:
            response.force_close()  # so that a flood has to come through the gate
        return response

    def _spend(self, request: web.Request, points: float) -> None:
        if not self._limits.admit(self._limits.address_of(request), points):
            raise web.HTTPTooManyRequests

    def _check_origin(self, request: web.Request) -> None:
        if request.headers.get("Origin") != self._site.url:
            raise web.HTTPForbidden

    async def _page(self, request: web.Request) -> web.Response:
        """It is the same for every game, and for none."""
        return await self._served(request, f"{_language_of(request)}.html", "no-cache")

    async def _file(self, request: web.Request) -> web.Response:
        # During a deploy, another release's page may ask. It must not keep what it gets.
        is_own = request.path.startswith(f"{self._files.folder}/")
        keeping = "public, max-age=31536000, immutable" if is_own else "no-store"
        return await self._served(request, request.match_info["name"], keeping)

    async def _served(self, request: web.Request, name: str, keeping: str) -> web.Response:
        if (file := await self._files.get(name)) is None:
            raise web.HTTPNotFound
        headers = {"Content-Type": file.kind, "Cache-Control": keeping, "Vary": "Accept-Encoding"}
        if file.zipped and "gzip" in request.headers.get("Accept-Encoding", ""):
            return web.Response(body=file.zipped, headers=headers | {"Content-Encoding": "gzip"})
        return web.Response(body=file.data, headers=headers)

    async def _sign_in(self, request: web.Request) -> web.Response:
        self._check_origin(request)
        self._spend(request, limits.SIGN_IN)
        async with asyncio.timeout(_BODY_WITHIN):
            code = (await request.read()).decode(errors="replace")
        trading = self._sign_ins.trade(code, request.cookies.get(self._cookie, ""))
        if (cookie := await self._scope.run(trading)) is None:
            raise web.HTTPGone
        response = web.Response(status=204)
        response.set_cookie(
            self._cookie,
            cookie,
            max_age=int(COOKIE_LASTS),
            secure=self._secure,
            httponly=True,
            samesite="Lax",
        )
        return response

    async def _greet(self, request: web.Request) -> web.WebSocketResponse:
        self._spend(request, limits.SOCKET)
        return await greeting.answer(self._app.client.application_id or 0, request)

    async def _visitor(self, key: str, language: str) -> tuple[int | None, Voice]:
        """A player has the language that they have in Discord, and anyone else their browser's."""
        if key and (user := await self._sign_ins.owner(key)):
            return user, await self._app.languages.of_person(user)
        return None, Voice(nearest(language))

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        self._check_origin(request)
        self._spend(request, limits.SOCKET)
        cookie = request.cookies.get(self._cookie)
        key = digest(cookie) if cookie else ""
        user, voice = await self._scope.run(self._visitor(key, _language_of(request)))
        if (transport := request.transport) is None:
            raise ConnectionResetError
        # Compression would keep a third of a megabyte for each socket.
        opened = web.WebSocketResponse(
            timeout=1, compress=False, autoping=False, max_msg_size=limits.LONGEST_MESSAGE
        )
        await opened.prepare(request)
        address = request.match_info["address"]
        is_study = request.match_info["view"] == "study"
        source = self._sign_ins.study_at(address) if is_study else None
        viewer = Viewer(
            socket=opened,
            transport=transport,
            address=self._limits.address_of(request),
            game=0 if is_study else self._sign_ins.game_at(address) or 0,
            user=user,
            key=key,
            voice=voice,
        )
        if not (viewer.game or source):
            with speaking(voice):
                await turn_away(viewer, panels.no_study() if is_study else None)
        elif not self.audience.has_room(viewer):
            with speaking(voice):
                full = panels.notice(
                    tr("Too many boards are open. Close one, and load this again.")
                )
            await turn_away(viewer, full)
        else:
            parts = self._files, self._limits, self._scope
            study = source and Study(self._app, viewer, source, request.query, *parts)
            await self._conversations.hold(viewer, next(self._numbers), study)
        return opened


def _language_of(request: web.Request) -> str:
    """Browsers list their languages with the best first."""
    listed = request.headers.get("Accept-Language", "")[:200].split(",")
    return next(filter(None, (near(each.partition(";")[0].strip()) for each in listed)), "en")
