"""One interaction, from its acknowledgement to its answer. Every handler runs inside `answer`."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import discord

from bot import metrics
from bot.front import permissions
from bot.front.page import Page
from bot.front.presenter import DISCORD_FAULTS
from bot.front.stage import Stage
from bot.sessions.game import Game, Intent
from bot.sessions.lobby import Venue
from bot.sessions.refusals import Refusal, Why
from bot.store.errors import Unavailable
from bot.words import refusals
from engine.moves import IllegalMove
from engine.squares import BadSquare

log = logging.getLogger(__name__)

REFUSED = (Refusal, IllegalMove, BadSquare)
_ALREADY_ACKNOWLEDGED = 40060
_LARGEST_ID = 2**63 - 1


def stage_of(interaction: discord.Interaction) -> Stage:
    stage: Stage = interaction.client.stage  # type: ignore[attr-defined]
    return stage


class Exchange:
    def __init__(self, interaction: discord.Interaction, *, public: bool = False) -> None:
        self.interaction = interaction
        self.stage = stage_of(interaction)
        self.club = self.stage.club
        self.user = interaction.user.id
        self.guild = interaction.guild_id or 0
        self.game: int | None = None  # for the log
        self._public = public
        self._source = interaction.message
        self._followup: discord.WebhookMessage | None = None

    def intent(self, game: int | None = None, step: int | None = None) -> Intent:
        if game is not None:
            self.game = self.checked_id(game)
        return Intent(self.user, self.guild, self.interaction.channel_id or 0, game, step)

    @staticmethod
    def checked_id(number: int) -> int:
        if not 0 < number <= _LARGEST_ID:
            raise Refusal(Why.GONE)
        return number

    @property
    def venue(self) -> Venue:
        channel = self.interaction.channel
        return Venue(
            # `roles` leaves out those that the cache hasn't seen yet.
            roles=tuple(getattr(self.interaction.user, "_roles", ())),
            parent=channel.parent_id if isinstance(channel, discord.Thread) else None,
            can_have_threads=isinstance(channel, discord.TextChannel),
        )

    def lacking(self, *, makes_threads: bool = False) -> tuple[str, ...]:
        return permissions.missing(
            self.interaction.app_permissions,
            in_thread=self.venue.parent is not None,
            makes_threads=makes_threads,
        )

    def spend(self, cost: int) -> None:
        """Charge for heavy work."""
        if not self.stage.floods.admit(self.user, self.guild, cost):
            raise Refusal(Why.FLOOD)

    async def in_words(self) -> bool:
        return (await self.club.store.people.preferences(self.user)).text_mode

    @property
    def _owns_original(self) -> bool:
        """Whether the original response is this person's: a placeholder, or a private panel."""
        return self._source is None or self._source.flags.ephemeral or self._public

    async def show(self, game: Game, *, repost: bool = False) -> None:
        """Answer by showing the game in its channel."""
        self.game = game.row.id
        own = self._owns_original
        try:
            game = await self.stage.show(
                game.row.id, self.interaction, repost=repost, in_view=not own
            )
        except (*DISCORD_FAULTS, Unavailable) as error:
            log.warning("game %d: saved but not shown: %r", game.row.id, error)
            names = ", ".join(self.lacking())
            await self.tell(
                refusals.NOT_PERMITTED.format(names=names) if names else refusals.NOT_SHOWN
            )
            return
        if own:
            await self.interaction.delete_original_response()

    async def reply(self, page: Page) -> None:
        """Answer in private. A private panel is replaced, and so is an earlier reply."""
        content: dict[str, Any] = {"view": page.view()}
        if self._owns_original:
            await self.interaction.edit_original_response(attachments=page.files(), **content)
        elif self._followup is not None:
            await self._followup.edit(attachments=page.files(), **content)
        else:
            self._followup = await self.interaction.followup.send(
                files=page.files(), ephemeral=True, wait=True, **content
            )

    async def draw(self, lay_out: Callable[[], Page]) -> None:
        await self.reply(await asyncio.to_thread(lay_out))

    async def tell(self, text: str, *files: discord.File) -> None:
        """Say something short in private, leaving any panel as it is."""
        if self._public and self._source is None:
            # The first follow-up would take the placeholder's place, in public.
            await self.interaction.delete_original_response()
        await self.interaction.followup.send(text, files=files, ephemeral=True)

    async def answer(self, handler: Callable[[], Awaitable[None]]) -> None:
        """Acknowledge, run the handler, and word whatever stops it."""
        if self.stage.closing:
            return
        if task := asyncio.current_task():
            self.stage.track(task)
        outcome = "unanswered"
        try:
            if not self.stage.floods.admit(self.user, self.guild):
                outcome = "flood"
                text = refusals.worded(Refusal(Why.FLOOD))
                await self.interaction.response.send_message(text, ephemeral=True)
                return
            if await self._acknowledge():
                outcome = await self._run(handler)
        except DISCORD_FAULTS as error:
            log.warning("%s: Discord didn't take the answer: %r", self._about, error)
        finally:
            metrics.ACTIONS.labels(outcome).inc()

    async def _acknowledge(self) -> bool:
        """No acknowledgement, no action: the player sees a failure, and tries again."""
        try:
            await self.interaction.response.defer(ephemeral=not self._public)
        except discord.HTTPException as error:
            # Of two processes that hear the same interaction, only one can acknowledge it.
            if error.code != _ALREADY_ACKNOWLEDGED:
                raise
            return False
        except DISCORD_FAULTS:
            # The connection broke. If Discord heard us first, it shows no failure by itself.
            await self.tell(refusals.CUT_OFF)
            return False
        return True

    async def _run(self, handler: Callable[[], Awaitable[None]]) -> str:
        try:
            await handler()
        except REFUSED as refusal:
            if self.game and getattr(refusal, "why", None) == Why.ALREADY_PLAYED:
                # The table may be what is behind, after a crash or a failed edit.
                self.stage.show_later(self.game)
            await self.tell(refusals.worded(refusal))
            return "refused"
        except Unavailable as error:
            log.error("%s: the database is unavailable: %s", self._about, error)
            await self.tell(refusals.UNAVAILABLE)
            return "unavailable"
        except Exception as error:
            if isinstance(error, DISCORD_FAULTS) and getattr(error, "status", 0) != 400:
                raise
            reference = secrets.token_hex(4)
            log.exception("%s: unexpected error, reference %s", self._about, reference)
            with suppress(*DISCORD_FAULTS):
                await self.tell(refusals.UNEXPECTED.format(reference=reference))
            return "error"
        return "done"

    @property
    def _about(self) -> str:
        return f"game {self.game}" if self.game else f"channel {self.interaction.channel_id}"
