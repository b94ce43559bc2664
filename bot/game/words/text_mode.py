"""Text mode, in which a page says in words all that its pictures show, for a screen reader.

It is ambient, as the language is. `Context.draw` and `table.page` set it, and pages ask for it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_on = ContextVar("text_mode", default=False)


@contextmanager
def text_mode(on: bool) -> Iterator[None]:
    before = _on.set(on)
    try:
        yield
    finally:
        _on.reset(before)


def in_words() -> bool:
    """Whether what is being laid out is for a reader in text mode."""
    return _on.get()
