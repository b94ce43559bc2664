"""Where a player on the board asks for a new game: in the place of the last, as Discord has it."""

from datetime import datetime

import discord

from bot.features.board.refusals import DiscordSilent, NotInServer
from bot.front.app import App
from bot.front.transport import permissions
from bot.game.model.posts import Place, StoredGame
from bot.game.runtime.platform import Undelivered
from bot.game.services.venue import Venue


async def venue_of(app: App, stored: StoredGame, place: Place, user: int) -> Venue:
    """No tap vouches for the person, and the server may be another process's, so this asks."""
    server = stored.game.scope.server
    if server is None:
        guest = not place.can_post
        return Venue(parent=place.parent, guest=guest, guest_in=place.server if guest else None)
    try:
        member = await app.api.member(server, user)
        channel = await app.api.channel(place.channel)
    except Undelivered as failure:
        raise (NotInServer if failure.refused else DiscordSilent) from None
    timed_out = member.get("communication_disabled_until")
    if timed_out and datetime.fromisoformat(timed_out).timestamp() > app.services.now():
        raise NotInServer
    own = app.client.get_channel(place.channel)
    in_thread = place.parent is not None
    held = permissions.INVITE
    if isinstance(own, discord.abc.GuildChannel | discord.Thread):
        held = own.permissions_for(own.guild.me)
    return Venue(
        roles=tuple(map(int, member["roles"])),
        parent=place.parent,
        private_thread=channel["type"] == discord.ChannelType.private_thread.value,
        can_have_threads=channel["type"] == discord.ChannelType.text.value,
        lacking=permissions.missing(held, in_thread=in_thread),
        lacking_for_thread=permissions.missing(held, makes_threads=True),
    )
