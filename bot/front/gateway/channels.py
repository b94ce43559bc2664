"""Noticing channels that are deleted, locked or out, and messages."""

from contextlib import suppress

import discord

from bot.db.errors import Unavailable
from bot.front.app import App
from bot.front.transport.failures import Code, RequestFailed
from bot.game.model.intent import Intent
from bot.game.runtime.platform import Undelivered
from bot.game.words.refusals import REFUSED


async def check_channel(app: App, game_id: int, channel_id: int) -> None:
    """End a game whose channel was deleted; reopen an archived thread, where commands fail."""
    try:
        thread = (await app.api.channel(channel_id)).get("thread_metadata") or {}
    except Undelivered as failure:
        if isinstance(failure, RequestFailed) and failure.code == Code.UNKNOWN_CHANNEL:
            app.deliver(await app.services.posts.channel_gone(game_id))
        return
    if thread.get("archived") or thread.get("locked"):
        app.deliver(await app.services.posts.repost(game_id))


async def check_deleted(app: App, server: int, channel_id: int) -> None:
    """A channel's threads go with it."""
    for game_id, place in await app.services.games.open_tables(server):
        if channel_id in (place.channel, place.parent):
            await check_channel(app, game_id, place.channel)


async def check_messages(app: App, server: int | None, deleted: set[int]) -> None:
    """The pings that the bot deletes at every turn concern no feature, and need no query."""
    if server is not None and any(each not in app.platform.messages.deleted for each in deleted):
        for feature in app.features:
            await feature.messages_deleted(server, deleted)


async def check_thread(app: App, thread_id: int) -> None:
    for game_id in await app.services.games.ids_in(thread_id):
        await check_channel(app, game_id, thread_id)


async def thread_is_open(app: App, thread_id: int) -> None:
    """A game that has waited out a lock goes on at once."""
    for game_id in await app.services.games.ids_in(thread_id):
        if (await app.services.games.load(game_id)).game.clock.holds:
            await app.runtime.delivery.catch_up(game_id, thread_id)


async def spoke_in_thread(app: App, server: int, thread_id: int, user: int) -> None:
    """A word in a match's thread shows that a player has come, as a tap does."""
    with suppress(Unavailable, *REFUSED):
        game_id = await app.services.games.holding(thread_id)
        if game_id and (await app.services.games.load(game_id)).game.expects(user):
            intent = Intent(user, server, thread_id, game_id)
            app.deliver(await app.services.requests.show_up(intent))


async def addressed(app: App, message: discord.Message) -> None:
    for feature in app.features:
        await feature.addressed(message)


async def server_is_out(app: App, server: int) -> None:
    """Nobody can play there. Its tables now fail to show, which stops their clocks."""
    app.platform.servers_out.add(server)
    await _redraw_timed_games(app, server)


async def server_is_back(app: App, server: int) -> None:
    if server in app.platform.servers_out:
        app.platform.servers_out.remove(server)
        await _redraw_timed_games(app, server)


async def _redraw_timed_games(app: App, server: int) -> None:
    for game_id, _ in await app.services.games.open_tables(server):
        if (await app.services.games.load(game_id)).game.clock.timed:
            app.deliver(await app.services.posts.redraw(game_id))


async def reconcile(app: App) -> None:
    """Catch up on the servers and channels that went while the bot wasn't listening."""
    client = app.client
    services = app.services
    await services.servers.reconcile(app.platform.own_shards, {guild.id for guild in client.guilds})
    for server in client.guilds:
        if server.unavailable:
            await server_is_out(app, server.id)
    for game_id, place in await services.games.open_tables():
        guild = client.get_guild(place.server) if place.server and place.can_post else None
        if guild and not guild.unavailable and not guild.get_channel_or_thread(place.channel):
            await check_channel(app, game_id, place.channel)
