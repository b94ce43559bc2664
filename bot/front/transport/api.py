"""Every request that play makes of Discord. Each wait ends, and no request is cancelled.

Cancelling discord.py during a global rate limit would leave every later request waiting for ever.
So a request runs in a task of its own, and its caller merely stops waiting.

This uses discord.py's HTTP layer directly. Its public calls would parse each answer into objects
that nobody reads, and can't acknowledge an interaction while a slow answer is still uploading.
"""

import asyncio
import itertools
import math
import time
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextlib import suppress
from typing import Any

import aiohttp
import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.front.pages.page import Attachment, Body
from bot.front.transport.budget import Budget
from bot.front.transport.failures import Code, Json, RequestFailed, Settled
from bot.front.transport.refused_files import RefusedFiles
from bot.front.transport.uploads import SessionWithFiles, Upload, as_form, as_uploads, retry_stopper
from bot.game.runtime.platform import Undelivered

PATIENCE = 6.0
ANSWERS_WITHIN = 2.0  # for a question whose only point is whether Discord answers
_MOST_UNDER_WAY = 2000
# On Linux discord.py lets a reset connection through as it is.
_NO_ANSWER = (aiohttp.ClientError, OSError)
_CHANNEL = "/channels/{channel_id}"
_MESSAGE = _CHANNEL + "/messages/{message_id}"
_OWN_REACTION = _MESSAGE + "/reactions/{emoji}/@me"
_WEBHOOK = "/webhooks/{webhook_id}/{webhook_token}"


