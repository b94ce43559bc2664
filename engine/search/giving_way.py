"""Ending a search from outside, within milliseconds, without changing any that runs its course."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from engine.search.layout import Memory

_LOOK_EVERY = 0.002

halted = threading.Event()


@contextmanager
def giving_way(m: Memory, is_wanted: Callable[[], bool]) -> Iterator[None]:
    """Within this, a search in that memory raises `Interrupted` once `is_wanted` says so."""
    over = threading.Event()

    def watch() -> None:
        while not over.wait(_LOOK_EVERY):
            if is_wanted():
                halted.set()
                m.node_limit = 0  # which the kernel reads at each node

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield
    finally:
        over.set()
        watcher.join()
        halted.clear()
