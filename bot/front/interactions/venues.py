"""Where an interaction comes from: a server with the bot, its direct messages, or elsewhere."""

from collections.abc import Iterable
from dataclasses import replace

import discord

from bot.front.interactions.refusals import BotNotAdded
from bot.front.transport import permissions
from bot.game.services.venue import Venue


def is_guest(interaction: discord.Interaction) -> bool:
    """Whether the bot was reached through someone's account, in a place where it is no member."""
    if interaction.guild_id is None:
        return interaction.context.private_channel
    if interaction.is_user_integration() and not interaction.is_guild_integration():
        return True
    return interaction.client.get_guild(interaction.guild_id) is None


def require_bot(interaction: discord.Interaction) -> None:
    """Refuse in a server that has added the app's commands alone, without the `bot` scope."""
    if interaction.guild_id is not None and is_guest(interaction):
        invite = permissions.invite_link(interaction.application_id)
        raise BotNotAdded(invite=invite)


def server_of(interaction: discord.Interaction) -> int | None:
    return None if is_guest(interaction) else interaction.guild_id


def public_threads(interaction: discord.Interaction, ids: Iterable[int]) -> list[int]:
    threads = (interaction.guild.get_thread(id_) for id_ in ids) if interaction.guild else ()
    return [thread.id for thread in threads if thread and not thread.is_private()]


def governing(guild: discord.Guild, channel_id: int) -> discord.abc.GuildChannel | None:
    """Return the channel whose permissions decide who sees a place. A private thread has none."""
    channel = guild.get_channel_or_thread(channel_id)
    if isinstance(channel, discord.Thread):
        return None if channel.is_private() else channel.parent
    return channel


def held_in(interaction: discord.Interaction, channel_id: int) -> discord.Permissions:
    """Return the person's permissions in a channel. In doubt, as in a private thread, none."""
    channel = governing(interaction.guild, channel_id) if interaction.guild else None
    if channel is None or not isinstance(interaction.user, discord.Member):
        return discord.Permissions.none()
    return channel.permissions_for(interaction.user)


def sees(interaction: discord.Interaction, channel_id: int) -> bool:
    return channel_id == interaction.channel_id or held_in(interaction, channel_id).view_channel


def venue_of(interaction: discord.Interaction) -> Venue:
    channel = interaction.channel
    guild = interaction.guild
    guest = is_guest(interaction)
    if guild is None:
        return Venue(guest=guest)
    if guest:
        thread = channel if isinstance(channel, discord.Thread) else None
        parent = thread.parent_id if thread else None
        lacking = permissions.missing_as_guest(
            interaction.permissions,
            in_thread=bool(thread),
            external=not interaction.is_guild_integration(),
        )
        return Venue(parent=parent, guest=True, guest_in=guild.id, lacking=lacking)
    # `roles` leaves out those that the cache hasn't seen yet.
    roles = getattr(interaction.user, "_roles", ())
    return replace(
        venue_in(channel, interaction.app_permissions, roles),
        exists=lambda id_: guild.unavailable or bool(guild.get_role(id_) or guild.get_channel(id_)),
    )


def venue_in(channel: object, held: discord.Permissions, roles: Iterable[int]) -> Venue:
    """For a server's channel or thread. The permissions are the bot's, and the roles a person's."""
    thread = channel if isinstance(channel, discord.Thread) else None
    in_voice = isinstance(channel, discord.VoiceChannel | discord.StageChannel)
    return Venue(
        roles=tuple(roles),
        parent=thread.parent_id if thread else None,
        private_thread=thread is not None and thread.is_private(),
        can_have_threads=isinstance(channel, discord.TextChannel),
        lacking=permissions.missing(held, in_thread=bool(thread), in_voice=in_voice),
        lacking_for_thread=permissions.missing(held, makes_threads=True),
    )
