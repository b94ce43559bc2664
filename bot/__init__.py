"""Patchwork for Discord. The public surface is `create_bot` and the `patchwork` command."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import discord

__all__ = ["create_bot"]


def create_bot() -> "discord.Client":
    """The unconnected client, set up from the environment and `.env`."""
    # Imported here so that `patchwork replay` and the search workers don't load discord.py.
    from bot.front.client import build
    from bot.settings import load

    return build(load())
