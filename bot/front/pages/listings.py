"""What features add to Home, and to a server's lobby."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.front.pages.components import Item


class Listing(NamedTuple):
    """Something that can be played or joined. Home shows only the first line of its text."""

    text: str
    control: Item | None = None  # a button, whose label must make sense away from the text
    channel: int | None = None  # it is listed only for people who can see this channel


class Visitor(NamedTuple):
    """The person who opens Home."""

    user: int
    server: int | None  # None unless the bot is in it
    is_admin: bool
    roles: Collection[int]


@dataclass(slots=True)
class HomeParts:
    warning: Listing | None = None  # at the top
    ways_to_play: list[Item] = field(default_factory=list)  # buttons beside Anyone
    seasons: list[Listing] = field(default_factory=list)  # beside the person's own games
    today: list[Listing] = field(default_factory=list)
    open: list[Listing] = field(default_factory=list)  # after the open challenges
    duties: list[Item] = field(default_factory=list)  # buttons for admins and organisers
