"""The Discord client: wiring events to the front, and starting and stopping it."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import discord
import yarl
from discord import app_commands

from bot.front import features, permissions, routing
from bot.front.exchange import Exchange
from bot.front.presenter import DISCORD_FAULTS
from bot.front.stage import Stage
from bot.front.taps import Taps
from bot.front.upkeep import Upkeep, check_channel
from bot.sessions.club import Club
from bot.settings import Settings
from bot.store import Store
from bot.store.database import Database
from bot.store.errors import Unavailable

__all__ = ["Patchwork", "build", "features"]

log = logging.getLogger(__name__)

_DRAIN_SECONDS = 8.0  # hosts kill a process ten seconds or more after SIGTERM


class Patchwork(discord.Client):
    def __init__(self, settings: Settings, **options: Any) -> None:
        # The bot has no voice, so discord.py's warnings about voice libraries would only mislead.
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            # None is privileged. Messages arrive without their text, and are only counted.
            intents=discord.Intents(guilds=True, guild_messages=True, guild_reactions=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=30,
            **options,
        )
        _skip_idle_parsing(self._connection.parsers)
        store = Store(Database(settings.database_url))
        self.club = Club(store, _now, workers=settings.engine_workers)
        self.stage = Stage(self, self.club)
        self.upkeep = Upkeep(self.stage)
        self.upkeep.offline.update(self.stage.shards.ids)
        self.taps = Taps(self.stage)
        self.tree = _Tree(self, allowed_contexts=routing.IN_SERVERS)
        for command in routing.COMMANDS:
            self.tree.add_command(command)
        self._clockwork: asyncio.Task[None] | None = None
        self._stopping: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        await self.club.store.database.open()
        await self._sync_commands()
        log.info("Invite the bot with %s", permissions.invite_link(self.application_id or 0))

    async def _sync_commands(self) -> None:
        """Upload the commands only when they have changed, since Discord limits uploads."""
        schedule, name = self.club.store.schedule, f"commands {self.application_id}"
        payload = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
        if await schedule.note(name) == digest:
            theirs = {command.name for command in await self.tree.fetch_commands()}
            if theirs == {command["name"] for command in payload}:
                return
        await self.tree.sync()
        await schedule.set_note(name, digest)
        log.info("Commands synced")

    async def close(self) -> None:
        if self._stopping is None:
            self._stopping = asyncio.create_task(self._stop())
        await self._stopping
        await super().close()

    async def _stop(self) -> None:
        if self._clockwork is not None:
            self._clockwork.cancel()
            await asyncio.wait([self._clockwork])
        await self.stage.drain(_DRAIN_SECONDS)
        if self._clockwork is not None:
            with suppress(Unavailable):
                await self.club.timekeeper.pause()
        await self.club.close()

    async def on_ready(self) -> None:
        log.info("Ready in %d servers", len(self.guilds))
        if not self.stage.closing:
            self.stage.spawn(None, self.upkeep.reconcile())

    def _connected(self, shard: int) -> None:
        """Time runs, and channels catch up, from the moment that people can act again."""
        self.upkeep.connected(shard)
        if not self.stage.closing and (self._clockwork is None or self._clockwork.done()):
            self._clockwork = asyncio.create_task(self.upkeep.keep_time())

    async def on_connect(self) -> None:
        self._connected(0)

    async def on_resumed(self) -> None:
        self._connected(0)

    async def on_disconnect(self) -> None:
        if not self.stage.closing:
            await self.upkeep.disconnected(0)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type == discord.InteractionType.component:
            await routing.dispatch(interaction)

    async def on_raw_reaction_add(self, event: discord.RawReactionActionEvent) -> None:
        self.taps.hear(event)

    async def on_raw_reaction_remove(self, event: discord.RawReactionActionEvent) -> None:
        self.taps.hear(event)

    async def on_raw_reaction_clear(self, event: discord.RawReactionClearEvent) -> None:
        self.stage.palette.decorated.discard(event.message_id)

    async def on_message(self, message: discord.Message) -> None:
        # The bot's own tables and pings bury nothing; its answers to commands do.
        if message.author != self.user or (message.webhook_id and not message.flags.ephemeral):
            self.stage.presenter.heard(message.channel.id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        for row in await self.club.store.games.open_in(channel.guild.id):
            if channel.id in (row.channel_id, row.parent_id):
                await check_channel(self.stage, row.id, row.channel_id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._check_thread(event.thread_id)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        state = event.data["thread_metadata"]
        if state["archived"] or state.get("locked"):
            await self._check_thread(event.thread_id)

    async def _check_thread(self, thread_id: int) -> None:
        if row := await self.club.store.games.holding(thread_id):
            await check_channel(self.stage, row.id, thread_id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.club.store.servers.mark_removed([guild.id], _now())

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.club.store.servers.mark_removed([guild.id], None)


class ShardedPatchwork(Patchwork, discord.AutoShardedClient):
    async def on_connect(self) -> None:
        """Replaced by the events that name their shard."""

    on_resumed = on_disconnect = on_connect

    async def on_shard_connect(self, shard: int) -> None:
        self._connected(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        self._connected(shard)

    async def on_shard_disconnect(self, shard: int) -> None:
        if not self.stage.closing:
            await self.upkeep.disconnected(shard)


class _Tree(app_commands.CommandTree[Any]):
    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """An error before any handler ran, such as a command from another release."""

        async def fail() -> None:
            raise error

        with suppress(*DISCORD_FAULTS, discord.InteractionResponded):
            await Exchange(interaction).answer(fail)


def _skip_idle_parsing(parsers: dict[str, Callable[[Any], None]]) -> None:
    """A preview has up to a hundred controls and options, which Discord sends back twice a tap."""
    parse_interaction = parsers["INTERACTION_CREATE"]

    def without_components(data: Any) -> None:
        data.get("message", {}).pop("components", None)
        parse_interaction(data)

    parsers["INTERACTION_CREATE"] = without_components
    parsers["MESSAGE_UPDATE"] = lambda _: None


def _now() -> float:
    return discord.utils.utcnow().timestamp()


def build(settings: Settings) -> Patchwork:
    # discord.py has no options for these, only class attributes.
    if settings.discord_api_url:
        discord.http.Route.BASE = settings.discord_api_url
    if settings.discord_gateway_url:
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.discord_gateway_url)
    if settings.shard_count is None:
        return Patchwork(settings)
    ids = list(settings.shard_ids) if settings.shard_ids else None
    return ShardedPatchwork(settings, shard_count=settings.shard_count, shard_ids=ids)
