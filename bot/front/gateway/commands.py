"""The slash commands as Discord keeps them."""

from typing import Any

import discord
from discord import app_commands
from discord.http import Route

from bot.front import routing
from bot.front.transport.failures import Code, Json
from bot.front.transport.translator import Translator

_PATH = "/applications/{application_id}/commands"
_ENTRY_POINT = 4  # the type of the command that Discord makes when Activities are turned on
_OF_AN_ENTRY_POINT = (
    *("id", "type", "name", "name_localizations", "description", "description_localizations"),
    *("contexts", "integration_types", "handler", "nsfw", "default_member_permissions"),
)


def add_to(tree: app_commands.CommandTree[Any]) -> None:
    tree.allowed_contexts = routing.ANYWHERE
    tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=True)
    for command in routing.COMMANDS:
        tree.add_command(command)


async def described(tree: app_commands.CommandTree[Any]) -> list[Json]:
    """Ours, in every language. The tree's client must have logged in."""
    # Discord takes a command only for the kinds of install that the application allows.
    application = tree.client.application
    tree.allowed_installs.user = bool(application and application.user_integration_config)
    await tree.set_translator(translator := Translator())
    return [await each.get_translated_payload(tree, translator) for each in tree.get_commands()]


async def registered(client: discord.Client) -> set[str]:
    """The names of those that Discord has, other than an Entry Point."""
    return {each["name"] for each in await _fetch(client) if each["type"] != _ENTRY_POINT}


async def upload(client: discord.Client, commands: list[Json]) -> None:
    """Replace them all, but keep an Entry Point, which Discord won't let an upload remove."""
    route = Route("PUT", _PATH, application_id=client.application_id)
    try:
        await client.http.request(route, json=commands)
    except discord.HTTPException as error:
        if error.code != Code.ENTRY_POINT_LEFT_OUT:
            raise
        kept = [_to_send(each) for each in await _fetch(client) if each["type"] == _ENTRY_POINT]
        await client.http.request(route, json=[*commands, *kept])


async def _fetch(client: discord.Client) -> list[Json]:
    route = Route("GET", _PATH, application_id=client.application_id)
    found: list[Json] = await client.http.request(route, params={"with_localizations": "true"})
    return found


def _to_send(command: Json) -> Json:
    fields = {name: command[name] for name in _OF_AN_ENTRY_POINT if command.get(name) is not None}
    if "default_member_permissions" in fields:  # Discord gives it as text, and takes a number
        fields["default_member_permissions"] = int(fields["default_member_permissions"])
    return fields
