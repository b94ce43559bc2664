"""One message's content, top to bottom, in Discord's Components V2."""

import io
from collections.abc import Iterable

import discord
from discord import ui

from bot.front.components import Item
from renderers import Picture

Part = str | Picture | Item | None


class Page:
    def __init__(self, *parts: Part) -> None:
        self.pictures: list[Picture] = []
        self._items: list[Item] = []
        self.extend(parts)

    def add(self, *parts: Part) -> "Page":
        return self.extend(parts)

    def extend(self, parts: Iterable[Part]) -> "Page":
        for part in parts:
            if isinstance(part, Picture):
                # A gallery for each, because Discord crops pictures that share one.
                self.pictures.append(part)
                media = discord.MediaGalleryItem(f"attachment://{part.name}", description=part.alt)
                self._items.append(ui.MediaGallery(media))
            elif not isinstance(part, str | None):
                self._items.append(part)
            elif part and self._items and isinstance(last := self._items[-1], ui.TextDisplay):
                last.content += f"\n{part}"
            elif part:
                self._items.append(ui.TextDisplay(part))
        return self

    def view(self) -> ui.LayoutView:
        view = ui.LayoutView(timeout=None)
        for item in self._items:
            view.add_item(item)
        # discord.py stores no stopped view. Controls are routed by their ids alone.
        view.stop()
        return view

    def files(self) -> list[discord.File]:
        """Fresh ones for each request: a file that was sent once uploads nothing."""
        return [
            discord.File(io.BytesIO(picture.data), picture.name, description=picture.alt)
            for picture in self.pictures
        ]
