"""Patchwork for Discord. The public surface is `create_bot` and the `patchwork` command."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.front.gateway.client import Patchwork

__all__ = ["create_bot"]


def create_bot() -> "Patchwork":
    """The unconnected `discord.Client`, set up from the environment and `.env`."""
    # Imported here so that `patchwork replay` and the search workers don't load discord.py.
    from bot.hosting.assembly import build
    from bot.hosting.settings import load

    return build(load())
