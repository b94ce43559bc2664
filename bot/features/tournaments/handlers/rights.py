"""What the person who acts may do to a tournament, and where. It is asked at every tap."""

from dataclasses import replace

import discord

from bot.features.tournaments.feature import roles
from bot.features.tournaments.refusals import DecidesARole, NotAnOrganiser, NotYourChannel
from bot.features.tournaments.rules.tournament import Tournament
from bot.front.context import Context
from bot.front.interactions import venues
from bot.front.pages.listings import Visitor
from bot.front.transport import permissions
from bot.game.services.venue import Venue


async def require_organiser(ctx: Context) -> discord.Guild:
    venues.require_bot(ctx.interaction)
    guild = ctx.interaction.guild
    who = Visitor(ctx.user, ctx.server, ctx.is_admin, ctx.venue.roles)
    if guild is None or not roles.organises(who, await ctx.services.servers.settings(guild.id)):
        raise NotAnOrganiser
    return guild


def may_pick_champion(ctx: Context, tournament: Tournament) -> bool:
    """Setting a result or removing a player can, and so gives the champion's role."""
    guild = ctx.interaction.guild
    role = guild.get_role(tournament.plan.role) if guild and tournament.plan.role else None
    return role is None or ctx.is_admin or roles.may_give(role, ctx.user, ctx.venue.roles)


def require_right_to_role(ctx: Context, tournament: Tournament) -> None:
    if not may_pick_champion(ctx, tournament):
        raise DecidesARole


def _held_in(interaction: discord.Interaction, channel_id: int) -> discord.Permissions:
    channel = interaction.guild and interaction.guild.get_channel(channel_id)
    if channel and isinstance(interaction.user, discord.Member):
        return channel.permissions_for(interaction.user)
    return discord.Permissions.none()


def sees(interaction: discord.Interaction, channel: int) -> bool:
    return channel == interaction.channel_id or _held_in(interaction, channel).view_channel


def venue_in(ctx: Context, channel_id: int) -> Venue:
    """As `ctx.venue`, for any channel in which this person could post by hand."""
    if channel_id == ctx.channel:
        return ctx.venue
    channel = ctx.interaction.guild and ctx.interaction.guild.get_channel(channel_id)
    if not channel or not _held_in(ctx.interaction, channel_id).send_messages:
        raise NotYourChannel
    bots = channel.permissions_for(channel.guild.me)
    return replace(
        ctx.venue,
        parent=None,
        can_have_threads=isinstance(channel, discord.TextChannel),
        lacking_for_thread=permissions.missing(bots, makes_threads=True),
    )
