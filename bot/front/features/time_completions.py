"""What a typed time was understood to be, shown while it is typed.

An app may send a choice's value, its label or the text as typed, and all three read the same.
"""

from collections.abc import Callable
from typing import Any

import discord
from discord import app_commands

from bot.front.app import app_of
from bot.front.features import admin, organising, personal
from bot.model.refusals import Refusal, Unavailable
from bot.words import typed
from locales import speaking

Choices = list[app_commands.Choice[str]]

_CHOICES = 25
_LONGEST = 100  # characters in a choice's label or value


def _admitted(interaction: discord.Interaction, text: str) -> bool:
    """Typing comes letter by letter, so it costs a fraction of an action."""
    place = interaction.guild_id or interaction.channel_id or 0
    floods = app_of(interaction).floods
    return bool(text.strip()) and floods.admit(interaction.user.id, place, 0.25)


async def _choices(
    interaction: discord.Interaction, text: str, read: Callable[[str], typed.Readings[Any]]
) -> Choices:
    text = text[:_LONGEST].encode(errors="replace").decode()
    with speaking(await app_of(interaction).voices.of_sender(interaction)):
        try:
            found = read(text).found[:_CHOICES]
        except Refusal as refusal:
            # No time holds this sign, so the label is refused as the text is.
            return [app_commands.Choice(name=f"⚠ {refusal.cause}"[:_LONGEST], value=text)]
    return [app_commands.Choice(name=each.label, value=each.spelling) for each in found]


@organising.create.autocomplete("starts")
async def starts(interaction: discord.Interaction, text: str) -> Choices:
    services = app_of(interaction).services
    if interaction.guild_id is None or not _admitted(interaction, text):
        return []
    try:
        zone = await services.organisers.usual_zone(interaction.user.id, interaction.guild_id)
    except Unavailable:
        return []
    return await _choices(interaction, text, lambda text: typed.start(text, services.now(), zone))


@organising.extend.autocomplete("time")
async def spans(interaction: discord.Interaction, text: str) -> Choices:
    return await _choices(interaction, text, typed.span) if _admitted(interaction, text) else []


@admin.set_settings.autocomplete("daily_time")
async def post_times(interaction: discord.Interaction, text: str) -> Choices:
    if not _admitted(interaction, text):
        return []
    return await _choices(interaction, text, typed.post_time)


@personal.settings.autocomplete("quiet_hours")
async def quiet_hours(interaction: discord.Interaction, text: str) -> Choices:
    if not _admitted(interaction, text):
        return []
    return await _choices(interaction, text, typed.quiet_hours)


@personal.settings.autocomplete("time_zone")
async def zones(interaction: discord.Interaction, text: str) -> Choices:
    if not _admitted(interaction, text):
        return []
    return await _choices(interaction, text, lambda text: typed.zone(text, unfinished=True))
