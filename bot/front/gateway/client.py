"""The Discord client: it hands each gateway event to the part of the front that deals with it."""

import asyncio
import hashlib
import json
import logging
from typing import Any

import discord
from discord import app_commands

from bot.front import routing
from bot.front.app import App, Setup
from bot.front.context import Context
from bot.front.gateway import channels, commands, parsers
from bot.front.gateway.invitations import Invitations
from bot.front.gateway.overload import Overload
from bot.front.gateway.reactions import Reactions
from bot.front.posting.reaction_bar import meaning
from bot.front.running import run
from bot.front.transport import budget, permissions

log = logging.getLogger(__name__)

# The bot has no voice, so discord.py's warnings about voice libraries would only mislead.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
_ROUTED_BY_ID = discord.InteractionType.component, discord.InteractionType.modal_submit
OPTIONS: dict[str, Any] = {
    # None is privileged. Messages arrive without their text, and are only counted.
    "intents": discord.Intents(guilds=True, messages=True, reactions=True),
    "allowed_mentions": discord.AllowedMentions.none(),
    "max_messages": None,
    "max_ratelimit_timeout": 30,
}


class Patchwork(discord.Client):
    def __init__(self, setup: Setup, **options: Any) -> None:
        super().__init__(**OPTIONS, **options)
        self.app = App(self, setup)
        self._open = setup.open
        self._reactions = Reactions(self.app)
        self._invitations = Invitations(self.app)
        budget.sweep_rarely(self.http)
        overload = Overload(self.app, self._reactions)
        parsers.read_lightly(
            self, overload, self.app.platform.own_messages.hear, self.app.platform.hear_interaction
        )
        self.tree = _Tree(self)
        commands.add_to(self.tree)
        self._stopping: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        await self._open(self.app.services)
        for feature in self.app.features:
            await feature.open()
        await self._sync_commands()
        on_accounts = self.tree.allowed_installs.user
        for line in permissions.install_links(self.application_id or 0, on_accounts=on_accounts):
            log.info("%s", line)

    async def _sync_commands(self) -> None:
        """Upload the commands only when they have changed, since Discord limits uploads."""
        name = f"commands {self.application_id}"
        payload = await commands.described(self.tree)
        digest = hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
        ours = {command["name"] for command in payload}
        if (
            await self.app.services.store.notes.get(name) == digest
            and await commands.registered(self) == ours
        ):
            return
        await commands.upload(self, payload)
        await self.app.services.store.notes.set(name, digest)
        log.info("Commands synced")

    async def close(self) -> None:
        if self._stopping is None:
            self._stopping = asyncio.create_task(self.app.close())
        await self._stopping
        await super().close()

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        """Closed just after it connected, discord.py would still report `ready`, and fail."""
        if not self.is_closed():
            super().dispatch(event, *args, **kwargs)

    async def on_ready(self) -> None:
        log.info("Ready in %d server%s", len(self.guilds), "s" * (len(self.guilds) != 1))
        if not self.app.tasks.closing:
            self.app.tasks.spawn("catching up", channels.reconcile(self.app))
            self.app.tasks.spawn("missed invitations", self._invitations.catch_up())

    def _connected(self, shard: int, socket: object, *, resumed: bool = False) -> None:
        """Time runs, and channels catch up, from the moment that people can act again."""
        self.app.platform.signs_of_life.connected(shard, socket)
        if not resumed:  # which replays what was missed
            self.app.services.turns.listening_since = self.app.services.now()
        if not self.app.tasks.closing:
            self.app.scheduler.resume()

    async def _disconnected(self, shard: int) -> None:
        last_sign = self.app.platform.signs_of_life.disconnected(shard)
        await self.app.scheduler.pause(shard, last_sign)

    async def on_connect(self) -> None:
        self._connected(0, self.ws)

    async def on_resumed(self) -> None:
        self._connected(0, self.ws, resumed=True)

    async def on_disconnect(self) -> None:
        await self._disconnected(0)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _ROUTED_BY_ID:
            await routing.dispatch(interaction)

    async def on_raw_reaction_add(self, event: discord.RawReactionActionEvent) -> None:
        await self._reactions.hear(event)

    async def on_raw_reaction_remove(self, event: discord.RawReactionActionEvent) -> None:
        emoji = event.emoji.name or ""
        own = self.user is not None and event.user_id == self.user.id
        # Any other emoji that goes may leave room in a full bar.
        if own or meaning(emoji) is None:
            self.app.platform.reaction_bar.removed(event.message_id, emoji)
        await self._reactions.hear(event)

    async def on_raw_reaction_clear(self, event: discord.RawReactionClearEvent) -> None:
        self.app.platform.reaction_bar.removed(event.message_id)

    async def on_raw_reaction_clear_emoji(self, event: discord.RawReactionClearEmojiEvent) -> None:
        self.app.platform.reaction_bar.removed(event.message_id, event.emoji.name or "")

    async def on_message(self, message: discord.Message) -> None:
        if not message.flags.ephemeral:
            self.app.platform.scroll_positions.heard_chat(message.channel.id)
        thread = message.channel
        me = self.user
        if isinstance(thread, discord.Thread) and me and thread.owner_id == me.id:
            await channels.spoke_in_thread(self.app, thread.guild.id, thread.id, message.author.id)
        if me and _is_addressed(message, me.id) and not self.app.tasks.closing:
            self.app.tasks.spawn(f"channel {thread.id}", channels.addressed(self.app, message))

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await channels.check_messages(self.app, event.guild_id, {event.message_id})

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await channels.check_messages(self.app, event.guild_id, event.message_ids)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await channels.check_deleted(self.app, channel.guild.id, channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await channels.check_thread(self.app, event.thread_id)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        state = event.data["thread_metadata"]
        if state["archived"] or state.get("locked"):
            await channels.check_thread(self.app, event.thread_id)
        else:
            await channels.thread_is_open(self.app, event.thread_id)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        await channels.server_is_out(self.app, guild.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        await channels.server_is_back(self.app, guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.app.platform.servers_out.discard(guild.id)
        await self.app.services.servers.left(guild.id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.app.services.servers.joined(guild.id)
        if not self.app.tasks.closing:
            self.app.tasks.spawn(f"server {guild.id}", self._invitations.hear(guild))


def _is_addressed(message: discord.Message, me: int) -> bool:
    """A reply to one of the bot's messages lists it among the mentions, but not in the text."""
    if message.author.bot or message.is_system():
        return False
    own_role = message.guild and message.guild.self_role
    by_role = own_role is not None and own_role in message.role_mentions
    return message.guild is None or me in message.raw_mentions or by_role


class ShardedPatchwork(Patchwork, discord.AutoShardedClient):
    async def on_connect(self) -> None:
        """Replaced by the events that name their shard."""

    on_resumed = on_disconnect = on_connect

    async def on_shard_connect(self, shard: int) -> None:
        self._connected(shard, self._get_websocket(shard_id=shard))

    async def on_shard_resumed(self, shard: int) -> None:
        self._connected(shard, self._get_websocket(shard_id=shard), resumed=True)

    async def on_shard_disconnect(self, shard: int) -> None:
        await self._disconnected(shard)


class _Tree(app_commands.CommandTree[Any]):
    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """An error before any handler ran, such as a command from another release."""

        async def fail() -> None:
            raise error

        await run(Context(interaction), fail)
