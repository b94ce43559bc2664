"""What an option suggests while it is typed, above all what a time was understood to be.

An app may send a choice's value, its label or the text as typed, and all three read the same.
"""

from collections.abc import Callable, Coroutine
from typing import Any

import discord
from discord import app_commands

from bot.front.app import app_of
from bot.game.words import typed
from bot.game.words.typed.refusals import BadTime
from locales import speaking

Choices = list[app_commands.Choice[str]]

MOST_CHOICES = 25
LONGEST_CHOICE = 100  # characters in a choice's label or value


def is_admitted(interaction: discord.Interaction) -> bool:
    """Typing comes letter by letter, so it costs a fraction of an action."""
    place = interaction.guild_id or interaction.channel_id or 0
    return app_of(interaction).floods.admit(interaction.user.id, place, 0.25)


def as_understood(
    read: Callable[[str], typed.Readings[Any]],
) -> Callable[[discord.Interaction, str], Coroutine[Any, Any, Choices]]:
    """Return the autocomplete of an option that `read` reads."""

    async def complete(interaction: discord.Interaction, text: str) -> Choices:
        admitted = text.strip() and is_admitted(interaction)
        return await readings(interaction, text, read) if admitted else []

    return complete


async def readings(
    interaction: discord.Interaction, text: str, read: Callable[[str], typed.Readings[Any]]
) -> Choices:
    text = text[:LONGEST_CHOICE].encode(errors="replace").decode()
    with speaking(await app_of(interaction).languages.of_sender(interaction)):
        try:
            found = read(text).found[:MOST_CHOICES]
        except BadTime as refusal:
            # No time holds this sign, so the label is refused as the text is.
            return [app_commands.Choice(name=f"⚠ {refusal.cause}"[:LONGEST_CHOICE], value=text)]
    return [app_commands.Choice(name=each.label, value=each.spelling) for each in found]
