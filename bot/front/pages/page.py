"""What a message holds: a `Page` of text, pictures and controls, or a plain line of text."""

from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from bot.front.pages.components import Item
from renderers import Picture

EPHEMERAL = 1 << 6
PRIVATE_TABLE = 1000  # the id of such a message's first part, which comes back with each click
_NO_EMBEDS = 1 << 2
_SILENT = 1 << 12
_COMPONENTS_V2 = 1 << 15
_ROW = 1
_TEXT = 10
_GALLERY = 12
_LONGEST_PAGE = 4000  # characters
_LONGEST_PLAIN = 2000

Part = str | Picture | Item | None


class Attachment(NamedTuple):
    name: str
    data: bytes
    alt: str | None = None


@dataclass(frozen=True)
class Body:
    """A message as it is sent. It notifies nobody but those in `pings`, and `role`."""

    fields: dict[str, Any]
    files: Sequence[Attachment] = ()
    pings: Sequence[int] = ()
    role: int | None = None
    # Lays out a page that needs no pictures, for when their alt texts would not be enough.
    in_words: "Callable[[], Awaitable[Body]] | None" = None
    short_names: bool = False

    @property
    def is_page(self) -> bool:
        return bool(self.fields["flags"] & _COMPONENTS_V2)

    def parts_with(self, describe: Callable[[str], str | None]) -> Iterator[Part]:
        """Yield a page's parts, with each picture replaced by what is made of its alt text."""
        for part in self.fields["components"]:
            if part["type"] == _GALLERY:
                yield describe(part["items"][0]["description"])
            else:
                yield part["content"] if part["type"] == _TEXT else part

    def showing(self, other: "Body") -> "Body":
        """Return this message with another page's parts and files."""
        shown = replace(self, files=other.files).with_fields(components=other.fields["components"])
        is_private_table = self.fields["components"][0].get("id") == PRIVATE_TABLE
        return shown.as_private_table() if is_private_table else shown

    def without_pictures(self) -> "Body":
        return self.showing(Page(*self.parts_with(lambda _: None)).body())

    def with_fields(self, **fields: Any) -> "Body":
        return replace(self, fields=self.fields | fields)

    def once(self, nonce: str) -> "Body":
        """However often it is sent with this nonce, Discord makes one message."""
        return self.with_fields(nonce=nonce, enforce_nonce=True)

    def private(self) -> "Body":
        return self.with_fields(flags=self.fields["flags"] | EPHEMERAL)

    def as_private_table(self) -> "Body":
        first, *rest = self.fields["components"]
        return self.with_fields(components=[first | {"id": PRIVATE_TABLE}, *rest])

    def silent(self) -> "Body":
        """For a direct message, which notifies even without a mention."""
        return self.with_fields(flags=self.fields.get("flags", 0) | _SILENT)

    def pinging(self, users: Iterable[int | None], role: int | None = None) -> "Body":
        return replace(self, pings=[user for user in users if user is not None], role=role)

    def over_plain(self) -> "Body":
        """For an edit of what may be a plain message, whose text must go if a page is to come."""
        return replace(self, fields={"content": None} | self.fields)

    def texts(self) -> Iterator[str]:
        return _texts(self.fields)

    def rewritten(self, rewrite: Callable[[str], str]) -> "Body":
        return replace(self, fields=_rewritten(self.fields, rewrite))

    @property
    def fits(self) -> bool:
        """Whether its text is within Discord's limit."""
        longest = _LONGEST_PAGE if self.is_page else _LONGEST_PLAIN
        return sum(map(len, self.texts())) <= longest

    def payload(self) -> dict[str, Any]:
        attachments = [
            {"id": number, "filename": file.name} | ({"description": file.alt} if file.alt else {})
            for number, file in enumerate(self.files)
        ]
        users = {"users": list(map(str, self.pings))} if self.pings else {}
        roles = {"roles": [str(self.role)]} if self.role else {}
        return {
            **self.fields,
            "attachments": attachments,
            "allowed_mentions": {"parse": [], **users, **roles},
        }


def _texts(holder: Item) -> Iterator[str]:
    if text := holder.get("content"):
        yield text
    for part in holder.get("components", ()):
        if part["type"] != _ROW:
            yield from _texts(part)


def _rewritten(holder: Item, rewrite: Callable[[str], str]) -> Item:
    if text := holder.get("content"):
        return holder | {"content": rewrite(text)}
    if holder.get("type") == _ROW or "components" not in holder:
        return holder
    return holder | {"components": [_rewritten(part, rewrite) for part in holder["components"]]}


def plain(text: str, *files: Attachment) -> Body:
    return Body({"content": text, "flags": _NO_EMBEDS}, files)


class Page:
    """Parts from top to bottom, in Discord's Components V2. None is left out."""

    def __init__(self, *parts: Part) -> None:
        self._pictures: list[Picture] = []
        self._items: list[Item] = []
        self._short_names = False
        self.extend(parts)

    def add(self, *parts: Part) -> "Page":
        return self.extend(parts)

    def extend(self, parts: Iterable[Part]) -> "Page":
        for part in parts:
            if isinstance(part, Picture):
                # A gallery for each, because Discord crops pictures that share one.
                self._pictures.append(part)
                media = {"media": {"url": f"attachment://{part.name}"}, "description": part.alt}
                self._items.append({"type": _GALLERY, "items": [media]})
            elif isinstance(part, dict):
                self._items.append(part)
            elif part and self._items and self._items[-1]["type"] == _TEXT:
                self._items[-1]["content"] += f"\n{part}"
            elif part:
                self._items.append({"type": _TEXT, "content": part})
        return self

    def caption(self, text: str) -> "Page":
        """Put a text under the first picture, if there is one."""
        for number, item in enumerate(self._items):
            if item["type"] == _GALLERY:
                self._items.insert(number + 1, {"type": _TEXT, "content": text})
                break
        return self

    def with_short_names(self) -> "Page":
        """For a list of people, whom long names would push off a phone's screen."""
        self._short_names = True
        return self

    def body(self) -> Body:
        files = [Attachment(each.name, each.data, each.alt) for each in self._pictures]
        fields = {"components": self._items, "flags": _COMPONENTS_V2}
        return Body(fields, files, short_names=self._short_names)


def private_table_mark(message: dict[str, Any]) -> list[Item]:
    """Return the part of a clicked message that marks it as a private table, if it is one."""
    return [part for part in message.get("components", ())[:1] if part.get("id") == PRIVATE_TABLE]


def part_read_back(message: dict[str, Any]) -> list[Item]:
    """Return a private message's first part, if it is a text or marks a private table.

    A panel can keep there what a person has typed, which no control's id could hold.
    """
    first = message.get("components", ())[:1] if message.get("flags", 0) & EPHEMERAL else ()
    return [part for part in first if part["type"] == _TEXT] or private_table_mark(message)


def gist(message: dict[str, Any]) -> list[str]:
    """The words and control ids of a message, alike in what is sent and what Discord reports."""
    found = [message["content"]] if message.get("content") else []
    for part in message.get("components", ()):
        if "components" in part:
            found += [child.get("custom_id", "") for child in part["components"]]
        elif "content" in part:
            found.append(part["content"])
    return found
