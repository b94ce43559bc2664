"""What features add to a game's own messages."""

from collections.abc import Callable
from dataclasses import dataclass, field

from bot.front.pages.components import Item
from bot.front.pages.page import Page


@dataclass(slots=True)
class Decorations:
    subtitle: str | None = None  # under the heading
    notice: str | None = None  # under that, while the game is live
    thread_title: str | None = None  # the text of the message from which its thread hangs
    way_in: Item | None = None  # to another view of a live game: on its table, or on an alert
    own_way_in: Item | None = None  # the same on the More panel, where it works for anyone
    leads_on: bool = False  # whether to offer Next game
    onward: Item | None = None  # takes the place of Rematch
    controls: list[Item] = field(default_factory=list)  # under the result, and on the More panel
    facts: dict[int, str] = field(default_factory=dict)  # beside each seat's score
    closing: list[str | None] = field(default_factory=list)  # the result's last lines
    reviewable: bool = True
    result: Callable[[], Page] | None = None  # lays out a result of the feature's own
