"""Whether everyone who can read a lobby can also see another channel."""

import discord
from discord.abc import GuildChannel

from bot.front.interactions import venues

_RANKS = {False: 0, None: 1, True: 2}  # of a channel's overwrites: denied, left alone, allowed


def is_in_sight(lobby: GuildChannel, channel_id: int) -> bool:
    """In doubt it is not, as for a thread that Discord hasn't told the bot of."""
    channel = venues.governing(lobby.guild, channel_id)
    if channel is None or (_is_for_adults(channel) and not _is_for_adults(lobby)):
        return False
    # The bot knows no members. But a channel is seen by all who see the lobby's if it is at least
    # as open to each role, and to each person whom either names.
    ours = _views(lobby)
    theirs = _views(channel)
    shuts_nobody_out = False not in theirs.values()
    return all(
        _RANKS[theirs.get(whom)] >= _RANKS[ours.get(whom)]
        or (shuts_nobody_out and _sees_by_default(lobby.guild, whom))
        for whom in ours | theirs
    )


def _is_for_adults(channel: GuildChannel) -> bool:
    return bool(getattr(channel, "nsfw", False))


def _views(channel: GuildChannel) -> dict[int, bool | None]:
    """By role or person, but for the bot's own."""
    guild = channel.guild
    own = guild.me.id, guild.self_role and guild.self_role.id
    overwrites = channel.overwrites.items()
    return {whom.id: each.read_messages for whom, each in overwrites if whom.id not in own}


def _sees_by_default(guild: discord.Guild, whom: int) -> bool:
    roles = guild.default_role, guild.get_role(whom)
    return any(role and role.permissions.view_channel for role in roles)
