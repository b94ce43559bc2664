"""The one way in which a command or a form changes a server's settings."""

from dataclasses import replace
from typing import Any

import discord

from bot.features.admin.rules import Edit
from bot.front.app import App
from bot.front.context import Context


def managed(ctx: Context) -> discord.Guild:
    """Return the server, or refuse anyone but its admins."""
    ctx.require_admin()
    assert ctx.interaction.guild is not None
    return ctx.interaction.guild


async def save(ctx: Context, edit: Edit, *, step: str = "") -> dict[str, Any]:
    """Return the settings that changed, by name.

    An action is made once. So if it saves a second time, it names that `step`.
    """
    server = ctx.require_admin()
    intent = ctx.intent()
    intent = replace(intent, action=f"{intent.action}{step}")
    changed = await ctx.services.servers.change_settings(intent, edit)
    if "language" in changed:
        await ctx.app.listings_changed(server)
        ctx.app.tasks.spawn(f"server {server}", _redraw_tables(ctx.app, server))
    return changed


async def _redraw_tables(app: App, server: int) -> None:
    for game_id, _ in await app.services.games.open_tables(server):
        app.deliver(await app.services.posts.redraw(game_id))
