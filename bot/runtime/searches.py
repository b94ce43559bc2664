"""What runs inside a search worker. The imports are late so that the bot never loads numba."""

import multiprocessing
import os
import signal
import threading

from engine.moves import Move
from engine.position import Position
from engine.search.answers import Advice, Verdict


def settle_in() -> int:
    """Yield the processor to the bot, and go when it goes, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_follow_parent, daemon=True).start()
    return os.getpid()


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def choose(seconds: float, position: Position, level: str, seed: int) -> Move:
    from engine.search.player import choose

    return choose(position, level, seconds, seed)


def advise(seconds: float, position: Position) -> Advice:
    from engine.search.player import advise

    return advise(position, seconds)


def judge(seconds: float, position: Position, played: Move) -> Verdict:
    from engine.search.player import judge

    return judge(position, played, seconds)
