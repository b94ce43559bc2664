"""What stands in the way of a server's settings, as lines for its admins."""

from collections.abc import Iterator

import discord

from bot.front.transport import permissions
from bot.game.model.settings import ServerSettings
from locales import listed, tr, trn

_MOST = 8


def faults(guild: discord.Guild | None, settings: ServerSettings) -> list[str]:
    lines = [*_of_roles(guild, settings), *_of_channels(guild, settings)] if guild else []
    if len(lines) <= _MOST:
        return lines
    rest = trn(
        "… and {count} more; mend these or narrow the channels.",
        "… and {count} more; mend these or narrow the channels.",
        len(lines) - _MOST,
    )
    return [*lines[:_MOST], rest]


def _of_roles(guild: discord.Guild, settings: ServerSettings) -> Iterator[str]:
    if settings.role and guild.get_role(settings.role) is None:
        yield tr(
            "⚠️ The role needed to play has been deleted, so nobody can start a game. Name another "
            "with `set role:`, or use `set clear:`."
        )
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
    if settings.channels and not any(map(guild.get_channel, settings.channels)):
        yield tr(
            "⚠️ Every channel where games may start has been deleted, so nobody can start one. "
            "Name another with `allow-channel`, or use `set clear:`."
        )
    game_channels = settings.channels or tuple(channel.id for channel in guild.text_channels)
    named = settings.results_channel, settings.daily_channel, *game_channels
    for channel_id in dict.fromkeys(filter(None, named)):
        channel = guild.get_channel(channel_id)
        if channel is None:
            yield tr("⚠️ Channel {number} no longer exists.", number=channel_id)
        elif lacking := permissions.missing(
            channel.permissions_for(guild.me),
            in_thread=isinstance(channel, discord.ForumChannel),
            makes_threads=settings.threads
            and channel_id in game_channels
            and isinstance(channel, discord.TextChannel),
            in_voice=isinstance(channel, discord.VoiceChannel),
        ):
            names = listed(map(tr, lacking))
            yield tr("⚠️ In {channel} I lack: {names}.", channel=channel.mention, names=names)
