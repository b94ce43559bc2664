"""The buttons and menus that carry controls, as Discord's JSON.

discord.py's classes for them would cost a tenth of a move, since a preview has up to a hundred.
"""

from collections.abc import Iterable
from enum import Enum, IntEnum
from typing import Any

from bot.front.pages.control import Control
from bot.front.pages.controls import Close, Dismiss, Learn, ShowHome
from locales import trc

MENU_LIMIT = 25

Item = dict[str, Any]


class Style(IntEnum):
    PRIMARY = 1
    PLAIN = 2
    GOOD = 3
    GRAVE = 4


PRIMARY, PLAIN, GOOD, GRAVE = Style


class Pick(Enum):
    """What one of Discord's own menus lists: the menu's type, its noun, and types of channels."""

    PERSON = 5, "user", ()
    ROLE = 6, "role", ()
    TEXT_CHANNEL = 8, "channel", (0, 5)
    GAME_CHANNEL = 8, "channel", (0, 2, 5, 15)  # voice channels and forums too

    def __init__(self, menu_type: int, noun: str, channel_types: tuple[int, ...]) -> None:
        self.menu_type = menu_type
        self.noun = noun
        self.channel_types = channel_types


def button(
    label: str | None,
    target: Control,
    style: Style = PLAIN,
    *,
    emoji: str | None = None,
    enabled: bool = True,
) -> Item:
    face = {"label": label} if emoji is None else {"emoji": {"name": emoji}}
    return {
        "type": 2,
        "style": style.value,
        "custom_id": str(target),
        "disabled": not enabled,
        **face,
    }


def link_button(label: str, url: str) -> Item:
    return {"type": 2, "style": 5, "label": label, "url": url}


def close_button() -> Item:
    """For a private panel, which would otherwise stand between its player and the table."""
    return button(trc("control", "Close"), Close())


def play_button(style: Style = PLAIN) -> Item:
    """It opens Home from a message that stays."""
    return button(trc("control", "Play"), ShowHome(), style)


def learn_button(style: Style = PLAIN) -> Item:
    return button(trc("control", "Learn"), Learn(), style)


def home_button() -> Item:
    """It turns a private panel into Home."""
    return button(trc("control", "Home"), ShowHome())


def option(label: str, value: int, description: str | None = None) -> Item:
    made = {"label": label[:100], "value": f"{value:x}"}
    if description:
        made["description"] = description[:100]
    return made


def menu(placeholder: str, target: Control, options: Iterable[Item]) -> Item:
    return action_row(
        {"type": 3, "custom_id": str(target), "placeholder": placeholder, "options": list(options)}
    )


def choice_menu(target: Control, options: Iterable[Item], chosen: int) -> Item:
    """A menu that shows its present value, and so needs no line of text."""
    marked = [each | {"default": each["value"] == f"{chosen:x}"} for each in options]
    return action_row({"type": 3, "custom_id": str(target), "options": marked})


def picking(what: Pick, chosen: Iterable[int] = ()) -> Item:
    made: Item = {"type": what.menu_type}
    if defaults := [{"id": str(id_), "type": what.noun} for id_ in chosen]:
        made["default_values"] = defaults
    return made | ({"channel_types": list(what.channel_types)} if what.channel_types else {})


def picker(placeholder: str, target: Control, what: Pick) -> Item:
    """A menu of people, roles or channels. The id that is picked replaces the last field."""
    return action_row(picking(what) | {"custom_id": str(target), "placeholder": placeholder})


def rule() -> Item:
    """A thin line across a page."""
    return {"type": 14}


def action_row(*items: Item) -> Item:
    return {"type": 1, "components": list(items)}


def confirmation(label: str, target: Control, way_out: str | None = None) -> Item:
    """Return the row under a question: the grave deed, and the way out that changes nothing."""
    cancel = button(way_out or trc("control", "Cancel"), Dismiss())
    return action_row(button(label, target, GRAVE), cancel)
