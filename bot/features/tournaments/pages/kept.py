"""Typed words that a private panel shows, and that its next tap reads back.

No control's id has room for them. On the panel they outlast a restart, reach whichever process
takes the tap, and can't differ from what the person sees.
"""

import discord

from bot.features.tournaments.pages.board import TITLE
from bot.front.pages.escaping import as_typed, typed_text

LONGEST_TIME = 100  # characters
_TIME = "🕒"


def time_line(typed: str) -> str | None:
    """It must come before the panel's first control."""
    return f"{_TIME} {typed_text(typed)}" if typed else None


def name_on(panel: discord.Message | None) -> str:
    return _after(TITLE, panel)


def time_on(panel: discord.Message | None) -> str:
    return _after(_TIME, panel)


def _after(mark: str, panel: discord.Message | None) -> str:
    first = panel.components[0] if panel and panel.components else None
    lines = first.content.split("\n") if isinstance(first, discord.TextDisplay) else []
    line = next((each for each in lines if each.startswith(mark)), "")
    return as_typed(line.removeprefix(mark)).strip()
