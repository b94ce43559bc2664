"""Answering one interaction: in one request if all goes well, and in time whatever happens.

Discord takes one first answer, within three seconds. That is normally the real answer. If the
work or the upload is slow, or Discord refuses it, a bare acknowledgement goes instead, and the
real answer follows by the interaction's token.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Any

import discord

from bot.front.interactions.admission import arrival
from bot.front.pages.page import EPHEMERAL, PRIVATE_TABLE, Body
from bot.front.transport.api import Api
from bot.front.transport.failures import Code, Json, RequestFailed

log = logging.getLogger(__name__)

_REPLY = 4
_THINK = 5
_DEFER_UPDATE = 6
_UPDATE = 7
_FORM = 9
ORIGINAL = "@original"
_DEADLINE = 3.0
# Seconds after which a bare acknowledgement goes: with no answer ready, and with one uploading.
_WORK_TOO_SLOW = 1.2
_UPLOAD_TOO_SLOW = 2.0
_TRIES = 4


class DirectAnswers:
    """Whether first answers should carry pictures. After a few fail in a row, they pause."""

    def __init__(self) -> None:
        self._failures = 0
        self._paused_until = 0.0

    @property
    def working(self) -> bool:
        return time.monotonic() >= self._paused_until

    def note(self, *, worked: bool) -> None:
        self._failures = 0 if worked else self._failures + 1
        if self._failures >= 5:
            self._paused_until = time.monotonic() + 60


class Responder:
    def __init__(
        self,
        api: Api,
        direct: DirectAnswers,
        interaction: discord.Interaction,
        *,
        public: bool,
        game: int | None,
    ) -> None:
        """A `public` command answers in public; a `public` control edits the message it is on.

        `game` is the one that the control names.
        """
        self._api = api
        self._direct = direct
        self._interaction = interaction
        self._public = public
        self.user = interaction.user.id
        source = interaction.message
        self.channel = interaction.channel_id
        self.clicked = source.id if source else None
        parts = source.components if source else ()
        self.on_private_table = any(getattr(part, "id", None) == PRIVATE_TABLE for part in parts)
        on_panel = source is not None and source.flags.ephemeral and not self.on_private_table
        self.clicked_table_of = game if source and not on_panel else None
        self.private_table: str | None = None  # the message in which this has shown one
        # Whether the original response is this person's: a placeholder, or a private panel.
        self.owns_original = source is None or on_panel or public
        self._reply = ORIGINAL if self.owns_original else None
        self.sent_at = interaction.created_at.timestamp()
        self._arrived = arrival()
        self._tried = self._acknowledged = self._expired = False
        # After a command's bare acknowledgement, whether "Thinking…" still stands for its answer.
        self._unfilled = source is None
        self._receipt: Json | None = None
        self._uploading: asyncio.Future[Json] | None = None
        self._deferral: asyncio.Task[None] | None = None
        self._watchdog = asyncio.get_running_loop().call_later(
            min(_WORK_TOO_SLOW, self._time_left()), self._hurry
        )

    @property
    def replies_in_place(self) -> bool:
        """Whether a reply takes the place of the message that was clicked."""
        return self.clicked is not None and self.owns_original

    def _time_left(self) -> float:
        """Until the acknowledgement must go. The action may have waited in line."""
        return self._arrived + _UPLOAD_TOO_SLOW - time.perf_counter()

    def _hurry(self) -> None:
        if self._uploading is None:
            self.start_deferral()
        else:
            longer = min(_UPLOAD_TOO_SLOW - _WORK_TOO_SLOW, self._time_left())
            self._watchdog = asyncio.get_running_loop().call_later(longer, self.start_deferral)

    def close(self) -> None:
        self._watchdog.cancel()

    def start_deferral(self) -> None:
        """Acknowledge without waiting for it, unless that has been done."""
        if not self._acknowledged and not self._expired and self._deferral is None:
            self._tried = True
            self._deferral = asyncio.create_task(self._defer())

    async def acknowledge(self) -> bool:
        """Whether Discord surely has an acknowledgement, and so takes the interaction's token."""
        self.start_deferral()
        if self._deferral is not None and not self._acknowledged:
            await self._deferral
        return self._acknowledged

    async def _defer(self) -> None:
        kind = _THINK if self.clicked is None else _DEFER_UPDATE
        data = {"flags": EPHEMERAL} if kind == _THINK and not self._public else {}
        while not self._acknowledged:
            try:
                await self._api.callback(self._interaction, kind, data, 1.5, None)
            except RequestFailed as failure:
                self._note(failure)
                if failure.refused or time.perf_counter() - self._arrived > _DEADLINE + 1:
                    return
                await asyncio.sleep(0.1)
            else:
                self._acknowledged = True
                if self._uploading is not None and not self._uploading.done():
                    self._uploading.set_exception(RequestFailed("the acknowledgement came first"))

    def _note(self, failure: RequestFailed) -> None:
        # Discord took an earlier attempt and lost its reply, or another process was quicker.
        self._acknowledged |= failure.code == Code.ALREADY_ACKNOWLEDGED
        self._expired |= failure.code == Code.UNKNOWN_INTERACTION

    async def _answer(
        self,
        kind: int,
        body: Body,
        landed: asyncio.Future[Json] | None = None,
        *,
        with_receipt: bool = False,
    ) -> bool:
        """Try a body as the first answer. Returns whether it surely arrived."""
        if self._tried or (body.files and not self._direct.working):
            return False
        self._tried = True
        self._uploading = landed or asyncio.get_running_loop().create_future()
        try:
            self._receipt = await self._api.callback(
                self._interaction, kind, body, _DEADLINE + 1, self._uploading, with_receipt
            )
        except RequestFailed as failure:
            log.info("an answer has to take the slow way: %s", failure)
            self._note(failure)
            if body.files and not self._acknowledged_elsewhere(failure):
                self._direct.note(worked=False)
            # A new message that is sent again would stand twice. An edit can safely be.
            stands = kind == _REPLY and self._acknowledged_elsewhere(failure)
            self._unfilled &= not stands
            return stands
        finally:
            self._uploading = None
        if body.files:
            self._direct.note(worked=True)
        self._acknowledged = True
        self._unfilled = False
        return True

    def _acknowledged_elsewhere(self, failure: RequestFailed) -> bool:
        return failure.code == Code.ALREADY_ACKNOWLEDGED and self._deferral is None

    async def update(self, body: Body, landed: asyncio.Future[Json]) -> bool:
        """Answer a click by editing the message that it was on, as the first answer."""
        return await self._answer(_UPDATE, body, landed)

    async def ask(self, form: Json) -> bool:
        """Answer with a form, which only a first answer can be. Returns whether it arrived."""
        if self._tried:
            return False
        self._tried = True
        self._watchdog.cancel()
        try:
            await self._api.callback(self._interaction, _FORM, form, _DEADLINE, None)
        except RequestFailed as failure:
            self._note(failure)
            if failure.status == 400 and not self._acknowledged:
                raise
            return self._acknowledged
        self._acknowledged = True
        return True

    async def update_by_token(self, body: Body, landed: asyncio.Future[Json]) -> Json:
        """The same, once the click has been acknowledged."""
        return await self._api.edit_reply(self._interaction, ORIGINAL, body, landed)

    async def rewrite(self, body: Body, message: str = ORIGINAL) -> None:
        """Edit the message that was clicked, or one from `publish`, with no right but the token."""
        if message != ORIGINAL or not await self._answer(_UPDATE, body):
            await self._by_token(lambda: self._api.edit_reply(self._interaction, message, body))

    async def publish(self, body: Body) -> tuple[Json, str]:
        """Answer with a public message. Returns it, and the name by which the token knows it."""
        typed = self.clicked is None
        if typed or not self.owns_original:
            if await self._answer(_REPLY, body, with_receipt=True) and self._receipt:
                self.owns_original = False
                self._reply = None
                return self._receipt["resource"]["message"], ORIGINAL
            # A private placeholder can't be made public, and an edit would ping nobody.
            await self.withdraw()
            self.owns_original = False
            self._reply = None
        message = await self._follow_up(body)
        return message, message["id"]

    async def unpublish(self, message: str) -> None:
        await self._api.delete_reply(self._interaction, message)

    async def reply(self, body: Body) -> None:
        """Answer with a page. It replaces a private panel, and an earlier reply."""
        as_new = body if self._public else body.private()
        if self.replies_in_place:
            if await self._answer(_UPDATE, body):
                return
        elif await self._answer(_REPLY, as_new):
            self._reply = ORIGINAL
            return
        if not (self._reply and await self._replace(self._reply, body)):
            self._reply = (await self._follow_up(as_new))["id"]

    async def _replace(self, message: str, body: Body) -> bool:
        """Edit a reply. Return False if Discord won't turn it into this body."""
        try:
            await self._by_token(lambda: self._api.edit_reply(self._interaction, message, body))
        except RequestFailed as failure:
            if failure.status != 400:
                raise
            return False
        self._unfilled = False
        return True

    async def _follow_up(self, body: Body) -> Json:
        """Discord has deprecated a follow-up that takes the placeholder's place."""
        if self._unfilled:
            await self.withdraw()
        sent: Json = await self._by_token(lambda: self._api.follow_up(self._interaction, body))
        return sent

    async def show_private_table(self, body: Body) -> None:
        """In place of the one that was clicked, or else as a reply that is left standing."""
        if self.on_private_table and self._reply is None:
            await self.rewrite(body.as_private_table())
        else:
            if self.clicked is not None and not self.owns_original and self._reply is None:
                # If another process has answered, the original is the public message clicked.
                await self.acknowledge()
            await self.reply(body.as_private_table())
            self.owns_original = False
        self.private_table = self._reply or ORIGINAL

    async def tell(self, body: Body) -> None:
        """Answer with a new private message, leaving any panel as it is."""
        if await self._answer(_REPLY, body.private()):
            return
        fills_placeholder = self._unfilled and not self._public
        if not (fills_placeholder and await self._replace(ORIGINAL, body)):
            await self._follow_up(body.private())

    async def withdraw(self) -> None:
        """Leave nothing of this person's standing: no placeholder, and no panel."""
        if not self.owns_original:
            await self.acknowledge()
            return
        try:
            await self._by_token(lambda: self._api.delete_reply(self._interaction, ORIGINAL))
        except RequestFailed as failure:
            if failure.code != Code.UNKNOWN_MESSAGE:
                raise
        self._unfilled = False

    async def _by_token(self, request: Callable[[], Awaitable[Any]]) -> Any:
        if not await self.acknowledge() and self._expired:
            raise RequestFailed("the interaction has expired", 404, Code.UNKNOWN_INTERACTION)
        for _ in range(_TRIES - 1):
            try:
                return await request()
            except RequestFailed as failure:
                if failure.refused:
                    raise
                await asyncio.sleep(0.2)
        return await request()
