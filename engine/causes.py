"""The cause of an error, in English, which a caller can also put into another language."""

from collections.abc import Sequence
from typing import Any, Self


class Cause(str):
    """A sentence with its values filled in, which keeps both. A list is filled in as `1 and 2`."""

    sentence: str
    values: dict[str, object]

    def __new__(cls, sentence: str, /, **values: object) -> Self:
        shown = {name: listed(v) if isinstance(v, list) else v for name, v in values.items()}
        made = super().__new__(cls, sentence.format_map(shown))
        made.sentence = sentence
        made.values = values
        return made

    def __str__(self) -> str:
        return self

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, Any]]:
        return (self.sentence,), self.values


def listed(items: Sequence[object]) -> str:
    """`1, 2 and 3`."""
    *first, last = map(str, items)
    return f"{', '.join(first)} and {last}" if first else last
