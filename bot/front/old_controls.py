"""Refusing a control whose game or event went with a lost database."""

import discord

from bot.front.controls import Control
from bot.model.review import Shelf
from bot.services import Services


def check(services: Services, control: Control, message: discord.Message | None) -> None:
    if message is None:
        return
    fields = vars(control)
    ids: dict[str, int] = {name: fields[name] for name in ("game", "event") if name in fields}
    if "shelf" in fields:
        ids["upload" if fields["shelf"] is Shelf.UPLOADED else "game"] = fields["number"]
    services.starts.check((message.edited_at or message.created_at).timestamp(), **ids)
