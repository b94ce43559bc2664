"""Where a player on the board asks for a new game: in the place of the last, as Discord has it."""

from typing import Any

import discord
from discord.channel import _guild_channel_factory

from bot.features.board.refusals import DiscordSilent, NotInServer
from bot.front.app import App
from bot.front.interactions.venues import venue_in
from bot.game.model.posts import Place, StoredGame
from bot.game.runtime.platform import Undelivered
from bot.game.services.venue import Venue


async def venue_of(app: App, stored: StoredGame, place: Place, user: int) -> Venue:
    """No tap vouches for the person, and the server may be another process's, so this asks."""
    server = stored.game.scope.server
    if server is None:
        guest = not place.can_post
        return Venue(parent=place.parent, guest=guest, guest_in=place.server if guest else None)
    assert app.client.user is not None
    try:
        people: list[Any] = [await app.api.member(server, u) for u in (user, app.client.user.id)]
        own: Any = await app.api.channel(place.channel)
        governing = await app.api.channel(place.parent) if place.parent else own
        about: Any = await app.api.server(server)
    except Undelivered as failure:
        raise (NotInServer if failure.refused else DiscordSilent) from None
    # Its own `fetch_…` calls would make the same objects, but outside the budget of requests.
    state = app.client._connection
    guild = discord.Guild(data=about, state=state)
    member, me = (discord.Member(data=each, guild=guild, state=state) for each in people)
    channel = _guild_channel_factory(governing["type"])[0](state=state, guild=guild, data=governing)
    if member.is_timed_out() or not channel.permissions_for(member).view_channel:
        raise NotInServer
    here = discord.Thread(guild=guild, state=state, data=own) if place.parent else channel
    return venue_in(here, channel.permissions_for(me), (role.id for role in member.roles))


async def direct_messages_of(app: App, user: int) -> int:
    try:
        return await app.platform.direct_messages.channel_of(user)
    except Undelivered:
        raise DiscordSilent from None
