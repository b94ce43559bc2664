"""What stands in the way of a server's settings, as lines for its admins."""

from collections.abc import Iterator

import discord

from bot.front.transport import permissions
from bot.game.model.settings import ServerSettings
from locales import listed, tr


def faults(guild: discord.Guild, settings: ServerSettings) -> list[str]:
    """Those that keep everyone from playing come first."""
    return [*_grave(guild, settings), *_of_roles(guild, settings), *_of_channels(guild, settings)]


def lacking(channel: discord.abc.GuildChannel, *, with_threads: bool) -> tuple[str, ...]:
    held = channel.permissions_for(channel.guild.me)
    if not held.view_channel:
        # Every other permission then counts as lacking, though it may well have been given.
        held = ~discord.Permissions(view_channel=True, administrator=True)
    return permissions.missing(
        held,
        in_thread=isinstance(channel, discord.ForumChannel),
        makes_threads=with_threads and isinstance(channel, discord.TextChannel),
        in_voice=isinstance(channel, discord.VoiceChannel),
    )


def _grave(guild: discord.Guild, settings: ServerSettings) -> Iterator[str]:
    if settings.role and guild.get_role(settings.role) is None:
        yield tr("⚠️ The role needed to play has been deleted, so nobody can start a game.")
    if settings.channels and not any(map(guild.get_channel, settings.channels)):
        yield tr("⚠️ Every channel for games has been deleted, so nobody can start one.")


def _of_roles(guild: discord.Guild, settings: ServerSettings) -> Iterator[str]:
    if settings.organiser_role and guild.get_role(settings.organiser_role) is None:
        yield tr("⚠️ The role that may run events has been deleted, so only admins can.")
    if not settings.challenge_role:
        return
    if (role := guild.get_role(settings.challenge_role)) is None:
        yield tr("⚠️ The role that open challenges ping has been deleted.")
    elif not (role.mentionable or guild.me.guild_permissions.mention_everyone):
        yield tr(
            "⚠️ A ping for {role} notifies nobody, until its settings allow anyone to mention it.",
            role=role.mention,
        )


def _of_channels(guild: discord.Guild, settings: ServerSettings) -> Iterator[str]:
    """Without a list, a channel that is hidden from the bot is taken not to be meant for games."""
    game_channels = settings.channels or tuple(
        each.id for each in guild.text_channels if each.permissions_for(guild.me).view_channel
    )
    named = settings.results_channel, settings.daily_channel, *game_channels
    for channel_id in dict.fromkeys(filter(None, named)):
        channel = guild.get_channel(channel_id)
        if channel is None:
            yield tr("⚠️ Channel {number} no longer exists.", number=channel_id)
        elif found := lacking(channel, with_threads=channel_id in game_channels):
            names = listed(map(tr, found))
            yield tr("⚠️ In {channel} I lack: {names}.", channel=channel.mention, names=names)