class Api:
    """Each request raises `Undelivered`. A `settled` future ends the wait with its own outcome.

    A message whose files Discord refuses is sent again at once, in words.
    """

    def __init__(
        self,
        client: discord.Client,
        now: Callable[[], float],
        unanswered: Callable[[], None],
        budget: Budget,
        refused_files: RefusedFiles,
    ) -> None:
        """It calls `unanswered` after a request that Discord neither did nor refused."""
        self.refused_files = refused_files
        self._client = client
        self._now = now
        self._unanswered = unanswered
        self._answered_at = -math.inf
        self._round_trips: deque[float] = deque(maxlen=20)
        self.budget = budget
        self.under_way: set[asyncio.Task[Any]] = set()
        self._callbacks = itertools.count()

    async def send(self, channel: int, body: Body, settled: Settled = None) -> Json:
        route = Route("POST", _CHANNEL + "/messages", channel_id=channel)
        return await self._write_as_bot(route, channel, body, settled)

    async def edit(self, channel: int, message: int, body: Body, settled: Settled = None) -> Json:
        route = Route("PATCH", _MESSAGE, channel_id=channel, message_id=message)
        return await self._write_as_bot(route, channel, body, settled)

    async def delete(self, channel: int, message: int) -> None:
        await self._as_bot(Route("DELETE", _MESSAGE, channel_id=channel, message_id=message))

    async def react(self, channel: int, message: int, emoji: str) -> None:
        await self._as_bot(
            Route("PUT", _OWN_REACTION, channel_id=channel, message_id=message, emoji=emoji)
        )

    async def unreact(self, channel: int, message: int, emoji: str) -> None:
        await self._as_bot(
            Route("DELETE", _OWN_REACTION, channel_id=channel, message_id=message, emoji=emoji)
        )

    async def start_thread(self, channel: int, message: int, name: str) -> None:
        route = Route("POST", _MESSAGE + "/threads", channel_id=channel, message_id=message)
        await self._as_bot(route, {"name": name, "auto_archive_duration": 7 * 24 * 60})

    async def close_thread(self, thread: int) -> None:
        await self._as_bot(Route("PATCH", _CHANNEL, channel_id=thread), {"archived": True})

    async def reopen_thread(self, thread: int) -> None:
        await self._as_bot(Route("PATCH", _CHANNEL, channel_id=thread), {"archived": False})

    async def rename_thread(self, thread: int, name: str) -> None:
        await self._as_bot(Route("PATCH", _CHANNEL, channel_id=thread), {"name": name})

    async def delete_thread(self, thread: int) -> None:
        await self._as_bot(Route("DELETE", _CHANNEL, channel_id=thread))

    async def channel(self, channel: int) -> Json:
        return await self._as_bot(Route("GET", _CHANNEL, channel_id=channel))

    async def message(self, channel: int, message: int, patience: float) -> Json:
        route = Route("GET", _MESSAGE, channel_id=channel, message_id=message)
        return await self._as_bot(route, patience=patience)

    async def server(self, server: int) -> Json:
        return await self._as_bot(Route("GET", "/guilds/{guild_id}", guild_id=server))

    async def member(self, server: int, user: int, patience: float = PATIENCE) -> Json:
        path = "/guilds/{guild_id}/members/{user_id}"
        return await self._as_bot(
            Route("GET", path, guild_id=server, user_id=user), patience=patience
        )

    async def has_left(self, server: int, user: int) -> bool:
        """False unless it is known. Departures are a privileged event, so the bot has to ask."""
        try:
            await self.member(server, user, patience=2)
        except Undelivered as failure:
            return isinstance(failure, RequestFailed) and failure.code == Code.UNKNOWN_MEMBER
        return False

    async def set_role(self, server: int, user: int, role: int, *, held: bool) -> None:
        """For someone who has left the server, there is nothing to do."""
        path = "/guilds/{guild_id}/members/{user_id}/roles/{role_id}"
        method = "PUT" if held else "DELETE"
        try:
            await self._as_bot(Route(method, path, guild_id=server, user_id=user, role_id=role))
        except RequestFailed as failure:
            if failure.code != Code.UNKNOWN_MEMBER:
                raise

    async def user(self, user: int) -> Json:
        return await self._as_bot(Route("GET", "/users/{user_id}", user_id=user))

    async def open_direct_messages(self, user: int) -> Json:
        return await self._as_bot(Route("POST", "/users/@me/channels"), {"recipient_id": str(user)})

    async def download(self, file: discord.Attachment) -> bytes:
        async def read() -> Json:
            return {"data": await file.read()}

        data: bytes = (await self._wait(read(), [], None, PATIENCE))["data"]
        return data

    def round_trip(self) -> float:
        """The seconds that the quickest of the latest requests took."""
        return min(self._round_trips, default=0)

    async def has_answered(self, since: float) -> bool:
        """Whether Discord has answered since that date, or else answers a trivial request."""
        if self._answered_at < since:
            # It comes once a second at most, for which the budget leaves room.
            request = self._client.http.request(Route("GET", "/users/@me"))
            with suppress(Undelivered):
                await self._wait(request, [], None, ANSWERS_WITHIN)
        return self._answered_at >= since

    async def callback(
        self,
        to: discord.Interaction,
        kind: int,
        data: Body | Json,
        patience: float,
        settled: Settled,
        with_receipt: bool = False,
    ) -> Json:
        """The first answer to an interaction. A receipt holds the message that it made."""
        route = Route(
            "POST",
            "/interactions/{interaction_id}/{webhook_token}/callback"
            + "?with_response=1" * with_receipt,
            interaction_id=to.id,
            webhook_token=to.token,
            # discord.py makes requests with the same id and token wait for each other.
            webhook_id=next(self._callbacks),
        )
        if not isinstance(data, Body):
            bare = {"type": kind, "data": data} if data else {"type": kind}
            return await self._by_token(to, route, bare, (), settled, patience)

        def answer(body: Body) -> Awaitable[Json]:
            payload = {"type": kind, "data": body.payload()}
            return self._by_token(to, route, payload, body.files, settled, patience)

        return await self.refused_files.write(
            answer, to.channel_id, data, settled, has_slow_way=True
        )

    def answer_unawaited(self, interaction: str, token: str, answer: Json) -> None:
        """The cheapest first answer, for an interaction that is shed. A failure is ignored."""
        if len(self.under_way) < _MOST_UNDER_WAY // 2:
            path = "/interactions/{webhook_id}/{webhook_token}/callback"
            route = Route("POST", path, webhook_id=interaction, webhook_token=token)
            session = self._client.http._HTTPClient__session  # type: ignore[attr-defined]
            self._begin(async_context.get().request(route, session, payload=answer))

    async def follow_up(self, to: discord.Interaction, body: Body) -> Json:
        route = Route("POST", _WEBHOOK, webhook_id=to.application_id, webhook_token=to.token)
        return await self._write_by_token(route, to, body, None)

    async def edit_reply(
        self, to: discord.Interaction, message: str, body: Body, settled: Settled = None
    ) -> Json:
        return await self._write_by_token(_reply("PATCH", to, message), to, body, settled)

    async def delete_reply(self, to: discord.Interaction, message: str) -> None:
        await self._by_token(to, _reply("DELETE", to, message))

    async def _write_as_bot(self, route: Route, channel: int, body: Body, settled: Settled) -> Json:
        def request(sent: Body) -> Awaitable[Json]:
            return self._as_bot(route, sent.payload(), sent.files, settled)

        return await self.refused_files.write(request, channel, body, settled)

    async def _write_by_token(
        self, route: Route, to: discord.Interaction, body: Body, settled: Settled
    ) -> Json:
        def request(sent: Body) -> Awaitable[Json]:
            return self._by_token(to, route, sent.payload(), sent.files, settled)

        return await self.refused_files.write(request, to.channel_id, body, settled)

    async def _as_bot(
        self,
        route: Route,
        payload: Json | None = None,
        files: Sequence[Attachment] = (),
        settled: Settled = None,
        patience: float = PATIENCE,
    ) -> Json:
        channel = int(route.channel_id or 0)
        await self.budget.spend(channel)
        uploads = as_uploads(files)
        content: Json = {} if payload is None else {"json": payload}
        if files:
            content = {"files": uploads, "form": as_form(payload, files)}
        try:
            request = self._client.http.request(route, **content)
            return await self._wait(request, uploads, settled, patience)
        except RequestFailed as failure:
            # Such a channel still takes words, so it must not be counted as shut.
            if failure.status in (401, 403, 429) and not failure.is_about_a_file:
                self.budget.refused(channel)
            raise

    async def _by_token(
        self,
        to: discord.Interaction,
        route: Route,
        payload: Json | None = None,
        files: Sequence[Attachment] = (),
        settled: Settled = None,
        patience: float = PATIENCE,
    ) -> Json:
        uploads = as_uploads(files)
        if not files and route.method == "PATCH":
            uploads = [retry_stopper()]
        session: Any = SessionWithFiles(to._session, files) if files else to._session
        request = async_context.get().request(route, session, payload=payload, files=list(uploads))
        return await self._wait(request, uploads, settled, patience)

    async def _wait(
        self,
        request: Coroutine[Any, Any, Any],
        uploads: list[Upload],
        settled: Settled,
        patience: float,
    ) -> Json:
        if len(self.under_way) >= _MOST_UNDER_WAY:
            request.close()
            raise RequestFailed("too many requests are under way")
        began = time.perf_counter()
        task = self._begin(request)
        ends = [task] if settled is None else [settled, task]
        try:
            await asyncio.wait(ends, timeout=patience, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for upload in uploads:
                upload.abandoned = True
        try:
            answer: Json = next(end for end in ends if end.done()).result()
        except StopIteration:
            failure = RequestFailed(f"no answer in {patience:g} s", stuck=True)
        except discord.HTTPException as error:
            failure = RequestFailed(error, error.status, error.code)
        except discord.RateLimited as error:
            failure = RequestFailed(error, status=429, retry_after=error.retry_after)
        except _NO_ANSWER as error:
            failure = RequestFailed(error)
        else:
            self._answered_at = self._now()
            self._round_trips.append(time.perf_counter() - began)
            return answer
        if failure.refused:
            self._answered_at = self._now()
        elif not 400 <= failure.status < 500:
            self._answered_at = -math.inf
            self._unanswered()
        raise failure

    def _begin(self, request: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        task = asyncio.create_task(request)
        self.under_way.add(task)
        task.add_done_callback(self._done)
        return task

    def _done(self, task: asyncio.Task[Any]) -> None:
        self.under_way.discard(task)
        if not task.cancelled():
            task.exception()  # its caller has dealt with it, or has stopped caring

    def close(self) -> None:
        for task in self.under_way:
            task.cancel()


def _reply(method: str, to: discord.Interaction, message: str) -> Route:
    path = f"{_WEBHOOK}/messages/{message}"
    return Route(method, path, webhook_id=to.application_id, webhook_token=to.token)
