"""What the person who acts may do to a tournament, and where. It is asked at every tap."""

from dataclasses import replace

import discord

from bot.features.tournaments.feature import roles
from bot.features.tournaments.refusals import DecidesARole, NotAnOrganiser, NotYourChannel
from bot.features.tournaments.rules.tournament import Tournament
from bot.front.context import Context
from bot.front.interactions import venues
from bot.front.transport import permissions
from bot.game.services.venue import Venue


async def require_organiser(ctx: Context) -> discord.Guild:
    venues.require_bot(ctx.interaction)
    guild = ctx.interaction.guild
    settings = await ctx.services.servers.settings(ctx.server)
    if guild is None or not roles.organises(ctx.visitor, settings):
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


def venue_in(ctx: Context, channel_id: int) -> Venue:
    """As `ctx.venue`, for any channel in which this person could post by hand."""
    if channel_id == ctx.channel:
        return ctx.venue
    channel = ctx.interaction.guild and ctx.interaction.guild.get_channel(channel_id)
    if not channel or not venues.held_in(ctx.interaction, channel_id).send_messages:
        raise NotYourChannel
    bots = channel.permissions_for(channel.guild.me)
    return replace(
        ctx.venue,
        parent=None,
        can_have_threads=isinstance(channel, discord.TextChannel),
        lacking_for_thread=permissions.missing(bots, makes_threads=True),
    )
