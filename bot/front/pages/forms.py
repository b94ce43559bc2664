"""Forms, which Discord calls modals: their fields, and reading what was filled in.

A form is sent with `ctx.ask`. Its control's handler runs when it is submitted, and reads
`ctx.answers`. Answers can be forged, as a control's fields can.
"""

from collections.abc import Collection, Container, Iterable, Iterator, Mapping
from typing import Any

from bot.front.pages.components import Item, Pick, picking
from bot.front.pages.control import Control

_LABEL = 18


def form(title: str, target: Control, *fields: Item) -> Item:
    """Discord takes up to five fields."""
    return {"title": title, "custom_id": str(target), "components": list(fields)}


def _labelled(label: str, note: str | None, name: str, required: bool, field: Item) -> Item:
    inside = field | {"custom_id": name, "required": required}
    return {"type": _LABEL, "label": label, "component": inside} | (
        {"description": note} if note else {}
    )


def _options(options: Mapping[str, str], chosen: Container[str | None]) -> list[Item]:
    return [
        {"label": label, "value": value, "default": value in chosen}
        for value, label in options.items()
    ]


def text_field(
    label: str,
    name: str,
    value: str | None = None,
    *,
    longest: int,
    required: bool = True,
    note: str | None = None,
) -> Item:
    field = {"type": 4, "style": 1, "max_length": longest} | ({"value": value} if value else {})
    return _labelled(label, note, name, required, field)


def choice_field(
    label: str,
    name: str,
    options: Mapping[str, str],
    chosen: str | None = None,
    *,
    required: bool = True,
    note: str | None = None,
) -> Item:
    """`options` has the label of each value."""
    field = {"type": 3, "options": _options(options, [chosen]), "min_values": int(required)}
    return _labelled(label, note, name, required, field)


def ticks_field(
    label: str,
    name: str,
    options: Mapping[str, str],
    ticked: Collection[str],
    *,
    note: str | None = None,
) -> Item:
    """Up to ten boxes, of which any number may be ticked."""
    field = {"type": 22, "options": _options(options, ticked), "min_values": 0}
    return _labelled(label, note, name, False, field | {"max_values": len(options)})


def pick_field(
    label: str,
    name: str,
    what: Pick,
    chosen: Iterable[int] = (),
    *,
    most: int = 1,
    required: bool = False,
    note: str | None = None,
) -> Item:
    """Discord refuses a form in which a `chosen` channel or role no longer exists."""
    field = picking(what, chosen) | {"min_values": int(required), "max_values": most}
    return _labelled(label, note, name, required, field)


class Answers:
    """By the fields' names. A field that is missing reads as one that was left empty."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        self._fields = {field["custom_id"]: field for field in _fields_in(data)}

    def text(self, name: str) -> str:
        return str(self._fields.get(name, {}).get("value") or "").strip()

    def _values(self, name: str) -> list[str]:
        return [str(value) for value in self._fields.get(name, {}).get("values") or ()]

    def ticked(self, name: str, among: Container[str]) -> list[str]:
        return [value for value in self._values(name) if value in among]

    def choice(self, name: str, among: Container[str]) -> str | None:
        return next(iter(self.ticked(name, among)), None)

    def ids(self, name: str) -> list[int]:
        return [int(value) for value in self._values(name)]

    def id(self, name: str) -> int | None:
        return next(iter(self.ids(name)), None)


def _fields_in(data: Mapping[str, Any]) -> Iterator[Item]:
    return (part["component"] for part in data.get("components", ()) if part["type"] == _LABEL)
