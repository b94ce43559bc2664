"""The buttons and menus that carry controls."""

from collections.abc import Iterable
from typing import Any

from discord import ButtonStyle, SelectOption, ui

from bot.front.controls import Control

MENU_LIMIT = 25

Item = ui.Item[Any]
PRIMARY, PLAIN, GOOD, GRAVE = (
    ButtonStyle.primary,
    ButtonStyle.secondary,
    ButtonStyle.success,
    ButtonStyle.danger,
)


def button(
    label: str | None,
    target: Control,
    style: ButtonStyle = PLAIN,
    *,
    emoji: str | None = None,
    enabled: bool = True,
) -> Item:
    return ui.Button(
        label=label, custom_id=str(target), style=style, emoji=emoji, disabled=not enabled
    )


def option(label: str, value: int, description: str | None = None) -> SelectOption:
    return SelectOption(
        label=label[:100], value=f"{value:x}", description=description and description[:100]
    )


def menu(placeholder: str, target: Control, options: Iterable[SelectOption]) -> Item:
    return action_row(
        ui.Select(custom_id=str(target), placeholder=placeholder, options=list(options))
    )


def action_row(*items: Item) -> Item:
    return ui.ActionRow(*items)


def action_rows(items: list[Item]) -> list[Item]:
    """Buttons in as few rows as Discord allows."""
    return [action_row(*items[start : start + 5]) for start in range(0, len(items), 5)]
