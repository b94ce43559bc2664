"""What runs inside a search worker. The imports are late so that its parent never loads numba."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from ctypes import c_longlong
from typing import TypeVar

from engine.moves import Move
from engine.position import Position
from engine.search.answers import Assessment, Hint, Option, Ranking

T = TypeVar("T")

_stop_up_to = c_longlong()


def settle_in(stop_up_to: c_longlong) -> None:
    """Yield the processor to the parent, and go when it goes, even if it is killed.

    In `stop_up_to`, which is shared memory, the parent puts the number of a job that must give way.
    """
    global _stop_up_to
    _stop_up_to = stop_up_to
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def load() -> None:
    from engine.search.player import warm

    warm()


def choose(position: Position, level: int, seconds: float, seed: int) -> Move:
    from engine.search.player import choose

    return choose(position, level, seconds, seed, clock=None)


def hint(position: Position, seconds: float) -> Hint:
    from engine.search.coach import hint

    return hint(position, seconds)


def assess(position: Position, played: Move, seconds: float) -> Assessment:
    from engine.search.coach import assess

    return assess(position, played, seconds)


def assess_listed(position: Position, played: Option, among: Ranking, seconds: float) -> Assessment:
    from engine.search.coach import assess_listed

    return assess_listed(position, played, among, seconds)


def rank(position: Position, seconds: float, tried: Move | None = None) -> Ranking:
    from engine.search.coach import rank

    return rank(position, seconds, tried)


def giving_way(number: int, job: Callable[..., T], position: Position, *rest: object) -> T:
    """Do another of these jobs, which may then raise `Interrupted`."""
    from engine.search.giving_way import giving_way
    from engine.search.player import memory

    with giving_way(memory(position.variant), lambda: _stop_up_to.value >= number):
        return job(position, *rest)
