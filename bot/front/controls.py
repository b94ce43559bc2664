"""Control ids, and the buttons and menus that carry them.

An id is `pw:ACTION` and then hexadecimal numbers, such as the game and the step that the control
was drawn for. A menu's choice replaces the last number. Posted controls must work in every later
release, so an action never changes its numbers or their meaning.
"""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from discord import ButtonStyle, SelectOption, ui

PREFIX = "pw:"
MENU_LIMIT = 25

_ID = re.compile(r"pw:([a-z-]{1,20})((?::[0-9a-f]{1,23}){0,8})")

Item = ui.Item[Any]
PRIMARY, PLAIN, GOOD, GRAVE = (
    ButtonStyle.primary,
    ButtonStyle.secondary,
    ButtonStyle.success,
    ButtonStyle.danger,
)


class Control(NamedTuple):
    action: str
    numbers: tuple[int, ...]

    def __str__(self) -> str:
        return ":".join([PREFIX + self.action, *(f"{number:x}" for number in self.numbers)])

    def plus(self, *numbers: int) -> "Control":
        return Control(self.action, self.numbers + numbers)


def control(action: str, *numbers: int) -> Control:
    return Control(action, numbers)


def parse(custom_id: str, choice: str | None = None) -> Control | None:
    if choice is not None:
        if ":" in choice:
            return None
        custom_id = f"{custom_id.rpartition(':')[0]}:{choice}"
    found = _ID.fullmatch(custom_id)
    if found is None:
        return None
    return Control(found[1], tuple(int(number, 16) for number in found[2].split(":")[1:]))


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
    return row(ui.Select(custom_id=str(target), placeholder=placeholder, options=list(options)))


def row(*items: Item) -> Item:
    return ui.ActionRow(*items)


def rows(items: list[Item]) -> list[Item]:
    """Buttons in as few rows as Discord allows."""
    return [row(*items[start : start + 5]) for start in range(0, len(items), 5)]
