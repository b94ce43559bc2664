"""Joining Discord: its addresses, logging in, and testing a token."""

import asyncio
import logging
from typing import NamedTuple

import discord
import yarl

from bot.front.gateway.client import Patchwork
from bot.front.transport import startup_errors

log = logging.getLogger(__name__)

_PATIENCE = 15.0
# Of the day's logins, those kept back for a running bot's reconnections.
_SPARE_LOGINS = 50


class Application(NamedTuple):
    id: int
    name: str
    sends_commands_elsewhere: bool
    needs_code_grant: bool
    on_accounts: bool  # whether people can install it on theirs
    added_without_bot: bool  # whether Add App gives a server the commands alone


def use_addresses(api: str | None, gateway: str | None) -> None:
    # discord.py has no options for these, only class attributes.
    if api:
        discord.http.Route.BASE = api
    if gateway:
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)


async def application_of(token: str) -> Application:
    """Ask who the bot is. This joins no gateway, so a running bot is not disturbed.

    Raises one of `startup_errors.FAULTS`.
    """
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        async with asyncio.timeout(_PATIENCE):
            await client.login(token)
        found = client.application
    assert found is not None
    elsewhere = bool(found.interactions_endpoint_url)
    on_accounts = found.user_integration_config is not None
    return Application(
        found.id,
        found.name,
        elsewhere,
        found.bot_require_code_grant,
        on_accounts,
        is_added_without_bot(found),
    )


def is_added_without_bot(application: discord.AppInfo) -> bool:
    """A custom install link has scopes of its own, and with no link there is no Add App."""
    in_servers = application.guild_integration_config
    defaults = (in_servers and in_servers.oauth2_install_params) or application.install_params
    if defaults is None or application.custom_install_url:
        return False
    return "bot" not in defaults.scopes


async def connect(client: Patchwork) -> None:
    """Stay connected, after `login`, until the client closes."""
    await pace_logins(client, len(client.app.platform.own_shards.ids))
    try:
        await client.connect()
    except AttributeError:
        # discord.py's retry trips over the missing socket when its first connection fails.
        if client.ws is None and not isinstance(client, discord.AutoShardedClient):
            raise startup_errors.NoGateway from None
        raise


async def pace_logins(client: discord.Client, shards: int) -> None:
    """Slow a crash loop down, since Discord resets the token of a bot that logs in too often."""
    try:
        *_, limit = await client.http.get_bot_gateway()
        left = limit["remaining"]
        total = limit["total"]
        renewed_in = limit["reset_after"] / 1000
    except (*startup_errors.FAULTS, discord.GatewayNotFound, KeyError):
        return  # a proxy may not pass this on
    if left < total / 2:
        wait = renewed_in / max(1, (left - _SPARE_LOGINS) // shards)
        log.warning(
            "Only %d of today's %d logins are left, so the bot waits %.0f s. Is it crashing?",
            left,
            total,
            wait,
        )
        await asyncio.sleep(wait)
